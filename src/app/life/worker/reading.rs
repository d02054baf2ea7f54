//! Reads patterns in a worker. The tables of legacy encodings are large and rarely needed, so they are in the lab's
//! program, and nothing here calls `Life::open`, which would link them in.

use std::pin::Pin;

use crate::life::{Content, Error, Life, OpenOptions, Pace, as_utf8, unpack};

/// Decodes text that is not UTF-8. It gives `None` if the decoder could not be downloaded.
pub type Decoder = fn(&[u8]) -> Pin<Box<dyn Future<Output = Option<String>>>>;

/// Makes the options for reading. They always keep the states of History rules.
pub fn options(budget: usize) -> OpenOptions {
    let mut options = OpenOptions::default();
    (options.budget, options.keep_history) = (budget, true);
    options
}

/// Reads a user's file. Returns `None` if it needs the decoder, and that could not be downloaded.
pub async fn read_file(
    data: &[u8],
    options: &OpenOptions,
    decoder: Decoder,
    pace: &Pace,
) -> Result<Option<Content>, Error> {
    let bytes = unpack(data, pace).await?;
    if let Some(text) = as_utf8(&bytes) {
        return Content::read(text, options, pace).await.map(Some);
    }
    let Some(text) = decoder(&bytes).await else { return Ok(None) };
    Content::read(&text, options, pace).await.map(Some)
}

/// Reads a pattern that Gridplay wrote, which is UTF-8 and carries its own rule file.
pub async fn read_own(data: &[u8], budget: usize, pace: &Pace) -> Result<Life, Error> {
    let bytes = unpack(data, pace).await?;
    Ok(Content::read(&String::from_utf8_lossy(&bytes), &options(budget), pace).await?.into_pattern()?.0)
}
