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
pub struct Setting {
    /// The pattern as it was opened, or as drawn before it first ran. Reset goes here.
    pub start: Snapshot,
    /// The last edit. Any later generation can be worked out from it.
    pub origin: Snapshot,
    /// Whether the grid is a torus that follows the canvas.
    pub is_fitted: bool,
}

pub type Moment = (Snapshot, Setting);

pub struct History {
    pub setting: Setting,
    undo: Vec<Moment>,
    redo: Vec<Moment>,
    /// Generations after the origin, in order, so that going back need not start from there.
    checkpoints: Vec<Snapshot>,
    furthest: BigUint,
}

impl History {
    pub fn new(life: &Life, is_fitted: bool) -> Self {
        let setting = Setting { start: life.snapshot(), origin: life.snapshot(), is_fitted };
        Self {
            setting,
            undo: Vec::new(),
            redo: Vec::new(),
            checkpoints: Vec::new(),
            furthest: life.generation().clone(),
        }
    }

    pub fn moment(&self, life: &Life) -> Moment {
        (life.snapshot(), self.setting.clone())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Makes a moment the next that undo returns to.
    pub fn mark(&mut self, moment: Moment) {
        self.redo.clear();
        if self.undo.last().is_none_or(|last| last.0 != moment.0) {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(moment);
        }
    }

    /// The field was changed other than by stepping, so its timeline starts anew.
    pub fn edited(&mut self, life: &Life, is_new_start: bool) {
        if is_new_start || life.generation() == self.setting.start.generation() {
            self.setting.start = life.snapshot();
        }
        self.setting.origin = life.snapshot();
        self.checkpoints.clear();
        self.furthest = life.generation().clone();
    }

    pub fn stepped(&mut self, life: &Life) {
        self.furthest = life.generation().clone().max(std::mem::take(&mut self.furthest));
        if let Err(place) = self.checkpoints.binary_search_by(|known| known.generation().cmp(life.generation())) {
            self.checkpoints.insert(place, life.snapshot());
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            // Drop the one whose loss leaves the smallest gap for its distance from the present.
            let at = |index: usize| {
                (self.checkpoints[index].generation() - self.setting.origin.generation()).to_f64().unwrap_or(f64::MAX)
            };
            let now = (life.generation() - self.setting.origin.generation()).to_f64().unwrap_or(f64::MAX);
            let loss = |index: usize| (at(index + 1) - at(index - 1)) / ((at(index) - now).abs() + 1.0).sqrt();
            let least = (1..MAX_CHECKPOINTS).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.checkpoints.remove(least.unwrap_or(0));
        }
    }

    /// Undoes, or with `is_forward` redoes.
    pub fn travel(&mut self, life: &mut Life, is_forward: bool) {
        let present = self.moment(life);
        let (from, to) = if is_forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        // A run that was stopped before its first step left a mark that would undo nothing.
        let Some(moment) = std::iter::from_fn(|| from.pop()).find(|moment| moment.0 != present.0) else { return };
        to.push(present);
        self.go_to(life, moment);
    }

    pub fn forget_redo(&mut self) {
        self.redo.clear();
    }

    pub fn go_to(&mut self, life: &mut Life, (snapshot, setting): Moment) {
        life.restore(&snapshot);
        if setting.origin != self.setting.origin {
            self.checkpoints.clear();
            self.furthest = snapshot.generation().clone();
        }
        self.setting = setting;
    }

    /// The latest known state at or before a generation, unless that is before the last edit.
    pub fn before(&self, generation: &BigUint) -> Option<&Snapshot> {
        [&self.setting.origin].into_iter().chain(&self.checkpoints).rfind(|known| known.generation() <= generation)
    }

    fn span(&self) -> (BigUint, u32) {
        let span = &self.furthest - self.setting.origin.generation();
        let stops = span.to_u32().map_or(TIMELINE_STOPS, |span| span.min(TIMELINE_STOPS));
        (span, stops)
    }

    /// The present stop of the timeline, and the last.
    pub fn timeline(&self, life: &Life) -> (u32, u32) {
        let (span, stops) = self.span();
        let stop =
            ((life.generation() - self.setting.origin.generation()) * stops + &span / 2u8) / span.max(1u8.into());
        (stop.to_u32().unwrap_or(stops).min(stops), stops)
    }

    pub fn generation_at(&self, stop: u32) -> BigUint {
        let (span, stops) = self.span();
        self.setting.origin.generation() + span * stop.min(stops) / stops.max(1)
    }

    /// Lets go of the least needed part, to free memory. Returns whether the user loses anything by it, or `None` if
    /// nothing is left to drop.
    pub fn shed(&mut self) -> Option<bool> {
        if !self.checkpoints.is_empty() {
            self.checkpoints.clear();
            return Some(false);
        }
        // The last undo stays: it may be the only way back from whatever filled the memory.
        let dropped = self.undo.drain(..self.undo.len() / 2).count() + self.redo.drain(..).count();
        (dropped > 0).then_some(true)
    }
}
