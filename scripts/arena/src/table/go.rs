//! The referee for Go: two passes, the players' word on dead stones, and playing out a dispute.

use common::Color;
use common::game::Outcome;
use common::go::{Counting, Game, Move, Point, Points, Rules, Size, life, score, sgf};
use common::picture::Picture;

use super::{Heading, Played, Setup, State, Table, optional, required};

/// A game that has had this many moves for each point is in a cycle, or one side will not stop.
const MOVES_PER_POINT: usize = 5;

#[derive(Clone, Copy)]
enum Phase {
    Play,
    /// The players disagreed after this many moves. What is left after two more passes lives.
    CleanUp(usize),
    Agreed(Points),
}

pub struct GoTable {
    game: Game,
    phase: Phase,
}

impl GoTable {
    pub fn new(size: Size, rules: Rules, komi: f64) -> GoTable {
        GoTable { game: Game::new(size, rules, komi), phase: Phase::Play }
    }

    fn counted(&self, dead: Points) -> State {
        let mut game = self.game.clone();
        // Under territory counting the stones spent on a dispute must cost nothing: as in the
        // Japanese rules, the play only shows what was dead when the game stopped.
        let dead = match self.phase {
            Phase::CleanUp(stopped) if game.rules.counting == Counting::Territory => {
                while game.move_count() > stopped && game.undo().is_some() {}
                let lost = |c| game.board().stones(c) - life::areas(self.game.board())[c];
                Color::BOTH.into_iter().map(lost).collect()
            }
            _ => dead,
        };
        let score = score::points(&game, dead);
        let outcome = match score.white_lead {
            0.0 => Outcome::Draw,
            lead => Outcome::Win(if lead > 0.0 { Color::White } else { Color::Black }),
        };
        State::Over(outcome, score.to_string())
    }
}

impl Table for GoTable {
    fn state(&self) -> State {
        let (game, to_move) = (&self.game, self.game.to_move());
        match self.phase {
            Phase::Agreed(dead) => self.counted(dead),
            _ if game.move_count() >= MOVES_PER_POINT * game.size().area() + 100 => {
                self.counted(Points::NONE)
            }
            Phase::Play if game.passes() >= 2 && game.rules.friendly_pass => State::Counting,
            Phase::Play if game.passes() >= 2 => self.counted(Points::NONE),
            Phase::CleanUp(stopped) if game.passes().min(game.move_count() - stopped) >= 2 => {
                self.counted(Points::NONE)
            }
            Phase::Play if game.rules.friendly_pass => State::Turn(to_move),
            Phase::Play | Phase::CleanUp(_) => State::CleanUp(to_move),
        }
    }

    fn play(&mut self, mv: &str) -> Result<(), String> {
        let mv = mv.parse().map_err(|cause| format!("{cause}"))?;
        self.game.play(self.game.to_move(), mv).map_err(|cause| cause.to_string())
    }

    fn moves(&self) -> Vec<Played> {
        self.game
            .moves()
            .map(|(color, mv)| Played { color, text: mv.to_string(), is_silent: false })
            .collect()
    }

    fn truncate(&mut self, moves: usize) {
        while self.game.move_count() > moves && self.game.undo().is_some() {}
        if !matches!(self.phase, Phase::CleanUp(stopped) if stopped <= moves) {
            self.phase = Phase::Play;
        }
    }

    fn legal_moves(&self) -> Vec<String> {
        let (points, _) = self.game.legal_and_ko_points(self.game.to_move());
        points.iter().map(Move::Play).chain([Move::Pass]).map(|mv| mv.to_string()).collect()
    }

    /// Not the first two lines, where a stone would all but decide the game.
    fn opening_moves(&self) -> Vec<String> {
        let side = self.game.size().side();
        let inner = if side >= 7 { 2..side - 2 } else { 0..side };
        let (points, _) = self.game.legal_and_ko_points(self.game.to_move());
        let central = points
            .iter()
            .filter(|point| inner.contains(&point.column()) && inner.contains(&point.row()));
        central.map(|point| point.to_string()).collect()
    }

    fn count(&mut self, opinions: &[String]) {
        // Naming one stone of a chain names it all.
        let board = self.game.board();
        let read = |text: &String| -> Option<Points> {
            let named: Points = text
                .split_whitespace()
                .map(|word| word.parse::<Point>().ok())
                .collect::<Option<_>>()?;
            Some(
                Color::BOTH
                    .into_iter()
                    .map(|c| (named & board.stones(c)).flood(board.stones(c)))
                    .collect(),
            )
        };
        self.phase = match opinions.iter().map(read).collect::<Vec<_>>()[..] {
            [Some(first), Some(second)] if first == second => Phase::Agreed(first),
            _ => Phase::CleanUp(self.game.move_count()),
        };
    }

    fn setup(&self) -> Vec<Setup> {
        // To KataGo plain `chinese` has only the simple ko.
        let name =
            self.game.rules.name().map(|name| if name == "chinese" { "chinese-kgs" } else { name });
        let size = required(format!("boardsize {}", self.game.size()));
        let always = [size, required("clear_board"), required(format!("komi {}", self.game.komi))];
        always
            .into_iter()
            .chain(name.map(|name| optional(format!("kata-set-rules {name}"))))
            .collect()
    }

    fn picture(&self) -> Picture {
        let last = self.game.moves().next_back().and_then(|(_, mv)| mv.point());
        let ([black, white], komi) =
            (Color::BOTH.map(|color| self.game.captures(color)), self.game.komi);
        let mut board = *self.game.board();
        if let Phase::Agreed(dead) = self.phase {
            board.remove(dead);
        }
        board.picture(last).with_caption(format_args!(
            "Black (X) has captured {black}, White (O) {white}. Komi is {komi}"
        ))
    }

    fn saved(
        &self,
        &Heading { players: [black, white], result, remark }: &Heading<'_>,
    ) -> (&'static str, String) {
        let mut document = sgf::document(&self.game);
        for (name, text) in [("PB", black), ("PW", white), ("RE", result), ("GC", remark)] {
            if !text.is_empty() {
                document.set(sgf::Document::ROOT, name, text);
            }
        }
        ("sgf", document.to_string())
    }
}
