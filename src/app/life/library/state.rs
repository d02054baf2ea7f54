//! The Library tab: the guide's cards, and the user's own patterns as a mirror of the database.

use std::collections::BTreeMap;

use super::commands::LibraryCommand;
use super::filter::TextFilter;
use super::ids::Id;
use crate::app::life::Context;
use crate::app::life::canvas::Camera;
use crate::app::life::files::PendingPattern;
use crate::app::life::guide::{GuideRequest, LibraryCard, LibrarySection};
use crate::app::life::storage::{
    Autosave, FieldTraits, MAX_NAME_CHARACTERS, PATTERN_KEY_START, StoredCells, StoredField,
};
use crate::app::life::worker::{ExportTarget, OpenTarget, PatternSource};
use crate::app::shell::{Effect, Locale, RequestId, Tab, Trash, WorkerId};
use crate::app::stored::{DatabaseRequest, RecordSet};
use crate::app::ui::{Button, Choice, Row, Text, View, text};

/// Saving under the same name again within this time is the second half of a double click.
const DOUBLE_CLICK_MS: f64 = 600.0;
/// How many recent fields are listed above everything else.
const RECENT_SHOWN: usize = 3;
/// A saved pattern that is larger than this has a still thumbnail.
const MAX_ANIMATED_BYTES: usize = 20_000;

#[derive(Default)]
enum CardsState {
    #[default]
    NotAsked,
    Asked,
    Failed,
    Known(Vec<LibraryCard>),
}

#[derive(Default)]
pub struct Library {
    /// The order of the keys is the order in which the patterns were saved.
    saved: BTreeMap<String, StoredField>,
    trash: Trash<StoredField>,
    /// The name last saved under, and when.
    last_save: Option<(String, f64)>,
    /// The writes that the database has yet to confirm, each with its pattern's name.
    saving: Vec<(RequestId, String)>,
    /// The key of the pattern in the Rename dialog.
    pub renaming: String,
    search: TextFilter,
    /// The cards that the search does not find.
    filtered_out: Vec<usize>,
    pub section: LibrarySection,
    cards: CardsState,
}

impl Library {
    pub fn read(&mut self, reading: RecordSet, context: &mut Context) {
        self.saved.retain(|key, _| !reading.covers(key));
        for (key, bytes) in reading.records {
            if let Some(pattern) = StoredField::read(&key, &bytes, context) {
                self.saved.insert(key, pattern);
            }
        }
    }

    /// Brings back the patterns that an older build set aside and this one can read.
    pub fn recover(&mut self, set_aside: RecordSet, context: &mut Context) {
        self.saved
            .extend(context.recover_records(set_aside, PATTERN_KEY_START, |bytes| StoredField::decode(bytes).ok()));
    }

    pub fn search(&mut self, typed: &str, locale: Locale) {
        self.search = TextFilter::new(typed, locale);
        self.apply_search();
    }

    fn apply_search(&mut self) {
        let cards = self.cards();
        self.filtered_out = (0..cards.len()).filter(|&index| !self.search.finds(&cards[index].words)).collect();
    }

    fn cards(&self) -> &[LibraryCard] {
        if let CardsState::Known(cards) = &self.cards { cards } else { &[] }
    }

    /// The library has its own copy of a saved pattern, so the field that it becomes counts only as an opened one.
    pub fn pattern_to_open(&self, key: &str, target: OpenTarget) -> Option<PendingPattern> {
        let StoredField { name, view, cells, .. } = self.saved.get(key)?.clone();
        let source = PatternSource::Stored(Box::new(StoredCells { traits: FieldTraits::OPENED, ..cells }), name);
        Some(PendingPattern { camera: Some(view.camera), ..PendingPattern::new(source, target) })
    }

    /// Returns what to ask the worker for, to save a pattern under the name that was typed.
    pub fn begin_save(&mut self, typed: &str, camera: Camera, context: &mut Context) -> Option<ExportTarget> {
        let now = context.now();
        let last = self.last_save.replace((typed.to_owned(), now));
        if last.is_some_and(|(name, time)| name == typed && now - time < DOUBLE_CLICK_MS) {
            return None;
        }
        context.request(Effect::Database(DatabaseRequest::Persist));
        let today = || context.environment().locale.date(context.epoch());
        Some(ExportTarget::Save(tidy_name(typed).unwrap_or_else(today), camera))
    }

    /// Takes a pattern that the worker has written. The same cells under the same name are saved once.
    pub fn add(&mut self, record: &[u8], context: &mut Context) {
        let pattern = match StoredField::decode(record) {
            Ok(pattern) => pattern,
            Err(why) => {
                context.warn(why.explain(text!("The pattern", "このパターン")));
                return;
            }
        };
        let twin = self.saved.iter().find(|(_, known)| known.name == pattern.name && known.cells == pattern.cells);
        let epoch = context.epoch();
        let key = twin.map_or_else(|| context.entropy().new_key(PATTERN_KEY_START, epoch), |(key, _)| key.clone());
        let name = pattern.name.clone();
        let write = self.put(key, pattern, context);
        self.saving.push((write, name));
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        let Some(place) = self.saving.iter().position(|(awaited, _)| *awaited == write) else { return };
        let (_, name) = self.saving.remove(place);
        if is_stored {
            context.confirm(text!("Saved “{name}” to the library.", "「{name}」を図鑑に保存しました。"));
        } else {
            context.warn(text!(
                "Storage is blocked or full, so “{name}” may be lost when this page closes. Export it from Settings.",
                "保存領域が使えないか満杯のため、「{name}」はページを閉じると失われることがあります。設定から書き出してください。"
            ));
        }
    }

    pub fn rename(&mut self, typed: &str, context: &mut Context) {
        if let (Some(pattern), Some(name)) = (self.saved.get(&self.renaming), tidy_name(typed)) {
            self.put(self.renaming.clone(), StoredField { name, ..pattern.clone() }, context);
        }
        context.request(Effect::CloseDialog(Id::Rename.into()));
    }

    pub fn delete(&mut self, key: String, context: &mut Context) {
        let Some(deleted) = self.saved.remove(&key) else { return };
        context.write_records(vec![(key.clone(), None)]);
        let words = |count| match count {
            1 => text!("Pattern deleted.", "パターンを削除しました。"),
            _ => text!("{count} patterns deleted.", "{count}個のパターンを削除しました。"),
        };
        self.trash.add((key, deleted), words, LibraryCommand::Undelete, context);
    }

    pub fn undelete(&mut self, context: &mut Context) {
        for (key, pattern) in self.trash.empty() {
            self.put(key, pattern, context);
        }
    }

    fn put(&mut self, key: String, pattern: StoredField, context: &mut Context) -> RequestId {
        let write = context.write_records(vec![(key.clone(), Some(pattern.encode()))]);
        self.saved.insert(key, pattern);
        write
    }

    pub fn is_awaiting(&self) -> bool {
        matches!(self.cards, CardsState::Asked)
    }

    /// Asks for the cards when the tab is first opened, and after a failure when it is next opened.
    pub fn update(&mut self, context: &mut Context) {
        if context.panel() != Some(Tab::Library) {
            self.forget_failure();
        } else if matches!(self.cards, CardsState::NotAsked) {
            self.cards = CardsState::Asked;
            context.ask(WorkerId::Guide, &GuideRequest::Cards);
        }
    }

    pub fn receive_cards(&mut self, cards: Vec<LibraryCard>) {
        self.cards = CardsState::Known(cards);
        self.apply_search();
    }

    pub fn on_guide_death(&mut self) {
        if self.is_awaiting() {
            self.cards = CardsState::Failed;
        }
    }

    /// If the cards could not be loaded, they are asked for again when they are next wanted.
    pub fn forget_failure(&mut self) {
        if matches!(self.cards, CardsState::Failed) {
            self.cards = CardsState::NotAsked;
        }
    }

    pub fn want_animation(&self, name: String, context: &mut Context) {
        let saved = self.saved.get(&name).map(|stored| &stored.cells.present);
        if !context.environment().reduced_motion && saved.is_none_or(|text| text.len() <= MAX_ANIMATED_BYTES) {
            context.ask(WorkerId::Guide, &GuideRequest::Animation(name, saved.cloned()));
        }
    }

    pub fn show(&self, autosave: &Autosave, locale: Locale, view: &mut View) {
        let is_wanted = |name: &str| self.lists(LibrarySection::Recent) && self.search.finds(name);
        let mut recent = autosave.recent.rows(autosave.latest(), locale, is_wanted);
        let is_cut_short = self.section == LibrarySection::All && recent.len() > RECENT_SHOWN;
        if is_cut_short {
            recent.truncate(RECENT_SHOWN);
        }
        let own = self.saved.iter().rev().filter_map(|(key, stored)| self.saved_row(key, stored));
        let cards = |are_showpieces: bool| {
            let cards = self.cards().iter().enumerate();
            let cards = cards.filter(move |(_, card)| are_showpieces == (card.section == LibrarySection::Showpieces));
            cards.filter_map(|(index, card)| self.card_row(index, card))
        };
        let rows: Vec<Row> = own.chain(cards(false)).collect();
        let showpieces: Vec<Row> = cards(true).collect();
        view.chosen(Id::Shelves, self.section.name());
        let is_empty = rows.is_empty() && recent.is_empty() && showpieces.is_empty();
        view.show(Id::LibraryEmpty, is_empty && !self.cards().is_empty());
        view.show(Id::LibraryLoading, self.is_awaiting());
        view.show(Id::ShowpieceBox, !showpieces.is_empty());
        view.flag(Id::ShowpieceBox, "data-whole", self.section == LibrarySection::Showpieces);
        view.show(Id::RecentBox, !recent.is_empty());
        view.show(Id::RecentMore, is_cut_short);
        view.show(Id::RecentNote, self.section == LibrarySection::Recent);
        view.show(Id::LibraryTitle, !rows.is_empty() && self.section == LibrarySection::All);
        view.rows(Id::Showpieces, showpieces);
        view.rows(Id::Recent, recent);
        view.rows(Id::Library, rows);
        view.value(Id::RenameName, self.saved.get(&self.renaming).map_or("", |stored| &stored.name));
    }

    fn lists(&self, section: LibrarySection) -> bool {
        [LibrarySection::All, section].contains(&self.section)
    }

    fn saved_row(&self, key: &str, stored: &StoredField) -> Option<Row> {
        if !self.lists(LibrarySection::Yours) || !self.search.finds(&stored.name) {
            return None;
        }
        let mut buttons = buttons(text!("Open", "開く"), key);
        buttons.push(Button::new(text!("Rename", "名前を変更"), &LibraryCommand::BeginRename(key.to_owned())));
        buttons.push(Button::new(text!("Delete", "削除"), &LibraryCommand::Delete(key.to_owned())));
        Some(Row {
            title: Text::plain(&stored.name),
            detail: text!("Your pattern", "保存したパターン"),
            thumbnail: Some(stored.thumbnail.clone()),
            buttons,
            ..Row::default()
        })
    }

    fn card_row(&self, index: usize, card: &LibraryCard) -> Option<Row> {
        if !self.lists(card.section) || self.filtered_out.contains(&index) {
            return None;
        }
        let mut buttons = buttons(text!("Run", "動かす"), &card.address);
        // These cannot be placed: they need their own rule and grid, and some showpieces are larger than any view.
        if matches!(card.section, LibrarySection::Showpieces | LibrarySection::OtherRules) {
            buttons.pop();
        }
        let thumbnail = Some(card.thumbnail.clone());
        Some(Row { title: card.title.clone(), detail: card.detail.clone(), thumbnail, buttons, ..Row::default() })
    }
}

fn tidy_name(typed: &str) -> Option<String> {
    let name: String = typed.trim().chars().take(MAX_NAME_CHARACTERS).collect();
    if name.is_empty() { None } else { Some(name) }
}

/// The first button covers the whole card.
fn buttons(opening: Text, name: &str) -> Vec<Button> {
    vec![
        Button::new(opening, &LibraryCommand::Open(name.to_owned())),
        Button::new(text!("Place", "置く"), &LibraryCommand::Stamp(name.to_owned())),
    ]
}
