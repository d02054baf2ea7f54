//! An exact solution that keeps every board's chance, for playing a position out.

use rustc_hash::FxHashMap;

use super::exact::{ExactChances, ExactSolver};
use super::position::{ExactError, ExactPosition, Outcome};

/// The chances of all the boards that can follow from a position before the target can be made.
pub struct ExactTable {
    position: ExactPosition,
    /// Each layer's boards are in rising order, beside their chances. The layer with the highest sum comes first.
    layers: Vec<(Vec<u64>, Vec<f32>)>,
}

impl ExactTable {
    /// Gives `report` the share of the work that is done, as that grows. The limits are those of [`ExactSolver`].
    pub fn solve(position: ExactPosition, mut report: impl FnMut(f32)) -> Result<Self, ExactError> {
        let (mut solver, mut layers) = (ExactSolver::new(position), Vec::new());
        while solver.step_with(|layer| layers.push(sorted(layer)))?.is_none() {
            report(solver.progress());
        }
        Ok(Self { position: solver.position, layers })
    }

    /// `cells` are face values, as for [`ExactPosition::new`]. Returns `None` for a board that the table lacks.
    pub fn chances(&mut self, cells: &[u64]) -> Option<ExactChances> {
        let (board, added) = self.position.later_board(cells)?;
        let layer = self.layers.iter().rev().nth(usize::try_from(added / 2).ok()?);
        let mut chances = [None; 4];
        for (chance, outcome) in chances.iter_mut().zip(self.position.slides(board)) {
            *chance = match outcome {
                Outcome::Impossible => None,
                Outcome::MakesTarget => Some(1.0),
                Outcome::Leaves(slid) => {
                    let (boards, chances) = layer?;
                    Some(chances[boards.binary_search(&slid.0).ok()?].into())
                }
            };
        }
        Some(chances)
    }
}

fn sorted(layer: &FxHashMap<u64, f64>) -> (Vec<u64>, Vec<f32>) {
    let mut boards: Vec<u64> = layer.keys().copied().collect();
    boards.sort_unstable();
    let chances = boards.iter().map(|board| layer[board] as f32).collect();
    (boards, chances)
}
