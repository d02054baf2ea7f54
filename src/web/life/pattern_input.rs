//! Patterns from files, drops and pastes. They go straight to the worker, so that a large one never passes through
//! the page's own memory.

use std::rc::Weak;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DataTransfer, File};

use crate::app::life::ScreenEvent;
use crate::app::shell::{Event, WorkerId};
use crate::life::MAX_TEXT_BYTES;
use crate::web::input::TEXT_FIELDS;
use crate::web::mailbox::Sender;
use crate::web::workers::channels::Channels;
use crate::web::{clipboard, dom, files};

#[derive(Clone)]
pub struct PatternInput {
    /// This is weak, so that a slow file does not start a worker for a screen that has gone.
    pub channels: Weak<Channels>,
    pub sender: Sender<Event<ScreenEvent>>,
}

impl PatternInput {
    /// Sends the first pattern file, followed by every rule file, as one text.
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
            self.attach(&joined, ScreenEvent::FileAttached);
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
        let attached = if event.type_() == "paste" { ScreenEvent::PasteAttached } else { ScreenEvent::FileAttached };
        self.take_text(&text, attached);
        true
    }

    pub fn take_clipboard(&self) {
        let patterns = self.clone();
        clipboard::read(move |text| match text {
            Some(text) => patterns.take_text(&text, ScreenEvent::PasteAttached),
            None => patterns.sender.send(Event::Screen(ScreenEvent::PasteRefused)),
        });
    }

    fn take_text(&self, text: &JsValue, attached: ScreenEvent) {
        if let Ok(blob) = Blob::new_with_str_sequence(&Array::of1(text)) {
            self.attach(&blob, attached);
        }
    }

    fn attach(&self, blob: &Blob, attached: ScreenEvent) {
        let Self { channels, sender } = self.clone();
        files::read(blob, MAX_TEXT_BYTES, move |read| match (read, channels.upgrade()) {
            (Ok(buffer), Some(channels)) => {
                channels.attach(WorkerId::Life, buffer);
                sender.send(Event::Screen(attached));
            }
            (Ok(_), None) => {}
            (Err(fault), _) => sender.send(Event::Screen(ScreenEvent::FileRefused(fault))),
        });
    }
}
