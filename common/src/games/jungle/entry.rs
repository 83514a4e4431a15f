//! Jungle in the catalogue, and as people see it: the board, the notation, and why a move is illegal.

use std::fmt;
use std::str::FromStr;

use super::{Animal, COLUMNS, Jungle, Move, ROWS, Square, WATER, den, squares, traps};
use crate::Color;
use crate::game::{fields, side_to_move};
use crate::model::scene::{Gesture, Mark, Piece, Region, Scene, Surface, Terrain};
use crate::model::{
    self, Entry, Message, Phrasebook, Playable, Presented, RecordTable, Seat, quiet,
};

const START: &str = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L black 0";
const COLUMN_LETTERS: &str = "abcdefg";
/// Black's, for each of [`Animal::ALL`].
const ANIMAL_LETTERS: &str = "RCDWPTLE";

static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "jungle",
    words: &WORDS,
    program: "jungle-proto",
    options: &[],
    opening_moves: 4,
    protocols: &[],
    open: |_| Ok(RecordTable::open(Jungle::default())),
};

impl Animal {
    fn letter(self, color: Color) -> char {
        let letter = char::from(ANIMAL_LETTERS.as_bytes()[self as usize]);
        if color == Color::Black { letter } else { letter.to_ascii_lowercase() }
    }

    fn name(self) -> Message {
        WORDS.say("animal").with("letter", self.letter(Color::Black))
    }
}

fn is_water(square: Square) -> bool {
    WATER & square.bit() != 0
}

fn name(color: Color) -> Message {
    Seat::from(color).name()
}

/// The squares between the ends of a move, if it goes along a row or a column.
fn between(Move { from, to }: Move) -> Option<Vec<Square>> {
    let ((x, y), (to_x, to_y)) = (from.cell(), to.cell());
    let inside = |a: usize, b: usize| a.min(b) + 1..a.max(b);
    match (x == to_x, y == to_y) {
        (true, false) => Some(inside(y, to_y).map(|row| Square::new(x, row)).collect()),
        (false, true) => Some(inside(x, to_x).map(|column| Square::new(column, y)).collect()),
        _ => None,
    }
}

impl Jungle {
    fn on(&self, square: Square) -> Option<(Color, Animal)> {
        let mut sides = self.to_move.by_turns().zip(&self.animals);
        sides.find_map(|(color, animals)| {
            Some((color, Animal::ALL[animals.iter().position(|&own| own == square)?]))
        })
    }

    /// Judges a move square by square. This is the plain twin of [`Jungle::destinations`].
    pub(super) fn check(&self, mv @ Move { from, to }: Move) -> Result<(), Message> {
        let us = self.to_move;
        if self.standing().is_some() {
            return Err(model::WORDS.say("game-over"));
        }
        let Some((_, animal)) = self.on(from).filter(|&(color, _)| color == us) else {
            return Err(model::WORDS.say("no-piece").about("side", name(us)).with("point", from));
        };
        let refuse = |why: Message| Err(why.with("from", from).with("to", to));
        let is_jump = |over: &[Square]| {
            !is_water(from) && !is_water(to) && over.iter().copied().all(is_water)
        };
        let Some(over) = between(mv).filter(|over| over.is_empty() || is_jump(over)) else {
            return refuse(WORDS.say("no-step-or-leap"));
        };
        if !over.is_empty() && !matches!(animal, Animal::Lion | Animal::Tiger) {
            return Err(WORDS.say("cannot-jump").about("animal", animal.name()));
        } else if let Some(rat) = over.into_iter().find(|&square| self.on(square).is_some()) {
            return Err(WORDS.say("rat-in-the-way").with("point", rat));
        } else if to == den(us) {
            return refuse(WORDS.say("own-den"));
        } else if is_water(to) && animal != Animal::Rat {
            return refuse(WORDS.say("cannot-swim"));
        }
        let Some((owner, prey)) = self.on(to) else { return Ok(()) };
        match (animal, prey) {
            _ if owner == us => refuse(WORDS.say("own-animal")),
            _ if is_water(from) != is_water(to) => refuse(WORDS.say("across-the-bank")),
            _ if traps(us) & to.bit() != 0 => Ok(()),
            (Animal::Rat, Animal::Elephant) => Ok(()),
            (Animal::Elephant, Animal::Rat) => refuse(WORDS.say("elephant-and-rat")),
            _ if animal >= prey => Ok(()),
            _ => refuse(
                WORDS.say("too-weak").about("animal", animal.name()).about("prey", prey.name()),
            ),
        }
    }

    /// Puts an animal on the board, if it can be there.
    fn put(&mut self, color: Color, animal: Animal, square: Square) -> Result<(), Message> {
        let side = usize::from(color != self.to_move);
        let why = if self.animals[side][animal as usize] != Square::GONE {
            WORDS.say("two-alike")
        } else if is_water(square) && animal != Animal::Rat {
            WORDS.say("in-water")
        } else if square == den(color) {
            WORDS.say("in-own-den")
        } else if square == den(color.opponent()) && color == self.to_move {
            WORDS.say("den-taken-before")
        } else {
            self.animals[side][animal as usize] = square;
            self.occupied[side] |= square.bit();
            return Ok(());
        };
        Err(why.about("side", name(color)).about("animal", animal.name()).with("point", square))
    }

    fn read_row(&mut self, row: usize, text: &str) -> Result<(), Message> {
        let width = || WORDS.say("row-width").with("row", row + 1);
        let mut column = 0;
        for letter in text.chars() {
            match (letter, ANIMAL_LETTERS.find(letter.to_ascii_uppercase())) {
                _ if column >= COLUMNS => return Err(width()),
                ('1'..='9', _) => column += letter as usize - '0' as usize,
                (_, Some(rank)) => {
                    let color = Color::BOTH[usize::from(letter.is_ascii_lowercase())];
                    self.put(color, Animal::ALL[rank], Square::new(column, row))?;
                    column += 1;
                }
                _ => return Err(WORDS.say("no-animal").with("letter", letter.escape_debug())),
            }
        }
        if column == COLUMNS { Ok(()) } else { Err(width()) }
    }
}

impl Presented for Jungle {
    fn scene(&self, last: Option<Move>) -> Scene {
        let mut scene = Scene::rectangle(Surface::Squares, COLUMN_LETTERS, ROWS);
        let region = |terrain, owner, set, letter| {
            let cells = squares(set).map(Square::cell).collect();
            Region { terrain, owner, cells, letter }
        };
        scene.regions.push(region(Terrain::Water, None, WATER, '~'));
        for color in Color::BOTH {
            scene.regions.push(region(Terrain::Trap, Some(color.into()), traps(color), '#'));
            scene.regions.push(region(Terrain::Den, Some(color.into()), den(color).bit(), '@'));
        }
        scene.pieces.extend(squares(self.occupied[0] | self.occupied[1]).filter_map(|square| {
            let (color, animal) = self.on(square)?;
            let (letter, name) = (animal.letter(color), Some(animal.name()));
            Some(Piece { letter, name, ..Piece::stone(square.cell(), color.into()) })
        }));
        if let Some(Move { from, to }) = last {
            scene.marks.extend([(from.cell(), Mark::Left), (to.cell(), Mark::Last)]);
        }
        scene.marks.extend(self.is_den_taken().then(|| (den(self.to_move).cell(), Mark::Winning)));
        scene.captions.push(WORDS.say("ranks"));
        scene.with_caption(quiet::caption(self.quiet_moves))
    }

    fn gestures(&self) -> Vec<Gesture> {
        let gesture = |mv: Move| Gesture::new(mv, [mv.from.cell(), mv.to.cell()]);
        self.moves().into_iter().map(gesture).collect()
    }

    fn ending(&self) -> Vec<Message> {
        let loser = self.seat_to_move();
        vec![match self.on(den(self.to_move)) {
            Some((winner, animal)) => {
                let entered = WORDS.say("den-entered").about("animal", animal.name());
                entered.about("side", Seat::from(winner).title())
            }
            None if self.occupied[0] == 0 => WORDS.say("none-left").about("side", loser.title()),
            None if self.is_stuck() => WORDS.say("stuck").about("side", loser.title()),
            None => quiet::ending(),
        }]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = self.cell();
        write!(f, "{}{}", &COLUMN_LETTERS[column..=column], row + 1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = Message;

    fn from_str(text: &str) -> Result<Move, Message> {
        let square = |text: &str| match *text.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'g', row @ b'1'..=b'9'] => {
                Some(Square::new((column - b'a').into(), (row - b'1').into()))
            }
            _ => None,
        };
        let ends = text.split_once('-').and_then(|(from, to)| square(from).zip(square(to)));
        ends.map(|(from, to)| Move { from, to }).ok_or_else(|| WORDS.say("expected-squares"))
    }
}

impl Default for Jungle {
    fn default() -> Jungle {
        START.parse().expect("the start is a position")
    }
}

impl fmt::Display for Jungle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..ROWS).rev() {
            let contents = (0..COLUMNS).map(|column| self.on(Square::new(column, row)));
            for run in contents.collect::<Vec<_>>().chunk_by(PartialEq::eq) {
                match run[0] {
                    Some((color, animal)) => write!(f, "{}", animal.letter(color))?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_str(if row > 0 { "/" } else { " " })?;
        }
        write!(f, "{} {}", self.to_move, self.quiet_moves)
    }
}

impl FromStr for Jungle {
    type Err = Message;

    fn from_str(text: &str) -> Result<Jungle, Message> {
        let [board, to_move, quiet_moves] = fields(text, START)?;
        let (to_move, quiet_moves) = (side_to_move(to_move)?, quiet::read(quiet_moves)?);
        let rows = board.split('/');
        if rows.clone().count() != ROWS {
            return Err(WORDS.say("row-count").with("found", rows.count()));
        }
        let mut position =
            Jungle { animals: [[Square::GONE; 8]; 2], occupied: [0; 2], to_move, quiet_moves };
        (0..ROWS).rev().zip(rows).try_for_each(|(row, text)| position.read_row(row, text))?;
        if position.occupied[1] == 0 {
            return Err(WORDS.say("none-left-before").about("side", name(to_move.opponent())));
        }
        Ok(position)
    }
}
