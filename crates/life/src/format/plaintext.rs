//! Reads plaintext: rows of dots and `O`, with `!` comments.

use super::fields::{CROSSES, RINGS, add_drawn_row, looks_crossed, looks_drawn};
use super::lines::{Line, Lines, strip_prefix_ignoring_case};
use super::metadata::Metadata;
use crate::tree::{Layers, Store, TreeBuilder};
use crate::{Cause, Error, Pace};

/// The first row, against which the indentation of the others is judged.
struct FirstRow {
    /// Unknown when markup shared its line.
    indent: Option<usize>,
    /// The row's width, if it draws dead cells as dots.
    dotted_width: Option<usize>,
}

pub async fn read(mut lines: Lines<'_>, store: &mut Store, meta: &mut Metadata, pace: &Pace) -> Result<Layers, Error> {
    let mut builder = TreeBuilder::new(store);
    let (mut y, mut first_row) = (0, None::<FirstRow>);
    let has_rings =
        |line: Line| !line.text.starts_with(['!', '#']) && line.text.contains(RINGS) && looks_drawn(&line.text);
    let marks = if lines.clone().any(has_rings) { RINGS } else { CROSSES };
    let is_row = |text: &str| looks_drawn(text) || (marks == CROSSES && looks_crossed(text));
    // Blank lines are rows only once a comment or a row has begun the pattern.
    let (mut has_begun, mut has_cells, mut has_ended, mut has_prose) = (false, false, false, false);
    while let Some(line) = lines.next_paced(pace).await {
        if line.text.starts_with('!') {
            describe(&line, meta);
            has_begun = true;
            y = if first_row.is_some() { y } else { 0 };
        } else if line.text.is_empty() && !line.is_fence() {
            y += i64::from(has_begun);
        } else if is_row(&line.text) && !line.text.starts_with('#') {
            let is_live = line.text.contains(marks);
            if has_ended && is_live {
                return Err(line.error(0, Cause::Interrupted));
            }
            let width = line.text.len();
            let first = first_row
                .get_or_insert(FirstRow { indent: None, dotted_width: line.text.contains('.').then_some(width) });
            if !line.opens
                && is_live
                && *first.indent.get_or_insert(line.indent) != line.indent
                && first.dotted_width != Some(width)
            {
                return Err(line.error(0, Cause::Indentation));
            }
            add_drawn_row(&mut builder, &line, marks, (0, y))?;
            (y, has_begun, has_cells) = (y + 1, true, has_cells || is_live);
            has_ended |= line.closes;
        } else if has_cells {
            has_ended = true;
        } else {
            meta.describe(&line);
            has_prose |= !line.text.starts_with('#') && !line.is_fence();
            (y, first_row, has_begun) = (0, None, false);
        }
    }
    if has_prose && !has_cells {
        return Err(Error::NoPattern);
    }
    Ok(builder.finish()?)
}

fn describe(line: &Line, meta: &mut Metadata) {
    let comment = line.comment(1);
    match (strip_prefix_ignoring_case(comment, "Name:"), strip_prefix_ignoring_case(comment, "Author:")) {
        (Some(name), _) if meta.info.name.is_empty() => meta.info.name = meta.allowed(name.trim()),
        (_, Some(author)) if meta.info.author.is_empty() => meta.info.author = meta.allowed(author.trim()),
        _ => meta.add_comment(comment),
    }
}
