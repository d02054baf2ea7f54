//! Alan Hensel's letters for the ways that a number of neighbours can be arranged.

use super::truth_table::CENTRE;

// A ring holds the eight neighbours clockwise from north, so that turning it is a rotation of bits.
const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const W: u8 = 64;
const NW: u8 = 128;
/// Each ring bit's place in a block's index.
const BLOCK_BITS: [usize; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

/// One member of each class for 1 to 4 neighbours, in alphabetical order.
#[rustfmt::skip]
const CLASSES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N|NE), ('c', NE|SE), ('e', N|E), ('i', N|S), ('k', N|SE), ('n', NE|SW)],
    &[('a', N|NE|E), ('c', NE|SE|SW), ('e', N|E|S), ('i', NW|N|NE), ('j', N|NE|W), ('k', N|E|SW), ('n', N|NE|SE),
      ('q', N|NE|SW), ('r', N|NE|S), ('y', N|SE|SW)],
    &[('a', N|NE|E|SE), ('c', NE|SE|SW|NW), ('e', N|E|S|W), ('i', N|NE|SE|S), ('j', N|NE|S|W), ('k', N|NE|SE|W),
      ('n', N|NE|SE|NW), ('q', N|NE|E|SW), ('r', N|NE|E|S), ('t', NW|N|NE|S), ('w', N|NE|SW|W), ('y', N|NE|SE|SW),
      ('z', N|NE|S|SW)],
];

/// The letters that a neighbour count can take, in alphabetical order. 0 and 8 take none.
pub fn letters(count: usize) -> impl Iterator<Item = char> {
    CLASSES[count.min(8 - count)].iter().map(|&(letter, _)| letter)
}

/// The place among [`letters`] of the arrangement around a block's centre; 0 where there are no letters.
pub fn class_of(block: usize) -> usize {
    let count = (block & !CENTRE).count_ones() as usize;
    let ring = (0..8).fold(0, |ring, bit| ring | (((block >> BLOCK_BITS[bit]) & 1) as u8) << bit);
    let ring = if count > 4 { !ring } else { ring };
    let mirrored = ring.reverse_bits().rotate_left(1);
    let is_turn_of = |member: u8| (0..4).any(|turn| [ring, mirrored].contains(&member.rotate_left(2 * turn)));
    CLASSES[count.min(8 - count)].iter().position(|&(_, member)| is_turn_of(member)).unwrap_or(0)
}
