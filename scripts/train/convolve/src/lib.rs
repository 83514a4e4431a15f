//! Fast convolutions for training the Go network on a CPU. `trunk` has those for Intel's matrix unit.
//!
//! The rest is a 3x3 convolution and its gradients by Winograd's F(4x4, 3x3), which needs under a
//! third of PyTorch's multiplications. `go_convolve.py` is its only caller.
//!
//! One routine serves both directions. The gradient of a convolution's input is the convolution
//! of the output's gradient with the reversed kernel, and the kernel's gradient then comes from
//! the same transformed tiles.

mod pass;
mod products;
mod tiles;
#[path = "../../../../gtp-go/src/net/transforms.rs"]
mod transforms;
mod trunk;
mod upcoming;

use std::slice;

use fearless_simd::{Level, dispatch};

use crate::pass::{Direction, Pass};
pub use crate::trunk::has_amx;
pub use crate::trunk::single::Kernel;

const LANES: usize = 16;

/// Sixteen channels of one point, aligned as PyTorch aligns its tensors.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Lane([f32; LANES]);

/// The sizes of a call. Tensors are ordered by board, row, column and lane.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    boards: usize,
    side: usize,
    input_lanes: usize,
    output_lanes: usize,
}

impl Shape {
    fn length(self, lanes: usize) -> usize {
        self.boards * self.side * self.side * lanes
    }

    /// A transformed kernel is ordered by position, output lane and input channel.
    fn kernel_length(self) -> usize {
        transforms::POSITIONS * self.output_lanes * self.input_lanes * LANES
    }
}

/// Computes `output = convolution(relu(input)) + bias + residual`. `residual` may be null.
///
/// # Safety
/// Every pointer is aligned to 64 bytes and to as many lanes as `shape` implies, and `output`
/// overlaps no other.
#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(
    shape: Shape,
    input: *const Lane,
    kernel: *const Lane,
    bias: *const Lane,
    residual: *const Lane,
    output: *mut Lane,
) {
    let outputs = shape.length(shape.output_lanes);
    // SAFETY: the caller vouches for the lengths.
    let pass = unsafe {
        Pass {
            shape,
            input: slice::from_raw_parts(input, shape.length(shape.input_lanes)),
            kernel: slice::from_raw_parts(kernel, shape.kernel_length()),
            output: slice::from_raw_parts_mut(output, outputs),
            direction: Direction::Forward {
                bias: slice::from_raw_parts(bias, shape.output_lanes),
                residual: (!residual.is_null()).then(|| slice::from_raw_parts(residual, outputs)),
            },
        }
    };
    dispatch!(Level::new(), simd => pass.run(simd));
}

/// Takes the gradient of [`forward`]'s output as `input`, with the reversed `kernel` and with the
/// shape's inputs and outputs swapped. Stores the gradient of `forward_input` in `output`, and adds
/// that of `kernel` to `kernel_gradient`.
///
/// # Safety
/// As for [`forward`]; `kernel_gradient` overlaps no other pointer either.
#[expect(unsafe_code, reason = "tensors cross from Python as pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: Shape,
    input: *const Lane,
    kernel: *const Lane,
    forward_input: *const Lane,
    output: *mut Lane,
    kernel_gradient: *mut Lane,
) {
    let outputs = shape.length(shape.output_lanes);
    // SAFETY: the caller vouches for the lengths.
    let pass = unsafe {
        Pass {
            shape,
            input: slice::from_raw_parts(input, shape.length(shape.input_lanes)),
            kernel: slice::from_raw_parts(kernel, shape.kernel_length()),
            output: slice::from_raw_parts_mut(output, outputs),
            direction: Direction::Backward {
                forward_input: slice::from_raw_parts(forward_input, outputs),
                kernel_gradient: slice::from_raw_parts_mut(kernel_gradient, shape.kernel_length()),
            },
        }
    };
    dispatch!(Level::new(), simd => pass.run(simd));
}
