//! Splits text into lines, and takes off what forums, chats and mail put around them.

use std::borrow::Cow;

use crate::{Cause, Error, Pace, rule};

/// Markup that opens a block of code, and markup that closes one.
const OPENERS: [&str; 7] = ["`", "~~~", "[code]", "[rle]", "<pre>", "<code>", "<nowiki>"];
const CLOSERS: [&str; 7] = ["`", "~~~", "[/code]", "[/rle]", "</pre>", "</code>", "</nowiki>"];
const LINE_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub whole: &'a str,
    /// The line without indentation, quote marks and markup, and with look-alike characters made ASCII.
    pub text: Cow<'a, str>,
    /// The line as it was written, from where `text` starts. Comments are taken from here.
    written: &'a str,
    /// The number of characters before `text`.
    pub indent: usize,
    /// Whether markup before the text opened a block of code, or markup after it closed one.
    pub opens: bool,
    pub closes: bool,
}

impl<'a> Line<'a> {
    fn new(number: usize, whole: &'a str) -> Self {
        let (mut written, mut opens) = (whole, false);
        loop {
            written = written.trim_start_matches(|first| first == '>' || is_blank(first));
            let Some(rest) = is_markup(written.bytes().next()).then(|| strip_any(written, &OPENERS)).flatten() else {
                break;
            };
            (written, opens) = (rest, true);
        }
        let (mut text, mut closes) = (written, false);
        loop {
            text = text.trim_end_matches(is_blank);
            let strip = |endings: &[&str]| endings.iter().find_map(|ending| strip_suffix_ignoring_case(text, ending));
            if !is_markup(text.bytes().last()) {
                break;
            } else if let Some(rest) = strip(&CLOSERS) {
                (text, closes) = (rest, true);
            } else if let Some(rest) = strip(&LINE_BREAKS) {
                text = rest;
            } else {
                break;
            }
        }
        let indent = whole[..whole.len() - written.len()].chars().filter(|&mark| !is_invisible(mark)).count();
        Self { number, whole, text: to_plain(text), written, indent, opens, closes }
    }

    /// Whether it holds only markup that opens or closes a block of code.
    pub fn is_fence(&self) -> bool {
        self.text.is_empty() && (self.opens || self.closes)
    }

    /// Splits a line such as `#C text` into its letter in upper case (a space if there is none) and its text.
    pub fn tagged(&self) -> Option<(char, &str)> {
        let rest = self.text.strip_prefix('#')?;
        // `#rotated` is a comment, and not a rule.
        let is_word = matches!(rest.as_bytes(), [b'R' | b'r' | b'G' | b'g', b'a'..=b'z', b'a'..=b'z', ..])
            && !rule::is_name(rest[1..].trim());
        Some(match rest.chars().next().filter(|_| !is_word) {
            Some(tag) if tag.is_ascii_alphabetic() => (tag.to_ascii_uppercase(), rest[1..].trim()),
            _ => (' ', rest.trim()),
        })
    }

    /// What follows the first `skipped` characters, as written, less one space.
    pub fn comment(&self, skipped: usize) -> &'a str {
        let rest = self.written.char_indices().nth(skipped).map_or("", |(at, _)| &self.written[at..]);
        rest.strip_prefix(is_blank).unwrap_or(rest).trim_end()
    }

    /// An error at a byte of `text`.
    pub fn error(&self, at: usize, cause: Cause) -> Error {
        let column = self.indent + self.text.char_indices().take_while(|&(index, _)| index < at).count() + 1;
        Error::Syntax { line: self.number, column, cause }
    }

    /// An error at `part`, which is a slice of `text`.
    pub fn error_in(&self, part: &str, cause: Cause) -> Error {
        self.error(self.offset_of(part), cause)
    }

    /// Where a slice of `text` starts.
    pub fn offset_of(&self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize).min(self.text.len())
    }

    /// The error for the character at a byte of `text`.
    pub fn unexpected(&self, at: usize) -> Error {
        self.error(at, Cause::Character(self.text.get(at..).and_then(|rest| rest.chars().next()).unwrap_or(' ')))
    }
}

/// A place between two lines of a text.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    /// The number of lines already taken.
    pub taken: usize,
    total_bytes: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, taken: 0, total_bytes: text.len() }
    }

    /// The next line, counted as work for a job.
    pub async fn next_paced(&mut self, pace: &Pace) -> Option<Line<'a>> {
        let line = self.next()?;
        pace.report(self.total_bytes - self.rest.len(), self.total_bytes);
        pace.spend(100 + 4 * line.text.len() as u64).await;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        // A CRLF file that was converted again ends its lines with CR CR LF.
        self.rest = ["\n", "\r\n", "\r\r\n", "\r"].iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest);
        self.taken += 1;
        Some(Line::new(self.taken, line))
    }
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn strip_suffix_ignoring_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

pub fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| strip_prefix_ignoring_case(text, prefix))
}

fn is_markup(byte: Option<u8>) -> bool {
    matches!(byte, Some(b'`' | b'~' | b'[' | b']' | b'<' | b'>'))
}

/// Zero-width marks, soft hyphens, byte-order marks, and the padding and end-of-file bytes of old systems.
fn is_invisible(mark: char) -> bool {
    matches!(mark, '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || is_invisible(mark)
}

/// Undoes what input methods and word processors do to ASCII.
pub fn to_plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for mark in text.chars().filter(|&mark| !is_invisible(mark)) {
        match mark {
            '…' => plain.push_str("..."),
            '−' | '‐' | '‑' | '–' => plain.push('-'),
            '！'..='～' => plain.push(char::from((u32::from(mark) - 0xfee0) as u8)),
            _ if mark.is_whitespace() => plain.push(' '),
            _ => plain.push(mark),
        }
    }
    Cow::Owned(plain)
}
