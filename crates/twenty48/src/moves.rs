//! A list of moves, packed four to a byte so that saving a long game is a plain copy.

use super::Direction;

/// Directions in the order they were played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    len: usize,
    /// The first move is in the lowest two bits. Bits past `len` are zero.
    packed: Vec<u8>,
}

impl Moves {
    /// The inverse of [`packed`](Self::packed). Returns `None` if the bytes do not hold exactly `len` moves.
    pub fn from_packed(len: usize, packed: &[u8]) -> Option<Self> {
        let mut moves = Self { len, packed: packed.to_vec() };
        moves.truncate(len);
        (packed.len() == len.div_ceil(4)).then_some(moves)
    }

    /// The moves, two bits each.
    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The move at an index.
    pub fn get(&self, index: usize) -> Option<Direction> {
        (index < self.len).then(|| Direction::ALL[usize::from((self.packed[index / 4] >> (index % 4 * 2)) & 3)])
    }

    /// Every move, in order.
    pub fn iter(&self) -> impl Iterator<Item = Direction> + '_ {
        (0..self.len).filter_map(|index| self.get(index))
    }

    /// Adds a move at the end.
    pub fn push(&mut self, direction: Direction) {
        self.packed.resize(self.len / 4 + 1, 0);
        self.packed[self.len / 4] |= (direction as u8) << (self.len % 4 * 2);
        self.len += 1;
    }

    /// Keeps only the first `len` moves.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.packed.truncate(self.len.div_ceil(4));
        if let Some(partial) = self.packed.get_mut(self.len / 4) {
            *partial &= (1 << (self.len % 4 * 2)) - 1;
        }
    }
}
