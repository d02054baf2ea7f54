//! The stored reviews, as a mirror of the database.

use std::collections::{BTreeMap, BTreeSet};

use super::format::{StoredPuzzle, StoredReview};
use super::puzzle::PuzzleId;
use crate::app::stored::{ReadError, RecordSet, versioned};
use crate::app::twenty48::Context;
use crate::app::twenty48::storage::format::{AUTOPLAY_KEY_END, StoredGame};

#[derive(Default)]
pub struct StoredReviews {
    /// The keys put the reviews in the order that their games began.
    pub(super) by_key: BTreeMap<String, StoredReview>,
    /// The keys of the records which say that autoplay has had a part in a game.
    autoplayed: BTreeSet<String>,
    /// Unreadable records are set aside only once reviews are used, since a tab of a newer build may still read them.
    unreadable: BTreeMap<String, (Vec<u8>, ReadError)>,
    /// The reviews of deleted games, for as long as those games might be brought back.
    discarded: BTreeMap<String, StoredReview>,
}

impl StoredReviews {
    pub fn read(&mut self, loaded: RecordSet) {
        self.by_key.retain(|key, _| !loaded.covers(key));
        self.autoplayed.retain(|key| !loaded.covers(key));
        self.unreadable.retain(|key, _| !loaded.covers(key));
        for (key, bytes) in loaded.records {
            match StoredReview::decode(&bytes) {
                _ if key.ends_with(AUTOPLAY_KEY_END) => _ = self.autoplayed.insert(key),
                Ok(review) => _ = self.by_key.insert(key, review),
                Err(why) => _ = self.unreadable.insert(key, (bytes, why)),
            }
        }
    }

    pub fn set_unreadable_aside(&mut self, context: &mut Context) {
        for (key, (bytes, why)) in std::mem::take(&mut self.unreadable) {
            context.set_record_aside(&key, bytes);
            context.warn(why.set_aside_notice());
        }
    }

    /// Stores the review of one of the player's games, unless some of its moves may be the advisor's.
    pub fn add(&mut self, game: &StoredGame, review: StoredReview, context: &mut Context) {
        let key = game.review_key();
        if self.autoplayed.contains(&(key.clone() + AUTOPLAY_KEY_END)) {
            return;
        }
        self.set_unreadable_aside(context);
        let mut review = StoredReview { started: game.summary.started, is_practice: game.summary.is_branch, ..review };
        if let Some(earlier) = self.by_key.get(&key) {
            review = review.with_puzzles_of(earlier);
        }
        self.put(key, review, context);
    }

    pub fn mark_autoplayed(&mut self, game: &StoredGame, context: &mut Context) {
        let key = game.review_key() + AUTOPLAY_KEY_END;
        if self.autoplayed.insert(key.clone()) {
            // The record holds only its version.
            context.write_records(vec![(key, Some(vec![1]))]);
        }
    }

    pub fn on_puzzle_tried(&mut self, id: &PuzzleId, is_solved: bool, context: &mut Context) {
        let Some(mut review) = self.by_key.get(&id.review).cloned() else { return };
        for puzzle in review.puzzles.iter_mut().filter(|puzzle| puzzle.board == id.board) {
            puzzle.is_solved |= is_solved;
            puzzle.misses = puzzle.misses.saturating_add(u32::from(!is_solved));
            puzzle.last_tried = context.epoch();
        }
        self.put(id.review.clone(), review, context);
    }

    /// Lists each board once, from the first review that has it, since a branch of a game shares that game's mistakes.
    pub fn puzzles(&self) -> Vec<(&String, &StoredPuzzle)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let all = self.by_key.iter().flat_map(|(key, review)| review.puzzles.iter().map(move |puzzle| (key, puzzle)));
        all.filter(|(_, puzzle)| seen.insert(puzzle.board)).collect()
    }

    /// Deletes the review of a game that has been deleted.
    pub fn discard(&mut self, key: String, context: &mut Context) {
        if let Some(review) = self.by_key.remove(&key) {
            context.write_records(vec![(key.clone(), None)]);
            self.discarded.insert(key, review);
        }
    }

    pub fn restore(&mut self, key: String, context: &mut Context) {
        if let Some(review) = self.discarded.remove(&key) {
            self.put(key, review, context);
        }
    }

    fn put(&mut self, key: String, review: StoredReview, context: &mut Context) {
        context.write_records(vec![(key.clone(), Some(versioned::encode(&review)))]);
        self.by_key.insert(key, review);
    }
}
