//! The field with its history, its held piece and its run. Each change is made whole or not at all.

mod comparing;
mod fitting;
mod piece;
mod time;

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::checkpoints::{Checkpoint, Checkpoints, HomeField};
use super::drawing::CellAges;
use super::edits::CellLoss;
use super::held_piece::HeldPiece;
use super::history::{History, UndoStep};
use super::protocol::{
    BuiltInPattern, CellScope, Edit, EditMode, FieldStatus, FrameDetail, FrameRequest, LifeResponse, OpenTarget,
    PatternStart, Preview, Problem,
};
use super::records::{CheckpointTextCache, FieldCopy, LoadedField};
use super::stored_rules::RuleStore;
use super::{drawing, edits};
use crate::app::life::canvas::{Camera, Frame};
use crate::app::life::script::Script;
use crate::app::life::storage::{FieldTraits, Retention, StoredView};
use crate::life::{Error, Info, Life, Note, Rule, Run, Topology};
use comparing::Reference;

pub struct Field {
    /// Only this module changes the cells. The session reads them, and sets their memory budget.
    pub life: Life,
    history: History,
    pub held: Option<HeldPiece>,
    reference: Option<Reference>,
    /// The run in progress, and the generation that it is to reach.
    run: Option<(Run, BigUint)>,
    /// Whether that run is a jump, and not a step of Play.
    is_jumping: bool,
    /// The columns and rows of a torus that fits the canvas.
    fit: (u16, u16),
    /// Whether the field was playing when the page last sent `fit`.
    was_playing: bool,
    ages: CellAges,
    /// Whether the last change was a drag of the timeline, whose stops share one undo.
    is_seeking: bool,
    /// The revision changes whenever the cells do.
    pub revision: u32,
    /// How the page is showing the field, as far as the worker knows.
    pub view: StoredView,
    /// The revision and the view that were last copied to be stored.
    stored: Option<(u32, StoredView)>,
    /// Fields that have been replaced and are still to be stored. `None` stands for one whose last copy is up to date.
    pub replaced: Vec<Option<FieldCopy>>,
    texts: CheckpointTextCache,
    /// What has gone wrong or been lost since the session last took these.
    pub problems: Vec<Problem>,
    /// Responses that the page should get after the next status.
    pub after_status: Vec<LifeResponse>,
}

impl Default for Field {
    fn default() -> Self {
        let life = Life::new(Rule::default());
        Self {
            history: History::new(&life, Checkpoints::only(Checkpoint::new(&life, FieldTraits::OPENED))),
            life,
            held: None,
            reference: None,
            run: None,
            is_jumping: false,
            fit: (80, 24),
            was_playing: false,
            ages: CellAges::default(),
            is_seeking: false,
            revision: 0,
            view: StoredView::still(Camera::default()),
            stored: None,
            replaced: Vec::new(),
            texts: CheckpointTextCache::default(),
            problems: Vec::new(),
            after_status: Vec::new(),
        }
    }
}

impl Field {
    fn is_fitted(&self) -> bool {
        self.history.checkpoints().traits().is_fitted
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn start(&self) -> PatternStart {
        self.history.checkpoints().start()
    }

    pub fn status(&self) -> FieldStatus {
        let rule = self.life.rule();
        FieldStatus {
            revision: self.revision,
            progress: self.run.as_ref().map(|(run, _)| run.progress()),
            can_undo: !self.history.undo.is_empty(),
            can_redo: !self.history.redo.is_empty(),
            home_view: self.history.checkpoints().home.as_ref().map(|home| home.view),
            built_in: self.history.checkpoints().built_in(),
            is_opened: self.history.checkpoints().is_opened(),
            generation: self.life.generation().to_u64(),
            origin: self.history.origin().to_u64(),
            can_go_back: self.life.generation() > self.history.origin(),
            timeline: self.history.timeline(&self.life),
            rule: rule.with_topology(Topology::default()).to_string(),
            lattice: rule.lattice(),
            topology: rule.topology(),
            is_fitted: self.is_fitted(),
            comparison: self.reference.as_ref().map(|reference| reference.version),
            has_pastes_ahead: self.life.has_pastes_ahead(),
            memory: self.life.memory().div_ceil(1 << 20) as u32,
        }
    }

    pub fn frame(&mut self, request: &FrameRequest) -> Frame {
        self.catch_up();
        if request.preview.as_ref().is_some_and(drawing::borrows_field) {
            self.stop_run();
        }
        // The colours of fates and ages would drown those of the differences.
        let plain = self.reference.as_ref().map(|_| FrameRequest { detail: FrameDetail::Plain, ..request.clone() });
        let mut frame =
            drawing::frame(&mut self.life, plain.as_ref().unwrap_or(request), self.held.as_ref(), &mut self.ages);
        self.add_lanes(&mut frame, request);
        // A floating piece has the same colour as an added cell.
        if !matches!(request.preview, Some(Preview::Piece(..))) {
            self.mark_differences(&mut frame);
        }
        self.view.camera = frame.camera;
        Frame { field_id: self.history.checkpoints().field_id, ..frame }
    }

    /// Copies some cells, for a job to own.
    pub fn fork(&mut self, scope: CellScope) -> Result<Life, Error> {
        self.catch_up();
        match scope {
            CellScope::Field => self.life.fork(None, self.life.budget()),
            CellScope::Area(area) => self.life.fork(Some(area), self.life.budget()),
            CellScope::Piece => self.held.as_ref().ok_or(Error::NoPattern)?.fork(&mut self.life),
            CellScope::LastEdit => self.life.fork_at(&self.history.checkpoints().last_edit.snapshot),
        }
    }

    /// Copies the latest checkpoint, from which running leads to the present.
    pub fn fork_checkpoint(&mut self) -> Result<Life, Error> {
        let checkpoint = self.history.checkpoints().before(self.life.generation()).ok_or(Error::NoPattern)?;
        self.life.fork_at(&checkpoint.snapshot)
    }

    /// Copies the user's field with its checkpoints, to be stored. An exhibit never takes its place.
    pub fn copy_to_store(&mut self, view: StoredView) -> FieldCopy {
        self.catch_up();
        self.texts.keep_only(self.history.checkpoints());
        self.view = view;
        self.stored = (!self.is_running()).then_some((self.revision, view));
        let home = self.home_field(self.history.undo_step(&self.life));
        // What is stored of a field behind an exhibit must stay, as with any field that has been replaced.
        if !home.step.checkpoints.has_same_edit(self.history.checkpoints()) {
            self.replaced.push(None);
        }
        self.copy_of(&home.step, home.step.checkpoints.traits().retention, home.view)
    }

    fn copy_of(&mut self, step: &UndoStep, retention: Retention, view: StoredView) -> FieldCopy {
        FieldCopy::of(step, retention, view, &mut self.life, &mut self.texts)
    }

    /// The field that an exhibit stands in front of, or else the field itself.
    fn home_field(&self, step: UndoStep) -> Rc<HomeField> {
        let behind = step.checkpoints.home.clone().filter(|_| step.checkpoints.built_in() == BuiltInPattern::Exhibit);
        behind.unwrap_or_else(|| Rc::new(HomeField { step, view: self.view }))
    }

    /// Fails if the edit's rule or grid is refused. An edit that changes nothing leaves the timeline and redo alone.
    pub fn edit(&mut self, edit: &Edit, edit_mode: EditMode, rule_store: &RuleStore) -> Result<(), Error> {
        // Other pastes give other cells from here on, and so are an edit like any other.
        if let Edit::Describe(info, _) = edit
            && let script = Script::read(&info.comments)
            && script.pastes == Script::read(&self.life.info().comments).pastes
        {
            self.describe(info, !script.labels.is_empty() || !script.lines.is_empty());
        } else if *edit != Edit::FittedGrid || !self.is_fitted() {
            let rule = edits::new_rule(edit, self.life.rule(), rule_store, self.fitted_torus())?;
            self.apply(edit, edit_mode, rule.as_ref());
        }
        Ok(())
    }

    /// Changes the name, author and comments. Marks pin a fitted torus, which would move its cells from under them.
    fn describe(&mut self, info: &Info, has_marks: bool) {
        if info != self.life.info() {
            self.mark();
            self.life.set_info(info.clone());
            let checkpoints = self.history.checkpoints().described_as(&self.life.snapshot(), has_marks);
            self.history.set_checkpoints(&self.life, checkpoints);
            self.changed();
        }
    }

    pub fn apply(&mut self, edit: &Edit, edit_mode: EditMode, rule: Option<&Rule>) {
        self.stop_run();
        let before = self.history.undo_step(&self.life);
        let occupied = self.life.occupied_count();
        let mut note = None;
        let applied = self.attempt(|life, held| edits::apply(life, edit, held, rule, &mut note));
        let Some(cut_off) = self.unless_refused(applied) else { return };
        self.problems.extend(note.map(Problem::Lost));
        let loss = CellLoss::new(&occupied, &self.life.occupied_count(), &cut_off);
        if loss.is_cut && edits::reshapes(edit) && edit_mode != EditMode::Confirmed {
            let size = self.life.rule().topology().size();
            self.life.restore(&before.field);
            return self.problems.push(Problem::WouldCut(edit.clone(), size, cut_off.to_string()));
        }
        if loss.is_cut {
            self.problems.push(Problem::Lost(Note::CutOff(cut_off.to_string())));
        } else if loss.has_lost_any && edits::reshapes(edit) {
            self.problems.push(Problem::StatesDropped((occupied - self.life.occupied_count()).to_string()));
        }
        let mut checkpoints = edits::checkpoints_after(edit, &before, &self.life, self.held.as_ref(), loss);
        if edit_mode == EditMode::WhilePlaying && self.life.generation() > self.history.origin() {
            checkpoints.is_edit_while_playing = true;
        }
        if self.life.snapshot() == before.field && checkpoints.traits().is_fitted == self.is_fitted() {
            return;
        }
        let left_behind = before.checkpoints.setup_left_at(self.life.generation());
        let left_behind = left_behind.or(loss.harms_selection(edit).then_some(Retention::Setup));
        if let Some(retention) = left_behind.filter(|_| checkpoints.field_id == before.checkpoints.field_id) {
            let copy = self.copy_of(&before, retention, self.view);
            self.replaced.push(Some(copy));
        }
        self.history.mark(before.clone());
        self.history.set_checkpoints(&self.life, checkpoints);
        self.is_seeking = false;
        self.moved_on(&before);
    }

    /// Makes a pattern the field.
    pub fn replace(&mut self, pattern: &LoadedField, target: OpenTarget) -> Result<(), Error> {
        self.stop_run();
        let before = self.history.undo_step(&self.life);
        let mut texts = std::mem::take(&mut self.texts);
        let loaded = self.attempt(|life, _| pattern.load_into(life, &mut texts));
        self.texts = texts;
        let mut checkpoints = loaded?.after(&before.checkpoints);
        let is_visit = checkpoints.built_in() == BuiltInPattern::Exhibit && target != OpenTarget::First;
        checkpoints.home = is_visit.then(|| self.home_field(before.clone()));
        if target == OpenTarget::First {
            self.history = History::new(&self.life, checkpoints);
        } else {
            self.history.mark(before.clone());
            self.history.set_checkpoints(&self.life, checkpoints);
        }
        self.moved_on(&before);
        self.refit(self.was_playing);
        Ok(())
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Notes that the field has changed. If it has been replaced, the old one is queued to be stored.
    fn moved_on(&mut self, before: &UndoStep) {
        let is_replaced = before.checkpoints.field_id != self.history.checkpoints().field_id;
        let retention = before.checkpoints.traits().retention;
        if is_replaced && retention != Retention::Spare {
            let is_unstored = self.stored != Some((self.revision, self.view));
            let copy = is_unstored.then(|| self.copy_of(before, retention, self.view));
            self.replaced.push(copy);
        }
        self.changed();
    }

    /// Frees some history. Returns whether there was any.
    fn drop_history(&mut self) -> bool {
        if self.history.drop_snapshots() {
            return true;
        }
        let has_dropped = self.history.drop_undo_steps();
        if has_dropped {
            self.problems.push(Problem::HistoryDropped);
        }
        has_dropped
    }

    /// Makes a change whole or not at all, dropping history if that is what it takes to fit in memory.
    fn attempt<T>(
        &mut self,
        mut change: impl FnMut(&mut Life, Option<&HeldPiece>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.life.snapshot();
        loop {
            match change(&mut self.life, self.held.as_ref()).inspect_err(|_| self.life.restore(&before)) {
                Err(Error::OutOfMemory) if self.drop_history() => {}
                result => return result,
            }
        }
    }

    /// Reports an error as a refusal.
    fn unless_refused<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.problems.push(Problem::Refused(error))).ok()
    }
}
