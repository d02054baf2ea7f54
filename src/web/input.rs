//! Keys, pointers and the wheel.

use web_sys::{Element, HtmlElement, KeyboardEvent, PointerEvent, WheelEvent};

use super::dom::{self, by_id, closest, window};
use super::host::dispatch;
use crate::app::{Event, Key, Phase, Point, Pointer};

/// Where keys and pastes are the browser's own business.
pub const TEXT_FIELDS: &str = "textarea, select, input:not([type=range], [type=checkbox]), dialog";

pub fn listen() {
    dom::listen(&window(), "keydown", on_key);

    let (field, play_area): (HtmlElement, Element) = (by_id("field"), by_id("play-area"));
    for (kind, phase) in [
        ("pointerdown", Phase::Down),
        ("pointermove", Phase::Move),
        ("pointerup", Phase::Up),
        ("pointercancel", Phase::Cancel),
    ] {
        let canvas = field.clone();
        dom::listen(&field, kind, move |event: &PointerEvent| {
            if phase == Phase::Down {
                let _ = canvas.set_pointer_capture(event.pointer_id());
            }
            dispatch(pointer(event, phase, place_on(&canvas, event)));
        });
        // A swipe begins on the play area, and may end anywhere.
        if phase != Phase::Move {
            dom::listen(
                &if phase == Phase::Down { play_area.clone().into() } else { web_sys::EventTarget::from(window()) },
                kind,
                move |event: &PointerEvent| {
                    if closest(event, if phase == Phase::Down { "button, input" } else { "#field" }).is_none() {
                        dispatch(pointer(
                            event,
                            phase,
                            Point { x: coordinate(event, "clientX"), y: coordinate(event, "clientY") },
                        ));
                    }
                },
            );
        }
    }
    // Chromium takes a quick swipe for a fling, and swallows the next tap to stop it. Two fingers may still zoom the page.
    for area in [&*field, &play_area] {
        dom::listen(area, "touchmove", |event: &web_sys::Event| {
            let is_one_finger = dom::get(&dom::get(event, "touches"), "length").as_f64() == Some(1.0);
            if is_one_finger && event.cancelable() && closest(event, "input").is_none() {
                event.prevent_default();
            }
        });
    }
    let canvas = field.clone();
    dom::listen(&field, "wheel", move |event: &WheelEvent| {
        event.prevent_default();
        // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
        let pixels = event.delta_y() * [1.0, 32.0, 400.0][event.delta_mode().min(2) as usize];
        dispatch(Event::Wheel(
            place_on(&canvas, event),
            (-pixels / if event.ctrl_key() { 70.0 } else { 200.0 }).clamp(-2.0, 2.0),
        ));
    });
    dom::listen(&field, "contextmenu", web_sys::Event::prevent_default);
}

fn on_key(event: &KeyboardEvent) {
    // Autofill sends key events that have no key.
    let key = dom::get_text(event, "key");
    let moves_a_slider = closest(event, "[type=range]").is_some() && key.starts_with("Arrow");
    if event.is_composing()
        || key == "Process"
        || event.alt_key()
        || moves_a_slider
        || closest(event, TEXT_FIELDS).is_some()
        || dom::all("dialog[open]").next().is_some()
    {
        return;
    }
    let (shift, command, repeat) = (event.shift_key(), event.ctrl_key() || event.meta_key(), event.repeat());
    let on_control = closest(event, "button, a, input, summary").is_some();
    if dispatch(Event::Key(Key { code: dom::get_text(event, "code"), key, shift, command, repeat, on_control })) {
        event.prevent_default();
    }
}

/// web-sys rounds these to whole pixels.
fn coordinate(event: &web_sys::Event, name: &str) -> f64 {
    dom::get(event, name).as_f64().unwrap_or(0.0)
}

fn place_on(element: &Element, event: &web_sys::Event) -> Point {
    let frame = element.get_bounding_client_rect();
    Point { x: coordinate(event, "clientX") - frame.left(), y: coordinate(event, "clientY") - frame.top() }
}

fn pointer(event: &PointerEvent, phase: Phase, at: Point) -> Event {
    Event::Pointer(Pointer {
        id: event.pointer_id(),
        phase,
        at,
        is_touch: event.pointer_type() == "touch",
        is_secondary: event.button() > 0,
    })
}
