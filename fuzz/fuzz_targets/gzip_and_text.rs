#![no_main]

use std::io::Write;

// Covers unpacking, text encodings and the search for a pattern among other text.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    gridplay_fuzz::check_reader("", input);
    gridplay_fuzz::check_reader("", &[&[0x1f, 0x8b, 8], input].concat());
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    let header = encoder.write_all(b"3o!").and_then(|()| encoder.finish()).unwrap();
    gridplay_fuzz::check_reader("", &[&header[..10], input].concat());
});
