//! The baseline of the races.

use boyi_engine::commands::Hosted;
use boyi_engine::player::{Analysis, Certainty, Limits, Line, Strength};
use boyi_engine::strategy::Strategy;
use common::games::race::{Kind, Race};
use common::model::{Playable, Record, Stop};

/// Wins at once if it can, and otherwise makes the move that leaves it the least way, choosing among
/// equals at random. It holds the start. Its scores are the way that a move gains.
pub struct Greedy<K>(pub Race<K>);

impl<K: Kind> Strategy for Greedy<K> {
    type Game = Race<K>;

    const LEVELS: [Strength; 10] = [Strength { depth: Some(1), noise: 0.1 }; 10];

    fn start(&self) -> Race<K> {
        self.0
    }

    fn search(
        &mut self,
        record: &Record<Race<K>>,
        limits: Limits,
        _: Stop<'_>,
        _: &mut dyn FnMut(&Analysis<Race<K>>),
    ) -> Analysis<Race<K>> {
        let (race, seat) = (record.position(), record.position().seat_to_move());
        let (way_now, mut ranked) = (race.position().way_left(seat), Vec::new());
        race.successors(|mv, next| {
            let way = next.position().way_left(seat);
            let (score, certainty) = (way_now as f32 - way as f32, Certainty::Estimate);
            let line = Line { moves: vec![mv], score, depth: 1, certainty, plies: None };
            ranked.push(((next.position().finisher() != Some(seat), way), line));
        });
        Analysis::from_ranked(ranked, limits, false)
    }
}

impl<K: Kind> Hosted for Greedy<K> {}
