//! Reads Xlife: pictures and lists of cells, and named blocks that are drawn wherever they are included.

use rustc_hash::FxHashMap;

use super::fields::{RINGS, add_drawn_row, coordinates, is_integer, is_pair};
use super::lines::{Line, Lines};
use super::metadata::Metadata;
use crate::tree::{CombineMode, Full, Layers, PinnedTree, Store, Tree, TreeBuilder};
use crate::{Cause, Error, Pace, RuleError};

const MAX_NESTING: usize = 64;

/// Whether a line includes a block or a file, as no other format does.
pub fn is_include(line: &Line) -> bool {
    let Some(('I', rest)) = line.tagged().filter(|_| matches!(line.text.as_bytes().get(2), Some(b' ' | b'\t'))) else {
        return false;
    };
    let mut words = uncommented(rest);
    words.next().is_some_and(|name| name.starts_with(':') || words.clone().count() >= 2) && words.all(is_integer)
}

fn uncommented(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// Whether a line starts a list of cells.
pub fn starts_list(line: &Line) -> bool {
    matches!(line.tagged(), Some(('R' | 'A', rest)) if rest.is_empty() || is_pair(rest))
}

/// The file itself, or one of its blocks.
#[derive(Default)]
struct XlifeBlock<'a> {
    /// The block's own cells, in as many parts as other blocks interrupt them.
    cells: Vec<PinnedTree>,
    includes: Vec<Line<'a>>,
}

pub async fn read(mut lines: Lines<'_>, store: &mut Store, meta: &mut Metadata, pace: &Pace) -> Result<Layers, Error> {
    let (mut file, mut blocks) = (XlifeBlock::default(), FxHashMap::default());
    while let Some(name) = read_part(&mut lines, &mut file, store, meta, pace).await? {
        let mut name = Some(name).filter(|name| !name.is_empty());
        while let Some(own) = name {
            let mut block = XlifeBlock::default();
            name = read_part(&mut lines, &mut block, store, meta, pace).await?.filter(|next| !next.is_empty());
            blocks.insert(own, block);
        }
    }
    Ok(BlockAssembler { store, blocks: &blocks, done: FxHashMap::default() }.of(&file, 0, pace).await?.tree().into())
}

/// Reads up to a `#B`, whose name it returns; up to an `#E`, for which it returns no name; or to the end.
async fn read_part<'a>(
    lines: &mut Lines<'a>,
    block: &mut XlifeBlock<'a>,
    store: &mut Store,
    meta: &mut Metadata,
    pace: &Pace,
) -> Result<Option<String>, Error> {
    let (mut builder, mut corner, mut row, mut next) = (TreeBuilder::new(store), (0, 0), 0, None);
    while let Some(line) = lines.next_paced(pace).await {
        match line.tagged() {
            Some(('B', name)) if !name.is_empty() && !name.contains(' ') => next = Some(name.to_owned()),
            Some(('E', "")) => next = Some(String::new()),
            Some(('I', _)) if line.text[2..].starts_with([' ', '\t']) => block.includes.push(line),
            Some(('P' | 'R' | 'A', place)) if place.is_empty() || is_pair(place) => {
                (corner, row) = (if place.is_empty() { (0, 0) } else { coordinates(&line, place)? }, 0);
            }
            Some(('R' | 'U', rule)) => meta.set_rule(&line, rule)?,
            Some(('N', "")) => {}
            Some(_) => meta.describe(&line),
            None if line.text.is_empty() => {}
            None if line.text.starts_with(['.', '*', 'O', 'o']) => {
                add_drawn_row(&mut builder, &line, RINGS, (corner.0, corner.1 + row))?;
                row += 1;
            }
            None => {
                let (x, y) = coordinates(&line, &line.text)?;
                let near = |at: i64| {
                    (at.unsigned_abs() < 1 << 62).then_some(at).ok_or_else(|| line.error(0, Cause::NumberTooLarge))
                };
                builder.add_run(near(corner.0 + x)?, near(corner.1 + y)?, 1)?;
            }
        }
        if next.is_some() {
            break;
        }
    }
    let cells = builder.finish()?.occupied;
    block.cells.push(store.pin(cells));
    Ok(next)
}

struct BlockAssembler<'a, 'b> {
    store: &'a mut Store,
    blocks: &'a FxHashMap<String, XlifeBlock<'b>>,
    /// Each block is put together once, however often it is included.
    done: FxHashMap<&'a str, PinnedTree>,
}

impl<'a> BlockAssembler<'a, '_> {
    async fn of(&mut self, block: &'a XlifeBlock<'_>, depth: usize, pace: &Pace) -> Result<PinnedTree, Error> {
        let mut whole = self.store.pin(Tree::EMPTY);
        for part in &block.cells {
            whole = self.joined(&whole, part, (0, 0))?;
        }
        for line in &block.includes {
            let (name, place) = read_include(line)?;
            let flaw = |flaw| line.error(line.offset_of(name), flaw);
            if !self.done.contains_key(name) {
                let included = self.blocks.get(name).ok_or_else(|| flaw(Cause::Include(RuleError::quote(name))))?;
                if depth >= MAX_NESTING {
                    return Err(flaw(Cause::Nesting));
                }
                let cells = Box::pin(self.of(included, depth + 1, pace)).await?;
                self.done.insert(name, cells);
            }
            let before = self.store.used_bytes();
            whole = self.joined(&whole, &self.done[name].clone(), place)?;
            pace.spend(10_000 + 4 * self.store.used_bytes().saturating_sub(before) as u64).await;
        }
        Ok(whole)
    }

    fn joined(&mut self, whole: &PinnedTree, part: &PinnedTree, (x, y): (i64, i64)) -> Result<PinnedTree, Full> {
        let tree = self.store.with_room(|store| {
            let moved = store.translated(part.tree(), &x.into(), &y.into())?;
            store.blended(whole.tree(), moved, CombineMode::Add)
        })?;
        Ok(self.store.pin(tree))
    }
}

/// The block's name, and where it goes.
fn read_include<'a>(line: &'a Line) -> Result<(&'a str, (i64, i64)), Error> {
    const UNTURNED: [&str; 3] = ["0", "1", "0"];
    let words: Vec<&str> = uncommented(&line.text[2..]).collect();
    let name = words.first().map_or("", |name| name.trim_start_matches(':'));
    if let Some((word, _)) = words.iter().skip(3).zip(UNTURNED).find(|(word, plain)| *word != plain) {
        return Err(line.error(line.offset_of(word), Cause::Turned));
    }
    let Some(first) = words.get(1) else { return Ok((name, (0, 0))) };
    let last = words.get(2).unwrap_or(first);
    Ok((name, coordinates(line, &line.text[line.offset_of(first)..line.offset_of(last) + last.len()])?))
}
