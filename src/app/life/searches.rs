//! The soup searches that are kept, as a mirror of the database.

use super::command::{Command, RowCommand};
use super::context::Context;
use super::ids::Id;
use super::kept_search::{KeptSearch, Plan};
use crate::app::stored::database::Reading;
use crate::app::stored::sealed::{seal, unseal};
use crate::app::ui::surface::{Button, Row, View};
use crate::app::ui::text::{Text, grouped, text};

#[derive(Default)]
pub struct Searches {
    /// The latest first. A record that cannot be read is passed over, and stays where it is.
    kept: Vec<KeptSearch>,
    /// The one that the notice's Undo brings back.
    deleted: Option<KeptSearch>,
}

impl Searches {
    pub fn read(&mut self, reading: &Reading) {
        self.kept.retain(|search| !reading.covers(&search.plan.key()));
        reading.records.iter().filter_map(|(_, bytes)| unseal(bytes).ok()).for_each(|search| self.insert(search));
    }

    pub fn latest(&self) -> Option<&KeptSearch> {
        self.kept.first()
    }

    pub fn get(&self, key: &str) -> Option<&KeptSearch> {
        self.kept.iter().find(|search| search.plan.key() == key)
    }

    /// Unless another tab has gone further with the same plan.
    pub fn keep(&mut self, search: &KeptSearch, context: &mut Context) {
        let key = search.plan.key();
        if search.soups > 0 && self.get(&key).is_none_or(|kept| kept.soups <= search.soups && kept != search) {
            context.write_records(vec![(key, Some(seal(search)))]);
            self.insert(search.clone());
        }
    }

    pub fn delete(&mut self, key: String, context: &mut Context) {
        self.deleted = self.get(&key).cloned();
        self.kept.retain(|search| search.plan.key() != key);
        context.write_records(vec![(key, None)]);
        context.offer(
            text!("Deleted the search.", "探索を削除しました。"),
            text!("Undo", "元に戻す"),
            Command::RestoreSearch,
        );
    }

    pub fn restore(&mut self, context: &mut Context) {
        if let Some(search) = self.deleted.take() {
            self.keep(&search, context);
        }
    }

    /// All but the one that is open.
    pub fn show(&self, open: Option<&Plan>, view: &mut View) {
        let row = |KeptSearch { plan, soups, .. }: &KeptSearch| Row {
            title: Text::plain(&plan.seed),
            detail: Text::plain(&plan.rule).and(&Text::plain(plan.symmetry.name())).and(&soup_count(*soups)),
            buttons: vec![
                Button::new(text!("Open", "開く"), &RowCommand::OpenSearch(plan.key())),
                Button::new(text!("Delete", "削除"), &RowCommand::DeleteSearch(plan.key())),
            ],
            ..Row::default()
        };
        let rows: Vec<_> = self.kept.iter().filter(|search| Some(&search.plan) != open).map(row).collect();
        view.show(Id::SearchesBox, !rows.is_empty());
        view.rows(Id::Searches, rows);
    }

    fn insert(&mut self, search: KeptSearch) {
        self.kept.retain(|other| other.plan != search.plan);
        self.kept.insert(self.kept.partition_point(|other| other.ran_at > search.ran_at), search);
    }
}

pub fn soup_count(soups: u64) -> Text {
    let (count, plural) = (grouped(soups), if soups == 1 { "" } else { "s" });
    text!("{count} soup{plural}", "スープ{count}個")
}
