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

fn count(game: &Game, rules: Rules, dead: Points) -> Score {
    let [(_, black), (_, white)] = Color::BOTH.map(|color| share(game, rules, dead, color));
    Score { white_lead: white as f64 - black as f64 + game.white_bonus() }
}

/// A side's territory, and all its points but for White's bonus.
pub(super) fn share(game: &Game, rules: Rules, dead: Points, color: Color) -> (Points, usize) {
    let Rules { counting, tax, .. } = rules;
    let mut board = *game.board();
    board.remove(dead);
    let seki = if tax == Tax::None { Points::NONE } else { life::seki(&board) };
    let mut territory = life::surrounded(&board, color) - seki;
    if counting == Counting::Territory {
        territory -= life::false_eyes(&board, color);
    }
    let taxed = match tax {
        Tax::All => (board.stones(color) | territory)
            .components()
            .map(|group| (group & territory).len().min(2))
            .sum(),
        Tax::None | Tax::Seki => 0,
    };
    (territory, territory.len() + besides_territory(game, counting, dead, color) - taxed)
}

/// A side's living stones, or under territory counting its prisoners.
pub(super) fn besides_territory(
    game: &Game,
    counting: Counting,
    dead: Points,
    color: Color,
) -> usize {
    match counting {
        Counting::Area => (game.board().stones(color) - dead).len(),
        Counting::Territory => {
            game.captures(color) + (dead & game.board().stones(color.opponent())).len()
        }
    }
}
