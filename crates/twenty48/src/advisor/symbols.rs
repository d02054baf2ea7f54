//! How the tiles of a 4×4 board look to the advisor's networks.

/// What a cell can look like to a network.
pub const SYMBOLS: usize = 12;
/// Tiles from this exponent up are known only by their rank among such tiles, so that what is learnt on the way to
/// 4096 also serves on the way to 32768.
pub const FIRST_RANKED: usize = 8;

/// The symbol for each exponent, for each set of ranked tiles.
pub static SYMBOL_OF: [[u8; 16]; 1 << (16 - FIRST_RANKED)] = {
    let mut table = [[0; 16]; 1 << (16 - FIRST_RANKED)];
    let mut index = 0;
    while index < table.len() * 16 {
        let (ranked, exponent) = (index / 16, index % 16);
        let symbol = match exponent.checked_sub(FIRST_RANKED) {
            Some(place) => FIRST_RANKED + (ranked % (1 << place)).count_ones() as usize,
            None => exponent,
        };
        table[ranked][exponent] = if symbol < SYMBOLS { symbol } else { SYMBOLS - 1 } as u8;
        index += 1;
    }
    table
};

/// A bit for each exponent that the cells hold.
#[inline(always)]
pub fn present(cells: &[u8; 16]) -> u16 {
    cells.iter().fold(0_u32, |present, &exponent| present | 1 << exponent) as u16
}

/// Each cell's symbol.
#[inline(always)]
pub fn symbols(cells: &[u8; 16], present: u16) -> [u8; 16] {
    let symbol_of = &SYMBOL_OF[usize::from(present >> FIRST_RANKED)];
    cells.map(|exponent| symbol_of[usize::from(exponent & 15)])
}
