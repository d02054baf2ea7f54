//! The page's end of the workers. A [`Pool`] runs up to one for each core, and any number of [`Channel`]s share them.
//! A worker starts when a channel first needs it, and stops when its last channel has gone.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::{body, window};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions};

use super::wire;
use super::wire::{BUILD, WireMessage};
use crate::web::bindings::request_lock;
use crate::web::environment::own_address;

/// Each worker has a memory of its own, which never shrinks.
const MAX_WORKERS: usize = 8;
/// `worker-boot.js` starts the name of each worker's lock with this.
const LOCK_START: &str = "gridplay worker ";

/// Takes each encoded response, or `None` when the worker has died with all that it knew.
type Callback = Rc<dyn Fn(Option<Vec<u8>>)>;

/// The workers that run one program.
pub struct Pool {
    /// The boot script loads the wasm of this name.
    program: &'static str,
    start: fn(&str) -> Option<Worker>,
    limit: usize,
    workers: RefCell<Vec<Weak<RunningWorker>>>,
    channels_opened: Cell<u32>,
}

impl Pool {
    pub fn new(program: &'static str) -> Rc<Self> {
        Self::started_by(start_worker, program, MAX_WORKERS)
    }

    /// Makes a pool with another way to start a program's worker, and another limit.
    pub fn started_by(start: fn(&str) -> Option<Worker>, program: &'static str, most: usize) -> Rc<Self> {
        let limit = (window().navigator().hardware_concurrency() as usize).min(most).max(1);
        Rc::new(Self { program, start, limit, workers: RefCell::default(), channels_opened: Cell::new(0) })
    }

    /// After a worker has died, the channel's next message goes to another.
    pub fn open(self: &Rc<Self>, callback: impl Fn(Option<Vec<u8>>) + 'static) -> Rc<Channel> {
        let number = self.channels_opened.get();
        self.channels_opened.set(number.wrapping_add(1));
        Rc::new(Channel { pool: Rc::clone(self), number, callback: Rc::new(callback), worker: RefCell::default() })
    }

    /// A new worker while there is room for one, and else the one with the fewest channels.
    fn assign(&self) -> Option<Rc<RunningWorker>> {
        let mut workers = self.workers.borrow_mut();
        workers.retain(|worker| worker.upgrade().is_some_and(|worker| !worker.is_dead.get()));
        if workers.len() >= self.limit {
            return workers.iter().filter_map(Weak::upgrade).min_by_key(|worker| worker.callbacks.borrow().len());
        }
        let started = RunningWorker::new((self.start)(self.program)?);
        workers.push(Rc::downgrade(&started));
        Some(started)
    }
}

fn start_worker(program: &str) -> Option<Worker> {
    let options = WorkerOptions::new();
    options.set_name(program);
    // `boot.js` names another script after a hard reload.
    let script = body().get_attribute("data-gridplay-worker").unwrap_or_else(|| own_address("worker-boot.js"));
    Worker::new_with_options(&script, &options).ok()
}

/// A connection to a session of its own, in one of a pool's workers. Dropping it ends the session.
pub struct Channel {
    pool: Rc<Pool>,
    number: u32,
    callback: Callback,
    worker: RefCell<Option<Rc<RunningWorker>>>,
}

impl Channel {
    pub fn post(&self, payload: WireMessage) {
        match self.worker() {
            Some(worker) => worker.post(self.number, payload),
            None => (self.callback)(None),
        }
    }

    /// Ends a worker that no longer answers, as if it had died.
    pub fn kill(&self) {
        if let Some(worker) = self.worker.take() {
            worker.terminate();
        }
    }

    fn worker(&self) -> Option<Rc<RunningWorker>> {
        let mut worker = self.worker.borrow_mut();
        if worker.as_ref().is_none_or(|worker| worker.is_dead.get()) {
            let assigned = self.pool.assign()?;
            assigned.callbacks.borrow_mut().push((self.number, Rc::clone(&self.callback)));
            *worker = Some(assigned);
        }
        worker.clone()
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.callbacks.borrow_mut().retain(|(number, _)| *number != self.number);
            worker.post(self.number, WireMessage::Close);
        }
    }
}

struct RunningWorker {
    worker: Worker,
    /// Messages sent before the worker's wasm has loaded would be lost, so they wait here until it is ready.
    waiting: RefCell<Option<Vec<(u32, WireMessage)>>>,
    callbacks: RefCell<Vec<(u32, Callback)>>,
    is_dead: Cell<bool>,
    _listeners: [EventListener; 2],
}

impl RunningWorker {
    fn new(worker: Worker) -> Rc<Self> {
        Rc::new_cyclic(|running: &Weak<Self>| {
            let receiving = running.clone();
            let on_message = EventListener::new(&worker, "message", move |event| {
                if let Some(running) = receiving.upgrade() {
                    running.on_message(&event.unchecked_ref::<MessageEvent>().data());
                }
            });
            let failing = running.clone();
            let active = EventListenerOptions::enable_prevent_default();
            let on_error = EventListener::new_with_options(&worker, "error", active, move |event| {
                event.prevent_default();
                if let Some(running) = failing.upgrade() {
                    running.terminate();
                }
            });
            Self {
                worker,
                waiting: RefCell::new(Some(Vec::new())),
                callbacks: RefCell::default(),
                is_dead: Cell::new(false),
                _listeners: [on_message, on_error],
            }
        })
    }

    fn post(&self, channel: u32, payload: WireMessage) {
        if let Some(waiting) = self.waiting.borrow_mut().as_mut() {
            return waiting.push((channel, payload));
        }
        let (message, moved) = wire::pack(channel, &payload);
        let _ = self.worker.post_message_with_transfer(&message, &moved);
    }

    fn on_message(self: &Rc<Self>, message: &JsValue) {
        match message.as_string() {
            Some(build) if build == BUILD => {
                for (channel, payload) in self.waiting.take().unwrap_or_default() {
                    self.post(channel, payload);
                }
                return;
            }
            Some(lock) if lock.starts_with(LOCK_START) => return self.terminate_when_free(&lock),
            _ => {}
        }
        let Some((channel, WireMessage::Encoded(bytes))) = wire::unpack(message) else { return self.terminate() };
        // The list is not borrowed during the call, which may open or close channels.
        let callback = self.callbacks.borrow().iter().find(|(number, _)| *number == channel).cloned();
        if let Some((_, callback)) = callback {
            callback(Some(bytes.to_vec()));
        }
    }

    /// A worker that the browser ends sends no event, but lets go of the lock that it held.
    fn terminate_when_free(self: &Rc<Self>, lock: &str) {
        let running = Rc::downgrade(self);
        let on_free = Closure::once_into_js(move || {
            if let Some(running) = running.upgrade() {
                running.terminate();
            }
        });
        let _ = request_lock(lock, &on_free);
    }

    fn terminate(&self) {
        self.worker.terminate();
        self.is_dead.set(true);
        for (_, callback) in self.callbacks.take() {
            callback(None);
        }
    }
}

impl Drop for RunningWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
