//! Why one cell lives or dies. It is read from the rule's table, so it holds in any rule.

use serde::{Deserialize, Serialize};

use super::Life;
use super::rule::{CENTRE, NEIGHBOURHOODS};

/// One of the cells that another's next state depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Neighbour {
    /// Its place in the 3×3 block, in reading order.
    pub place: u8,
    /// The neighbour's position, which may be across a seam.
    pub cell: (i128, i128),
    /// Whether the neighbour is live now.
    pub is_live: bool,
}

/// What becomes of a cell, and what the rule asks of one in its state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellFate {
    /// The cell's position.
    pub cell: (i128, i128),
    /// Whether the cell is live now.
    pub is_live: bool,
    /// Whether the cell is live in the next generation.
    pub will_live: bool,
    /// The eight, six or four neighbours that the rule looks at.
    pub neighbours: Vec<Neighbour>,
    /// Bit `n` is set if `n` live neighbours are enough, however they stand.
    pub always: u16,
    /// Bit `n` is set if that depends on how they stand.
    pub sometimes: u16,
    /// Whether "live" means "unlike the background", as it does under B0.
    pub is_relative: bool,
}

impl Life {
    /// Explains one cell's next state. Returns `None` outside the grid, and under a rule with more states or range.
    pub fn fate(&self, (x, y): (i128, i128)) -> Option<CellFate> {
        let topology = self.rule().topology();
        let grid = topology.grid();
        if !grid.contains(x, y) || self.rule().family().is_some() {
            return None;
        }
        let table = self.rule().phases()[usize::from(self.generation().bit(0))];
        let is_enough = |cells: usize| (0..512).all(|block| table.get(block) == table.get(block & cells));
        // A rule that looks at no neighbour still has the usual eight.
        let narrowest = NEIGHBOURHOODS.into_iter().find(|&cells| is_enough(cells) && !is_enough(CENTRE));
        let around = narrowest.unwrap_or(511) & !CENTRE;

        let is_live = self.is_live(x, y);
        let centre = if is_live { CENTRE } else { 0 };
        let mut block = centre;
        let mut neighbours = Vec::new();
        for place in (0..9).filter(|place| around & (256 >> place) != 0) {
            let beside = (x + i128::from(place % 3) - 1, y + i128::from(place / 3) - 1);
            let is_outside = !grid.contains(beside.0, beside.1);
            let near = i64::try_from(beside.0).ok().zip(i64::try_from(beside.1).ok()).filter(|_| is_outside);
            let cell = near.and_then(|(x, y)| topology.source(x, y)).map_or(beside, |(x, y)| (x.into(), y.into()));
            let is_live = self.is_live(cell.0, cell.1);
            block |= usize::from(is_live) << (8 - place);
            neighbours.push(Neighbour { place, cell, is_live });
        }

        // The counts that can give death, and those that can give life.
        let mut counts = [0u16; 2];
        for others in (0..512).filter(|others| others & !around == 0) {
            counts[usize::from(table.get(others | centre))] |= 1 << others.count_ones();
        }
        Some(CellFate {
            cell: (x, y),
            is_live,
            will_live: table.get(block),
            neighbours,
            always: counts[1] & !counts[0],
            sometimes: counts[1] & counts[0],
            is_relative: self.rule().has_b0(),
        })
    }
}
