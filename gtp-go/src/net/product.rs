//! Matrix products, in 32-bit floats or in 16-bit integers, with one kernel for both.
//!
//! The integer form makes two multiplications in the room and the time of one. Each output's
//! weights are scaled to a length of [`LENGTH`], and each batch of inputs so that no row is longer.
//! By Cauchy and Schwarz no sum can then leave 32 bits, whatever the network and the position.

use std::str::FromStr;

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::kernels::{LANES, Lane, ROUND, prefetch, rounded, sized};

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
            let mut squares = [0.0; LANES];
            for lane in panel {
                squares = std::array::from_fn(|i| squares[i] + lane.0[i] * lane.0[i]);
            }
            let unit = squares.map(|sum: f32| sum.sqrt().max(LEAST_LENGTH) / LENGTH);
            let scale = unit.map(f32::recip);
            let half = |lane: &Lane, i: usize| (lane.0[i] * scale[i] + ROUND).to_bits() & 0xffff;
            pairs.extend(panel.as_chunks().0.iter().map(|[first, second]| {
                let halves = |i| [half(first, i) as u16, half(second, i) as u16];
                Lane(std::array::from_fn(|i| bytemuck::cast(halves(i))))
            }));
            units.push(Lane(unit));
        }
        Matrices { weights: pairs, units, input_lanes, output_lanes }
    }

    /// Multiplies a tensor of `rows` points by matrix `index`. The result is stored in `output`,
    /// or with `add`, added there.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        index: usize,
        (input, rows): (&[Lane], usize),
        (output, add): (&mut [Lane], bool),
        narrowed: &mut Vec<Lane>,
    ) {
        let (input, first) = (&input[..self.input_lanes * rows], index * self.output_lanes);
        let shape = Shape {
            rows,
            input_lanes: self.input_lanes,
            output_lanes: self.output_lanes,
            input_stride: rows,
            output_stride: rows,
            add,
        };
        if self.units.is_empty() {
            multiply(simd, shape, input, &self.weights[first * self.input_lanes * LANES..], output);
        } else {
            let narrowed = sized(narrowed, input.len().div_ceil(2));
            let unit = narrow(simd, input, rows, narrowed);
            let weights = &self.weights[first * self.input_lanes * LANES / 2..];
            let input = bytemuck::cast_slice(narrowed);
            Product::<{ LANES / 2 }> { shape, input, weights, units: &self.units[first..], unit }
                .run(simd, output);
        }
    }
}

/// The sizes of a product, and where its tensors' lanes lie.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub input_lanes: usize,
    pub output_lanes: usize,
    /// From one lane of a row to its next.
    pub input_stride: usize,
    pub output_stride: usize,
    /// Add to the output, in place of overwriting it.
    pub add: bool,
}

/// A product in floats. `weights` holds a panel for each output lane: one [`Lane`] for every input
/// channel. It may go on past the last panel, with weights that will be needed next.
#[inline(always)]
pub fn multiply<S: Simd>(
    simd: S,
    shape: Shape,
    input: &[Lane],
    weights: &[Lane],
    output: &mut [Lane],
) {
    let input = bytemuck::cast_slice(input);
    Product::<LANES> { shape, input, weights, units: &[], unit: 1.0 }.run(simd, output);
}

/// Turns a tensor into 16-bit integers in the same order, and returns what one unit is worth.
#[inline(always)]
fn narrow<S: Simd>(simd: S, input: &[Lane], rows: usize, output: &mut [Lane]) -> f32 {
    // The largest squares at each place of a lane add up to at least any row's squared length.
    let mut largest = f32x16::splat(simd, 0.0);
    for row in 0..rows {
        let (mut squares, mut index) = (f32x16::splat(simd, 0.0), row);
        while let Some(lane) = input.get(index) {
            squares = lane.load(simd).mul_add(lane.load(simd), squares);
            index += rows;
        }
        largest = largest.max(squares);
    }
    // A row may be twice as long as a column of weights, if each number still fits.
    let unit =
        (largest.reduce_sum() / 4.0).max(largest.reduce_max()).sqrt().max(LEAST_LENGTH) / LENGTH;
    let scale = f32x16::splat(simd, unit.recip());
    let (pairs, last) = input.as_chunks::<2>();
    for ([first, second], to) in pairs.iter().zip(&mut *output) {
        let both = simd.saturating_narrow_i32x16(
            rounded(first.load(simd), scale),
            rounded(second.load(simd), scale),
        );
        to.store(both.bitcast());
    }
    if let [last] = last {
        let last = rounded(last.load(simd), scale);
        output[pairs.len()].store(simd.saturating_narrow_i32x16(last, last).bitcast());
    }
    unit
}

/// `WORDS` is the number of 32-bit words in one lane of a row: 16 floats, or 8 pairs of integers.
struct Product<'a, const WORDS: usize> {
    shape: Shape,
    input: &'a [[f32; WORDS]],
    weights: &'a [Lane],
    units: &'a [Lane],
    unit: f32,
}

impl<const WORDS: usize> Product<'_, WORDS> {
    /// Not inlined: every layer shares one copy for each instruction set.
    #[inline(never)]
    fn run<S: Simd>(&self, simd: S, output: &mut [Lane]) {
        simd.vectorize(
            #[inline(always)]
            || {
                // As many panels at a time as leave their sums in registers.
                let (wide, mut lane) = (S::f32s::LEN == LANES, 0);
                while lane < self.shape.output_lanes {
                    lane += match self.shape.output_lanes - lane {
                        2 | 4 if wide => self.panels::<S, 2>(simd, lane, output),
                        3.. if wide => self.panels::<S, 3>(simd, lane, output),
                        _ => self.panels::<S, 1>(simd, lane, output),
                    };
                }
            },
        );
    }

    /// Does all rows for `PANELS` output lanes from `lane` on, and returns that number.
    #[inline(always)]
    fn panels<S: Simd, const PANELS: usize>(
        &self,
        simd: S,
        lane: usize,
        output: &mut [Lane],
    ) -> usize {
        let (rows, length) = (self.shape.rows, PANELS * self.shape.input_lanes * WORDS);
        let later = &self.weights[lane * self.shape.input_lanes * WORDS + length..];
        // The next panels come from far memory, so each tile fetches its share meanwhile.
        let mut ahead = later[..length.min(later.len())].chunks(length.div_ceil(rows.div_ceil(5)));
        let mut row = 0;
        while row < rows {
            let (ahead, left) = (ahead.next().unwrap_or_default(), rows - row);
            row += match left {
                ..4 => self.tile::<S, 1, PANELS>(simd, (row, lane), ahead, output),
                4 | 8 | 12 | 16 => self.tile::<S, 4, PANELS>(simd, (row, lane), ahead, output),
                _ => self.tile::<S, 5, PANELS>(simd, (row, lane), ahead, output),
            };
        }
        PANELS
    }

    /// Does `ROWS` rows and `PANELS` output lanes, and returns the first number.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const PANELS: usize>(
        &self,
        simd: S,
        (first_row, first_lane): (usize, usize),
        ahead: &[Lane],
        output: &mut [Lane],
    ) -> usize {
        let Shape { input_lanes, input_stride, output_stride, add, .. } = self.shape;
        let steps = self.weights.as_chunks::<WORDS>().0;
        let panels: [&[[Lane; WORDS]]; PANELS] = std::array::from_fn(|panel| {
            &steps[(first_lane + panel) * input_lanes..][..input_lanes]
        });
        let (fetches, mut ahead) = (ahead.len().div_ceil(input_lanes), ahead.iter());
        // Zero has the same bits as a float and as an integer.
        let mut sums = [[f32x16::splat(simd, 0.0); PANELS]; ROWS];
        #[expect(
            clippy::needless_range_loop,
            reason = "the step indexes each panel, not the list of them"
        )]
        for step in 0..input_lanes {
            for lane in ahead.by_ref().take(fetches) {
                prefetch(simd, lane);
            }
            let rows = &self.input[step * input_stride + first_row..][..ROWS];
            for word in 0..WORDS {
                for row in 0..ROWS {
                    let x = f32x16::splat(simd, rows[row][word]);
                    for panel in 0..PANELS {
                        let (weight, sum) =
                            (panels[panel][step][word].load(simd), &mut sums[row][panel]);
                        *sum = if WORDS == LANES {
                            weight.mul_add(x, *sum)
                        } else {
                            add_pairs(weight, x, *sum)
                        };
                    }
                }
            }
        }
        for panel in 0..PANELS {
            let output = &mut output[(first_lane + panel) * output_stride + first_row..][..ROWS];
            for row in 0..ROWS {
                let mut sum = sums[row][panel];
                if WORDS != LANES {
                    sum = simd.cvt_f32_i32x16(sum.bitcast())
                        * (self.units[first_lane + panel].load(simd) * self.unit);
                }
                output[row].update(simd, sum, add);
            }
        }
        ROWS
    }
}

/// Adds the products of pairs of 16-bit integers to 32-bit sums. All three come as floats' bits.
#[inline(always)]
fn add_pairs<S: Simd>(a: f32x16<S>, b: f32x16<S>, sums: f32x16<S>) -> f32x16<S> {
    let products = a.token().pairwise_dot_product_i16x32(a.bitcast::<i16x32<S>>(), b.bitcast());
    (sums.bitcast::<i32x16<S>>() + products).bitcast()
}
