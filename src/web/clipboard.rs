//! The clipboard and the share sheet. A browser allows them only during a user's gesture, so each call starts at once.

use js_sys::{Object, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::web::bindings::{ShareData, open_share_sheet, read_clipboard, write_clipboard};

/// `then` is told whether the text got there.
pub fn write(text: &str, then: impl FnOnce(bool) + 'static) {
    when_settled(write_clipboard(text), |written| then(written.is_some()));
}

/// `then` is given the text, or `None` if the browser refuses.
pub fn read(then: impl FnOnce(Option<JsValue>) + 'static) {
    when_settled(read_clipboard(), then);
}

/// `refused` is given the text back, unless it was shared or the user chose not to.
pub fn share(text: String, refused: impl FnOnce(String) + 'static) {
    let data: ShareData = Object::new().unchecked_into();
    data.set_text(&text);
    let Ok(sharing) = open_share_sheet(&data) else { return refused(text) };
    spawn_local(async move {
        if JsFuture::from(sharing).await.is_err_and(|why| why.unchecked_into::<js_sys::Error>().name() != "AbortError")
        {
            refused(text);
        }
    });
}

fn when_settled(started: Result<Promise, JsValue>, then: impl FnOnce(Option<JsValue>) + 'static) {
    spawn_local(async move {
        match started {
            Ok(promise) => then(JsFuture::from(promise).await.ok()),
            Err(_) => then(None),
        }
    });
}
