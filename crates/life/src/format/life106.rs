//! Reads Life 1.06: one `x y` pair on each line.

use super::draft::Head;
use super::fields::{coordinates, is_pair};
use super::lines::Lines;
use crate::tree::{Builder, Layers, Store};
use crate::{Cause, Error, Pace};

pub async fn read(mut lines: Lines<'_>, store: &mut Store, head: &mut Head, pace: &Pace) -> Result<Layers, Error> {
    let mut builder = Builder::new(store);
    let (mut has_cells, mut has_ended) = (false, false);
    while let Some(line) = lines.next_paced(pace).await {
        let is_numeric = line.text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit());
        match line.tagged() {
            Some(('R', rule)) => head.set_rule(&line, rule)?,
            Some(_) => head.describe(&line),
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
