//! Describes the Life screen's side panel: library, file, rule and study.

use super::protocol::Finding;
use super::screen::LifeScreen;
use super::words;
use crate::app::context::Context;
use crate::app::surface::{Button, Row, View};
use crate::app::text::{Text, grouped, text};
use crate::life::library::{Category, ENTRIES};
use crate::life::{NAMED_RULES, Settled};

impl LifeScreen {
    pub(super) fn show_panel(&self, view: &mut View, context: &Context) {
        match context.panel.as_deref() {
            Some("library") => self.show_library(view),
            Some("file") => {
                let info = &self.info;
                view.show("about", !info.name.is_empty() || !info.author.is_empty() || !info.comments.is_empty());
                view.plain("about-name", &info.name);
                view.plain("about-author", &info.author);
                view.plain("about-comments", &info.comments.join("\n"));
                view.choice("life.format", self.form.format.name());
                view.show("life-link-box", !self.link.made.is_empty());
                view.value("life-link", &self.link.made);
            }
            Some("rule") => {
                let cells = self.status.rule.split(':').next().unwrap_or("");
                view.plain("current-rule", &self.status.rule);
                view.value("rule-text", if self.status.is_fitted { cells } else { &self.status.rule });
                view.surface.set_options("named-rules", NAMED_RULES);
                view.choice("life.rule", cells);
                view.value("density", self.form.density);
                view.plain("density-text", &format!("{}%", self.form.density));
                self.show_grid_form(view);
            }
            Some("study") => self.show_study(view),
            Some("view") => view.plain("memory", &format!("{} MiB", self.status.memory)),
            _ => {}
        }
    }

    fn show_grid_form(&self, view: &mut View) {
        let (suffix, grid) = (self.status.rule.split_once(':').map_or("", |(_, suffix)| suffix), self.status.grid);
        let shape = match suffix.chars().next() {
            _ if self.status.is_fitted => "fitted",
            Some('T') if suffix.starts_with("T0,") => "tube",
            Some('T') => "torus",
            Some('P') => "plane",
            Some('K') => "klein",
            Some('C') => "cross",
            Some('S') => "sphere",
            _ => "unbounded",
        };
        view.value("grid-shape", shape);
        for (id, side) in [("grid-width", grid.width()), ("grid-height", grid.height())] {
            view.value(id, i32::try_from(side).unwrap_or(100));
        }
    }

    fn show_library(&self, view: &mut View) {
        let form = &self.form;
        let matches = |words: &[&str]| {
            form.search
                .split_whitespace()
                .all(|wanted| words.iter().any(|word| word.to_ascii_lowercase().contains(wanted)))
        };
        let buttons = |name: &str| {
            vec![
                Button::new(text!("Place", "置く"), "life.stamp", name),
                Button::new(text!("Open", "開く"), "life.open-entry", name),
            ]
        };
        let mut rows = Vec::new();
        for (key, kept) in self
            .shelf
            .patterns
            .iter()
            .rev()
            .filter(|_| form.category.is_none_or(|category| category == Category::ALL.len()))
        {
            let mut buttons = buttons(key);
            buttons.extend([
                Button::new(text!("Rename", "名前を変更"), "life.begin-rename", key),
                Button::new(text!("Delete", "削除"), "life.forget", key),
            ]);
            let row = Row {
                title: Text::plain(&kept.name),
                detail: text!("Your pattern", "保存したパターン"),
                thumbnail: Some(kept.thumbnail.clone()),
                bar: None,
                buttons,
            };
            rows.extend(matches(&[&kept.name]).then_some(row));
        }
        for (index, entry) in ENTRIES.iter().enumerate() {
            let facts = words::entry_facts(entry);
            let is_on_shelf = form.category.is_none_or(|category| Category::ALL.get(category) == Some(&entry.category));
            if is_on_shelf
                && matches(&[
                    entry.names[0],
                    entry.names[1],
                    entry.aliases,
                    entry.descriptions[0],
                    entry.descriptions[1],
                    &facts.0[0],
                    &facts.0[1],
                ])
            {
                let thumbnail =
                    Some(self.thumbnails.as_ref().and_then(|all| all.get(index)).cloned().unwrap_or_default());
                let detail = facts.then(&Text::pair(entry.descriptions));
                rows.push(Row {
                    title: Text::pair(entry.names),
                    detail,
                    thumbnail,
                    bar: None,
                    buttons: buttons(&index.to_string()),
                });
            }
        }
        view.show("library-empty", rows.is_empty());
        view.rows("library", rows);
        view.value("rename-name", self.shelf.patterns.get(&form.renaming).map_or("", |kept| &kept.name));
    }

    fn show_study(&self, view: &mut View) {
        view.attribute("life-timeline", "max", &self.status.timeline.1.to_string());
        // While the worker catches up with a drag, the thumb stays where the user has it.
        if self.is_idle() || self.playback.is_playing {
            view.value("life-timeline", self.status.timeline.0);
        }
        let (least, most) = self
            .populations
            .iter()
            .fold((f64::MAX, 0.0f64), |(least, most), &count| (least.min(count), most.max(count)));
        let heights: Vec<f32> = self
            .populations
            .iter()
            .map(|count| if most > least { ((count - least) / (most - least)) as f32 } else { 0.5 })
            .collect();
        view.line_chart("population-line", &heights);
        view.plain("population-range", &format!("{} – {}", grouped(least.min(most) as u128), grouped(most as u128)));

        view.show("study-selection", self.selection.is_some());
        view.show("finding", self.finding.is_some());
        let Some((finding, thumbnails)) = &self.finding else { return };
        let (summary, apgcode) = words::finding(finding);
        view.text("finding-summary", &summary);
        view.plain("finding-apgcode", apgcode);
        let entries = match finding {
            Finding::Census(census) | Finding::Settled(Settled::After { census, .. }) => &census.entries[..],
            _ => &[],
        };
        let rows = entries.iter().zip(thumbnails).map(|(entry, thumbnail)| {
            let apgcode = Text::plain(entry.identity.apgcode.as_deref().unwrap_or(""));
            let name = words::common_name(&entry.identity).unwrap_or(apgcode.clone());
            let title = Text::plain(&format!("{} × ", grouped(entry.count))).followed_by(&name);
            Row {
                title,
                detail: words::kind(entry.identity.kind).and(&apgcode),
                thumbnail: Some(thumbnail.clone()),
                ..Row::default()
            }
        });
        view.rows("census", rows.collect());
    }
}
