//! How the state describes the page: it names an element by its id and says how that should be. The web layer
//! remembers what it last set, so describing everything every time is cheap.

use super::text::{Language, Text};

/// An aspect of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Its text. Never markup.
    Text,
    /// The value of a form control; `true` or `false` for a checkbox.
    Value,
    /// An attribute. The empty string removes it.
    Attribute(&'static str),
    /// A CSS variable.
    Variable(&'static str),
}

/// A small picture of a pattern, as an SVG path in a square.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Thumbnail {
    /// The square's side.
    pub side: u32,
    /// The live cells.
    pub path: String,
}

/// A button in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// What it says.
    pub label: Text,
    /// The action that it sends.
    pub action: &'static str,
    /// The action's value.
    pub value: String,
}

impl Button {
    pub(super) fn new(label: Text, action: &'static str, value: impl ToString) -> Self {
        Self { label, action, value: value.to_string() }
    }
}

/// An item of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Its first line.
    pub title: Text,
    /// Its second line.
    pub detail: Text,
    /// Its picture.
    pub thumbnail: Option<Thumbnail>,
    /// The length of its bar in a chart, in percent.
    pub bar: Option<u32>,
    /// Its buttons.
    pub buttons: Vec<Button>,
}

/// Whatever shows the page.
pub trait Surface {
    /// Sets one aspect of one element.
    fn set(&mut self, id: &'static str, property: Property, value: &str);
    /// Sets the items of a list.
    fn set_rows(&mut self, id: &'static str, rows: Vec<Row>, language: Language);
    /// Fills a menu, once, with names and their values.
    fn set_options(&mut self, id: &'static str, options: &[(&str, &str)]);
    /// Of the buttons that send `action`, marks as pressed the one with this value.
    fn set_choice(&mut self, action: &'static str, value: &str);
}

/// A surface with the language to speak, and shorthands.
pub(super) struct View<'a> {
    pub surface: &'a mut dyn Surface,
    pub language: Language,
}

impl View<'_> {
    pub fn text(&mut self, id: &'static str, text: &Text) {
        self.surface.set(id, Property::Text, text.get(self.language));
    }

    pub fn plain(&mut self, id: &'static str, text: &str) {
        self.surface.set(id, Property::Text, text);
    }

    pub fn value(&mut self, id: &'static str, value: impl ToString) {
        self.surface.set(id, Property::Value, &value.to_string());
    }

    pub fn attribute(&mut self, id: &'static str, name: &'static str, value: &str) {
        self.surface.set(id, Property::Attribute(name), value);
    }

    pub fn label(&mut self, id: &'static str, name: &'static str, text: &Text) {
        self.surface.set(id, Property::Attribute(name), text.get(self.language));
    }

    pub fn variable(&mut self, id: &'static str, name: &'static str, value: i32) {
        self.surface.set(id, Property::Variable(name), &value.to_string());
    }

    pub fn flag(&mut self, id: &'static str, name: &'static str, is_set: bool) {
        self.attribute(id, name, if is_set { "true" } else { "" });
    }

    pub fn show(&mut self, id: &'static str, is_shown: bool) {
        self.flag(id, "hidden", !is_shown);
    }

    /// A button that cannot be used keeps its focus, which `disabled` would throw away.
    pub fn enable(&mut self, id: &'static str, is_enabled: bool) {
        self.flag(id, "aria-disabled", !is_enabled);
    }

    pub fn choice(&mut self, action: &'static str, value: &str) {
        self.surface.set_choice(action, value);
    }

    pub fn rows(&mut self, id: &'static str, rows: Vec<Row>) {
        self.surface.set_rows(id, rows, self.language);
    }

    /// Draws values from 0 to 1, evenly spaced, in a chart that is 1000 wide and 100 high.
    pub fn line_chart(&mut self, id: &'static str, values: &[f32]) {
        // A long series is thinned to its lowest points, which are the ones that people look for.
        let lows: Vec<f32> = values
            .chunks(values.len().div_ceil(500).max(1))
            .map(|chunk| chunk.iter().copied().fold(1.0, f32::min))
            .collect();
        // One value is drawn as a level line.
        let lows = if lows.len() == 1 { lows.repeat(2) } else { lows };
        let point = |(at, value): (usize, &f32)| {
            format!("{},{} ", at * 1000 / (lows.len() - 1).max(1), (98.0 - 96.0 * value) as i32)
        };
        self.attribute(id, "points", &lows.iter().enumerate().map(point).collect::<String>());
    }
}
