//! Every request to a worker has an id, and every reply says which request it answers. So a late reply to an old
//! request is never taken for the answer to a new one.

use serde::{Deserialize, Serialize};

/// Tells one request from the others of the same screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestId(u32);

impl RequestId {
    /// The id for the request after this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// A request with its id, or a reply with the id of its request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbered<T> {
    pub id: RequestId,
    pub message: T,
}
