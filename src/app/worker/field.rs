//! The field with its history, its held piece and its run. Each change is made whole or not at all.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::edits::{self, Loss};
use super::flaw_words;
use super::handover::{Luggage, Packing};
use super::held::Held;
use super::history::{History, Moment, PackedHistory, Shed};
use super::keeping::{Incoming, Outgoing, Texts};
use super::landmarks::{Landmark, Landmarks};
use super::pictures::{self, Ages};
use super::rule_shelf::RuleShelf;
use super::scene;
use crate::app::life::camera::Cell;
use crate::app::life::frame::Frame;
use crate::app::life::kept::{Nature, Worth};
use crate::app::life::protocol::{
    Edit, Jump, Landing, Manner, Outline, Phase, Problem, Reply, ResetTo, Scope, Shot, Status, Stock,
};
use crate::life::{
    Error, HAS_FAMILIES, Lattice, Life, Note, Piece, Rect, Refusal, Rule, Run, SLICE, Symmetry, Topology,
    parse_generation,
};

pub struct Field {
    life: Life,
    history: History,
    held: Option<Held>,
    /// The run in progress, and the generation that it is to reach.
    run: Option<(Run, BigUint)>,
    /// The columns and rows of a torus that fits the canvas.
    fit: (u16, u16),
    /// When that was last told.
    was_playing: bool,
    ages: Ages,
    /// Whether the last change was a drag of the timeline, whose stops share one undo.
    is_seeking: bool,
    revision: u32,
    /// The revision that was last handed out to be kept.
    kept: Option<u32>,
    /// Fields that have been replaced, with `None` for one that was last kept just as it ended.
    retired: Vec<Option<Outgoing>>,
    texts: Texts,
    problems: Vec<Problem>,
    remarks: Vec<Reply>,
}

/// A field at rest, on its way to the worker with the rule families.
#[derive(Serialize, Deserialize)]
pub struct PackedField {
    history: PackedHistory,
    /// With its drift.
    piece: Option<((usize, i128, i128), Cell)>,
    luggage: Luggage,
    fit: (u16, u16),
    was_playing: bool,
    revision: u32,
    kept: Option<u32>,
}

impl Default for Field {
    fn default() -> Self {
        let life = Life::new(Rule::default());
        Self {
            history: History::new(&life, Landmarks::new(None, Landmark::new(&life, Nature::OPENED), Vec::new())),
            life,
            held: None,
            run: None,
            fit: (80, 24),
            was_playing: false,
            ages: Ages::default(),
            is_seeking: false,
            revision: 0,
            kept: None,
            retired: Vec::new(),
            texts: Texts::default(),
            problems: Vec::new(),
            remarks: Vec::new(),
        }
    }
}

impl Field {
    pub fn pack(&self) -> PackedField {
        let (mut packing, Self { fit, was_playing, revision, kept, .. }) = (Packing::new(&self.life), self);
        let history = self.history.pack(&self.life, &mut packing);
        let piece = self.held.as_ref().map(|held| (packing.cells().add_piece(held.piece()), held.outline().drift));
        PackedField {
            history,
            piece,
            luggage: packing.finish(),
            fit: *fit,
            was_playing: *was_playing,
            revision: *revision,
            kept: *kept,
        }
    }

    pub fn unpack(
        PackedField { history, piece, luggage, fit, was_playing, revision, kept }: PackedField,
    ) -> Result<Self, Error> {
        let (mut life, unpacked) = luggage.unpack()?;
        let history = History::unpack(&history, &mut life, &unpacked);
        let held = piece.map(|(piece, drift)| Held::new(Piece::from_bundled(&unpacked.snapshots, piece), drift));
        Ok(Self { life, history, held, fit, was_playing, revision, kept, ..Self::default() })
    }

    pub fn life(&self) -> &Life {
        &self.life
    }

    /// Changes whenever the cells do.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    fn is_fitted(&self) -> bool {
        self.history.landmarks().nature().is_fitted
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn fitted_torus(&self) -> Topology {
        Topology::torus(self.fit.0, self.fit.1)
    }

    /// What has gone wrong, or been lost, since this was last asked.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// What the page should hear once it has the status.
    pub fn take_remarks(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.remarks)
    }

    pub fn take_retired(&mut self) -> Vec<Option<Outgoing>> {
        std::mem::take(&mut self.retired)
    }

    pub fn status(&self) -> Status {
        let rule = self.life.rule();
        Status {
            revision: self.revision,
            progress: self.run.as_ref().map(|(run, _)| run.progress()),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            can_leave_exhibits: self.history.can_leave_exhibits(),
            stock: self.history.landmarks().stock(),
            generation: self.life.generation().to_u64(),
            origin: self.history.origin().to_u64(),
            can_go_back: self.life.generation() > self.history.origin(),
            timeline: self.history.timeline(&self.life),
            rule: rule.with_topology(Topology::default()).to_string(),
            lattice: rule.lattice(),
            topology: rule.topology(),
            is_fitted: self.is_fitted(),
            memory: self.life.memory().div_ceil(1 << 20) as u32,
        }
    }

    pub fn set_budget(&mut self, mebibytes: u32) {
        self.life.set_budget((mebibytes as usize) << 20);
    }

    pub fn set_fit(&mut self, fit: (u16, u16), is_playing: bool) {
        self.was_playing = is_playing;
        if std::mem::replace(&mut self.fit, fit) != fit {
            self.refit(is_playing);
        }
    }

    pub fn frame(&mut self, shot: &Shot) -> Frame {
        self.catch_up();
        if shot.preview.as_ref().is_some_and(pictures::borrows_field) {
            self.stop_run();
        }
        let frame = pictures::frame(&mut self.life, shot, self.held.as_ref(), &mut self.ages);
        Frame { lineage: self.history.landmarks().lineage(), ..frame }
    }

    /// A copy of some cells, for a job to own.
    pub fn fork(&mut self, scope: Scope) -> Result<Life, Error> {
        self.catch_up();
        match scope {
            Scope::Field => self.life.fork(None, self.life.budget()),
            Scope::Area(area) => self.life.fork(Some(area), self.life.budget()),
            Scope::Piece => self.life.fork_piece(self.held.as_ref().ok_or(Error::NoPattern)?.piece()),
        }
    }

    /// A copy of the latest landmark, from which running leads to the present.
    pub fn fork_landmark(&mut self) -> Result<Life, Error> {
        let landmark = self.history.landmarks().before(self.life.generation()).ok_or(Error::NoPattern)?;
        self.life.fork_at(&landmark.snapshot)
    }

    /// A copy of the field with its landmarks, to be kept.
    pub fn keep(&mut self) -> Outgoing {
        self.catch_up();
        self.kept = if self.is_running() { None } else { Some(self.revision) };
        Outgoing::of(
            &self.history.moment(&self.life),
            self.history.landmarks().nature().worth,
            &mut self.life,
            &mut self.texts,
        )
    }

    /// One that changes nothing is no edit: the timeline and redo stay. Fails if its rule or grid is refused.
    pub fn edit(&mut self, edit: &Edit, manner: Manner, shelf: &RuleShelf) -> Result<(), Refusal> {
        if *edit != Edit::FittedGrid || !self.is_fitted() {
            let rule = edits::new_rule(edit, self.life.rule(), shelf, self.fitted_torus())?;
            self.apply(edit, manner, rule.as_ref());
        }
        Ok(())
    }

    pub fn erase(&mut self, area: Rect) {
        self.apply(&Edit::Erase(area), Manner::Plain, None);
    }

    fn apply(&mut self, edit: &Edit, manner: Manner, rule: Option<&Rule>) {
        self.stop_run();
        let before = self.history.moment(&self.life);
        let occupied = self.life.occupied_count();
        let cut_off = match self.attempt(|life, held| edits::apply(life, edit, held, rule)) {
            Ok(cut_off) => cut_off,
            Err(error) => return self.problems.push(Problem::Refused(error)),
        };
        let loss = Loss::new(&occupied, &self.life.occupied_count(), &cut_off);
        if loss.is_cut && edits::reshapes(edit) && manner != Manner::Confirmed {
            let size = self.life.rule().topology().size();
            self.life.restore(&before.field);
            return self.problems.push(Problem::WouldCut(edit.clone(), size, cut_off.to_string()));
        }
        if loss.is_cut {
            self.problems.push(Problem::Lost(Note::CutOff(cut_off.to_string())));
        } else if loss.is_of_any && edits::reshapes(edit) {
            self.problems.push(Problem::StatesDropped((occupied - self.life.occupied_count()).to_string()));
        }
        let mut landmarks = edits::landmarks_after(edit, &before, &self.life, self.held.as_ref(), loss);
        if manner == Manner::InPassing && self.life.generation() > self.history.origin() {
            landmarks.note_doodle();
        }
        if self.life.snapshot() == before.field && landmarks.nature().is_fitted == self.is_fitted() {
            return;
        }
        let left_behind = before.landmarks.setup_left_at(self.life.generation());
        let left_behind = left_behind.or(loss.harms_selection(edit).then_some(Worth::Setup));
        if let Some(worth) = left_behind.filter(|_| landmarks.is_of_same_field(&before.landmarks)) {
            self.retired.push(Some(Outgoing::of(&before, worth, &mut self.life, &mut self.texts)));
        }
        self.history.mark(before.clone());
        self.history.set_landmarks(&self.life, landmarks);
        self.is_seeking = false;
        self.moved_on(&before);
    }

    /// Holds a copy of an area.
    pub fn lift(&mut self, area: Rect) {
        self.hold(|life, _| Ok(Some(Held::new(life.copy(area)?, (0, 0)))));
    }

    pub fn turn_piece(&mut self, symmetry: Symmetry) {
        self.hold(|life, held| held.map(|held| held.turned(life, symmetry)).transpose());
        if self.life.rule().lattice() != Lattice::Square {
            self.problems.push(flaw_words::turned_as_squares());
        }
    }

    pub fn step_piece(&mut self, phase: Phase, corner: Cell) {
        match self.attempt(|life, held| held.ok_or(Error::NoPattern)?.stepped(life, phase, corner)) {
            Ok(None) => self.problems.push(flaw_words::no_known_past()),
            Ok(held) => self.held = held,
            Err(error) => self.problems.push(Problem::Refused(error)),
        }
    }

    pub fn outline(&self) -> Option<Outline> {
        self.held.as_ref().map(Held::outline)
    }

    /// The smallest area that holds every cell of this one.
    pub fn shrunk(&mut self, area: Rect) -> Option<Rect> {
        self.life.measure(area).ok()?.1
    }

    /// Holds a pattern as the piece, and returns its width and height.
    pub fn hold_pattern(&mut self, pattern: &Life) -> Result<(i128, i128), Error> {
        self.stop_run();
        let piece = self.attempt(|life, _| life.piece_from(pattern))?;
        if HAS_FAMILIES && pattern.has_higher_states() {
            let occupied: BigUint = pattern.state_counts().into_iter().sum();
            let dropped = occupied - self.life.count_outside(&piece, Rect::default())?;
            self.problems.extend((dropped.bits() > 0).then(|| Problem::StatesDropped(dropped.to_string())));
        }
        let size = (piece.width, piece.height);
        self.held = Some(Held::new(piece, (0, 0)));
        Ok(size)
    }

    /// Whether a pasted pattern would run here as it was meant to.
    pub fn has_room_for(&self, pattern: &Life) -> bool {
        let rule = self.life.rule();
        let grid = rule.topology().grid();
        let area = pattern.bounds().and_then(|bounds| bounds.rect());
        let fits = area.is_some_and(|area| area.width() <= grid.width() && area.height() <= grid.height());
        let suits = |rule: &Rule| pattern.rule() == rule || *pattern.rule() == rule.with_topology(Topology::default());
        fits && (suits(rule) || suits(&rule.base()))
    }

    /// Makes a pattern the field.
    pub fn replace(&mut self, pattern: &Incoming, landing: Landing) -> Result<(), Error> {
        self.stop_run();
        let before = self.history.moment(&self.life);
        let mut texts = std::mem::take(&mut self.texts);
        let landed = self.attempt(|life, _| pattern.land(life, &mut texts));
        self.texts = texts;
        let landmarks = landed?.after(&before.landmarks);
        if landing == Landing::First {
            self.history = History::new(&self.life, landmarks);
        } else {
            self.history.mark(before.clone());
            self.history.set_landmarks(&self.life, landmarks);
        }
        self.moved_on(&before);
        self.refit(self.was_playing);
        Ok(())
    }

    /// Goes on to a later generation that the laboratory has worked out.
    pub fn skip_to(&mut self, later: &Life) -> Result<(), Error> {
        let before = self.history.moment(&self.life);
        let info = self.life.info().clone();
        self.attempt(|life, _| life.replace_with(later))?;
        self.life.set_info(info);
        let mut landmarks = before.landmarks.clone();
        landmarks.forget_resizes_after(before.field.generation());
        self.history.mark(before);
        self.history.set_landmarks(&self.life, landmarks);
        self.changed();
        Ok(())
    }

    /// Remembers the present as a place to undo to.
    pub fn mark(&mut self) {
        self.stop_run();
        self.is_seeking = false;
        self.history.mark(self.history.moment(&self.life));
    }

    /// Starts a run.
    pub fn step(&mut self, generations: BigUint) {
        self.stop_run();
        self.run_to(self.life.generation() + generations);
    }

    pub fn jump(&mut self, jump: &Jump) {
        self.stop_run();
        let before = self.history.moment(&self.life);
        match jump {
            Jump::Undo => {
                self.history.undo(&mut self.life);
                self.reselect(&before, before.landmarks.selection().map(|(from, _)| from));
            }
            Jump::BeforeExhibits => self.history.leave_exhibits(&mut self.life),
            Jump::Redo => {
                self.history.redo(&mut self.life);
                self.reselect(&before, self.history.landmarks().selection().map(|(_, to)| to));
            }
            Jump::Reset => self.reset(&before),
            Jump::Back if self.life.generation() <= self.history.origin() => {}
            Jump::Back => self.go_to(self.life.generation() - 1u8, false),
            Jump::Seek(stop) => self.go_to(self.history.generation_at(*stop), true),
            Jump::Generation(text) => match parse_generation(text) {
                Some(target) => self.go_to(target, false),
                None => self.problems.push(Problem::NotAGeneration),
            },
        }
        if self.life.snapshot() != before.field || !self.history.landmarks().has_same_edit(&before.landmarks) {
            self.moved_on(&before);
        }
        if *jump == Jump::Reset {
            self.refit(false);
        }
    }

    /// Does one slice of the run. Returns whether that ended it.
    pub fn advance(&mut self) -> bool {
        let Some((run, _)) = &mut self.run else { return false };
        match self.life.advance(run, SLICE) {
            Ok(()) if run.is_done() => self.stop_run(),
            Ok(()) => {}
            Err(error) => self.recover(error),
        }
        self.run.is_none()
    }

    /// Has the page show how far a long run has come.
    pub fn show_progress(&mut self) {
        if self.is_running() {
            self.changed();
        }
    }

    pub fn stop_run(&mut self) {
        if self.run.take().is_some() {
            self.catch_up();
            self.history.stepped(&self.life);
            self.changed();
        }
    }

    /// If an undo or a redo has passed an edit, selects what that was to.
    fn reselect(&mut self, before: &Moment, area: Option<Rect>) {
        if !self.history.landmarks().has_same_edit(&before.landmarks) {
            self.remarks.push(Reply::Selected(area));
        }
    }

    fn reset(&mut self, Moment { landmarks, .. }: &Moment) {
        let origin = self.history.origin().clone();
        let place = match landmarks.opened() {
            Some(opened) if *self.life.generation() == origin => {
                self.mark();
                let landmarks = Landmarks::new(None, opened.clone(), Vec::new()).after(landmarks);
                self.history.go_to(&mut self.life, Moment { field: opened.snapshot.clone(), landmarks });
                return self.remarks.extend([Reply::Selected(None), Reply::WasReset(ResetTo::Opened)]);
            }
            Some(_) => ResetTo::LastEdit,
            None => ResetTo::Start,
        };
        if let Some(edit) = self.history.before(&origin).filter(|_| *self.life.generation() > origin).cloned() {
            self.mark();
            self.life.restore(&edit);
        }
        self.remarks.push(Reply::WasReset(place));
    }

    fn go_to(&mut self, target: BigUint, is_seeking: bool) {
        let Some(nearest) = self.history.before(&target).cloned() else {
            return self.problems.push(Problem::BeforeLastEdit(self.history.origin().to_string()));
        };
        if !(self.is_seeking && is_seeking) {
            self.mark();
        }
        self.is_seeking = is_seeking;
        if !(nearest.generation()..=&target).contains(&self.life.generation()) {
            self.life.restore(&nearest);
        }
        self.run_to(target);
    }

    fn run_to(&mut self, target: BigUint) {
        // A run that passes a resize goes on from there, so that each generation is always the same.
        let resize = self.history.landmarks().before(&target);
        if let Some(resize) = resize.filter(|resize| resize.generation() > self.life.generation()) {
            self.life.restore(&resize.snapshot);
            self.changed();
        }
        match Run::new(&target - self.life.generation()) {
            Ok(run) => self.run = Some((run, target)),
            Err(error) => self.problems.push(Problem::Stopped(error)),
        }
    }

    fn catch_up(&mut self) {
        if let Err(error) = self.life.catch_up() {
            self.recover(error);
        }
    }

    /// After the engine has fallen back to its last good generation: goes on from there if memory can be freed.
    fn recover(&mut self, error: Error) {
        self.changed();
        match self.run.take() {
            Some((_, target)) if error == Error::OutOfMemory && self.shed_history() => self.run_to(target),
            _ => self.problems.push(Problem::Stopped(error)),
        }
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.texts.keep_only(self.history.landmarks());
    }

    /// The field is no longer as it was. If it has been replaced, the old one is handed over to be kept.
    fn moved_on(&mut self, before: &Moment) {
        let is_replaced = !before.landmarks.is_of_same_field(self.history.landmarks());
        let worth = before.landmarks.nature().worth;
        if is_replaced && worth != Worth::Spare {
            let is_kept = self.kept == Some(self.revision);
            self.retired.push(if is_kept {
                None
            } else {
                Some(Outgoing::of(before, worth, &mut self.life, &mut self.texts))
            });
        }
        self.changed();
    }

    /// Frees some history. Returns whether there was any.
    fn shed_history(&mut self) -> bool {
        let shed = self.history.shed();
        if shed == Some(Shed::Undo) {
            self.problems.push(Problem::HistoryDropped);
        }
        shed.is_some()
    }

    /// Makes a change whole or not at all, dropping history if that is what it takes to fit in memory.
    fn attempt<T>(&mut self, mut change: impl FnMut(&mut Life, Option<&Held>) -> Result<T, Error>) -> Result<T, Error> {
        let before = self.life.snapshot();
        loop {
            match change(&mut self.life, self.held.as_ref()).inspect_err(|_| self.life.restore(&before)) {
                Err(Error::OutOfMemory) if self.shed_history() => {}
                result => return result,
            }
        }
    }

    fn hold(&mut self, make: impl FnMut(&mut Life, Option<&Held>) -> Result<Option<Held>, Error>) {
        match self.attempt(make) {
            Ok(held) => self.held = held,
            Err(error) => {
                self.held = None;
                self.problems.push(Problem::Refused(error));
            }
        }
    }

    fn refit(&mut self, is_playing: bool) {
        if !self.is_fitted() {
            return;
        }
        self.stop_run();
        let old_topology = self.life.rule().topology();
        let fit = self.fit;
        if self.attempt(|life, _| edits::refit(life, fit)).is_ok() && old_topology != self.life.rule().topology() {
            let mut landmarks = self.history.landmarks().clone();
            landmarks.resize(Landmark::new(&self.life, landmarks.nature()));
            self.history.set_landmarks(&self.life, landmarks);
            self.changed();
        }
        let is_scene = self.history.landmarks().stock() == Stock::Scene;
        // A generation that the user has paused at is theirs.
        let may_start_again = is_scene && (is_playing || self.life.generation().bits() == 0);
        if may_start_again && scene::is_cramped(self.life.rule().topology(), self.fitted_torus()) {
            self.lay_scene_again();
        }
    }

    /// As when a phone has been turned.
    fn lay_scene_again(&mut self) {
        let torus = self.fitted_torus();
        if self.attempt(|life, _| life.replace_with(&scene::lay(torus)?)).is_ok() {
            let laid = Landmarks::new(None, Landmark::new(&self.life, scene::NATURE), Vec::new());
            self.history.set_landmarks(&self.life, laid.after(self.history.landmarks()));
            self.changed();
        }
    }
}
