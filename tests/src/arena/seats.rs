//! Matches in games for one, and for more than two.
