//! A game as a file lists it, in any format, and its replay under the rules.

use super::{Game, MAX_MOVES, Notes, Reading, WORDS};
use crate::Color;
use crate::games::gomoku::{self, Board, Move, Phase, Point, Position, Size};
use crate::model::{self, Message, Record, Seat};

/// A move that has not been judged yet.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// `None` is a pass.
    pub mv: Option<Move>,
    /// The stone's colour, if the file gives it.
    pub color: Option<Color>,
}

/// What a file says of one game.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub size: Option<Size>,
    /// The stones that are set up before the first move.
    pub board: Option<Board>,
    /// Who moves first, if that is said apart from the moves.
    pub to_move: Option<Color>,
    /// Where in Swap2 the game starts, if that is said apart from the moves.
    pub phase: Option<Phase>,
    pub moves: Vec<Listed>,
    pub notes: Notes,
}

impl Sheet {
    pub fn push(&mut self, mv: Option<Move>, color: Option<Color>) -> Result<(), Message> {
        if self.moves.len() == MAX_MOVES {
            return Err(model::WORDS.say("too-many-moves").count("most", MAX_MOVES));
        }
        self.moves.push(Listed { mv, color });
        Ok(())
    }

    /// Adds a comment on the last stone, or on the start.
    pub fn comment(&mut self, text: &str) {
        let stones = self.moves.iter().filter_map(|listed| listed.mv?.point()).count();
        let comments = &mut self.notes.comments;
        comments.resize(comments.len().max(stones + 1), String::new());
        if !comments[stones].is_empty() {
            comments[stones].push('\n');
        }
        comments[stones].push_str(text.trim());
    }

    pub fn replay(mut self, reading: &Reading) -> Result<Game, Message> {
        // Editors for Go end a game with passes.
        while self.moves.pop_if(|listed| listed.mv.is_none()).is_some() {}
        let mut record = Record::new(self.start(reading)?);
        let mut is_swapped = false;
        for (number, &Listed { mv, color }) in (1..).zip(&self.moves) {
            let color = color.map(|color| if is_swapped { color.opponent() } else { color });
            let (position, is_last) = (record.position(), number == self.moves.len());
            let is_foul =
                |&point: &Point| position.winner().is_none() && position.foul(point).is_some();
            let due = position.next_stone();
            let outcome = match mv {
                None => Err(WORDS.say("pass")),
                _ if color.is_some_and(|color| color != due) => {
                    Err(WORDS.say("out-of-turn").about("side", Seat::from(due).name()))
                }
                Some(mv) if is_last && mv.point().as_ref().is_some_and(is_foul) => {
                    self.notes.foul = mv.point();
                    Ok(())
                }
                Some(mv) => record.push(mv).map_err(|why| under_rule(&record, why)),
            };
            outcome
                .map_err(|why| WORDS.say("at-move").count("number", number).about("why", why))?;
            is_swapped |= mv == Some(Move::Swap);
        }
        Ok(Game { record, notes: self.notes })
    }

    fn start(&mut self, reading: &Reading) -> Result<Position, Message> {
        let rule = if reading.overrules { None } else { self.notes.rule }.unwrap_or(reading.rule);
        let size = self.size.unwrap_or(reading.size);
        let board = self.board.take().unwrap_or_else(|| Board::new(size));
        let [black, white] = Color::BOTH.map(|color| board.stones(color).count());
        let by_count = if black > white { Color::White } else { Color::Black };
        let first = self.moves.iter().find(|listed| listed.mv.and_then(Move::point).is_some());
        let to_move = first.and_then(|listed| listed.color).or(self.to_move).unwrap_or(by_count);
        let start = Position::set_up(rule, board, to_move)?;

        let is_choice = |listed: &Listed| listed.mv.is_some_and(|mv| mv.point().is_none());
        match self.phase.or(self.moves.iter().any(is_choice).then_some(Phase::Opening)) {
            Some(phase) => start.in_phase(phase),
            None => Ok(start),
        }
    }
}

/// A game that has ended too soon may have been played under another rule.
fn under_rule(record: &Record<Position>, why: Message) -> Message {
    let Some(winner) = record.position().winner() else { return why };
    let rule = gomoku::ENTRY.option("rule").expect("the game has this option");
    let rule = gomoku::ENTRY.value_label(rule, &record.position().rule().to_string());
    WORDS.say("already-won").about("side", Seat::from(winner).title()).about("rule", rule)
}
