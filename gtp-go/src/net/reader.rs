//! The words and weight arrays of a network file, read within limits.

use std::io::{self, BufRead, BufReader, Read, Take};
use std::ops::RangeInclusive;
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;

/// The most weights in a network, well above the largest that KataGo has trained.
const MAX_WEIGHTS: usize = 500_000_000;
/// The most bytes in a file, after decompression.
const MAX_BYTES: u64 = 4 << 30;
/// The longest word, and the longest run of white space.
const MAX_WORD_BYTES: usize = 256;
/// Opens an array of little-endian floats in a `.bin` file.
const BINARY_MARK: &[u8] = b"@BIN@";

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("not a KataGo network: it does not start with a name and a format number")]
    NotANetwork,
    /// A KataGo format that we do not read.
    #[error("the network has format {0}, but only formats 8 to 17 are supported")]
    Format(usize),
    /// A feature of the format that we do not run.
    #[error("the network needs {0}, which is not supported")]
    Unsupported(String),
    /// The file breaks off or contradicts itself.
    #[error("the file is damaged, in {layer:?}: {cause}")]
    Damaged {
        /// The name of the last layer that was reached.
        layer: String,
        /// What is wrong.
        cause: String,
    },
}

pub struct Reader<'a> {
    source: BufReader<Take<Box<dyn Read + 'a>>>,
    word: Vec<u8>,
    layer: String,
    weights_left: usize,
}

impl<'a> Reader<'a> {
    /// Compression, and text or binary weights, are told from the content, not the file's name.
    pub fn new(mut source: impl BufRead + 'a) -> Result<Reader<'a>, ModelError> {
        let gzipped = source.fill_buf().map_err(ModelError::Io)?.starts_with(&[0x1f, 0x8b]);
        let plain: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        Ok(Reader {
            source: BufReader::with_capacity(1 << 16, plain.take(MAX_BYTES)),
            word: Vec::new(),
            layer: "the header".to_owned(),
            weights_left: MAX_WEIGHTS,
        })
    }

    pub fn damaged(&self, cause: impl ToString) -> ModelError {
        ModelError::Damaged { layer: self.layer.clone(), cause: cause.to_string() }
    }

    /// Reads a layer's name, which later errors quote.
    pub fn enter_layer(&mut self) -> Result<(), ModelError> {
        self.layer = self.parse("a layer's name")?;
        Ok(())
    }

    pub fn parse<T: FromStr>(&mut self, what: &str) -> Result<T, ModelError> {
        self.read_word()?;
        str::from_utf8(&self.word).ok().and_then(|word| word.parse().ok()).ok_or_else(|| {
            let found: String = String::from_utf8_lossy(&self.word).chars().take(20).collect();
            self.damaged(format!("expected {what}, found {found:?}"))
        })
    }

    pub fn count(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, ModelError> {
        let (count, (least, most)) = (self.parse(what)?, (*range.start(), *range.end()));
        match count {
            _ if range.contains(&count) => Ok(count),
            _ if least == most => Err(self.damaged(format!("{what} is {count}, not {least}"))),
            _ => Err(self.damaged(format!("{what} is {count}, not from {least} to {most}"))),
        }
    }

    /// Counts weights against the limit for the whole network.
    pub fn charge(&mut self, weights: usize) -> Result<(), ModelError> {
        let too_many = || ModelError::Unsupported(format!("more than {MAX_WEIGHTS} weights"));
        self.weights_left = self.weights_left.checked_sub(weights).ok_or_else(too_many)?;
        Ok(())
    }

    /// Reads `count` finite numbers. Memory grows with what the file holds, not what it claims.
    pub fn floats(&mut self, count: usize) -> Result<Vec<f32>, ModelError> {
        let mut floats: Vec<f32> = Vec::new();
        if self.skip_space()? == Some(BINARY_MARK[0]) {
            let mut chunk = [0; 1 << 14];
            self.read_exact(&mut chunk[..BINARY_MARK.len()])?;
            if !chunk.starts_with(BINARY_MARK) {
                return Err(self.damaged("expected the mark @BIN@"));
            }
            while floats.len() < count {
                let length = ((count - floats.len()) * 4).min(chunk.len());
                self.read_exact(&mut chunk[..length])?;
                make_room(&mut floats, length / 4)?;
                floats.extend(chunk[..length].as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)));
            }
        } else {
            while floats.len() < count {
                make_room(&mut floats, 1)?;
                floats.push(self.parse("a weight")?);
            }
        }
        if !floats.iter().all(|weight| weight.is_finite()) {
            return Err(self.damaged("a weight is not a finite number"));
        }
        floats.shrink_to_fit();
        Ok(floats)
    }

    /// Reads on to the end, which is where gzip checks its sum.
    pub fn finish(mut self) -> Result<(), ModelError> {
        match self.skip_space()? {
            None => Ok(()),
            Some(_) => Err(self.damaged("there is more after the last layer")),
        }
    }

    fn read_word(&mut self) -> Result<(), ModelError> {
        self.word.clear();
        self.skip_space()?.ok_or_else(|| self.failed(io::ErrorKind::UnexpectedEof.into()))?;
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if self.word.len() == MAX_WORD_BYTES {
                return Err(self.damaged(format!("a word is longer than {MAX_WORD_BYTES} bytes")));
            }
            self.word.push(byte);
            self.source.consume(1);
        }
        Ok(())
    }

    /// Returns the first byte that is not white space, without taking it.
    fn skip_space(&mut self) -> Result<Option<u8>, ModelError> {
        for _ in 0..MAX_WORD_BYTES {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() => self.source.consume(1),
                other => return Ok(other),
            }
        }
        Err(self.damaged("a long run of white space"))
    }

    fn peek(&mut self) -> Result<Option<u8>, ModelError> {
        let next = self.source.fill_buf().map(|bytes| bytes.first().copied());
        next.map_err(|error| self.failed(error))
    }

    fn read_exact(&mut self, bytes: &mut [u8]) -> Result<(), ModelError> {
        self.source.read_exact(bytes).map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> ModelError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof if self.source.get_ref().limit() == 0 => {
                ModelError::Unsupported(format!("over {} GB when decompressed", MAX_BYTES >> 30))
            }
            io::ErrorKind::UnexpectedEof => self.damaged("it ends too soon"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => self.damaged(error),
            _ => ModelError::Io(error),
        }
    }
}

/// A small file can unpack to more than the machine has.
fn make_room(floats: &mut Vec<f32>, more: usize) -> Result<(), ModelError> {
    floats.try_reserve(more).map_err(|error| ModelError::Io(error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_bytes_is_not_taken_for_the_end_of_the_file() {
        let mut reader = Reader::new(&b"1 2 3 4"[..]).unwrap();
        reader.source.get_mut().set_limit(4);
        assert!(reader.floats(4).unwrap_err().to_string().contains("4 GB when decompressed"));
    }
}
