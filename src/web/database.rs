//! IndexedDB, as one store of bytes by key. What it refuses is kept in memory, and read back with the rest.

use std::cell::OnceCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_utils::window;
use js_sys::{Array, Map, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{IdbDatabase, IdbObjectStore, IdbOpenDbRequest, IdbTransactionMode};

const STORE: &str = "records";

pub struct Database {
    /// Whether to use the browser's storage at all.
    is_durable: bool,
    /// What is not in the database, or not yet, with `null` for a deletion. The site and its screens share one.
    unsaved: Map,
    /// Callers wait on one opening, and so keep their order.
    access: OnceCell<Result<Access, JsValue>>,
    on_failure: Box<dyn Fn()>,
}

struct Access {
    request: IdbOpenDbRequest,
    done: Promise,
    _upgrader: EventListener,
}

impl Access {
    fn start() -> Result<Self, JsValue> {
        let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32("gridplay", 1)?;
        let upgrading = request.clone();
        let upgrader = EventListener::once(&request, "upgradeneeded", move |_| {
            let _ = connection(&upgrading).and_then(|database| database.create_object_store(STORE));
        });
        let done = Promise::new(&mut |resolve, reject| {
            request.set_onsuccess(Some(&resolve));
            request.set_onerror(Some(&reject));
        });
        Ok(Self { request, done, _upgrader: upgrader })
    }
}

impl Drop for Access {
    fn drop(&mut self) {
        if let Ok(database) = connection(&self.request) {
            database.close();
        }
    }
}

fn connection(request: &IdbOpenDbRequest) -> Result<IdbDatabase, JsValue> {
    request.result()?.dyn_into()
}

impl Database {
    pub fn new(is_durable: bool, unsaved: Map, on_failure: impl Fn() + 'static) -> Rc<Self> {
        Rc::new(Self { is_durable, unsaved, access: OnceCell::new(), on_failure: Box::new(on_failure) })
    }

    pub fn read_all(self: &Rc<Self>, then: impl FnOnce(Vec<(String, Vec<u8>)>) + 'static) {
        let database = Rc::clone(self);
        spawn_local(async move {
            let all = database.read_stored().await.unwrap_or_default();
            database.unsaved.for_each(&mut |bytes, key| drop(all.set(&key, &bytes)));
            let mut records = Vec::new();
            all.for_each(&mut |bytes, key| {
                records.extend(key.as_string().zip(bytes.dyn_ref().map(Uint8Array::to_vec)))
            });
            then(records);
        });
    }

    /// Writes a record, or deletes it.
    pub fn write(self: &Rc<Self>, key: &str, bytes: Option<&[u8]>) {
        let key = JsValue::from(key);
        let value = bytes.map_or(JsValue::NULL, |bytes| Uint8Array::from(bytes).into());
        self.unsaved.set(&key, &value);
        let database = Rc::clone(self);
        spawn_local(async move {
            let write = |store: &IdbObjectStore| {
                if value.is_null() { store.delete(&key) } else { store.put_with_key(&value, &key) }
            };
            let is_saved = database.transact(IdbTransactionMode::Readwrite, write).await.is_some();
            // A later write may be waiting under the same key.
            if is_saved && database.unsaved.get(&key) == value {
                database.unsaved.delete(&key);
            }
        });
    }

    async fn read_stored(&self) -> Option<Map> {
        let read = |store: &IdbObjectStore| Ok((store.get_all_keys()?, store.get_all()?));
        let (keys, values) = self.transact(IdbTransactionMode::Readonly, read).await?;
        let keys: Array = keys.result().ok()?.unchecked_into();
        let values: Array = values.result().ok()?.unchecked_into();
        let all = Map::new();
        for (key, value) in keys.iter().zip(values.iter()) {
            all.set(&key, &value);
        }
        Some(all)
    }

    /// Runs one transaction to its end, and reports it if it fails.
    async fn transact<T>(
        &self,
        mode: IdbTransactionMode,
        work: impl FnOnce(&IdbObjectStore) -> Result<T, JsValue>,
    ) -> Option<T> {
        if !self.is_durable {
            return None;
        }
        let attempt = async {
            let access = self.access.get_or_init(Access::start).as_ref()?;
            JsFuture::from(access.done.clone()).await?;
            let transaction = connection(&access.request)?.transaction_with_str_and_mode(STORE, mode)?;
            let result = work(&transaction.object_store(STORE)?)?;
            let done = Promise::new(&mut |resolve, reject| {
                transaction.set_oncomplete(Some(&resolve));
                transaction.set_onabort(Some(&reject));
            });
            JsFuture::from(done).await.map(|_| result)
        };
        attempt.await.inspect_err(|_: &JsValue| (self.on_failure)()).ok()
    }
}
