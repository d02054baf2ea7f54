//! The part of the browser's side that is particular to one screen.

use gloo_events::EventListener;
use js_sys::Map;
use wasm_bindgen::JsValue;
use web_sys::{Element, EventTarget};

use super::mailbox::Sender;
use crate::app::instance::{Event, Instance};
use crate::app::screen::Screen;

pub type EventOf<D> = Event<<<D as Driver>::Screen as Screen>::News>;

/// What a screen may keep, and where.
#[derive(Clone, Default)]
pub struct Stores {
    /// Whether anything goes to the browser's storage.
    pub is_durable: bool,
    pub unsaved_values: Map,
    pub unsaved_records: Map,
}

/// What a driver is given to work with.
pub struct Harness<E> {
    /// Holds the screen's markup.
    pub root: Element,
    /// The element around it all.
    pub outermost: Element,
    pub sender: Sender<E>,
}

/// Listens to a screen's own elements, paints its board or field, and runs its errands.
pub trait Driver: Sized + 'static {
    type Screen: Screen;
    /// Its own CSS.
    const STYLES: &'static str;

    fn new(harness: &Harness<EventOf<Self>>) -> Self;

    /// What it listens to while the screen is shown, where `surroundings` is the window or just the screen.
    fn listen_around(&self, surroundings: &EventTarget) -> Vec<EventListener>;

    /// Whether such news comes so often that showing it should wait for the next tick.
    fn comes_in_floods(news: &<Self::Screen as Screen>::News) -> bool;

    fn paint(&self, instance: &Instance<Self::Screen>);

    fn perform(&self, errand: <Self::Screen as Screen>::Errand);

    /// Takes a pattern file that was dropped on the site, if it is a screen for those.
    fn open_pattern(&self, _files: &JsValue) {}
}
