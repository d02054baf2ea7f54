//! Reads the files of David Bell's dblife: rows of dots and `O`, each of which may have a count.

use super::lines::{Line, Lines};
use super::metadata::Metadata;
use super::rle::{MAX_LIVE_CELLS, MAX_LIVE_RUN};
use crate::tree::{Layers, Store, TreeBuilder};
use crate::{Cause, Error, Pace};

/// Whether a line moves dblife's cursor to the pattern's corner, as `2k6h@!` does.
pub fn is_offset(text: &str) -> bool {
    text.strip_suffix("@!").is_some_and(|moves| moves.bytes().all(|mark| b"0123456789hjkl".contains(&mark)))
}

/// Whether a line is the comment that dblife starts a file with.
pub fn is_title(text: &str) -> bool {
    text.starts_with("! \"") && text.contains("(cells ")
}

pub async fn read(mut lines: Lines<'_>, store: &mut Store, meta: &mut Metadata, pace: &Pace) -> Result<Layers, Error> {
    let mut builder = TreeBuilder::new(store);
    let (mut corner, mut y, mut cells, mut has_begun) = ((0, 0), 0, 0, false);
    while let Some(line) = lines.next_paced(pace).await {
        if line.text.starts_with('!') {
            meta.add_comment(line.comment(1));
        } else if line.text.starts_with('#') {
            meta.describe(&line);
        } else if is_offset(&line.text) && !has_begun {
            corner = read_offset(&line)?;
        } else if has_begun || !line.text.is_empty() {
            let (added, rows) = read_row(&line, y, MAX_LIVE_CELLS - cells, &mut builder)?;
            (y, cells, has_begun) = (y + rows, cells + added, true);
            pace.spend(added).await;
        }
    }
    meta.offset = (corner.0.into(), corner.1.into());
    Ok(builder.finish()?)
}

/// Lists each mark of a line, with its place and its count. The line's end counts as a mark too.
fn counted<'a>(line: &'a Line) -> impl Iterator<Item = Result<(usize, i64, u8), Error>> + 'a {
    let mut count = None;
    line.text.bytes().chain([b'\n']).enumerate().filter_map(move |(at, mark)| {
        if !mark.is_ascii_digit() {
            return Some(Ok((at, count.take().unwrap_or(1), mark)));
        }
        let longer = 10 * count.unwrap_or(0) + i64::from(mark - b'0');
        count = Some(longer);
        (longer > MAX_LIVE_RUN).then(|| Err(line.error(at, Cause::NumberTooLarge)))
    })
}

fn read_offset(line: &Line) -> Result<(i64, i64), Error> {
    counted(line).try_fold((0, 0), |(x, y), run| {
        Ok(match run? {
            (_, count, b'h') => (x - count, y),
            (_, count, b'l') => (x + count, y),
            (_, count, b'k') => (x, y - count),
            (_, count, b'j') => (x, y + count),
            _ => (x, y),
        })
    })
}

/// Returns the number of live cells, and of rows: a count at the line's end is of those.
fn read_row(line: &Line, y: i64, room: u64, builder: &mut TreeBuilder) -> Result<(u64, i64), Error> {
    let (mut x, mut cells, mut rows) = (0, 0, 1);
    for run in counted(line) {
        let (at, count, mark) = run?;
        match mark {
            b'.' => {}
            b'\n' => rows = count,
            b'O' | b'o' | b'*' if cells + count as u64 > room => return Err(line.error(at, Cause::NumberTooLarge)),
            b'O' | b'o' | b'*' => {
                builder.add_run(x, y, count as u64)?;
                cells += count as u64;
            }
            _ => return Err(line.unexpected(at)),
        }
        x += count;
    }
    Ok((cells, rows))
}
