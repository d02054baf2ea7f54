//! 32×32 cells in the layout that the kernel steps.

use super::lanes::Lanes;
use crate::tree::{Full, Id, Leaf, Store};

/// Vector `j` holds rows `j`, `j + 8`, `j + 16` and `j + 24`, so the rows above and below are whole vectors too.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Block(pub [Lanes; 8]);

/// Spells out all eight vectors, so that they stay in registers where a loop might not be unrolled.
macro_rules! each_vector {
    (|$index:ident| $value:expr) => {
        each_vector!($index, $value, 0 1 2 3 4 5 6 7)
    };
    ($index:ident, $value:expr, $($at:literal)*) => {
        $crate::engine::kernel::Block([$({ let $index: usize = $at; $value }),*])
    };
}
pub(crate) use each_vector;

impl Block {
    #[inline(always)]
    pub fn empty() -> Self {
        each_vector!(|_at| Lanes::splat(0))
    }

    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        bytemuck::cast::<[u32; 32], _>(std::array::from_fn(|at| row(at / 4 + at % 4 * 8)))
    }

    #[inline(always)]
    pub fn cells_in_row(&self, y: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; 32]>(self)[y % 8 * 4 + y / 8 % 4]
    }

    #[inline(always)]
    pub fn set_row(&mut self, y: usize, cells: u32) {
        bytemuck::cast_mut::<_, [u32; 32]>(self)[y % 8 * 4 + y / 8 % 4] = cells;
    }

    /// An assignment would be `memory.copy`, which leaves the wasm for a call.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        each_vector!(|at| std::mem::replace(&mut self.0[at], other.0[at]));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let [upper, lower] = self.halves();
        (upper | lower).occupied_lanes() == 0
    }

    /// The first four vectors merged, and the last four. The top four rows end up in the first lane of one, and the
    /// bottom four in the last lane of the other.
    #[inline(always)]
    pub fn halves(&self) -> [Lanes; 2] {
        let [a, b, c, d, e, f, g, h] = self.0;
        [a | b | c | d, e | f | g | h]
    }

    /// Visits each live cell as `(x, y)`.
    pub fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        for (vector, lanes) in self.0.iter().enumerate().filter(|(_, lanes)| lanes.occupied_lanes() != 0) {
            let mut cells: u128 = bytemuck::cast(*lanes);
            while cells != 0 {
                let bit = i64::from(cells.trailing_zeros());
                visit(bit % 32, vector as i64 + bit / 32 * 8);
                cells &= cells - 1;
            }
        }
    }

    /// The cells of four leaves.
    #[inline(always)]
    pub fn load(store: &Store, leaves: [Id; 4]) -> Self {
        let halves = |quarter: usize| bytemuck::cast::<Leaf, [Lanes; 2]>(store.leaf(leaves[quarter]));
        let (nw, ne, sw, se) = (halves(0), halves(1), halves(2), halves(3));
        Self([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]]).transposed()
    }

    /// The node for these cells.
    pub fn save(&self, store: &mut Store) -> Result<Id, Full> {
        let halves = self.transposed().0;
        store.join_with(|store, quarter| {
            let first = quarter / 2 * 4 + quarter % 2;
            store.add_leaf(bytemuck::cast([halves[first], halves[first + 2]]))
        })
    }

    /// The middle 16×16 cells.
    #[inline(always)]
    pub fn centre(&self) -> Leaf {
        let halves = each_vector!(|at| self.0[at].leftwards(8)).transposed().0;
        bytemuck::cast([halves[2], halves[4]])
    }

    /// As an 8×8 matrix of 16-bit half rows, this layout is the transpose of the leaves'.
    #[inline(always)]
    fn transposed(&self) -> Self {
        #[inline(always)]
        fn riffle(block: Block) -> Block {
            each_vector!(|at| block.0[at / 2].interleave(block.0[at / 2 + 4])[at % 2])
        }
        riffle(riffle(riffle(*self)))
    }
}
