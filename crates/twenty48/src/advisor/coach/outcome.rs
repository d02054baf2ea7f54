//! What one slide does, and what can be seen on the board that it leaves. A set of cells is a `u64`, with a bit a cell.

use crate::advisor::position::Position;
use crate::{Board, Direction};

/// Smaller tiles come and go too quickly to explain anything.
pub const NOTABLE_TILE: u64 = 16;

/// A board after a slide and before the new tile.
pub struct SlideOutcome {
    pub board: Board,
    /// The tile that started in cell `i` ends in cell `ends[i]`.
    pub ends: Vec<usize>,
    /// Each merge has the face value of the two tiles before it, and the cell that they went to.
    merges: Vec<(u64, usize)>,
}

impl SlideOutcome {
    pub fn new(board: &Board, direction: Direction) -> Self {
        let (mut ends, mut merges): (Vec<_>, _) = ((0..board.exponents().len()).collect(), Vec::new());
        let slide = board.trace_slide(direction, |travel| {
            ends[travel.from] = travel.to;
            if travel.merges {
                merges.push((board.value(travel.from), travel.to));
            }
        });
        Self { board: slide.board, ends, merges }
    }

    /// The cells with this face value. The value 0 gives the empty cells.
    pub fn cells_of(&self, tile: u64) -> u64 {
        self.cells_where(|cell| self.board.value(cell) == tile)
    }

    /// The largest tile that was merged with another, or 0, and the cells of the tiles that such merges made.
    pub fn largest_merge(&self) -> (u64, u64) {
        let tile = self.merges.iter().map(|merge| merge.0).max().unwrap_or(0);
        (tile, self.cells_where(|cell| self.merges.contains(&(tile, cell))))
    }

    /// The number of pairs that a next slide could merge, across or down, and their cells.
    pub fn pairs(&self) -> (u8, u64) {
        let pairs = self.lined_up();
        (pairs.len() as u8, pairs.iter().fold(0, |cells, pair| cells | pair.1))
    }

    /// The face value of the largest pair that a next slide could merge, or 0, and its cells.
    pub fn largest_pair(&self) -> (u64, u64) {
        self.lined_up().into_iter().max().unwrap_or_default()
    }

    /// The cells where a tile of this value touches a tile of half the value.
    pub fn links(&self, tile: u64) -> u64 {
        let is_link = |cell, other| [(tile, tile / 2), (tile / 2, tile)].contains(&(self.board.value(cell), other));
        self.cells_where(|cell| self.neighbours(cell).any(|other| is_link(cell, other)))
    }

    /// The tiles that touch only tiles at least four times their size.
    pub fn buried(&self) -> u64 {
        let is_buried = |cell, tile| tile > 0 && self.neighbours(cell).all(|other| other >= 4 * tile);
        self.cells_where(|cell| is_buried(cell, self.board.value(cell)))
    }

    /// The number of rows and columns whose tiles neither rise nor fall all the way, and their cells.
    pub fn disordered_lines(&self) -> (u8, u64) {
        let is_disordered = |line: &Vec<usize>| {
            let tiles = || line.iter().map(|&cell| self.board.value(cell));
            !tiles().is_sorted() && !tiles().rev().is_sorted()
        };
        let lines: Vec<_> = self.lines().filter(is_disordered).collect();
        (lines.len() as u8, lines.iter().flatten().fold(0, |cells, cell| cells | 1 << cell))
    }

    /// The number of places where a tile touches one at least eight times its size, and those tiles' cells.
    pub fn steep_steps(&self) -> (u8, u64) {
        let steps = |cell: usize, is_step: fn(u64, u64) -> bool| {
            let tile = self.board.value(cell);
            self.neighbours(cell).filter(|&other| tile.min(other) > 0 && is_step(tile, other)).count()
        };
        let count: usize = (0..self.ends.len()).map(|cell| steps(cell, |tile, other| other >= 8 * tile)).sum();
        let is_either_way = |tile: u64, other: u64| tile.max(other) >= 8 * tile.min(other);
        (count as u8, self.cells_where(|cell| steps(cell, is_either_way) > 0))
    }

    /// The chance that the new tile ends the game.
    pub fn percent_lost(&self) -> u8 {
        self.percent_with_new_tile(|board| board.slides() == [board; 4])
    }

    /// The chance that the new tile leaves some moves, and that each takes the largest tile out of the corners.
    pub fn percent_forced_from_corner(&self) -> u8 {
        self.percent_with_new_tile(|board| {
            let slides = board.slides();
            slides != [board; 4] && slides.iter().all(|slid| *slid == board || !slid.is_top_in_corner())
        })
    }

    fn percent_with_new_tile(&self, holds: impl Fn(Board) -> bool) -> u8 {
        let percents =
            self.board.spawns().map(|[two, four]| 90 * usize::from(holds(two)) + 10 * usize::from(holds(four)));
        let room = self.board.room().max(1);
        ((percents.sum::<usize>() + room / 2) / room) as u8
    }

    fn cells_where(&self, holds: impl Fn(usize) -> bool) -> u64 {
        (0..self.ends.len()).filter(|&cell| holds(cell)).fold(0, |cells, cell| cells | 1 << cell)
    }

    /// The face values beside a cell.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = u64> {
        let size = self.board.size();
        let touches =
            move |other: &usize| (other / size).abs_diff(cell / size) + (other % size).abs_diff(cell % size) == 1;
        (0..self.ends.len()).filter(touches).map(|other| self.board.value(other))
    }

    /// The cells that hold tiles, for each row and column.
    fn lines(&self) -> impl Iterator<Item = Vec<usize>> {
        let size = self.board.size();
        let line = move |(first, stride): (usize, usize)| {
            (0..size).map(|place| first + place * stride).filter(|&cell| self.board.value(cell) > 0).collect()
        };
        (0..size).flat_map(move |line| [(line * size, 1), (line, size)]).map(line)
    }

    /// Each pair's face value and cells. Three in a row are one pair, as a slide merges them.
    fn lined_up(&self) -> Vec<(u64, u64)> {
        let mut pairs = Vec::new();
        for line in self.lines() {
            let runs = line.chunk_by(|&a, &b| self.board.value(a) == self.board.value(b));
            let twos = runs.flat_map(|run| run.chunks_exact(2));
            pairs.extend(twos.map(|two| (self.board.value(two[0]), 1 << two[0] | 1 << two[1])));
        }
        pairs
    }
}
