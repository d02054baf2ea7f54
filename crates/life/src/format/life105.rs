//! Reads Life 1.05: blocks of dots and stars, each at its own position.

use super::fields::{RINGS, add_drawn_row, coordinates, looks_drawn};
use super::lines::Lines;
use super::metadata::Metadata;
use crate::tree::{Layers, Store, TreeBuilder};
use crate::{Cause, Error, Pace};

pub async fn read(mut lines: Lines<'_>, store: &mut Store, meta: &mut Metadata, pace: &Pace) -> Result<Layers, Error> {
    // Where the header line is missing, prose may come before the first block.
    let mut is_open = lines.taken > 0;
    let mut builder = TreeBuilder::new(store);
    let (mut next_row, mut indent, mut has_ended) = ((0, 0), None, false);
    while let Some(line) = lines.next_paced(pace).await {
        match line.tagged() {
            Some(('P', position)) if !has_ended => {
                next_row = if position.is_empty() { (0, 0) } else { coordinates(&line, position)? };
                (is_open, indent) = (true, None);
            }
            Some(('N', "")) => meta.set_rule(&line, "B3/S23")?,
            Some(('R', rule)) if !has_ended => meta.set_rule(&line, rule)?,
            Some(_) => meta.describe(&line),
            None if line.text.is_empty() || !is_open => {}
            None if !looks_drawn(&line.text) && indent.is_none() && !has_ended => return Err(line.unexpected(0)),
            None if !looks_drawn(&line.text) => has_ended = true,
            None if has_ended && line.text.contains(RINGS) => return Err(line.error(0, Cause::Interrupted)),
            None if *indent.get_or_insert(line.indent) != line.indent => return Err(line.error(0, Cause::Indentation)),
            None => {
                add_drawn_row(&mut builder, &line, RINGS, next_row)?;
                next_row.1 += 1;
            }
        }
    }
    Ok(builder.finish()?)
}
