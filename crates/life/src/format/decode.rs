//! From a file's bytes to text: gzip, encodings and line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{MAX_TEXT_BYTES, gzip};
use crate::{Error, Pace};

/// Downloads do get gzipped twice. More is refused, as a file can be made to unpack to itself.
const MAX_GZIP_LAYERS: usize = 3;
/// How files start that are not patterns, so that a message can say what they are.
const OTHER_FILES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "ZIP"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8", "GIF"),
    (b"%PDF", "PDF"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"\xfd7zXZ", "xz"),
    (b"7z\xbc\xaf", "7z"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];
/// An encoding is guessed from this many bytes, since the detector is slow.
const GUESSED_BYTES: usize = 1 << 16;

/// Undoes any gzip, and refuses a file that is too large or is known not to be a pattern.
pub async fn unpack<'a>(data: &'a [u8], pace: &Pace) -> Result<Cow<'a, [u8]>, Error> {
    let mut data = Cow::Borrowed(data);
    for _ in 0..=MAX_GZIP_LAYERS {
        if data.len() > MAX_TEXT_BYTES {
            return Err(Error::InputTooLarge);
        }
        if let Some((_, kind)) = OTHER_FILES.iter().find(|(magic, _)| data.starts_with(magic)) {
            return Err(Error::OtherFile((*kind).to_owned()));
        }
        if !data.starts_with(gzip::MAGIC) {
            return Ok(data);
        }
        data = Cow::Owned(gzip::gunzip(&data, pace).await?);
    }
    Err(Error::GzipLayers)
}

/// The text, if the bytes need no decoding. UTF-16 of ASCII is valid UTF-8 too, but has a zero in its first two bytes.
pub fn as_utf8(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|_| !matches!(bytes, [0, ..] | [_, 0, ..]))
}

/// Decodes UTF-8, UTF-16, or the legacy encoding that chardetng guesses.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(text) = as_utf8(bytes) {
        return text.into();
    }
    let encoding = match bytes {
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ => guess_encoding(&bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..]),
    };
    // A byte-order mark overrules the guess.
    encoding.decode(bytes).0
}

/// Often only a pattern's name is not ASCII, which is too little for the detector alone. So it gets a Western domain as
/// a hint, and a Japanese one if the text then holds a Japanese word.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(GUESSED_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let [western, japanese] = [b"fr", b"jp"].map(|domain| detector.guess(Some(domain), Utf8Detection::Allow));
    let marks: Vec<char> = japanese.decode(sample).0.chars().chain(['\n']).collect();
    let is_japanese = |mark: char| matches!(mark, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}');
    // Accented letters can pass as kanji, but those are alone or inside a Western word.
    let is_word = |three: &[char]| is_japanese(three[0]) && is_japanese(three[1]) && !three[2].is_ascii_lowercase();
    // The sample may end in the middle of a character.
    let is_sound = !marks[..marks.len().saturating_sub(2)].contains(&char::REPLACEMENT_CHARACTER);
    if is_sound && marks.windows(3).any(is_word) { japanese } else { western }
}

/// Replaces the line ends that the readers do not look for.
pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let is_present = |end: &&str| memchr::memmem::find(text.as_bytes(), end.as_bytes()).is_some();
    let rare_line_ends = ["\u{85}", "\u{2028}", "\u{2029}", "\u{b}", "\u{c}"].into_iter().filter(is_present);
    rare_line_ends.fold(text.into(), |text, end| text.replace(end, "\n").into())
}
