//! A worker's end of the bridge. The page's first message says whether it is to be Life's or the advisor's.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, MessagePort, TextDecoder};

use super::{BUILD, bridge, dom};
use crate::app::worker::{Adviser, Session};

/// Messages are looked at this often during long work, and progress is reported that often.
const SLICE_MS: f64 = 6.0;
const REPORT_MS: f64 = 100.0;

enum Role {
    Life(Box<Session>),
    Advisor(Box<Adviser>, Vec<u8>),
}

struct State {
    role: Option<Role>,
    /// A message to itself lets waiting messages in first, without a timer's minimum delay.
    wake: MessagePort,
    is_waking: bool,
    next_report: f64,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn now() -> f64 {
    scope().performance().map_or(0.0, |performance| performance.now())
}

fn reply(message: &impl Serialize) {
    let message = bridge::encode(message);
    scope().post_message_with_transfer(&message, &bridge::transferable(&message)).unwrap_throw();
}

/// Starts a worker.
pub fn start_worker() {
    console_error_panic_hook::set_once();
    let channel = MessageChannel::new().unwrap_throw();
    let state = Rc::new(RefCell::new(State { role: None, wake: channel.port1(), is_waking: false, next_report: 0.0 }));
    let woken = Rc::clone(&state);
    dom::listen(&channel.port2(), "message", move |_: &MessageEvent| woken.borrow_mut().work());
    channel.port2().start();
    dom::listen(&scope(), "message", move |event: &MessageEvent| state.borrow_mut().hear(&event.data()));
    scope().post_message(&BUILD.into()).unwrap_throw();
}

impl State {
    fn hear(&mut self, message: &JsValue) {
        let (is_attachment, bytes) = (message.is_instance_of::<ArrayBuffer>(), || Uint8Array::new(message).to_vec());
        match &mut self.role {
            None if message.is_truthy() => self.role = Some(Role::Life(Box::new(Session::new(decode_japanese)))),
            None => self.role = Some(Role::Advisor(Box::default(), Vec::new())),
            Some(Role::Advisor(_, attachment)) if is_attachment => *attachment = bytes(),
            Some(Role::Advisor(adviser, attachment)) => {
                reply(&adviser.answer(postcard::from_bytes(&bytes()).unwrap_throw(), attachment))
            }
            Some(Role::Life(session)) if is_attachment => session.attach(bytes()),
            Some(Role::Life(session)) => {
                if !session.has_work() {
                    self.next_report = now() + REPORT_MS;
                }
                session.handle(postcard::from_bytes(&bytes()).unwrap_throw());
            }
        }
        self.flush();
    }

    fn work(&mut self) {
        self.is_waking = false;
        let Some(Role::Life(session)) = &mut self.role else { return };
        let end = now() + SLICE_MS;
        while session.has_work() && !session.work() && now() < end {}
        if session.has_work() && now() >= self.next_report {
            session.report_progress();
            self.next_report = now() + REPORT_MS;
        }
        self.flush();
    }

    fn flush(&mut self) {
        let Some(Role::Life(session)) = &mut self.role else { return };
        session.take_replies().iter().for_each(reply);
        if session.has_work() && !std::mem::replace(&mut self.is_waking, true) {
            self.wake.post_message(&JsValue::NULL).unwrap_throw();
        }
    }
}

/// The browser knows the legacy Japanese encodings, whose tables would double the download. Western text can
/// decode as them by accident, but then has no kana or only lone characters.
fn decode_japanese(bytes: &[u8]) -> Option<String> {
    ["euc-jp", "shift_jis"].into_iter().find_map(|encoding| {
        let text = TextDecoder::new_with_label(encoding).ok()?.decode_with_u8_array(bytes).ok()?;
        let is_japanese = |mark: char| matches!(mark, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}');
        let has_a_word =
            text.chars().zip(text.chars().skip(1)).any(|(first, second)| is_japanese(first) && is_japanese(second));
        (has_a_word && !text.contains(char::REPLACEMENT_CHARACTER)).then_some(text)
    })
}
