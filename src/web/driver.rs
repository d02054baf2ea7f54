//! The part of the browser's side that is particular to one screen.

use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Map;
use wasm_bindgen::JsValue;
use web_sys::{Element, EventTarget};

use crate::app::shell::{Event, Instance, Screen};
use crate::web::mailbox::Sender;
use crate::web::workers::channels::Channels;

pub type EventOf<D> = Event<<<D as Driver>::Screen as Screen>::Event>;

/// Where a screen stores things, and what the browser has so far refused to store.
#[derive(Clone, Default)]
pub struct StorageConfig {
    /// Whether anything goes to the browser's storage.
    pub is_durable: bool,
    pub unsaved_values: Map,
    pub unsaved_records: Map,
}

/// What a driver is given to work with.
pub struct DriverSetup<E> {
    /// Holds the screen's markup.
    pub root: Element,
    /// The element around it all.
    pub outermost: Element,
    pub sender: Sender<E>,
    pub channels: Rc<Channels>,
}

/// Listens to a screen's own elements, paints its board or field, and carries out its own effects.
pub trait Driver: Sized + 'static {
    type Screen: Screen;

    fn new(setup: &DriverSetup<EventOf<Self>>) -> Self;

    /// What it listens to while the screen is shown, where `surroundings` is the window or just the screen.
    fn listen_around(&self, surroundings: &EventTarget) -> Vec<EventListener>;

    /// Whether such events come so often that showing them should wait for the next tick.
    fn comes_in_floods(_event: &<Self::Screen as Screen>::Event) -> bool {
        false
    }

    fn paint(&self, instance: &Instance<Self::Screen>);

    fn perform(&self, effect: <Self::Screen as Screen>::Effect);

    /// Takes a pattern file that was dropped on the site, if it is a screen for those.
    fn open_pattern(&self, _files: &JsValue) {}
}
