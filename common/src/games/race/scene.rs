//! A race as people see it.

use super::{Board, Kind, Lattice, Move, Point, Position, Race, WORDS};
use crate::model::scene::{Gesture, Mark, Piece, Region, Scene, Spot, Surface, Terrain};
use crate::model::{Message, Playable, Presented, Seat};

const COLUMNS: &str = "abcdefghijklmnopqrstuvwxy";
/// What text shows on an empty point of a goal.
const GOAL_LETTER: char = '+';

fn empty_board(board: &Board) -> Scene {
    let mut points: Vec<Point> = board.slots().iter().map(|slot| board.point(slot)).collect();
    points.sort();
    let columns = &COLUMNS[..=points[points.len() - 1].cell().0];
    let is_star = board.lattice() == Lattice::Triangular;
    let mut scene = Scene::new(if is_star { Surface::Holes } else { Surface::Squares }, columns);
    for point in points {
        let place = is_star.then(|| board.lattice().place(point));
        scene.spots.push(Spot { place, ..Spot::new(point.cell(), point) });
    }
    for seat in Seat::all(board.seats()) {
        let cells = board.course(seat).goal.iter().map(|slot| board.point(slot).cell()).collect();
        let (terrain, letter) = (Terrain::Goal, GOAL_LETTER);
        scene.regions.push(Region { terrain, owner: Some(seat), cells, letter });
    }
    scene
}

fn scene(position: &Position, last: Option<Move>) -> Scene {
    let board = position.board();
    let cell = |slot| board.point(slot).cell();
    let mut scene = empty_board(board);
    for seat in Seat::all(board.seats()) {
        scene.pieces.extend(position.army(seat).iter().map(|slot| Piece::stone(cell(slot), seat)));
        let progress = WORDS.say("progress").about("side", seat.title());
        let progress = progress.with("letter", seat.letter()).with("way", position.way_left(seat));
        scene.captions.push(progress.with("tip", board.course(seat).tips[1]));
    }
    if let Some(Move::Go { from, to }) = last
        && let Some((start, end)) = board.slot(from).zip(board.slot(to))
    {
        // Every move can be made backwards. The marks are in the order of the move itself.
        let back = position.path(end, start, board.has_long_hops()).unwrap_or_default();
        scene.marks.extend(back.iter().skip(1).rev().map(|&slot| (cell(slot), Mark::Left)));
        scene.marks.push((to.cell(), Mark::Last));
    }
    if let Some(seat) = position.finisher() {
        let home = position.army(seat) & board.course(seat).goal;
        scene.marks.extend(home.iter().map(|slot| (cell(slot), Mark::Winning)));
    }
    scene
}

fn ending(position: &Position) -> Message {
    let board = position.board();
    if let Some(seat) = position.finisher() {
        let home = (position.army(seat) & board.course(seat).goal).len();
        let how = if home == board.pieces() { WORDS.say("all-home") } else { WORDS.say("filled") };
        return how.about("side", seat.title()).count("own", home);
    }
    let least = Seat::all(board.seats()).map(|seat| position.way_left(seat)).min().unwrap_or(0);
    let how = match position.standing().and_then(|standing| standing.winner()) {
        Some(winner) => WORDS.say("least-way").about("side", winner.title()),
        None => WORDS.say("equal-way"),
    };
    how.with("way", least).count("turns", usize::from(board.turn_limit()) / board.seats())
}

impl<K: Kind> Presented for Race<K> {
    fn scene(&self, last: Option<Move>) -> Scene {
        scene(&self.0, last)
    }

    fn gestures(&self) -> Vec<Gesture> {
        let gesture = |mv| match mv {
            Move::Go { from, to } => Gesture::new(mv, [from.cell(), to.cell()]),
            Move::Pass => Gesture::new(mv, []),
        };
        self.moves().into_iter().map(gesture).collect()
    }

    fn ending(&self) -> Vec<Message> {
        vec![ending(&self.0)]
    }

    /// Those that go forward, if any does.
    fn opening_moves(&self) -> Vec<Move> {
        let way_left = |race: &Race<K>| race.0.way_left(self.0.mover());
        let mut forward = self.moves();
        forward.retain(|&mv| way_left(&self.after(mv)) < way_left(self));
        if forward.is_empty() { self.moves() } else { forward }
    }
}
