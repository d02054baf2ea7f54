//! Moving the field through time: runs, and jumps back and forth.

use num_bigint::BigUint;

use super::Session;
use crate::app::life::protocol::{Problem, Travel};
use crate::life::{Error, Run, SLICE, parse_generation};

impl Session {
    pub(super) fn run_to(&mut self, target: BigUint) {
        match Run::new(&target - self.life.generation()) {
            Ok(run) => self.run = Some((run, target)),
            Err(error) => self.complain(Problem::Stopped(error)),
        }
    }

    /// Returns whether the run has ended.
    pub(super) fn advance(&mut self) -> bool {
        let Some((run, _)) = &mut self.run else { return false };
        match self.life.advance(run, SLICE) {
            Ok(()) if run.is_done() => self.stop_run(),
            Ok(()) => {}
            Err(error) => self.recover(error),
        }
        self.run.is_none()
    }

    pub(super) fn catch_up(&mut self) {
        if let Err(error) = self.life.catch_up() {
            self.recover(error);
        }
    }

    /// After the engine has fallen back to its last good generation: goes on from there if memory can be freed.
    fn recover(&mut self, error: Error) {
        self.changed();
        match self.run.take() {
            Some((_, target)) if error == Error::OutOfMemory && self.shed_history() => self.run_to(target),
            _ => self.complain(Problem::Stopped(error)),
        }
    }

    pub(super) fn stop_run(&mut self) {
        if self.run.take().is_some() {
            self.catch_up();
            self.history.stepped(&self.life);
            self.changed();
        }
    }

    pub(super) fn travel(&mut self, travel: Travel) {
        self.stop_run();
        self.changed();
        let target = match &travel {
            Travel::Undo | Travel::Redo | Travel::Retract => {
                self.history.travel(&mut self.life, travel == Travel::Redo);
                if travel == Travel::Retract {
                    self.history.forget_redo();
                }
                return;
            }
            Travel::Reset => {
                self.mark();
                let mut setting = self.history.setting.clone();
                setting.origin = setting.start.clone();
                self.history.go_to(&mut self.life, (setting.start.clone(), setting));
                return self.refit();
            }
            Travel::Back if self.life.generation() <= self.history.setting.origin.generation() => return,
            Travel::Back => Some(self.life.generation() - 1u8),
            Travel::Seek(stop) => Some(self.history.generation_at(*stop)),
            Travel::Generation(text) => parse_generation(text),
        };
        let Some(target) = target else { return self.complain(Problem::NotAGeneration) };
        let Some(nearest) = self.history.before(&target).cloned() else {
            return self.complain(Problem::BeforeLastEdit(self.history.setting.origin.generation().to_string()));
        };
        if !self.is_seeking || !matches!(travel, Travel::Seek(_)) {
            self.mark();
        }
        self.is_seeking = matches!(travel, Travel::Seek(_));
        if !(nearest.generation()..=&target).contains(&self.life.generation()) {
            self.life.restore(&nearest);
        }
        self.run_to(target);
    }
}
