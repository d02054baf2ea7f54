//! Bytes in and out: the file chooser, drag and drop, the clipboard, downloads, and the advisor's weights.

use gloo_timers::callback::Timeout;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, ClipboardEvent, DataTransfer, DragEvent, Element, FileList, HtmlElement, ProgressEvent, Url, XmlHttpRequest,
    XmlHttpRequestResponseType,
};

use super::bridge;
use super::dom::{self, by_id, closest, document, window};
use super::host::dispatch;
use super::input::TEXT_FIELDS;
use crate::app::{Event, Worker, backup};
use crate::life::MAX_TEXT_BYTES;

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Pattern,
    PastedPattern,
    Data,
}

pub fn listen() {
    for (id, contents) in [("pattern-file", Contents::Pattern), ("data-file", Contents::Data)] {
        let input: Element = by_id(id);
        dom::listen(&input.clone(), "change", move |_: &web_sys::Event| {
            dom::get(&input, "files")
                .unchecked_into::<FileList>()
                .get(0)
                .into_iter()
                .for_each(|file| read(file.into(), contents));
            // Choosing the same file again should count as a change.
            dom::set(&input, "value", "");
        });
    }
    dom::listen(&document(), "dragover", web_sys::Event::prevent_default);
    dom::listen(&document(), "drop", |event: &DragEvent| receive(event, event.data_transfer(), Contents::Pattern));
    dom::listen(&document(), "paste", |event: &ClipboardEvent| {
        receive(event, event.clipboard_data(), Contents::PastedPattern)
    });
}

fn receive(event: &web_sys::Event, transfer: Option<DataTransfer>, on_life: Contents) {
    let Some(transfer) = transfer else { return };
    let shows_life = !by_id::<HtmlElement>("life").hidden();
    let text = dom::call(&transfer, "getData", &"text/plain".into());
    if let Some(file) = transfer.files().and_then(|files| files.get(0)) {
        let is_data = file.name().ends_with(".gridplay") || file.name().starts_with("2048-replay");
        read(file.into(), if is_data { Contents::Data } else { Contents::Pattern });
    } else if let Some(text) =
        text.filter(|text| text.is_truthy() && shows_life && closest(event, TEXT_FIELDS).is_none())
    {
        read_text(&text, on_life);
    } else {
        return;
    }
    event.prevent_default();
}

fn read_text(text: &JsValue, contents: Contents) {
    Blob::new_with_str_sequence(&Array::of1(text)).into_iter().for_each(|blob| read(blob, contents));
}

/// A pattern goes straight to the worker, so that a large one never passes through the page's own memory.
fn read(blob: Blob, contents: Contents) {
    if blob.size() > if contents == Contents::Data { backup::MAX_BYTES } else { MAX_TEXT_BYTES } as f64 {
        dispatch(Event::FileTooLarge);
        return;
    }
    spawn_local(async move {
        dispatch(match JsFuture::from(blob.array_buffer()).await {
            Ok(buffer) if contents == Contents::Data => Event::DataFile(Uint8Array::new(&buffer).to_vec()),
            Ok(buffer) => {
                bridge::attach(Worker::Life, buffer);
                if contents == Contents::Pattern { Event::PatternAttached } else { Event::PasteAttached }
            }
            Err(_) => Event::FileUnreadable,
        });
    });
}

pub fn download_bytes(name: &str, bytes: &[u8]) {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .into_iter()
        .for_each(|blob| download(name, &blob));
}

pub fn download(name: &str, blob: &Blob) {
    let Ok(address) = Url::create_object_url_with_blob(blob) else { return };
    let link: HtmlElement = document().create_element("a").unwrap_throw().unchecked_into();
    dom::set_attribute(&link, "href", &address);
    dom::set_attribute(&link, "download", name);
    link.click();
    Timeout::new(60_000, move || _ = Url::revoke_object_url(&address)).forget();
}

/// `None` if the browser refuses, or has no clipboard as outside a secure context.
fn use_clipboard(method: &str, text: &str, then: impl FnOnce(Option<JsValue>) + 'static) {
    let promise = dom::call(&window().navigator().clipboard(), method, &text.into());
    spawn_local(async move {
        then(if let Some(promise) = promise { JsFuture::from(Promise::from(promise)).await.ok() } else { None });
    });
}

pub fn copy(text: &str) {
    use_clipboard("writeText", text, |written| _ = dispatch(Event::Copied(written.is_some())));
}

pub fn paste() {
    use_clipboard("readText", "", |text| match text {
        Some(text) => read_text(&text, Contents::PastedPattern),
        None => _ = dispatch(Event::PasteRefused),
    });
}

/// `XMLHttpRequest` reports progress with no stream to read.
pub fn fetch_weights() {
    let request = XmlHttpRequest::new().unwrap_throw();
    dom::listen(&request, "progress", |event: &ProgressEvent| {
        dispatch(Event::WeightsProgress((event.loaded() / event.total().max(1.0)).min(0.99) as f32));
    });
    let done = request.clone();
    dom::listen(&request, "loadend", move |_: &web_sys::Event| {
        let weights = done.response().ok().filter(|_| done.status() == Ok(200));
        dispatch(Event::WeightsFetched(weights.map(|weights| bridge::attach(Worker::Advisor, weights)).is_some()));
    });
    request.set_response_type(XmlHttpRequestResponseType::Arraybuffer);
    if request.open("GET", "advisor.bin").and_then(|()| request.send()).is_err() {
        dispatch(Event::WeightsFetched(false));
    }
}
