//! Any control or form with a `data-do` attribute sends that name and its value as an action.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::dom::{self, closest, document};
use super::host::dispatch;
use crate::app::Event;

pub fn listen() {
    dom::listen(&document(), "click", |event: &MouseEvent| {
        let Some(control) = closest(event, "button[data-do], td[data-do]") else { return };
        // After a click with a pointer, Space should go back to playing and not press this button again.
        if event.detail() > 0 {
            let _ = control.unchecked_ref::<HtmlElement>().blur();
        }
        if !control.has_attribute("aria-disabled") {
            act(&control, control.get_attribute("data-value").unwrap_or_else(|| dom::get_text(&control, "value")));
        }
    });
    dom::listen(&document(), "input", |event: &web_sys::Event| {
        if let Some(control) = closest(event, "input[data-do], select[data-do]") {
            let switch = if dom::get(&control, "checked").is_truthy() { "on" } else { "off" };
            act(
                &control,
                if dom::get_text(&control, "type") == "checkbox" {
                    switch.to_owned()
                } else {
                    dom::get_text(&control, "value")
                },
            );
        }
    });
    dom::listen(&document(), "submit", |event: &web_sys::Event| {
        let Some(form) = closest(event, "form[data-do]") else { return };
        event.prevent_default();
        let fields = dom::all("input, select, textarea").filter(|field| form.contains(Some(field)));
        act(&form, fields.map(|field| dom::get_text(&field, "value")).collect::<Vec<_>>().join("\n"));
    });
}

fn act(control: &Element, value: String) {
    dispatch(Event::Action(control.get_attribute("data-do").unwrap_or_default(), value));
}
