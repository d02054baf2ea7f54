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
/// A long run is shown on its way only after this many times as long as its last frame took, or else this often.
const RUN_TO_FRAME: f64 = 40.0;
const MAX_UNSHOWN_MS: f64 = 3000.0;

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
    sessions.into_iter().map(|(channel, handover)| Client::new(channel, session(handover))).collect()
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
    /// When its last frame was made or its run began, and how long that frame took.
    shown_at: f64,
    frame_cost: f64,
}

impl Client {
    fn new(channel: u32, session: LifeSession) -> Self {
        Self { channel, session, next_report: 0.0, shown_at: 0.0, frame_cost: 0.0 }
    }

    fn handle(&mut self, request: Numbered<Request>) {
        let (is_frame, start) = (matches!(request.message, Request::Draw(_)), now());
        self.session.handle(request);
        if is_frame {
            self.shown_at = now();
            self.frame_cost = self.shown_at - start;
        }
    }

    fn work(&mut self) {
        let end = now() + SLICE_MS;
        while self.session.has_work() && !self.session.work() && now() < end {}
        if self.session.has_work() && now() >= self.next_report {
            self.session.report_progress(now() - self.shown_at >= MAX_UNSHOWN_MS.min(RUN_TO_FRAME * self.frame_cost));
            self.next_report = now() + REPORT_MS;
        }
    }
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
            Heard::Attachment(bytes) => self.client(channel).session.attach(bytes),
            Heard::Request(request) => self.client(channel).handle(request),
            Heard::Close => self.clients.retain(|client| client.channel != channel),
        }
        self.flush();
    }

    /// A channel's client, which is about to be given something to do.
    fn client(&mut self, channel: u32) -> &mut Client {
        let known = self.clients.iter().position(|client| client.channel == channel);
        if known.is_none() {
            self.clients.push_front(Client::new(channel, LifeSession::new(decode_japanese)));
        }
        let client = &mut self.clients[known.unwrap_or(0)];
        if !client.session.has_work() {
            client.shown_at = now();
            client.next_report = client.shown_at + REPORT_MS;
        }
        client
    }

    fn work(&mut self) {
        self.is_waking = false;
        let Some(turn) = self.clients.iter().position(|client| client.session.has_work()) else {
            return self.hand_over_if_due();
        };
        self.clients[turn].work();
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
