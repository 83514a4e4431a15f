//! The players of a game for any number, and their places at its end.

use std::fmt;

use super::game::Outcome;
use super::{Language, Message, WORDS};
use crate::Color;

const COLOURS: [&str; Seat::MOST] = ["black", "white", "red", "green", "blue", "yellow"];

/// A player, by its place in the order of play. It prints as its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a game has.
    pub const MOST: usize = 6;
    /// The first to move.
    pub const BLACK: Seat = Seat(0);
    /// The second.
    pub const WHITE: Seat = Seat(1);

    /// The seat with this index, which is below [`Seat::MOST`].
    #[inline]
    pub const fn new(index: usize) -> Seat {
        assert!(index < Seat::MOST);
        Seat(index as u8)
    }

    /// The seats of a game for this many.
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..seats).map(Seat::new)
    }

    /// Reads the colour of one of `seats` seats, in any letter case. `b` and `w` do too.
    pub fn read(text: &str, seats: usize) -> Result<Seat, Message> {
        let short = text.parse::<Color>().ok().map(Seat::from);
        let is_named = |seat: &Seat| text.eq_ignore_ascii_case(COLOURS[seat.index()]);
        Seat::all(seats).find(|seat| Some(*seat) == short || is_named(seat)).ok_or_else(|| {
            let others = COLOURS[..seats - 1].join(", ");
            let expected = WORDS.say("expected-colour").count("seats", seats);
            expected.with("others", others).with("last", COLOURS[seats - 1])
        })
    }

    /// As [`Seat::read`], for what a person types: also in full-width letters, or in Chinese.
    pub fn read_typed(text: &str, seats: usize) -> Result<Seat, Message> {
        let text = crate::text::plain(text);
        let colour = |text: &str| text.trim().trim_end_matches(['方', '棋']).to_owned();
        let is_named = |seat: &Seat| colour(&seat.name().text(Language::Chinese)) == colour(&text);
        Seat::all(seats).find(is_named).map_or_else(|| Seat::read(text.trim(), seats), Ok)
    }

    /// Counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat that moves after this one, in a game for `seats`.
    #[inline]
    pub const fn next(self, seats: usize) -> Seat {
        Seat(if self.index() + 1 == seats { 0 } else { self.0 + 1 })
    }

    /// The side, if it is one of the first two seats.
    #[inline]
    pub fn color(self) -> Option<Color> {
        Color::BOTH.get(self.index()).copied()
    }

    /// Its piece in a picture: `X`, `O`, or its colour's initial.
    pub const fn letter(self) -> char {
        b"XORGBY"[self.index()] as char
    }

    /// How a result names it: `B`, `W`, or the whole of a later colour.
    pub fn in_results(self) -> String {
        self.color().map_or_else(|| self.to_string(), |color| color.initial().into())
    }

    /// Its colour, for the middle of a sentence.
    pub fn name(self) -> Message {
        WORDS.say("seat-name").with("seat", self)
    }

    /// Its colour, capitalised.
    pub fn title(self) -> Message {
        WORDS.say("seat-title").with("seat", self)
    }
}

impl From<Color> for Seat {
    #[inline]
    fn from(color: Color) -> Seat {
        Seat(color as u8)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(COLOURS[self.index()])
    }
}

/// Each seat's place when a game has ended. It prints as the winner's colour, as `draw` if the first
/// place is shared, or for a puzzle as `solved`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    places: [u8; Seat::MOST],
    seats: u8,
}

impl Standing {
    /// The lower a seat's rank, the better its place. Equal ranks share one.
    pub fn ranked<R: Ord>(seats: usize, rank: impl Fn(Seat) -> R) -> Standing {
        let mut places = [0; Seat::MOST];
        for seat in Seat::all(seats) {
            let ahead = Seat::all(seats).filter(|&other| rank(other) < rank(seat));
            places[seat.index()] = 1 + ahead.count() as u8;
        }
        Standing { places, seats: seats as u8 }
    }

    /// The others share the second place.
    pub fn won_by(winner: Seat, seats: usize) -> Standing {
        Standing::ranked(seats, |seat| seat != winner)
    }

    /// The others share the first place.
    pub fn lost_by(loser: Seat, seats: usize) -> Standing {
        Standing::ranked(seats, |seat| seat == loser)
    }

    /// All share the first place.
    pub fn drawn(seats: usize) -> Standing {
        Standing::ranked(seats, |_| ())
    }

    /// How many played.
    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    /// Counted from 1.
    pub fn place(&self, seat: Seat) -> usize {
        self.places[seat.index()].into()
    }

    /// The seat that is first alone.
    pub fn winner(&self) -> Option<Seat> {
        let mut firsts = Seat::all(self.seats()).filter(|&seat| self.place(seat) == 1);
        let first = firsts.next();
        if firsts.next().is_some() { None } else { first }
    }

    /// As GTP writes a result: `B+` and then `how`, or `0` for a draw. A puzzle's is `solved`.
    pub fn result(&self, how: &str) -> String {
        match self.winner() {
            _ if self.seats == 1 => self.to_string(),
            Some(winner) => format!("{}+{how}", winner.in_results()),
            None => "0".to_owned(),
        }
    }
}

impl From<Outcome> for Standing {
    fn from(outcome: Outcome) -> Standing {
        match outcome {
            Outcome::Win(winner) => Standing::won_by(winner.into(), 2),
            Outcome::Draw => Standing::drawn(2),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            _ if self.seats == 1 => f.write_str("solved"),
            Some(winner) => winner.fmt(f),
            None => f.write_str("draw"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_ranks_share_a_place_and_a_shared_first_place_is_a_draw() {
        let standing = Standing::ranked(4, |seat| [7, 3, 7, 9][seat.index()]);
        assert_eq!(Seat::all(4).map(|seat| standing.place(seat)).collect::<Vec<_>>(), [2, 1, 2, 4]);
        assert_eq!((standing.to_string(), standing.result("R")), ("white".into(), "W+R".into()));
        assert_eq!(Standing::won_by(Seat::new(4), 6).result(""), "blue+");
        assert_eq!(Standing::lost_by(Seat::BLACK, 3).to_string(), "draw");
        assert_eq!(Standing::won_by(Seat::BLACK, 1).result(""), "solved");
    }

    #[test]
    fn only_the_colours_in_play_are_read() {
        assert_eq!((Seat::read("RED", 3), Seat::read("w", 3)), (Ok(Seat(2)), Ok(Seat::WHITE)));
        for typed in ["红", "红方", "ＲＥＤ"] {
            assert_eq!(Seat::read_typed(typed, 3), Ok(Seat(2)));
        }
        let refusal = |seats| Seat::read("green", seats).unwrap_err().to_string();
        let expected =
            ["expected black", "expected black or white", "expected black, white or red"];
        assert_eq!([1, 2, 3].map(refusal), expected);
    }
}
