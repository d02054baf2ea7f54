//! The Library tab: the built-in patterns, and the user's own as a mirror of the database.

use litemap::LiteMap;

use super::camera::Camera;
use super::command::{Command, LibraryItem, RowCommand, Shelf};
use super::connection::Connection;
use super::context::{Context, Errand};
use super::ids::Id;
use super::kept::{Kept, PATTERN_KEY_START};
use super::protocol::{Purpose, Request, Source};
use super::{records, words};
use crate::app::context::Effect;
use crate::app::ui::surface::{Button, Row, Thumbnail, View};
use crate::app::ui::text::{Language, Text, date, text};
use crate::life::library::{Category, ENTRIES, Entry};

const MAX_NAME_CHARACTERS: usize = 100;

#[derive(Default)]
enum Thumbnails {
    #[default]
    NotAsked,
    Asked,
    Known(Vec<Thumbnail>),
}

#[derive(Default)]
pub struct Library {
    /// By key, which puts them in the order that they were saved.
    saved: LiteMap<String, Kept>,
    /// So that deleting can be undone.
    last_deleted: Option<(String, Kept)>,
    /// The key of the pattern in the Rename dialog.
    renaming: String,
    search: String,
    shelf: Shelf,
    thumbnails: Thumbnails,
}

impl Library {
    pub fn read(&mut self, stored: &[(String, Vec<u8>)], context: &mut Context) {
        for (key, bytes) in stored.iter().filter(|(key, _)| key.starts_with(PATTERN_KEY_START)) {
            if let Some(pattern) = records::read(key, bytes, context) {
                self.saved.insert(key.clone(), pattern);
            }
        }
    }

    pub fn search(&mut self, words: &str) {
        self.search = words.trim().to_ascii_lowercase();
    }

    pub fn set_shelf(&mut self, shelf: Shelf) {
        self.shelf = shelf;
    }

    /// An item's pattern, and its view if it has one.
    pub fn get(&self, item: &LibraryItem, language: Language) -> Option<(Source, Option<Camera>)> {
        match item {
            LibraryItem::Entry(index) => {
                let Entry { names, descriptions, pattern, .. } = ENTRIES.get(*index)?;
                let text =
                    format!("#N {}\n#C {}\n{pattern}", names[language as usize], descriptions[language as usize]);
                Some((Source::Bytes(text.into_bytes().into()), None))
            }
            LibraryItem::Saved(key) => {
                self.saved.get(key).map(|kept| (Source::Bytes(kept.pattern.clone()), Some(kept.camera)))
            }
        }
    }

    /// Takes a pattern that the worker has written, as [`save_as`] asked.
    pub fn add(&mut self, key: String, record: &[u8], context: &mut Context) {
        let Ok(pattern) = Kept::decode(record) else { return };
        let name = &pattern.name;
        context.tell(text!("Saved “{name}” to the library.", "「{name}」をライブラリに保存しました。"));
        self.put(key, pattern, context);
    }

    pub fn begin_rename(&mut self, key: String, context: &mut Context) {
        self.renaming = key;
        context.request(Effect::OpenDialog(Id::Rename.into()));
    }

    pub fn rename(&mut self, typed: &str, context: &mut Context) {
        if let (Some(pattern), Some(name)) = (self.saved.get(&self.renaming), tidy_name(typed)) {
            self.put(self.renaming.clone(), Kept { name, ..pattern.clone() }, context);
        }
        context.request(Effect::CloseDialog(Id::Rename.into()));
    }

    pub fn delete(&mut self, key: String, context: &mut Context) {
        let Some(deleted) = self.saved.remove(&key) else { return };
        context.errand(Errand::WriteRecord(key.clone(), None));
        context.offer(
            text!("Pattern deleted.", "パターンを削除しました。"),
            text!("Undo", "元に戻す"),
            Command::Undelete,
        );
        self.last_deleted = Some((key, deleted));
    }

    pub fn undelete(&mut self, context: &mut Context) {
        if let Some((key, pattern)) = self.last_deleted.take() {
            self.put(key, pattern, context);
        }
    }

    fn put(&mut self, key: String, pattern: Kept, context: &mut Context) {
        context.errand(Errand::WriteRecord(key.clone(), Some(pattern.encode())));
        self.saved.insert(key, pattern);
    }

    pub fn want_thumbnails(&mut self, connection: &mut Connection, context: &mut Context) {
        if matches!(self.thumbnails, Thumbnails::NotAsked) {
            self.thumbnails = Thumbnails::Asked;
            connection.send(Request::Thumbnails, context);
        }
    }

    pub fn receive_thumbnails(&mut self, thumbnails: Vec<Thumbnail>) {
        self.thumbnails = Thumbnails::Known(thumbnails);
    }

    /// A new worker knows nothing of what the old one was asked.
    pub fn forget_request(&mut self) {
        if matches!(self.thumbnails, Thumbnails::Asked) {
            self.thumbnails = Thumbnails::NotAsked;
        }
    }

    pub fn show(&self, view: &mut View) {
        let own = self.saved.iter().rev().filter_map(|(key, kept)| self.saved_row(key, kept));
        let built_in = ENTRIES.iter().enumerate().filter_map(|(index, entry)| self.entry_row(index, entry));
        let rows: Vec<Row> = own.chain(built_in).collect();
        view.show(Id::LibraryEmpty, rows.is_empty());
        view.rows(Id::Library, rows);
        view.value(Id::RenameName, self.saved.get(&self.renaming).map_or("", |kept| &kept.name));
    }

    fn lists(&self, shelf: Shelf, words: &[&str]) -> bool {
        let is_found = |wanted: &str| words.iter().any(|word| word.to_ascii_lowercase().contains(wanted));
        [Shelf::All, shelf].contains(&self.shelf) && self.search.split_whitespace().all(is_found)
    }

    fn saved_row(&self, key: &str, kept: &Kept) -> Option<Row> {
        if !self.lists(Shelf::Yours, &[&kept.name]) {
            return None;
        }
        let mut buttons = buttons(&LibraryItem::Saved(key.to_owned()));
        buttons.push(Button::new(text!("Rename", "名前を変更"), &RowCommand::BeginRename(key.to_owned())));
        buttons.push(Button::new(text!("Delete", "削除"), &RowCommand::Delete(key.to_owned())));
        Some(Row {
            title: Text::plain(&kept.name),
            detail: text!("Your pattern", "保存したパターン"),
            thumbnail: Some(kept.thumbnail.clone()),
            bar: None,
            buttons,
        })
    }

    fn entry_row(&self, index: usize, entry: &Entry) -> Option<Row> {
        let title = Text::pair(entry.names);
        let detail = words::entry_facts(entry).then(&Text::pair(entry.descriptions));
        let [english, japanese] = entry.names;
        let words = [english, japanese, entry.aliases, detail.get(Language::English), detail.get(Language::Japanese)];
        if !self.lists(shelf_of(entry.category), &words) {
            return None;
        }
        let thumbnail = match &self.thumbnails {
            Thumbnails::Known(all) => all.get(index).cloned().unwrap_or_default(),
            Thumbnails::NotAsked | Thumbnails::Asked => Thumbnail::default(),
        };
        Some(Row { title, detail, thumbnail: Some(thumbnail), bar: None, buttons: buttons(&LibraryItem::Entry(index)) })
    }
}

/// What to ask the worker for, to save a pattern under a name as it was typed.
pub fn save_as(typed: &str, camera: Camera, context: &mut Context) -> Purpose {
    let epoch = context.epoch();
    let key = context.entropy().new_key(PATTERN_KEY_START, epoch);
    Purpose::Keep { key, name: tidy_name(typed).unwrap_or_else(|| date(epoch)), camera, is_playing: false }
}

fn tidy_name(typed: &str) -> Option<String> {
    let name: String = typed.trim().chars().take(MAX_NAME_CHARACTERS).collect();
    if name.is_empty() { None } else { Some(name) }
}

fn shelf_of(category: Category) -> Shelf {
    match category {
        Category::Spaceship => Shelf::Spaceships,
        Category::Growth => Shelf::Growth,
        Category::Oscillator => Shelf::Oscillators,
        Category::Methuselah => Shelf::Methuselahs,
        Category::StillLife => Shelf::StillLifes,
    }
}

fn buttons(item: &LibraryItem) -> Vec<Button> {
    vec![
        Button::new(text!("Place", "置く"), &RowCommand::Stamp(item.clone())),
        Button::new(text!("Open", "開く"), &RowCommand::Open(item.clone())),
    ]
}
