//! Taking patterns from the library, and saving, renaming and deleting the user's own.

use super::actions::Action;
use super::kept::{Kept, PATTERN_KEY_START};
use super::protocol::{Landing, Purpose, Request, Source};
use super::screen::LifeScreen;
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::surface::Button;
use crate::app::text::{date, text};
use crate::life::library::ENTRIES;

const MAX_NAME_CHARACTERS: usize = 100;

impl LifeScreen {
    pub(super) fn stamp(&mut self, source: Source, context: &mut Context) {
        self.open(source, Landing::Piece, context);
        // A bottom sheet leaves little of the field to aim at.
        context.panel.take_if(|_| self.viewport.middle().y < 200.0);
    }

    /// `name` is the index of one of the library's entries, or the key of one of the user's patterns.
    pub(super) fn take_from_library(&mut self, name: &str, is_stamp: bool, context: &mut Context) {
        let entry = name.parse().ok().and_then(|index: usize| ENTRIES.get(index)).map(|entry| {
            let language = context.language() as usize;
            (
                format!("#N {}\n#C {}\n{}", entry.names[language], entry.descriptions[language], entry.pattern)
                    .into_bytes()
                    .into(),
                None,
            )
        });
        let Some((pattern, camera)) =
            entry.or(self.shelf.patterns.get(name).map(|kept| (kept.pattern.clone(), Some(kept.camera))))
        else {
            return;
        };
        if is_stamp {
            self.stamp(Source::Bytes(pattern), context);
        } else {
            self.open(Source::Bytes(pattern), Landing::Field, context);
            self.link.camera = camera;
        }
    }

    pub(super) fn act_on_shelf(&mut self, action: Action, value: &str, context: &mut Context) {
        let name: String = value.trim().chars().take(MAX_NAME_CHARACTERS).collect();
        match action {
            Action::Save => {
                let name = if name.is_empty() { date(context.clock.epoch) } else { name };
                let key = context.new_key(PATTERN_KEY_START, context.clock.epoch);
                let purpose = Purpose::Keep { key, name, camera: self.camera, is_playing: false };
                self.send(Request::Export(self.selection, purpose), context);
            }
            Action::BeginRename => {
                value.clone_into(&mut self.form.renaming);
                context.request(Effect::Dialog("rename", true));
            }
            Action::Rename => {
                if let Some(pattern) = self.shelf.patterns.get(&self.form.renaming).filter(|_| !name.is_empty()) {
                    self.shelf.put(self.form.renaming.clone(), Kept { name, ..pattern.clone() }, context);
                }
                context.request(Effect::Dialog("rename", false));
            }
            Action::Forget => {
                self.shelf.delete(value, context);
                context.tell(
                    text!("Pattern deleted.", "パターンを削除しました。"),
                    Some(Button::new(text!("Undo", "元に戻す"), "life.unforget", "")),
                );
            }
            _ => self.shelf.last_deleted.take().map_or((), |(key, pattern)| self.shelf.put(key, pattern, context)),
        }
    }
}
