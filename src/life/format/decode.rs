//! From a file's bytes to text: gzip, byte-order marks, UTF-16 and UTF-32, and legacy encodings.

use std::borrow::Cow;

use super::{MAX_TEXT_BYTES, gzip};
use crate::life::{Error, Pace, Refusal};

/// Downloads do get gzipped twice. More is refused, as a file can be made to unpack to itself.
const MAX_GZIP_LAYERS: usize = 3;
const OTHER_FILES: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "ZIP"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8", "GIF"),
    (b"%PDF", "PDF"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"\xfd7zXZ", "xz"),
    (b"7z\xbc\xaf", "7z"),
];
/// Windows-1252 from 0x80 to 0x9f. The rest of it is Latin-1.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

pub async fn unpack<'a>(data: &'a [u8], pace: &Pace) -> Result<Cow<'a, [u8]>, Refusal> {
    let mut data = Cow::Borrowed(data);
    for _ in 0..=MAX_GZIP_LAYERS {
        if data.len() > MAX_TEXT_BYTES {
            return Err(Error::InputTooLarge.into());
        }
        if !data.starts_with(gzip::MAGIC) {
            return Ok(data);
        }
        data = Cow::Owned(gzip::gunzip(&data, pace).await?);
    }
    Err(Refusal::GzipLayers)
}

pub fn to_text(bytes: &[u8], decode_legacy: fn(&[u8]) -> Option<String>) -> Result<Cow<'_, str>, Error> {
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::OtherFile((*kind).to_owned()));
    }
    let text = match (wide_encoding(bytes), std::str::from_utf8(bytes)) {
        (Some((width, big_endian)), _) => Cow::Owned(decode_wide(bytes, width, big_endian)),
        (None, Ok(text)) => Cow::Borrowed(text),
        (None, Err(_)) => Cow::Owned(decode_legacy(bytes).unwrap_or_else(|| decode_mixed(bytes))),
    };
    let rare_line_ends = ["\u{85}", "\u{2028}", "\u{2029}", "\u{b}", "\u{c}"];
    let present = |end: &&str| memchr::memmem::find(text.as_bytes(), end.as_bytes()).is_some();
    let present: Vec<&str> = rare_line_ends.into_iter().filter(present).collect();
    Ok(present.into_iter().fold(text, |text, end| Cow::Owned(text.replace(end, "\n"))))
}

/// The bytes in a code unit and their order, from a byte-order mark or else from where the zero bytes fall.
fn wide_encoding(bytes: &[u8]) -> Option<(usize, bool)> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, _, _, 0, 0, ..] => Some((4, false)),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => Some((4, true)),
        [0xff, 0xfe, ..] => Some((2, false)),
        [0xfe, 0xff, ..] => Some((2, true)),
        _ => {
            let units = &bytes.as_chunks::<2>().0[..(bytes.len() / 2).min(4096)];
            let ascii_with_zero_at = |at: usize| units.iter().filter(|unit| unit[at] == 0 && unit[1 - at] != 0).count();
            let (big, little) = (ascii_with_zero_at(0), ascii_with_zero_at(1));
            (big.max(little) >= 2.max(units.len() / 16)).then_some((2, big > little))
        }
    }
}

fn decode_wide(bytes: &[u8], width: usize, big_endian: bool) -> String {
    let add_byte = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
    let units = bytes
        .chunks_exact(width)
        .map(|unit| if big_endian { unit.iter().fold(0, add_byte) } else { unit.iter().rev().fold(0, add_byte) });
    if width == 4 {
        return units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    }
    char::decode_utf16(units.map(|unit| unit as u16)).map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Decides line by line, as a file that several people edited may hold both UTF-8 and Windows-1252.
fn decode_mixed(bytes: &[u8]) -> String {
    let special: Vec<char> = WINDOWS_1252.chars().collect();
    let character = |&byte: &u8| special.get(usize::from(byte).wrapping_sub(0x80)).copied().unwrap_or(byte.into());
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).split_inclusive(|byte| b"\r\n".contains(byte)) {
        match std::str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.extend(line.iter().map(character)),
        }
    }
    text
}
