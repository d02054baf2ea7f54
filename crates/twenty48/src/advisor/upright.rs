//! One way up for each board, so that a network has only one of its eight images to learn.

use crate::Board;

/// The exponents of a board of `SIZE`, by row, turned and mirrored so that its weight lies towards the first corner and
/// along the first row. All eight images of a board give the same.
#[inline]
pub fn upright<const SIZE: usize>(board: &Board) -> [[u8; SIZE]; SIZE] {
    let exponents = &board.exponents()[..SIZE * SIZE];
    let (mut across, mut down) = (0, 0);
    for (cell, &exponent) in exponents.iter().enumerate() {
        let value = 1_i64 << exponent & !1;
        across += value * (SIZE as i64 - 1 - 2 * (cell % SIZE) as i64);
        down += value * (SIZE as i64 - 1 - 2 * (cell / SIZE) as i64);
    }
    // The bits of an image's number mirror the board, turn it upside down, and exchange its rows and columns.
    let fits = |&image: &usize| {
        let (across, down) = ([across, -across][image & 1], [down, -down][image >> 1 & 1]);
        across >= 0 && down >= 0 && if image < 4 { across <= down } else { down <= across }
    };
    let cells = |image: usize| {
        let (last, size) = (SIZE as isize - 1, SIZE as isize);
        let [(left, rightwards), (top, downwards)] =
            [[(0, 1), (last, -1)][image & 1], [(0, size), (last * size, -size)][image >> 1 & 1]];
        let (by_row, by_column) = if image < 4 { (downwards, rightwards) } else { (rightwards, downwards) };
        let mut cells = [[0; SIZE]; SIZE];
        for (row, cells) in (0..).zip(&mut cells) {
            for (column, cell) in (0..).zip(cells) {
                *cell = exponents[(left + top + row * by_row + column * by_column) as usize];
            }
        }
        cells
    };
    (0..8).filter(fits).map(cells).max().unwrap_or_else(|| cells(0))
}
