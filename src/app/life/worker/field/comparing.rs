//! Compares the field with another pattern, or with another generation of its own.

use num_bigint::BigUint;

use super::Field;
use crate::app::life::canvas::{Cell, Frame};
use crate::app::life::worker::protocol::Problem;
use crate::life::{Differences, Error, Life, Snapshot, shade};

/// What the field is compared with.
pub struct Reference {
    cells: Snapshot,
    corner: Option<Cell>,
    /// How far it has been moved to line up with the field.
    shift: Cell,
    pub version: u32,
}

impl Field {
    /// Copies the latest known state at or before a typed generation, and returns it with that generation.
    pub fn fork_towards(&mut self, typed: &str) -> Option<(Result<Life, Error>, BigUint)> {
        self.catch_up();
        let generation = if typed.trim().is_empty() {
            self.history.origin().clone()
        } else {
            self.read_generation(typed, &self.life.generation().clone())?
        };
        let Some(nearest) = self.history.before(&generation) else {
            self.problems.push(Problem::BeforeLastEdit(self.history.origin().to_string()));
            return None;
        };
        Some((self.life.fork_at(nearest), generation))
    }

    pub fn compare_with(&mut self, other: &Life) -> Result<(), Error> {
        self.stop_run();
        let present = self.life.snapshot();
        let cells = self.attempt(|life, _| life.replace_with(other).map(|()| life.snapshot()))?;
        self.life.restore(&present);
        let version = self.reference.as_ref().map_or(0, |old| old.version + 1);
        self.reference = Some(Reference { cells, corner: corner_of(other), shift: (0, 0), version });
        Ok(())
    }

    pub fn align_reference(&mut self) {
        let Some(reference) = &mut self.reference else { return };
        let corners = corner_of(&self.life).zip(reference.corner);
        let aligned = corners.map_or((0, 0), |(own, other)| (own.0 - other.0, own.1 - other.1));
        reference.shift = if reference.shift == aligned { (0, 0) } else { aligned };
        reference.version += 1;
    }

    pub fn end_comparison(&mut self) {
        self.reference = None;
    }

    /// Gives added cells the colour of a piece, and removed ones that of a ghost.
    pub(super) fn mark_differences(&mut self, frame: &mut Frame) {
        let Some(Reference { cells, shift, .. }) = &self.reference else { return };
        let Ok(Differences { added, removed, counts }) = self.life.differences(cells, *shift) else { return };
        let window = frame.layout.window;
        self.life.preview(&removed, (0, 0), window, &mut frame.shades);
        frame.shades.iter_mut().filter(|shade| **shade == shade::PREVIEW).for_each(|shade| *shade = shade::GHOST);
        self.life.preview(&added, (0, 0), window, &mut frame.shades);
        frame.differences = Some(counts.map(|count| count.to_string()));
    }
}

fn corner_of(life: &Life) -> Option<Cell> {
    life.bounds()?.rect().map(|area| (area.left, area.top))
}
