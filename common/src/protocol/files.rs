//! Files that a command or an option names.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Args, Failure};

/// Far above any collection of games.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a whole file, unless it is absurdly large or, like some devices, endless.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("larger than {} MB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

impl Args<'_> {
    /// Takes the arguments `FILE [N]`, and gives `load` the file's bytes and the number.
    ///
    /// The name may hold spaces, with or without the double quotes that GoGui adds.
    pub fn load_file<T, E: Display>(
        self,
        load: impl FnOnce(&[u8], Option<usize>) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let (path, number) = match self.rest().rsplit_once(' ') {
            Some((path, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
                (path.trim_end(), Some(number.parse().unwrap_or(usize::MAX)))
            }
            _ => (self.rest(), None),
        };
        let path = path.strip_prefix('"').and_then(|path| path.strip_suffix('"')).unwrap_or(path);
        if path.is_empty() {
            return Err(Failure::syntax("missing file name"));
        }
        let cannot = |cause: String| {
            Failure::new(format!(
                "cannot load file: {path:.200}: {}",
                cause.replace(char::is_control, " ")
            ))
        };
        let bytes = read_file(path.as_ref()).map_err(|cause| cannot(cause.to_string()))?;
        load(&bytes, number).map_err(|cause| cannot(cause.to_string()))
    }
}
