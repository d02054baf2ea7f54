//! The exercise that is on the board, and its requests to the judge.

use crate::app::shell::{RequestId, WorkerId};
use crate::app::twenty48::Context;
use crate::app::twenty48::coach::AdvisorRequest;
use crate::app::twenty48::review::PuzzleId;
use crate::twenty48::exercise::{Attempt, Ending, Exercise, Lesson};
use crate::twenty48::seed_from_number;

/// Where an exercise comes from.
#[derive(Clone)]
pub enum ExerciseSource {
    Lesson(Lesson),
    /// This is a mistake from one of the player's games. The flag says that its board has been turned round.
    Puzzle(PuzzleId, bool),
    Drill,
    /// The day is counted from 1970.
    Daily(u64),
}

pub struct OpenExercise {
    pub(super) source: ExerciseSource,
    pub attempt: Attempt,
    /// Only the first attempt counts as a puzzle's or a day's result.
    pub(super) is_first: bool,
    /// These count the attempts that have ended, and those that were won.
    pub(super) tries: u32,
    pub(super) wins: u32,
    pub(super) shows_chances: bool,
    /// Whether the last direction was refused because it would shift a locked tile.
    pub(super) has_refused: bool,
    /// How far the judge has got with a long solution, in percent.
    pub(super) solving: Option<u32>,
    pub(super) awaited: Option<RequestId>,
    is_counted: bool,
}

impl OpenExercise {
    pub fn new(source: ExerciseSource, attempt: Attempt) -> Self {
        Self {
            shows_chances: matches!(source, ExerciseSource::Drill),
            source,
            attempt,
            is_first: true,
            tries: 0,
            wins: 0,
            has_refused: false,
            solving: None,
            awaited: None,
            is_counted: false,
        }
    }

    /// Starts over with new tiles.
    pub fn try_again(&mut self, context: &mut Context) {
        // Giving up is a try that was not won.
        self.tries += u32::from(!self.is_counted && self.attempt.game().cursor() > 0);
        self.is_first &= self.attempt.game().cursor() == 0;
        self.attempt = fresh_attempt(*self.attempt.exercise(), context);
        (self.awaited, self.has_refused, self.is_counted) = (None, false, false);
    }

    /// Returns the day, if this is the attempt that counts as its result.
    pub fn counted_day(&self) -> Option<u64> {
        if let ExerciseSource::Daily(day) = self.source { self.is_first.then_some(day) } else { None }
    }

    /// Whether the attempt will count, so that it may have neither help nor a second start.
    pub fn is_at_stake(&self) -> bool {
        let counts = matches!(self.source, ExerciseSource::Daily(_) | ExerciseSource::Puzzle(..));
        counts && self.is_first && self.attempt.ending().is_none()
    }

    pub fn ask_judge(&mut self, context: &mut Context) {
        if self.awaited.is_none() {
            let ask = |asked| context.ask(WorkerId::Solver, &AdvisorRequest::Judge(Box::new(asked)));
            self.awaited = self.attempt.unjudged().map(ask);
        }
    }

    /// Returns whether the attempt was won, the first time that it is asked after the attempt has ended.
    pub fn count_ending(&mut self) -> Option<bool> {
        let is_won = self.attempt.ending().filter(|_| !self.is_counted)? == Ending::Won;
        self.is_counted = true;
        self.tries += 1;
        self.wins += u32::from(is_won);
        Some(is_won)
    }
}

pub fn fresh_attempt(exercise: Exercise, context: &mut Context) -> Attempt {
    Attempt::new(exercise, &seed_from_number(context.entropy().number()))
}
