//! A worker's end of the bridge.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::{BUILD, bridge, dom};

pub enum Heard<T> {
    Request(T),
    /// Bytes for a later request.
    Attachment(Vec<u8>),
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn now() -> f64 {
    scope().performance().map_or(0.0, |performance| performance.now())
}

pub fn reply(message: &impl Serialize) {
    let message = bridge::encode(message);
    scope().post_message_with_transfer(&message, &bridge::transferable(&message)).unwrap_throw();
}

/// Listens to the page, and tells it that the worker is ready.
pub fn serve<T: DeserializeOwned>(hear: impl Fn(Heard<T>) + 'static) {
    console_error_panic_hook::set_once();
    dom::listen(&scope(), "message", move |event: &MessageEvent| {
        let bytes = Uint8Array::new(&event.data()).to_vec();
        hear(if event.data().is_instance_of::<ArrayBuffer>() {
            Heard::Attachment(bytes)
        } else {
            Heard::Request(postcard::from_bytes(&bytes).unwrap_throw())
        });
    });
    scope().post_message(&BUILD.into()).unwrap_throw();
}
