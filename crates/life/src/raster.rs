//! Samples a field into a small grid of shades, at a cost that follows the grid and not the population.

use serde::{Deserialize, Serialize};

use super::tree::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use super::{Life, Piece, Rect};

/// What a sample shows. Painting turns each into a colour.
pub mod shade {
    /// The cell is dead, and stays so.
    pub const DEAD: u8 = 0;
    /// The cell is live, and stays so where the next generation is shown too.
    pub const LIVE: u8 = 1;
    /// The cell is live now and dead next.
    pub const DYING: u8 = 2;
    /// The cell is dead now and live next.
    pub const BORN: u8 = 3;
    /// The cell is beyond a bounded grid.
    pub const OUTSIDE: u8 = 4;
    /// A live cell of a piece that is about to be put down.
    pub const PREVIEW: u8 = 5;
    /// The cell is dead now, and live in the generation that a ghost shows.
    pub const GHOST: u8 = 6;
    /// The cell is live both now and in the generation that a ghost shows.
    pub const GHOST_ON_LIVE: u8 = 7;
    /// The first of eight shades for the age of a live cell, each twice as old as the one before.
    pub const AGE: u8 = 8;
    /// The shades from here to 255 show the square root of the live share of a block of cells.
    pub const DENSITY: u8 = 16;

    /// Returns a state's shade in a picture of states, which has no ages or densities. The last few states share one.
    pub fn of_state(state: u8) -> u8 {
        if state == 0 { DEAD } else { state.saturating_add(AGE - 1) }
    }

    /// Whether a shade stands for at least one live cell.
    pub fn is_live(shade: u8) -> bool {
        shade == LIVE || shade == DYING || shade >= GHOST_ON_LIVE
    }
}

/// A grid of square blocks, each 2^`level` cells wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// A block is 2 to this power wide, so 0 gives one sample for each cell.
    pub level: u32,
    /// The first column, counted in blocks from the origin.
    pub left: i128,
    /// The first row, counted in blocks from the origin.
    pub top: i128,
    /// The number of samples across.
    pub columns: usize,
    /// The number of samples down.
    pub rows: usize,
}

impl Window {
    /// The cells that it covers.
    pub fn area(&self) -> Rect {
        let (left, top) = (self.left << self.level, self.top << self.level);
        Rect::new(left, top, (self.columns as i128) << self.level, (self.rows as i128) << self.level)
    }

    /// The finest window of at most `side` samples either way that shows all of `area`.
    pub fn around(area: Rect, side: usize) -> Self {
        let at = |level: u32| {
            let (left, top) = (area.left >> level, area.top >> level);
            let size = |first: i128, end: i128| (((end - 1) >> level) - first + 1).clamp(1, side as i128 + 1) as usize;
            Self { level, left, top, columns: size(left, area.right), rows: size(top, area.bottom) }
        };
        (0..127).map(at).find(|window| window.columns.max(window.rows) <= side).unwrap_or_default()
    }
}

impl Life {
    /// Returns one shade for each block of the window, row by row.
    pub fn sample(&mut self, window: Window) -> Vec<u8> {
        let tree = self.tree();
        let mut shades = sample_tree(&mut self.store, tree, window);
        self.mark_outside(&mut shades, window);
        shades
    }

    /// Like [`sample`](Self::sample) at level 0, and also shows which cells are about to die or be born.
    pub fn sample_with_next(&mut self, window: Window) -> Vec<u8> {
        let (tree, columns) = (self.tree(), window.columns + 2);
        let padded = Window { left: window.left - 1, top: window.top - 1, columns, rows: window.rows + 2, level: 0 };
        let mut cells = sample_tree(&mut self.store, tree, padded);
        self.show_across_seams(&mut cells, padded);
        let table = self.rule().phases()[usize::from(self.generation().bit(0))];
        let shade_of: Vec<u8> = (0..512)
            .map(|block| {
                [shade::DEAD, shade::BORN, shade::DYING, shade::LIVE][(block >> 3) & 2 | usize::from(table.get(block))]
            })
            .collect();
        let mut shades = Vec::with_capacity(window.columns * window.rows);
        for y in 0..window.rows {
            let [above, here, below] = [0, 1, 2].map(|row| &cells[(y + row) * columns..][..columns]);
            let blocks = (0..columns).scan(0, |block: &mut usize, x| {
                *block = (*block << 1) & 0b110_110_110 | usize::from(above[x] << 6 | here[x] << 3 | below[x]);
                Some(shade_of[*block])
            });
            shades.extend(blocks.skip(2));
        }
        self.mark_outside(&mut shades, window);
        shades
    }

    /// Marks where a piece's cells would fall with its top-left corner at `(x, y)`.
    #[track_caller]
    pub fn preview(&mut self, piece: &Piece, (x, y): (i128, i128), window: Window, shades: &mut [u8]) {
        let tree = piece.cells_in(self).tree();
        let moved = Window { left: window.left - (x >> window.level), top: window.top - (y >> window.level), ..window };
        for (shade, sample) in shades.iter_mut().zip(sample_tree(&mut self.store, tree, moved)) {
            if sample != shade::DEAD && *shade != shade::OUTSIDE {
                *shade = shade::PREVIEW;
            }
        }
    }

    /// Fills the ring just outside a bounded grid with the cells that are seen there.
    fn show_across_seams(&self, cells: &mut [u8], window: Window) {
        let (topology, area) = (self.rule().topology(), window.area());
        let (grid, ring) = (topology.grid(), topology.grid().grown(1).intersection(&area));
        let rows = [grid.top - 1, grid.bottom].into_iter().flat_map(|y| (ring.left..ring.right).map(move |x| (x, y)));
        let columns =
            [grid.left - 1, grid.right].into_iter().flat_map(|x| (ring.top..ring.bottom).map(move |y| (x, y)));
        for (x, y) in rows.chain(columns).filter(|&(x, y)| area.contains(x, y)) {
            let source = i64::try_from(x).ok().zip(i64::try_from(y).ok()).and_then(|(x, y)| topology.source(x, y));
            let at = (y - area.top) as usize * window.columns + (x - area.left) as usize;
            cells[at] = source.is_some_and(|(x, y)| self.is_live(x.into(), y.into())).into();
        }
    }

    pub(super) fn mark_outside(&self, shades: &mut [u8], window: Window) {
        let grid = self.rule().topology().grid();
        let span = |first: i128, end: i128, origin: i128, count: usize| {
            let index = |block: i128| (block - origin).clamp(0, count as i128) as usize;
            index(first >> window.level)..index(((end - 1) >> window.level) + 1)
        };
        let (columns, rows) = (
            span(grid.left, grid.right, window.left, window.columns),
            span(grid.top, grid.bottom, window.top, window.rows),
        );
        for (y, row) in shades.chunks_mut(window.columns.max(1)).enumerate() {
            let inside = if rows.contains(&y) { columns.clone() } else { 0..0 };
            row[..inside.start].fill(shade::OUTSIDE);
            row[inside.end..].fill(shade::OUTSIDE);
        }
    }
}

fn density_shade(density: f32) -> u8 {
    if density == 0.0 {
        shade::DEAD
    } else {
        shade::DENSITY + (density.sqrt() * f32::from(u8::MAX - shade::DENSITY)) as u8
    }
}

fn sample_tree(store: &mut Store, tree: Tree, window: Window) -> Vec<u8> {
    // Below this level, positions in the window fit in small integers.
    let squares: Vec<_> = store.squares(tree, window.level + 8, window.area()).collect();
    let block_cells = 1 << (2 * window.level.min(LEAF_LEVEL));
    let by_count = (0..=block_cells)
        .map(|count| if window.level == 0 { count as u8 } else { density_shade(count as f32 / block_cells as f32) });
    let mut sampler = ShadeSampler {
        store,
        window,
        by_count: by_count.collect(),
        shades: vec![shade::DEAD; window.columns * window.rows],
    };
    for square in squares {
        let (x, y) = ((square.x >> window.level) - window.left, (square.y >> window.level) - window.top);
        sampler.visit(square.id, square.level, x as isize, y as isize);
    }
    sampler.shades
}

struct ShadeSampler<'a> {
    store: &'a mut Store,
    window: Window,
    /// The shade of a block no larger than a leaf, by its population.
    by_count: Vec<u8>,
    shades: Vec<u8>,
}

impl ShadeSampler<'_> {
    fn visit(&mut self, id: Id, level: u32, x: isize, y: isize) {
        let side = 1 << level.saturating_sub(self.window.level);
        if x + side <= 0 || y + side <= 0 || x >= self.window.columns as isize || y >= self.window.rows as isize {
            return;
        }
        if level <= self.window.level {
            // A square smaller than the block is a whole quadrant, so nothing else shares the block.
            let density = self.store.density(id, level) * 0.25f32.powi((self.window.level - level).min(8) as i32);
            self.shades[y as usize * self.window.columns + x as usize] = density_shade(density);
        } else if level == LEAF_LEVEL {
            match self.window.level {
                0 => self.visit_leaf::<1>(id, x, y),
                1 => self.visit_leaf::<2>(id, x, y),
                2 => self.visit_leaf::<4>(id, x, y),
                _ => self.visit_leaf::<8>(id, x, y),
            }
        } else {
            for (quarter, child) in (0..4).zip(self.store.children(id)).filter(|&(_, child)| child != EMPTY) {
                self.visit(child, level - 1, x + (quarter & 1) * (side / 2), y + (quarter >> 1) * (side / 2));
            }
        }
    }

    fn visit_leaf<const BLOCK: usize>(&mut self, id: Id, x: isize, y: isize) {
        let (leaf, side) = (self.store.leaf(id), (16 / BLOCK) as isize);
        let visible = |at: isize, count: usize| (-at).max(0) as usize..(count as isize - at).min(side) as usize;
        let columns = visible(x, self.window.columns);
        for row in visible(y, self.window.rows) {
            let cells = &leaf[row * BLOCK..][..BLOCK];
            if cells.iter().all(|&cells| cells == 0) {
                continue;
            }
            let start = (y + row as isize) as usize * self.window.columns + x.max(0) as usize;
            for (shade, column) in self.shades[start..start + columns.len()].iter_mut().zip(columns.clone()) {
                let block = cells.iter().fold(0u64, |block, &cells| {
                    block << BLOCK | (u64::from(cells) >> (column * BLOCK)) & ((1 << BLOCK) - 1)
                });
                *shade = self.by_count[block.count_ones() as usize];
            }
        }
    }
}
