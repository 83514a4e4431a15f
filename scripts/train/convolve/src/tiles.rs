//! Winograd's transforms of one lane of one tile.

use fearless_simd::{f32x16, prelude::*};

use crate::Lane;
use crate::transforms::{FAR, FAR_SQUARED, NEAR, NEAR_SQUARED, SPAN, TILE};

impl Lane {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_slice(&mut self.0);
    }
}

/// Applies a transform down the columns of a square and then along its rows. `read` and `write`
/// take a row and a column.
#[inline(always)]
pub fn both_axes<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    transform: impl Fn([f32x16<S>; FROM]) -> [f32x16<S>; TO],
    read: impl Fn(usize, usize) -> f32x16<S>,
    mut write: impl FnMut(usize, usize, f32x16<S>),
) {
    let zero = f32x16::splat(simd, 0.0);
    let mut rows = [[zero; FROM]; TO];
    for x in 0..FROM {
        let mut column = [zero; FROM];
        for (y, value) in column.iter_mut().enumerate() {
            *value = read(y, x);
        }
        for (row, value) in rows.iter_mut().zip(&transform(column)) {
            row[x] = *value;
        }
    }
    for (y, row) in rows.iter().enumerate() {
        for (x, value) in transform(*row).iter().enumerate() {
            write(y, x, *value);
        }
    }
}

/// From outputs back to positions: the transpose of `collect`.
#[inline(always)]
pub fn expand<S: Simd>([a, b, c, d]: [f32x16<S>; TILE]) -> [f32x16<S>; SPAN] {
    let (even_near, odd_near) = (c.mul_add(NEAR_SQUARED, a), d.mul_add(NEAR_SQUARED, b));
    let (even_far, odd_far) = (c.mul_add(FAR_SQUARED, a), d.mul_add(FAR_SQUARED, b));
    [
        a,
        odd_near.mul_add(NEAR, even_near),
        odd_near.mul_add(-NEAR, even_near),
        odd_far.mul_add(FAR, even_far),
        odd_far.mul_add(-FAR, even_far),
        d,
    ]
}
