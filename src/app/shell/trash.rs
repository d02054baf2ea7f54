//! Deleted records, for as long as the notice offers to bring them back.

use super::context::Context;
use crate::app::ui::Text;

pub struct Trash<T>(Vec<(String, T)>);

impl<T> Default for Trash<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Trash<T> {
    /// One Undo brings back all that are deleted while its notice stays. `words` is given their number.
    pub fn add<C: PartialEq, E>(
        &mut self,
        record: (String, T),
        words: impl FnOnce(usize) -> Text,
        undo: impl Into<C> + Clone,
        context: &mut Context<C, E>,
    ) {
        if !context.offers(undo.clone()) {
            self.0.clear();
        }
        self.0.push(record);
        context.tell(words(self.0.len())).offering_undo(undo);
    }

    pub fn empty(&mut self) -> Vec<(String, T)> {
        std::mem::take(&mut self.0)
    }
}
