//! The threads of a search, and all that they keep from one search to the next.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fearless_simd::Level;

use super::Score;
use super::endgame::Solver;
use super::errors::Margins;
use super::kernels::{self, Kernels, Portable};
use super::memos::Memos;
use super::midgame::{Searcher, Window};
use super::node::{Evaluation, Node};
use super::ordering::Pending;
use super::parallel::Claims;
use super::shallow::Killers;
use super::table::{Draft, Table};
use super::weights::Weights;
use crate::player::{Alarm, OutOfMemory, Stopped};

/// Smaller searches end before another thread has started, in the midgame and the endgame.
const HELPED_DEPTH: u8 = 10;
const HELPED_EMPTIES: u8 = 15;

/// No thread is started with less memory than this to spare.
const HEADROOM: usize = 64 << 20;

/// One thread's own memory.
struct Desk {
    /// A helper's are made when it first runs.
    memos: Option<Memos>,
    pending: Vec<Pending>,
    nodes: u64,
}

pub struct Team {
    pub weights: Weights,
    pub table: Table,
    /// Whether to do without vector instructions.
    pub portable: bool,
    claims: Claims,
    margins: Margins,
    desks: Vec<Desk>,
}

impl Team {
    pub fn new(weights: Weights, table: Table, threads: NonZeroUsize) -> Result<Team, OutOfMemory> {
        let desk = |_| Desk { memos: None, pending: Vec::new(), nodes: 0 };
        let mut desks: Vec<_> = (0..threads.get()).map(desk).collect();
        desks[0].memos = Some(Memos::new()?);
        let margins = Margins::new(weights.errors());
        Ok(Team { weights, table, portable: false, margins, claims: Claims::new(), desks })
    }

    /// Drops all that earlier searches have found.
    pub fn forget(&mut self) {
        self.table.clear();
        self.desks.iter_mut().flat_map(|desk| &mut desk.memos).for_each(Memos::clear);
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.desks.iter().map(|desk| desk.nodes).sum()
    }

    /// Searches one position on every thread, and takes the first answer.
    pub fn search(
        &mut self,
        node: &Node,
        window: Window,
        draft: Draft,
        alarm: Alarm<'_>,
    ) -> Result<Score, Stopped> {
        match (kernels::widest(), kernels::vectorised()) {
            (Some(kernels), _) if !self.portable => {
                self.search_with(kernels, node, window, draft, alarm)
            }
            (_, Some(kernels)) if !self.portable => {
                self.search_with(kernels, node, window, draft, alarm)
            }
            _ => self.search_with(Portable, node, window, draft, alarm),
        }
    }

    fn search_with(
        &mut self,
        kernels: impl Kernels,
        node: &Node,
        window: Window,
        draft: Draft,
        alarm: Alarm<'_>,
    ) -> Result<Score, Stopped> {
        let Team { weights, table, claims, desks, margins, portable } = self;
        let evaluation = Evaluation { weights, level: (!*portable).then(Level::new) };
        let worth_help =
            if u32::from(draft.depth) >= node.empties() { HELPED_EMPTIES } else { HELPED_DEPTH };
        let claims = (desks.len() > 1 && draft.depth >= worth_help).then_some(&*claims);
        claims.inspect(|claims| claims.finished.store(false, Relaxed));
        let run = |desk: &mut Desk| {
            desk.memos = desk.memos.take().or_else(|| Memos::new().ok());
            let solver = Solver { kernels, memos: desk.memos.as_mut().ok_or(Stopped)?, nodes: 0 };
            let pending = &mut desk.pending;
            let mut searcher = Searcher {
                solver,
                pending,
                evaluation,
                table,
                claims,
                alarm,
                next_look: 0,
                killers: Killers::new(),
                margins,
            };
            let score = searcher.search(node, window, draft.depth.into(), draft.selectivity);
            claims.inspect(|claims| claims.finished.store(true, Relaxed));
            desk.nodes += searcher.solver.nodes;
            score
        };

        let (own, others) = desks.split_first_mut().expect("a team has a thread");
        if claims.is_none() {
            return run(own);
        }
        thread::scope(|scope| {
            // If a thread cannot be started, the others do its share.
            let start = |desk| thread::Builder::new().spawn_scoped(scope, || run(desk)).ok();
            let helpers: Vec<_> =
                others.iter_mut().take_while(|_| has_headroom()).map_while(start).collect();
            let answers =
                helpers.into_iter().map(|helper| helper.join().expect("a search panicked"));
            answers.fold(run(own), Result::or)
        })
    }
}

/// A thread that gets its stack but no further memory would abort the program.
fn has_headroom() -> bool {
    let mut room = Vec::<u8>::new();
    let is_there = room.try_reserve_exact(HEADROOM).is_ok();
    std::hint::black_box(room);
    is_there
}
