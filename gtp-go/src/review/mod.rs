//! A game record in; a report and an annotated record out.

mod annotate;
mod present;

use std::fmt;

use common::Color;
use common::go::score::Score;
use common::go::sgf::{self, Document, SgfError, Turn};
use common::go::{Board, Game, Move};
use common::protocol::Stop;
use common::report::Report;

use crate::engine::{DEFAULT_KOMI, Engine, Settings};
use crate::net::Network;
use crate::search::{Candidate, MoveSet, Watch};

/// For each position, unless the user sets a limit.
const DEFAULT_VISITS: u32 = 600;
/// The least loss that is a mistake, in points.
const MISTAKE: f32 = 2.0;
const LINE_MOVES: usize = 8;

/// How a game stands, from Black's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 0 to 1.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
}

impl Standing {
    /// After `mover` has played a candidate.
    pub fn new(candidate: &Candidate, mover: Color) -> Standing {
        let win_rate =
            if mover == Color::Black { candidate.win_rate } else { 1.0 - candidate.win_rate };
        Standing { win_rate, lead: -mover.white_sign() * candidate.lead }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = Score { white_lead: (f64::from(-self.lead) * 10.0).round() / 10.0 };
        write!(f, "Black {:.0}%, {score}", 100.0 * self.win_rate)
    }
}

/// What the search makes of one position.
struct Opinion {
    standing: Standing,
    /// The best move first.
    line: Vec<Move>,
}

/// One move of the record, judged.
struct Step {
    number: usize,
    node: usize,
    fork: Option<usize>,
    color: Color,
    played: Move,
    board: Board,
    before: Opinion,
    after: Standing,
}

impl Step {
    /// In points. What follows the engine's own choice is no fault of the player's.
    fn loss(&self) -> f32 {
        let change = (self.after.lead - self.before.standing.lead) * self.color.white_sign();
        if self.played == self.before.line[0] || change <= 0.0 { 0.0 } else { change }
    }

    /// The engine's line, with who makes each move.
    fn better_line(&self) -> impl Iterator<Item = (Color, Move)> {
        self.color.by_turns().zip(self.before.line.iter().copied())
    }
}

/// Reviews the main line of a file's first game. `progress` gets the moves done, and how many
/// there are. A record that cannot be read is refused before any search.
pub fn review(
    network: Network,
    mut settings: Settings,
    bytes: &[u8],
    mut progress: impl FnMut(usize, usize),
) -> Result<(Report, Document), SgfError> {
    let (rules, mut count) = (settings.rules, 0);
    sgf::replay(bytes, rules, DEFAULT_KOMI, |_| count += 1)?;
    if settings.visits.is_none() && settings.move_time.is_none() {
        (settings.visits, settings.move_time) =
            (Some(DEFAULT_VISITS), Some(Settings::DEFAULT_MOVE_TIME));
    }
    let limits = [
        settings.visits.map(|visits| format!("{visits} visits")),
        settings.move_time.map(|time| format!("{} s", time.as_secs_f64())),
    ];
    let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(" or ");
    let method =
        format!("Judged by Boyi with the network {}, at up to {limits} a move.", network.name());

    let (mut engine, mut steps) = (Engine::new(network, settings), Vec::new());
    let mut last: Option<Opinion> = None;
    let (game, mut document) = sgf::replay(bytes, rules, DEFAULT_KOMI, |turn| {
        let Turn { game, mv, number, node, fork } = turn;
        progress(number - 1, count);
        let known = last.take().filter(|_| engine.game() == game);
        let before = known.unwrap_or_else(|| opinion(&mut engine, game.clone()));
        let (color, mut next) = (game.to_move(), game.clone());
        next.play_leniently(color, mv).expect("the record has been replayed once");
        let after = last.insert(opinion(&mut engine, next)).standing;
        steps.push(Step {
            number,
            node,
            fork,
            color,
            played: mv,
            board: *game.board(),
            before,
            after,
        });
    })?;
    progress(count, count);

    let report = present::report(&game, &document, &steps, method);
    annotate::annotate(&mut document, &steps);
    Ok((report, document))
}

fn opinion(engine: &mut Engine, game: Game) -> Opinion {
    let (color, all) = (game.to_move(), MoveSet::all(&game));
    engine.start(game);
    let findings = engine.study(Stop::NEVER, &mut Watch::none());
    let best = findings.candidates(all)[0];
    // A line's last move has had one visit, and is only the network's guess.
    let line = findings.line(best.mv).into_iter().enumerate();
    let searched = line.take_while(|&(depth, (_, visits))| depth == 0 || visits > 1);
    Opinion {
        standing: Standing::new(&best, color),
        line: searched.map(|(_, (mv, _))| mv).take(LINE_MOVES).collect(),
    }
}
