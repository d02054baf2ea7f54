//! The numbers, coordinates and drawn rows that several formats share.

use super::lines::Line;
use crate::tree::TreeBuilder;
use crate::{Cause, Error};

/// Coordinates and dead runs stay below this, so that sums of two cannot overflow.
pub const MAX_DISTANCE: i64 = 1 << 62;
/// Enough for the deepest tree and the last generation. Parsing is quadratic, so longer numbers are refused unread.
const MAX_DIGITS: usize = 700;

/// Reads a slice of the line as a whole number of any sensible length.
pub fn big_number<T: std::str::FromStr>(line: &Line, digits: &str) -> Result<T, Error> {
    if digits.len() > MAX_DIGITS {
        return Err(line.error_in(digits, Cause::NumberTooLarge));
    }
    digits.parse().map_err(|_| line.error_in(digits, Cause::Number))
}

/// Whether text is an optional sign and then digits.
pub fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether text is two whole numbers and nothing else.
pub fn is_pair(text: &str) -> bool {
    let mut fields = text.split_ascii_whitespace();
    fields.by_ref().take(2).filter(|field| is_integer(field)).count() == 2 && fields.next().is_none()
}

/// Reads a slice of the line as `x y`.
pub fn coordinates(line: &Line, text: &str) -> Result<(i64, i64), Error> {
    let mut fields = text.split_ascii_whitespace();
    let mut next = || {
        let field = fields.next().ok_or_else(|| line.error(line.text.len(), Cause::Number))?;
        let cause = if is_integer(field) { Cause::NumberTooLarge } else { Cause::Number };
        let value = field.parse().ok().filter(|value: &i64| value.unsigned_abs() < MAX_DISTANCE as u64);
        value.ok_or_else(|| line.error_in(field, cause))
    };
    let pair = (next()?, next()?);
    fields.next().map_or(Ok(pair), |extra| Err(line.unexpected(line.offset_of(extra))))
}

/// The usual marks for a live cell, and those of some old pictures. In one with both, the crosses could be dead.
pub const RINGS: &[char] = &['O', 'o', '*'];
pub const CROSSES: &[char] = &['X', 'x'];

/// Adds a row drawn in dots and these marks.
pub fn add_drawn_row(
    builder: &mut TreeBuilder,
    line: &Line,
    marks: &[char],
    (left, y): (i64, i64),
) -> Result<(), Error> {
    for (at, mark) in line.text.bytes().enumerate() {
        match mark {
            b'.' => {}
            _ if marks.contains(&mark.into()) => builder.add_run(left + at as i64, y, 1)?,
            _ => return Err(line.unexpected(at)),
        }
    }
    Ok(())
}

/// Whether a line could be a row of a picture in crosses. With no dot, it may as well be the end of a letter.
pub fn looks_crossed(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|mark| b".Xx".contains(&mark))
}

/// Whether a line is a drawn row, or so nearly one that skipping it as prose could lose cells.
pub fn looks_drawn(text: &str) -> bool {
    if text.contains('.') && looks_crossed(text) {
        return true;
    }
    let drawn = text.bytes().filter(|mark| b".Oo*".contains(mark)).count();
    let mut foreign = text.chars().filter(|mark| !".Oo* \t".contains(*mark));
    let Some(first) = foreign.next() else { return drawn > 0 };
    let (mut count, mut all_alike) = (1, true);
    for mark in foreign {
        (count, all_alike) = (count + 1, all_alike && mark == first);
    }
    let is_word = !text.contains(['.', '*']) && text.contains(|mark: char| mark.is_lowercase());
    !is_word && (drawn >= 4 * count || (all_alike && (drawn >= count || text.contains('.'))))
}
