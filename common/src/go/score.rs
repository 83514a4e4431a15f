//! Counting a finished game.

use std::fmt;

use super::{Counting, Game, Points, Rules, Tax, life};
use crate::Color;

/// A result. It prints as GTP writes it: `B+1.5`, `W+31` or `0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// White's margin; negative when Black wins.
    pub white_lead: f64,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Six decimals hide the rounding error of a komi such as 6.3.
        let margin = format!("{:.6}", self.white_lead.abs());
        match margin.trim_end_matches('0').trim_end_matches('.') {
            "0" => f.write_str("0"),
            margin => write!(f, "{}+{margin}", if self.white_lead > 0.0 { 'W' } else { 'B' }),
        }
    }
}

/// The result in points under the game's rules, once the stones on `dead` are removed.
pub fn points(game: &Game, dead: Points) -> Score {
    count(game, game.rules, dead)
}

/// The area result in stones, as the Chinese rules state it: a side's area less half the board
/// and half the komi. That is half the margin in points.
pub fn stones(game: &Game, dead: Points) -> Score {
    Score { white_lead: count(game, Rules::CHINESE, dead).white_lead / 2.0 }
}

fn count(game: &Game, Rules { counting, tax, .. }: Rules, dead: Points) -> Score {
    let mut board = *game.board();
    board.remove(dead);
    let seki = if tax == Tax::None { Points::NONE } else { life::seki(&board) };
    let total = |color: Color| {
        let mut territory = life::surrounded(&board, color) - seki;
        if counting == Counting::Territory {
            territory -= life::false_eyes(&board, color);
        }
        let besides = match counting {
            Counting::Area => board.stones(color).len(),
            Counting::Territory => {
                game.captures(color) + (dead & game.board().stones(color.opponent())).len()
            }
        };
        let taxed = match tax {
            Tax::All => (board.stones(color) | territory)
                .components()
                .map(|group| (group & territory).len().min(2))
                .sum(),
            Tax::None | Tax::Seki => 0,
        };
        (territory.len() + besides - taxed) as f64
    };
    Score { white_lead: total(Color::White) - total(Color::Black) + game.white_bonus() }
}
