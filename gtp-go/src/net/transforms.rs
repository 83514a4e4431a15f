//! Winograd's F(4x4, 3x3) along one axis. The trainer's convolution includes this file too.

use fearless_simd::{f32x16, prelude::*};

/// The side of a tile of outputs.
pub const TILE: usize = 4;
/// The side of the inputs that it depends on.
pub const SPAN: usize = TILE + 2;
/// Positions in a transformed tile; each has a matrix product of its own.
pub const POSITIONS: usize = SPAN * SPAN;

/// The transforms interpolate at 0, infinity, and plus and minus each of these. The usual 1 and 2
/// save two multiplications, but magnify the products' rounding errors over twice as much.
pub const NEAR: f32 = 1.0 / FAR;
pub const FAR: f32 = 1.5;
pub const NEAR_SQUARED: f32 = NEAR * NEAR;
pub const FAR_SQUARED: f32 = FAR * FAR;

/// The input transform along one axis.
#[inline(always)]
pub fn spread<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; SPAN]) -> [f32x16<S>; SPAN] {
    let (even_near, odd_near) = (c.mul_add(-FAR_SQUARED, e), b.mul_add(-FAR_SQUARED, d));
    let (even_far, odd_far) = (c.mul_add(-NEAR_SQUARED, e), b.mul_add(-NEAR_SQUARED, d));
    [
        c.mul_add(-NEAR_SQUARED - FAR_SQUARED, a + e),
        odd_near.mul_add(NEAR, even_near),
        odd_near.mul_add(-NEAR, even_near),
        odd_far.mul_add(FAR, even_far),
        odd_far.mul_add(-FAR, even_far),
        d.mul_add(-NEAR_SQUARED - FAR_SQUARED, b + f),
    ]
}

/// The output transform along one axis.
#[inline(always)]
pub fn collect<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; SPAN]) -> [f32x16<S>; TILE] {
    let (even_near, odd_near, even_far, odd_far) = (b + c, b - c, d + e, d - e);
    [
        a + even_near + even_far,
        odd_far.mul_add(FAR, odd_near * NEAR),
        even_far.mul_add(FAR_SQUARED, even_near * NEAR_SQUARED),
        odd_far.mul_add(FAR * FAR_SQUARED, odd_near.mul_add(NEAR * NEAR_SQUARED, f)),
    ]
}
