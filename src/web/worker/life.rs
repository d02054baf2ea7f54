//! The Life worker's loop: slices of work for each session in turn, with the page's messages let in between them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort, TextDecoder};

use super::scope::{self, Heard, now};
use crate::app::life::protocol::Request;
use crate::app::requests::Numbered;
use crate::app::worker::LifeSession;

/// Messages are looked at this often during long work, and progress is reported that often.
const SLICE_MS: f64 = 6.0;
const REPORT_MS: f64 = 100.0;

/// Starts the Life worker.
pub fn start_life_worker() {
    let wake = MessageChannel::new().unwrap_throw();
    let server = Rc::new(RefCell::new(Server { clients: VecDeque::new(), wake: wake.port1(), is_waking: false }));
    let woken = Rc::clone(&server);
    EventListener::new(&wake.port2(), "message", move |_| woken.borrow_mut().work()).forget();
    wake.port2().start();
    scope::serve(move |channel, heard| server.borrow_mut().hear(channel, heard));
}

struct Client {
    channel: u32,
    session: LifeSession,
    next_report: f64,
}

struct Server {
    /// In the order of their turns.
    clients: VecDeque<Client>,
    /// A message to itself lets waiting messages in first, without a timer's minimum delay.
    wake: MessagePort,
    is_waking: bool,
}

impl Server {
    fn hear(&mut self, channel: u32, heard: Heard<Numbered<Request>>) {
        match heard {
            Heard::Attachment(bytes) => self.session(channel).attach(bytes),
            Heard::Request(request) => self.session(channel).handle(request),
            Heard::Close => self.clients.retain(|client| client.channel != channel),
        }
        self.flush();
    }

    /// A channel's session, which is about to be given something to do.
    fn session(&mut self, channel: u32) -> &mut LifeSession {
        let known = self.clients.iter().position(|client| client.channel == channel);
        if known.is_none() {
            self.clients.push_front(Client { channel, session: LifeSession::new(decode_japanese), next_report: 0.0 });
        }
        let client = &mut self.clients[known.unwrap_or(0)];
        if !client.session.has_work() {
            client.next_report = now() + REPORT_MS;
        }
        &mut client.session
    }

    fn work(&mut self) {
        self.is_waking = false;
        let Some(turn) = self.clients.iter().position(|client| client.session.has_work()) else { return };
        let Client { session, next_report, .. } = &mut self.clients[turn];
        let end = now() + SLICE_MS;
        while session.has_work() && !session.work() && now() < end {}
        if session.has_work() && now() >= *next_report {
            session.report_progress();
            *next_report = now() + REPORT_MS;
        }
        self.clients.rotate_left(turn + 1);
        self.flush();
    }

    fn flush(&mut self) {
        for client in &mut self.clients {
            for reply in client.session.take_replies() {
                scope::reply(client.channel, &reply);
            }
        }
        if !self.is_waking && self.clients.iter().any(|client| client.session.has_work()) {
            self.is_waking = true;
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
        if has_a_word && !text.contains(char::REPLACEMENT_CHARACTER) { Some(text) } else { None }
    })
}
