//! The moments that a field's timeline hangs on. Undo restores them with the field, and a reload brings them back.

use std::rc::Rc;

use num_bigint::BigUint;

use super::protocol::BuiltIn;
use crate::app::life::storage::format::{FieldTraits, Retention};
use crate::life::{Life, Rect, Snapshot};

/// Before the oldest of these, the timeline is worked out on the torus of the last edit.
pub const MAX_RESIZES: usize = 32;

/// A moment that cannot be worked out from an earlier one.
#[derive(Clone)]
pub struct Checkpoint {
    pub snapshot: Snapshot,
    pub traits: FieldTraits,
    is_blank: bool,
    /// Shared by its clones alone.
    identity: Rc<()>,
}

impl Checkpoint {
    /// Of the present.
    pub fn new(life: &Life, traits: FieldTraits) -> Self {
        let is_blank = life.is_empty();
        let traits = if is_blank { FieldTraits { retention: Retention::Spare, ..traits } } else { traits };
        Self { snapshot: life.snapshot(), traits, is_blank, identity: Rc::default() }
    }

    pub fn generation(&self) -> &BigUint {
        self.snapshot.generation()
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.identity, &other.identity)
    }
}

#[derive(Clone)]
pub struct Checkpoints {
    /// The pattern as it was opened, or as it was drawn on an empty field before it first ran.
    opened: Checkpoint,
    last_edit: Checkpoint,
    /// Where the torus has followed the window since the last edit, in order.
    resizes: Vec<Checkpoint>,
    /// Changes when the field is replaced, as against being worked on. The old field then has to be kept.
    lineage: u32,
    /// Whether the last edit was only a touch to a moving field.
    is_doodle: bool,
    /// The selection before the last edit and after it, if the edit was to a selection.
    selection: Option<(Rect, Rect)>,
}

impl Checkpoints {
    pub fn new(opened: Option<Checkpoint>, last_edit: Checkpoint, resizes: Vec<Checkpoint>) -> Self {
        Self {
            opened: opened.unwrap_or_else(|| last_edit.clone()),
            last_edit,
            resizes,
            lineage: 0,
            is_doodle: false,
            selection: None,
        }
    }

    /// These, as the ones that replace another field's.
    #[must_use]
    pub fn after(self, replaced: &Self) -> Self {
        Self { lineage: replaced.lineage.wrapping_add(1), ..self }
    }

    pub fn last_edit(&self) -> &Checkpoint {
        &self.last_edit
    }

    /// Unless there has been no edit since.
    pub fn opened(&self) -> Option<&Checkpoint> {
        if self.opened.is(&self.last_edit) { None } else { Some(&self.opened) }
    }

    pub fn resizes(&self) -> &[Checkpoint] {
        &self.resizes
    }

    pub fn has(&self, checkpoint: &Checkpoint) -> bool {
        [&self.opened, &self.last_edit].into_iter().chain(&self.resizes).any(|own| own.is(checkpoint))
    }

    pub fn traits(&self) -> FieldTraits {
        self.last_edit.traits
    }

    /// Only the page's own patterns have cells and yet are spare.
    pub fn built_in(&self) -> BuiltIn {
        match self.opened.traits {
            _ if self.opened.is_blank || self.opened().is_some() => BuiltIn::None,
            FieldTraits { retention: Retention::Spare, is_fitted: true } => BuiltIn::Scene,
            FieldTraits { retention: Retention::Spare, is_fitted: false } => BuiltIn::Exhibit,
            _ => BuiltIn::None,
        }
    }

    pub fn selection(&self) -> Option<(Rect, Rect)> {
        self.selection
    }

    pub fn lineage(&self) -> u32 {
        self.lineage
    }

    pub fn is_of_same_field(&self, other: &Self) -> bool {
        self.lineage == other.lineage
    }

    pub fn has_same_edit(&self, other: &Self) -> bool {
        self.last_edit.is(&other.last_edit)
    }

    /// Whether every generation is the same under both.
    pub fn has_same_timeline(&self, other: &Self) -> bool {
        self.has_same_edit(other)
            && self.resizes.len() == other.resizes.len()
            && self.resizes.iter().zip(&other.resizes).all(|(own, theirs)| own.is(theirs))
    }

    /// The latest at or before a generation, unless that is before the last edit.
    pub fn before(&self, generation: &BigUint) -> Option<&Checkpoint> {
        [&self.last_edit].into_iter().chain(&self.resizes).rfind(|checkpoint| checkpoint.generation() <= generation)
    }

    /// What an edit at this generation would leave behind, if it is work of the user's that Reset would not lead to.
    pub fn setup_left_at(&self, generation: &BigUint) -> Option<Retention> {
        let is_work = self.traits().retention == Retention::Edited && !self.is_doodle;
        let is_first = self.opened()?.generation() == self.last_edit.generation();
        // All later ones came of the first, so they should not push it out.
        (is_work && generation > self.last_edit.generation()).then_some(if is_first {
            Retention::Edited
        } else {
            Retention::Setup
        })
    }

    /// `is_sweeping` says that the edit has done away with much of what was there.
    pub fn edit(&mut self, edited: Checkpoint, is_sweeping: bool, selection: Option<(Rect, Rect)>) {
        let start = self.opened.generation();
        let is_drawing = self.opened.traits.retention == Retention::Edited && edited.generation() == start;
        // An empty field is not kept, so it cannot be the only way back to an earlier generation.
        let has_earlier = self.opened.generation() < edited.generation();
        if is_sweeping || (edited.is_blank && !self.last_edit.is_blank && has_earlier) {
            self.lineage = self.lineage.wrapping_add(1);
        }
        if self.opened.is_blank || is_drawing {
            self.opened = edited.clone();
        }
        self.is_doodle = false;
        self.last_edit = edited;
        self.resizes.clear();
        self.selection = selection;
    }

    pub fn on_doodle(&mut self) {
        self.is_doodle = true;
    }

    /// What was known of later generations no longer holds.
    pub fn resize(&mut self, resized: Checkpoint) {
        self.resizes.retain(|earlier| earlier.generation() < resized.generation());
        self.resizes.drain(..self.resizes.len().saturating_sub(MAX_RESIZES - 1));
        self.resizes.push(resized);
    }

    pub fn forget_resizes_after(&mut self, generation: &BigUint) {
        self.resizes.retain(|resize| resize.generation() <= generation);
    }
}
