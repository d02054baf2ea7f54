//! Pointers and the wheel on the field, the workers, and the coming and going of the page.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_utils::{document, window};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, EventTarget, HtmlInputElement};

use super::canvas::Canvas;
use super::canvas_size::SizeWatcher;
use super::gallery;
use super::intake::Intake;
use super::lab::Lab;
use super::labels::Labels;
use super::palette::Palette;
use super::pointing::{doublings, place_on};
use crate::app::instance::{Event, Instance};
use crate::app::life::LifeScreen;
use crate::app::life::context::{Errand, News};
use crate::app::life::ids::Id;
use crate::app::ui::input::{Phase, Point};
use crate::web::bindings::{FullScreenDocument, FullScreenElement};
use crate::web::bridge::{Channel, Pool};
use crate::web::driver::{Driver, Harness};
use crate::web::environment::own_address;
use crate::web::mailbox::Sender;
use crate::web::wire::Parcel;
use crate::web::{dom, files, input};

thread_local! {
    /// Shared by every Life screen on the page.
    static WORKERS: Rc<Pool> = Pool::new("life_worker");
    static GUIDES: Rc<Pool> = Pool::new("guide_worker");
}

/// The browser's side of the Life screen.
pub struct LifeDriver {
    outermost: Element,
    canvas: Rc<RefCell<Canvas>>,
    palette: RefCell<Palette>,
    labels: RefCell<Labels>,
    sender: Sender<Event<News>>,
    worker: Rc<Channel>,
    guide: Rc<Channel>,
    lab: Lab,
    library: Element,
    intake: Intake,
    _size: Rc<SizeWatcher>,
    _listeners: Vec<EventListener>,
}

impl Driver for LifeDriver {
    type Screen = LifeScreen;
    const STYLES: &'static str = concat!(
        include_str!("../../../www/styles/life.css"),
        include_str!("../../../www/styles/life-guide.css"),
        include_str!("../../../www/styles/labels.css")
    );

    fn new(Harness { root, outermost, sender }: &Harness<Event<News>>) -> Self {
        let answered = sender.clone();
        let hear = move |reply: Option<_>| answered.send(Event::News(reply.map_or(News::WorkerDied, News::Reply)));
        let worker = WORKERS.with(|pool| pool.open(hear));
        let advised = sender.clone();
        let hear = move |answer: Option<_>| advised.send(Event::News(answer.map_or(News::GuideDied, News::Answer)));
        let guide = GUIDES.with(|pool| pool.open(hear));
        let intake = Intake::new(Rc::downgrade(&worker), sender.clone());

        let chosen = intake.clone();
        let mut listeners = listen_to_field(&dom::find(root, Id::Field), sender);
        let chooser: HtmlInputElement = dom::find(root, Id::PatternFile);
        listeners.push(EventListener::new(&chooser.clone(), "change", move |_| {
            chooser.files().inspect(|files| chosen.take_files(&Array::from(files)));
            // Choosing the same file again should count as a change.
            chooser.set_value("");
        }));

        let library = dom::find(root, Id::PanelLibrary);
        let browsed = sender.clone();
        listeners.extend(gallery::listen(&library, move |name| browsed.send(Event::News(News::Browsed(name)))));
        listeners.push(listen_to_board(&dom::find(root, Id::LessonBoard), sender));

        listeners.extend(listen_to_page(sender));
        listeners.push(ask_before_leaving(dom::find(root, Id::Saving)));

        let canvas = Rc::new(RefCell::new(Canvas::new(dom::find(root, Id::Field))));
        let emptied = Rc::clone(&canvas);
        let restored = sender.clone();
        listeners.push(EventListener::new(&dom::find::<Element>(root, Id::Field), "contextrestored", move |_| {
            emptied.borrow_mut().forget_pixels();
            restored.send(Event::Timer);
        }));

        let resized = sender.clone();
        let on_resize = move |viewport| resized.send(Event::News(News::Resize(viewport)));
        Self {
            outermost: outermost.clone(),
            canvas,
            palette: RefCell::new(Palette::new(dom::find(root, Id::Palette))),
            labels: RefCell::new(Labels::new(dom::find(root, Id::Labels))),
            sender: sender.clone(),
            worker,
            guide,
            lab: Lab::new(sender.clone()),
            library,
            intake,
            _size: SizeWatcher::new(dom::find(root, Id::FieldBox), on_resize),
            _listeners: listeners,
        }
    }

    fn listen_around(&self, surroundings: &EventTarget) -> Vec<EventListener> {
        let intake = self.intake.clone();
        let take = move |event: &_, transfer: &_| intake.take_transfer(event, transfer);
        files::listen_to_transfers(surroundings, EventListenerPhase::Bubble, take).into()
    }

    fn comes_in_floods(news: &News) -> bool {
        matches!(news, News::Reply(_) | News::Report(..) | News::Wheel(..))
    }

    fn paint(&self, instance: &Instance<LifeScreen>) {
        let (swatches, pen) = instance.screen().palette();
        self.palette.borrow_mut().show(swatches, pen, instance.context().language());
        self.labels.borrow_mut().show(&instance.screen().labels());
        if let Some(picture) = instance.screen().picture(instance.context()) {
            self.canvas.borrow_mut().paint(picture);
        }
    }

    fn perform(&self, errand: Errand) {
        match errand {
            Errand::Ask(request) => self.worker.post(Parcel::encode(&request)),
            Errand::Consult(question) => self.guide.post(Parcel::encode(&question)),
            Errand::Commission(lane, task) => self.lab.post(lane, Parcel::encode(&task)),
            Errand::EndLane(lane) => self.lab.end(lane),
            Errand::CountCores => {
                self.sender.send(Event::News(News::Cores(window().navigator().hardware_concurrency() as usize)))
            }
            Errand::FindSite => self.sender.send(Event::News(News::Site(own_address("./")))),
            Errand::ShowFilm(name, film) => gallery::show_film(&self.library, &name, &film),
            Errand::EndWorker => self.worker.give_up(),
            Errand::Paste => self.intake.take_clipboard(),
            Errand::DownloadPicture => self.canvas.borrow().download(),
            Errand::ToggleFullScreen => toggle_full_screen(&self.outermost),
        }
    }

    fn open_pattern(&self, files: &JsValue) {
        self.intake.take_files(&Array::of1(files).flat(1));
    }
}

fn listen_to_page(sender: &Sender<Event<News>>) -> [EventListener; 3] {
    let listen = |target: &EventTarget, kind: &'static str, news: fn() -> News| {
        let sender = sender.clone();
        EventListener::new(target, kind, move |_| sender.send(Event::News(news())))
    };
    [
        listen(&document(), "visibilitychange", || News::PageMayClose),
        listen(&window(), "pagehide", || News::PageClosed),
        listen(&window(), "pageshow", || News::PageReopened),
    ]
}

/// While an element is shown.
fn ask_before_leaving(sign: Element) -> EventListener {
    let active = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", active, move |event| {
        if sign.is_connected() && !sign.has_attribute("hidden") {
            event.prevent_default();
        }
    })
}

fn listen_to_field(field: &Element, sender: &Sender<Event<News>>) -> Vec<EventListener> {
    let active = EventListenerOptions::enable_prevent_default();
    let mut listeners = vec![
        input::prevent_flings(field),
        EventListener::new_with_options(field, "contextmenu", active, web_sys::Event::prevent_default),
    ];
    for (kind, phase) in input::POINTER_EVENTS {
        let canvas = field.clone();
        let sender = sender.clone();
        listeners.push(EventListener::new(field, kind, move |event| {
            let pointer = input::pointer(event, phase, place_on(&canvas, event));
            if phase == Phase::Down {
                let _ = canvas.set_pointer_capture(pointer.id);
            }
            sender.send(Event::Pointer(pointer));
        }));
    }
    let left = sender.clone();
    listeners.push(EventListener::new(field, "pointerleave", move |event| {
        // A finger leaves with every lift, and its cell should still be explained.
        if !input::pointer(event, Phase::Move, Point::default()).is_touch {
            left.send(Event::News(News::PointerLeft));
        }
    }));
    let canvas = field.clone();
    let sender = sender.clone();
    listeners.push(EventListener::new_with_options(field, "wheel", active, move |event| {
        event.prevent_default();
        sender.send(Event::News(News::Wheel(place_on(&canvas, event), doublings(event.unchecked_ref()))));
    }));
    listeners
}

fn listen_to_board(board: &Element, sender: &Sender<Event<News>>) -> EventListener {
    let element = board.clone();
    let sender = sender.clone();
    EventListener::new(board, "click", move |event| {
        let Point { x, y } = place_on(&element, event);
        let side = element.get_bounding_client_rect().width();
        sender.send(Event::News(News::BoardPressed(Point { x: x / side, y: y / side })));
    })
}

/// A browser may refuse, or have no full screen at all; the page then stays as it is.
fn toggle_full_screen(element: &Element) {
    let change = match document().fullscreen_element() {
        Some(_) => document().unchecked_ref::<FullScreenDocument>().leave_full_screen(),
        None => element.unchecked_ref::<FullScreenElement>().enter_full_screen(),
    };
    if let Ok(promise) = change {
        spawn_local(async { drop(JsFuture::from(promise).await) });
    }
}
