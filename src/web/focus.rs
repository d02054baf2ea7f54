//! Gives the keyboard back to the game once a control has been used, so that Space plays and the arrows slide. Someone
//! who works a button, slider or menu by keyboard keeps their place.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

use super::dom;
use crate::web::bindings::NamedKeyEvent;
use crate::web::dom::closest;

/// Each event, and the controls that it shows a pointer to have finished with.
const ENDS_OF_USE: [(&str, &str); 3] = [
    ("click", "button, summary, td[data-do]"),
    ("pointerup", "[type=range]"),
    ("change", "select, [type=range], [type=checkbox]"),
];

pub fn return_after_use(root: &Element) -> Vec<EventListener> {
    let is_by_pointer = Rc::new(Cell::new(false));
    let pressed = Rc::clone(&is_by_pointer);
    let typed = Rc::clone(&is_by_pointer);
    let mut listeners = vec![
        EventListener::new(root, "pointerdown", move |_| pressed.set(true)),
        EventListener::new(root, "keydown", move |event| {
            typed.set(false);
            let is_enter = event.unchecked_ref::<NamedKeyEvent>().key().is_some_and(|key| key == "Enter");
            // An input method's Enter only ends a word.
            let is_composing = event.unchecked_ref::<web_sys::KeyboardEvent>().is_composing();
            if is_enter && !is_composing {
                release(closest(event, "[type=search], [readonly]"));
            }
        }),
        EventListener::new(root, "submit", |event: &Event| {
            release(closest(event, "form").and_then(|form| dom::all(&form, ":focus").next()));
        }),
    ];
    for (kind, controls) in ENDS_OF_USE {
        let is_by_pointer = Rc::clone(&is_by_pointer);
        listeners.push(EventListener::new(root, kind, move |event| {
            if is_by_pointer.get() {
                release(closest(event, controls).filter(|control| control.matches(":focus, td") == Ok(true)));
            }
        }));
    }
    listeners
}

/// A screen that stands alone hears keys only while it has the focus. A dialog keeps them until it closes.
fn release(control: Option<Element>) {
    let around = |control: &Element, selector| control.closest(selector).ok().flatten();
    let Some(control) = control.filter(|control| around(control, "dialog").is_none()) else { return };
    let _ = match around(&control, ".alone > .screen") {
        Some(screen) => screen.unchecked_ref::<HtmlElement>().focus(),
        None => control.unchecked_ref::<HtmlElement>().blur(),
    };
}
