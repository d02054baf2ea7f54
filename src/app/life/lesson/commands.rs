//! The lesson's commands.

use super::state::LessonButton;
use crate::app::life::{Context, LifeScreen};
use crate::app::shell::Effect;
use crate::app::ui::commands;

commands! {
    pub enum LessonCommand {
        /// Open the lesson at the step where it was left.
        "life.learn" => Learn,
        "life.lesson" => Press(LessonButton),
    }
}

impl LifeScreen {
    pub(crate) fn run_lesson(&mut self, command: LessonCommand, context: &mut Context) {
        self.finish_edits(context);
        match command {
            LessonCommand::Learn => {
                context.request(Effect::KeepAddress);
                self.open_lesson(self.lesson.resume_step.unwrap_or(1).to_string(), context);
            }
            LessonCommand::Press(button) => self.lesson.use_button(button, context),
        }
    }

    pub(crate) fn open_lesson(&mut self, step: String, context: &mut Context) {
        self.release_pointers(context);
        self.exhibits.awaited = None;
        self.lesson.open(step, context);
    }
}
