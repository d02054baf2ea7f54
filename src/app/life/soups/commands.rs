//! The commands of the Soups tab. None of them touches the field.

use super::ids::Id;
use super::protocol::SearchForm;
use crate::app::life::{Context, LifeScreen};
use crate::app::shell::context::Effect;
use crate::app::ui::control::commands;

commands! {
    /// A stored search is named by its database key.
    pub enum SoupCommand {
        "life.search-soups" => SearchSoups(SearchForm),
        "life.pause-search" => PauseSearch,
        "life.export-search" => ExportSearch,
    }
    rows {
        "life.open-search" => OpenSearch(String),
        "life.delete-search" => DeleteSearch(String),
    }
    others {
        /// Bring back the soup search that has just been deleted.
        RestoreSearch,
    }
}

impl LifeScreen {
    pub(crate) fn run_soup(&mut self, command: SoupCommand, context: &mut Context) {
        match command {
            SoupCommand::SearchSoups(form) => self.soups.start(form, &self.player.connection.status().rule, context),
            SoupCommand::PauseSearch => self.soups.toggle_pause(context),
            SoupCommand::ExportSearch => self.soups.export(context),
            SoupCommand::OpenSearch(key) => {
                if let Some(search) = self.searches.get(&key) {
                    self.soups.open(search.clone(), context);
                    context.request(Effect::Reveal(Id::SearchBox.into()));
                }
            }
            SoupCommand::DeleteSearch(key) => {
                self.soups.close(&key, context);
                self.searches.delete(key, context);
            }
            SoupCommand::RestoreSearch => self.searches.restore(context),
        }
    }
}
