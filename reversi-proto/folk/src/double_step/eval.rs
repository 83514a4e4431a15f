//! What a position is worth: the race, and what stands in its way.

use common::Color;
use common::double_step::{Board, DoubleStep, SQUARE, TURNS, ends, forward};
use common::grid::points;

/// A score's unit: this is one step of the race.
pub const STEP: i32 = 100;

/// What each hindrance costs beside [`STEP`]. `boyi-train double-step` tunes them by matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs(pub [i32; Costs::NAMES.len()]);

impl Costs {
    /// What the numbers are for, in order.
    pub const NAMES: [&'static str; 8] = [
        "a step sideways that is needed to reach a free end point",
        "a step that the opponent's pieces add to the shortest way",
        "an opposing piece straight ahead",
        "one further along the same line",
        "an opposing piece before a free end point",
        "two, which seal it",
        "a jump that is ready",
        "a piece still on the square, whose steps can be spent while others block",
    ];
    /// The tuned values.
    pub const TUNED: Costs = Costs([105, 13, 129, 46, -40, 18, -50, -69]);
    /// A plain count of the steps left on an empty board.
    pub const RACE_ONLY: Costs = Costs([STEP, 0, 0, 0, 0, 0, 0, 0]);

    /// The worth of a game that is not over, for the side to move.
    pub fn evaluate(&self, position: &DoubleStep) -> i32 {
        let (ours, theirs) = (position.board(), position.board().after(position.board().own));
        let race = theirs.way_left() as i32 - ours.way_left() as i32;
        let counts = hindrances(theirs).into_iter().zip(hindrances(ours));
        let hindered: i32 =
            counts.zip(self.0).map(|((theirs, ours), cost)| cost * (theirs - ours)).sum();
        // At the last turn only the way left counts, so hindrances fade as it nears.
        let fading = i32::from(TURNS - position.turns()).min(FADING_TURNS);
        // The side to move is two steps ahead for half of the time.
        STEP * (race + 1) + hindered * fading / FADING_TURNS
    }
}

const FADING_TURNS: i32 = 8;

/// How often each of [`Costs::NAMES`] applies to the side to move.
fn hindrances(board: Board) -> [i32; Costs::NAMES.len()] {
    let (goal, ahead) = (ends(board.color), forward(board.color));
    let (runners, free) = (board.own & !goal, goal & !board.own);
    let blockers = board.other & SQUARE;
    let (doorsteps, jumps_from) = (free >> ahead, (free >> ahead & blockers) >> ahead);
    let behind = |set: u64| set >> ahead & SQUARE;
    let further = (0..3).fold(behind(behind(blockers)), |set, _| set | behind(set));
    let count = |set: u64| set.count_ones() as i32;
    [
        sideways(board.color, runners, free),
        distances(runners, doorsteps, jumps_from, blockers) - distances(runners, doorsteps, 0, 0),
        count(runners & blockers >> ahead & !jumps_from),
        count(runners & further),
        count(doorsteps & blockers),
        count(jumps_from & blockers),
        count(runners & jumps_from),
        count(runners),
    ]
}

/// The fewest steps across the direction of travel that give each runner a line of its own.
fn sideways(color: Color, runners: u64, free: u64) -> i32 {
    let line = |(column, row)| if color == Color::Black { row } else { column };
    let mut surplus = [0_i32; 8];
    points(runners).for_each(|point| surplus[line(point.cell())] += 1);
    points(free).for_each(|point| surplus[line(point.cell())] -= 1);
    // As many runners must cross between two lines as there are too many on one side.
    let crossings = surplus.into_iter().scan(0, |sum, count| {
        *sum += count;
        Some(sum.abs())
    });
    crossings.sum()
}

/// The sum of the runners' shortest ways to any free end point, around the blockers.
fn distances(runners: u64, doorsteps: u64, jumps_from: u64, blockers: u64) -> i32 {
    /// A runner that is walled in counts as this far away; the wall will have to move some time.
    const FURTHEST: i32 = 11;
    let open = SQUARE & !blockers;
    let (mut reached, mut sum) = ((doorsteps | jumps_from) & open, 0);
    for _ in 1..FURTHEST {
        if runners & !reached == 0 {
            break;
        }
        sum += (runners & !reached).count_ones() as i32;
        reached |= (reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & open;
    }
    sum
}
