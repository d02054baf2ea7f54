//! The Life worker's loop: slices of work for each session in turn, with the page's messages let in between them.
//!
//! It starts without the rule families. When a session needs them, a larger build of it is loaded into the same
//! worker and takes every session over, so the page goes on as if nothing had happened.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort, TextDecoder};

use super::scope::{self, Heard, now};
use crate::app::life::protocol::Request;
use crate::app::requests::Numbered;
use crate::app::worker::{Handover, LifeSession};
use crate::life::HAS_FAMILIES;
use crate::web::wire::BUILD;

// `worker-boot.js` has the other end of these.
#[wasm_bindgen]
extern "C" {
    /// Calls back with whether it has come.
    #[wasm_bindgen(js_namespace = families, js_name = load)]
    fn load_families(on_end: &JsValue);
    /// Starts it.
    #[wasm_bindgen(js_namespace = families, js_name = start)]
    fn start_families(sessions: &[u8]);
    /// What it was started with.
    #[wasm_bindgen(js_namespace = families, js_name = sessions)]
    fn handed_over() -> Vec<u8>;
}

/// Messages are looked at this often during long work, and progress is reported that often.
const SLICE_MS: f64 = 6.0;
const REPORT_MS: f64 = 100.0;

/// Starts the Life worker.
pub fn start_life_worker() {
    crate::linker::generate_kernels();
    let wake = MessageChannel::new().unwrap_throw();
    let clients = if HAS_FAMILIES { take_over(&handed_over()) } else { VecDeque::new() };
    let server = Rc::new_cyclic(|own| {
        let (families, own) = (Families::Absent, own.clone());
        RefCell::new(Server { clients, wake: wake.port1(), is_waking: false, families, own, page: None })
    });
    let (woken, told) = (Rc::clone(&server), Rc::clone(&server));
    EventListener::new(&wake.port2(), "message", move |_| woken.borrow_mut().work()).forget();
    wake.port2().start();
    let page = scope::serve_until_dropped(move |channel, heard| told.borrow_mut().hear(channel, heard));
    server.borrow_mut().page = Some(page);
    server.borrow_mut().flush();
}

/// If it fails, the page hears that the worker has died, and starts again from the field as last kept.
fn take_over(bytes: &[u8]) -> VecDeque<Client> {
    let sessions = bytes.strip_prefix(BUILD.as_bytes()).unwrap_throw();
    let sessions: Vec<(u32, Handover)> = postcard::from_bytes(sessions).unwrap_throw();
    let session = |handover| LifeSession::take_over(handover, decode_japanese).unwrap_throw();
    sessions
        .into_iter()
        .map(|(channel, handover)| Client { channel, session: session(handover), next_report: 0.0 })
        .collect()
}

#[derive(PartialEq)]
enum Families {
    Absent,
    Loading,
    Loaded,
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
    families: Families,
    own: Weak<RefCell<Self>>,
    page: Option<EventListener>,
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
        let Some(turn) = self.clients.iter().position(|client| client.session.has_work()) else {
            return self.hand_over_if_due();
        };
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
        if self.wants_families() && self.families == Families::Absent {
            self.families = Families::Loading;
            let own = self.own.upgrade().unwrap_throw();
            load_families(&Closure::once_into_js(move |has_come: bool| own.borrow_mut().note_families(has_come)));
        }
        if !self.is_waking && (self.is_handover_due() || self.clients.iter().any(|client| client.session.has_work())) {
            self.is_waking = true;
            self.wake.post_message(&JsValue::NULL).unwrap_throw();
        }
    }

    fn wants_families(&self) -> bool {
        !HAS_FAMILIES && self.clients.iter().any(|client| client.session.wants_families())
    }

    fn is_handover_due(&self) -> bool {
        self.wants_families() && self.families == Families::Loaded
    }

    fn note_families(&mut self, has_come: bool) {
        self.families = if has_come { Families::Loaded } else { Families::Absent };
        if !has_come {
            self.clients.iter_mut().for_each(|client| client.session.go_without_families());
        }
        self.flush();
    }

    /// No session has any work.
    fn hand_over_if_due(&mut self) {
        if self.is_handover_due() {
            self.page = None;
            self.wake.close();
            let sessions: Vec<_> =
                self.clients.drain(..).map(|client| (client.channel, client.session.hand_over())).collect();
            start_families(&postcard::to_extend(&sessions, BUILD.as_bytes().to_vec()).unwrap_throw());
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
