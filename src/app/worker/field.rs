//! The field with its history, its held piece and its run. Each change is made whole or not at all.

use num_bigint::BigUint;

use super::edits;
use super::history::{History, Shed};
use super::pictures::{self, Ages};
use crate::app::life::frame::Frame;
use crate::app::life::protocol::{Edit, Jump, Landing, Preview, Problem, Shot, Status};
use crate::life::{Error, Life, Piece, Rect, Rule, Run, SLICE, Symmetry, Topology, parse_generation};

pub struct Field {
    life: Life,
    history: History,
    piece: Option<Piece>,
    /// The run in progress, and the generation that it is to reach.
    run: Option<(Run, BigUint)>,
    /// The columns and rows of a torus that fits the canvas.
    fit: (u16, u16),
    ages: Ages,
    /// Whether the last change was a drag of the timeline, whose stops share one undo.
    is_seeking: bool,
    revision: u32,
    problems: Vec<Problem>,
}

impl Default for Field {
    fn default() -> Self {
        let life = Life::new(Rule::default());
        Self {
            history: History::new(&life, false),
            life,
            piece: None,
            run: None,
            fit: (80, 24),
            ages: Ages::default(),
            is_seeking: false,
            revision: 0,
            problems: Vec::new(),
        }
    }
}

impl Field {
    pub fn life(&self) -> &Life {
        &self.life
    }

    /// Changes whenever the cells do.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn is_fitted(&self) -> bool {
        self.history.is_fitted()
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

    pub fn status(&self) -> Status {
        let rule = self.life.rule();
        Status {
            revision: self.revision,
            progress: self.run.as_ref().map(|(run, _)| run.progress()),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            can_go_back: self.life.generation() > self.history.origin(),
            timeline: self.history.timeline(&self.life),
            rule: rule.with_topology(Topology::default()).to_string(),
            topology: rule.topology(),
            is_fitted: self.is_fitted(),
            memory: self.life.memory().div_ceil(1 << 20) as u32,
        }
    }

    pub fn set_budget(&mut self, mebibytes: u32) {
        self.life.set_budget((mebibytes as usize) << 20);
    }

    pub fn set_fit(&mut self, fit: (u16, u16)) {
        self.fit = fit;
        self.refit();
    }

    /// A stroke's cells are on the field only for as long as it takes to draw them, so no run may be in progress.
    pub fn frame(&mut self, shot: &Shot) -> Frame {
        self.catch_up();
        let Some(Preview::Stroke(stroke)) = &shot.preview else {
            return pictures::frame(&mut self.life, shot, self.piece.as_ref(), &mut self.ages);
        };
        self.stop_run();
        let before = self.life.snapshot();
        // A stroke that cannot be shown is refused, in words, when it ends.
        let _ = self.life.set_cells(&stroke.cells, stroke.live);
        let frame = pictures::frame(&mut self.life, shot, None, &mut self.ages);
        self.life.restore(&before);
        frame
    }

    /// A copy of the field, or of an area, for a job to own.
    pub fn fork(&mut self, area: Option<Rect>) -> Result<Life, Error> {
        self.catch_up();
        self.life.fork(area, self.life.budget())
    }

    pub fn edit(&mut self, edit: &Edit) {
        self.stop_run();
        let before = self.history.moment(&self.life);
        let old_topology = self.life.rule().topology();
        let fitted = self.fitted_torus();
        match self.attempt(|life, piece| edits::apply(life, edit, piece, fitted)) {
            Ok(lost) => self.problems.extend(lost.map(Problem::Lost)),
            Err(error) => return self.problems.push(Problem::Refused(error)),
        }
        self.history.set_fitted(match edit {
            Edit::FittedGrid => true,
            Edit::Grid(_) => false,
            _ => self.is_fitted() && old_topology == self.life.rule().topology(),
        });
        self.history.mark(before);
        // Reset should not bring back an old rule or grid.
        self.history.edited(&self.life, matches!(edit, Edit::Clear | Edit::Rule(_) | Edit::Grid(_) | Edit::FittedGrid));
        self.is_seeking = false;
        self.changed();
    }

    /// Holds a copy of an area.
    pub fn lift(&mut self, area: Rect) {
        self.hold(|life, _| life.copy(area).map(Some));
    }

    pub fn turn_piece(&mut self, symmetry: Symmetry) {
        self.hold(|life, piece| piece.map(|piece| life.turned(piece, symmetry)).transpose());
    }

    /// Holds a pattern as the piece, and returns its width and height.
    pub fn hold_pattern(&mut self, pattern: &Life) -> Result<(i128, i128), Error> {
        self.stop_run();
        let piece = self.attempt(|life, _| life.piece_from(pattern))?;
        let size = (piece.width, piece.height);
        self.piece = Some(piece);
        Ok(size)
    }

    /// Whether a pasted pattern would run here as it was meant to.
    pub fn has_room_for(&self, pattern: &Life) -> bool {
        let rule = self.life.rule();
        let grid = rule.topology().grid();
        let area = pattern.bounds().and_then(|bounds| bounds.rect());
        let fits = area.is_some_and(|area| area.width() <= grid.width() && area.height() <= grid.height());
        fits && (pattern.rule() == rule || *pattern.rule() == rule.with_topology(Topology::default()))
    }

    /// Makes a pattern the field.
    pub fn replace(&mut self, pattern: &Life, landing: Landing) -> Result<(), Error> {
        self.stop_run();
        let before = self.history.moment(&self.life);
        self.attempt(|life, _| life.replace_with(pattern))?;
        if let Landing::First { is_fitted } = landing {
            self.history = History::new(&self.life, is_fitted);
        } else {
            self.history.mark(before);
            self.history.set_fitted(landing == Landing::FittedField);
            self.history.edited(&self.life, true);
        }
        self.refit();
        self.changed();
        Ok(())
    }

    /// Goes on to a later generation that a job has worked out.
    pub fn skip_to(&mut self, later: &Life) {
        let before = self.history.moment(&self.life);
        if self.attempt(|life, _| life.replace_with(later)).is_ok() {
            self.history.mark(before);
            self.history.stepped(&self.life);
            self.changed();
        }
    }

    /// Remembers the present as a place to undo to.
    pub fn mark(&mut self) {
        self.stop_run();
        self.is_seeking = false;
        self.history.mark(self.history.moment(&self.life));
    }

    /// Starts a run of 2 to this power generations.
    pub fn step(&mut self, exponent: u32) {
        self.stop_run();
        self.run_to(self.life.generation() + (BigUint::from(1u8) << exponent));
    }

    pub fn jump(&mut self, jump: &Jump) {
        self.stop_run();
        self.changed();
        match jump {
            Jump::Undo => self.history.undo(&mut self.life),
            Jump::Redo => self.history.redo(&mut self.life),
            Jump::Reset => {
                self.mark();
                self.history.reset(&mut self.life);
                self.refit();
            }
            Jump::Back if self.life.generation() <= self.history.origin() => {}
            Jump::Back => self.go_to(self.life.generation() - 1u8, false),
            Jump::Seek(stop) => self.go_to(self.history.generation_at(*stop), true),
            Jump::Generation(text) => match parse_generation(text) {
                Some(target) => self.go_to(target, false),
                None => self.problems.push(Problem::NotAGeneration),
            },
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
    fn attempt<T>(
        &mut self,
        mut change: impl FnMut(&mut Life, Option<&Piece>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.life.snapshot();
        loop {
            match change(&mut self.life, self.piece.as_ref()).inspect_err(|_| self.life.restore(&before)) {
                Err(Error::OutOfMemory) if self.shed_history() => {}
                result => return result,
            }
        }
    }

    fn hold(&mut self, make: impl FnMut(&mut Life, Option<&Piece>) -> Result<Option<Piece>, Error>) {
        match self.attempt(make) {
            Ok(piece) => self.piece = piece,
            Err(error) => {
                self.piece = None;
                self.problems.push(Problem::Refused(error));
            }
        }
    }

    fn refit(&mut self) {
        if !self.is_fitted() {
            return;
        }
        self.stop_run();
        let old_topology = self.life.rule().topology();
        let fit = self.fit;
        if self.attempt(|life, _| edits::refit(life, fit)).is_ok() && old_topology != self.life.rule().topology() {
            self.history.edited(&self.life, false);
            self.changed();
        }
    }
}
