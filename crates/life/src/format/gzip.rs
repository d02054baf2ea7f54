//! Packing and unpacking gzip in slices, within the limit on a pattern's text.

use std::io::{Chain, Cursor, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::MAX_TEXT_BYTES;
use crate::{Error, Pace};

pub const MAGIC: &[u8] = &[0x1f, 0x8b];
const HAS_HEADER_SUM: u8 = 2;

type MemberDecoder<'a> = GzDecoder<Chain<Cursor<[u8; 4]>, &'a [u8]>>;

/// Packs bytes at a level from 1 (fastest) to 9, as a job that can be paused.
pub async fn gzip(bytes: &[u8], level: u32, pace: &Pace) -> Result<Vec<u8>, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(level));
    for chunk in bytes.chunks(1 << 15) {
        encoder.write_all(chunk).or(Err(Error::Gzip))?;
        pace.spend(20 * u64::from(level) * chunk.len() as u64).await;
    }
    encoder.finish().or(Err(Error::Gzip))
}

pub async fn gunzip(packed: &[u8], pace: &Pace) -> Result<Vec<u8>, Error> {
    let mut rest = packed;
    let mut unpacked = Vec::new();
    let mut buffer = vec![0; 1 << 16];
    // A gzip file may be several joined end to end. `MultiGzDecoder` would refuse padding after the last.
    while rest.starts_with(MAGIC) {
        let mut decoder = member_decoder(rest).ok_or(Error::Gzip)?;
        loop {
            let count = decoder.read(&mut buffer).or(Err(Error::Gzip))?;
            if unpacked.len() + count > MAX_TEXT_BYTES {
                return Err(Error::InputTooLarge);
            }
            unpacked.try_reserve(count).or(Err(Error::OutOfMemory))?;
            unpacked.extend_from_slice(&buffer[..count]);
            pace.report(packed.len() - decoder.get_ref().get_ref().1.len(), packed.len());
            pace.spend(6 * count as u64 + 5000).await;
            if count == 0 {
                break;
            }
        }
        rest = decoder.into_inner().into_inner().1;
    }
    // A pattern and its rule file are opened as one text, also if the pattern is packed.
    if memchr::memmem::find(rest, b"@RULE").is_some() {
        unpacked.extend_from_slice(rest);
    }
    Ok(unpacked)
}

/// A file with a wrong sum of its header opens, as its pattern has a sum of its own. So flate2 is not told of one.
fn member_decoder(member: &[u8]) -> Option<MemberDecoder<'_>> {
    let (&[first, second, method, flags], rest) = member.split_first_chunk()?;
    let mut decoder = GzDecoder::new(Cursor::new([first, second, method, flags & !HAS_HEADER_SUM]).chain(rest));
    if flags & HAS_HEADER_SUM != 0 {
        decoder.get_mut().read_exact(&mut [0; 2]).ok()?;
    }
    Some(decoder)
}
