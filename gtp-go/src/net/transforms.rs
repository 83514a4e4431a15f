//! Winograd's F(4x4, 3x3) along one axis. The trainer's convolution includes this file too.

use fearless_simd::{f32x16, prelude::*};

/// The side of a tile of outputs.
pub const TILE: usize = 4;
/// The side of the inputs that it depends on.
pub const SPAN: usize = TILE + 2;
/// Positions in a transformed tile; each has a matrix product of its own.
pub const POSITIONS: usize = SPAN * SPAN;

/// The input transform along one axis, for the points 0, ±1, ±2 and infinity.
#[inline(always)]
pub fn spread<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; SPAN]) -> [f32x16<S>; SPAN] {
    let (even_1, odd_1) = (c.mul_add(-4.0, e), b.mul_add(-4.0, d));
    let (even_2, odd_2) = (e - c, d - b);
    [
        (a - c).mul_add(4.0, even_2),
        even_1 + odd_1,
        even_1 - odd_1,
        odd_2.mul_add(2.0, even_2),
        odd_2.mul_add(-2.0, even_2),
        odd_2.mul_add(-4.0, f - d),
    ]
}

/// The output transform along one axis.
#[inline(always)]
pub fn collect<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; SPAN]) -> [f32x16<S>; TILE] {
    let (sum_1, difference_1, sum_2, difference_2) = (b + c, b - c, d + e, d - e);
    [
        a + sum_1 + sum_2,
        difference_2.mul_add(2.0, difference_1),
        sum_2.mul_add(4.0, sum_1),
        difference_2.mul_add(8.0, difference_1 + f),
    ]
}
