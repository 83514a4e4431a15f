//! A file of any number of games, whose format is told from its content.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use super::wthor::{self, Database};
use super::{Header, RecordError, ggf, pgn, sgf, transcript};
use crate::game::Record;
use crate::protocol::read_file;
use crate::records::sgf::{self as brackets, Node};
use crate::reversi::Position;

/// The games of a file.
///
/// ```
/// use common::Color::White;
/// use common::reversi::records::Archive;
///
/// let archive = Archive::new(b"Ann vs Bo\nf5d6c3\nCy vs Di\nf5f6e6");
/// let second = archive.games().nth(1).unwrap()?;
/// assert_eq!(second.header().players[White], "Di");
/// assert_eq!(second.record()?.moves().len(), 3);
/// # Ok::<(), common::reversi::records::RecordError>(())
/// ```
pub struct Archive(Content);

enum Content {
    Wthor(Database),
    Text(String),
}

/// A game of an [`Archive`]. Its moves may yet prove to be illegal.
pub struct Stored<'a>(Source<'a>);

enum Source<'a> {
    Wthor(&'a Database, &'a [u8]),
    Bracketed(Vec<Node<'a>>),
    Pgn(pgn::Game<'a>),
    Transcript(Header, Result<Record<Position>, RecordError>),
}

impl Archive {
    /// Takes a file's bytes.
    pub fn new(bytes: &[u8]) -> Archive {
        Archive(if wthor::recognise(bytes) {
            Content::Wthor(Database::new(bytes.to_vec()))
        } else {
            Content::Text(crate::text::decode(bytes))
        })
    }

    /// Reads a file. WTHOR's names are taken from the `.JOU` and `.TRN` files beside it.
    pub fn open(path: &Path) -> io::Result<Archive> {
        let mut archive = Archive::new(&read_file(path)?);
        if let Content::Wthor(database) = &mut archive.0 {
            database.read_names(path)?;
        }
        Ok(archive)
    }

    /// The games in order. An error means that the rest of the file cannot be read, and comes last.
    pub fn games(&self) -> impl Iterator<Item = Result<Stored<'_>, RecordError>> {
        let sources: Box<dyn Iterator<Item = Result<Source<'_>, RecordError>>> = match &self.0 {
            Content::Wthor(all) => Box::new(all.games().map(|game| Ok(Source::Wthor(all, game?)))),
            Content::Text(text) if brackets::games(text).next().is_some() => {
                Box::new(brackets::games(text).map(|nodes| Ok(Source::Bracketed(nodes?))))
            }
            Content::Text(text) if pgn::recognise(text) => {
                Box::new(pgn::games(text).map(Source::Pgn).map(Ok))
            }
            Content::Text(text) => Box::new(
                transcript::games(text).map(|(header, game)| Ok(Source::Transcript(header, game))),
            ),
        };
        sources.map(|source| source.map(Stored))
    }

    /// The game with this number.
    pub fn game(&self, number: NonZeroUsize) -> Result<Stored<'_>, RecordError> {
        let mut games = 0;
        for game in self.games() {
            games += 1;
            if games == number.get() || game.is_err() {
                return game;
            }
        }
        Err(RecordError::NoSuchGame { games })
    }
}

impl Stored<'_> {
    /// Who played it, and where.
    pub fn header(&self) -> Header {
        match &self.0 {
            Source::Wthor(database, game) => database.header(game),
            Source::Bracketed(nodes) => Header::of_nodes(nodes),
            Source::Pgn(game) => game.header(),
            Source::Transcript(header, _) => header.clone(),
        }
    }

    /// Plays its moves.
    pub fn record(self) -> Result<Record<Position>, RecordError> {
        match self.0 {
            Source::Wthor(_, game) => wthor::replay(game),
            Source::Bracketed(nodes) if ggf::recognise(&nodes) => Ok(ggf::replay(&nodes)?.record),
            Source::Bracketed(nodes) => sgf::replay(&nodes),
            Source::Pgn(game) => game.replay(),
            Source::Transcript(_, record) => record,
        }
    }
}
