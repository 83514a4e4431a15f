//! Files that a command or an option names.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::{Args, Failure};

/// The largest file that is read: about 100,000 games of Go or Reversi.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// Where what a user asks to keep goes: `BOYI_HOME`, or else the platform's data folder. It may not
/// exist yet.
pub fn data_folder() -> io::Result<PathBuf> {
    if let Some(home) = std::env::var_os("BOYI_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let unknown = |cause| io::Error::other(format!("set BOYI_HOME: {cause}"));
    Ok(choose_native_strategy().map_err(unknown)?.data_dir().join("boyi"))
}

/// Reads a whole file, unless it is too large or, like some devices, endless.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len())
}

/// Reads all of standard input, as if it were a file.
pub fn read_input() -> io::Result<Vec<u8>> {
    read_limited(io::stdin().lock(), 0)
}

fn read_limited(mut source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    if expected <= MAX_FILE_BYTES {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(expected as usize)?;
        source.by_ref().take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        if source.read(&mut [0])? == 0 {
            bytes.shrink_to_fit();
            return Ok(bytes);
        }
    }
    Err(io::Error::other(format!("larger than {} MB", MAX_FILE_BYTES >> 20)))
}

/// Writes a file under another name and then renames it, so that whatever happens, there is the
/// whole of the old file or the whole of the new. A link stays a link, and permissions stay.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("not an ordinary file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

/// Checks, before long work on `input`, that each output has a folder to go to and would replace
/// neither the input nor another output.
pub fn check_outputs<'a>(
    input: &Path,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> io::Result<()> {
    let mut taken: Vec<_> = fs::canonicalize(input).into_iter().collect();
    for output in outputs {
        let refuse = |cause: &dyn Display| {
            io::Error::other(format!("cannot write {}: {cause}", output.display()))
        };
        let folder = Path::new(".").join(output.parent().unwrap_or(output));
        let folder = fs::canonicalize(folder).map_err(|cause| refuse(&cause))?;
        let path = fs::canonicalize(output)
            .unwrap_or_else(|_| folder.join(output.file_name().unwrap_or_default()));
        if path.is_dir() {
            return Err(refuse(&"it is a folder"));
        } else if taken.contains(&path) {
            return Err(refuse(&"it is the input or another output"));
        }
        taken.push(path);
    }
    Ok(())
}

impl Args<'_> {
    /// Takes the argument `FILE`, written as for [`Args::load_file`], and writes `bytes` there.
    pub fn save_file(self, bytes: &[u8]) -> Result<(), Failure> {
        let path = file_name(self.rest())?;
        write_file(path.as_ref(), bytes).map_err(|cause| cannot("save", path, cause))
    }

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
        let path = file_name(path)?;
        let bytes = read_file(path.as_ref()).map_err(|cause| cannot("load", path, cause))?;
        load(&bytes, number).map_err(|cause| cannot("load", path, cause))
    }
}

fn file_name(text: &str) -> Result<&str, Failure> {
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text) {
        "" => Err(Failure::syntax("missing file name")),
        name => Ok(name),
    }
}

fn cannot(verb: &str, path: &str, cause: impl Display) -> Failure {
    let cause = crate::text::printable(&cause.to_string());
    Failure::new(format!("cannot {verb} file: {path:.200}: {cause}"))
}
