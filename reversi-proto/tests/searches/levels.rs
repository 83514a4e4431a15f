//! Each level beats the one below it.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use common::cat_mouse::CatMouse;
use common::model::{Playable, Record, Seat, Stop};
use common::wheel::Wheel;
use reversi_proto::engine::{Engine, Settings};
use reversi_proto::folk::jungle::{Hunter, Weights};
use reversi_proto::folk::nim::Bouton;
use reversi_proto::folk::retrograde::Retrograde;
use reversi_proto::folk::watermelon::Encloser;
use reversi_proto::player::{Analysis, Limits, Strength};
use reversi_proto::strategy::Strategy;

type Answers<G> = HashMap<(G, Option<u32>), Analysis<G>>;

/// A player that searches each position once for each depth, so that thousands of games are quick.
struct Remembering<S: Strategy>(S, Answers<S::Game>);

impl<S: Strategy> Strategy for Remembering<S> {
    type Game = S::Game;

    const LEVELS: [Strength; 10] = S::LEVELS;

    fn start(&self) -> S::Game {
        self.0.start()
    }

    fn search(
        &mut self,
        record: &Record<S::Game>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<S::Game>),
    ) -> Analysis<S::Game> {
        let position = record.position();
        let search = || self.0.search(&Record::new(position.clone()), limits, stop, report);
        self.1.entry((position.clone(), limits.depth)).or_insert_with(search).clone()
    }
}

fn rises(solver: impl Strategy, games: usize) {
    rises_to(10, Remembering(solver, HashMap::new()), games);
}

/// Levels that played alike would score within three standard errors of a half, so more is asked.
fn rises_to(top: usize, player: impl Strategy, games: usize) {
    let settings = Settings { seed: Some(1), ..Settings::default() };
    let mut engine = Engine::new(player, settings);
    let mut play = |level: usize, seat: Seat| {
        engine.restart();
        loop {
            if let Some(standing) = engine.record().standing() {
                return standing.winner().map_or(0.5, |winner| f32::from(winner == seat));
            }
            let is_weaker = engine.record().position().seat_to_move() != seat;
            engine.settings.level = level - usize::from(is_weaker);
            engine.generate_for(None, Stop::NEVER).unwrap();
        }
    };
    let score =
        |level| (0..games).map(|game| play(level, Seat::new(game % 2))).sum::<f32>() / games as f32;
    let scores: Vec<f32> = (2..=top).map(score).collect();
    println!("levels 2 to {top} scored {scores:.3?}");
    assert!(scores.iter().all(|&score| score > 0.5 + 3.0 * 0.5 / (games as f32).sqrt()));
}

#[test]
fn in_cat_and_mouse() {
    rises(Retrograde::<CatMouse>::default(), 4000);
}

#[test]
fn in_wheel() {
    rises(Retrograde::<Wheel>::default(), 2000);
}

#[test]
fn in_nim() {
    rises(Bouton::<false>, 200);
}

#[test]
fn in_misere_nim() {
    rises(Bouton::<true>, 200);
}

// The higher levels of these two take minutes to tell apart, which `arena` does.

#[test]
fn in_jungle() {
    rises_to(5, Hunter::new(Weights::TUNED, NonZeroUsize::MIN, 1 << 18).unwrap(), 80);
}

#[test]
fn in_watermelon() {
    rises_to(5, Encloser::new(None, NonZeroUsize::MIN, 1 << 18).unwrap(), 100);
}
