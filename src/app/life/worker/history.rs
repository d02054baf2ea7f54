//! Undo, redo and the timeline. Everything here is a snapshot, so it shares its cells with the field and counts
//! against the same memory budget.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::checkpoints::Checkpoints;
use super::protocol::BuiltIn;
use crate::life::{Life, Snapshot};

const MAX_UNDO: usize = 1000;
const MAX_SNAPSHOTS: usize = 48;
/// A longer timeline is divided into this many stops.
const TIMELINE_STOPS: u32 = 1000;

/// A place that undo can return to.
#[derive(Clone)]
pub struct UndoStep {
    pub field: Snapshot,
    pub checkpoints: Checkpoints,
}

impl UndoStep {
    fn is_like(&self, other: &Self) -> bool {
        self.field == other.field && self.checkpoints.has_same_edit(&other.checkpoints)
    }
}

/// What was let go of to free memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Dropped {
    /// Only what can be worked out again.
    Snapshots,
    Undo,
}

pub struct History {
    checkpoints: Checkpoints,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// Generations after the last edit, in order, so that going back need not start from there.
    snapshots: Vec<Snapshot>,
    furthest: BigUint,
}

impl History {
    pub fn new(life: &Life, checkpoints: Checkpoints) -> Self {
        let furthest = life.generation().clone();
        let mut history = Self { checkpoints, undo: Vec::new(), redo: Vec::new(), snapshots: Vec::new(), furthest };
        history.stepped(life);
        history
    }

    pub fn checkpoints(&self) -> &Checkpoints {
        &self.checkpoints
    }

    pub fn moment(&self, life: &Life) -> UndoStep {
        UndoStep { field: life.snapshot(), checkpoints: self.checkpoints.clone() }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Whether undo leads to a field that is not an exhibit.
    pub fn can_leave_exhibits(&self) -> bool {
        self.undo.iter().rev().any(|moment| moment.checkpoints.built_in() != BuiltIn::Exhibit)
    }

    pub fn leave_exhibits(&mut self, life: &mut Life) {
        while self.checkpoints.built_in() == BuiltIn::Exhibit && self.can_leave_exhibits() {
            self.undo(life);
        }
    }

    /// The generation of the last edit.
    pub fn origin(&self) -> &BigUint {
        self.checkpoints.last_edit().generation()
    }

    /// Makes a moment the next that undo returns to.
    pub fn mark(&mut self, moment: UndoStep) {
        self.redo.clear();
        if self.undo.last().is_none_or(|last| !last.is_like(&moment)) {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(moment);
        }
    }

    /// The field has changed other than by stepping. Its timeline starts anew after an edit, and not after a resize.
    pub fn set_checkpoints(&mut self, life: &Life, checkpoints: Checkpoints) {
        if !checkpoints.has_same_edit(&self.checkpoints) {
            self.furthest = life.generation().clone();
        }
        if !checkpoints.has_same_timeline(&self.checkpoints) {
            self.snapshots.clear();
        }
        self.checkpoints = checkpoints;
        self.stepped(life);
    }

    pub fn stepped(&mut self, life: &Life) {
        if *life.generation() > self.furthest {
            self.furthest = life.generation().clone();
        }
        if let Err(place) = self.snapshots.binary_search_by(|known| known.generation().cmp(life.generation())) {
            self.snapshots.insert(place, life.snapshot());
        }
        if self.snapshots.len() > MAX_SNAPSHOTS {
            // Drop the one whose loss leaves the smallest gap for its distance from the present.
            let since_origin = |generation: &BigUint| (generation - self.origin()).to_f64().unwrap_or(f64::MAX);
            let at = |index: usize| since_origin(self.snapshots[index].generation());
            let now = since_origin(life.generation());
            let loss = |index: usize| (at(index + 1) - at(index - 1)) / ((at(index) - now).abs() + 1.0).sqrt();
            let least = (1..MAX_SNAPSHOTS).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.snapshots.remove(least.unwrap_or(0));
        }
    }

    pub fn undo(&mut self, life: &mut Life) {
        let present = self.moment(life);
        if let Some(moment) = pop_different(&mut self.undo, &present) {
            self.redo.push(present);
            self.go_to(life, moment);
        }
    }

    pub fn redo(&mut self, life: &mut Life) {
        let present = self.moment(life);
        if let Some(moment) = pop_different(&mut self.redo, &present) {
            self.undo.push(present);
            self.go_to(life, moment);
        }
    }

    pub fn go_to(&mut self, life: &mut Life, UndoStep { field, checkpoints }: UndoStep) {
        life.restore(&field);
        self.set_checkpoints(life, checkpoints);
    }

    /// The latest known state at or before a generation, unless that is before the last edit.
    pub fn before(&self, generation: &BigUint) -> Option<&Snapshot> {
        let checkpoint = &self.checkpoints.before(generation)?.snapshot;
        let cached = self.snapshots.iter().rfind(|known| known.generation() <= generation);
        cached.filter(|known| known.generation() > checkpoint.generation()).or(Some(checkpoint))
    }

    fn span(&self) -> (BigUint, u32) {
        let span = &self.furthest - self.origin();
        let stops = span.to_u32().map_or(TIMELINE_STOPS, |span| span.min(TIMELINE_STOPS));
        (span, stops)
    }

    /// The present stop of the timeline, and the last.
    pub fn timeline(&self, life: &Life) -> (u32, u32) {
        let (span, stops) = self.span();
        let stop = ((life.generation() - self.origin()) * stops + &span / 2u8) / span.max(1u8.into());
        (stop.to_u32().unwrap_or(stops).min(stops), stops)
    }

    pub fn generation_at(&self, stop: u32) -> BigUint {
        let (span, stops) = self.span();
        self.origin() + span * stop.min(stops) / stops.max(1)
    }

    /// Lets go of the least needed part, if anything is left to drop.
    pub fn drop_some(&mut self) -> Option<Dropped> {
        if !self.snapshots.is_empty() {
            self.snapshots.clear();
            return Some(Dropped::Snapshots);
        }
        // The last undo stays: it may be the only way back from whatever filled the memory.
        let dropped = self.undo.drain(..self.undo.len() / 2).count() + self.redo.drain(..).count();
        if dropped > 0 { Some(Dropped::Undo) } else { None }
    }
}

/// A run that was stopped before its first step left a mark that would undo nothing.
fn pop_different(moments: &mut Vec<UndoStep>, present: &UndoStep) -> Option<UndoStep> {
    std::iter::from_fn(|| moments.pop()).find(|moment| !moment.is_like(present))
}
