//! Stand-ins for two things whose usual forms would weigh on the download.

use std::collections::BinaryHeap;

/// The CRC-32 of gzip and PNG. Its table is 1 KB, where the faster one inside `flate2` is 16 KB that do not compress.
pub static CRC_32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// A heapsort: about a tenth of the code of `sort_unstable`, which is compiled anew for each type.
pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}
