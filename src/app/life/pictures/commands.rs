//! The commands that make a picture.

use super::protocol::{PictureForm, PictureTask};
use crate::app::life::context::{Context, ScreenEffect};
use crate::app::life::screen::LifeScreen;
use crate::app::ui::control::commands;

commands! {
    pub enum PictureCommand {
        /// Download the canvas as it is.
        "life.picture" => DownloadView,
        /// Download a PNG or a GIF of the selection, or else of the field.
        "life.make-picture" => Make(PictureForm),
    }
}

impl LifeScreen {
    pub(crate) fn run_picture(&mut self, command: PictureCommand, context: &mut Context) {
        self.finish_edits(context);
        match command {
            PictureCommand::DownloadView => context.ask_browser(ScreenEffect::DownloadPicture),
            PictureCommand::Make(form) => self.picture.begin(
                PictureTask { form, area: self.editor.selection() },
                &mut self.player.connection,
                context,
            ),
        }
    }
}
