//! Lets a program run a network's 3x3 convolutions by means of its own, as the trainer does on
//! CPUs that have a matrix unit.

use std::panic::{RefUnwindSafe, UnwindSafe};

use common::go::Size;

use super::kernels::LANES;

/// Sixteen channels of one point. A tensor holds all its points, in reading order, for the first
/// sixteen channels, then all for the next sixteen.
pub type Channels = [f32; LANES];

/// One 3x3 convolution. It takes the board's size, the input and the output, and adds to the
/// output if the last argument is true. Its bounds keep a network as safe to share and to unwind
/// past as the released one is.
pub type Convolution = Box<
    dyn Fn(Size, &[Channels], &mut [Channels], bool) + Send + Sync + UnwindSafe + RefUnwindSafe,
>;

/// Prepares a convolution from its kernel, which is ordered by input channel, tap and output.
pub type Accelerator = fn(&[[Vec<Channels>; 9]]) -> Convolution;
