//! Samples a field into a small grid of states. A block of cells shows one of them, and a live one if it has any.

use super::tree::{EMPTY, LEAF_LEVEL, LayerIds, Store};
use super::{Life, Window, shade};

impl Life {
    /// Like [`sample`](Self::sample), in the shades of [`shade::of_state`].
    pub fn sample_states(&self, window: Window) -> Vec<u8> {
        let mut sampler =
            StateSampler { store: &self.store, window, shades: vec![shade::DEAD; window.columns * window.rows] };
        // Below this level, positions in the window fit in small integers.
        for square in self.store.squares(self.tree(), window.level + 8, window.area()) {
            let (x, y) = ((square.x >> window.level) - window.left, (square.y >> window.level) - window.top);
            sampler.visit(self.store.stack_at(&self.now.cells, square), square.level, x as isize, y as isize);
        }
        self.mark_outside(&mut sampler.shades, window);
        sampler.shades
    }
}

struct StateSampler<'a> {
    store: &'a Store,
    window: Window,
    shades: Vec<u8>,
}

impl StateSampler<'_> {
    fn visit(&mut self, stack: LayerIds, level: u32, x: isize, y: isize) {
        let side = 1 << level.saturating_sub(self.window.level);
        let (columns, rows) = (self.window.columns as isize, self.window.rows as isize);
        if stack[0] == EMPTY || x + side <= 0 || y + side <= 0 || x >= columns || y >= rows {
            return;
        }
        if level == LEAF_LEVEL {
            return self.visit_leaf(stack, x, y);
        }
        let quarters = self.store.quarter_stacks(stack);
        if level <= self.window.level {
            // The second layer holds the even states, so a square that differs from it has an odd one.
            let best = quarters.into_iter().max_by_key(|quarter| (quarter[0] != quarter[1], quarter[0] != EMPTY));
            return self.visit(best.unwrap_or(stack), level - 1, x, y);
        }
        for (at, quarter) in (0..).zip(quarters) {
            self.visit(quarter, level - 1, x + (at & 1) * (side / 2), y + (at >> 1) * (side / 2));
        }
    }

    fn visit_leaf(&mut self, stack: LayerIds, x: isize, y: isize) {
        let block = 1 << self.window.level.min(LEAF_LEVEL);
        let visible =
            |at: isize, count: usize| (-at).max(0) as usize..(count as isize - at).min(16 / block as isize) as usize;
        // State 1 first, then the other odd states, then the even, each from the lowest; and 0 last.
        let ranks = self.store.leaf_states(stack).map(|state| state.wrapping_sub(1).rotate_right(1));
        let columns = visible(x, self.window.columns);
        for row in visible(y, self.window.rows) {
            let mut best = [u8::MAX; 16];
            for ranks in ranks.as_chunks::<16>().0[row * block..][..block].iter() {
                best = std::array::from_fn(|at| best[at].min(ranks[at]));
            }
            let start = (y + row as isize) as usize * self.window.columns + x.max(0) as usize;
            for (shade, ranks) in
                self.shades[start..start + columns.len()].iter_mut().zip(best.chunks(block).skip(columns.start))
            {
                let rank = ranks.iter().copied().min().unwrap_or(u8::MAX);
                *shade = shade::of_state(rank.rotate_left(1).wrapping_add(1));
            }
        }
    }
}
