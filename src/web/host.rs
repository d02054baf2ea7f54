//! Owns the page's state. Every event comes through [`dispatch`], the one place that borrows it.

use std::cell::RefCell;
use std::collections::VecDeque;

use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlDialogElement, HtmlElement};

use super::board::BoardView;
use super::canvas::Canvas;
use super::dom::{self, by_id, document, window};
use super::local_storage::LocalStorage;
use super::surface::Dom;
use super::{bridge, canvas, controls, database, files, input};
use crate::app::{Clock, Effect, Environment, Event, Language, Page, Worker};

struct Host {
    page: Page,
    dom: Dom,
    board: BoardView,
    canvas: Canvas,
    frame: Option<AnimationFrame>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
    /// Events that an effect raised while the state was borrowed.
    static QUEUE: RefCell<VecDeque<Event>> = const { RefCell::new(VecDeque::new()) };
}

/// Starts the page.
pub fn start_page() {
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        signal("gridplay-failed");
    }));
    let (window, navigator) = (window(), window().navigator());
    let address = window.location().href().unwrap_or_default();
    let is_small = dom::get(&navigator, "deviceMemory").as_f64().is_some_and(|gigabytes| gigabytes <= 2.0);
    let environment = Environment {
        language: if navigator.language().is_some_and(|tag| tag.starts_with("ja")) {
            Language::Japanese
        } else {
            Language::English
        },
        reduced_motion: dom::matches_media("(prefers-reduced-motion: reduce)"),
        is_phone: is_small || dom::matches_media("(pointer: coarse) and (hover: none)"),
        address: address.split('#').next().unwrap_or_default().to_owned(),
        entropy: getrandom::u64().unwrap_or(clock().epoch),
    };
    let page = Page::new(environment, Box::new(LocalStorage), clock());
    HOST.set(Some(Host {
        page,
        dom: Dom::default(),
        board: BoardView::default(),
        canvas: Canvas::default(),
        frame: None,
    }));

    input::listen();
    controls::listen();
    files::listen();
    canvas::watch_size();
    let route = || _ = dispatch(Event::Route(dom::window().location().hash().unwrap_or_default()));
    dom::listen(&window, "hashchange", move |_: &web_sys::Event| route());
    dom::listen(&window, "storage", |_: &web_sys::Event| _ = dispatch(Event::StorageChanged));
    dom::listen(&window, "gridplay-update-ready", |_: &web_sys::Event| _ = dispatch(Event::UpdateReady));
    dom::listen(&window, "gridplay-update-blocked", |_: &web_sys::Event| _ = dispatch(Event::UpdateBlocked));
    route();
}

/// Tells `boot.js`, which outlives a panic and looks after updates.
fn signal(name: &str) {
    let _ = web_sys::Event::new(name).and_then(|event| window().dispatch_event(&event));
}

fn clock() -> Clock {
    Clock {
        now: window().performance().map_or(0.0, |performance| performance.now()),
        epoch: js_sys::Date::now() as u64,
    }
}

/// Applies an event. Returns whether the page had a use for it.
pub fn dispatch(event: Event) -> bool {
    HOST.with(|host| {
        let Ok(mut host) = host.try_borrow_mut() else {
            QUEUE.with_borrow_mut(|queue| queue.push_back(event));
            return false;
        };
        let Some(host) = host.as_mut() else { return false };
        let is_used = host.handle(event);
        while let Some(event) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
            host.handle(event);
        }
        is_used
    })
}

impl Host {
    fn handle(&mut self, event: Event) -> bool {
        if matches!(event, Event::Frame) {
            self.frame = None;
        }
        // What the user did shows at once. What comes in floods waits for the next frame.
        let can_wait = matches!(&event, Event::Life(_) | Event::Advisor(_) | Event::Wheel(..))
            || matches!(&event, Event::Pointer(pointer) if pointer.phase == crate::app::Phase::Move);
        let is_used = self.page.handle(event, clock());
        let effects = self.page.take_effects();
        // An element has to be shown before it can be focused or scrolled to.
        if !can_wait || effects.iter().any(|effect| matches!(effect, Effect::Focus(_) | Effect::Reveal(_))) {
            self.render();
        }
        effects.into_iter().for_each(perform);
        if self.frame.is_none() && (can_wait || self.page.wants_frame()) {
            self.frame = Some(request_animation_frame(|_| _ = dispatch(Event::Frame)));
        }
        is_used
    }

    fn render(&mut self) {
        self.page.show_on(&mut self.dom);
        if !self.page.shows_life() {
            self.board.show(&mut self.page.game);
        } else if let Some((frame, style)) = self.page.take_picture() {
            self.canvas.paint(frame, style);
        }
    }
}

fn perform(effect: Effect) {
    match effect {
        Effect::Life(request) => bridge::send(Worker::Life, &request),
        Effect::Advisor(question) => bridge::send(Worker::Advisor, &question),
        Effect::FetchWeights => files::fetch_weights(),
        Effect::ReadRecords => database::read_all(),
        Effect::WriteRecord(key, bytes) => database::write(key, bytes),
        Effect::Download(name, bytes) => files::download_bytes(&name, &bytes),
        Effect::DownloadPicture => canvas::download(),
        Effect::Copy(text) => files::copy(&text),
        Effect::Paste => files::paste(),
        Effect::SetFragment(fragment) => {
            let _ = window()
                .history()
                .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment)));
        }
        Effect::Focus(id) => _ = by_id::<HtmlElement>(id).focus(),
        Effect::Reveal(id) => by_id::<HtmlElement>(id).scroll_into_view(),
        Effect::Dialog(id, true) => {
            let _ = by_id::<HtmlDialogElement>(id).show_modal();
            dom::all("dialog[open] [autofocus]").for_each(|field| _ = dom::call(&field, "select", &JsValue::NULL));
        }
        Effect::Dialog(id, false) => by_id::<HtmlDialogElement>(id).close(),
        Effect::ChooseFile(id) => by_id::<HtmlElement>(id).click(),
        Effect::ToggleFullScreen => toggle_full_screen(),
        Effect::WakeAfter(milliseconds) => _ = Timeout::new(milliseconds, || _ = dispatch(Event::Timer)).forget(),
        Effect::ApplyUpdate => signal("gridplay-apply-update"),
    }
}

/// A browser may refuse, or have no full screen at all; the page then stays as it is.
fn toggle_full_screen() {
    let change = match document().fullscreen_element() {
        Some(_) => dom::call(&document(), "exitFullscreen", &JsValue::UNDEFINED),
        None => dom::call(&by_id::<HtmlElement>("root"), "requestFullscreen", &JsValue::UNDEFINED),
    };
    if let Some(promise) = change.and_then(|change| change.dyn_into::<js_sys::Promise>().ok()) {
        spawn_local(async { _ = JsFuture::from(promise).await });
    }
}
