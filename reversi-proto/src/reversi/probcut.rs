//! Multi-ProbCut (Buro): a deep search is skipped if a shallow one shows how it will end.

use super::kernels::Kernels;
use super::midgame::Searcher;
use super::node::Node;
use super::params::{EXACT, PROBE_PROMISE, STATIC_CUT, probing_depth};
use super::table::Draft;
use super::{DISC, Score};
use crate::player::Stopped;

impl<K: Kernels> Searcher<'_, K> {
    /// A bound, if the evaluation or a shallow search is so far from `alpha` that the deep search
    /// will hardly cross it.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &Node,
        alpha: Score,
        draft: Draft,
    ) -> Result<Option<Score>, Stopped> {
        let (depth, empties, margins) = (u32::from(draft.depth), node.empties(), self.margins);
        let (is_exact, estimate) =
            (depth == empties, self.shallow(node, (alpha, alpha + 1), 0, EXACT));
        // The evaluation says which of the two tests is worth its cost, if either is.
        let (is_high, distance) = (estimate > alpha, (estimate - alpha).abs());
        let probing = probing_depth(depth, is_exact);
        let margin = margins.get(empties, probing, depth, draft.selectivity);
        let threshold = if is_high { alpha + margin } else { alpha - margin };
        if threshold.abs() >= 63 * DISC || 100 * distance < PROBE_PROMISE * margin {
            return Ok(None);
        }
        let is_clear = !is_exact
            && 100 * distance > STATIC_CUT * margins.get(empties, 0, depth, draft.selectivity);
        let score = if is_clear {
            estimate
        } else {
            let node = node.with_estimate(Some(estimate));
            self.search(&node, (threshold, threshold + 1), probing, draft.selectivity)?
        };
        // A final margin is even, so there the bound can be the next even number of discs.
        let step = if is_exact { 2 * DISC } else { 1 };
        let bound = (alpha.div_euclid(step) + Score::from(is_high)) * step;
        Ok(((score > threshold) == is_high).then_some(bound))
    }
}
