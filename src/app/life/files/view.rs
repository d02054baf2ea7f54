//! Describes the File tab.

use super::ids::Id;
use crate::app::life::screen::LifeScreen;
use crate::app::ui::surface::View;

impl LifeScreen {
    pub(crate) fn show_file_panel(&self, view: &mut View) {
        let script = &self.player.script;
        self.exports.show(self.player.connection.info(), self.player.revision(), view);
        view.show(Id::ScriptBox, script.has_script());
        view.text(Id::ScriptNote, &script.warning().unwrap_or_default().then(&script.note().unwrap_or_default()));
        view.flag(Id::PictureSubject, "data-on", self.editor.subject().is_some());
    }
}
