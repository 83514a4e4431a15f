//! A search for a game with any number of seats, and a set-up that is chosen at launch.

use common::game::Game;
use common::model::{Playable, Record, Stop};

use crate::player::{Analysis, Limits, Line, Player, Strength};

/// A move of the game that `S` plays.
pub type MoveIn<S> = <<S as Strategy>::Game as Playable>::Move;

/// What an [engine](crate::engine::Engine) asks of the search for its game.
pub trait Strategy: Sized + 'static {
    /// The game.
    type Game: Playable;

    /// Levels 1 to 10.
    const LEVELS: [Strength; 10];

    /// The position after `clear_board`.
    fn start(&self) -> Self::Game;

    /// Searches the record's last position, and shows `report` each better answer on the way.
    /// The game may be over.
    fn search(
        &mut self,
        record: &Record<Self::Game>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Self::Game>),
    ) -> Analysis<Self::Game>;

    /// The good moves that an opening book knows here. Only full strength plays from it.
    fn recall(&self, _position: &Self::Game) -> Vec<Line<Self::Game>> {
        Vec::new()
    }

    /// How many more moves of the side to move the time on a clock should be shared between.
    fn moves_to_budget(_position: &Self::Game) -> u32 {
        1
    }

    /// How much of its score a move may give away here for the sake of variety.
    fn variety(_position: &Self::Game) -> f32 {
        0.0
    }

    /// Whether a proof can be expected within minutes, and so is worth waiting for.
    fn is_solvable(_position: &Self::Game) -> bool {
        false
    }

    /// Whether there is no choice to think about.
    fn is_forced(position: &Self::Game) -> bool {
        position.move_count() == 1
    }

    /// Keys and values that help a learner to see why a move is good or bad.
    fn explain(_position: &Self::Game, _mv: MoveIn<Self>) -> Option<String> {
        None
    }
}

impl<P: Player> Strategy for P {
    type Game = P::Game;

    const LEVELS: [Strength; 10] = P::LEVELS;

    fn start(&self) -> P::Game {
        P::Game::default()
    }

    fn search(
        &mut self,
        record: &Record<P::Game>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<P::Game>),
    ) -> Analysis<P::Game> {
        Player::search(self, record, limits, stop, report)
    }

    fn recall(&self, position: &P::Game) -> Vec<Line<P::Game>> {
        Player::recall(self, position)
    }

    fn moves_to_budget(position: &P::Game) -> u32 {
        <P as Player>::moves_to_budget(position)
    }

    fn variety(position: &P::Game) -> f32 {
        <P as Player>::variety(position)
    }

    fn is_solvable(position: &P::Game) -> bool {
        <P as Player>::is_solvable(position)
    }

    fn is_forced(position: &P::Game) -> bool {
        <P as Player>::is_forced(position)
    }

    fn explain(position: &P::Game, mv: <P::Game as Game>::Move) -> Option<String> {
        <P as Player>::explain(position, mv)
    }
}
