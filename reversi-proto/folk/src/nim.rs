//! Perfect Nim, by Bouton's theorem: the side to move loses just when the nim-sum is 0.
//!
//! Misère play differs only once no heap has more than one stone, when it is the other way round.

use common::game::{Game, Record};
use common::model::Stop;
use common::nim::{Nim, Take};
use rand::Rng;

use boyi_engine::player::{Analysis, Certainty, Limits, Line, Player, Strength};

/// Losing moves take up to this many stones. Others could be listed by the million, to no purpose.
const MOST_TAKEN_IN_VAIN: u32 = 100;

/// The Nim player. A search's depth is the most stones on the table at which it sees the result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bouton<const MISERE: bool>;

/// The lecture's deal, under the name that the first release gave it.
pub fn deal<const MISERE: bool>(rng: &mut impl Rng) -> Nim<MISERE> {
    common::nim::deal(rng)
}

/// Whether the side to move wins.
fn is_won<const MISERE: bool>(position: &Nim<MISERE>) -> bool {
    (position.nim_sum() != 0) != (MISERE && position.heaps().iter().all(|&heap| heap <= 1))
}

impl<const MISERE: bool> Player for Bouton<MISERE> {
    type Game = Nim<MISERE>;

    const LEVELS: [Strength; 10] = super::horizons([2, 4, 6, 8, 10, 13, 16, 19, 23]);

    fn search(
        &mut self,
        record: &Record<Self::Game>,
        limits: Limits,
        _: Stop<'_>,
        _: &mut dyn FnMut(&Analysis<Self::Game>),
    ) -> Analysis<Self::Game> {
        let position = record.position();
        let sees = limits.depth.is_none_or(|depth| position.move_count() <= depth.into());
        let mut lines = Vec::new();
        for (heap, &stones) in (1..).zip(position.heaps()) {
            // A winning move balances the nim-sum, or in misère play leaves the heap 0 or 1.
            let left = [stones ^ position.nim_sum(), 0, 1];
            let mut counts: Vec<u32> = left.map(|left| stones.saturating_sub(left)).into();
            counts.extend(1..=MOST_TAKEN_IN_VAIN);
            counts.sort_unstable();
            counts.dedup();
            for take in counts.into_iter().map(|count| Take { heap, count }) {
                let Ok(next) = position.play(take) else { continue };
                let plies = (next.move_count() == 0).then_some(1);
                let (score, certainty) = match sees || plies.is_some() {
                    true => (if is_won(&next) { -1.0 } else { 1.0 }, Certainty::Proven),
                    false => (0.0, Certainty::Estimate),
                };
                // Win with as many stones as possible; when lost, take few and wait for a mistake.
                let rank = (-score as i64, -score as i64 * i64::from(take.count));
                lines.push((rank, Line { moves: vec![take], score, depth: 1, certainty, plies }));
            }
        }
        Analysis::from_ranked(lines, limits, sees)
    }

    fn explain(position: &Self::Game, take: Take) -> Option<String> {
        let after = position.play(take).ok()?;
        Some(format!("nim-sum {} nim-sum-after {}", position.nim_sum(), after.nim_sum()))
    }
}
