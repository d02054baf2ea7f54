//! Runs the field, and moves it through its history.

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::Field;
use crate::app::life::worker::checkpoints::Checkpoints;
use crate::app::life::worker::history::UndoStep;
use crate::app::life::worker::protocol::{LifeResponse, Problem, ResetTo, TimeJump};
use crate::app::ui::split_sign;
use crate::life::{Error, Life, Rect, Run, SLICE, parse_generation};

/// When Back runs the field again from an earlier snapshot, it saves a new one early enough for this many more presses.
const SPARE_BACKS: u32 = 256;

impl Field {
    /// Goes on to a later generation that the study's worker has worked out.
    pub fn skip_to(&mut self, later: &Life) -> Result<(), Error> {
        let before = self.history.undo_step(&self.life);
        let info = self.life.info().clone();
        self.attempt(|life, _| life.replace_with(later))?;
        self.life.set_info(info);
        let mut checkpoints = before.checkpoints.clone();
        checkpoints.resizes.retain(|resize| resize.generation() <= before.field.generation());
        self.history.mark(before);
        self.history.set_checkpoints(&self.life, checkpoints);
        self.changed();
        Ok(())
    }

    /// Remembers the present as a place to undo to.
    pub fn mark(&mut self) {
        self.stop_run();
        self.is_seeking = false;
        self.history.mark(self.history.undo_step(&self.life));
    }

    pub fn step(&mut self, generations: BigUint) {
        self.stop_run();
        self.is_jumping = false;
        self.run_to(self.life.generation() + generations);
    }

    pub fn jump(&mut self, jump: &TimeJump) {
        // The generations that a jump passes through are no place to count from, or to undo to.
        let jump_target = self.run.as_ref().filter(|_| self.is_jumping).map(|(_, target)| target.clone());
        let is_seeking = matches!(jump, TimeJump::Seek(_));
        let is_continued = jump_target.is_some() || (is_seeking && self.is_seeking);
        self.stop_run();
        let before = self.history.undo_step(&self.life);
        let now = jump_target.unwrap_or_else(|| self.life.generation().clone());
        match jump {
            TimeJump::Undo => {
                self.history.undo(&mut self.life);
                self.reselect(&before, before.checkpoints.selection.map(|(from, _)| from));
            }
            TimeJump::Home => self.history.go_home(&mut self.life),
            TimeJump::Redo => {
                self.history.redo(&mut self.life);
                self.reselect(&before, self.history.checkpoints().selection.map(|(_, to)| to));
            }
            TimeJump::Reset => self.reset(&before),
            TimeJump::Forward(generations) => self.go_to(now + generations, is_continued),
            TimeJump::Back(_) if now <= *self.history.origin() => {}
            &TimeJump::Back(generations) => {
                self.go_to(&now - (&now - self.history.origin()).min(generations.into()), is_continued);
                self.stop_short_by(BigUint::from(generations) * SPARE_BACKS);
            }
            TimeJump::Seek(stop) => self.go_to(self.history.generation_at(*stop), is_continued),
            TimeJump::Generation(typed) => {
                self.read_generation(typed, &now).into_iter().for_each(|target| self.go_to(target, is_continued))
            }
        }
        self.is_seeking = is_seeking;
        if self.life.snapshot() != before.field || !self.history.checkpoints().has_same_edit(&before.checkpoints) {
            self.moved_on(&before);
        }
        let home =
            before.checkpoints.home.filter(|home| home.step.checkpoints.has_same_edit(self.history.checkpoints()));
        self.after_status.extend(home.map(|home| LifeResponse::BackHome(home.view, *jump == TimeJump::Home)));
        if *jump == TimeJump::Reset {
            self.refit(false);
        }
    }

    /// Reads a typed generation, or says what is wrong with it. With a sign, it counts from `now`.
    pub(super) fn read_generation(&mut self, typed: &str, now: &BigUint) -> Option<BigUint> {
        let generation = match split_sign(typed) {
            Some((true, rest)) => parse_generation(rest).map(|back| now.checked_sub(&back)),
            Some((false, rest)) => parse_generation(rest).map(|on| Some(now + on)),
            None => parse_generation(typed).map(Some),
        };
        match generation {
            None => self.problems.push(Problem::NotAGeneration),
            Some(None) => self.problems.push(Problem::BeforeLastEdit(self.history.origin().to_string())),
            Some(Some(_)) => {}
        }
        generation.flatten()
    }

    /// Does one slice of the run. Returns whether that ended it.
    pub fn advance(&mut self) -> bool {
        let Some((run, target)) = &mut self.run else { return false };
        match self.life.advance(run, SLICE) {
            // The run has only stopped short, to leave a snapshot.
            Ok(()) if run.is_done() && self.life.generation() < target => {
                let target = target.clone();
                self.stop_run();
                self.run_to(target);
            }
            Ok(()) if run.is_done() => self.stop_run(),
            Ok(()) => {}
            Err(error) => self.recover(error),
        }
        self.run.is_none()
    }

    /// Makes the page ask for a frame, which shows how far a long run has come.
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

    /// If an undo or a redo has passed an edit, selects the area that was edited.
    fn reselect(&mut self, before: &UndoStep, area: Option<Rect>) {
        if !self.history.checkpoints().has_same_edit(&before.checkpoints) {
            self.after_status.push(LifeResponse::Selected(area));
        }
    }

    fn reset(&mut self, UndoStep { checkpoints, .. }: &UndoStep) {
        let origin = self.history.origin().clone();
        if let Some(opened) = checkpoints.opened().filter(|_| *self.life.generation() == origin) {
            self.mark();
            let checkpoints = Checkpoints::only(opened.clone()).after(checkpoints);
            self.history.go_to(&mut self.life, UndoStep { field: opened.snapshot.clone(), checkpoints });
            return self.after_status.extend([LifeResponse::Selected(None), LifeResponse::ResetDone(ResetTo::Opened)]);
        }
        if let Some(edit) = self.history.before(&origin).filter(|_| *self.life.generation() > origin).cloned() {
            self.mark();
            self.life.restore(&edit);
        }
        self.after_status.extend(checkpoints.opened().map(|_| LifeResponse::ResetDone(ResetTo::LastEdit)));
    }

    /// A jump that continues another makes no undo step of its own.
    fn go_to(&mut self, target: BigUint, is_continued: bool) {
        let Some(nearest) = self.history.before(&target).cloned() else {
            return self.problems.push(Problem::BeforeLastEdit(self.history.origin().to_string()));
        };
        if !is_continued {
            self.mark();
        }
        self.is_jumping = true;
        if !(nearest.generation()..=&target).contains(&self.life.generation()) {
            self.life.restore(&nearest);
        }
        self.run_to(target);
    }

    fn run_to(&mut self, target: BigUint) {
        // A run that passes a resize goes on from there, so that each generation is always the same.
        let resize = self.history.checkpoints().before(&target);
        if let Some(resize) = resize.filter(|resize| resize.generation() > self.life.generation()) {
            self.life.restore(&resize.snapshot);
            self.changed();
        }
        match Run::new(&target - self.life.generation()) {
            Ok(run) => self.run = Some((run, target)),
            Err(error) => self.problems.push(Problem::Stopped(error)),
        }
    }

    /// Makes the run pause this many generations before its target, to leave a snapshot. A shorter run is left alone.
    fn stop_short_by(&mut self, generations: BigUint) {
        let Some((run, target)) = &mut self.run else { return };
        if let Some(Ok(shorter)) = (&*target - self.life.generation()).checked_sub(&generations).map(Run::new) {
            *run = shorter;
        }
    }

    pub(super) fn catch_up(&mut self) {
        if let Err(error) = self.life.catch_up() {
            self.recover(error);
        }
    }

    /// The engine has fallen back to its last good generation. The run goes on from there if memory can be freed.
    fn recover(&mut self, error: Error) {
        self.changed();
        match self.run.take() {
            Some((_, target)) if error == Error::OutOfMemory && self.drop_history() => self.run_to(target),
            _ => self.problems.push(Problem::Stopped(error)),
        }
    }
}
