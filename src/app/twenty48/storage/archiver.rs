//! Moves games from key-value storage, which is small, to the database. A game leaves the one only once the other has
//! it. The game in progress stays, and is copied too if storage refuses it.

use super::archive::{Archive, DatabaseState};
use super::format::{StoredGame, pointer};
use crate::app::shell::workers::RequestId;
use crate::app::twenty48::Context;
use crate::app::twenty48::history::HistoryCommand;
use crate::app::ui::text::text;

#[derive(Default)]
pub struct Archiver {
    /// The archive's change_count when it was last looked through.
    pub(super) seen: Option<u32>,
    /// One write at a time, so that fast play cannot pile them up.
    writing: Option<(RequestId, Vec<(String, StoredGame)>)>,
    /// Whether the database has refused games that it has not taken since. It tries those again by itself.
    is_refused: bool,
    /// A game that has been put aside, of which the user should hear once it is safe.
    put_aside: Option<String>,
}

impl Archiver {
    /// Says that a game is kept, as soon as that is so.
    pub fn put_aside(&mut self, key: &str, context: &mut Context) {
        self.seen = None;
        self.put_aside = Some(key.to_owned());
        if context.storage().is_lasting(key) {
            self.report(true, context);
        }
    }

    pub fn on_recovery(&mut self) {
        self.is_refused = false;
        self.seen = None;
    }

    pub fn update(&mut self, archive: &mut Archive, context: &mut Context) {
        // What has not been read could be overwritten.
        match archive.database_state {
            DatabaseState::Awaited => return,
            DatabaseState::Unreadable => return self.report(false, context),
            DatabaseState::Read => {}
        }
        if self.writing.is_some() || self.seen.replace(archive.change_count) == Some(archive.change_count) {
            return;
        }
        let mut games = Vec::new();
        for (key, game, copy) in archive.local().filter(|(_, game, _)| !game.is_unplayed()) {
            let is_wanted = if is_in_progress(key, game, context) {
                copy != Some(game) && (copy.is_some() || !context.storage().is_lasting(key))
            } else {
                // The archive's copy may be of a write that failed, so only a new write shows that it is safe to let go.
                copy != Some(game) || !self.is_refused || self.put_aside.as_ref() == Some(key)
            };
            if is_wanted {
                games.push((key.clone(), game.clone()));
            }
        }
        if !games.is_empty() {
            self.writing = Some((archive.write_to_database(games.clone(), context), games));
        }
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, archive: &mut Archive, context: &mut Context) {
        let Some((_, games)) = self.writing.take_if(|(awaited, _)| *awaited == write) else { return };
        self.is_refused |= !is_stored;
        for (key, game) in games {
            let is_unchanged =
                context.storage().get(&key).is_some_and(|text| StoredGame::decode(&text).as_ref() == Ok(&game));
            if is_unchanged && self.put_aside.as_ref() == Some(&key) {
                self.report(is_stored, context);
            }
            if is_unchanged && is_stored && !is_in_progress(&key, &game, context) {
                archive.remove_local(&key, context);
            }
        }
    }

    fn report(&mut self, is_stored: bool, context: &mut Context) {
        let Some(key) = self.put_aside.take() else { return };
        let label = text!("Bring it back", "前のゲームに戻る");
        let resume = HistoryCommand::Resume(key);
        if is_stored {
            let kept = text!("Your last game is kept under History.", "前のゲームは「記録」に残っています。");
            context.tell(kept).offering(label, resume);
        } else {
            let words = text!(
                "Storage is blocked or full. Your last game may be lost when this page closes.",
                "保存領域が使えないか満杯です。前のゲームはページを閉じると失われることがあります。"
            );
            context.warn(words).offering(label, resume);
        }
    }
}

fn is_in_progress(key: &str, game: &StoredGame, context: &mut Context) -> bool {
    // Before the daily game had a slot of its own, it was stored in that of its kind.
    [pointer(game.kind()), game.pointer()].iter().any(|pointer| context.storage().get(pointer).as_deref() == Some(key))
}
