//! A backup's soup searches. Of two with one plan, the longer holds all that the shorter does.

use serde_bytes::ByteBuf;

use crate::app::life::kept_search::{KeptSearch, SEARCH_KEY_START};
use crate::app::site::import::Inventory;
use crate::app::stored::sealed::unseal;

pub fn merge(theirs: &[(String, ByteBuf)], here: &Inventory) -> Vec<(String, ByteBuf)> {
    let is_wanted = |(key, bytes): &&(String, ByteBuf)| {
        let Some((_, own)) = here.database.iter().find(|(known, _)| known == key) else { return here.is_whole };
        let both = unseal::<KeptSearch>(own).ok().zip(unseal::<KeptSearch>(bytes).ok());
        both.is_some_and(|(own, theirs)| own.plan == theirs.plan && own.soups < theirs.soups)
    };
    theirs.iter().filter(|(key, _)| key.starts_with(SEARCH_KEY_START)).filter(is_wanted).cloned().collect()
}
