//! The ways to turn and mirror a pattern that leave its behaviour as it is.

use super::islands::Cell;
use crate::rule::TruthTable;
use crate::{Lattice, Rule};

#[derive(Clone, Copy)]
pub struct Orientation {
    is_hexagonal: bool,
    is_mirrored: bool,
    turns: u8,
}

impl Orientation {
    /// The square's eight, or the hexagon's twelve. The first changes nothing.
    pub fn of_lattice(lattice: Lattice) -> Vec<Self> {
        let is_hexagonal = lattice == Lattice::Hexagonal;
        let both = |turns| [false, true].map(|is_mirrored| Self { is_hexagonal, is_mirrored, turns });
        (0..if is_hexagonal { 6 } else { 4 }).flat_map(both).collect()
    }

    /// Lists the orientations of a rule's lattice under which the rule is the same.
    pub fn of_rule(rule: &Rule) -> Vec<Self> {
        let mut all = Self::of_lattice(rule.lattice());
        if rule.may_be_anisotropic() {
            let phases = rule.phases();
            all.retain(|orientation| phases.iter().all(|table| orientation.keeps(table)));
        }
        all
    }

    pub fn apply(self, (x, y): Cell) -> Cell {
        let turn = |(x, y): Cell, _| if self.is_hexagonal { (x - y, x) } else { (-y, x) };
        (0..self.turns).fold(if self.is_mirrored { (y, x) } else { (x, y) }, turn)
    }

    fn keeps(self, table: &TruthTable) -> bool {
        let moved_bit = |at: i64| {
            let (x, y) = self.apply((at % 3 - 1, at / 3 - 1));
            // The two corners that a hexagon ignores are turned out of the block.
            if x.abs().max(y.abs()) > 1 { 0 } else { 256 >> (3 * (y + 1) + x + 1) }
        };
        let moved = |block: usize| (0..9).filter(|at| block & (256 >> at) != 0).map(moved_bit).sum::<usize>();
        *table == TruthTable::from_fn(|block| table.get(moved(block)))
    }
}
