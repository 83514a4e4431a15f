//! Attention and gated feed-forward blocks, packed for the kernels.

use common::go::Size;
use fearless_simd::{f32x16, prelude::*};

use super::description::{Attention, Conv, FeedForward, Norm};
use super::kernels::{self, LANES, Lane, sized};
use super::layers::{Stage, Workspace};
use super::multiply::Shape;
use super::product::{Matrices, Precision};

/// The queries whose scores are held at a time, so that they stay in the first cache.
const QUERIES: usize = 15;

/// Attention. Every head starts a new lane, and so does each half of a query or a key: the first
/// members of the pairs that rotate together, and then the second.
pub struct PackedAttention {
    /// All the queries, then the keys, then the values.
    project: Stage,
    merge: Stage,
    heads: usize,
    key_heads: usize,
    half_lanes: usize,
    value_lanes: usize,
    /// For each key head and each lane of a half; empty without rotary positions.
    turns: Vec<Turns>,
    precision: Precision,
}

/// The cosines and sines of sixteen pairs' angles. A point's angle is its column's plus its row's.
struct Turns {
    columns: Vec<[Lane; 2]>,
    rows: Vec<[Lane; 2]>,
}

impl PackedAttention {
    pub fn new(block: &Attention, precision: Precision) -> PackedAttention {
        let &Attention { heads, key_heads, key_width, value_width, .. } = block;
        let (pairs, value_lanes) = (key_width.div_ceil(2), value_width.div_ceil(LANES));
        let halves = |conv: &Conv, head: usize, scale: f32| {
            [0, 1].map(|half| {
                let channel = |pair| {
                    Some(2 * pair + half).filter(|&c| c < key_width).map(|c| head * key_width + c)
                };
                conv.outputs_from(&(0..pairs).map(channel).collect::<Vec<_>>(), scale)
            })
        };
        let values = |head: usize| {
            let channels: Vec<_> =
                (head * value_width..(head + 1) * value_width).map(Some).collect();
            block.values.outputs_from(&channels, 1.0)
        };
        // The scores come out as powers of two, which are cheaper than those of e.
        let softness = std::f32::consts::LOG2_E / (key_width as f32).sqrt();
        let parts: Vec<Conv> = ((0..heads).flat_map(|head| halves(&block.queries, head, softness)))
            .chain((0..key_heads).flat_map(|head| halves(&block.keys, head, 1.0)))
            .chain((0..key_heads).map(values))
            .collect();

        let padded = value_lanes * LANES;
        let mut merge = Conv { inputs: heads * padded, weights: Vec::new(), ..block.merge };
        for head in block.merge.weights.chunks_exact(value_width * merge.outputs) {
            merge.weights.extend(head);
            merge.weights.resize(merge.weights.len().next_multiple_of(padded * merge.outputs), 0.0);
        }
        let frequencies = block.frequencies.chunks(pairs).flat_map(|head| head.chunks(LANES));
        PackedAttention {
            project: Stage::new(&block.norm, &parts.iter().collect::<Vec<_>>(), precision),
            merge: Stage::new(&Norm::identity(merge.inputs), &[&merge], precision),
            heads,
            key_heads,
            half_lanes: pairs.div_ceil(LANES),
            value_lanes,
            turns: frequencies.map(Turns::new).collect(),
            precision,
        }
    }

    /// The multiplications for each point of a 19x19 board.
    pub fn cost(&self) -> usize {
        let widths = (2 * self.half_lanes + self.value_lanes) * LANES;
        self.project.cost() + self.merge.cost() + self.heads * widths * Size::MAX.area()
    }

    pub fn run<S: Simd>(
        &self,
        simd: S,
        trunk: &mut [Lane],
        buffer: &mut Vec<Lane>,
        space: &mut Workspace,
    ) {
        let area = space.area();
        let (key_length, value_length) = (2 * self.half_lanes * area, self.value_lanes * area);
        let lengths = [
            self.heads * key_length + self.key_heads * (key_length + value_length),
            self.heads * value_length,
            area.div_ceil(LANES) * QUERIES,
        ];
        let mut rest = sized(buffer, lengths.iter().sum());
        let [projected, mixed, scores] =
            lengths.map(|length| rest.split_off_mut(..length).expect("the lengths add up"));
        self.project.run(simd, (trunk, &[]), projected, false, space);

        let (queries, rest) = projected.split_at_mut(self.heads * key_length);
        let (keys, values) = rest.split_at_mut(self.key_heads * key_length);
        let mut heads = queries.chunks_mut(key_length).zip(mixed.chunks_mut(value_length));
        let key_heads = keys.chunks_mut(key_length).zip(values.chunks(value_length));
        simd.vectorize(
            #[inline(always)]
            || {
                for (key_head, (keys, values)) in key_heads.enumerate() {
                    self.rotate(simd, key_head, keys, space.size());
                    let matrices = self.pack(keys, values, area);
                    for (queries, mixed) in heads.by_ref().take(self.heads / self.key_heads) {
                        self.rotate(simd, key_head, queries, space.size());
                        attend(simd, &matrices, (queries, mixed), scores, space);
                    }
                }
            },
        );
        self.merge.run(simd, (mixed, &[]), trunk, true, space);
    }

    /// One head's keys and values as matrices. The points become the channels of the scores, so
    /// their number is padded to whole lanes.
    #[inline(always)]
    fn pack(&self, keys: &[Lane], values: &[Lane], area: usize) -> [Matrices; 2] {
        let (key_lanes, score_lanes) = (2 * self.half_lanes, area.div_ceil(LANES));
        let mut key_panels = vec![Lane::default(); score_lanes * key_lanes * LANES];
        transpose(keys, area, &mut key_panels);
        let mut value_panels = Vec::with_capacity(self.value_lanes * score_lanes * LANES);
        for lane in values.chunks(area) {
            value_panels.extend_from_slice(lane);
            value_panels.resize(value_panels.len().next_multiple_of(LANES), Lane::default());
        }
        [
            Matrices::new(key_panels, key_lanes, score_lanes, self.precision),
            Matrices::new(value_panels, score_lanes, self.value_lanes, self.precision),
        ]
    }

    /// Turns each pair of one head's queries or keys by the angle of its point.
    #[inline(always)]
    fn rotate<S: Simd>(&self, simd: S, key_head: usize, tensor: &mut [Lane], size: Size) {
        let (area, width) = (size.area(), size.width());
        let (firsts, seconds) = tensor.split_at_mut(tensor.len() / 2);
        let lanes = firsts.chunks_exact_mut(area).zip(seconds.chunks_exact_mut(area));
        for ((firsts, seconds), turns) in
            lanes.zip(self.turns.iter().skip(key_head * self.half_lanes))
        {
            let rows = firsts.chunks_exact_mut(width).zip(seconds.chunks_exact_mut(width));
            for ((firsts, seconds), [row_cos, row_sin]) in rows.zip(&turns.rows) {
                for ((first, second), [cos, sin]) in
                    firsts.iter_mut().zip(seconds).zip(&turns.columns)
                {
                    let angle = turned(
                        [cos.load(simd), sin.load(simd)],
                        [row_cos.load(simd), row_sin.load(simd)],
                    );
                    let [x, y] = turned([first.load(simd), second.load(simd)], angle);
                    first.store(x);
                    second.store(y);
                }
            }
        }
    }
}

impl Turns {
    fn new(frequencies: &[[f32; 2]]) -> Turns {
        let along = |axis: usize| {
            let at = |line: usize| {
                let angle =
                    |i| frequencies.get(i).map_or(0.0, |f: &[f32; 2]| f[axis] * line as f32);
                [f32::cos, f32::sin]
                    .map(|function| Lane(std::array::from_fn(|i| function(angle(i)))))
            };
            (0..Size::MAX.side()).map(at).collect()
        };
        Turns { columns: along(0), rows: along(1) }
    }
}

#[inline(always)]
fn turned<S: Simd>([x, y]: [f32x16<S>; 2], [cos, sin]: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
    [x.mul_sub(cos, y * sin), x.mul_add(sin, y * cos)]
}

/// Makes a tensor's points the outputs of a matrix whose inputs are its channels.
#[inline(always)]
fn transpose(tensor: &[Lane], area: usize, panels: &mut [Lane]) {
    let (lanes, squares) = (tensor.len() / area, panels.as_chunks_mut::<LANES>().0);
    for (lane, board) in tensor.chunks_exact(area).enumerate() {
        for (panel, points) in board.chunks(LANES).enumerate() {
            let square = &mut squares[panel * lanes + lane];
            for (output, point) in points.iter().enumerate() {
                square
                    .iter_mut()
                    .zip(point.0)
                    .for_each(|(channel, value)| channel.0[output] = value);
            }
        }
    }
}

/// Gives each of a head's queries the mean of the values, weighted by how well their keys fit it.
#[inline(always)]
fn attend<S: Simd>(
    simd: S,
    [keys, values]: &[Matrices; 2],
    (queries, mixed): (&[Lane], &mut [Lane]),
    scores: &mut [Lane],
    space: &mut Workspace,
) {
    let (area, narrowed) = (space.area(), &mut space.narrowed);
    for first in (0..area).step_by(QUERIES) {
        let rows = QUERIES.min(area - first);
        let shape =
            |input_stride, output_stride| Shape { rows, input_stride, output_stride, add: false };
        keys.apply(simd, 0, shape(area, QUERIES), (&queries[first..], scores), narrowed);
        let sums = exponentiate(simd, scores, rows, area);
        values.average(simd, shape(QUERIES, area), (scores, &mut mixed[first..]), sums, narrowed);
    }
}

/// A softmax over each query's `area` scores, but for the division by the sums, which it returns.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [Lane], rows: usize, area: usize) -> [f32; QUERIES] {
    let (lanes, mut sums) = (scores.as_chunks_mut::<QUERIES>().0, [0.0; QUERIES]);
    let last = lanes.len() - 1;
    for row in &mut lanes[last] {
        row.0[area - last * LANES..].fill(f32::MIN);
    }
    // Five rows at a time, so that no maximum waits for the one before it.
    let mut tops = [0.0; QUERIES];
    for (first, tops) in (0..).step_by(5).zip(tops.as_chunks_mut::<5>().0) {
        let mut largest = [f32x16::splat(simd, f32::MIN); 5];
        for lane in lanes.iter() {
            for (largest, row) in largest.iter_mut().zip(&lane[first..][..5]) {
                *largest = largest.max(row.load(simd));
            }
        }
        for (top, largest) in tops.iter_mut().zip(largest) {
            *top = largest.reduce_max();
        }
    }
    for (row, (total, top)) in sums.iter_mut().zip(tops).enumerate().take(rows) {
        let mut sum = f32x16::splat(simd, 0.0);
        for lane in lanes.iter_mut() {
            let power = kernels::exp2((lane[row].load(simd) - top).max(-40.0));
            lane[row].store(power);
            sum += power;
        }
        *total = sum.reduce_sum();
    }
    sums
}

/// A gated feed-forward block.
pub struct PackedFeedForward {
    /// The hidden channels, then their gates.
    widen: Stage,
    merge: Stage,
}

impl PackedFeedForward {
    pub fn new(
        FeedForward { norm, hidden, gate, merge }: &FeedForward,
        precision: Precision,
    ) -> PackedFeedForward {
        PackedFeedForward {
            widen: Stage::new(norm, &[hidden, gate], precision),
            merge: Stage::new(&Norm::identity(merge.inputs), &[merge], precision),
        }
    }

    pub fn cost(&self) -> usize {
        self.widen.cost() + self.merge.cost()
    }

    pub fn run<S: Simd>(
        &self,
        simd: S,
        trunk: &mut [Lane],
        buffer: &mut Vec<Lane>,
        space: &mut Workspace,
    ) {
        let wide = sized(buffer, self.widen.output_lanes * space.area());
        self.widen.run(simd, (trunk, &[]), wide, false, space);
        let (hidden, gates) = wide.split_at_mut(wide.len() / 2);
        simd.vectorize(
            #[inline(always)]
            || {
                for (value, gate) in hidden.iter_mut().zip(&*gates) {
                    value.store(kernels::silu(value.load(simd)) * gate.load(simd));
                }
            },
        );
        self.merge.run(simd, (hidden, &[]), trunk, true, space);
    }
}
