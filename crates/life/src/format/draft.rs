//! What readers gather besides cells, and the fields that several formats share.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::Note;
use super::lines::Line;
use crate::tree::{Builder, Layers, MAX_LEVEL};
use crate::{Cause, Error, Info, Life, Rule, RuleFiles};

/// Coordinates and dead runs stay below this, so that sums of two cannot overflow.
pub const MAX_DISTANCE: i64 = 1 << 62;
/// Enough for the deepest tree and the last generation. Parsing is quadratic, so longer numbers are refused unread.
const MAX_DIGITS: usize = 700;
/// Descriptions travel with every snapshot and are shown whole, so they are cut at this size.
const MAX_COMMENT_BYTES: usize = 1 << 20;
/// A rule file is read anew each time that a line names it.
const MAX_FILES_NAMED: usize = 4;

/// All but the cells.
#[derive(Default)]
pub struct Head {
    pub rule: Rule,
    files: RuleFiles,
    files_named: usize,
    keeps_history: bool,
    /// Whether cells may have LifeHistory's six states, although the rule has been reduced to two.
    pub has_history: bool,
    /// The highest that has been read.
    highest_state: u8,
    /// Where the cells' origin belongs.
    pub offset: (BigInt, BigInt),
    pub generation: BigUint,
    pub info: Info,
    notes: Vec<Note>,
    comment_bytes: usize,
    is_in_script: bool,
}

impl Head {
    /// `rule` is for a text that names none.
    pub fn new(rule: Rule, files: RuleFiles, keeps_history: bool) -> Self {
        Self { rule, files, keeps_history, ..Self::default() }
    }

    /// Completes an empty field, in whose store `cells` were read.
    pub fn finish(mut self, mut life: Life, cells: Layers) -> Result<(Life, Vec<Note>), Error> {
        let mut cells = life.store.pin_layers(cells)?;
        life.set_rule(std::mem::take(&mut self.rule))?;
        // A later line may have named another rule.
        if usize::from(self.highest_state) >= life.rule().states() {
            cells = life.within_rule(&cells)?;
        }
        life.edit(|store, _| cells.layers().map(|tree| store.translated(tree, &self.offset.0, &self.offset.1)))?;
        if life.tree().level > MAX_LEVEL {
            return Err(Error::TooFar);
        }
        if life.rule().topology().is_bounded() {
            let cut_off = life.store.population(cells.tree()) - life.occupied_count();
            if !cut_off.is_zero() {
                self.note(Note::CutOff(cut_off.to_string()));
            }
        }
        life.set_generation(self.generation);
        life.set_info(self.info);
        Ok((life, self.notes))
    }

    pub fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Takes the rule from a slice of the line.
    pub fn set_rule(&mut self, line: &Line, rule: &str) -> Result<(), Error> {
        let placed = |refusal| match refusal {
            Error::Rule(error) => line.error_in(rule, Cause::Rule(error)),
            other => other,
        };
        self.files_named += usize::from(self.rule.file().is_some());
        if self.files_named > MAX_FILES_NAMED {
            return Err(line.error_in(rule, Cause::Header));
        }
        (self.rule, self.has_history) = Rule::read_reducing(rule, &self.files, self.keeps_history).map_err(placed)?;
        Ok(())
    }

    /// The state to store for one that is written at a byte of the line.
    pub fn state(&mut self, state: u64, line: &Line, at: usize) -> Result<u8, Error> {
        let states = if self.has_history { 7 } else { self.rule.states() };
        if state >= states as u64 {
            return Err(line.error(at, Cause::MissingState { state, states }));
        }
        if self.has_history && state == 6 {
            self.note(Note::Walls);
        }
        let state = if self.has_history { state % 2 } else { state } as u8;
        self.highest_state = self.highest_state.max(state);
        Ok(state)
    }

    /// Keeps, as a comment, a line of a viewer script that has no `#C`. Returns whether it is one.
    pub fn keep_bare_script(&mut self, text: &str) -> bool {
        let is_script = !text.starts_with('#') && (self.is_in_script || text.starts_with("[["));
        if is_script {
            self.add_comment(text);
        }
        self.is_in_script = is_script && !text.contains("]]");
        is_script
    }

    /// Keeps a `#N`, `#O`, `#C`, `#D` or bare `#` line. Others say nothing that is shown.
    pub fn describe(&mut self, line: &Line) {
        match line.tagged() {
            Some(('N', _)) if self.info.name.is_empty() => self.info.name = self.allowed(line.comment(2).trim()),
            Some(('O', _)) if self.info.author.is_empty() => self.info.author = self.allowed(line.comment(2).trim()),
            Some(('N' | 'O' | 'C' | 'D', _)) => self.add_comment(line.comment(2)),
            Some((' ', _)) => self.add_comment(line.comment(1)),
            _ => {}
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        let is_full = self.comment_bytes >= MAX_COMMENT_BYTES;
        let comment = self.allowed(comment);
        self.info.comments.extend((!is_full).then_some(comment));
    }

    /// As much of a description as there is still room for.
    pub fn allowed(&mut self, text: &str) -> String {
        let room = MAX_COMMENT_BYTES.saturating_sub(self.comment_bytes);
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + 8);
        if text.len() >= room {
            self.note(Note::LongComments);
        }
        text.char_indices().take_while(|&(at, _)| at < room).map(|(_, mark)| mark).collect()
    }
}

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
pub fn add_drawn_row(builder: &mut Builder, line: &Line, marks: &[char], (left, y): (i64, i64)) -> Result<(), Error> {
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
