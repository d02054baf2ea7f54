//! The clipboard. A browser allows it only during a user's gesture, so each call starts at once.

use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::bindings::{read_clipboard, write_clipboard};

/// `then` is told whether the text got there.
pub fn write(text: &str, then: impl FnOnce(bool) + 'static) {
    when_settled(write_clipboard(text), |written| then(written.is_some()));
}

/// `then` is given the text, or `None` if the browser refuses.
pub fn read(then: impl FnOnce(Option<JsValue>) + 'static) {
    when_settled(read_clipboard(), then);
}

fn when_settled(started: Result<Promise, JsValue>, then: impl FnOnce(Option<JsValue>) + 'static) {
    spawn_local(async move {
        match started {
            Ok(promise) => then(JsFuture::from(promise).await.ok()),
            Err(_) => then(None),
        }
    });
}
