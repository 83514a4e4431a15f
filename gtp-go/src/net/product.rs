//! Matrices packed for products, in 32-bit floats or in 16-bit integers.
//!
//! The integer form makes two multiplications in the room and the time of one. Each output's
//! weights are scaled to a length of [`LENGTH`], and each batch of inputs so that no row is longer.
//! By Cauchy and Schwarz no sum can then leave 32 bits, whatever the network and the position.

use std::str::FromStr;

use fearless_simd::{f32x16, prelude::*};

use super::kernels::{LANES, Lane, ROUND, rounded, sized};
use super::multiply::{Floats, Integers, Product, Shape};

/// Just inside the range of an `i16`.
const LENGTH: f32 = 32_700.0;
/// Anything shorter is taken for zero, so that no scale is infinite or subnormal.
const LEAST_LENGTH: f32 = 1e-12;

/// The arithmetic of a network's large products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// As in the network's file.
    F32,
    /// About four digits, at up to twice the speed and in half the memory.
    I16,
}

/// Only x86 has an instruction that makes the integers faster.
impl Default for Precision {
    fn default() -> Precision {
        if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
            Precision::I16
        } else {
            Precision::F32
        }
    }
}

impl FromStr for Precision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Precision, &'static str> {
        match text.to_ascii_lowercase().as_str() {
            "f32" => Ok(Precision::F32),
            "i16" => Ok(Precision::I16),
            _ => Err("expected f32 or i16"),
        }
    }
}

/// One or more matrices of one shape.
pub struct Matrices {
    /// A panel for each output lane: a [`Lane`] for each input channel, or in integers, the bits
    /// of sixteen pairs for each two channels.
    weights: Vec<Lane>,
    /// In integers, what one unit of each output's weights is worth; else empty.
    units: Vec<Lane>,
    input_lanes: usize,
    output_lanes: usize,
}

impl Matrices {
    /// Takes the panels of each matrix in floats.
    #[inline(always)] // attention packs its keys and values for every position
    pub fn new(
        weights: Vec<Lane>,
        input_lanes: usize,
        output_lanes: usize,
        precision: Precision,
    ) -> Matrices {
        if precision == Precision::F32 {
            return Matrices { weights, units: Vec::new(), input_lanes, output_lanes };
        }
        let (mut pairs, mut units) = (Vec::with_capacity(weights.len() / 2), Vec::new());
        for panel in weights.chunks_exact(input_lanes * LANES) {
            let (mut unit, mut scale) = ([0.0_f32; LANES], [0.0; LANES]);
            for lane in panel {
                unit.iter_mut().zip(&lane.0).for_each(|(sum, weight)| *sum += weight * weight);
            }
            for (unit, scale) in unit.iter_mut().zip(&mut scale) {
                *unit = unit.sqrt().max(LEAST_LENGTH) / LENGTH;
                *scale = unit.recip();
            }
            for [first, second] in panel.as_chunks().0 {
                let mut pair = [[0_u16; 2]; LANES];
                for (i, halves) in pair.iter_mut().enumerate() {
                    let half = |lane: &Lane| (lane.0[i] * scale[i] + ROUND).to_bits() as u16;
                    *halves = [half(first), half(second)];
                }
                pairs.push(bytemuck::cast(pair));
            }
            units.push(Lane(unit));
        }
        Matrices { weights: pairs, units, input_lanes, output_lanes }
    }

    /// Multiplies a tensor by matrix `index`.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        index: usize,
        shape: Shape,
        (input, output): (&[Lane], &mut [Lane]),
        narrowed: &mut Vec<Lane>,
    ) {
        let (first, lanes) = (index * self.output_lanes, self.input_lanes);
        if self.units.is_empty() {
            let weights = &self.weights[first * lanes * LANES..];
            return self
                .product(shape, Floats { input, stride: shape.input_stride }, weights)
                .run(simd, output);
        }
        let unit = unit(simd, shape, lanes, input);
        let words = narrow(simd, shape, lanes, input, |_| unit.recip(), narrowed);
        let rows = Integers { words, units: &self.units[first..], unit };
        self.product(shape, rows, &self.weights[first * lanes * LANES / 2..]).run(simd, output);
    }

    /// Takes weighted means of the matrix's rows. Each row of `input` holds weights from 0 to 1,
    /// whose sum is in `sums`. It gets a scale of its own, since small weights add up.
    #[inline(always)]
    pub fn average<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        shape: Shape,
        (input, output): (&[Lane], &mut [Lane]),
        sums: [f32; ROWS],
        narrowed: &mut Vec<Lane>,
    ) {
        let mut scales = [1.0; ROWS];
        if self.units.is_empty() {
            self.apply(simd, 0, shape, (input, output), narrowed);
        } else {
            // The sum is at least the row's squared length.
            scales = sums.map(|sum| LENGTH / (sum / 4.0).max(1.0).sqrt());
            let words = narrow(simd, shape, self.input_lanes, input, |row| scales[row], narrowed);
            let rows = Integers { words, units: &self.units, unit: 1.0 };
            self.product(shape, rows, &self.weights).run(simd, output);
        }
        for (row, sum) in sums.iter().enumerate().take(shape.rows) {
            let factor = (sum * scales[row]).recip();
            for lane in 0..self.output_lanes {
                let point = &mut output[lane * shape.output_stride + row];
                point.store(point.load(simd) * factor);
            }
        }
    }

    #[inline(always)]
    fn product<'a, R>(&self, shape: Shape, rows: R, weights: &'a [Lane]) -> Product<'a, R> {
        let Matrices { input_lanes, output_lanes, .. } = *self;
        Product { shape, input_lanes, output_lanes, rows, weights }
    }
}

/// What one integer unit must be worth for every row of a tensor to be short enough.
#[inline(always)]
fn unit<S: Simd>(simd: S, shape: Shape, lanes: usize, input: &[Lane]) -> f32 {
    // The largest squares at each place of a lane add up to at least any row's squared length.
    let (mut largest, mut row) = (f32x16::splat(simd, 0.0), 0);
    while row + 5 <= shape.rows {
        largest = largest.max(largest_squares::<S, 5>(simd, &input[row..], shape, lanes));
        row += 5;
    }
    for row in row..shape.rows {
        largest = largest.max(largest_squares::<S, 1>(simd, &input[row..], shape, lanes));
    }
    // A row may be twice as long as a column of weights, if each number still fits.
    (largest.reduce_sum() / 4.0).max(largest.reduce_max()).sqrt().max(LEAST_LENGTH) / LENGTH
}

/// Adds up the squares of each of the first `ROWS` rows lane by lane, and keeps the largest sums.
#[inline(always)]
fn largest_squares<S: Simd, const ROWS: usize>(
    simd: S,
    input: &[Lane],
    shape: Shape,
    lanes: usize,
) -> f32x16<S> {
    let mut squares = [f32x16::splat(simd, 0.0); ROWS];
    for lane in 0..lanes {
        for (squares, row) in squares.iter_mut().zip(&input[lane * shape.input_stride..][..ROWS]) {
            *squares = row.load(simd).mul_add(row.load(simd), *squares);
        }
    }
    for row in 1..ROWS {
        squares[0] = squares[0].max(squares[row]);
    }
    squares[0]
}

/// Turns a tensor into 16-bit integers, row after row, each row padded to whole [`Lane`]s.
#[inline(always)]
fn narrow<'a, S: Simd>(
    simd: S,
    shape: Shape,
    lanes: usize,
    input: &[Lane],
    scale: impl Fn(usize) -> f32,
    buffer: &'a mut Vec<Lane>,
) -> &'a [f32] {
    let width = lanes.div_ceil(2);
    let output = sized(buffer, shape.rows * width);
    for pair in 0..width {
        let column = |lane: usize| &input[lane * shape.input_stride..][..shape.rows];
        let columns = column(2 * pair).iter().zip(column((2 * pair + 1).min(lanes - 1)));
        for (row, (first, second)) in columns.enumerate() {
            let scale = f32x16::splat(simd, scale(row));
            let both = simd.saturating_narrow_i32x16(
                rounded(first.load(simd), scale),
                rounded(second.load(simd), scale),
            );
            output[row * width + pair].store(both.bitcast());
        }
    }
    bytemuck::cast_slice(output)
}
