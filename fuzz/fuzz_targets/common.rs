//! What every reader's target checks.

use gridplay::life::{Format, Life, Pace, ReadOptions};

fn read(bytes: &[u8]) -> Option<Life> {
    let options = ReadOptions { budget: 16 << 20, ..Default::default() };
    Pace::finish(async |pace| Life::read(bytes, options, pace).await).ok().map(|(life, _)| life)
}

/// Reads the input after a start that steers it to one reader. Whatever is accepted must survive being written.
pub fn check_reader(start: &str, input: &[u8]) {
    let Some(mut life) = read(&[start.as_bytes(), input].concat()) else { return };
    if life.population() < 10_000u32.into() && life.bounds().is_none_or(|bounds| bounds.left.bits() < 200) {
        for format in [Format::Rle, Format::Macrocell] {
            if let Ok(text) = life.encode(format) {
                let mut back = read(text.as_bytes()).expect("our own text is readable");
                assert_eq!((back.bounds(), back.population()), (life.bounds(), life.population()));
                assert_eq!((back.rule(), back.generation()), (life.rule(), life.generation()));
            }
        }
    }
}
