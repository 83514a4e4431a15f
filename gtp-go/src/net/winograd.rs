//! The transforms of Winograd's F(4x4, 3x3) convolution (Lavin and Gray, "Fast algorithms for
//! convolutional neural networks"): 36 products give a tile of 4x4 outputs, in place of 144.

use common::go::Size;
use fearless_simd::{f32x16, prelude::*};

use super::kernels::{LANES, Lane};
use super::transforms::{FAR, NEAR, POSITIONS, SPAN, TILE, collect, spread};

/// How a board is covered with tiles.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub size: Size,
    across: usize,
    down: usize,
}

impl Tiling {
    pub fn new(size: Size) -> Tiling {
        Tiling { size, across: size.width().div_ceil(TILE), down: size.height().div_ceil(TILE) }
    }

    pub fn tiles(self) -> usize {
        self.across * self.down
    }

    /// The width of the board with a border of zeros, out to the edge of the last tile's inputs.
    pub fn padded_width(self) -> usize {
        self.across * TILE + 2
    }

    pub fn padded_height(self) -> usize {
        self.down * TILE + 2
    }

    /// Transforms one lane of a padded board. Position `p` of tile `t` goes to `p * stride + t`.
    #[inline(always)]
    pub fn transform_input<S: Simd>(
        self,
        simd: S,
        padded: &[Lane],
        to: &mut [Lane],
        stride: usize,
    ) {
        let width = self.padded_width();
        let mut band = [[Lane::default(); MAX_PADDED_SIDE]; SPAN];
        for tile_row in 0..self.down {
            // Neighbouring tiles share two columns, so the columns are done for a row at a time.
            let rows = &padded[tile_row * TILE * width..][..SPAN * width];
            for x in 0..width {
                let column = spread(gather(simd, &rows[x..], width));
                for y in 0..SPAN {
                    band[y][x].store(column[y]);
                }
            }
            for (y, row) in band.iter().enumerate() {
                let to = &mut to[y * SPAN * stride + tile_row * self.across..];
                for tile in 0..self.across {
                    let values = spread(gather(simd, &row[tile * TILE..], 1));
                    for x in 0..SPAN {
                        to[x * stride + tile].store(values[x]);
                    }
                }
            }
        }
    }

    /// Turns one lane of products, laid out as above, into points of `board`, or adds to them.
    #[inline(always)]
    pub fn transform_output<S: Simd>(
        self,
        simd: S,
        from: &[Lane],
        stride: usize,
        board: &mut [Lane],
        add: bool,
    ) {
        let width = self.size.width();
        let mut band = [[Lane::default(); MAX_PADDED_SIDE]; SPAN];
        for (tile_row, rows) in board.chunks_mut(TILE * width).enumerate() {
            for (y, row) in band.iter_mut().enumerate() {
                let from = &from[y * SPAN * stride + tile_row * self.across..];
                for tile in 0..self.across {
                    let values = collect(gather(simd, &from[tile..], stride));
                    for x in 0..TILE {
                        row[tile * TILE + x].store(values[x]);
                    }
                }
            }
            for x in 0..width {
                let column = collect(gather(simd, &band.as_flattened()[x..], MAX_PADDED_SIDE));
                for (y, value) in column.into_iter().enumerate() {
                    if let Some(point) = rows.get_mut(y * width + x) {
                        point.update(simd, value, add);
                    }
                }
            }
        }
    }
}

const MAX_PADDED_SIDE: usize = Size::MAX.side().next_multiple_of(TILE) + 2;

#[inline(always)]
fn gather<S: Simd>(simd: S, lanes: &[Lane], stride: usize) -> [f32x16<S>; SPAN] {
    let mut values = [f32x16::splat(simd, 0.0); SPAN];
    for (index, value) in values.iter_mut().enumerate() {
        *value = lanes[index * stride].load(simd);
    }
    values
}

/// Transforms the nine taps of a kernel, given row by row.
pub fn transform_kernel(taps: &[Lane; 9]) -> [Lane; POSITIONS] {
    const fn powers(point: f32, other: f32) -> [f32; 3] {
        let scale = 0.5 / (point * point * (point * point - other * other));
        [scale, scale * point, scale * point * point]
    }
    const FACTORS: [[f32; 3]; SPAN] = [
        [1.0, 0.0, 0.0],
        powers(NEAR, FAR),
        powers(-NEAR, FAR),
        powers(FAR, NEAR),
        powers(-FAR, NEAR),
        [0.0, 0.0, 1.0],
    ];
    let mix = |[p, q, r]: [f32; 3], [a, b, c]: [&Lane; 3]| {
        Lane(std::array::from_fn::<_, LANES, _>(|i| p * a.0[i] + q * b.0[i] + r * c.0[i]))
    };
    let rows = FACTORS.map(|f| [0, 1, 2].map(|x| mix(f, [&taps[x], &taps[3 + x], &taps[6 + x]])));
    std::array::from_fn(|position| mix(FACTORS[position % SPAN], rows[position / SPAN].each_ref()))
}
