//! The laboratory's workers. None is shared, so ending one stops only its own task.

use std::cell::RefCell;
use std::rc::Rc;

use crate::app::instance::Event;
use crate::app::life::context::News;
use crate::app::life::lab_protocol::Lane;
use crate::web::bridge::{Channel, Pool};
use crate::web::mailbox::Sender;
use crate::web::wire::Parcel;

pub struct Lab {
    lanes: RefCell<Vec<(Lane, Rc<Channel>)>>,
    sender: Sender<Event<News>>,
}

impl Lab {
    pub fn new(sender: Sender<Event<News>>) -> Self {
        Self { lanes: RefCell::default(), sender }
    }

    pub fn post(&self, lane: Lane, parcel: Parcel) {
        let known = self.lanes.borrow().iter().find(|(own, _)| *own == lane).map(|(_, channel)| Rc::clone(channel));
        let channel = known.unwrap_or_else(|| {
            let sender = self.sender.clone();
            let channel =
                Pool::new("lab_worker").open(move |report| sender.send(Event::News(News::Report(lane, report))));
            self.lanes.borrow_mut().push((lane, Rc::clone(&channel)));
            channel
        });
        channel.post(parcel);
    }

    pub fn end(&self, lane: Lane) {
        self.lanes.borrow_mut().retain(|(own, _)| *own != lane);
    }
}
