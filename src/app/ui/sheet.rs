//! A part of the page that a worker describes, so that the code for it is not in the page's own download.

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::surface::{ElementId, Property, Row, Surface, Target, View};
use super::text::Language;

/// The only properties that a sheet can set.
const PROPERTIES: [Property; 4] =
    [Property::Text, Property::Attribute("hidden"), Property::Attribute("points"), Property::Variable("--size")];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Entry {
    /// By its place in [`PROPERTIES`].
    Property(usize, String),
    Rows(Vec<Row>),
}

/// Each entry with its element's id, in one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Recording(Vec<(String, Entry)>);

/// A description of some elements, in every language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet([Recording; 2]);

impl Sheet {
    pub(crate) fn of(describe: impl Fn(&mut View)) -> Self {
        let mut sheet = Self::default();
        for &language in Language::ALL {
            describe(&mut View::new(&mut sheet.0[language as usize], language));
        }
        sheet
    }

    /// `Id` is that of the screen that it is part of.
    pub(crate) fn show<Id: ElementId>(&self, view: &mut View) {
        let language = view.language();
        for (id, entry) in &self.0[language as usize].0 {
            let Some(&id) = Id::VARIANTS.iter().find(|known| *known == id) else { continue };
            match entry {
                Entry::Property(property, value) => {
                    view.surface().set(Target::Element(id), PROPERTIES[*property], value)
                }
                Entry::Rows(rows) => view.surface().set_rows(id, rows.clone(), language),
            }
        }
    }
}

impl Surface for Recording {
    fn set(&mut self, target: Target, property: Property, value: &str) {
        let (Target::Element(id), Some(property)) = (target, PROPERTIES.iter().position(|&known| known == property))
        else {
            unreachable!("a sheet cannot set {property:?} of {target:?}");
        };
        self.0.push((id.to_owned(), Entry::Property(property, value.to_owned())));
    }

    fn set_rows(&mut self, id: &'static str, rows: Vec<Row>, _language: Language) {
        self.0.push((id.to_owned(), Entry::Rows(rows)));
    }

    fn set_options(&mut self, id: &'static str, _options: &[(&str, &str)], _language: Language) {
        unreachable!("a sheet cannot fill the menu {id}");
    }

    fn set_language(&mut self, _language: Language) {}
}
