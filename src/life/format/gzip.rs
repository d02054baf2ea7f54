//! The gzip wrapper (RFC 1952) around DEFLATE. That of `flate2` would bring its large CRC table into the download.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::MAX_TEXT_BYTES;
use crate::compact::CRC_32;
use crate::life::{Error, Pace};

pub const MAGIC: &[u8] = &[0x1f, 0x8b];
/// DEFLATE, with no optional field, no time and an unknown system.
const PLAIN_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
const HAS_HEADER_SUM: u8 = 2;
const HAS_EXTRA: u8 = 4;
const HAS_NAME: u8 = 8;
const HAS_COMMENT: u8 = 16;

/// Packs bytes at a level from 1 (fastest) to 9, as a job that can be paused.
pub async fn gzip(bytes: &[u8], level: u32, pace: &Pace) -> Result<Vec<u8>, Error> {
    let (mut encoder, mut sum) = (DeflateEncoder::new(PLAIN_HEADER.to_vec(), Compression::new(level)), CRC_32.digest());
    for piece in bytes.chunks(1 << 15) {
        encoder.write_all(piece).or(Err(Error::Gzip))?;
        sum.update(piece);
        pace.spend(20 * u64::from(level) * piece.len() as u64).await;
    }
    let mut packed = encoder.finish().or(Err(Error::Gzip))?;
    packed.extend(trailer(sum.finalize(), bytes.len()));
    Ok(packed)
}

pub async fn gunzip(packed: &[u8], pace: &Pace) -> Result<Vec<u8>, Error> {
    let (mut rest, mut unpacked, mut buffer) = (packed, Vec::new(), vec![0; 1 << 16]);
    // A gzip file may be several joined end to end.
    while rest.starts_with(MAGIC) {
        let mut decoder = DeflateDecoder::new(after_header(rest).ok_or(Error::Gzip)?);
        let (start, mut sum) = (unpacked.len(), CRC_32.digest());
        loop {
            let count = decoder.read(&mut buffer).or(Err(Error::Gzip))?;
            if unpacked.len() + count > MAX_TEXT_BYTES {
                return Err(Error::InputTooLarge);
            }
            unpacked.try_reserve(count).or(Err(Error::OutOfMemory))?;
            unpacked.extend_from_slice(&buffer[..count]);
            sum.update(&buffer[..count]);
            pace.report(packed.len() - decoder.get_ref().len(), packed.len());
            pace.spend(6 * count as u64 + 5000).await;
            if count == 0 {
                break;
            }
        }
        rest =
            decoder.into_inner().strip_prefix(&trailer(sum.finalize(), unpacked.len() - start)).ok_or(Error::Gzip)?;
    }
    Ok(unpacked)
}

fn after_header(file: &[u8]) -> Option<&[u8]> {
    let (&[_, _, 8, flags @ 0..32, ..], mut rest) = file.split_first_chunk::<10>()? else { return None };
    if flags & HAS_EXTRA != 0 {
        let (length, extra) = rest.split_first_chunk()?;
        rest = extra.get(u16::from_le_bytes(*length).into()..)?;
    }
    for _ in 0..(flags & (HAS_NAME | HAS_COMMENT)).count_ones() {
        rest = &rest[memchr::memchr(0, rest)? + 1..];
    }
    rest.get(if flags & HAS_HEADER_SUM != 0 { 2 } else { 0 }..)
}

fn trailer(sum: u32, length: usize) -> [u8; 8] {
    (u64::from(sum) | (length as u64) << 32).to_le_bytes()
}
