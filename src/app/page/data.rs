//! Exporting and importing the user's data.

use super::Page;
use crate::app::backup::Backup;
use crate::app::context::explain_unreadable;
use crate::app::event::Effect;
use crate::app::settings::{self, CHOICES, Settings};
use crate::app::text::text;
use crate::app::twenty48::record::{self, Replay};

impl Page {
    pub(super) fn receive_records(&mut self, records: Vec<(String, Vec<u8>)>) {
        if std::mem::take(&mut self.is_exporting) {
            let storage = self.context.storage.records("");
            let backup = Backup { storage, database: self.life.shelf.with_unsaved(&records) };
            self.context.request(Effect::Download("gridplay-data.gridplay".to_owned(), backup.encode()));
        }
        self.life.receive_records(&records, &mut self.context);
    }

    /// Adds to what is here. No game or pattern is ever replaced.
    pub(super) fn import(&mut self, file: &[u8]) {
        self.context.request(Effect::Dialog("settings", false));
        if !Backup::is_one(file) {
            let text = String::from_utf8_lossy(file);
            if text.contains(record::REPLAY_OPTION) || Replay::decode(&text).is_ok() {
                self.show("2048");
                return self.game.open_replay(&text, &mut self.context);
            }
            return self.context.warn(text!(
                "This is neither exported data nor a 2048 replay. A pattern opens in Life, under More, File.",
                "書き出したデータでも2048のリプレイでもありません。パターンはライフの「その他」の「入出力」から開きます。"
            ));
        }
        let context = &mut self.context;
        let backup = match Backup::decode(file) {
            Ok(backup) => backup,
            Err(why) => {
                return context.warn(
                    explain_unreadable(text!("The file", "このファイル"), why)
                        .then(&text!("Nothing was imported.", "何も読み込んでいません。")),
                );
            }
        };
        let mut games = 0;
        for (key, value) in &backup.storage {
            if key.starts_with(record::KEY_START) {
                games += u32::from(self.game.archive.import(key, value, context));
            } else if let Some(settings) = Settings::decode(value).ok().filter(|_| key == settings::KEY) {
                CHOICES
                    .iter()
                    .filter(|(name, _)| *name != "screen")
                    .for_each(|(name, _)| _ = context.choose(name, settings.get(name)));
            } else if context.storage.get(key).is_none() {
                context.storage.set(key, Some(value));
            }
        }
        let patterns = self.life.shelf.import(backup.database, context);
        self.game.resume_after_import(context);
        context.tell(
            text!(
                "Imported. New games: {games}. Patterns: {patterns}.",
                "読み込みました。新しいゲーム：{games}、パターン：{patterns}。"
            ),
            None,
        );
        self.follow_settings();
    }
}
