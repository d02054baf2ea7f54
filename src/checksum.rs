//! The checksum of every stored format.

/// The CRC-32 of gzip and PNG. Its table is 1 KB, where the faster one inside `flate2` is 16 KB that do not compress.
pub static CRC_32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
