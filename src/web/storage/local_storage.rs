//! `localStorage` and `sessionStorage`, which may throw at any point, even when they are first named.

use gloo_utils::window;
use js_sys::Map;
use wasm_bindgen::JsValue;
use web_sys::Storage;

use crate::app::stored::{Backend, Refused};

const TAB_KEY: &str = "gridplay.tab";

pub struct LocalStorage {
    /// Whether to use the browser's storage at all.
    is_durable: bool,
    /// What is not in the browser's storage, with `null` for what could not be removed from it. The site and its
    /// screens share one, so that all of it can be exported.
    unsaved: Map,
}

impl LocalStorage {
    pub fn new(is_durable: bool, unsaved: Map) -> Self {
        Self { is_durable, unsaved }
    }

    fn storage(&self) -> Option<Storage> {
        if self.is_durable { window().local_storage().ok().flatten() } else { None }
    }

    fn tab_storage(&self) -> Option<Storage> {
        if self.is_durable { window().session_storage().ok().flatten() } else { None }
    }
}

impl Backend for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        let unsaved = self.unsaved.get(&key.into());
        if unsaved.is_undefined() { self.storage()?.get_item(key).ok()? } else { unsaved.as_string() }
    }

    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused> {
        let is_saved = self.storage().is_some_and(|storage| match value {
            Some(value) => storage.set_item(key, value).is_ok(),
            None => storage.remove_item(key).is_ok(),
        });
        if is_saved {
            self.unsaved.delete(&key.into());
            return Ok(());
        }
        self.unsaved.set(&key.into(), &value.map_or(JsValue::NULL, JsValue::from));
        if self.is_durable { Err(Refused) } else { Ok(()) }
    }

    fn keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        if let Some(storage) = self.storage() {
            keys.extend((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?));
        }
        self.unsaved.for_each(&mut |_, key| keys.extend(key.as_string()));
        keys
    }

    fn is_lasting(&self, key: &str) -> bool {
        !self.is_durable || !self.unsaved.has(&key.into())
    }

    fn tab_value(&self) -> Option<String> {
        self.tab_storage()?.get_item(TAB_KEY).ok()?
    }

    fn set_tab_value(&mut self, value: &str) {
        let _ = self.tab_storage().map(|storage| storage.set_item(TAB_KEY, value));
    }
}
