//! All of the student's work on each point of a board, forwards and backwards, in bfloat16 on
//! Intel's matrix unit (AMX). `go_trunk.py` is the only caller.
//!
//! A few boards at a time go through every layer, so that they stay in the cache. A layer is a
//! convolution, a bias and a rectifier. It may add to the running sum of the residual layers, and
//! it may pool its last sixteen channels into a further bias for the others.

mod backward;
mod convolution;
mod forward;
mod group;
mod pooling;
pub mod single;
mod unit;

use std::ops::{Deref, DerefMut};
use std::slice;

use fearless_simd::{Level, dispatch};

use self::group::Group;
use self::unit::Unit;
use crate::Lane;

/// A tensor that Python owns. Only the callers of this library's functions can make one.
#[repr(C)]
pub struct Tensor<T> {
    start: *mut T,
    bytes: usize,
}

#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
impl<T> Deref for Tensor<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the caller of `trunk_forward` or `trunk_backward` vouches for it.
        unsafe { slice::from_raw_parts(self.start, self.bytes / size_of::<T>()) }
    }
}

#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
impl<T> DerefMut for Tensor<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.start, self.bytes / size_of::<T>()) }
    }
}

/// One layer's weights, or their gradients. Channels come in chunks of 32.
#[repr(C)]
pub struct Layer {
    /// 1 for a 1x1 convolution, or 9.
    taps: usize,
    output_chunks: usize,
    residual: bool,
    pools: bool,
    /// In the order that [`convolution`] gives.
    kernel: Tensor<Lane>,
    bias: Tensor<Lane>,
    /// The lanes of the further bias for each pooled feature.
    to_bias: Tensor<Lane>,
}

/// The inputs and outputs of a pass, or their gradients. All but the weights are ordered by board.
#[repr(C)]
pub struct Tensors {
    layers: Tensor<Layer>,
    /// The weights that turn each of the last layer's two chunks into a map.
    readout: Tensor<Lane>,
    /// What the running sum starts from, on every point.
    shifts: Tensor<Lane>,
    /// Two numbers for each point.
    maps: Tensor<[f32; 2]>,
    /// The means of the last layer's first chunk, then its pooled features.
    summaries: Tensor<[Lane; 5]>,
}

/// A batch of square boards.
#[repr(C)]
pub struct Batch {
    side: usize,
    /// Without the matrix unit, a very slow twin of it does the products.
    amx: bool,
    /// The input planes of each point, padded to a chunk, as pairs of bfloat16.
    features: Tensor<Lane>,
    /// The forward pass leaves every layer's input and output here for the backward one.
    saved: Tensor<Lane>,
}

impl Batch {
    /// Does `work` for each group of boards, with its share of the features and of `saved`.
    #[inline(always)]
    fn for_each_group(
        &mut self,
        chunks: usize,
        mut work: impl FnMut(&Group, &[Lane], &mut [Lane]),
    ) {
        let (area, most) = (self.side * self.side, Group::most_boards(self.side));
        let saved = self.saved.chunks_exact_mut(chunks * group::STRIDE);
        assert!(saved.len() * most * area >= self.features.len(), "too little room to save in");
        for (index, (features, saved)) in self.features.chunks(most * area).zip(saved).enumerate() {
            work(&Group::new(self.side, index * most, features.len() / area), features, saved);
        }
    }
}

/// The chunks of the features and of every layer's output.
fn saved_chunks(layers: &[Layer]) -> usize {
    1 + layers.iter().map(|layer| layer.output_chunks).sum::<usize>()
}

/// The bytes that [`Batch::saved`] needs. They must be zero before the first pass.
#[expect(unsafe_code, reason = "Python finds it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn trunk_saved_bytes(side: usize, boards: usize, values: &Tensors) -> usize {
    let groups = boards.div_ceil(Group::most_boards(side));
    groups * saved_chunks(&values.layers) * group::STRIDE * size_of::<Lane>()
}

/// Whether this CPU has the matrix unit, and the system lets us use it.
#[expect(unsafe_code, reason = "Python finds it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn has_amx() -> bool {
    Unit::amx().is_some()
}

/// Fills in the maps and the summaries.
///
/// # Safety
/// Every tensor is aligned for its type and as long as it says, and none that is written overlaps
/// another.
#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trunk_forward(batch: &mut Batch, values: &mut Tensors) {
    let mut pass = forward::Pass::new(Unit::new(batch.amx), values);
    batch.for_each_group(saved_chunks(&values.layers), |group, features, saved| {
        dispatch!(Level::new(), simd => pass.run(simd, group, features, saved, values));
    });
}

/// Takes the gradients of the maps and the summaries, and adds to all the others. The kernels in
/// `values` are reversed, with their inputs and outputs swapped.
///
/// # Safety
/// As for [`trunk_forward`].
#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trunk_backward(
    batch: &mut Batch,
    values: &Tensors,
    gradients: &mut Tensors,
) {
    let mut pass = backward::Pass::new(Unit::new(batch.amx), values);
    batch.for_each_group(saved_chunks(&values.layers), |group, _, saved| {
        dispatch!(Level::new(), simd => pass.run(simd, group, saved, values, gradients));
    });
}
