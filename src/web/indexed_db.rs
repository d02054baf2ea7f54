//! The connection to IndexedDB, which a browser may close at any time, as iOS does in a background tab.

use std::cell::RefCell;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbOpenDbRequest, IdbTransactionMode};

const STORE: &str = "records";
/// Safari can leave a request to open unanswered for good.
const OPEN_LIMIT_MS: u32 = 4000;

/// It opens when it is first used.
#[derive(Default)]
pub struct IndexedDb(RefCell<Option<OpenDatabase>>);

struct OpenDatabase {
    database: IdbDatabase,
    _closer: EventListener,
}

impl IndexedDb {
    /// Runs a transaction to its end. One that fails is tried once more, on a new connection.
    pub async fn transact<T>(
        &self,
        mode: IdbTransactionMode,
        work: impl Fn(&IdbObjectStore) -> Result<T, JsValue>,
    ) -> Result<T, JsValue> {
        let mut result = Err(JsValue::NULL);
        for _ in 0..2 {
            result = self.attempt(mode, &work).await;
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// The connection is kept only if it worked.
    async fn attempt<T>(
        &self,
        mode: IdbTransactionMode,
        work: impl Fn(&IdbObjectStore) -> Result<T, JsValue>,
    ) -> Result<T, JsValue> {
        let open = match self.0.take() {
            Some(open) => open,
            None => open().await?,
        };
        let transaction = open.database.transaction_with_str_and_mode(STORE, mode)?;
        // What was asked for before an exception would otherwise be committed without the rest.
        let result = work(&transaction.object_store(STORE)?).inspect_err(|_| drop(transaction.abort()))?;
        let done = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        JsFuture::from(done).await?;
        self.0.replace(Some(open));
        Ok(result)
    }
}

async fn open() -> Result<OpenDatabase, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32("gridplay", 1)?;
    let upgrading = request.clone();
    let upgrader = EventListener::once(&request, "upgradeneeded", move |_| {
        let _ = database_of(&upgrading).and_then(|database| database.create_object_store(STORE));
    });
    let mut limit = None;
    let done = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
        limit = Some(Timeout::new(OPEN_LIMIT_MS, move || drop(reject.call0(&JsValue::NULL))));
    });
    if let Err(error) = JsFuture::from(done).await {
        // A late answer would otherwise make a database that has no store.
        upgrader.forget();
        return Err(error);
    }
    let database = database_of(&request)?;
    // Clearing the site's data waits for every connection to close.
    let closing = database.clone();
    let _closer = EventListener::once(&database, "versionchange", move |_| closing.close());
    Ok(OpenDatabase { database, _closer })
}

fn database_of(request: &IdbOpenDbRequest) -> Result<IdbDatabase, JsValue> {
    request.result()?.dyn_into()
}

impl Drop for OpenDatabase {
    fn drop(&mut self) {
        self.database.close();
    }
}
