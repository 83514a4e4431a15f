//! A 3x3 convolution of one board on the matrix unit, for the networks that play and label.

use std::cell::RefCell;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::convolution::convolve;
use super::group::{MARGIN, STRIDE, neighbours, place};
use super::unit::Unit;
use crate::upcoming::Upcoming;
use crate::{LANES, Lane};

type Channels = [f32; LANES];

thread_local! {
    static UNIT: Unit = Unit::amx().unwrap_or(Unit::new(false));
    static PADDED: RefCell<Vec<Lane>> = RefCell::default();
}

/// A kernel in bfloat16. Its tensors are those of `gtp_go::net::accelerator`.
pub struct Kernel {
    weights: Vec<Lane>,
    input_chunks: usize,
}

impl Kernel {
    /// `taps` is ordered by input channel, tap and output.
    pub fn new(taps: &[[Vec<Channels>; 9]]) -> Kernel {
        let (input_chunks, output_lanes) = (taps.len().div_ceil(2 * LANES), taps[0][0].len());
        let mut weights = Vec::new();
        for chunk in 0..output_lanes.div_ceil(2) {
            for (tap, inputs) in (0..9).flat_map(|tap| (0..input_chunks).map(move |c| (tap, c))) {
                for (lane, pair) in (0..2 * LANES).map(|row| (2 * chunk + row / LANES, row % LANES))
                {
                    let [low, high] = [0, LANES].map(|half| {
                        let input = taps.get(2 * LANES * inputs + half + pair);
                        input.and_then(|taps| taps[tap].get(lane)).copied().unwrap_or_default()
                    });
                    let mut packed = Lane::default();
                    dispatch!(Level::new(), simd => packed.pack([low.simd_into(simd), high.simd_into(simd)]));
                    weights.push(packed);
                }
            }
        }
        Kernel { weights, input_chunks }
    }

    /// Stores the convolution of a board in `output`, or with `add`, adds it there. Without the
    /// matrix unit, this is very slow.
    pub fn run(&self, sides: [usize; 2], input: &[Channels], output: &mut [Channels], add: bool) {
        PADDED.with_borrow_mut(|padded| {
            padded.resize(padded.len().max(self.input_chunks * STRIDE), Lane::default());
            let padded = &mut padded[..self.input_chunks * STRIDE];
            UNIT.with(|unit| {
                dispatch!(Level::new(), simd => {
                    pad(simd, sides, input, padded);
                    self.convolve(simd, unit, sides, padded, output, add);
                });
            });
        });
    }

    #[inline(always)]
    fn convolve<S: Simd>(
        &self,
        simd: S,
        unit: &Unit,
        [width, height]: [usize; 2],
        padded: &[Lane],
        output: &mut [Channels],
        add: bool,
    ) {
        let (area, rows) = (width * height, (width + 1) * height);
        let mut points = vec![None; rows.next_multiple_of(2 * LANES)];
        for (line, points) in points[..rows].chunks_mut(width + 1).enumerate() {
            (0..width).for_each(|column| points[column] = Some(line * width + column));
        }
        // While one chunk of outputs is made, the next one's weights are fetched.
        let next = &self.weights[self.input_chunks * 9 * 2 * LANES..];
        convolve(
            simd,
            unit,
            (padded, rows, &neighbours(width, 9)),
            &self.weights,
            Upcoming::new([next], next.len()),
            #[inline(always)]
            |chunk, row, sums| {
                let Some(point) = points[row] else { return };
                for (lane, sum) in (2 * chunk..).zip(sums) {
                    if let Some(to) = output.get_mut(lane * area + point) {
                        *to = if add { sum + f32x16::from_slice(simd, to) } else { sum }.to_array();
                    }
                }
            },
        );
    }
}

/// Lays a board out as the first of a group, with zeros all round it.
#[inline(always)]
fn pad<S: Simd>(simd: S, [width, height]: [usize; 2], input: &[Channels], padded: &mut [Lane]) {
    for (chunk, lanes) in input.chunks(2 * width * height).enumerate() {
        let (low, high) = lanes.split_at(width * height);
        let mut lines = padded[place(chunk, 0)..].chunks_mut(width + 1);
        for (first, line) in (0..low.len()).step_by(width).zip(&mut lines) {
            for (point, to) in (first..).zip(&mut line[..width]) {
                let high = high.get(point).copied().unwrap_or_default();
                to.pack([low[point].simd_into(simd), high.simd_into(simd)]);
            }
            line[width] = Lane::default();
        }
        padded[place(chunk, (width + 1) * height)..][..MARGIN].fill(Lane::default());
    }
}
