//! The Life worker's loop: slices of work, with the page's messages let in between them.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessageEvent, MessagePort, TextDecoder};

use super::dom;
use super::worker_scope::{self, Heard, now};
use crate::app::life::protocol::Request;
use crate::app::worker::Session;

/// Messages are looked at this often during long work, and progress is reported that often.
const SLICE_MS: f64 = 6.0;
const REPORT_MS: f64 = 100.0;

struct State {
    session: Session,
    /// A message to itself lets waiting messages in first, without a timer's minimum delay.
    wake: MessagePort,
    is_waking: bool,
    next_report: f64,
}

/// Starts the Life worker.
pub fn start_life_worker() {
    let (channel, session) = (MessageChannel::new().unwrap_throw(), Session::new(decode_japanese));
    let state = Rc::new(RefCell::new(State { session, wake: channel.port1(), is_waking: false, next_report: 0.0 }));
    let woken = Rc::clone(&state);
    dom::listen(&channel.port2(), "message", move |_: &MessageEvent| woken.borrow_mut().work());
    channel.port2().start();
    worker_scope::serve(move |heard| state.borrow_mut().hear(heard));
}

impl State {
    fn hear(&mut self, heard: Heard<Request>) {
        if !self.session.has_work() {
            self.next_report = now() + REPORT_MS;
        }
        match heard {
            Heard::Attachment(bytes) => self.session.attach(bytes),
            Heard::Request(request) => self.session.handle(request),
        }
        self.flush();
    }

    fn work(&mut self) {
        self.is_waking = false;
        let (session, end) = (&mut self.session, now() + SLICE_MS);
        while session.has_work() && !session.work() && now() < end {}
        if session.has_work() && now() >= self.next_report {
            session.report_progress();
            self.next_report = now() + REPORT_MS;
        }
        self.flush();
    }

    fn flush(&mut self) {
        self.session.take_replies().iter().for_each(worker_scope::reply);
        if self.session.has_work() && !std::mem::replace(&mut self.is_waking, true) {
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
