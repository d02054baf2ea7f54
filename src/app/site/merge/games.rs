//! A backup's games. One that is here already is taken only if it has moves that this one lacks.

use litemap::LiteMap;

use crate::app::stored::database::{Change, Reading};
use crate::app::stored::keys;
use crate::app::stored::storage::Storage;
use crate::app::twenty48::record::{KEY_START, POINTER_START, Record, pointer};

/// Whether a key holds a game in which something has been done.
fn is_played(key: &str, storage: &Storage) -> bool {
    storage.get(key).and_then(|text| Record::decode(&text).ok()).is_some_and(|game| !game.is_unplayed())
}

pub fn has_any_in_progress(storage: &Storage) -> bool {
    storage.records(POINTER_START).iter().any(|(_, key)| is_played(key, storage))
}

/// Returns how many games are new or have gone further, and those that are for the database.
pub fn merge(imported: &[(String, String)], stored: &Reading, storage: &mut Storage) -> (usize, Vec<Change>) {
    let mut known = Known::default();
    let local = storage.records(KEY_START);
    let shelved = stored.records.iter().map(|(key, bytes)| (key, &bytes[..]));
    // Where a key is in both, key-value storage has the game.
    for (key, bytes) in shelved.chain(local.iter().map(|(key, text)| (key, text.as_bytes()))) {
        if key.starts_with(KEY_START) {
            known.add(key.clone(), Record::decode_bytes(bytes).ok());
        }
    }
    let in_progress: Vec<_> = imported.iter().filter(|(key, _)| key.starts_with(POINTER_START)).collect();
    let mut count = 0;
    let mut changes = Vec::new();
    for (their_key, text) in imported.iter().filter(|(key, _)| key.starts_with(KEY_START)) {
        let Some(game) = Record::decode(text).ok().filter(|game| !game.is_unplayed()) else { continue };
        let versions = known.versions(&game);
        if versions.iter().any(|(_, own)| own.replay.goes_on_from(&game.replay)) {
            continue;
        }
        let (key, game) = match versions.iter().find(|(_, own)| game.replay.goes_on_from(&own.replay)) {
            Some((key, own)) if stored.is_whole => (key.clone(), game.succeeding(own)),
            None if stored.is_whole && !known.has_key(their_key) => (their_key.clone(), game),
            _ => (keys::beside(their_key, text.as_bytes()), game),
        };
        // On a device with no game under way, the imported one is what the user came for.
        let pointer = pointer(game.kind());
        let takes_over = in_progress.iter().any(|(name, named)| *name == pointer && named == their_key)
            && !storage.get(&pointer).is_some_and(|own| is_played(&own, storage));
        let text = game.encode();
        let is_local = takes_over || storage.get(&key).is_some();
        if !is_local || !storage.set(&key, Some(&text)) {
            changes.push((key.clone(), Some(text.into_bytes())));
        }
        if takes_over {
            storage.set(&pointer, Some(&key));
        }
        known.add(key, Some(game));
        count += 1;
    }
    (count, changes)
}

/// The games that are here.
#[derive(Default)]
struct Known {
    keys: LiteMap<String, ()>,
    /// By when they began.
    games: LiteMap<u64, Vec<(String, Record)>>,
}

impl Known {
    fn add(&mut self, key: String, game: Option<Record>) {
        self.keys.insert(key.clone(), ());
        let Some(game) = game else { return };
        match self.games.get_mut(&game.summary.started) {
            Some(versions) => {
                versions.retain(|(other, _)| *other != key);
                versions.push((key, game));
            }
            None => drop(self.games.insert(game.summary.started, vec![(key, game)])),
        }
    }

    fn has_key(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    /// Those that began at the same moment, which are versions of it if they have its start.
    fn versions(&self, game: &Record) -> &[(String, Record)] {
        self.games.get(&game.summary.started).map_or(&[], Vec::as_slice)
    }
}
