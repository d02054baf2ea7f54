//! The one place that borrows an instance's state. An event that is raised meanwhile is queued.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

/// State that changes only by events.
pub trait Recipient<E>: 'static {
    /// Returns whether it had a use for the event.
    fn handle(&mut self, event: E) -> bool;
}

struct Inbox<E, R: ?Sized> {
    queue: RefCell<VecDeque<E>>,
    recipient: RefCell<R>,
}

/// Owns a recipient. Once it is dropped, events go nowhere.
pub struct Mailbox<E>(Rc<Inbox<E, dyn Recipient<E>>>);

/// For listeners and callbacks to hold.
pub struct Sender<E>(Weak<Inbox<E, dyn Recipient<E>>>);

impl<E: 'static> Mailbox<E> {
    /// `make` is given a sender to keep, which works once this has returned.
    pub fn new<R: Recipient<E>>(make: impl FnOnce(Sender<E>) -> R) -> Self {
        let inbox = Rc::new_cyclic(|weak: &Weak<Inbox<E, R>>| {
            let recipient = make(Sender(weak.clone()));
            Inbox { queue: RefCell::default(), recipient: RefCell::new(recipient) }
        });
        Self(inbox)
    }

    pub fn sender(&self) -> Sender<E> {
        Sender(Rc::downgrade(&self.0))
    }
}

impl<E> Clone for Sender<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<E: 'static> Sender<E> {
    /// Returns whether the event was used at once.
    pub fn offer(&self, event: E) -> bool {
        let Some(inbox) = self.0.upgrade() else { return false };
        let Ok(mut recipient) = inbox.recipient.try_borrow_mut() else {
            inbox.queue.borrow_mut().push_back(event);
            return false;
        };
        let is_used = recipient.handle(event);
        let next = || inbox.queue.borrow_mut().pop_front();
        while let Some(event) = next() {
            recipient.handle(event);
        }
        is_used
    }

    pub fn send(&self, event: E) {
        self.offer(event);
    }
}
