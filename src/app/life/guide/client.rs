//! The screen's line to its guide, the worker that holds the library, the showpieces and the lesson.

use super::commands::GuideCommand;
use crate::app::life::context::Context;
use crate::app::shell::notice::NoticeKind;
use crate::app::ui::text::text;

#[derive(Default)]
pub struct Guide {
    /// Whether it has answered, and so has been downloaded.
    is_loaded: bool,
}

impl Guide {
    /// For a wait that nothing else on the screen explains.
    pub fn tell_if_loading(&self, context: &mut Context) {
        if !self.is_loaded {
            context.tell(text!("Loading…", "読み込み中…")).of_kind(NoticeKind::Loading);
        }
    }

    pub fn on_answer(&mut self, context: &mut Context) {
        self.is_loaded = true;
        context.withdraw(NoticeKind::Loading);
        context.withdraw_offer(GuideCommand::AskAgain);
    }

    pub fn on_death(&mut self, context: &mut Context) {
        self.is_loaded = false;
        let failure = text!(
            "The library and the lesson could not be loaded. Check the connection.",
            "図鑑とレッスンを読み込めませんでした。接続を確認してください。"
        );
        context.warn(failure).offering(text!("Try again", "再試行"), GuideCommand::AskAgain);
    }
}
