//! The kernel of every matrix product: a few rows at a time, with their sums in registers.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::kernels::{LANES, Lane, prefetch};

/// The rows of a product, and where its tensors' lanes lie.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    /// From one lane of a row to its next.
    pub input_stride: usize,
    pub output_stride: usize,
    /// Add to the output, in place of overwriting it.
    pub add: bool,
}

impl Shape {
    /// For tensors that hold these rows and no others.
    pub fn whole(rows: usize, add: bool) -> Shape {
        Shape { rows, input_stride: rows, output_stride: rows, add }
    }
}

/// Weights that will be needed soon, to be fetched a little at each step through a panel.
/// Fetching is only a hint, so it may run past the end of the weights.
#[derive(Clone, Copy)]
pub struct Ahead {
    start: *const Lane,
    /// The bytes for each lane of the panel in use.
    stride: usize,
}

impl Ahead {
    #[inline(always)]
    fn fetch<S: Simd>(self, simd: S, step: usize) {
        prefetch(simd, self.start.wrapping_byte_add(step * self.stride));
    }
}

/// A product's input, which also decides its arithmetic.
pub trait Rows {
    /// The lanes of a panel of weights for each lane of the input.
    const DEPTH: usize;

    /// Multiplies `ROWS` rows by `PANELS` panels, and meanwhile fetches `ahead`. `first` holds the
    /// numbers of the first row and the first panel.
    fn multiply<S: Simd, const ROWS: usize, const PANELS: usize>(
        &self,
        simd: S,
        first: (usize, usize),
        panels: [&[Lane]; PANELS],
        ahead: Ahead,
    ) -> [[f32x16<S>; PANELS]; ROWS];
}

/// A tensor as it is.
pub struct Floats<'a> {
    pub input: &'a [Lane],
    pub stride: usize,
}

impl Rows for Floats<'_> {
    const DEPTH: usize = LANES;

    #[inline(always)]
    fn multiply<S: Simd, const ROWS: usize, const PANELS: usize>(
        &self,
        simd: S,
        (first_row, _): (usize, usize),
        panels: [&[Lane]; PANELS],
        ahead: Ahead,
    ) -> [[f32x16<S>; PANELS]; ROWS] {
        let mut sums = [[f32x16::splat(simd, 0.0); PANELS]; ROWS];
        for lane in 0..panels[0].len() / LANES {
            let rows = &self.input[lane * self.stride + first_row..][..ROWS];
            for channel in 0..LANES {
                ahead.fetch(simd, lane * LANES + channel);
                for row in 0..ROWS {
                    let x = f32x16::splat(simd, rows[row].0[channel]);
                    for panel in 0..PANELS {
                        let weight = panels[panel].as_chunks::<LANES>().0[lane][channel].load(simd);
                        sums[row][panel] = weight.mul_add(x, sums[row][panel]);
                    }
                }
            }
        }
        sums
    }
}

/// A tensor in 16-bit integers, row after row, each row padded to whole lanes.
pub struct Integers<'a> {
    /// The bits of two channels each.
    pub words: &'a [f32],
    /// What one unit of each output's weights is worth, and one of the input.
    pub units: &'a [Lane],
    pub unit: f32,
}

impl Rows for Integers<'_> {
    const DEPTH: usize = LANES / 2;

    #[inline(always)]
    fn multiply<S: Simd, const ROWS: usize, const PANELS: usize>(
        &self,
        simd: S,
        (first_row, first_lane): (usize, usize),
        panels: [&[Lane]; PANELS],
        ahead: Ahead,
    ) -> [[f32x16<S>; PANELS]; ROWS] {
        let depth = panels[0].len();
        let width = depth.next_multiple_of(LANES);
        let words = &self.words[first_row * width..][..ROWS * width];
        let mut rows = [words; ROWS];
        for (row, words) in rows.iter_mut().enumerate() {
            *words = &words[row * width..][..depth];
        }
        let mut sums = [[i32x16::splat(simd, 0); PANELS]; ROWS];
        // One loop of unknown length: if it were unrolled, the compiler would reorder the additions
        // and run out of registers.
        for word in 0..depth {
            ahead.fetch(simd, word);
            for row in 0..ROWS {
                let x: i16x32<S> = f32x16::splat(simd, rows[row][word]).bitcast();
                for panel in 0..PANELS {
                    let weights = panels[panel][word].load(simd).bitcast();
                    sums[row][panel] += simd.pairwise_dot_product_i16x32(weights, x);
                }
            }
        }
        let mut products = [[f32x16::splat(simd, 0.0); PANELS]; ROWS];
        for panel in 0..PANELS {
            let unit = self.units[first_lane + panel].load(simd) * self.unit;
            for row in 0..ROWS {
                products[row][panel] = simd.cvt_f32_i32x16(sums[row][panel]) * unit;
            }
        }
        products
    }
}

/// `weights` holds a panel for each output lane. What lies after them is taken to be needed next.
pub struct Product<'a, R> {
    pub shape: Shape,
    pub input_lanes: usize,
    pub output_lanes: usize,
    pub rows: R,
    pub weights: &'a [Lane],
}

impl<R: Rows> Product<'_, R> {
    /// Not inlined: every layer shares one copy for each instruction set.
    #[inline(never)]
    pub fn run<S: Simd>(&self, simd: S, output: &mut [Lane]) {
        simd.vectorize(
            #[inline(always)]
            || {
                // As many panels at a time as leave their sums in registers.
                let (wide, mut lane) = (S::f32s::LEN == LANES, 0);
                while lane < self.output_lanes {
                    lane += match self.output_lanes - lane {
                        2 if wide => self.panels::<S, 2>(simd, lane, output),
                        3 | 5 | 6 | 9 if wide => self.panels::<S, 3>(simd, lane, output),
                        4.. if wide => self.panels::<S, 4>(simd, lane, output),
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
        let (rows, depth) = (self.shape.rows, self.input_lanes * R::DEPTH);
        let own = &self.weights[lane * depth..][..PANELS * depth];
        let panels: [_; PANELS] = std::array::from_fn(|panel| &own[panel * depth..][..depth]);
        // The next panels come from far memory, so each tile fetches its share meanwhile.
        let stride = (PANELS * size_of::<Lane>()).div_ceil(rows.div_ceil(5));
        let (mut ahead, mut row) = (Ahead { start: own.as_ptr_range().end, stride }, 0);
        while row < rows {
            let first = (row, lane);
            row += match rows - row {
                ..4 => self.tile::<S, 1, PANELS>(simd, first, panels, ahead, output),
                4 | 8 | 12 | 16 => self.tile::<S, 4, PANELS>(simd, first, panels, ahead, output),
                _ => self.tile::<S, 5, PANELS>(simd, first, panels, ahead, output),
            };
            ahead.start = ahead.start.wrapping_byte_add(depth * stride);
        }
        PANELS
    }

    /// Does `ROWS` rows and `PANELS` output lanes, and returns the first number.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const PANELS: usize>(
        &self,
        simd: S,
        (first_row, first_lane): (usize, usize),
        panels: [&[Lane]; PANELS],
        ahead: Ahead,
        output: &mut [Lane],
    ) -> usize {
        let Shape { output_stride, add, .. } = self.shape;
        let sums =
            self.rows.multiply::<S, ROWS, PANELS>(simd, (first_row, first_lane), panels, ahead);
        for panel in 0..PANELS {
            let output = &mut output[(first_lane + panel) * output_stride + first_row..][..ROWS];
            for (point, sums) in output.iter_mut().zip(&sums) {
                point.update(simd, sums[panel], add);
            }
        }
        ROWS
    }
}
