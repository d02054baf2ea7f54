//! Expectimax, deepened step by step until a budget of positions is spent.
//!
//! Depth counts the growth of the tile sum: a new 2 takes one step and a new 4 takes two. That cuts unlikely lines
//! short, and gives a position the same depth by every route to it, so stored results are exact.

use super::position::Position;

const MAX_DEPTH: u32 = 24;
/// A step that overruns the budget by this factor is dropped.
const OVERRUN: u32 = 4;

/// The rules and an evaluator for one form of board.
pub trait Model {
    /// The form of board.
    type Position: Position;
    /// The board after each slide, in the order of `Direction::ALL`.
    fn slides(&self, position: Self::Position) -> [Self::Position; 4];
    /// The prospects of a board after a slide and before the new tile: above 0, which is a lost game, and up to 1.
    fn evaluate(&self, position: Self::Position) -> f32;
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    value: f32,
    pass: u32,
}

/// Positions already searched. It is kept between searches only to save allocating it.
#[derive(Default)]
pub struct Table {
    entries: Vec<Entry>,
    pass: u32,
    shift: u32,
}

impl Table {
    /// Forgets everything. The size in use follows from the budget alone, so earlier searches leave no trace.
    fn reset(&mut self, budget: u32) {
        let size = budget.clamp(1 << 10, 1 << 20).next_power_of_two();
        if self.pass == u32::MAX {
            *self = Self::default();
        }
        self.entries.resize(self.entries.len().max(size as usize), Entry::default());
        self.pass += 1;
        self.shift = 64 - size.ilog2();
    }

    fn slot(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }
}

/// One search of one board.
pub struct Search<'a, M> {
    model: &'a M,
    table: &'a mut Table,
    nodes: u32,
    limit: u32,
}

impl<'a, M: Model> Search<'a, M> {
    /// A search that has spent nothing yet.
    pub fn new(model: &'a M, table: &'a mut Table) -> Self {
        Self { model, table, nodes: 0, limit: u32::MAX }
    }

    /// The prospects of each slid board, from the deepest search that about `budget` evaluations pay for.
    pub fn run(mut self, roots: [Option<M::Position>; 4], budget: u32) -> [Option<f32>; 4] {
        let mut values = self.at_depth(roots, 0, budget);
        self.limit = budget * OVERRUN;
        for depth in 1..=MAX_DEPTH {
            let deeper = self.at_depth(roots, depth, budget);
            if self.nodes > self.limit {
                break;
            }
            values = deeper;
            if self.nodes * 2 > budget {
                break;
            }
        }
        values
    }

    fn at_depth(&mut self, roots: [Option<M::Position>; 4], depth: u32, budget: u32) -> [Option<f32>; 4] {
        self.table.reset(budget);
        roots.map(|root| root.map(|root| self.before_tile(root, depth)))
    }

    fn before_tile(&mut self, position: M::Position, depth: u32) -> f32 {
        let key = position.key();
        let slot = self.table.slot(key);
        let entry = self.table.entries[slot];
        if entry.key == key && entry.pass == self.table.pass {
            return entry.value;
        }
        self.nodes += 1;
        let value = if depth == 0 || self.nodes > self.limit {
            self.model.evaluate(position)
        } else {
            let (mut total, mut cells) = (0.0, 0.0);
            for [two, four] in position.spawns() {
                total +=
                    0.9 * self.before_slide(two, depth - 1) + 0.1 * self.before_slide(four, depth.saturating_sub(2));
                cells += 1.0;
            }
            total / cells
        };
        self.table.entries[slot] = Entry { key, value, pass: self.table.pass };
        value
    }

    fn before_slide(&mut self, position: M::Position, depth: u32) -> f32 {
        let slides = self.model.slides(position).into_iter().filter(|&slid| slid != position);
        slides.fold(0.0, |best, slid| self.before_tile(slid, depth).max(best))
    }
}
