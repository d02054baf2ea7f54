//! Undo, redo and the timeline. Everything here is a snapshot, so it shares its cells with the field and counts
//! against the same memory budget.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::handover::{Packing, Unpacked};
use super::landmarks::Landmarks;
use crate::app::life::protocol::Stock;
use crate::life::{Life, Snapshot};

const MAX_UNDO: usize = 1000;
const MAX_CHECKPOINTS: usize = 48;
/// A longer timeline is divided into this many stops.
const TIMELINE_STOPS: u32 = 1000;

/// A place that undo can return to.
#[derive(Clone)]
pub struct Moment {
    pub field: Snapshot,
    pub landmarks: Landmarks,
}

impl Moment {
    fn is_like(&self, other: &Self) -> bool {
        self.field == other.field && self.landmarks.has_same_edit(&other.landmarks)
    }
}

/// What was let go of to free memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Shed {
    /// Only what can be worked out again.
    Checkpoints,
    Undo,
}

/// Each moment is the place of its snapshot, and its landmarks. Checkpoints are left behind.
#[derive(Serialize, Deserialize)]
pub struct PackedHistory {
    /// Those to undo to, the present, and those to redo to.
    moments: Vec<(usize, Landmarks<usize>)>,
    present: usize,
    furthest: Vec<u8>,
}

pub struct History {
    landmarks: Landmarks,
    undo: Vec<Moment>,
    redo: Vec<Moment>,
    /// Generations after the last edit, in order, so that going back need not start from there.
    checkpoints: Vec<Snapshot>,
    furthest: BigUint,
}

impl History {
    pub fn new(life: &Life, landmarks: Landmarks) -> Self {
        let furthest = life.generation().clone();
        let mut history = Self { landmarks, undo: Vec::new(), redo: Vec::new(), checkpoints: Vec::new(), furthest };
        history.stepped(life);
        history
    }

    pub fn pack(&self, life: &Life, packing: &mut Packing) -> PackedHistory {
        let present = self.moment(life);
        let all = self.undo.iter().chain([&present]).chain(&self.redo);
        let moments = all
            .map(|moment| (packing.cells().add(&moment.field), moment.landmarks.pack(|landmark| packing.add(landmark))))
            .collect();
        PackedHistory { moments, present: self.undo.len(), furthest: self.furthest.to_bytes_le() }
    }

    /// Brings the field to the present too.
    pub fn unpack(packed: &PackedHistory, life: &mut Life, unpacked: &Unpacked) -> Self {
        let moment = |(field, landmarks): &(usize, _)| Moment {
            field: unpacked.snapshots[*field].clone(),
            landmarks: Landmarks::unpack(landmarks, &unpacked.landmarks),
        };
        let Moment { field, landmarks } = moment(&packed.moments[packed.present]);
        life.restore(&field);
        Self {
            undo: packed.moments[..packed.present].iter().map(moment).collect(),
            redo: packed.moments[packed.present + 1..].iter().map(moment).collect(),
            furthest: BigUint::from_bytes_le(&packed.furthest),
            ..Self::new(life, landmarks)
        }
    }

    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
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

    /// Whether undo leads to a field that is not an exhibit.
    pub fn can_leave_exhibits(&self) -> bool {
        self.undo.iter().rev().any(|moment| moment.landmarks.stock() != Stock::Exhibit)
    }

    pub fn leave_exhibits(&mut self, life: &mut Life) {
        while self.landmarks.stock() == Stock::Exhibit && self.can_leave_exhibits() {
            self.undo(life);
        }
    }

    /// The generation of the last edit.
    pub fn origin(&self) -> &BigUint {
        self.landmarks.last_edit().generation()
    }

    /// Makes a moment the next that undo returns to.
    pub fn mark(&mut self, moment: Moment) {
        self.redo.clear();
        if self.undo.last().is_none_or(|last| !last.is_like(&moment)) {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(moment);
        }
    }

    /// The field has changed other than by stepping. Its timeline starts anew after an edit, and not after a resize.
    pub fn set_landmarks(&mut self, life: &Life, landmarks: Landmarks) {
        if !landmarks.has_same_edit(&self.landmarks) {
            self.furthest = life.generation().clone();
        }
        if !landmarks.has_same_timeline(&self.landmarks) {
            self.checkpoints.clear();
        }
        self.landmarks = landmarks;
        self.stepped(life);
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

    pub fn go_to(&mut self, life: &mut Life, Moment { field, landmarks }: Moment) {
        life.restore(&field);
        self.set_landmarks(life, landmarks);
    }

    /// The latest known state at or before a generation, unless that is before the last edit.
    pub fn before(&self, generation: &BigUint) -> Option<&Snapshot> {
        let landmark = &self.landmarks.before(generation)?.snapshot;
        let checkpoint = self.checkpoints.iter().rfind(|known| known.generation() <= generation);
        checkpoint.filter(|known| known.generation() > landmark.generation()).or(Some(landmark))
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
fn pop_different(moments: &mut Vec<Moment>, present: &Moment) -> Option<Moment> {
    std::iter::from_fn(|| moments.pop()).find(|moment| !moment.is_like(present))
}
