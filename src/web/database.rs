//! IndexedDB, as one store of bytes by key.

use std::cell::OnceCell;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{IdbDatabase, IdbObjectStore, IdbTransactionMode};

use super::dom::{self, window};
use super::host::dispatch;
use crate::app::Event;

const STORE: &str = "records";

thread_local! {
    /// Callers wait on one opening, and so keep their order.
    static OPENED: OnceCell<Result<(JsValue, Promise), JsValue>> = const { OnceCell::new() };
}

/// Settles when one or the other of two handlers of a request or a transaction is called.
fn outcome(target: &JsValue, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        dom::set(target, success, resolve);
        dom::set(target, failure, reject);
    })
}

fn open() -> Result<(JsValue, Promise), JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32("gridplay", 1)?;
    let upgrading = request.clone();
    dom::listen(&request, "upgradeneeded", move |_: &web_sys::Event| {
        let _ =
            upgrading.result().and_then(|database| database.unchecked_into::<IdbDatabase>().create_object_store(STORE));
    });
    let opened = outcome(&request, "onsuccess", "onerror");
    Ok((request.into(), opened))
}

/// Runs one transaction to its end.
async fn transact<T>(
    mode: IdbTransactionMode,
    work: impl FnOnce(&IdbObjectStore) -> Result<T, JsValue>,
) -> Result<T, JsValue> {
    let (request, opened) = OPENED.with(|opened| opened.get_or_init(open).clone())?;
    JsFuture::from(opened).await?;
    let transaction =
        dom::get(&request, "result").unchecked_into::<IdbDatabase>().transaction_with_str_and_mode(STORE, mode)?;
    let result = work(&transaction.object_store(STORE)?)?;
    JsFuture::from(outcome(&transaction, "oncomplete", "onabort")).await?;
    Ok(result)
}

pub fn read_all() {
    spawn_local(async {
        let requests =
            transact(IdbTransactionMode::Readonly, |store| Ok([store.get_all_keys()?, store.get_all()?])).await;
        dispatch(requests.map_or(Event::DatabaseFailed, |requests| {
            let [keys, values] = requests.map(|request| dom::get(&request, "result").unchecked_into::<Array>());
            let record = |(key, value): (JsValue, JsValue)| {
                Some((key.as_string()?, value.dyn_into::<Uint8Array>().ok()?.to_vec()))
            };
            Event::Records(keys.iter().zip(values.iter()).filter_map(record).collect())
        }));
    });
}

pub fn write(key: String, bytes: Option<Vec<u8>>) {
    spawn_local(async move {
        let written = transact(IdbTransactionMode::Readwrite, |store| match &bytes {
            Some(bytes) => store.put_with_key(&Uint8Array::from(&bytes[..]), &key.into()),
            None => store.delete(&key.into()),
        });
        if written.await.is_err() {
            dispatch(Event::DatabaseFailed);
        }
    });
}
