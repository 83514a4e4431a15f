//! The solver's voice in a count: exact reading of each group that has little room.
//!
//! Neither side has ko threats, as in the Japanese rules' hypothetical play.

use std::cmp::Reverse;

use common::go::{Board, Move, Points, life};
use common::{ByColor, Color};

use crate::solver::{Conditions, Effort, Fight, Proof, Question, Solver};

/// A point is taken for a side's territory if it belongs to that side by this much.
const OWNED: f32 = 0.5;
/// Stones with this much such territory are taken to be safe, and are not read.
const ROOMY: usize = 10;
/// A fight with more empty points is left to the network.
const MOST_EMPTIES: usize = 26;
const POSITIONS_PER_PROOF: u64 = 50_000;
const TABLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// It can be captured even if its side moves first.
    Dead,
    /// It gets two eyes even if the opponent moves first.
    Alive,
    /// It cannot be captured, but has not been shown to get two eyes.
    Uncapturable,
    /// Whoever moves first decides.
    Open,
    Unknown,
}

/// What has been proven about a finished position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Proofs {
    pub dead: Points,
    pub alive: Points,
    /// The points of the fights in which a stone's status is not the expected one.
    pub surprises: Points,
    /// For each side, the moves that still save or kill a group.
    pub urgent: ByColor<Points>,
}

/// The board, split into what is safe and what must be read.
struct Reader<'a> {
    board: &'a Board,
    safe: Points,
    territory: ByColor<Points>,
    effort: Effort<'a>,
}

/// Reads the groups that `ownership`, with White positive, gives little room. `doubted` are the
/// stones that it takes for dead.
pub fn read(board: &Board, ownership: &[f32], doubted: Points, effort: Effort<'_>) -> Proofs {
    let mut reader = Reader::new(board, ownership, effort);
    let mut groups: Vec<(Color, Points)> = Vec::new();
    for color in Color::BOTH {
        let stones = board.stones(color) - reader.safe;
        let linked = stones | (stones.adjacent() & board.empties());
        groups.extend(linked.components().map(|group| (color, group & stones)));
    }
    // Stones inside a group may be there to be captured, so the larger group is read first.
    groups.sort_by_key(|(_, group)| Reverse(group.len()));
    // A chain in atari may be lost though the rest of its group lives.
    for color in Color::BOTH {
        let in_atari = board.chains(color).filter(|chain| chain.liberties.len() == 1);
        let own = in_atari.map(|chain| (color, chain.stones - reader.safe - doubted));
        let new: Vec<_> = own.filter(|part| !part.1.is_empty() && !groups.contains(part)).collect();
        groups.extend(new);
    }

    let (mut proofs, mut not_alive) = (Proofs::default(), Points::NONE);
    for (color, group) in groups {
        let with_liberties = group | (group.adjacent() & board.empties());
        let captors = with_liberties.adjacent() & board.stones(color.opponent());
        if captors.meets(proofs.dead) {
            continue;
        }
        let (question, may_be_bait) = (reader.question(color, group), captors.meets(not_alive));
        let (status, urgent) = reader.status(question);
        match status {
            Status::Dead if !may_be_bait => {
                proofs.dead |= group;
                proofs.alive |= captors.flood(board.stones(color.opponent()));
            }
            Status::Open if !may_be_bait => {
                proofs.urgent = ByColor::from_fn(|side| proofs.urgent[side] | urgent[side]);
            }
            Status::Alive | Status::Uncapturable => {
                let mut stays = |&chain: &Points| {
                    chain == group || reader.is_uncapturable(Question { target: chain, ..question })
                };
                proofs.alive |= (group & doubted).components().filter(&mut stays).collect();
            }
            _ => {}
        }
        if status != Status::Alive {
            not_alive |= group;
        }
        if question.area.meets((proofs.dead - doubted) | (proofs.alive & doubted)) {
            proofs.surprises |= question.area;
        }
    }
    proofs
}

impl<'a> Reader<'a> {
    fn new(board: &'a Board, ownership: &[f32], effort: Effort<'a>) -> Reader<'a> {
        let (mut safe, mut territory) = (Points::NONE, ByColor::default());
        for color in Color::BOTH {
            let is_owned =
                |&point: &_| ownership[board.size().index(point)] * color.white_sign() > OWNED;
            let owned: Points =
                (board.empties() | board.stones(color)).iter().filter(is_owned).collect();
            let roomy = owned.components().filter(|&part| (part & board.empties()).len() >= ROOMY);
            let (roomy, certain) = (roomy.collect::<Points>(), life::certain(board, color, false));
            territory[color] = roomy & board.empties();
            // A chain that only touches the territory may still be cut off, or be in a race.
            let quiet = territory[color] - board.stones(color.opponent()).adjacent();
            let settled = board.chains(color).filter(|chain| (chain.liberties & quiet).len() >= 2);
            safe |= settled.map(|chain| chain.stones).collect::<Points>()
                | (certain & board.stones(color));
        }
        Reader { board, safe, territory, effort }
    }

    /// The area is all that the group reaches through stones that are not safe, their liberties,
    /// and points that are nobody's territory.
    fn question(&self, defender: Color, target: Points) -> Question {
        let (stones, empties) = (self.board.occupied() - self.safe, self.board.empties());
        let loose = empties - self.territory[Color::Black] - self.territory[Color::White];
        let area = target.flood(stones | loose | (stones.adjacent() & empties));
        Question { defender, target, area, refuges: self.territory }
    }

    fn fight(&self, question: Question) -> Option<Fight> {
        let is_small = (question.area & self.board.empties()).len() <= MOST_EMPTIES;
        is_small.then(|| Fight::new(self.board, question)).flatten()
    }

    fn prove(
        &mut self,
        solver: &mut Solver<'_>,
        mover: Color,
        conditions: Conditions,
    ) -> Option<Proof> {
        let positions = self.effort.positions.min(POSITIONS_PER_PROOF);
        let before = solver.searched();
        let proof =
            solver.prove(mover, None, conditions, Effort { positions, ..self.effort }, None);
        self.effort.positions = self.effort.positions.saturating_sub(solver.searched() - before);
        proof
    }

    fn is_uncapturable(&mut self, question: Question) -> bool {
        let Some(fight) = self.fight(question) else { return false };
        let attacker = question.defender.opponent();
        let proof =
            self.prove(&mut Solver::new(&fight, TABLE_BYTES), attacker, Conditions::CAPTURE);
        proof.is_some_and(|proof| proof.winner != attacker)
    }

    /// The target's status and, if it is open, each side's move.
    fn status(&mut self, question: Question) -> (Status, ByColor<Points>) {
        let mut moves = ByColor::default();
        let Some(fight) = self.fight(question) else { return (Status::Unknown, moves) };
        let (solver, defender) = (&mut Solver::new(&fight, TABLE_BYTES), question.defender);
        let attacker = defender.opponent();
        let mut wins = |mover: Color, conditions| {
            let proof = self.prove(solver, mover, conditions)?;
            let first = proof.line.first().copied().and_then(Move::point);
            moves[mover] = first.filter(|_| proof.winner == mover).into_iter().collect();
            Some(proof.winner == mover)
        };
        let status = match wins(attacker, Conditions::CAPTURE) {
            Some(false) => {
                match wins(attacker, Conditions { seki_lives: false, ..Conditions::CAPTURE }) {
                    Some(false) => Status::Alive,
                    _ => Status::Uncapturable,
                }
            }
            Some(true) => match wins(defender, Conditions::CAPTURE) {
                Some(false) => Status::Dead,
                Some(true) => {
                    // An attack that needs a ko may cost more than it gains, so it is not urgent.
                    let is_clean =
                        wins(attacker, Conditions { defender_threats: 1, ..Conditions::CAPTURE });
                    if is_clean != Some(true) {
                        moves[attacker] = Points::NONE;
                    }
                    Status::Open
                }
                None => Status::Unknown,
            },
            None => Status::Unknown,
        };
        (status, moves)
    }
}

#[cfg(test)]
mod tests {
    use common::go::Point;

    use super::*;

    #[test]
    fn a_chain_in_atari_is_dead_though_it_lies_beside_a_living_group() {
        let diagram = ". . . . . . . . .\n".repeat(6)
            + "O O O O O O O O .\n"
            + "X X X X X O X O .\n"
            + ". . . . X . . O .";
        let board = Board::from_diagram(&diagram).unwrap();
        let black = board.stones(Color::Black);
        let blacks = black | (black.adjacent() & board.empties());
        let owner = |point| if blacks.contains(point) { -1.0 } else { 1.0 };
        let ownership: Vec<f32> = board.size().points().map(owner).collect();
        let proofs = read(&board, &ownership, Points::NONE, Effort::positions(100_000));
        assert_eq!(Vec::from_iter(proofs.dead.iter()), ["G2".parse::<Point>().unwrap()]);
    }
}
