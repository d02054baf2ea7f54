//! Hearing the page, and answering it.

use gloo_events::EventListener;
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::web::wire::{self, BUILD, Parcel};

pub enum Heard<T> {
    Request(T),
    /// Bytes for a later request.
    Attachment(Vec<u8>),
    Close,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn now() -> f64 {
    scope().performance().map_or(0.0, |performance| performance.now())
}

pub fn reply(channel: u32, message: &impl Serialize) {
    let (message, moved) = wire::pack(channel, &Parcel::encode(message));
    scope().post_message_with_transfer(&message, &moved).unwrap_throw();
}

/// Listens to the page, and tells it that the worker is ready. `hear` is given each message with its channel.
pub fn serve<T: DeserializeOwned>(hear: impl FnMut(u32, Heard<T>) + 'static) {
    serve_until_dropped(hear).forget();
}

pub fn serve_until_dropped<T: DeserializeOwned>(mut hear: impl FnMut(u32, Heard<T>) + 'static) -> EventListener {
    console_error_panic_hook::set_once();
    let listener = EventListener::new(&scope(), "message", move |event| {
        let (channel, parcel) = wire::unpack(&event.unchecked_ref::<MessageEvent>().data()).unwrap_throw();
        let heard = match parcel {
            Parcel::Encoded(bytes) => Heard::Request(postcard::from_bytes(&bytes.to_vec()).unwrap_throw()),
            Parcel::Attachment(buffer) => Heard::Attachment(Uint8Array::new(&buffer).to_vec()),
            Parcel::Close => Heard::Close,
        };
        hear(channel, heard);
    });
    scope().post_message(&BUILD.into()).unwrap_throw();
    listener
}
