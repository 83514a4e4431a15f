//! The referee for Go: two passes, the players' word on dead stones, and playing out a dispute.

use super::diagram::cell;
use super::entry::WORDS;
use super::{
    Board, Counting, DiagramError, Game, IllegalMove, Move, ParseVertexError, Point, Points,
    SetupError, life, score, sgf,
};
use crate::Color;
use crate::game::Outcome;
use crate::model::scene::{Gesture, Mark, Scene};
use crate::model::{self, Heading, Message, Played, Refusal, Seat, Setup, State, Table};
use crate::picture::piece;

/// A game that has had this many moves for each point is in a cycle, or one side will not stop.
const MOVES_PER_POINT: usize = 5;

#[derive(Clone, Copy)]
enum Phase {
    Play,
    /// The players disagreed after this many moves. What is left after two more passes lives.
    CleanUp(usize),
    Agreed(Points),
}

#[derive(Clone)]
pub struct GoTable {
    game: Game,
    phase: Phase,
}

impl GoTable {
    pub fn new(game: Game) -> GoTable {
        GoTable { game, phase: Phase::Play }
    }

    fn is_too_long(&self) -> bool {
        self.game.move_count() >= MOVES_PER_POINT * self.game.size().area() + 100
    }

    /// Once the game is over: the game to count, and its dead stones.
    fn to_count(&self) -> Option<(Game, Points)> {
        let (passes, moves) = (self.game.passes(), self.game.move_count());
        let is_over = match self.phase {
            Phase::Agreed(dead) => return Some((self.game.clone(), dead)),
            Phase::Play => passes >= 2 && !self.game.rules.friendly_pass,
            Phase::CleanUp(stopped) => passes.min(moves - stopped) >= 2,
        };
        let mut game = (is_over || self.is_too_long()).then(|| self.game.clone())?;
        // Under territory counting the stones spent on a dispute must cost nothing: as in the
        // Japanese rules, the play only shows what was dead when the game stopped.
        let dead = match self.phase {
            Phase::CleanUp(stopped) if game.rules.counting == Counting::Territory => {
                while game.move_count() > stopped && game.undo().is_some() {}
                let lost = |c| game.board().stones(c) - life::areas(self.game.board())[c];
                Color::BOTH.into_iter().map(lost).collect()
            }
            _ => Points::NONE,
        };
        Some((game, dead))
    }

    fn legal(&self) -> Vec<Move> {
        if self.state().mover().is_none() {
            return Vec::new();
        }
        let (points, _) = self.game.legal_and_ko_points(self.game.to_move());
        points.iter().map(Move::Play).chain([Move::Pass]).collect()
    }

    /// What puts the stones of the start on an engine's board.
    fn placings(&self) -> Vec<String> {
        let start = self.game.earlier_board(self.game.move_count());
        let [black, white] = Color::BOTH.map(|color| start.stones(color));
        if self.game.handicap() > 0 && !black.is_empty() && white.is_empty() {
            return vec![format!("set_free_handicap {}", names(black))];
        }
        // White's go first, since an engine takes a run of Black's for a handicap.
        let stones = |color| start.stones(color).iter().map(move |at| format!("play {color} {at}"));
        stones(Color::White).chain(stones(Color::Black)).collect()
    }
}

fn names(points: Points) -> String {
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn objection(cause: IllegalMove) -> Message {
    match cause {
        IllegalMove::OffBoard(point) => WORDS.say("off-the-board").with("point", point),
        IllegalMove::Occupied(point) => model::WORDS.say("occupied").with("point", point),
        IllegalMove::Suicide(point) => WORDS.say("suicide").with("point", point),
        IllegalMove::Ko(point) => WORDS.say("ko").with("point", point),
        IllegalMove::Superko(point) => WORDS.say("superko").with("point", point),
    }
}

/// How a side's points add up.
fn tally(game: &Game, dead: Points, color: Color) -> Message {
    let (_, points) = score::share(game, game.rules, dead, color);
    let besides = score::besides_territory(game, game.rules.counting, dead, color);
    let sum = match game.rules.counting {
        Counting::Area => WORDS.say("area-count").count("stones", besides),
        Counting::Territory => WORDS.say("territory-count").count("prisoners", besides),
    };
    let bonus = if color == Color::White { game.white_bonus() } else { 0.0 };
    // As an `f32`, a sum with a komi such as 6.3 prints without its rounding error.
    let extras = [("komi", game.komi), ("compensation", bonus - game.komi)].into_iter();
    let extras = extras.filter(|&(_, points)| color == Color::White && points != 0.0);
    let sum = extras.fold(sum.with("territory", points - besides), |sum, (kind, points)| {
        WORDS.say(format!("plus-{kind}")).about("sum", sum).with("points", points as f32)
    });
    let line = WORDS.say("tally").about("side", Seat::from(color).title()).about("sum", sum);
    line.with("total", (points as f64 + bonus) as f32)
}

impl Table for GoTable {
    fn seats(&self) -> usize {
        2
    }

    fn state(&self) -> State {
        if let Some((game, dead)) = self.to_count() {
            let score = score::points(&game, dead);
            let outcome = match score.white_lead {
                0.0 => Outcome::Draw,
                lead => Outcome::Win(if lead > 0.0 { Color::White } else { Color::Black }),
            };
            return State::Over(outcome.into(), score.to_string());
        }
        let to_move = self.game.to_move().into();
        match self.phase {
            Phase::Play if self.game.passes() >= 2 => State::Counting,
            Phase::Play if self.game.rules.friendly_pass => State::Turn(to_move),
            _ => State::CleanUp(to_move),
        }
    }

    fn play(&mut self, mv: &str) -> Result<(), Refusal> {
        let mv = mv.parse().map_err(|cause| match cause {
            ParseVertexError::Malformed => Refusal::Unreadable(WORDS.say("expected-move")),
            ParseVertexError::OffBoard => Refusal::Unreadable(WORDS.say("beyond-t19")),
        })?;
        if self.state().mover().is_none() {
            return Err(Refusal::Illegal(model::WORDS.say("game-over")));
        }
        self.game.play(self.game.to_move(), mv).map_err(|cause| Refusal::Illegal(objection(cause)))
    }

    fn moves(&self) -> Vec<Played> {
        self.game
            .moves()
            .map(|(color, mv)| Played {
                seat: color.into(),
                text: mv.to_string(),
                is_silent: false,
            })
            .collect()
    }

    fn truncate(&mut self, moves: usize) {
        while self.game.move_count() > moves && self.game.undo().is_some() {}
        if !matches!(self.phase, Phase::CleanUp(stopped) if stopped <= moves) {
            self.phase = Phase::Play;
        }
    }

    fn legal_moves(&self) -> Vec<String> {
        self.legal().iter().map(ToString::to_string).collect()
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

    fn split_opening(&self, line: &str) -> Result<Vec<String>, Message> {
        Ok(line.split_whitespace().map(str::to_owned).collect())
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

    /// The rows from the top and the side to move, such as `.X./XO./... black`.
    fn position(&self) -> String {
        let board = self.game.board();
        let marks: Vec<char> = board
            .size()
            .points()
            .map(|at| board.at(at).map_or('.', |side| piece(side).0))
            .collect();
        let rows: Vec<String> = marks.chunks(board.size().width()).map(String::from_iter).collect();
        format!("{} {}", rows.join("/"), self.game.to_move())
    }

    fn set_position(&mut self, text: &str) -> Result<(), Message> {
        let bad = || WORDS.say("bad-position");
        let (rows, side) = text.trim().rsplit_once(char::is_whitespace).ok_or_else(bad)?;
        let rows = rows.trim().to_ascii_uppercase();
        let side_length = rows.split('/').count();
        let is_row = |row: &str| row.len() == side_length && row.chars().all(|c| "XO.".contains(c));
        if !rows.split('/').all(is_row) {
            return Err(bad());
        }
        let board = Board::from_diagram(&rows.replace('/', "")).map_err(|cause| match cause {
            DiagramError::Setup(SetupError::NoLiberty(point)) => {
                WORDS.say("no-liberty").with("point", point)
            }
            _ => WORDS.say("bad-size").with("size", side_length),
        })?;
        let side = side.parse().map_err(|_| bad())?;
        *self = GoTable::new(Game::from_position(board, side, self.game.rules, self.game.komi));
        Ok(())
    }

    fn setup(&self) -> Vec<Setup> {
        // To KataGo plain `chinese` has only the simple ko.
        let name =
            self.game.rules.name().map(|name| if name == "chinese" { "chinese-kgs" } else { name });
        let (size, komi) = (self.game.size(), self.game.komi);
        let always = [format!("boardsize {size}"), "clear_board".into(), format!("komi {komi}")];
        let mut setup = Vec::from(always.map(Setup::required));
        setup.extend(name.map(|name| Setup::optional(format!("kata-set-rules {name}"))));
        setup.extend(self.placings().iter().map(Setup::required));
        setup
    }

    fn scene(&self) -> Scene {
        let counted = self.to_count();
        let game = counted.as_ref().map_or(&self.game, |(game, _)| game);
        let mut scene = game.board().scene(game.moves().next_back().and_then(|(_, mv)| mv.point()));
        if let Some((game, dead)) = &counted {
            scene.marks.extend(dead.iter().map(|point| (cell(point), Mark::Dead)));
            for color in Color::BOTH {
                let (territory, _) = score::share(game, game.rules, *dead, color);
                let mark = Mark::Territory(color.into());
                scene.marks.extend(territory.iter().map(|point| (cell(point), mark)));
            }
        }
        let [black, white] = Color::BOTH.map(|color| game.captures(color));
        let captures = WORDS.say("captures").with("black", black).with("white", white);
        scene.with_caption(captures.with("komi", game.komi))
    }

    fn gestures(&self) -> Vec<Gesture> {
        self.legal().into_iter().map(|mv| Gesture::new(mv, mv.point().map(cell))).collect()
    }

    fn ending(&self) -> Vec<Message> {
        let Some((game, dead)) = self.to_count() else { return Vec::new() };
        let stones = match () {
            () if !dead.is_empty() => WORDS.say("dead-stones").with("stones", names(dead)),
            () if self.is_too_long() => WORDS.say("too-long"),
            () => WORDS.say("no-dead-stones"),
        };
        [stones].into_iter().chain(Color::BOTH.map(|color| tally(&game, dead, color))).collect()
    }

    fn saved(&self, heading: &Heading<'_>) -> (&'static str, String) {
        let mut document = sgf::document(&self.game);
        let players = ["PB", "PW"].into_iter().zip(heading.players.iter().copied());
        for (name, text) in players.chain([("RE", heading.result), ("GC", heading.remark)]) {
            if !text.is_empty() {
                document.set(sgf::Document::ROOT, name, text);
            }
        }
        ("sgf", document.to_string())
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Message> {
        let game = sgf::load(bytes, None, self.game.rules, self.game.komi);
        *self = GoTable::new(game.map_err(|cause| cause.message())?);
        Ok(())
    }

    fn fork(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }
}
