//! Storage in memory. The fuzz target for stored data uses it too.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gridplay::app::stored::storage::{Backend, Refused};

/// What outlives a page.
#[derive(Clone, Default)]
pub struct Disk {
    pub storage: Rc<RefCell<BTreeMap<String, String>>>,
    pub database: BTreeMap<String, Vec<u8>>,
}

impl Backend for Disk {
    fn get(&self, key: &str) -> Option<String> {
        self.storage.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused> {
        match value {
            Some(value) => self.storage.borrow_mut().insert(key.to_owned(), value.to_owned()),
            None => self.storage.borrow_mut().remove(key),
        };
        Ok(())
    }

    fn keys(&self) -> Vec<String> {
        self.storage.borrow().keys().cloned().collect()
    }
}
