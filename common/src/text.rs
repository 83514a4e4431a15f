//! From a file's bytes to text. This comes before any parsing, because in Shift-JIS, GBK and Big5
//! the second byte of a character can be `]` or `\`.

use encoding_rs::{Encoding, UTF_8};

/// Decodes by the byte-order mark, else by SGF's `CA` property, else as UTF-8 with replacements.
/// Every kind of line end becomes a line feed.
pub fn decode(bytes: &[u8]) -> String {
    // Files converted to UTF-8 often keep their old `CA`, so valid UTF-8 is taken as such.
    let declared = if str::from_utf8(bytes).is_ok() { None } else { declared(bytes) };
    declared.unwrap_or(UTF_8).decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    let label = value.split(|&byte| byte == b']').next()?;
    // The label was legible as ASCII, so one that says UTF-16 is wrong.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
