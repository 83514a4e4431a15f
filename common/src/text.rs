//! From a file's bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, CoderResult, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
    WINDOWS_1252,
};

/// How much of a file the guess at its encoding looks at.
const SAMPLE_BYTES: usize = 1 << 16;

/// The likeliest of the [`readings`].
pub fn decode(bytes: &[u8]) -> String {
    readings(bytes).next().unwrap_or_default()
}

/// The texts that the bytes may be, the likeliest first; there is at least one. Every kind of line
/// end becomes a line feed.
///
/// A byte-order mark settles the matter, and so does valid UTF-8, since files converted to that
/// often keep their old label. Otherwise SGF's `CA` comes first, then a guess from the content.
pub fn readings(bytes: &[u8]) -> impl Iterator<Item = String> {
    let encodings = certain(bytes).map_or_else(|| plausible(bytes), |encoding| vec![encoding]);
    encodings.into_iter().map(|encoding| with_line_feeds(read(encoding, bytes).0))
}

/// The text, and whether any bytes were invalid. Room is made as it is needed, since the most that
/// a large file could need is three times its size.
fn read(encoding: &'static Encoding, mut bytes: &[u8]) -> (String, bool) {
    let (mut decoder, mut text, mut is_damaged) = (encoding.new_decoder(), String::new(), false);
    loop {
        text.reserve_exact(bytes.len() + 2 * char::MAX_LEN_UTF8);
        let (result, taken, replaced) = decoder.decode_to_string(bytes, &mut text, true);
        (bytes, is_damaged) = (&bytes[taken..], is_damaged || replaced);
        if result == CoderResult::InputEmpty {
            return (text, is_damaged);
        }
    }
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

fn certain(bytes: &[u8]) -> Option<&'static Encoding> {
    let unmarked = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ if bytes.is_ascii() && bytes.windows(3).any(|start| start == b"\x1b$B") => {
            Some(ISO_2022_JP)
        }
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    };
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(unmarked)
}

fn plausible(bytes: &[u8]) -> Vec<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let guess = detector.guess(None, Utf8Detection::Deny);

    // Servers cut names to length in the middle of a character.
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    let mut encodings: Vec<_> = (sound > 2 * broken).then_some(UTF_8).into_iter().collect();
    // Any bytes are valid in the last.
    for encoding in
        declared(bytes).into_iter().chain([guess, GBK, SHIFT_JIS, BIG5, EUC_KR, WINDOWS_1252])
    {
        if !encodings.contains(&encoding) && !read(encoding, bytes).1 {
            encodings.push(encoding);
        }
    }
    encodings.extend(declared(bytes).filter(|encoding| !encodings.contains(encoding)));
    encodings
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    let label = value.split(|&byte| byte == b']').next()?;
    // The label was legible as ASCII, so one that says UTF-16 is wrong.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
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
