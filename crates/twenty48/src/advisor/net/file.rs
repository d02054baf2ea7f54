//! The file that holds trained weights.
//!
//! The file is `GP48`, a version byte, the CRC-32 of the rest (little-endian), and a raw DEFLATE stream. That holds
//! the weights in order, each zigzag-coded in groups of seven bits, lowest first.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

const MAGIC: &[u8] = b"GP48";
/// No weights file is larger than this.
pub const MAX_WEIGHTS_BYTES: usize = 10_000_000;

/// The version says what a file's numbers mean. A change of the layout, the features or the unit needs a new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileVersion {
    /// An n-tuple network, which is read and no longer made.
    Tuples = 1,
    /// A [`Net`](super::Net).
    Rows = 2,
}

/// Why some bytes are not usable weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The bytes do not start as a weights file does, or there are too many of them.
    #[error("these bytes are not advisor weights")]
    NotWeights,
    /// The file is of another version.
    #[error("the advisor weights have version {0}, and this program reads versions 1 and 2")]
    Version(u8),
    /// The file is cut off or altered.
    #[error("the advisor weights are damaged")]
    Damaged,
}

/// Makes the file for some weights.
pub fn encode(version: FileVersion, weights: impl Iterator<Item = i16>) -> Vec<u8> {
    let mut plain = Vec::new();
    for weight in weights {
        let mut code = (weight << 1 ^ weight >> 15) as u16;
        while code >= 0x80 {
            plain.push(code as u8 | 0x80);
            code >>= 7;
        }
        plain.push(code as u8);
    }
    let mut body = Vec::new();
    DeflateEncoder::new(&plain[..], Compression::default()).read_to_end(&mut body).expect("memory can be read");
    [MAGIC, &[version as u8], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Reads a file's version.
pub fn version(file: &[u8]) -> Result<FileVersion, WeightsError> {
    let rest = file.strip_prefix(MAGIC).filter(|_| file.len() <= MAX_WEIGHTS_BYTES).ok_or(WeightsError::NotWeights)?;
    match rest.first() {
        Some(1) => Ok(FileVersion::Tuples),
        Some(2) => Ok(FileVersion::Rows),
        Some(&other) => Err(WeightsError::Version(other)),
        None => Err(WeightsError::Damaged),
    }
}

/// Fills `weights` from a file, which must hold just as many.
pub fn decode<'a>(
    file: &[u8],
    expected: FileVersion,
    weights: impl Iterator<Item = &'a mut i16>,
) -> Result<(), WeightsError> {
    let is_expected = version(file)? == expected;
    match file[MAGIC.len() + 1..].split_first_chunk() {
        Some((checksum, body)) if is_expected && crc32fast::hash(body).to_le_bytes() == *checksum => {
            inflate(body, weights).ok_or(WeightsError::Damaged)
        }
        _ => Err(WeightsError::Damaged),
    }
}

/// Works in small pieces, because WebAssembly never gives memory back.
fn inflate<'a>(body: &[u8], mut weights: impl Iterator<Item = &'a mut i16>) -> Option<()> {
    let (mut stream, mut buffer) = (DeflateDecoder::new(body), [0; 1 << 14]);
    let (mut code, mut shift) = (0u32, 0);
    loop {
        let length = stream.read(&mut buffer).ok()?;
        if length == 0 {
            return (weights.next().is_none() && shift == 0).then_some(());
        }
        for &byte in &buffer[..length] {
            code |= u32::from(byte & 0x7f) << shift;
            shift += 7;
            if shift > 21 {
                return None;
            }
            if byte < 0x80 {
                let zigzag = u16::try_from(code).ok()?;
                *weights.next()? = (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16);
                (code, shift) = (0, 0);
            }
        }
    }
}
