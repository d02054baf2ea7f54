//! Finds the pattern in a text, and its format. A format's own first line decides; failing that, the look of the data.

use super::fields::{is_pair, looks_crossed, looks_drawn};
use super::lines::{Line, Lines, strip_any, strip_prefix_ignoring_case};
use super::rle_search::{self, RleStart};
use super::{apgcode, dblife, rle_header, xlife};
use crate::{Cause, Error, Pace};

/// Each holds the place where its reader starts.
pub enum Found<'a> {
    Rle(RleStart<'a>),
    Macrocell(Lines<'a>),
    Life105(Lines<'a>),
    Life106(Lines<'a>),
    Plaintext(Lines<'a>),
    /// With the lines after it.
    Apgcode(Line<'a>, usize, Lines<'a>),
    MCell(Lines<'a>),
    Xlife(Lines<'a>),
    Dblife(Lines<'a>),
}

/// The first sighting of each kind of weak evidence.
#[derive(Default)]
struct Clues<'a> {
    header_in_prose: Option<RleStart<'a>>,
    header_in_comment: Option<RleStart<'a>>,
    /// Reading on without it would lose the rule without a word.
    broken_header: Option<Error>,
    block_105: bool,
    xlife: bool,
    bare_rle: rle_search::RleSearch<'a>,
    apgcode: Option<Found<'a>>,
    drawn_rows: bool,
    crossed_rows: bool,
    pairs: bool,
    prose: bool,
}

pub async fn find<'a>(text: &'a str, pace: &Pace) -> Result<Found<'a>, Error> {
    let (mut lines, mut clues, mut after_position) = (Lines::new(text), Clues::default(), false);
    let mut after_list_start = false;
    loop {
        let before = lines.clone();
        let Some(line) = lines.next_paced(pace).await else { break };
        let is_comment = line.text.starts_with(['#', '!']);
        if let Some(signed) = signature(&line, lines.clone())? {
            return Ok(signed);
        }
        if dblife::is_offset(&line.text) || dblife::is_title(&line.text) {
            return Ok(Found::Dblife(before));
        }
        if let Some(at) = rle_header::find(&line.text) {
            let start = RleStart { lines: before.clone(), at, has_header: true };
            match (at, is_comment) {
                (0, _) => return Ok(Found::Rle(start)),
                (_, false) => _ = clues.header_in_prose.get_or_insert(start),
                (_, true) if line.text.ends_with('!') => _ = clues.header_in_comment.get_or_insert(start),
                _ => {}
            }
        } else if !is_comment && clues.broken_header.is_none() && rle_header::looks_broken(&line.text) {
            clues.broken_header = Some(line.error(0, Cause::Header));
        }
        if is_comment {
            after_list_start |= xlife::starts_list(&line);
            clues.xlife |= is_of_xlife(&line);
            after_position |= line.tagged().is_some_and(|(tag, rest)| tag == 'P' && (rest.is_empty() || is_pair(rest)));
        } else if !line.text.is_empty() {
            let (is_drawn, is_pair) = (looks_drawn(&line.text), is_pair(&line.text));
            clues.block_105 |= after_position && is_drawn;
            clues.xlife |= after_list_start && is_pair;
            clues.drawn_rows |= is_drawn;
            clues.crossed_rows |= looks_crossed(&line.text);
            clues.pairs |= is_pair;
            clues.prose |= !is_pair;
            clues.bare_rle.visit(&line, before);
            if clues.apgcode.is_none() {
                clues.apgcode = apgcode::find(&line.text).map(|at| Found::Apgcode(line, at, lines.clone()));
            }
        }
    }
    clues.decide(Lines::new(text))
}

fn is_of_xlife(line: &Line) -> bool {
    xlife::is_include(line) || line.text == "#E"
}

/// The first line of macrocell, MCell, Life 1.05 or Life 1.06, at the end of a line of prose or on its own.
fn signature<'a>(line: &Line, rest: Lines<'a>) -> Result<Option<Found<'a>>, Error> {
    let Some(at) = memchr::memchr2(b'#', b'[', line.text.as_bytes()).filter(|_| !line.text.starts_with('!')) else {
        return Ok(None);
    };
    let text = &line.text[at..];
    if at == 0 && strip_prefix_ignoring_case(text, "#MCell").is_some() {
        return Ok(Some(Found::MCell(rest)));
    }
    if strip_any(text, &["[M2]", "[M1]"]).is_some() && (at == 0 || line.text[..at].trim_end().ends_with(':')) {
        return Ok(Some(Found::Macrocell(rest)));
    }
    let version = text.strip_prefix('#').and_then(|text| strip_prefix_ignoring_case(text.trim_start(), "life"));
    match version.map(str::trim_start) {
        Some("1.05") if rest.clone().any(|line| is_of_xlife(&line)) => Ok(Some(Found::Xlife(rest))),
        Some("1.02" | "1.03" | "1.04") => Ok(Some(Found::Xlife(rest))),
        Some("1.05") => Ok(Some(Found::Life105(rest))),
        Some("1.06") => Ok(Some(Found::Life106(rest))),
        Some(version) if at == 0 && version.starts_with("1.0") => Err(line.error_in(version, Cause::Header)),
        _ => Ok(None),
    }
}

impl<'a> Clues<'a> {
    fn decide(self, all: Lines<'a>) -> Result<Found<'a>, Error> {
        if let Some(start) = self.header_in_prose {
            return Ok(Found::Rle(start));
        }
        if let Some(error) = self.broken_header {
            return Err(error);
        }
        let (sure_rle, possible_rle) = (self.bare_rle.sure.transpose()?, self.bare_rle.possible);
        let found = sure_rle
            .map(Found::Rle)
            .or(self.xlife.then(|| Found::Xlife(all.clone())))
            .or(self.block_105.then(|| Found::Life105(all.clone())))
            .or(self.drawn_rows.then(|| Found::Plaintext(all.clone())))
            .or(self.apgcode)
            .or(possible_rle.map(Found::Rle))
            .or((self.pairs && !self.prose).then(|| Found::Life106(all.clone())))
            .or(self.header_in_comment.map(Found::Rle))
            .or(self.crossed_rows.then_some(Found::Plaintext(all)));
        found.ok_or(Error::NoPattern)
    }
}
