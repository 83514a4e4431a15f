//! From a file's bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8};

/// How much of a file the detector looks at, from its first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 16;

/// A file's text, with every kind of line end made a line feed.
///
/// The encoding is that of the byte-order mark or of SGF's `CA`, else UTF-8, else the detector's
/// guess. Bytes that are invalid in it become U+FFFD.
pub fn decode(mut bytes: &[u8]) -> String {
    // The decoder looks for the mark itself. Room is made as it is needed, since the most that a
    // large file could need is three times its size.
    let (mut decoder, mut text) = (encoding(bytes).new_decoder(), String::new());
    loop {
        text.reserve_exact(bytes.len() + 2 * char::MAX_LEN_UTF8);
        match decoder.decode_to_string(bytes, &mut text, true) {
            (CoderResult::InputEmpty, ..) => return with_line_feeds(text),
            (CoderResult::OutputFull, taken, _) => bytes = &bytes[taken..],
        }
    }
}

/// The one reading that [`decode`] gives.
pub fn readings(bytes: &[u8]) -> impl Iterator<Item = String> {
    std::iter::once_with(|| decode(bytes))
}

/// Makes every kind of line end a line feed, without a second copy of the text.
fn with_line_feeds(text: String) -> String {
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let pair = [std::mem::replace(&mut previous, *byte), *byte];
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        pair != *b"\r\n"
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// Text from a file, made fit for one line of a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    // A file that was converted to UTF-8 often keeps its old label.
    if ascii < bytes.len() && str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    declared(bytes).unwrap_or_else(|| {
        let sample = &bytes[..bytes.len().min(ascii + SAMPLE_BYTES)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(sample, sample.len() == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    let label = value.split(|&byte| byte == b']').next()?;
    // The label was legible as ASCII, so one that says UTF-16 is wrong.
    Encoding::for_label(label).filter(|&encoding| encoding.output_encoding() == encoding)
}

/// The text with full-width letters, digits, punctuation and spaces made plain, as a Chinese keyboard
/// types them.
///
/// ```
/// assert_eq!(common::text::plain("ｃ２－ｄ３　５：９"), "c2-d3 5:9");
/// ```
pub fn plain(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}
