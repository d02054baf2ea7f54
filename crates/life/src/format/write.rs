//! Writes RLE, macrocell, plaintext and Life 1.06.

use std::fmt::Write;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::draft::MAX_DISTANCE;
use super::letters::spelling;
use super::rle::{MAX_LIVE_CELLS, MAX_LIVE_RUN};
use super::rule_sections::MACROCELL_PREFIX;
use super::{Format, MAX_TEXT_BYTES, write_states};
use crate::tree::{Cells, EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::{Bounds, Error, Info, Life, MAX_LISTED_CELLS, Pace};

const RLE_COLUMNS: usize = 70;
/// A count of 19 digits, a state of two letters, and a line break; and half as much for ending a row.
const MAX_RUN_BYTES: usize = 33;
/// Two numbers of 19 digits with their signs, a space, and a line break.
const MAX_PAIR_BYTES: u64 = 42;

impl Life {
    /// Like [`encode`](Self::encode), as a job that can be paused.
    pub async fn write(&mut self, format: Format, pace: &Pace) -> Result<String, Error> {
        match format {
            Format::Rle => self.write_rle(pace).await,
            Format::Macrocell => self.write_macrocell(pace).await,
            Format::Plaintext => self.write_plaintext(pace).await,
            Format::Life106 => self.write_life106(pace).await,
        }
    }

    /// Feeds each run of live cells to `write`, and stops if the text outgrows its limit.
    async fn write_runs(
        &self,
        tree: Tree,
        text: &mut String,
        pace: &Pace,
        mut write: impl FnMut(&mut String, (i64, i64, i64)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for row in self.store.leaf_rows(tree) {
            let mut work = 20;
            for run in row.runs() {
                make_room(text, 1024)?;
                let before = text.len();
                write(text, run)?;
                work += 20 + 10 * text.len().saturating_sub(before) as u64;
            }
            pace.spend(work).await;
        }
        Ok(())
    }

    /// Fails if the lengths of all runs add up to more than the limit.
    async fn check_length(
        &self,
        tree: Tree,
        pace: &Pace,
        length_of: &mut dyn FnMut((i64, i64, i64)) -> u64,
    ) -> Result<(), Error> {
        let mut room = MAX_TEXT_BYTES as u64;
        for row in self.store.leaf_rows(tree) {
            room = room.checked_sub(row.runs().map(&mut *length_of).sum()).ok_or(Error::OutputTooLarge)?;
            pace.spend(100).await;
        }
        Ok(())
    }

    async fn write_rle(&mut self, pace: &Pace) -> Result<String, Error> {
        if self.occupied_count() > MAX_LIVE_CELLS.into() {
            return Err(Error::TooManyCells(MAX_LIVE_CELLS));
        }
        let (cells, Bounds { left, top, width, height }) = self.at_origin(&self.snapshot().cells)?;
        let mut text = String::new();
        let (generation, is_placed) =
            (self.generation(), self.rule().topology().is_bounded() || !left.is_zero() || !top.is_zero());
        if is_placed || !generation.is_zero() {
            let _ = write!(text, "#CXRLE Pos={left},{top}");
            let _ = if generation.is_zero() { writeln!(text) } else { writeln!(text, " Gen={generation}") };
        }
        describe(&mut text, self.info(), ["#N ", "#O ", "#C "]);
        let _ = writeln!(text, "x = {width}, y = {height}, rule = {}", self.rule());
        // Each end of a run takes a byte. One on a leaf's edge may be no end.
        let ends = |row: u32| row ^ row << 1;
        let count = |kept: u32| count_in_layers(&self.store, &cells, &|row| (ends(row.into()) & kept).count_ones());
        if count(0xfffe).into_iter().any(|least| least > MAX_TEXT_BYTES as f64) {
            return Err(Error::OutputTooLarge);
        }
        // If it could be too long, a trial that keeps no text finds out.
        let may_be_too_long = count(u32::MAX).into_iter().sum::<f64>() > (MAX_TEXT_BYTES / MAX_RUN_BYTES) as f64;
        let has_letters = self.rule().states() > 2;
        for dropped in [Some(text.len()), None].into_iter().skip(usize::from(!may_be_too_long)) {
            let (mut runs, mut scratch) = (RleWriter { has_letters, dropped, ..RleWriter::default() }, String::new());
            let text = if dropped.is_some() { &mut scratch } else { &mut text };
            if has_letters {
                write_states::write_runs(&self.store, &cells, text, &mut runs, pace).await?;
            } else {
                self.write_runs(cells.tree(), text, pace, |text, run| {
                    runs.add(text, run, 1);
                    runs.drop_if_trial(text)
                })
                .await?;
            }
            runs.flush(text);
            runs.put(text, 1, (None, '!'));
        }
        Ok(text + "\n" + self.rule().file().unwrap_or(""))
    }

    async fn write_plaintext(&mut self, pace: &Pace) -> Result<String, Error> {
        self.listable_population(MAX_TEXT_BYTES as u64)?;
        let live = self.live_cells()?;
        let (cells, Bounds { width, height, .. }) = self.at_origin(&live)?;
        if &width + &height * 2 > MAX_TEXT_BYTES.into() {
            return Err(Error::OutputTooLarge);
        }
        if width * height > MAX_TEXT_BYTES.into() {
            let mut end = (0, 0);
            let mut length_of = |(x, y, length)| {
                let (column, row) = std::mem::replace(&mut end, (x + length, y));
                (end.0 - if y == row { column } else { 0 }) as u64
            };
            self.check_length(cells.tree(), pace, &mut length_of).await?;
        }
        let mut text = String::new();
        describe(&mut text, self.info(), ["!Name: ", "!Author: ", "! "]);
        let (mut column, mut row) = (0, 0);
        self.write_runs(cells.tree(), &mut text, pace, |text, (x, y, length)| {
            column = if y > row { 0 } else { column };
            make_room(text, (y - row).saturating_mul(2).saturating_add(x - column) as u64)?;
            // An empty row gets a dot, so that nothing that drops blank lines can change the pattern.
            text.extend((row..y).map(|ended| if ended == row { "\n" } else { ".\n" }));
            text.extend((column..x + length).map(|at| if at < x { '.' } else { 'O' }));
            (column, row) = (x + length, y);
            Ok(())
        })
        .await?;
        Ok(text + if live.tree().root == EMPTY { ".\n" } else { "\n" })
    }

    async fn write_life106(&mut self, pace: &Pace) -> Result<String, Error> {
        let population = self.listable_population(MAX_LISTED_CELLS)?;
        let area = self.bounds().map_or(Some(Default::default()), |bounds| bounds.rect()).ok_or(Error::TooWide)?;
        if area.left.min(area.top) <= (-MAX_DISTANCE).into() || area.right.max(area.bottom) > MAX_DISTANCE.into() {
            return Err(Error::TooWide);
        }
        let mut text = "#Life 1.06\n".to_owned();
        let live = self.live_cells()?;
        if population * MAX_PAIR_BYTES > MAX_TEXT_BYTES as u64 {
            let width = |at: i64| u64::from(at.unsigned_abs().max(1).ilog10()) + 2 + u64::from(at < 0);
            let mut length_of = |(x, y, length)| (x..x + length).map(|x| width(x) + width(y)).sum();
            self.check_length(live.tree(), pace, &mut length_of).await?;
        }
        self.write_runs(live.tree(), &mut text, pace, |text, (x, y, length)| {
            (x..x + length).for_each(|x| _ = writeln!(text, "{x} {y}"));
            Ok(())
        })
        .await?;
        Ok(text)
    }

    async fn write_macrocell(&mut self, pace: &Pace) -> Result<String, Error> {
        // The format's root has its south-east quarter at (0, 1).
        let cells = self.translated(&self.snapshot().cells, &BigInt::zero(), &BigInt::from(-1))?;
        let tree = cells.tree();
        let mut writer =
            MacrocellNodes { text: format!("[M2] (gridplay)\n#R {}\n", self.rule()), ..Default::default() };
        if !self.generation().is_zero() {
            let _ = writeln!(writer.text, "#G {}", self.generation());
        }
        describe(&mut writer.text, self.info(), ["#N ", "#O ", "#C "]);
        // Golly's programs for these families read no 8×8 leaves, even with two states.
        if self.rule().family().is_some() {
            let mut text = writer.text;
            for line in self.rule().file().unwrap_or("").lines() {
                let _ = writeln!(text, "{}", format!("{MACROCELL_PREFIX} {line}").trim_end());
            }
            return write_states::write_nodes(&self.store, &cells, &mut text, pace).await.map(|()| text);
        }
        // Children come before their parent, so a node stays on the stack until all of them have numbers.
        let mut pending = vec![(tree.root, tree.level)];
        while let Some(&(id, level)) = pending.last() {
            let is_numbered = |id: Id| id == EMPTY || writer.nodes.contains_key(&id);
            if is_numbered(id) {
                pending.pop();
            } else if let Some(child) = (level > LEAF_LEVEL)
                .then(|| self.store.children(id).into_iter().find(|&child| !is_numbered(child)))
                .flatten()
            {
                pending.push((child, level - 1));
            } else {
                make_room(&mut writer.text, 1024)?;
                writer.add_node(&self.store, id, level);
                pace.spend(1000).await;
            }
        }
        Ok(writer.text)
    }
}

/// For each layer, a sum over the rows of all its leaves. The cost follows the tree.
fn count_in_layers(store: &Store, cells: &Cells, in_row: &dyn Fn(u16) -> u32) -> Vec<f64> {
    let (in_leaf, layers) = (|id| store.leaf(id).into_iter().map(in_row).sum::<u32>().into(), cells.layers());
    layers.planes.into_iter().chain([layers.occupied]).map(|tree| store.total(tree, LEAF_LEVEL, &in_leaf).0).collect()
}

pub(super) fn make_room(text: &mut String, bytes: u64) -> Result<(), Error> {
    if (text.len() as u64).saturating_add(bytes) > MAX_TEXT_BYTES as u64 {
        return Err(Error::OutputTooLarge);
    }
    if text.capacity() - text.len() >= bytes as usize {
        return Ok(());
    }
    // Doubling, but not past the limit.
    text.try_reserve_exact(text.len().max(bytes as usize).min(MAX_TEXT_BYTES - text.len())).or(Err(Error::OutOfMemory))
}

/// Writes name, author and comments after their prefixes. A line break in one would turn its rest into data.
fn describe(text: &mut String, info: &Info, [name, author, comment]: [&str; 3]) {
    let named = [(name, &info.name), (author, &info.author)].into_iter().filter(|(_, value)| !value.is_empty());
    for (prefix, value) in named.chain(info.comments.iter().map(|line| (comment, line))) {
        let is_break = |mark: char| matches!(mark, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' | '\0');
        let _ = writeln!(text, "{}", format!("{prefix}{}", value.replace(is_break, " ")).trim_end());
    }
}

/// Joins the pieces of runs, and wraps lines between runs.
#[derive(Default)]
pub(super) struct RleWriter {
    /// Whether states are written as `.`, `A`, `B` and so on, and not as `b` and `o`.
    has_letters: bool,
    /// Just after the last cell seen.
    x: i64,
    y: i64,
    /// The length and the state of the run that ends there.
    unwritten: (i64, u8),
    line_length: usize,
    /// In a trial, the length of the text so far.
    dropped: Option<usize>,
}

impl RleWriter {
    pub fn add(&mut self, text: &mut String, (x, y, length): (i64, i64, i64), state: u8) {
        if (x, y, state) != (self.x, self.y, self.unwritten.1) || self.unwritten.0 + length > MAX_LIVE_RUN {
            self.flush(text);
            self.put(text, y - self.y, (None, '$'));
            self.put(text, if y == self.y { x - self.x } else { x }, self.spelling(0));
        }
        (self.x, self.y, self.unwritten) = (x + length, y, (self.unwritten.0 + length, state));
    }

    pub fn drop_if_trial(&mut self, text: &mut String) -> Result<(), Error> {
        let Some(dropped) = &mut self.dropped else { return Ok(()) };
        *dropped += text.len();
        text.clear();
        if *dropped > MAX_TEXT_BYTES { Err(Error::OutputTooLarge) } else { Ok(()) }
    }

    fn flush(&mut self, text: &mut String) {
        let (length, state) = std::mem::take(&mut self.unwritten);
        self.put(text, length, self.spelling(state));
    }

    fn spelling(&self, state: u8) -> (Option<char>, char) {
        if self.has_letters { spelling(state) } else { (None, if state == 0 { 'b' } else { 'o' }) }
    }

    fn put(&mut self, text: &mut String, count: i64, (prefix, mark): (Option<char>, char)) {
        let digits = match count {
            0 => return,
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        let width = digits + usize::from(prefix.is_some()) + 1;
        if self.line_length + width > RLE_COLUMNS {
            text.push('\n');
            self.line_length = 0;
        }
        self.line_length += width;
        match count {
            1 => {}
            2..=9 => text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(text, "{count}"),
        }
        if let Some(prefix) = prefix {
            text.push(prefix);
        }
        text.push(mark);
    }
}

#[derive(Default)]
struct MacrocellNodes {
    text: String,
    /// Line numbers, of the store's squares and of 8×8 bitmaps.
    nodes: FxHashMap<Id, usize>,
    leaves: FxHashMap<[u8; 8], usize>,
}

impl MacrocellNodes {
    fn add_node(&mut self, store: &Store, id: Id, level: u32) {
        let [nw, ne, sw, se] = if level == LEAF_LEVEL {
            let rows = store.leaf(id);
            [0, 1, 2, 3].map(|at| self.add_leaf(std::array::from_fn(|y| rows[at / 2 * 8 + y].to_le_bytes()[at % 2])))
        } else {
            store.children(id).map(|child| self.nodes.get(&child).copied().unwrap_or(0))
        };
        let _ = writeln!(self.text, "{level} {nw} {ne} {sw} {se}");
        self.nodes.insert(id, self.nodes.len() + self.leaves.len() + 1);
    }

    fn add_leaf(&mut self, rows: [u8; 8]) -> usize {
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        let number = self.nodes.len() + self.leaves.len() + 1;
        *self.leaves.entry(rows).or_insert_with(|| {
            for row in &rows[..=last_row] {
                self.text.extend((0..8 - row.leading_zeros()).map(|x| if (row >> x) & 1 == 1 { '*' } else { '.' }));
                self.text.push('$');
            }
            self.text.push('\n');
            number
        })
    }
}
