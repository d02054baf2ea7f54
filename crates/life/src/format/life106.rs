//! Reads Life 1.06: one `x y` pair on each line.

use super::fields::{coordinates, is_pair};
use super::lines::Lines;
use super::metadata::Metadata;
use crate::tree::{Layers, Store, TreeBuilder};
use crate::{Cause, Error, Pace};

pub async fn read(mut lines: Lines<'_>, store: &mut Store, meta: &mut Metadata, pace: &Pace) -> Result<Layers, Error> {
    let mut builder = TreeBuilder::new(store);
    let (mut has_cells, mut has_ended) = (false, false);
    while let Some(line) = lines.next_paced(pace).await {
        let is_numeric = line.text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit());
        match line.tagged() {
            Some(('R', rule)) => meta.set_rule(&line, rule)?,
            Some(_) => meta.describe(&line),
            None if line.text.is_empty() => has_ended |= has_cells && line.is_fence(),
            None if has_ended && is_pair(&line.text) => return Err(line.error(0, Cause::Interrupted)),
            None if has_ended || (has_cells && !is_numeric) => has_ended = true,
            None => {
                let (x, y) = coordinates(&line, &line.text)?;
                builder.add_run(x, y, 1)?;
                has_cells = true;
            }
        }
    }
    Ok(builder.finish()?)
}
