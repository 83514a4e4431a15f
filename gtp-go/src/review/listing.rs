//! Which mistakes head the review.
//!
//! While both players overlook a large point, every move of theirs is a mistake. That is one
//! lesson, and where the network has misjudged the point, one error. So it is listed once.

use common::report::SHOWN;

use super::Step;

/// Mistakes this many moves apart are about the same chance if they have the same better move.
const REACH: usize = 20;
/// So are two in a row, if the second gives back what the first lost, to within this factor.
const ALIKE: f32 = 1.5;

/// The indices of all the mistakes, the largest first.
pub fn mistakes(steps: &[Step]) -> Vec<usize> {
    let mut found: Vec<_> =
        (0..).zip(steps).filter_map(|(i, step)| Some((i, step.mistake()?))).collect();
    found.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    found.into_iter().map(|(index, _)| index).collect()
}

/// The indices of those to list: the largest about each missed chance.
pub fn listed(steps: &[Step]) -> Vec<usize> {
    let mut covered = vec![false; steps.len()];
    let is_first_of_its_kind = |&largest: &usize| {
        let is_new = !std::mem::replace(&mut covered[largest], true);
        let mut pending = vec![largest];
        while let Some(index) = pending.pop() {
            for other in index.saturating_sub(REACH)..steps.len().min(index + REACH + 1) {
                if !covered[other] && miss_the_same(&steps[index], &steps[other]) {
                    covered[other] = true;
                    pending.push(other);
                }
            }
        }
        is_new
    };
    mistakes(steps).into_iter().filter(is_first_of_its_kind).take(SHOWN).collect()
}

fn miss_the_same(a: &Step, b: &Step) -> bool {
    a.mistake().zip(b.mistake()).is_some_and(|(x, y)| {
        let gives_back =
            a.number.abs_diff(b.number) == 1 && a.color != b.color && x.max(y) <= ALIKE * x.min(y);
        gives_back || a.before.line[0] == b.before.line[0]
    })
}

#[cfg(test)]
mod tests {
    use common::Color;
    use common::go::{Board, Move, Size};

    use super::super::{Opinion, Standing};
    use super::*;

    /// The indices listed of a game whose moves have these better moves and losses.
    fn listed_of(moves: &[(&str, f32)]) -> Vec<usize> {
        let step = |((&(best, loss), color), number): ((&(&str, f32), Color), usize)| {
            let standing = Standing { win_rate: 0.5, lead: 0.0 };
            let opinion = Opinion { standing, line: vec![best.parse().unwrap()] };
            Step {
                number,
                node: number,
                fork: None,
                color,
                played: Move::Pass,
                boards: [Board::new(Size::MAX); 2],
                before: opinion.clone(),
                after: opinion,
                ownership: Vec::new(),
                loss: Some(loss),
                looks: 1,
            }
        };
        listed(&moves.iter().zip(Color::Black.by_turns()).zip(1..).map(step).collect::<Vec<_>>())
    }

    #[test]
    fn a_chance_that_both_sides_keep_missing_is_listed_once() {
        let missed = [("A1", 6.0), ("B2", 7.0), ("K10", 0.0), ("K11", 1.0), ("A1", 3.0)];
        assert_eq!(listed_of(&missed), [1]);
        assert_eq!(listed_of(&[("A1", 3.0), ("B2", 12.0), ("K10", 0.0), ("C3", 11.0)]), [1, 3, 0]);
        let much_later = [&[("A1", 6.0)][..], &[("K10", 0.0); REACH], &[("A1", 5.0)]].concat();
        assert_eq!(listed_of(&much_later), [0, REACH + 1]);
    }
}
