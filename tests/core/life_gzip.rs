//! Reading patterns that are gzipped.

use std::io::Write;
use std::pin::pin;
use std::task::{Context, Waker};

use gridplay::life::{Life, OpenOptions, Pace};

use crate::check;
use crate::life_formats::{SAMPLES, assert_refused, read};
use crate::life_model::{cells_of, parse};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[check]
fn gzip_headers_are_skipped_and_any_damage_is_noticed() {
    let text = SAMPLES[0].as_bytes();
    let builder = flate2::GzBuilder::new().filename("glider.rle").comment("a note").extra([1, 0, 0, 2]);
    let mut encoder = builder.write(Vec::new(), flate2::Compression::best());
    encoder.write_all(text).unwrap();
    let named = encoder.finish().unwrap();
    let mut summed = gzip(text);
    summed[3] |= 2;
    summed.splice(10..10, (crc32fast::hash(&summed[..10]) as u16).to_le_bytes());
    for file in [named, summed] {
        assert_eq!(cells_of(&mut read(&file).unwrap().0), cells_of(&mut parse(SAMPLES[0])));
        (2..file.len()).for_each(|length| assert_refused(&file[..length], "gzip"));
        for at in file.len() - 20..file.len() {
            let mut damaged = file.clone();
            damaged[at] ^= 1;
            assert_refused(&damaged, "gzip");
        }
    }
}

/// A gzip file with these optional fields in its header.
fn gzip_with_fields(bytes: &[u8], flags: u8, fields: &[u8]) -> Vec<u8> {
    let mut file = gzip(bytes);
    file[3] = flags;
    file.splice(10..10, fields.iter().copied());
    file
}

#[check]
fn every_mix_of_gzip_header_fields_is_read_and_bad_ones_are_refused() {
    let text = SAMPLES[0].as_bytes();
    let longest_name = [&[b'n'; 65_535][..], b"\0"].concat();
    let optional: [(u8, &[u8]); 3] = [(4, b"\x03\0\0\x1f\x8b"), (8, &longest_name), (16, b"caf\xe9\0")];
    for flags in 0..32 {
        let mut fields: Vec<u8> =
            optional.iter().filter(|(flag, _)| flags & flag != 0).flat_map(|(_, field)| *field).copied().collect();
        if flags & 2 != 0 {
            let header = &gzip_with_fields(text, flags, &fields)[..10 + fields.len()];
            fields.extend((crc32fast::hash(header) as u16).to_le_bytes());
        }
        let (mut life, _) = read(&gzip_with_fields(text, flags, &fields)).unwrap();
        assert_eq!(cells_of(&mut life), cells_of(&mut parse(SAMPLES[0])), "flags {flags}");
    }
    for reserved in [32, 64, 128] {
        assert_refused(&gzip_with_fields(text, reserved, &[]), "gzip");
    }
    assert!(read(&gzip_with_fields(text, 2, b"no")).is_ok(), "the header's own sum says nothing of the pattern");
    let mut not_deflate = gzip(text);
    not_deflate[2] = 7;
    assert_refused(&not_deflate, "gzip");
}

#[check]
fn gzip_members_are_joined_and_what_follows_the_last_is_ignored() {
    let (start, end) = SAMPLES[0].as_bytes().split_at(60);
    let first = [gzip(b""), gzip(start), gzip(b"")].concat();
    let file = [first.clone(), gzip_with_fields(end, 8, b"end.rle\0")].concat();
    let after_a_gap = [&[0][..], &gzip(b"x = 1, y = 1\no!")].concat();
    for tail in [&b""[..], b"\0", &[0; 512], b"\r\n", b"\x1f", b"-- sent by mail", &after_a_gap] {
        let (mut life, notes) = read(&[&file, tail].concat()).unwrap();
        assert_eq!((cells_of(&mut life), notes), (cells_of(&mut parse(SAMPLES[0])), vec![]), "{tail:?}");
    }
    // Once a member has begun, it must be whole.
    for length in first.len() + 2..file.len() {
        assert_refused(&file[..length], "gzip");
    }
    for at in first.len() - 8..first.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1;
        assert_refused(&damaged, "gzip");
    }
}

#[check]
fn a_large_gzip_file_is_unpacked_in_slices() {
    let file = gzip(&vec![b' '; 8 << 20]);
    let (options, pace) = (OpenOptions::default(), Pace::default());
    let mut job = pin!(Life::open(&file, &options, &pace));
    let mut reached = 0.0;
    for _ in 0..10 {
        assert!(job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        assert!(reached <= pace.progress() && pace.progress() < 1.0);
        reached = pace.progress();
    }
    assert!(reached > 0.0);
}
