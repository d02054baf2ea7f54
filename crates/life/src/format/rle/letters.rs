//! The letters for states: `A` to `X` are 1 to 24, and each further prefix adds 24.

const LETTERS: u64 = 24;

/// RLE's first prefix. MCell's is `a`.
pub const FIRST_PREFIX: u8 = b'p';

/// The state that a capital stands for after the `prefixes`th prefix, or after none for 0.
pub fn state_of(prefixes: u8, letter: u8) -> Option<u64> {
    (b'A'..=b'X').contains(&letter).then(|| LETTERS * u64::from(prefixes) + u64::from(letter - b'A') + 1)
}

/// Spells a state as RLE does: its prefix, if it has one, and its letter.
pub fn spelling(state: u8) -> (Option<char>, char) {
    let Some(before) = state.checked_sub(1) else { return (None, '.') };
    let (prefixes, letter) = (before / LETTERS as u8, before % LETTERS as u8);
    (prefixes.checked_sub(1).map(|prefix| (FIRST_PREFIX + prefix).into()), (b'A' + letter).into())
}
