//! A Go engine: a neural network guides a tree search, behind GTP.

pub mod net;
