//! The bytes of a shard, which `go_data.py` reads. All numbers are little-endian.
//!
//! A shard is `BOYIGO\0\0`, the format's version and the board's side as `u32`, then records.
//! A record for a board of `n` points, all in reading order and for the side to move, is:
//!
//! | Type | Content |
//! |---|---|
//! | `n` x `u32` | the spatial features, a bit each |
//! | 19 x `f32` | the global features |
//! | 6 x `f32` | win, loss, no result, the score's mean and deviation, the lead |
//! | `n + 1` x `f16` | the policy, the pass last; -1 for an illegal move |
//! | `n` x `i8` | ownership, times 127 |

use common::go::{Move, Size};
use gtp_go::net::{Features, Prediction};
use half::f16;

const MAGIC: &[u8; 8] = b"BOYIGO\0\0";
const VERSION: u32 = 1;

pub fn header(size: Size) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &(size.side() as u32).to_le_bytes()].concat()
}

pub fn append(bytes: &mut Vec<u8>, features: &Features, prediction: &Prediction) {
    let size = features.size;
    let mut policy = vec![-1.0; size.area() + 1];
    for (mv, probability) in prediction.policy(features) {
        policy[if let Move::Play(point) = mv { size.index(point) } else { size.area() }] =
            probability;
    }
    let &Prediction { win, loss, no_result, score_mean, score_deviation, lead, .. } = prediction;
    let values = [win, loss, no_result, score_mean, score_deviation, lead];

    bytes.extend(features.spatial.iter().flat_map(|bits| bits.to_le_bytes()));
    bytes.extend(features.global.iter().chain(&values).flat_map(|value| value.to_le_bytes()));
    bytes.extend(policy.into_iter().flat_map(|value| f16::from_f32(value).to_le_bytes()));
    bytes.extend(prediction.ownership.iter().map(|value| (value * 127.0).round() as i8 as u8));
}
