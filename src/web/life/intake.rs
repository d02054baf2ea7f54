//! Patterns from files, drops and pastes. They go straight to the worker, so that a large one never passes through
//! the page's own memory.

use std::rc::Weak;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DataTransfer, File};

use crate::app::instance::Event;
use crate::app::life::context::News;
use crate::life::MAX_TEXT_BYTES;
use crate::web::bridge::Channel;
use crate::web::input::TEXT_FIELDS;
use crate::web::mailbox::Sender;
use crate::web::wire::Parcel;
use crate::web::{clipboard, dom, files};

#[derive(Clone)]
pub struct Intake {
    /// Weak, so that a slow file does not start a worker for a screen that has gone.
    worker: Weak<Channel>,
    sender: Sender<Event<News>>,
}

impl Intake {
    pub fn new(worker: Weak<Channel>, sender: Sender<Event<News>>) -> Self {
        Self { worker, sender }
    }

    /// The first pattern, with every rule file after it as one text.
    pub fn take_files(&self, files: &Array) {
        let all = || files.iter().map(JsCast::unchecked_into::<File>);
        let is_rule = |file: &File| file.is_instance_of::<File>() && file.name().ends_with(".rule");
        let parts: Array = all().find(|file| !is_rule(file)).into_iter().collect();
        for rule in all().filter(is_rule) {
            if parts.length() > 0 {
                parts.push(&"\n".into());
            }
            parts.push(&rule);
        }
        if let Some(joined) = Blob::new_with_str_sequence(&parts).ok().filter(|_| parts.length() > 0) {
            self.attach(&joined, News::FileAttached);
        }
    }

    /// Returns whether a drop or a paste was for the field.
    pub fn take_transfer(&self, event: &web_sys::Event, transfer: &DataTransfer) -> bool {
        if let Some(files) = files::first_file(transfer).and(transfer.files()) {
            self.take_files(&Array::from(&files));
            return true;
        }
        let Some(text) = files::text(transfer).filter(|_| dom::closest(event, TEXT_FIELDS).is_none()) else {
            return false;
        };
        // Dropped text is opened, like a file.
        self.take_text(&text, if event.type_() == "paste" { News::PasteAttached } else { News::FileAttached });
        true
    }

    pub fn take_clipboard(&self) {
        let intake = self.clone();
        clipboard::read(move |text| match text {
            Some(text) => intake.take_text(&text, News::PasteAttached),
            None => intake.sender.send(Event::News(News::PasteRefused)),
        });
    }

    fn take_text(&self, text: &JsValue, attached: News) {
        if let Ok(blob) = Blob::new_with_str_sequence(&Array::of1(text)) {
            self.attach(&blob, attached);
        }
    }

    fn attach(&self, blob: &Blob, attached: News) {
        let Self { worker, sender } = self.clone();
        files::read(blob, MAX_TEXT_BYTES, move |read| match (read, worker.upgrade()) {
            (Ok(buffer), Some(worker)) => {
                worker.post(Parcel::Attachment(buffer));
                sender.send(Event::News(attached));
            }
            (Ok(_), None) => {}
            (Err(fault), _) => sender.send(Event::News(News::FileRefused(fault))),
        });
    }
}
