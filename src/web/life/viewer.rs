//! The embedded viewer in its element's shadow root. `embed.js` is the element, and the other end of these calls.

use std::cell::OnceCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_render::{AnimationFrame, request_animation_frame};
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, ShadowRoot, Worker};

use super::canvas::Canvas;
use super::canvas_size::SizeWatcher;
use super::labels::Labels;
use super::viewer_input;
use crate::app::life::viewer::{Command, Effect, Event, Id, MARKUP, Options, Surroundings, Viewer};
use crate::app::route::Route;
use crate::app::ui::text::{Language, text};
use crate::web::bridge::{Channel, Pool};
use crate::web::dom;
use crate::web::environment::{clock, environment, own_address};
use crate::web::mailbox::{Mailbox, Recipient, Sender};
use crate::web::surface::DomSurface;
use crate::web::wire::Parcel;

const STYLES: &str =
    concat!(include_str!("../../../www/styles/viewer.css"), include_str!("../../../www/styles/labels.css"));
const MAX_WORKERS: usize = 3;

thread_local! {
    /// A worker's script must be of the page's own origin, so the element makes them.
    static MAKE_WORKER: OnceCell<Function> = const { OnceCell::new() };
    static WORKERS: Rc<Pool> = Pool::started_by(make_worker, "life_worker", MAX_WORKERS);
    static SHEET: CssStyleSheet = {
        let sheet = CssStyleSheet::new().unwrap_throw();
        sheet.replace_sync(STYLES).unwrap_throw();
        sheet
    };
}

fn make_worker(_program: &str) -> Option<Worker> {
    MAKE_WORKER.with(|make| make.get()?.call0(&JsValue::NULL).ok().map(JsCast::unchecked_into))
}

struct Host {
    viewer: Viewer,
    root: Element,
    surface: DomSurface,
    canvas: Canvas,
    labels: Labels,
    /// `None` once the viewer has no use for it.
    worker: Option<Rc<Channel>>,
    notify: Function,
    sender: Sender<Event>,
    tick: Option<AnimationFrame>,
    _size: Rc<SizeWatcher>,
    _listeners: Vec<EventListener>,
}

impl Recipient<Event> for Host {
    fn handle(&mut self, event: Event) -> bool {
        if matches!(event, Event::Tick) {
            self.tick = None;
        }
        // These come in floods.
        let can_wait = matches!(event, Event::Reply(_) | Event::Pointer(_) | Event::Wheel(..));
        let is_used = self.viewer.handle(event, clock().now);
        if !(can_wait && self.viewer.wants_tick()) {
            self.viewer.show_on(&mut self.surface);
            self.labels.show(&self.viewer.labels());
            if let Some(picture) = self.viewer.picture() {
                self.canvas.paint(picture);
            }
        }
        for effect in self.viewer.take_effects() {
            self.perform(effect);
        }
        if self.viewer.has_failed() {
            self.worker = None;
        }
        if self.tick.is_none() && self.viewer.wants_tick() {
            let sender = self.sender.clone();
            self.tick = Some(request_animation_frame(move |_| sender.send(Event::Tick)));
        }
        is_used
    }
}

impl Host {
    fn perform(&self, effect: Effect) {
        let (kind, first, second) = match effect {
            Effect::Ask(request) => return self.worker.iter().for_each(|worker| worker.post(Parcel::encode(&request))),
            Effect::Counts(generation, population) => ("counts", generation, population),
            Effect::Ready => ("ready", String::new(), String::new()),
            Effect::Stepped => ("stepped", String::new(), String::new()),
            Effect::Failed(why) => ("error", why, String::new()),
        };
        let _ = self.notify.call3(&JsValue::NULL, &kind.into(), &first.into(), &second.into());
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.root.remove();
    }
}

/// A viewer. Dropping it takes it off the page, with its listeners and its share of a worker.
pub struct EmbeddedViewer(Mailbox<Event>);

impl EmbeddedViewer {
    /// Or else pauses.
    pub fn play(&self, plays: bool) {
        self.0.sender().send(Event::Command(if plays { Command::Play } else { Command::Pause }));
    }

    /// It notifies `stepped` once that is done.
    pub fn step(&self, generations: u64) {
        self.0.sender().send(Event::Command(Command::Advance(generations)));
    }

    /// Whether any of it is in view.
    pub fn see(&self, is_seen: bool) {
        self.0.sender().send(Event::Seen(is_seen));
    }
}

/// `source` is the pattern's bytes, or a string that says why its file could not be had. With a `fragment`, the pattern
/// and the options are that address's.
pub fn embed(
    shadow: &ShadowRoot,
    source: &JsValue,
    fragment: Option<String>,
    make: Function,
    notify: Function,
) -> EmbeddedViewer {
    MAKE_WORKER.with(|known| _ = known.set(make));
    let (element, route) = (shadow.host(), fragment.as_deref().and_then(Route::parse));
    let options =
        Options::read(|name| route.as_ref().map_or_else(|| element.get_attribute(name), |route| route.option(name)));
    let source = match (&route, source.as_string()) {
        (Some(route), _) => Ok(route.pattern_option("rle").unwrap_or_default().into_bytes()),
        (_, Some(why)) => Err(text!("Could not fetch the pattern: {why}", "パターンを取得できませんでした：{why}")),
        _ => Ok(source.unchecked_ref::<js_sys::Uint8Array>().to_vec()),
    };
    let browser = environment(own_address("./"), false);
    let tag = element.closest("[lang]").ok().flatten().and_then(|around| around.get_attribute("lang"));
    let of_page = tag.map(|tag| if tag.starts_with("ja") { Language::Japanese } else { Language::English });
    let language = of_page.filter(|_| route.is_none()).unwrap_or(browser.language);
    let surroundings = Surroundings { language, reduced_motion: browser.reduced_motion, site: browser.address };

    let root = dom::create("div", "");
    root.set_inner_html(MARKUP);
    let _ = shadow.append_child(&root);
    SHEET.with(|sheet| {
        shadow.set_adopted_style_sheets(&Array::of2(&Array::from(&shadow.adopted_style_sheets()).get(0), sheet))
    });
    let mailbox = Mailbox::new(|sender: Sender<Event>| {
        let (answered, resized) = (sender.clone(), sender.clone());
        let hear = move |reply: Option<_>| answered.send(reply.map_or(Event::WorkerDied, Event::Reply));
        Host {
            viewer: Viewer::new(source, options, surroundings),
            surface: DomSurface::new(root.clone(), root.clone()),
            canvas: Canvas::new(dom::find(&root, Id::Field)),
            labels: Labels::new(dom::find(&root, Id::Labels)),
            worker: Some(WORKERS.with(|pool| pool.open(hear))),
            notify,
            tick: None,
            _size: SizeWatcher::new(dom::find(&root, Id::FieldBox), move |viewport| {
                resized.send(Event::Resize(viewport))
            }),
            _listeners: viewer_input::listen(&root, &sender),
            sender,
            root,
        }
    });
    mailbox.sender().send(Event::Seen(false));
    EmbeddedViewer(mailbox)
}
