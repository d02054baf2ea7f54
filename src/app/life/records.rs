//! Reading the database's records.

use super::context::{Context, Errand};
use super::kept::Kept;
use crate::app::stored::keys::SET_ASIDE;
use crate::checksum::CRC_32;

/// A record's contents. One that cannot be read is set aside.
pub fn read(key: &str, bytes: &[u8], context: &mut Context) -> Option<Kept> {
    let kept = Kept::decode(bytes);
    if let Err(why) = kept {
        set_aside(key, bytes.to_vec(), context);
        context.warn(why.set_aside_notice());
    }
    kept.ok()
}

/// Moves a record to a key where nothing overwrites it.
pub fn set_aside(key: &str, bytes: Vec<u8>, context: &mut Context) {
    // Over the whole of a sealed record, with its own sum at the end, the sum would be the same for all.
    let sum = CRC_32.checksum(&bytes[..bytes.len() / 2]);
    context.errand(Errand::WriteRecord(format!("{SET_ASIDE}{sum:08x}.{key}"), Some(bytes)));
    context.errand(Errand::WriteRecord(key.to_owned(), None));
}
