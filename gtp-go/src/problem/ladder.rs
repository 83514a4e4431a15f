//! From proofs to a result: the best fate that the side to move can force, and a move that does.

use std::cmp::Reverse;

use common::Color;
use common::go::{Board, Game, Move, Points};

use super::Fate;
use super::reading::Reading;
use crate::solver::{Conditions, Effort, Fight, Proof, Question, Solver};

/// A result is free of ko if it holds against this many threats.
const THREATS: u8 = 2;
/// Of several moves that work, those that look no more than this below the best are in the running.
const AS_GOOD: f32 = 0.15;

/// A fate, and the conditions under which the side to move must win to get it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub fate: Fate,
    conditions: Conditions,
}

impl Aim {
    const fn new(fate: Fate, [attacker_threats, defender_threats]: [u8; 2]) -> Aim {
        Aim {
            fate,
            conditions: Conditions { attacker_threats, defender_threats, ..Conditions::CAPTURE },
        }
    }

    const fn without_seki(self) -> Aim {
        Aim { conditions: Conditions { seki_lives: false, ..self.conditions }, ..self }
    }

    const fn with_removable_threats(self) -> Aim {
        Aim { conditions: Conditions { removable_threats: true, ..self.conditions }, ..self }
    }
}

/// Each side's aims, the best row first. Within a row, each aim is a better way to get the one
/// before: a ko that one takes first beats one that needs threats, and two eyes beat a seki.
const ATTACKS: &[&[Aim]] = &[
    &[Aim::new(Fate::Dies, [0, THREATS])],
    &[
        Aim::new(Fate::Ko, [THREATS, 0]),
        Aim::new(Fate::Ko, [0, 0]),
        Aim::new(Fate::Dies, [0, THREATS]).with_removable_threats(),
    ],
    &[Aim::new(Fate::Seki, [0, THREATS]).without_seki()],
];
const DEFENCES: &[&[Aim]] = &[
    &[Aim::new(Fate::Seki, [THREATS, 0]), Aim::new(Fate::Lives, [THREATS, 0]).without_seki()],
    &[Aim::new(Fate::Ko, [0, THREATS]).with_removable_threats(), Aim::new(Fate::Ko, [0, 0])],
];

/// What the proofs have shown.
pub enum Finding {
    /// A pass does worse than this.
    Solved(Way),
    /// No move does better than a pass.
    Settled(Fate),
    Undecided,
}

/// A line whose first move gets an aim.
pub struct Way {
    pub aim: Aim,
    pub line: Vec<Move>,
    /// Where another move might get the aim too; `None` unless every better aim is refuted.
    rivals: Option<Points>,
}

/// The proofs about one fight.
pub struct Ladder<'a> {
    solver: Solver<'a>,
    question: Question,
    mover: Color,
    bytes: usize,
}

impl<'a> Ladder<'a> {
    pub fn new(fight: &'a Fight, mover: Color, bytes: usize) -> Ladder<'a> {
        Ladder { solver: Solver::new(fight, bytes), question: fight.question(), mover, bytes }
    }

    fn aims(&self) -> &'static [&'static [Aim]] {
        if self.mover == self.question.defender { DEFENCES } else { ATTACKS }
    }

    fn prove(
        &mut self,
        aim: Aim,
        first: Option<Move>,
        effort: &mut Effort<'_>,
        reading: &mut Reading,
    ) -> Option<Proof> {
        let before = self.solver.searched();
        let proof = self.solver.prove(self.mover, first, aim.conditions, *effort, Some(reading));
        effort.positions = effort.positions.saturating_sub(self.solver.searched() - before);
        proof
    }

    /// Goes down the rows of aims until one can be had, and then along that row.
    pub fn climb(&mut self, effort: &mut Effort<'_>, reading: &mut Reading) -> Finding {
        for row in self.aims() {
            let (mut reached, mut is_best) = (None, true);
            for &aim in *row {
                match self.prove(aim, None, effort, reading) {
                    // With no line, the stones alone have decided.
                    Some(proof) if proof.winner == self.mover && proof.line.is_empty() => {
                        return Finding::Settled(row.last().unwrap_or(&aim).fate);
                    }
                    Some(proof) if proof.winner == self.mover => reached = Some((aim, proof.line)),
                    None if reached.is_none() => return Finding::Undecided,
                    failed => {
                        is_best = failed.is_some();
                        break;
                    }
                }
            }
            let Some((aim, line)) = reached else { continue };
            return match self.prove(aim, Some(Move::Pass), effort, reading) {
                Some(proof) if proof.winner == self.mover => Finding::Settled(aim.fate),
                refutation => {
                    let rivals = refutation.filter(|_| is_best).map(|proof| proof.zone);
                    Finding::Solved(Way { aim, line, rivals })
                }
            };
        }
        Finding::Settled(if self.mover == self.question.defender {
            Fate::Dies
        } else {
            Fate::Lives
        })
    }

    /// Tries the other first moves, keeps the most direct one that works, and says whether it is
    /// the only one.
    ///
    /// A needless forcing move works too, but its line must come to the real move in the end. So
    /// the move that the other lines use most is kept, and of such the network's favourite.
    pub fn compare(
        &mut self,
        way: &mut Way,
        game: &Game,
        effort: &mut Effort<'_>,
        reading: &mut Reading,
    ) -> bool {
        let rivals =
            way.rivals.unwrap_or(self.question.area) & game.legal_and_ko_points(self.mover).0;
        let liked: Vec<Move> = reading.candidates().iter().map(|candidate| candidate.mv).collect();
        let rank = |mv: &Move| liked.iter().position(|liked| liked == mv).unwrap_or(usize::MAX);
        let mut others: Vec<Move> =
            rivals.iter().map(Move::Play).filter(|&mv| mv != way.line[0]).collect();
        others.sort_by_key(|mv| (way.line.get(2) != Some(mv), rank(mv)));
        let (mut lines, mut is_sure) = (vec![way.line.clone()], way.rivals.is_some());
        for mv in others {
            let proof = self.prove(way.aim, Some(mv), effort, reading);
            is_sure &= proof.is_some();
            lines.extend(proof.filter(|proof| proof.winner == self.mover).map(|proof| proof.line));
        }
        let uses = |mv: &Move| {
            lines.iter().filter(|line| line.iter().step_by(2).take(2).any(|own| own == mv)).count()
        };
        let favourite =
            lines.iter().map(|line| reading.shortfall(line[0])).fold(f32::INFINITY, f32::min);
        let liked = lines.iter().filter(|line| reading.shortfall(line[0]) <= favourite + AS_GOOD);
        let directest = liked.min_by_key(|line| (Reverse(uses(&line[0])), rank(&line[0])));
        way.line = directest.unwrap_or(&way.line).clone();
        is_sure && lines.len() == 1
    }

    /// Whether the way is shown to work even if the defender may crawl one point further, and is
    /// safe on any ground beyond that. A defender that is to move gets no such help in any case.
    pub fn holds_at_worst(
        &self,
        way: &Way,
        board: &Board,
        effort: &mut Effort<'_>,
        reading: &mut Reading,
    ) -> bool {
        let Question { defender, target, mut area, mut refuges } = self.question;
        let border = |area: Points| (area.adjacent() & board.empties()) - area;
        let reach = target.flood(area - board.stones(defender.opponent()));
        area |= border(reach) - refuges[defender];
        refuges[defender] = border(area);
        let question = Question { defender, target, area, refuges };
        self.mover == defender
            || question == self.question
            || Fight::new(board, question).is_some_and(|fight| {
                let mut ladder = Ladder::new(&fight, self.mover, self.bytes);
                let proof = ladder.prove(way.aim, Some(way.line[0]), effort, reading);
                proof.is_some_and(|proof| proof.winner == self.mover)
            })
    }
}
