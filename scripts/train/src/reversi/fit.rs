//! Least squares for all phases at once, by preconditioned conjugate gradients.
//!
//! Most contents of a group of squares are rare, so two penalties stand in for missing games: one
//! on a weight's difference from the same weight in the neighbouring phases, and one on its size.
//! Both count from the weights that the run started with, which so keep what earlier games taught.

use std::fmt;

use rayon::prelude::*;
use reversi_proto::reversi::Weights;
use reversi_proto::reversi::patterns::{self, OFFSETS, PHASES, Patterns, TERMS, WEIGHTS};

use super::samples::Sample;

/// Each penalty counts as much as this many positions.
const SMOOTHNESS: f32 = 60.0;
const SHRINKAGE: f32 = 5.0;
/// A position that the last weights score at this many discs counts half. The tables cannot fit
/// everything, and it is close positions that decide a move.
const HALVING_LEAD: f32 = 11.0;
const ITERATIONS: usize = 30;
/// One block of positions in this many only measures the fit. A block spans many games, so that
/// few of the measured positions have their neighbours in the fit.
const HELD_OUT: usize = 50;
const BLOCK: usize = 6000;

#[derive(Clone)]
struct Row {
    /// Each is moved to its representative.
    terms: [u16; TERMS],
    /// What the starting weights miss of the label.
    label: f32,
    /// How much the position counts, up to 1.
    share: f32,
}

pub struct Fitted {
    /// In discs, phase after phase.
    pub weights: Vec<f32>,
    positions: usize,
    /// The root mean square error of each phase on the held-out positions.
    errors: Vec<f32>,
}

impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} positions; held-out error in discs, last phase first: {:.2?}",
            self.positions, self.errors
        )
    }
}

/// How much a position with this score counts, up to 1.
#[inline(always)]
pub fn share(discs: f32) -> f32 {
    1.0 / (1.0 + (discs / HALVING_LEAD).powi(2))
}

/// Finds the change to `start` that fits the samples best. `guess` shortens the way there, and
/// says which positions are close.
pub fn fit(samples: &[Sample], start: &Weights, guess: &Weights) -> Fitted {
    let start: Vec<f32> = start.discs().collect();
    let guess: Vec<f32> = guess.discs().collect();
    let mut weights: Vec<f32> = guess.iter().zip(&start).map(|(new, old)| new - old).collect();
    let representatives = patterns::representatives();
    let (mut rows, mut held_out) = (vec![Vec::new(); PHASES], vec![Vec::new(); PHASES]);
    for (index, sample) in samples.iter().enumerate() {
        let Sample { board, discs } = *sample;
        let terms =
            Patterns::new(board).terms(sample.empties(), board.moves(), board.passed().moves());
        let represent =
            |i: usize| (representatives[OFFSETS[i] + usize::from(terms[i])] - OFFSETS[i]) as u16;
        let set = if (index / BLOCK).is_multiple_of(HELD_OUT) { &mut held_out } else { &mut rows };
        let (phase, terms) = (patterns::phase(sample.empties()), std::array::from_fn(represent));
        let [started, guessed] = [&start, &guess].map(|all| sum(&terms, &all[phase * WEIGHTS..]));
        set[phase].push(Row { terms, label: discs - started, share: share(guessed) });
    }

    solve(&rows, &mut weights);
    for phase in weights.chunks_mut(WEIGHTS) {
        (0..WEIGHTS).for_each(|index| phase[index] = phase[representatives[index]]);
    }
    let error = |(rows, weights): (&Vec<Row>, &[f32])| {
        let square = |row: &Row| row.share * (sum(&row.terms, weights) - row.label).powi(2);
        let shares: f32 = rows.iter().map(|row| row.share).sum();
        (rows.iter().map(square).sum::<f32>() / shares.max(1.0)).sqrt()
    };
    let errors = held_out.iter().zip(weights.chunks(WEIGHTS)).map(error).collect();
    weights.iter_mut().zip(start).for_each(|(change, old)| *change += old);
    Fitted { weights, positions: samples.len(), errors }
}

fn solve(rows: &[Vec<Row>], weights: &mut [f32]) {
    let diagonal =
        spread(rows, |_, _| 1.0).into_iter().map(|count| count + 2.0 * SMOOTHNESS + SHRINKAGE);
    let diagonal: Vec<f32> = diagonal.collect();
    let mut residual = spread(rows, |_, row| row.label);
    residual.iter_mut().zip(normal_product(rows, weights)).for_each(|(r, product)| *r -= product);

    let (mut direction, mut last_size) = (vec![0.0; weights.len()], f64::INFINITY);
    for _ in 0..ITERATIONS {
        let scaled: Vec<f32> = residual.iter().zip(&diagonal).map(|(r, d)| r / d).collect();
        let size = dot(&residual, &scaled);
        if size == 0.0 {
            break;
        }
        let keep = (size / last_size) as f32;
        direction.iter_mut().zip(&scaled).for_each(|(d, s)| *d = s + keep * *d);
        let product = normal_product(rows, &direction);
        let step = (size / dot(&direction, &product)) as f32;
        weights.iter_mut().zip(&direction).for_each(|(w, d)| *w += step * d);
        residual.iter_mut().zip(&product).for_each(|(r, p)| *r -= step * p);
        last_size = size;
    }
}

/// The matrix of the normal equations, penalties included, times `x`.
fn normal_product(rows: &[Vec<Row>], x: &[f32]) -> Vec<f32> {
    let mut product = spread(rows, |phase, row| sum(&row.terms, &x[phase * WEIGHTS..][..WEIGHTS]));
    for (index, value) in product.iter_mut().enumerate() {
        let neighbours = [index.wrapping_sub(WEIGHTS), index + WEIGHTS].map(|other| x.get(other));
        let differences: f32 = neighbours.into_iter().flatten().map(|other| x[index] - other).sum();
        *value += SMOOTHNESS * differences + SHRINKAGE * x[index];
    }
    product
}

/// For each weight, the sum of `value` over the rows that use it, each by its share.
fn spread(rows: &[Vec<Row>], value: impl Fn(usize, &Row) -> f32 + Sync) -> Vec<f32> {
    let mut sums = vec![0.0; PHASES * WEIGHTS];
    sums.par_chunks_mut(WEIGHTS).zip(rows).enumerate().for_each(|(phase, (sums, rows))| {
        for row in rows {
            let value = row.share * value(phase, row);
            (0..TERMS).for_each(|i| sums[OFFSETS[i] + usize::from(row.terms[i])] += value);
        }
    });
    sums
}

fn sum(terms: &[u16; TERMS], weights: &[f32]) -> f32 {
    (0..TERMS).map(|i| weights[OFFSETS[i] + usize::from(terms[i])]).sum()
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum()
}

#[cfg(test)]
mod tests {
    use reversi_proto::reversi::Errors;

    use super::super::selfplay::{self, Style};
    use super::*;

    #[test]
    fn a_fit_finds_a_rule_that_the_patterns_can_express() {
        let zero = Weights::new(&Errors::default(), []);
        let mut player = super::super::player(&zero);
        let style = Style { depth: 1, solved_empties: 0, trust: 0.0 };
        let mut samples = selfplay::play(&mut player, style, 1500, 1);
        for Sample { board, discs } in &mut samples {
            *discs = board.own.count_ones() as f32 - board.other.count_ones() as f32;
        }
        let spread =
            samples.iter().map(|sample| sample.discs.powi(2)).sum::<f32>() / samples.len() as f32;
        let fitted = fit(&samples, &zero, &zero);
        assert!(
            fitted.errors.iter().all(|&error| 0.0 < error && error < spread.sqrt() / 3.0),
            "{fitted}"
        );
    }
}
