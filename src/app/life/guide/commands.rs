//! Passes the guide's responses to the library, the exhibits and the lesson.

use super::protocol::GuideResponse;
use crate::app::life::context::{Context, ScreenEffect};
use crate::app::life::screen::LifeScreen;
use crate::app::shell::workers::Numbered;
use crate::app::ui::control::commands;

commands! {
    pub enum GuideCommand {}
    others {
        /// Ask for all that was awaited when the guide could not be loaded.
        AskAgain,
    }
}

impl LifeScreen {
    pub(crate) fn run_guide(&mut self, GuideCommand::AskAgain: GuideCommand, context: &mut Context) {
        self.library.forget_failure();
        self.lesson.open_again(context);
        self.exhibits.ask_again(&self.guide, context);
    }

    pub(crate) fn awaits_guide(&self) -> bool {
        self.library.is_awaiting() || self.exhibits.is_awaiting() || self.lesson.is_awaiting()
    }

    /// `None` says that the guide could not be loaded, or has stopped.
    pub(crate) fn on_guide_response(&mut self, response: Option<Numbered<GuideResponse>>, context: &mut Context) {
        let Some(Numbered { id, message }) = response else {
            self.guide.on_death(context);
            self.library.on_guide_death();
            self.exhibits.on_death();
            return self.lesson.on_death();
        };
        self.guide.on_answer(context);
        match message {
            GuideResponse::Cards(cards) => self.library.receive_cards(cards),
            GuideResponse::Film(name, Some(animation)) => {
                context.ask_browser(ScreenEffect::ShowAnimation(name, animation))
            }
            GuideResponse::Film(_, None) => {}
            GuideResponse::Exhibit(answer) => {
                if let Some(arrival) = self.exhibits.receive(id, answer, context) {
                    self.open(arrival, context);
                }
            }
            GuideResponse::Lesson(page) => self.lesson.receive(id, page, context),
        }
    }
}
