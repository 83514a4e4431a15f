//! The French federation's WTHOR database: a header of 16 bytes, then 68 for each game. Its players
//! and tournaments are numbers, whose names are in files of their own.

use std::path::Path;
use std::{fs, io};

use encoding_rs::WINDOWS_1252;

use super::{Header, RecordError, append, check_standard};
use crate::game::Record;
use crate::protocol::read_file;
use crate::reversi::{Move, Position, Square};

const HEADER: usize = 16;
const GAME: usize = 68;
/// A game opens with its tournament, its players and two scores.
const MOVES_AT: usize = 8;
/// The bytes of a name in a `.JOU` file and in a `.TRN` file.
const PLAYER: usize = 20;
const TOURNAMENT: usize = 26;

/// A header starts with the century and a date, as bytes that no text starts with.
pub fn recognise(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER && matches!(bytes, [19..=21, 0..=99, 0..=12, 0..=31, ..])
}

/// A file of games, with the bytes of its `.JOU` and `.TRN` files if it has them.
pub struct Database {
    games: Vec<u8>,
    players: Vec<u8>,
    tournaments: Vec<u8>,
}

impl Database {
    pub fn new(games: Vec<u8>) -> Database {
        Database { games, players: Vec::new(), tournaments: Vec::new() }
    }

    /// Reads the names for the games of `path` from the files beside it.
    pub fn read_names(&mut self, path: &Path) -> io::Result<()> {
        (self.players, self.tournaments) = (names(path, "jou")?, names(path, "trn")?);
        Ok(())
    }

    /// Each game's bytes. An error ends the list.
    pub fn games(&self) -> impl Iterator<Item = Result<&[u8], RecordError>> {
        let bytes = &self.games;
        let count = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
        // Old files give the size as 0.
        let size = Some(bytes[12]).filter(|&size| size != 0).map(|size| size.to_string());
        let other_size = check_standard(size.as_deref(), None).err();
        let whole =
            bytes[HEADER..].chunks_exact(GAME).take(if other_size.is_some() { 0 } else { count });
        let next = whole.len() + 1;
        let cut = || RecordError::Damaged(format!("the file ends before game {next} does"));
        whole.map(Ok).chain(other_size.or((next <= count).then(cut)).map(Err))
    }

    pub fn header(&self, game: &[u8]) -> Header {
        let number = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let name = |file: &[u8], length: usize, kind: &str, number: u16| {
            let start = HEADER + usize::from(number) * length;
            let name = file.get(start..start + length).and_then(|s| s.split(|&b| b == 0).next());
            name.map_or(format!("{kind} {number}"), |name| WINDOWS_1252.decode(name).0.into())
        };
        let [black, white] =
            [2, 4].map(|at| name(&self.players, PLAYER, "player", number(game, at)));
        let event = name(&self.tournaments, TOURNAMENT, "tournament", number(game, 0));
        let result = format!("{}-{}", game[6], 64_u8.saturating_sub(game[6]));
        Header::new([&black, &white, &event, &number(&self.games, 10).to_string(), &result])
    }
}

/// The file with this extension that has the name of `games`, or else is called `WTHOR`; in any case.
fn names(games: &Path, extension: &str) -> io::Result<Vec<u8>> {
    let folder = Path::new(".").join(games.parent().unwrap_or(games));
    let files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    let called = |name: &Path| {
        let name = name.with_extension(extension);
        files
            .iter()
            .find(|file| name.file_name().is_some_and(|s| s.eq_ignore_ascii_case(file.file_name())))
    };
    let Some(file) = called(games).or(called(Path::new("wthor"))) else { return Ok(Vec::new()) };
    let fail = |cause: &dyn std::fmt::Display| {
        io::Error::other(format!("{}: {cause}", file.file_name().display()))
    };
    let mut bytes = read_file(&file.path()).map_err(|cause| fail(&cause))?;
    // No game can refer to more.
    bytes.truncate(HEADER + (TOURNAMENT << u16::BITS));
    bytes.shrink_to_fit();
    if recognise(&bytes) { Ok(bytes) } else { Err(fail(&"not a WTHOR file of names")) }
}

pub fn replay(game: &[u8]) -> Result<Record<Position>, RecordError> {
    let codes = &game[MOVES_AT..];
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut record = Record::default();
    for &code in &codes[..length] {
        let [column, row] = [code % 10, code / 10].map(|line| usize::from(line).wrapping_sub(1));
        match Square::new(column, row) {
            Some(square) => append(&mut record, None, Ok(Move::Place(square)))?,
            None => append(&mut record, None, Err(&format!("the code {code}")))?,
        }
    }
    Ok(record)
}
