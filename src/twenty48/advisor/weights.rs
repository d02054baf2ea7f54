//! The trained weights, and the file that holds them.
//!
//! The file is `GP48`, a version byte, the CRC-32 of the rest (little-endian), and a raw DEFLATE stream. That holds
//! the tables in order, each weight zigzag-coded in groups of seven bits, lowest first.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::features::{PATTERNS, STAGES, SYMBOLS};
use crate::checksum::CRC_32;

const MAGIC: &[u8] = b"GP48";
/// Changes with the layout, the features or the unit.
const VERSION: u8 = 1;
/// No weights file is larger than this.
pub const MAX_WEIGHTS_BYTES: usize = 10_000_000;
/// A weight of this size multiplies the odds of surviving by e.
pub const UNIT: i32 = 128;
/// Where the weights of the shapes' first four cells start. Those of the stages come before.
pub const FOURS: usize = STAGES;
/// Where the weights of the shapes' first five cells start.
pub const FIVES: usize = FOURS + PATTERNS / SYMBOLS / SYMBOLS;
/// Where the weights of the whole shapes start.
pub const SIXES: usize = FIVES + PATTERNS / SYMBOLS;
/// The number of weights.
pub const COUNT: usize = SIXES + PATTERNS;

/// Why some bytes are not usable weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as a weights file does, or are too many.
    #[error("these bytes are not advisor weights")]
    NotWeights,
    /// The file is of another version.
    #[error("the advisor weights have version {0}, and this program reads version {VERSION}")]
    Version(u8),
    /// The file is cut off or altered.
    #[error("the advisor weights are damaged")]
    Damaged,
}

/// The file for [`COUNT`] weights.
pub fn encode(weights: impl Iterator<Item = i16>) -> Vec<u8> {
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
    [MAGIC, &[VERSION], &CRC_32.checksum(&body).to_le_bytes(), &body].concat()
}

/// The [`COUNT`] weights in a file.
pub fn decode(file: &[u8]) -> Result<Vec<i16>, WeightsError> {
    let rest = file.strip_prefix(MAGIC).filter(|_| file.len() <= MAX_WEIGHTS_BYTES).ok_or(WeightsError::NotWeights)?;
    match rest {
        [VERSION, a, b, c, d, body @ ..] if CRC_32.checksum(body).to_le_bytes() == [*a, *b, *c, *d] => {
            inflate(body).ok_or(WeightsError::Damaged)
        }
        [VERSION, ..] | [] => Err(WeightsError::Damaged),
        [version, ..] => Err(WeightsError::Version(*version)),
    }
}

/// Works in small pieces, because WebAssembly never gives memory back.
fn inflate(body: &[u8]) -> Option<Vec<i16>> {
    let (mut stream, mut buffer) = (DeflateDecoder::new(body), [0; 1 << 14]);
    let mut weights = Vec::with_capacity(COUNT);
    let (mut code, mut shift) = (0u32, 0);
    loop {
        let length = stream.read(&mut buffer).ok()?;
        if length == 0 {
            return (weights.len() == COUNT && shift == 0).then_some(weights);
        }
        for &byte in &buffer[..length] {
            code |= u32::from(byte & 0x7f) << shift;
            shift += 7;
            if weights.len() == COUNT || shift > 21 {
                return None;
            }
            if byte < 0x80 {
                let zigzag = u16::try_from(code).ok()?;
                weights.push((zigzag >> 1) as i16 ^ -((zigzag & 1) as i16));
                (code, shift) = (0, 0);
            }
        }
    }
}
