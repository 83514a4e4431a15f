//! The text protocol's commands that load and save a game.

use std::num::NonZeroUsize;

use boyi_engine::engine::Engine;
use common::games::gomoku::records::{self, Reading, psq, sgf};
use common::model::Heading;
use common::protocol::{Command, Failure};

use crate::Gomoku;

/// Takes up a game from a file, with the file's rule and board if it names them.
pub const LOAD: Command<Engine<Gomoku>> = Command {
    usage: "loadgame FILE [N]",
    summary: "takes up the Nth game of a .psq, SGF or RenLib file, or of a list of moves",
    run: |engine, args, _| {
        let reading = Reading::like(engine.record().position());
        let game = args.load_file(|bytes, number| {
            let number = NonZeroUsize::new(number.unwrap_or(1)).ok_or("games count from 1")?;
            records::load(bytes, &Reading { number, ..reading }).map_err(|why| why.to_string())
        })?;
        engine.start(game.record);
        Ok(())
    },
};

/// Writes the game in the format that the file's name asks for.
pub const SAVE: Command<Engine<Gomoku>> = Command {
    usage: "savegame FILE",
    summary: "writes the game to a file whose name ends in .psq or .sgf",
    run: |engine, args, _| {
        let (record, name) = (engine.record(), args.rest().trim_end_matches('"').to_lowercase());
        let result = record.result().unwrap_or_default();
        let heading = Heading { result: &result, ..Heading::default() };
        let text = match name.rsplit_once('.') {
            Some((_, "psq")) => psq::write(record, &heading).map_err(Failure::new)?,
            Some((_, "sgf")) => sgf::write(record, &heading),
            _ => return Err(Failure::syntax("expected a file name that ends in .psq or .sgf")),
        };
        args.save_file(text.as_bytes())
    },
};
