//! Undo, redo and the timeline. Everything here is a snapshot, so it shares its cells with the field and counts
//! against the same memory budget.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::life::{Life, Snapshot};

const MAX_UNDO: usize = 1000;
const MAX_CHECKPOINTS: usize = 48;
/// A longer timeline is divided into this many stops.
const TIMELINE_STOPS: u32 = 1000;

/// What undo restores, besides the field.
#[derive(Clone)]
struct Landmarks {
    /// The pattern as it was opened, or as drawn before it first ran. Reset goes here.
    start: Snapshot,
    /// The last edit. Any later generation can be worked out from it.
    origin: Snapshot,
    /// Whether the grid is a torus that follows the canvas.
    is_fitted: bool,
}

/// A place that undo can return to.
pub struct Moment {
    field: Snapshot,
    landmarks: Landmarks,
}

/// What was let go of to free memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Shed {
    /// Only what can be worked out again.
    Checkpoints,
    Undo,
}

pub struct History {
    landmarks: Landmarks,
    undo: Vec<Moment>,
    redo: Vec<Moment>,
    /// Generations after the origin, in order, so that going back need not start from there.
    checkpoints: Vec<Snapshot>,
    furthest: BigUint,
}

impl History {
    pub fn new(life: &Life, is_fitted: bool) -> Self {
        Self {
            landmarks: Landmarks { start: life.snapshot(), origin: life.snapshot(), is_fitted },
            undo: Vec::new(),
            redo: Vec::new(),
            checkpoints: Vec::new(),
            furthest: life.generation().clone(),
        }
    }

    pub fn moment(&self, life: &Life) -> Moment {
        Moment { field: life.snapshot(), landmarks: self.landmarks.clone() }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn is_fitted(&self) -> bool {
        self.landmarks.is_fitted
    }

    pub fn set_fitted(&mut self, is_fitted: bool) {
        self.landmarks.is_fitted = is_fitted;
    }

    /// The generation of the last edit.
    pub fn origin(&self) -> &BigUint {
        self.landmarks.origin.generation()
    }

    /// Makes a moment the next that undo returns to.
    pub fn mark(&mut self, moment: Moment) {
        self.redo.clear();
        if self.undo.last().is_none_or(|last| last.field != moment.field) {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(moment);
        }
    }

    /// The field was changed other than by stepping, so its timeline starts anew.
    pub fn edited(&mut self, life: &Life, is_new_start: bool) {
        if is_new_start || life.generation() == self.landmarks.start.generation() {
            self.landmarks.start = life.snapshot();
        }
        self.landmarks.origin = life.snapshot();
        self.checkpoints.clear();
        self.furthest = life.generation().clone();
    }

    pub fn stepped(&mut self, life: &Life) {
        if *life.generation() > self.furthest {
            self.furthest = life.generation().clone();
        }
        if let Err(place) = self.checkpoints.binary_search_by(|known| known.generation().cmp(life.generation())) {
            self.checkpoints.insert(place, life.snapshot());
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            // Drop the one whose loss leaves the smallest gap for its distance from the present.
            let since_origin = |generation: &BigUint| (generation - self.origin()).to_f64().unwrap_or(f64::MAX);
            let at = |index: usize| since_origin(self.checkpoints[index].generation());
            let now = since_origin(life.generation());
            let loss = |index: usize| (at(index + 1) - at(index - 1)) / ((at(index) - now).abs() + 1.0).sqrt();
            let least = (1..MAX_CHECKPOINTS).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.checkpoints.remove(least.unwrap_or(0));
        }
    }

    pub fn undo(&mut self, life: &mut Life) {
        if let Some(moment) = pop_different(&mut self.undo, life) {
            self.redo.push(self.moment(life));
            self.go_to(life, moment);
        }
    }

    pub fn redo(&mut self, life: &mut Life) {
        if let Some(moment) = pop_different(&mut self.redo, life) {
            self.undo.push(self.moment(life));
            self.go_to(life, moment);
        }
    }

    pub fn reset(&mut self, life: &mut Life) {
        let start = self.landmarks.start.clone();
        let landmarks = Landmarks { origin: start.clone(), ..self.landmarks.clone() };
        self.go_to(life, Moment { field: start, landmarks });
    }

    fn go_to(&mut self, life: &mut Life, Moment { field, landmarks }: Moment) {
        life.restore(&field);
        if landmarks.origin != self.landmarks.origin {
            self.checkpoints.clear();
            self.furthest = field.generation().clone();
        }
        self.landmarks = landmarks;
    }

    /// The latest known state at or before a generation, unless that is before the last edit.
    pub fn before(&self, generation: &BigUint) -> Option<&Snapshot> {
        [&self.landmarks.origin].into_iter().chain(&self.checkpoints).rfind(|known| known.generation() <= generation)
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
    pub fn shed(&mut self) -> Option<Shed> {
        if !self.checkpoints.is_empty() {
            self.checkpoints.clear();
            return Some(Shed::Checkpoints);
        }
        // The last undo stays: it may be the only way back from whatever filled the memory.
        let dropped = self.undo.drain(..self.undo.len() / 2).count() + self.redo.drain(..).count();
        if dropped > 0 { Some(Shed::Undo) } else { None }
    }
}

/// A run that was stopped before its first step left a mark that would undo nothing.
fn pop_different(moments: &mut Vec<Moment>, life: &Life) -> Option<Moment> {
    let present = life.snapshot();
    std::iter::from_fn(|| moments.pop()).find(|moment| moment.field != present)
}
