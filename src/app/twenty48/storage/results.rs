//! The daily results whose games have been deleted. They are in key-value storage, so a streak needs no game.

use std::collections::BTreeMap;

use super::format::{DailyResult, RESULT_KEY_START};
use super::values::read_values;
use crate::app::stored::versioned;
use crate::app::twenty48::Context;

#[derive(Default)]
pub struct KeptResults(BTreeMap<String, DailyResult>);

impl KeptResults {
    pub fn read(context: &mut Context) -> Self {
        Self(read_values(RESULT_KEY_START, context))
    }

    pub fn all(&self) -> impl Iterator<Item = &DailyResult> {
        self.0.values()
    }

    /// Returns whether the result will outlast the page. Of two versions of one attempt, the higher is kept.
    pub fn keep(&mut self, result: DailyResult, context: &mut Context) -> bool {
        let key = format!("{RESULT_KEY_START}{:012x}", result.started);
        let kept = self.0.entry(key.clone()).or_insert(result);
        kept.score = kept.score.max(result.score);
        context.storage().set(&key, Some(&versioned::to_text(&versioned::encode(kept))))
    }
}
