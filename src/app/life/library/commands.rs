//! The commands of the Library tab.

use std::fmt;

use crate::app::life::context::Context;
use crate::app::life::exhibits::state::ExhibitRequest;
use crate::app::life::files::opening::PendingPattern;
use crate::app::life::guide::protocol::LibrarySection;
use crate::app::life::screen::LifeScreen;
use crate::app::life::storage::format::PATTERN_KEY_START;
use crate::app::life::worker::protocol::{OpenTarget, PatternSource, Scope};
use crate::app::ui::control::{Control, Payload, commands};
use crate::app::ui::text::text;
use crate::life::library::MAX_SNAKE_EXTRA;

commands! {
    /// A saved pattern or a recent field is named by its database key.
    pub enum LibraryCommand {
        "life.search" => Search(String),
        "life.category" => SetSection(LibrarySection),
        "life.snake" => MakeSnake(SnakeLength),
        "life.save" => Save(String),
        "life.rename" => Rename(String),
    }
    rows {
        "life.stamp" => Stamp(LibraryItem),
        "life.open-entry" => Open(LibraryItem),
        "life.reopen" => Reopen(String),
        "life.begin-rename" => BeginRename(String),
        "life.forget" => Delete(String),
    }
    others {
        /// Bring back the saved patterns that have just been deleted.
        Undelete,
    }
}

/// A snake's extra length, if what was typed is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SnakeLength(pub Option<u32>);

impl Payload for SnakeLength {
    fn read(control: &Control) -> Option<Self> {
        Some(Self(control.value()?.trim().parse().ok().filter(|&extra| extra <= MAX_SNAKE_EXTRA)))
    }
}

impl LifeScreen {
    pub(crate) fn run_library(&mut self, command: LibraryCommand, context: &mut Context) {
        if !matches!(command, LibraryCommand::Search(_) | LibraryCommand::SetSection(_)) {
            self.finish_edits(context);
        }
        match command {
            LibraryCommand::Search(words) => self.library.search(&words, context.environment().locale),
            LibraryCommand::SetSection(section) => self.library.set_section(section),
            LibraryCommand::Stamp(item) => self.open_item(&item, OpenTarget::Piece, context),
            LibraryCommand::Open(item) => self.open_item(&item, OpenTarget::Field, context),
            LibraryCommand::Reopen(key) => self.autosave.begin_reopen(key, context),
            LibraryCommand::BeginRename(key) => self.library.begin_rename(key, context),
            LibraryCommand::Delete(key) => self.library.delete(key, context),
            LibraryCommand::Rename(name) => self.library.rename(&name, context),
            LibraryCommand::Undelete => self.library.undelete(context),
            LibraryCommand::Save(name) => {
                if let Some(target) = self.library.begin_save(&name, self.player.viewpoint.camera(), context) {
                    self.export(self.editor.selection().map_or(Scope::Field, Scope::Area), target, context);
                }
            }
            LibraryCommand::MakeSnake(SnakeLength(Some(extra))) => {
                self.open(PendingPattern::new(PatternSource::Snake(extra), OpenTarget::Piece), context)
            }
            LibraryCommand::MakeSnake(SnakeLength(None)) => {
                _ = context.warn(text!(
                    "The snake's extra length is a whole number from 0 to 100,000.",
                    "ヘビの追加の長さは0から100,000までの整数です。"
                ))
            }
        }
    }

    fn open_item(&mut self, item: &LibraryItem, target: OpenTarget, context: &mut Context) {
        match item {
            LibraryItem::BuiltIn(address) => self.exhibits.ask(
                ExhibitRequest { target, ..ExhibitRequest::to_run(Some(address.clone())) },
                &self.guide,
                context,
            ),
            LibraryItem::Saved(key) => {
                if let Some((source, camera)) = self.library.get(key) {
                    self.open(PendingPattern { camera: Some(camera), ..PendingPattern::new(source, target) }, context);
                }
            }
        }
    }
}

/// A row of the library.
#[derive(Clone, Debug, PartialEq)]
pub enum LibraryItem {
    /// An entry or a showpiece, by its address.
    BuiltIn(String),
    /// By its database key.
    Saved(String),
}

impl LibraryItem {
    pub fn named(name: &str) -> Self {
        if name.starts_with(PATTERN_KEY_START) { Self::Saved(name.to_owned()) } else { Self::BuiltIn(name.to_owned()) }
    }
}

impl Payload for LibraryItem {
    fn read(control: &Control) -> Option<Self> {
        control.value().map(Self::named)
    }
}

impl fmt::Display for LibraryItem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::BuiltIn(name) | Self::Saved(name)) = self;
        name.fmt(out)
    }
}
