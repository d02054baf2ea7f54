//! The connection to IndexedDB, which a browser may close at any time, as iOS does in a background tab.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use idb::{Database, DatabaseEvent, Error, Factory, ObjectStore, ObjectStoreParams, TransactionMode};
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::IdbTransaction;

const STORE: &str = "records";
/// Safari can leave a request to open unanswered for good.
const OPEN_LIMIT_MS: u32 = 4000;

/// It opens when it is first used.
#[derive(Default)]
pub struct IndexedDb(RefCell<Option<OpenDatabase>>);

struct OpenDatabase(Database);

impl IndexedDb {
    /// Runs a transaction to its end. One that fails is tried once more, on a new connection.
    pub async fn transact<T>(
        &self,
        mode: TransactionMode,
        work: impl AsyncFn(&ObjectStore) -> Result<T, Error>,
    ) -> Option<T> {
        match self.attempt(mode, &work).await {
            None => self.attempt(mode, &work).await,
            done => done,
        }
    }

    /// The connection is kept only if it worked.
    async fn attempt<T>(
        &self,
        mode: TransactionMode,
        work: &impl AsyncFn(&ObjectStore) -> Result<T, Error>,
    ) -> Option<T> {
        let open = match self.0.take() {
            Some(open) => open,
            None => open_in_time().await?,
        };
        let transaction = open.0.transaction(&[STORE], mode).ok()?;
        let store = transaction.object_store(STORE).ok()?;
        let Ok(result) = work(&store).await else {
            // What was asked for before the failure would otherwise be committed without the rest.
            let _ = transaction.abort();
            return None;
        };
        let ending = transaction.await;
        // idb frees its handlers at the first error, and the browser would call them again as the transaction aborts.
        let ended = IdbTransaction::from(store.transaction());
        ended.set_onerror(None);
        ended.set_onabort(None);
        ending.ok().filter(|ending| ending.is_committed())?;
        self.0.replace(Some(open));
        Some(result)
    }
}

async fn open_in_time() -> Option<OpenDatabase> {
    let mut limit = None;
    // The request has a task of its own, so that a late answer still makes the store.
    let opening = Promise::new(&mut |resolve, reject| {
        limit = Some(Timeout::new(OPEN_LIMIT_MS, move || _ = reject.call0(&JsValue::NULL)));
        spawn_local(async move { _ = resolve.call1(&JsValue::NULL, &open().await.map_or(JsValue::NULL, Into::into)) });
    });
    let mut database = Database::try_from(JsFuture::from(opening).await.ok()?).ok()?;
    // Clearing the site's data waits for every connection to close.
    database
        .on_version_change(|event| _ = event.target().map(Database::try_from).map(|own| own.inspect(Database::close)));
    Some(OpenDatabase(database))
}

async fn open() -> Result<Database, Error> {
    let mut request = Factory::new()?.open("gridplay", Some(1))?;
    request.on_upgrade_needed(|event| {
        _ = event.database().and_then(|new| new.create_object_store(STORE, ObjectStoreParams::new()))
    });
    request.await
}

impl Drop for OpenDatabase {
    fn drop(&mut self) {
        self.0.close();
    }
}
