//! Finds RLE that has no header, among prose.

use crate::format::lines::{Line, Lines};
use crate::{Cause, Error};

/// Where an RLE's header, or else its data, begins.
#[derive(Clone, Debug)]
pub struct RleStart<'a> {
    /// The text from the line where the RLE begins.
    pub lines: Lines<'a>,
    /// The byte of that line where the RLE begins.
    pub at: usize,
    pub has_header: bool,
}

/// Looks for RLE in each line that is neither blank nor a comment.
#[derive(Default)]
pub struct RleSearch<'a> {
    /// The first of the lines, up to the last one seen, that could all be data.
    stretch: Option<RleStart<'a>>,
    /// The first such stretch that had a cell in it but no `$` or `!`, such as `3o`.
    pub possible: Option<RleStart<'a>>,
    pub sure: Option<Result<RleStart<'a>, Error>>,
}

impl<'a> RleSearch<'a> {
    pub fn visit(&mut self, line: &Line, lines: Lines<'a>) {
        if self.sure.is_some() {
            return;
        }
        let start = |at| RleStart { lines, at, has_header: false };
        let text = &*line.text;
        let data = text.split_inclusive('!').next().unwrap_or(text);
        if data.split_ascii_whitespace().all(looks_like_runs) {
            let stretch = self.stretch.get_or_insert(start(0));
            if data.contains(['$', '!']) {
                self.sure = Some(Ok(stretch.clone()));
            } else if self.possible.is_none() && data.contains('o') {
                self.possible = Some(stretch.clone());
            }
            return;
        }
        let earlier = self.stretch.take();
        let is_sure = |word: &&str| {
            let counted_to_the_end = word.ends_with('!') && word.contains(|mark: char| mark.is_ascii_digit());
            (word.contains('$') || counted_to_the_end) && word.contains(['o', 'O', 'A']) && looks_like_runs(word)
        };
        let words =
            text.split([' ', '\t', ':', '"', '\'', '`', '(', ')', '<', '>', '[', ']', '=', '“', '”', '「', '」']);
        let mut words = words.map(|word| word.split_inclusive('!').next().unwrap_or(word));
        let Some(word) = words.find(is_sure) else { return };
        let at = line.offset_of(word);
        let previous = text[..at].split_ascii_whitespace().next_back().unwrap_or("");
        self.sure = Some(if !previous.is_empty() && looks_like_runs(previous) {
            Err(line.error_in(previous, Cause::Start))
        } else {
            Ok(earlier.filter(|_| at == 0).unwrap_or(start(at)))
        });
    }
}

/// Whether a word is runs, or runs with a slip in them that the reader should report; and not a word such as "Bob".
pub fn looks_like_runs(word: &str) -> bool {
    let word = word.strip_suffix('!').unwrap_or(word);
    let count = |marks: &[u8]| word.bytes().filter(|mark| marks.contains(mark)).count();
    let (structure, cells) = (count(b"0123456789$"), count(b"boBOA.xyz"));
    if structure == 0 {
        return [&b"bo"[..], b"BO"].into_iter().any(|marks| count(marks) == word.len())
            || (count(b".A") == word.len() && word.contains('A'));
    }
    let foreign = word.len() - structure - cells;
    let is_lettered = word.bytes().all(|mark| mark.is_ascii_alphanumeric() || b".$".contains(&mark));
    let has_cells = count(b"boBOA$") > 0;
    (foreign == 0 && (has_cells || cells == 0))
        || (has_cells && (3 * foreign <= word.len() && (is_lettered || word.contains('$'))))
}
