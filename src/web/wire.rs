//! The messages between a page and a worker. Each is an array of a channel's number and a parcel, so that one
//! worker can serve several screens.

use js_sys::{Array, ArrayBuffer, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A worker's first message. Files talk only to those of their own build.
pub const BUILD: &str = env!("GRIDPLAY_BUILD");

pub enum Parcel {
    /// A request or a reply, in postcard.
    Encoded(Uint8Array),
    /// Bytes for a later request. They never pass through the page's own memory.
    Attachment(ArrayBuffer),
    /// The screen has gone, and the worker should let go of all that it had.
    Close,
}

impl Parcel {
    pub fn encode(message: &impl Serialize) -> Self {
        Self::Encoded(Uint8Array::from(&postcard::to_allocvec(message).unwrap_throw()[..]))
    }
}

/// A message, and the list that moves its bytes to the other thread instead of copying them.
pub fn pack(channel: u32, parcel: &Parcel) -> (Array, Array) {
    let (parcel, moved): (&JsValue, _) = match parcel {
        Parcel::Encoded(bytes) => (bytes, Array::of1(&bytes.buffer())),
        Parcel::Attachment(buffer) => (buffer, Array::of1(buffer)),
        Parcel::Close => (&JsValue::NULL, Array::new()),
    };
    (Array::of2(&channel.into(), parcel), moved)
}

/// The inverse of [`pack`].
pub fn unpack(message: &JsValue) -> Option<(u32, Parcel)> {
    let message: &Array = message.dyn_ref()?;
    let parcel = match message.get(1).dyn_into() {
        Ok(bytes) => Parcel::Encoded(bytes),
        Err(other) => other.dyn_into().map_or(Parcel::Close, Parcel::Attachment),
    };
    Some((message.get(0).as_f64()? as u32, parcel))
}
