//! What the folk games add to the commands that every game has.

use common::game::Record;
use common::protocol::Command;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::double_step::Racer;
use crate::nim::{Bouton, deal};
use crate::retrograde::{Retrograde, Small};
use boyi_engine::commands::Served;
use boyi_engine::engine::Engine;

impl<const MISERE: bool> Served for Bouton<MISERE> {
    const COMMANDS: &'static [Command<Engine<Self>>] = &[Command {
        usage: "deal [SEED]",
        summary: "starts a game with 25 to 30 stones in 4 to 7 different heaps, and gives its position",
        run: |engine, mut args, reply| {
            let seed: Option<u64> = args.optional("seed")?;
            args.end()?;
            let position = deal(&mut Xoshiro256PlusPlus::seed_from_u64(
                seed.unwrap_or_else(|| engine.new_seed()),
            ));
            reply.line(&position);
            engine.start(Record::new(position));
            Ok(())
        },
    }];
}

impl<G: Small> Served for Retrograde<G> {}

impl Served for Racer {}
