//! Depth-first proof-number search (Nagai, 2002), with relevance zones.
//!
//! One side, the prover, must bring the fight to an end that it wins. The other also wins if the
//! prover runs out of moves or a position repeats, which is how a seki comes out.

use std::collections::HashMap;

use common::go::Move;

use super::eyes::{Room, Standing};
use super::fight::{ATTACKER, Fight, Nodes, Position, each, index};
use super::order::{Choices, Order, Traits};
use super::table::{self, Entry, Numbers, Table};
use super::tally::{HARDEST, Tally};
use super::zone::EVERYWHERE;
use super::{Effort, Guide};

/// No line is read further. Only a long cycle of kos comes near it.
const MOST_DEPTH: usize = 150;
const POSITIONS_BETWEEN_CHECKS: u64 = 256;
/// The chance that a pass is given, as a part of the likeliest move's.
const PASS_CHANCE: f32 = 0.2;
/// What the search's own ordering counts for, beside the guide's 1.
const OWN_OPINION: f32 = 0.2;

/// What is to be proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub prover: usize,
    /// Whether each pass of the prover's removes one of the other side's ko threats.
    pub patient: bool,
}

/// A move and what is known of the position after it.
#[derive(Clone, Copy)]
struct Child {
    /// None for the pass.
    node: Nodes,
    position: Position,
    key: u64,
    /// From the view of the side that moves next.
    numbers: Numbers,
    chance: f32,
    /// The factor by which it is taken to be harder to win with than its numbers say.
    handicap: f32,
    traits: Traits,
}

/// The guide's chances for each node, and last for all other moves together.
type Advice = Box<[f32; 65]>;

/// A search's memory of one fight.
pub(super) struct Prover<'a> {
    pub fight: &'a Fight,
    table: Table,
    order: Order,
    claim: Claim,
    /// The children of every position on the path.
    children: Vec<Child>,
    path: Vec<u64>,
    /// The positions that have been taken as lost for the prover because they came up again.
    repeated: Vec<Position>,
    /// By the stones and the mover.
    advice: HashMap<([Nodes; 2], usize), Option<Advice>>,
    pub searched: u64,
    exhausted: bool,
}

/// The limits and the guide of one search.
struct Task<'t, 'e> {
    effort: Effort<'e>,
    last_position: u64,
    guide: Option<&'t mut dyn Guide>,
}

impl<'a> Prover<'a> {
    pub fn new(fight: &'a Fight, bytes: usize) -> Prover<'a> {
        Prover {
            fight,
            table: Table::new(bytes),
            order: Order::new(fight),
            claim: Claim { prover: ATTACKER, patient: false },
            children: Vec::new(),
            path: Vec::new(),
            repeated: Vec::new(),
            advice: HashMap::new(),
            searched: 0,
            exhausted: false,
        }
    }

    /// The winner of a position and the proof's zone, if `effort` is enough to find it.
    pub fn winner(
        &mut self,
        position: &Position,
        claim: Claim,
        effort: Effort<'_>,
        guide: Option<&mut dyn Guide>,
    ) -> Option<(usize, Nodes)> {
        let guide = guide.map(|guide| guide as &mut dyn Guide);
        let last_position = self.searched.saturating_add(effort.positions);
        let task = &mut Task { effort, last_position, guide };
        (self.claim, self.exhausted) = (claim, false);
        loop {
            let decided = self.decide(position, task);
            let rests_on_repetitions =
                decided.is_some_and(|(winner, zone)| winner != claim.prover && zone == EVERYWHERE);
            let hold = if rests_on_repetitions { self.repetitions_hold(task) } else { None };
            if hold != Some(true) && !self.repeated.is_empty() {
                self.table.forget_provisional();
            }
            self.repeated.clear();
            if !rests_on_repetitions || hold? {
                return decided;
            }
        }
    }

    /// Whether the prover does lose every position that was taken as lost. If so, the other side
    /// can keep the game among lost positions for ever, whichever way it came to them.
    fn repetitions_hold(&mut self, task: &mut Task<'_, '_>) -> Option<bool> {
        let mut checked = 0;
        while let Some(&position) = self.repeated.get(checked) {
            if self.exhausted || self.decide(&position, task)?.0 == self.claim.prover {
                return (!self.exhausted).then_some(false);
            }
            checked += 1;
        }
        Some(true)
    }

    fn decide(&mut self, position: &Position, task: &mut Task<'_, '_>) -> Option<(usize, Nodes)> {
        let key = self.key(position);
        let known = self.table.get(key).map(|entry| entry.numbers);
        let numbers = known.filter(|numbers| numbers.mover_wins().is_some());
        let numbers =
            numbers.unwrap_or_else(|| self.search(position, key, 0, [f32::INFINITY; 2], task));
        let winner = if numbers.mover_wins()? { position.mover } else { 1 - position.mover };
        Some((winner, numbers.zone))
    }

    /// The winner's proven move, or the loser's most stubborn one, and the position after it.
    pub fn next_in_line(&mut self, position: &Position) -> Option<(Move, Position)> {
        let Standing::Open(room) = self.fight.standing(position) else { return None };
        let entry = *self.table.get(self.key(position))?;
        self.expand(position, room, 0);
        let children = std::mem::take(&mut self.children).into_iter();
        let child = if entry.numbers.mover_wins()? {
            children.into_iter().find(|child| child.node.trailing_zeros() == u32::from(entry.best))
        } else {
            let work = |child: &Child| self.table.get(child.key).map_or(0, |entry| entry.work);
            children.filter(|child| child.node != 0 && work(child) > 0).max_by_key(work)
        };
        child.map(|child| (self.fight.move_on(child.node), child.position))
    }

    fn key(&self, position: &Position) -> u64 {
        table::key(position, (self.claim.prover * 2 + usize::from(self.claim.patient)) as u64)
    }

    /// Searches below a position until it is decided or one of its numbers reaches its bound.
    fn search(
        &mut self,
        position: &Position,
        key: u64,
        last: Nodes,
        [most_win, most_loss]: [f32; 2],
        task: &mut Task<'_, '_>,
    ) -> Numbers {
        let began = self.searched;
        self.searched += 1;
        self.exhausted |= self.searched >= task.last_position
            || (began.is_multiple_of(POSITIONS_BETWEEN_CHECKS) && task.effort.is_over());
        if self.path.contains(&key) {
            if !self.repeated.contains(position) {
                self.repeated.push(*position);
            }
            return Numbers::proven(position.mover != self.claim.prover, EVERYWHERE);
        }
        let room = match self.fight.standing(position) {
            Standing::Won(winner, zone) => {
                let numbers =
                    Numbers::proven(winner == position.mover, self.fight.sealed(position, zone));
                self.table.insert(Entry { key, numbers, work: 1, ..Entry::default() });
                return numbers;
            }
            Standing::Open(_) if self.path.len() >= MOST_DEPTH => {
                return Numbers { win: HARDEST, loss: HARDEST, zone: 0 };
            }
            Standing::Open(room) => room,
        };
        let earlier_work = self.table.get(key).map_or(0, |entry| entry.work);
        let first = self.children.len();
        let suicides = self.expand(position, room, last);
        self.path.push(key);
        let mut advised = false;
        let (numbers, best) = loop {
            let work = u64::from(earlier_work) + self.searched - began;
            if !advised
                && let Some(guide) = &mut task.guide
                && work >= guide.worth()
            {
                advised = true;
                self.take_advice(position, first, *guide);
            }
            let tally = match self.tally(position, first, suicides) {
                Ok(tally) => tally,
                Err(decided) => break decided,
            };
            let numbers = tally.numbers();
            // A known position is always followed to a leaf. Otherwise those of a cycle could
            // raise each other's numbers for ever.
            let may_return = earlier_work == 0 || self.searched > began + 1;
            if self.exhausted
                || (may_return && (numbers.win >= most_win || numbers.loss >= most_loss))
            {
                break (numbers, 0);
            }
            let child = self.children[tally.best];
            let bounds = tally.bounds(child.numbers, child.handicap, [most_win, most_loss]);
            self.children[tally.best].numbers =
                self.search(&child.position, child.key, child.node, bounds, task);
        };
        self.path.pop();

        if numbers.win == 0.0 && best != 0 {
            for child in self.children[first..].iter().filter(|child| child.node != 0) {
                self.order.learn(child.traits, f32::from(child.node == best) - child.chance);
            }
        }
        self.children.truncate(first);
        let prover_wins = numbers.mover_wins() == Some(position.mover == self.claim.prover);
        self.table.insert(Entry {
            key,
            numbers,
            work: earlier_work.saturating_add((self.searched - began) as u32),
            best: best.trailing_zeros() as u8,
            provisional: numbers.zone == EVERYWHERE && !prover_wins,
        });
        numbers
    }

    /// Adds a position's children to the stack, and returns the empty nodes that are suicides.
    fn expand(&mut self, position: &Position, room: Room, last: Nodes) -> Nodes {
        let (fight, first) = (self.fight, self.children.len());
        let choices = Choices::new(fight, position, room);
        let mut total = 0.0;
        for node in each(choices.playable) {
            let next = match node & choices.captures {
                0 => Some(fight.place(position, node)),
                _ => fight.play(position, node),
            };
            if let Some(next) = next {
                let (weight, traits) =
                    self.order.weigh(fight, position, (room, &choices), node, last);
                total += weight;
                self.add_child(node, next, weight, traits);
            }
        }
        let mut likeliest = 0.0;
        for child in &mut self.children[first..] {
            child.chance /= total;
            likeliest = child.chance.max(likeliest);
        }
        if !position.must_play {
            let chance = if total > 0.0 { likeliest * PASS_CHANCE } else { 1.0 };
            self.add_child(0, self.after_pass(position), chance, Traits::default());
        }

        for child in &mut self.children[first..] {
            child.handicap = (likeliest / child.chance).max(1.0).sqrt();
            child.numbers = match self.table.get(child.key) {
                // Its numbers come from this very position, and would only feed on themselves.
                Some(_) if self.path.contains(&child.key) => {
                    Numbers { win: 1e-3, loss: 1e-3, zone: 0 }
                }
                Some(entry) => entry.numbers,
                None => {
                    Numbers { win: 1.0 / child.handicap, loss: 2.0 * child.handicap - 1.0, zone: 0 }
                }
            };
        }
        fight.empties(position) & !choices.playable
    }

    fn add_child(&mut self, node: Nodes, position: Position, chance: f32, traits: Traits) {
        let (key, numbers) = (self.key(&position), Numbers::default());
        self.children.push(Child { node, position, key, numbers, chance, handicap: 1.0, traits });
    }

    /// The prover gains by a pass only if that lifts a ko ban or removes a threat. Any other is a
    /// mere probe for the zone of its refutation, which must be a stone.
    fn after_pass(&self, position: &Position) -> Position {
        let mut next = position.turned();
        let is_prover = position.mover == self.claim.prover;
        if is_prover && self.claim.patient && position.ko == 0 && next.threats[next.mover] > 0 {
            next.threats[next.mover] -= 1;
        } else if !is_prover || position.ko == 0 {
            next.must_play = !self.claim.patient || is_prover;
        }
        next
    }

    /// Sets the children's handicaps by the guide's opinion.
    fn take_advice(&mut self, position: &Position, first: usize, guide: &mut dyn Guide) {
        let fight = self.fight;
        let advice = self.advice.entry((position.stones, position.mover)).or_insert_with(|| {
            let mut chances = Box::new([0.0; 65]);
            for (mv, chance) in guide.chances(&fight.board(position)?, fight.color(position.mover))
            {
                let node = fight.nodes(mv.point().into_iter().collect());
                chances[node.trailing_zeros() as usize] += chance;
            }
            Some(chances)
        });
        let Some(advice) = advice else { return };
        let stones = || self.children[first..].iter().filter(|child| child.node != 0);
        let total: f32 = stones().map(|child| advice[index(child.node)]).sum();
        let blend = |child: &Child| {
            advice[index(child.node)] / total.max(1e-9) + OWN_OPINION * child.chance
        };
        let likeliest = stones().map(blend).fold(0.0, f32::max);
        for child in self.children[first..].iter_mut().filter(|child| child.node != 0) {
            child.handicap = (likeliest / blend(child)).sqrt();
        }
    }

    /// Sums up the children that still matter, or gives the position's proof and its winning node.
    fn tally(
        &self,
        position: &Position,
        first: usize,
        suicides: Nodes,
    ) -> Result<Tally, (Numbers, Nodes)> {
        let (fight, children) = (self.fight, &self.children[first..]);
        let is_probe =
            |child: &Child| child.position.must_play && position.mover == self.claim.prover;
        // A move that its own refutation does not look at is as good as a pass. That refutation
        // then serves for every move outside its zone.
        let is_idle = |child: &Child| {
            (position.occupied() ^ child.position.occupied()) & child.numbers.zone == 0
                && child.numbers.zone != EVERYWHERE
                && child.position.threats[position.mover] == position.threats[position.mover]
        };
        let (mut relevant, mut zone) = (EVERYWHERE, 0);
        for child in children {
            if child.numbers.loss == 0.0 && !is_probe(child) {
                let zone = fight.zone_before(position, &child.position, child.numbers.zone);
                return Err((Numbers::proven(true, zone), child.node));
            } else if child.numbers.win == 0.0
                && is_idle(child)
                && relevant & !child.numbers.zone != 0
            {
                relevant &= child.numbers.zone;
                zone |= child.numbers.zone;
            }
        }
        let matters = |child: &Child| relevant == EVERYWHERE || child.node & relevant != 0;

        let mut tally = Tally::NONE;
        for (offset, child) in children.iter().enumerate() {
            if matters(child) && child.numbers.mover_wins().is_none() {
                tally.add(first + offset, child.numbers, child.handicap);
            }
        }
        if !tally.is_empty() {
            return Ok(tally);
        } else if relevant == EVERYWHERE {
            return Err((Numbers::proven(false, EVERYWHERE), 0));
        }
        for child in children.iter().filter(|child| matters(child)) {
            zone |= fight.zone_before(position, &child.position, child.numbers.zone);
        }
        zone = each(suicides & relevant)
            .fold(zone, |zone, node| fight.zone_of_suicide(position, node, zone));
        Err((Numbers::proven(false, zone), 0))
    }
}
