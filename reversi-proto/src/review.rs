//! A Reversi game in; each move's loss in discs out.

use std::time::{Duration, Instant};

use common::game::{Game, Record};
use common::model::Stop;
use common::report::{Diagram, Graph, Judged, Report, Surface};
use common::reversi::{Move, Position, Square, squares};
use common::{ByColor, Color};

use crate::player::{Certainty, Limits, Line, Player};
use crate::reversi::Reversi;

/// It solves the last 22 empty squares.
pub const DEFAULT_DEPTH: u32 = 14;
/// The least loss that is a mistake, in discs.
const MISTAKE: f32 = 4.0;
const LINE_MOVES: usize = 6;

/// How hard to look at each move.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// As the engine's `--depth`.
    pub depth: u32,
    /// The most time for one search.
    pub time: Option<Duration>,
}

/// A score for one side, and whether it is proven.
#[derive(Clone, Copy)]
struct Score {
    discs: f32,
    exact: bool,
}

/// Judges every move but the passes. `progress` gets the moves done, and how many there are.
pub fn review(
    player: &mut Reversi,
    record: &Record<Position>,
    effort: Effort,
    mut progress: impl FnMut(usize, usize),
) -> Report {
    let turns = record.positions().zip(record.moves()).zip(record.positions().skip(1));
    let turns: Vec<_> = turns.filter(|&((_, mv), _)| mv != Move::Pass).collect();
    let (mut moves, mut leads) = (Vec::new(), Vec::new());
    // From the end, so that each search finds the later ones in the table.
    for (index, &((before, played), after)) in turns.iter().enumerate().rev() {
        progress(moves.len(), turns.len());
        let color = before.to_move();
        let (mut best, line) = search(player, before, effort);
        let (mut own, mut line) = (best, line.expect("a move was made here").moves);
        if line[0] != played {
            let (reply, rest) =
                search(player, after, Effort { depth: effort.depth.max(2) - 1, ..effort });
            own = Score { discs: -reply.discs, ..reply };
            // A selective search may find the move played better, once it looks at it alone.
            if own.discs > best.discs {
                best.discs = own.discs;
                line = [played]
                    .into_iter()
                    .chain(rest.into_iter().flat_map(|rest| rest.moves))
                    .collect();
            }
        }
        line.truncate(LINE_MOVES);
        let loss = best.discs - own.discs;
        leads.push(-color.white_sign() * own.discs);
        if index == 0 {
            leads.push(-color.white_sign() * best.discs);
        }
        moves.push(Judged {
            number: index + 1,
            color,
            played: played.to_string(),
            line: line.iter().map(ToString::to_string).collect(),
            loss,
            exact: best.exact && own.exact,
            standing: standing(own, color),
            comment: String::new(),
            diagram: (loss >= MISTAKE).then(|| diagram(before, played, &line)),
        });
    }
    moves.reverse();
    leads.reverse();

    let limit =
        effort.time.map(|time| format!(" or for {} s", time.as_secs_f64())).unwrap_or_default();
    Report {
        players: ByColor::default(),
        facts: vec![("Result", record.result().unwrap_or_else(|| "unfinished".to_owned()))],
        unit: "discs",
        threshold: MISTAKE,
        method: format!(
            "Judged by Boyi at depth {}{limit}. A loss marked exact is proven.",
            effort.depth
        ),
        graphs: vec![Graph::of_lead("Expected margin, in discs", leads)],
        moves,
    }
}

/// The score for the side to move, and unless the game is over, the best line.
fn search(
    player: &mut Reversi,
    position: &Position,
    effort: Effort,
) -> (Score, Option<Line<Position>>) {
    let deadline = effort.time.map(|time| Instant::now() + time);
    let limits = Limits { deadline, depth: Some(effort.depth), ..Limits::default() };
    let analysis = player.search(&Record::new(*position), limits, Stop::NEVER, &mut |_| {});
    let line = analysis.lines.into_iter().next();
    let score = match &line {
        Some(line) => Score {
            discs: line.score,
            exact: analysis.solved && line.certainty == Certainty::Proven,
        },
        None => Score { discs: position.board().final_margin() as f32, exact: true },
    };
    (score, line)
}

fn standing(Score { discs, exact }: Score, side: Color) -> String {
    let leader = if discs > 0.0 { side } else { side.opponent() };
    match (discs.abs(), exact) {
        (..0.05, _) => "0".to_owned(),
        (margin, true) => format!("{}+{margin:.0}", leader.initial()),
        (margin, false) => format!("{}+{margin:.1}", leader.initial()),
    }
}

fn diagram(position: &Position, played: Move, line: &[Move]) -> Diagram {
    let spot = |square: Square| (square.index() % 8, square.index() / 8);
    let place = |mv: Move| if let Move::Place(square) = mv { Some(spot(square)) } else { None };
    let discs = |color| squares(position.discs(color)).map(move |square| (spot(square), color));
    let numbered = line.iter().zip(position.to_move().by_turns()).zip(1..);
    Diagram {
        surface: Surface::Squares,
        columns: "abcdefgh".to_owned(),
        stones: Color::BOTH.into_iter().flat_map(discs).collect(),
        played: place(played),
        line: numbered
            .filter_map(|((&mv, color), number)| Some((place(mv)?, color, number)))
            .collect(),
    }
}
