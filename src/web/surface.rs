//! Applies the state's description of the page to the DOM, touching only what changed.

use rustc_hash::FxHashMap;
use web_sys::Element;

use super::dom::{self, append, by_id, set_attribute};
use crate::app::{Language, Property, Row, Surface};

#[derive(Default)]
pub struct Dom {
    /// By id, or for a choice by action.
    known: FxHashMap<(&'static str, Option<Property>), String>,
    lists: Vec<(&'static str, Vec<Row>, Language)>,
}

impl Dom {
    fn is_news(&mut self, key: (&'static str, Option<Property>), value: &str) -> bool {
        let is_news = self.known.get(&key).is_none_or(|known| known != value);
        if is_news {
            self.known.insert(key, value.to_owned());
        }
        is_news
    }
}

impl Surface for Dom {
    fn set(&mut self, id: &'static str, property: Property, value: &str) {
        if !self.is_news((id, Some(property)), value) {
            return;
        }
        let element: Element = by_id(id);
        match property {
            Property::Text => element.set_text_content(Some(value)),
            Property::Value => dom::set(&element, "value", value),
            Property::Attribute(name) => set_attribute(&element, name, value),
            Property::Variable(name) => dom::set_variable(&element, name, value),
        }
        if property == Property::Attribute("lang") {
            translate(value == "ja");
        }
    }

    fn set_rows(&mut self, id: &'static str, rows: Vec<Row>, language: Language) {
        let list = (id, rows, language);
        if !self.lists.contains(&list) {
            let element: Element = by_id(id);
            element.set_text_content(None);
            list.1.iter().for_each(|row| add_row(&element, row, language));
            self.lists.retain(|known| known.0 != id);
            self.lists.push(list);
        }
    }

    fn set_options(&mut self, id: &'static str, options: &[(&str, &str)]) {
        if self.is_news((id, None), "") {
            for (name, value) in options {
                let option = append(&by_id(id), "option", "");
                option.set_text_content(Some(&format!("{name} ({value})")));
                set_attribute(&option, "value", value);
            }
        }
    }

    fn set_choice(&mut self, action: &'static str, value: &str) {
        if !self.is_news((action, None), value) {
            return;
        }
        for control in dom::all(&format!("[data-do='{action}']")) {
            match dom::get_text(&control, "type").as_str() {
                "checkbox" => dom::set(&control, "checked", value == "on"),
                "select-one" => {
                    dom::set(&control, "value", value);
                    // A value that the menu lacks would leave it blank, where its first line should show.
                    if dom::get_text(&control, "value") != value {
                        dom::set(&control, "selectedIndex", 0);
                    }
                }
                _ if control.has_attribute("aria-pressed") => {
                    set_attribute(
                        &control,
                        "aria-pressed",
                        if dom::get_text(&control, "value") == value { "true" } else { "false" },
                    );
                }
                _ => {}
            }
        }
    }
}

fn add_row(list: &Element, row: &Row, language: Language) {
    let item = append(list, "li", "");
    if let Some(thumbnail) = &row.thumbnail {
        let picture = append(&item, "svg", "thumbnail");
        set_attribute(&picture, "viewBox", &format!("0 0 {0} {0}", thumbnail.side));
        set_attribute(&picture, "aria-hidden", "true");
        set_attribute(&append(&picture, "path", ""), "d", &thumbnail.path);
    }
    let title = row.title.get(language);
    append(&item, "span", "row-title").set_text_content(Some(title));
    if let Some(percent) = row.bar {
        dom::set_variable(&append(&item, "span", "row-bar"), "--percent", &percent.to_string());
    }
    append(&item, "span", "row-detail").set_text_content(Some(row.detail.get(language)));
    if !row.buttons.is_empty() {
        let buttons = append(&item, "span", "row-buttons");
        for button in &row.buttons {
            let (element, label) = (append(&buttons, "button", ""), button.label.get(language));
            element.set_text_content(Some(label));
            set_attribute(&element, "aria-label", &format!("{label}: {title}"));
            set_attribute(&element, "data-do", button.action);
            set_attribute(&element, "value", &button.value);
        }
    }
}

/// The markup is in English with its Japanese in `data-ja` attributes. The English moves to `data-en` ones.
fn translate(is_japanese: bool) {
    for (suffix, attribute) in [
        ("", None),
        ("-aria-label", Some("aria-label")),
        ("-label", Some("label")),
        ("-title", Some("title")),
        ("-placeholder", Some("placeholder")),
    ] {
        let (english, japanese) = (format!("data-en{suffix}"), format!("data-ja{suffix}"));
        for element in dom::all(&format!("[{japanese}]")) {
            if !element.has_attribute(&english) {
                let shown = attribute.map_or(element.text_content(), |attribute| element.get_attribute(attribute));
                set_attribute(&element, &english, &shown.unwrap_or_default());
            }
            let words = element.get_attribute(if is_japanese { &japanese } else { &english }).unwrap_or_default();
            attribute.map_or_else(
                || element.set_text_content(Some(&words)),
                |attribute| set_attribute(&element, attribute, &words),
            );
        }
    }
}
