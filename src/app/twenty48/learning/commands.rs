//! The commands and links that open an exercise, its moves, and the judge's responses.

use super::ids::Id;
use super::progress::Progress;
use super::state::{ExerciseSource, OpenExercise, fresh_attempt};
use super::{feedback, lessons};
use crate::app::shell::route::fragment;
use crate::app::shell::{Effect, Numbered, Route, WorkerId};
use crate::app::stored::ScreenName;
use crate::app::twenty48::coach::AdvisorResponse;
use crate::app::twenty48::daily::attempts::today;
use crate::app::twenty48::editor::position;
use crate::app::twenty48::play::BoardMode;
use crate::app::twenty48::solver::worker::SolverResponse;
use crate::app::twenty48::{Context, GameScreen, ScreenEffect, words};
use crate::app::ui::{Control, Payload, commands, text};
use crate::twenty48::Direction;
use crate::twenty48::exercise::{Attempt, Ending, Exercise, WALL_TILE};

commands! {
    pub enum LearningCommand {
        /// Open the first step that has not been passed.
        "2048.course" => Course,
        /// Open the next puzzle from the player's own games.
        "2048.puzzle" => Puzzle,
        "2048.daily-puzzle" => DailyPuzzle,
        "2048.drill" => Drill(DrillForm),
        "2048.exercise-again" => Again,
        "2048.exercise-next" => Next,
        "2048.exercise-chances" => ToggleChances,
        "2048.share-puzzle" => ShareResult,
    }
    rows {
        "2048.lesson" => Lesson(usize),
    }
    others {
        /// Go to the next exercise after a win, and try again after a loss.
        Continue,
    }
}

/// A drill's position and target, as they were typed.
#[derive(Clone, Debug, PartialEq)]
pub struct DrillForm {
    position: String,
    target: String,
}

impl Payload for DrillForm {
    fn read(control: &Control) -> Option<Self> {
        let typed = control.field("position").filter(|typed| !typed.trim().is_empty());
        Some(Self { position: typed.or(control.field("formation"))?.into(), target: control.field("target")?.into() })
    }
}

impl GameScreen {
    pub(crate) fn run_learning(&mut self, command: LearningCommand, context: &mut Context) {
        use LearningCommand::{Course, DailyPuzzle, Drill, Lesson};
        if self.shown.is_in_play() && matches!(command, Course | Lesson(_) | DailyPuzzle | Drill(_)) {
            context.clear_notice();
            // The browser's Back then returns to the game.
            context.request(Effect::KeepAddress);
        }
        match command {
            LearningCommand::Course => {
                let step = (1..=lessons::STEPS).find(|&step| !self.progress.has_passed(step));
                self.open_lesson(step.unwrap_or(1), context);
            }
            LearningCommand::Lesson(step) => self.open_lesson(step, context),
            LearningCommand::Puzzle => self.open_puzzle(context),
            LearningCommand::DailyPuzzle => self.open_daily_puzzle(today(context), context),
            LearningCommand::Drill(form) => self.open_drill(&form, context),
            LearningCommand::Again => {
                if let Some(open) = self.shown.exercise_mut().filter(|open| !open.is_at_stake()) {
                    open.try_again(context);
                    self.shown.turn = None;
                }
            }
            LearningCommand::Next => self.next_exercise().into_iter().for_each(|next| self.run_learning(next, context)),
            LearningCommand::Continue => match self.shown.exercise().and_then(|open| open.attempt.ending()) {
                Some(Ending::Won) if self.next_exercise().is_some() => {
                    self.run_learning(LearningCommand::Next, context)
                }
                // A stray key must not replace the day's result, so only Try again does.
                Some(_) if self.shown.exercise().and_then(OpenExercise::counted_day).is_none() => {
                    self.run_learning(LearningCommand::Again, context)
                }
                _ => {}
            },
            LearningCommand::ToggleChances => {
                if let Some(open) = self.shown.exercise_mut().filter(|open| !open.is_at_stake()) {
                    open.shows_chances = !open.shows_chances;
                }
            }
            LearningCommand::ShareResult => self.share_puzzle(context),
        }
    }

    /// Returns whether the link names an exercise.
    pub(crate) fn follow_exercise_link(&mut self, route: &Route, context: &mut Context) -> bool {
        if let Some(step) = route.option("lesson") {
            self.open_lesson(step.trim().parse().unwrap_or(0), context);
        } else if let Some(position) = route.option("drill") {
            self.open_drill(&DrillForm { position, target: route.option("target").unwrap_or("32".into()) }, context);
        } else if let Some(number) = route.option("puzzle") {
            // An attempt that was begun before midnight can still be finished after a reload.
            let yesterday = today(context).saturating_sub(1);
            let is_open = self.progress.moves_on(yesterday) > 0 && !self.progress.has_finished(yesterday);
            let goes_on = is_open && number == feedback::puzzle_number(yesterday).to_string();
            self.open_daily_puzzle(if goes_on { yesterday } else { today(context) }, context);
        } else {
            return false;
        }
        true
    }

    pub(super) fn next_exercise(&self) -> Option<LearningCommand> {
        match &self.shown.exercise()?.source {
            ExerciseSource::Lesson(lesson) => {
                Some(lessons::number(*lesson) + 1).filter(|&step| step <= lessons::STEPS).map(LearningCommand::Lesson)
            }
            ExerciseSource::Puzzle(id, _) => self
                .stored_reviews
                .next_puzzle()
                .filter(|next| next.id.board != id.board)
                .map(|_| LearningCommand::Puzzle),
            ExerciseSource::Drill | ExerciseSource::Daily(_) => None,
        }
    }

    fn open_lesson(&mut self, step: usize, context: &mut Context) {
        let Some(lesson) = lessons::numbered(step) else {
            let steps = lessons::STEPS;
            context.warn(text!("The course has steps 1 to {steps}.", "コースのステップは1から{steps}までです。"));
            return;
        };
        let attempt = fresh_attempt(lesson.exercise(), context);
        self.open_exercise(ExerciseSource::Lesson(lesson), attempt, &[("lesson", &step.to_string())], context);
    }

    fn open_puzzle(&mut self, context: &mut Context) {
        let Some(puzzle) = self.stored_reviews.next_puzzle() else { return };
        let attempt = fresh_attempt(puzzle.exercise, context);
        self.open_exercise(ExerciseSource::Puzzle(puzzle.id, puzzle.is_turned), attempt, &[], context);
    }

    fn open_daily_puzzle(&mut self, day: u64, context: &mut Context) {
        let (attempt, number) = (self.progress.daily_attempt(day), feedback::puzzle_number(day).to_string());
        self.open_exercise(ExerciseSource::Daily(day), attempt, &[("puzzle", &number)], context);
    }

    fn open_drill(&mut self, form: &DrillForm, context: &mut Context) {
        let Some(board) = position::parse_or_warn(&form.position, context) else { return };
        let target =
            form.target.trim().parse().ok().filter(|tile: &u64| tile.is_power_of_two() && (8..=16384).contains(tile));
        let Some(target) = target.filter(|_| board.size() <= 4 && board.top_tile() <= WALL_TILE) else {
            context.warn(text!(
                "A drill needs a board of up to 4×4 with no tile above 32768, and a tile from 8 to 16384 to make.",
                "練習には4×4まででタイルが32768以下の盤面と、8から16384までの目標タイルが必要です。"
            ));
            return;
        };
        let written = position::hex(&board).unwrap_or_else(|| position::rows(&board));
        let attempt = fresh_attempt(Exercise::drill(&board, target), context);
        let options = [("drill", written.trim_end()), ("target", &target.to_string())];
        self.open_exercise(ExerciseSource::Drill, attempt, &options, context);
    }

    /// `options` make the address that brings the exercise back at a reload.
    fn open_exercise(
        &mut self,
        source: ExerciseSource,
        attempt: Attempt,
        options: &[(&str, &str)],
        context: &mut Context,
    ) {
        // The judge may be far into a solution that is no longer wanted.
        if self.shown.exercise().is_some_and(|open| open.awaited.is_some()) {
            context.outbox().close(WorkerId::Solver);
        }
        self.leave(context);
        self.enter(BoardMode::Exercise(Box::new(OpenExercise::new(source, attempt))));
        if !options.is_empty() {
            self.links.has_linked_view = true;
            context.set_fragment(fragment(ScreenName::Twenty48, options));
        }
        context.set_panel(None);
        context.focus(Id::Board);
    }

    pub(crate) fn slide_in_exercise(&mut self, direction: Direction, context: &mut Context) {
        let Some(open) = self.shown.exercise_mut() else { return };
        let turn = open.attempt.play(direction);
        open.has_refused =
            turn.is_none() && open.attempt.takes_moves() && open.attempt.game().board().can_slide(direction);
        let Some(turn) = turn else { return };
        context.announce(words::announce(open.attempt.game(), Some(&turn)));
        if let Some(day) = open.counted_day() {
            self.progress.keep_daily(day, &open.attempt, context);
        }
        // A puzzle counts as missed from its first move, so that leaving it midway is no way to start afresh.
        if let ExerciseSource::Puzzle(id, _) = &open.source
            && open.is_first
            && open.attempt.game().cursor() == 1
        {
            self.stored_reviews.on_puzzle_tried(id, false, context);
        }
        self.shown.turn = Some(turn);
    }

    /// Takes up what another tab or an import has stored.
    pub(crate) fn reread_progress(&mut self, context: &mut Context) {
        self.progress = Progress::read(context);
        if let Some(open) = self.shown.exercise_mut()
            && let Some(day) =
                open.counted_day().filter(|&day| self.progress.moves_on(day) > open.attempt.game().cursor())
        {
            *open = OpenExercise::new(ExerciseSource::Daily(day), self.progress.daily_attempt(day));
            self.shown.turn = None;
        }
    }

    pub(crate) fn update_exercise(&mut self, context: &mut Context) {
        // Closing the judge's worker gives its memory back.
        let had_exercise = std::mem::replace(&mut self.has_judge, self.shown.exercise().is_some());
        let Some(open) = self.shown.exercise_mut() else {
            if had_exercise {
                context.outbox().close(WorkerId::Solver);
            }
            return;
        };
        open.ask_judge(context);
        match (open.count_ending(), &open.source) {
            (Some(true), ExerciseSource::Lesson(lesson)) => self.progress.pass(lessons::number(*lesson), context),
            (Some(true), ExerciseSource::Puzzle(id, _)) if open.is_first => {
                self.stored_reviews.on_puzzle_tried(id, true, context)
            }
            _ => {}
        }
    }

    /// A response of `None` means that the worker has died.
    pub(crate) fn on_judge_response(&mut self, response: Option<Numbered<AdvisorResponse>>, context: &mut Context) {
        let Some(open) = self.shown.exercise_mut() else { return };
        let trouble = match response {
            Some(Numbered { id, .. }) if open.awaited != Some(id) => return,
            Some(Numbered { message: AdvisorResponse::Solver(SolverResponse::Percent(done)), .. }) => {
                return open.solving = Some(done);
            }
            Some(Numbered { message: AdvisorResponse::Judged(chances), .. }) => {
                (open.awaited, open.solving) = (None, None);
                return open.attempt.add_chances(*chances);
            }
            Some(_) => text!(
                "Too many boards can follow from this one. Try a smaller tile, or more locked tiles.",
                "この先の局面が多すぎます。目標を小さくするか、動かさないタイルを増やしてください。"
            ),
            None => text!(
                "The exercise could not be judged. Your game is safe; open it again to retry.",
                "練習の採点ができませんでした。ゲームは無事です。開き直すと再試行します。"
            ),
        };
        self.leave(context);
        context.warn(trouble);
    }

    fn share_puzzle(&mut self, context: &mut Context) {
        let Some(open) = self.shown.exercise().filter(|open| open.attempt.ending().is_some()) else { return };
        let Some(day) = open.counted_day() else { return };
        let result = feedback::shared_result(day, &open.attempt, self.progress.streak(day));
        let link = format!("{}#/2048?puzzle", context.environment().address);
        context.ask_browser(ScreenEffect::Share(format!("{}\n{link}", result.get(context.language()))));
    }
}
