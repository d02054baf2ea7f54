//! Moves games from key-value storage, which is small, to the database. A game leaves key-value storage only once the
//! database has it. The game in progress stays, and is copied too if key-value storage refuses it.

use super::archive::{Archive, DatabaseState};
use super::format::{StoredGame, pointer};
use crate::app::shell::RequestId;
use crate::app::twenty48::Context;
use crate::app::twenty48::history::HistoryCommand;
use crate::app::ui::text;

#[derive(Default)]
pub struct Archiver {
    /// The archive's change count when it was last looked through. Setting `None` forces another look.
    pub(super) seen: Option<u32>,
    /// Only one write is open at a time, so that fast play cannot pile them up.
    writing: Option<(RequestId, Vec<(String, StoredGame)>)>,
    /// Whether the database has refused games and has not taken them since. The database retries those by itself.
    is_refused: bool,
    /// The key of a game that has been replaced. The user is told once that game is safely stored.
    put_aside: Option<String>,
}

impl Archiver {
    /// Tells the user that a replaced game is stored, as soon as that is true.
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
        // Nothing is written before the database has been read, since that could overwrite a game.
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
                // The archive's copy may be from a failed write, so only a new write shows that the game is safe.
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
    // Older builds stored the daily game in the slot of its kind.
    [pointer(game.kind()), game.pointer()].iter().any(|pointer| context.storage().get(pointer).as_deref() == Some(key))
}
