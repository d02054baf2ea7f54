//! The buttons that choose the state to draw in. They are the key to the field's colours too.

use web_sys::Element;

use crate::app::life::editing::EditCommand;
use crate::app::life::worker::Swatch;
use crate::app::ui::{Language, RowCommands};
use crate::web::dom;
use crate::web::dom::{append, set_attribute};

pub struct Palette {
    element: Element,
    shown: (Vec<Swatch>, Language),
    pen: u8,
}

impl Palette {
    pub fn new(element: Element) -> Self {
        Self { element, shown: (Vec::new(), Language::English), pen: 0 }
    }

    /// The swatches are those of the states from 1.
    pub fn show(&mut self, swatches: &[Swatch], pen: u8, language: Language) {
        if self.shown.0 != swatches || self.shown.1 != language {
            (self.shown, self.pen) = ((swatches.to_vec(), language), 0);
            self.element.set_text_content(None);
            for (state, swatch) in (1..).zip(swatches) {
                let (button, (name, value)) = (append(&self.element, "button", ""), EditCommand::Pen(state).button());
                button.set_text_content(Some(swatch.name.get(language).trim_end()));
                set_attribute(&button, "title", swatch.name.get(language));
                set_attribute(&button, "data-do", name);
                set_attribute(&button, "value", &value);
                dom::set_variable(&button, "--ink", &format!("#{:06x}", swatch.colour));
            }
        }
        if std::mem::replace(&mut self.pen, pen) != pen {
            for (state, button) in (1..).zip(dom::all(&self.element, "button")) {
                set_attribute(&button, "aria-pressed", if state == usize::from(pen) { "true" } else { "false" });
            }
        }
    }
}
