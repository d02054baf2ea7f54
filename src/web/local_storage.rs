//! `localStorage`, which may throw at any point, even when it is first named.

use web_sys::Storage;

use super::dom::window;
use crate::app::storage::{Backend, Refused};

pub struct LocalStorage;

fn storage() -> Result<Storage, Refused> {
    window().local_storage().ok().flatten().ok_or(Refused)
}

impl Backend for LocalStorage {
    fn get(&self, key: &str) -> Result<Option<String>, Refused> {
        storage()?.get_item(key).or(Err(Refused))
    }

    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused> {
        let storage = storage()?;
        value.map_or_else(|| storage.remove_item(key), |value| storage.set_item(key, value)).or(Err(Refused))
    }

    fn keys(&self) -> Result<Vec<String>, Refused> {
        let storage = storage()?;
        Ok((0..storage.length().or(Err(Refused))?).filter_map(|index| storage.key(index).ok()?).collect())
    }
}
