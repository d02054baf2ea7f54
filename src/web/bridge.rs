//! The page's end of each worker. A message is a `Uint8Array` of postcard, or an `ArrayBuffer` that is an attachment.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WorkerOptions};

use super::host::dispatch;
use super::{BUILD, dom};
use crate::app::{Event, Worker};

struct Link {
    worker: web_sys::Worker,
    /// Messages sent before the worker's wasm has loaded would be lost, so they wait here until it is ready.
    waiting: Option<Vec<JsValue>>,
}

thread_local! {
    static LINKS: RefCell<[Option<Link>; 2]> = const { RefCell::new([None, None]) };
}

pub fn send(to: Worker, message: &impl Serialize) {
    attach(to, encode(message));
}

pub fn encode(message: &impl Serialize) -> JsValue {
    Uint8Array::from(&postcard::to_allocvec(message).unwrap_throw()[..]).into()
}

/// The list that moves a message's bytes to the other thread instead of copying them.
pub fn transferable(message: &JsValue) -> Array {
    Array::of1(&message.dyn_ref::<Uint8Array>().map_or(message.clone(), |bytes| bytes.buffer().into()))
}

/// Starts the worker if it is not running.
pub fn attach(to: Worker, message: JsValue) {
    let is_sent = LINKS.with_borrow_mut(|links| {
        let slot = &mut links[to as usize];
        *slot = slot.take().or_else(|| start(to));
        match slot {
            Some(Link { waiting: Some(waiting), .. }) => waiting.push(message),
            Some(link) => _ = link.worker.post_message_with_transfer(&message, &transferable(&message)),
            None => return false,
        }
        true
    });
    if !is_sent {
        dispatch(Event::WorkerDied(to));
    }
}

fn start(role: Worker) -> Option<Link> {
    // The boot script loads the wasm of this name.
    let options = WorkerOptions::new();
    options.set_name(if role == Worker::Life { "life_worker" } else { "advisor_worker" });
    let worker = web_sys::Worker::new_with_options("worker-boot.js", &options).ok()?;
    let (hearing, failing) = (worker.clone(), worker.clone());
    dom::listen(&worker, "message", move |event: &MessageEvent| hear(role, &hearing, event.data()));
    dom::listen(&worker, "error", move |event: &web_sys::Event| {
        event.prevent_default();
        bury(role, &failing);
    });
    Some(Link { worker, waiting: Some(Vec::new()) })
}

fn hear(role: Worker, worker: &web_sys::Worker, message: JsValue) {
    if message.as_string().is_some_and(|build| build == BUILD) {
        let waiting = LINKS.with_borrow_mut(|links| links[role as usize].as_mut()?.waiting.take());
        return waiting.into_iter().flatten().for_each(|message| attach(role, message));
    }
    let bytes = message.dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec()).unwrap_or_default();
    let event = match role {
        Worker::Life => postcard::from_bytes(&bytes).map(Event::Life),
        Worker::Advisor => postcard::from_bytes(&bytes).map(Event::Advisor),
    };
    event.map_or_else(|_| bury(role, worker), |event| _ = dispatch(event));
}

fn bury(role: Worker, worker: &web_sys::Worker) {
    worker.terminate();
    if LINKS.with_borrow_mut(|links| links[role as usize].take_if(|link| link.worker == *worker)).is_some() {
        dispatch(Event::WorkerDied(role));
    }
}
