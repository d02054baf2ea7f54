//! The neighbourhoods of Larger than Life.

use crate::Lattice;

const LETTERS: &[u8] = b"MNC2BD+X*#HA3LG";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Lettered(u8),
    /// A weight for each cell of the square, in reading order.
    Weights(Vec<i8>),
}

impl Shape {
    /// Reads what follows a rule's `N`, in upper case.
    pub fn read(text: &str, range: i32) -> Option<(Self, Lattice)> {
        let cells = (2 * range as usize + 1).pow(2);
        let (&kind, rest) = text.as_bytes().split_first()?;
        let (digits, lattice) = match (kind, rest) {
            (b'H' | b'A' | b'3', _) => (rest, Lattice::Hexagonal),
            (b'L', _) => (rest, Lattice::Triangular),
            (b'@' | b'W', [digits @ .., b'H']) => (digits, Lattice::Hexagonal),
            (b'@' | b'W', [digits @ .., b'L']) => (digits, Lattice::Triangular),
            _ => (rest, Lattice::Square),
        };
        let digits = hex_digits(digits)?;
        let signed = |value: u8, sign: u8| if value & sign == 0 { value as i8 } else { -((value ^ sign) as i8) };
        let shape = match kind {
            b'@' if 4 * digits.len() == cells - 1 => {
                let bits = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| ((digit >> bit) & 1) as i8));
                let mut weights: Vec<i8> = bits.collect();
                weights.insert(cells / 2, 0);
                Self::Weights(weights)
            }
            b'W' if digits.len() == cells => Self::Weights(digits.iter().map(|&digit| signed(digit, 8)).collect()),
            b'W' if digits.len() == 2 * cells => {
                Self::Weights(digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 128)).collect())
            }
            _ if digits.is_empty() && LETTERS.contains(&kind) => Self::Lettered(kind),
            _ => return None,
        };
        Some((shape, lattice))
    }

    /// Returns the weight of the cell at an offset, which must be within reach.
    pub fn weight(&self, range: i32, x: i32, y: i32) -> i64 {
        let letter = match self {
            Self::Weights(weights) => return weights[((y + range) * (2 * range + 1) + x + range) as usize].into(),
            Self::Lettered(b'G') => return ((range + 1 - x.abs()) * (range + 1 - y.abs())).into(),
            Self::Lettered(letter) => letter,
        };
        let (is_straight, is_diagonal) = (x == 0 || y == 0, x.abs() == y.abs());
        let is_neighbour = match letter {
            b'N' => x.abs() + y.abs() <= range,
            b'C' => x * x + y * y <= range * range + range,
            b'2' => x * x + y * y <= range * range,
            b'B' => (x + y) % 2 != 0,
            b'D' => (x + y) % 2 == 0,
            b'+' => is_straight,
            b'X' => is_diagonal,
            b'*' => is_straight || is_diagonal,
            b'#' => x.abs() == 1 || y.abs() == 1,
            b'H' => (x - y).abs() <= range,
            b'A' => is_straight || x == y,
            b'3' => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            b'L' => x.abs() <= if y >= 0 { 2 * range - y } else { 2 * range + y + 1 },
            _ => true,
        };
        (is_neighbour && (x, y) != (0, 0)).into()
    }
}

pub fn hex_digits(digits: &[u8]) -> Option<Vec<u8>> {
    digits.iter().map(|&digit| char::from(digit).to_digit(16).map(|value| value as u8)).collect()
}
