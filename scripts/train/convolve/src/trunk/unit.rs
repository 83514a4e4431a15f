//! Products of tiles, on the matrix unit or on its plain twin.

use crate::{LANES, Lane};

/// Sixteen rows of sixteen floats, or of sixteen pairs of bfloat16.
pub type Tile = [Lane; LANES];
/// The products of two left tiles with two right ones, in floats.
pub type Sums = [[Tile; 2]; 2];

/// Which tiles are to stay in the first cache. Both kinds together would not fit.
#[derive(Clone, Copy)]
pub enum Cached {
    Left,
    Right,
}

/// What multiplies tiles, for the thread that made it.
pub struct Unit {
    amx: bool,
}

impl Unit {
    pub fn new(amx: bool) -> Unit {
        if amx { Unit::amx().expect("the caller asked has_amx") } else { Unit { amx } }
    }

    pub fn amx() -> Option<Unit> {
        amx::start().then_some(Unit { amx: true })
    }

    /// Stores the sum of each step's products, or with `add`, adds it. A row of a left tile holds
    /// sixteen pairs, and row `i` of a right tile holds what pair `i` is multiplied by.
    #[inline(always)]
    #[expect(unsafe_code, reason = "Rust has no stable intrinsics for AMX")]
    pub fn multiply<'a>(
        &self,
        sums: &mut Sums,
        add: bool,
        cached: Cached,
        steps: impl Iterator<Item = [[&'a Tile; 2]; 2]>,
    ) {
        if self.amx {
            // SAFETY: `amx::start` has succeeded on this thread.
            return unsafe { amx::multiply(sums, add, cached, steps) };
        }
        if !add {
            *sums = Sums::default();
        }
        for [left, right] in steps {
            for (sums, left) in sums.iter_mut().zip(left) {
                sums.iter_mut().zip(right).for_each(|(sums, right)| add_product(sums, left, right));
            }
        }
    }
}

#[inline(never)]
fn add_product(sums: &mut Tile, left: &Tile, right: &Tile) {
    let halves = |pair: f32| [pair.to_bits() << 16, pair.to_bits() >> 16 << 16].map(f32::from_bits);
    for (sums, left) in sums.iter_mut().zip(left) {
        for ([a, b], right) in left.0.map(halves).into_iter().zip(right) {
            for (sum, [c, d]) in sums.0.iter_mut().zip(right.0.map(halves)) {
                *sum += a * c + b * d;
            }
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[expect(unsafe_code, reason = "Rust has no stable intrinsics for AMX")]
mod amx {
    use std::arch::asm;

    use super::{Cached, Sums, Tile};

    /// Asks Linux for the unit, and gives all eight registers sixteen rows of 64 bytes.
    pub fn start() -> bool {
        const ARCH_PRCTL: usize = 158;
        const REQUEST_PERMISSION: usize = 0x1023;
        const TILE_DATA: usize = 18;
        let mut shapes = [0_u8; 64];
        shapes[0] = 1;
        for register in 0..8 {
            (shapes[16 + 2 * register], shapes[48 + register]) = (64, 16);
        }
        let mut status = ARCH_PRCTL;
        // SAFETY: the call touches no memory, and succeeds only if the CPU has the unit. Every
        // such unit has bfloat16.
        unsafe {
            asm!("syscall", inout("rax") status, in("rdi") REQUEST_PERMISSION, in("rsi") TILE_DATA,
                out("rcx") _, out("r11") _, options(nostack));
            if status == 0 {
                asm!("ldtilecfg [{}]", in(reg) &shapes, options(nostack, readonly));
            }
        }
        status == 0
    }

    /// The compiler never uses the tile registers, so they keep the sums between these blocks.
    #[inline(always)]
    pub unsafe fn multiply<'a>(
        sums: &mut Sums,
        add: bool,
        cached: Cached,
        steps: impl Iterator<Item = [[&'a Tile; 2]; 2]>,
    ) {
        // SAFETY: each load and store covers exactly one `Tile`.
        unsafe {
            if add {
                asm!(
                    "tileloadd tmm0, [{0} + {row}]", "tileloadd tmm1, [{0} + {row} + 1024]",
                    "tileloadd tmm2, [{0} + {row} + 2048]", "tileloadd tmm3, [{0} + {row} + 3072]",
                    in(reg) &*sums, row = in(reg) 64_usize, options(nostack, readonly),
                );
            } else {
                asm!(
                    "tilezero tmm0",
                    "tilezero tmm1",
                    "tilezero tmm2",
                    "tilezero tmm3",
                    options(nostack, nomem)
                );
            }
            for [left, right] in steps {
                macro_rules! step {
                    ($left:literal, $right:literal) => {
                        asm!(
                            concat!($left, " tmm4, [{0} + {row}]"),
                            concat!($right, " tmm6, [{2} + {row}]"),
                            "tdpbf16ps tmm0, tmm4, tmm6",
                            concat!($right, " tmm7, [{3} + {row}]"),
                            "tdpbf16ps tmm1, tmm4, tmm7",
                            concat!($left, " tmm5, [{1} + {row}]"),
                            "tdpbf16ps tmm2, tmm5, tmm6", "tdpbf16ps tmm3, tmm5, tmm7",
                            in(reg) left[0], in(reg) left[1], in(reg) right[0], in(reg) right[1],
                            row = in(reg) 64_usize, options(nostack, readonly),
                        )
                    };
                }
                match cached {
                    Cached::Left => step!("tileloadd", "tileloaddt1"),
                    Cached::Right => step!("tileloaddt1", "tileloadd"),
                }
            }
            asm!(
                "tilestored [{0} + {row}], tmm0", "tilestored [{0} + {row} + 1024], tmm1",
                "tilestored [{0} + {row} + 2048], tmm2", "tilestored [{0} + {row} + 3072], tmm3",
                in(reg) sums, row = in(reg) 64_usize, options(nostack),
            );
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
#[expect(unsafe_code, reason = "it stands in for the module above")]
mod amx {
    pub fn start() -> bool {
        false
    }

    pub unsafe fn multiply(_: &mut super::Sums, _: bool, _: super::Cached, _: impl Iterator) {
        unreachable!("the unit never starts here")
    }
}
