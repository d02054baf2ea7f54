//! Writes RLE, macrocell, plaintext and Life 1.06.

use std::fmt::Write;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::draft::MAX_DISTANCE;
use super::rle::{MAX_LIVE_CELLS, MAX_LIVE_RUN};
use super::{Format, MAX_TEXT_BYTES};
use crate::life::tree::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::life::{Bounds, Error, Info, Life, MAX_LISTED_CELLS, Pace};

const RLE_COLUMNS: usize = 70;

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
        for band in self.store.bands(tree) {
            let before = text.len();
            for run in band.runs() {
                make_room(text, 1024)?;
                write(text, run)?;
            }
            pace.spend(1000 + 20 * (text.len() - before) as u64).await;
        }
        Ok(())
    }

    async fn write_rle(&mut self, pace: &Pace) -> Result<String, Error> {
        self.listable_population(MAX_LIVE_CELLS)?;
        let (tree, Bounds { left, top, width, height }) = self.at_origin()?;
        let mut text = String::new();
        let (generation, is_placed) =
            (self.generation(), self.rule().topology().is_bounded() || !left.is_zero() || !top.is_zero());
        if is_placed || !generation.is_zero() {
            let _ = write!(text, "#CXRLE Pos={left},{top}");
            let _ = if generation.is_zero() { writeln!(text) } else { writeln!(text, " Gen={generation}") };
        }
        describe(&mut text, self.info(), ["#N ", "#O ", "#C "]);
        let _ = writeln!(text, "x = {width}, y = {height}, rule = {}", self.rule());
        let mut runs = RleWriter::default();
        self.write_runs(tree, &mut text, pace, |text, run| {
            runs.add(text, run);
            Ok(())
        })
        .await?;
        runs.flush(&mut text);
        runs.put(&mut text, 1, '!');
        Ok(text + "\n")
    }

    async fn write_plaintext(&mut self, pace: &Pace) -> Result<String, Error> {
        self.listable_population(MAX_TEXT_BYTES as u64)?;
        let (tree, _) = self.at_origin()?;
        let mut text = String::new();
        describe(&mut text, self.info(), ["!Name: ", "!Author: ", "! "]);
        let (mut column, mut row) = (0, 0);
        self.write_runs(tree, &mut text, pace, |text, (x, y, length)| {
            column = if y > row { 0 } else { column };
            make_room(text, (y - row).saturating_mul(2).saturating_add(x - column) as u64)?;
            // An empty row gets a dot, so that nothing that drops blank lines can change the pattern.
            text.extend((row..y).map(|ended| if ended == row { "\n" } else { ".\n" }));
            text.extend((column..x + length).map(|at| if at < x { '.' } else { 'O' }));
            (column, row) = (x + length, y);
            Ok(())
        })
        .await?;
        Ok(text + if self.is_empty() { ".\n" } else { "\n" })
    }

    async fn write_life106(&mut self, pace: &Pace) -> Result<String, Error> {
        self.listable_population(MAX_LISTED_CELLS)?;
        let area = self.bounds().map_or(Some(Default::default()), |bounds| bounds.rect()).ok_or(Error::TooWide)?;
        if area.left.min(area.top) <= (-MAX_DISTANCE).into() || area.right.max(area.bottom) > MAX_DISTANCE.into() {
            return Err(Error::TooWide);
        }
        let mut text = "#Life 1.06\n".to_owned();
        self.write_runs(self.tree(), &mut text, pace, |text, (x, y, length)| {
            (x..x + length).for_each(|x| _ = writeln!(text, "{x} {y}"));
            Ok(())
        })
        .await?;
        Ok(text)
    }

    async fn write_macrocell(&mut self, pace: &Pace) -> Result<String, Error> {
        // The format's root has its south-east quarter at (0, 1).
        let (tree, dx, dy) = (self.tree(), BigInt::zero(), BigInt::from(-1));
        let tree = self.store.with_room(|store| store.translated(tree, &dx, &dy))?;
        let mut writer =
            MacrocellNodes { text: format!("[M2] (gridplay)\n#R {}\n", self.rule()), ..Default::default() };
        if !self.generation().is_zero() {
            let _ = writeln!(writer.text, "#G {}", self.generation());
        }
        describe(&mut writer.text, self.info(), ["#N ", "#O ", "#C "]);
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

fn make_room(text: &mut String, bytes: u64) -> Result<(), Error> {
    if (text.len() as u64).saturating_add(bytes) > MAX_TEXT_BYTES as u64 {
        return Err(Error::OutputTooLarge);
    }
    text.try_reserve(bytes as usize).or(Err(Error::OutOfMemory))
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
struct RleWriter {
    /// Just after the last live cell seen.
    x: i64,
    y: i64,
    unwritten: i64,
    line_length: usize,
}

impl RleWriter {
    fn add(&mut self, text: &mut String, (x, y, length): (i64, i64, i64)) {
        if (x, y) != (self.x, self.y) || self.unwritten + length > MAX_LIVE_RUN {
            self.flush(text);
            self.put(text, y - self.y, '$');
            self.put(text, if y == self.y { x - self.x } else { x }, 'b');
        }
        (self.x, self.y, self.unwritten) = (x + length, y, self.unwritten + length);
    }

    fn flush(&mut self, text: &mut String) {
        let length = std::mem::take(&mut self.unwritten);
        self.put(text, length, 'o');
    }

    fn put(&mut self, text: &mut String, count: i64, mark: char) {
        let width = match count {
            0 => return,
            1 => 1,
            _ => count.ilog10() as usize + 2,
        };
        if self.line_length + width > RLE_COLUMNS {
            text.push('\n');
            self.line_length = 0;
        }
        self.line_length += width;
        if count > 1 {
            let _ = write!(text, "{count}");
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
