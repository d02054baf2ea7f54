//! The piece that the worker holds, with the steps that it has taken.

use super::protocol::{PieceOutline, Placement, TimeStep};
use crate::app::life::canvas::Cell;
use crate::life::{Error, Life, Piece, Symmetry};

const MAX_EARLIER: usize = 1000;

#[derive(Clone)]
pub struct HeldPiece {
    pub piece: Piece,
    drift: Cell,
    /// The piece's earlier generations, each with its drift.
    earlier: Vec<(Piece, Cell)>,
}

impl HeldPiece {
    pub fn new(piece: Piece, drift: Cell) -> Self {
        Self { piece, drift, earlier: Vec::new() }
    }

    pub fn outline(&self) -> PieceOutline {
        PieceOutline { drift: self.drift, size: (self.piece.width, self.piece.height) }
    }

    /// Returns where the piece's corner goes, with its drift added.
    pub fn corner(&self, Placement { corner: (x, y), .. }: Placement) -> Cell {
        (x + self.drift.0, y + self.drift.1)
    }

    /// The piece's earlier generations turn with it.
    pub fn turned(&self, life: &mut Life, symmetry: Symmetry) -> Result<Self, Error> {
        let mut turned = Self::new(life.turned(&self.piece, symmetry)?, self.drift);
        for (piece, drift) in &self.earlier {
            let (left, top) = (drift.0 - self.drift.0, drift.1 - self.drift.1);
            let (right, bottom) = (self.piece.width - left - piece.width, self.piece.height - top - piece.height);
            let (x, y) = match symmetry {
                Symmetry::FlipAcross => (right, top),
                Symmetry::FlipDown => (left, bottom),
                Symmetry::Rotate => (bottom, left),
            };
            turned.earlier.push((life.turned(piece, symmetry)?, (self.drift.0 + x, self.drift.1 + y)));
        }
        Ok(turned)
    }

    /// Returns `None` for a step back if the piece's past is not known. `(x, y)` is a [`Placement`]'s corner.
    pub fn stepped(&self, life: &mut Life, phase: TimeStep, (x, y): Cell) -> Result<Option<Self>, Error> {
        let (mut earlier, corner) = (self.earlier.clone(), (x + self.drift.0, y + self.drift.1));
        let moved = |(piece, (dx, dy)): (Piece, Cell)| (piece, (self.drift.0 + dx, self.drift.1 + dy));
        let next = match phase {
            TimeStep::Later => {
                earlier.drain(..earlier.len().saturating_sub(MAX_EARLIER - 1));
                earlier.push((self.piece.clone(), self.drift));
                Some(moved(life.piece_later(&self.piece, corner)?))
            }
            TimeStep::Earlier if earlier.is_empty() => life.piece_earlier(&self.piece, corner)?.map(moved),
            TimeStep::Earlier => earlier.pop(),
        };
        Ok(next.map(|(piece, drift)| Self { piece, drift, earlier }))
    }
}
