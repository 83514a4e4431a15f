//! The file of a solved game, which holds a byte for each position.
//!
//! A line names the game and the version, as in `Boyi Watermelon table 1`. Then come the number of
//! bytes that follow in eight bytes and their CRC-32 in four, both little-endian, and those bytes.
//! The file is checked when it is opened and is read from the disk after that, so it takes no memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use common::protocol::write_file;

const BUFFER_BYTES: usize = 1 << 18;

/// What a file must be.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The game's name.
    pub game: &'static str,
    /// It changes with the order of the positions, or the meaning of a byte.
    pub version: u32,
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a table of {0}")]
    Foreign(&'static str),
    /// It is from another version of the program.
    #[error("its version is {0}, and this program reads version {1}")]
    Version(u32, u32),
    /// It was cut short, or added to.
    #[error("it is damaged: its length is wrong")]
    Length,
    /// Its content has changed.
    #[error("it is damaged: its checksum is wrong")]
    Checksum,
}

impl Format {
    fn title(self) -> String {
        format!("Boyi {} table ", self.game)
    }

    /// Writes a file, whole or not at all.
    pub fn write(self, path: &Path, values: &[u8]) -> io::Result<()> {
        let line = format!("{}{}\n", self.title(), self.version);
        let (length, checksum) = (values.len() as u64, crc32fast::hash(values));
        let parts = [line.as_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), values];
        write_file(path, &parts.concat())
    }

    /// Opens a file, and checks all of it.
    pub fn open(self, path: &Path) -> Result<Tablebase, Unusable> {
        let (mut file, mut line) =
            (BufReader::with_capacity(BUFFER_BYTES, File::open(path)?), Vec::new());
        file.by_ref().take(100).read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line);
        let version = line.strip_prefix(&self.title()).and_then(|rest| rest.trim().parse().ok());
        match version.ok_or(Unusable::Foreign(self.game))? {
            version if version != self.version => {
                return Err(Unusable::Version(version, self.version));
            }
            _ => {}
        }

        let (mut length, mut checksum) = ([0; 8], [0; 4]);
        let is_read =
            file.read_exact(&mut length).and_then(|()| file.read_exact(&mut checksum)).is_ok();
        let (start, length) = (file.stream_position()?, u64::from_le_bytes(length));
        if !is_read || start.checked_add(length) != Some(file.get_ref().metadata()?.len()) {
            return Err(Unusable::Length);
        }
        let mut hasher = crc32fast::Hasher::new();
        while let count @ 1.. = file.fill_buf()?.len() {
            hasher.update(file.buffer());
            file.consume(count);
        }
        if hasher.finalize() != u32::from_le_bytes(checksum) {
            return Err(Unusable::Checksum);
        }
        Ok(Tablebase { file: file.into_inner(), start, length })
    }
}

/// An open file.
#[derive(Debug)]
pub struct Tablebase {
    file: File,
    start: u64,
    length: u64,
}

impl Tablebase {
    /// How many bytes it holds.
    pub fn positions(&self) -> u64 {
        self.length
    }

    /// The byte of the position with this number.
    pub fn get(&mut self, number: u64) -> io::Result<u8> {
        let mut byte = [0];
        self.file.seek(SeekFrom::Start(self.start + number))?;
        self.file.read_exact(&mut byte).map(|()| byte[0])
    }
}
