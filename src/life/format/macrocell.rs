//! Reads macrocell: a quadtree with one line for each distinct square. The tree is never expanded.

use super::Note;
use super::draft::{Draft, Head, big_number, is_integer};
use super::lines::{Line, Lines};
use crate::life::tree::{Builder, EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::life::{Cause, Error};

/// Leaves a little of the engine's depth for moving and stepping the pattern.
const MAX_DEPTH: u64 = 2040;

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Up to 8×8, a bitmap with one row in each byte; above that, an id in the store.
    content: u64,
    is_used: bool,
}

pub async fn read(mut lines: Lines<'_>, draft: &mut Draft<'_>) -> Result<(), Error> {
    let pace = draft.pace;
    let (store, head) = draft.parts();
    let (mut nodes, mut has_ended) = (Vec::<Node>::new(), false);
    while let Some(line) = lines.next_paced(pace).await {
        let is_leaf = line.text.starts_with(['.', '*', '$']);
        let is_node = line.text.starts_with(|first: char| first.is_ascii_digit());
        match line.tagged() {
            Some(('R', rule)) if !has_ended => head.set_rule(&line, rule)?,
            Some(('G', generation)) if !has_ended => head.generation = big_number(&line, generation)?,
            Some(_) => head.describe(&line),
            None if line.text.is_empty() => has_ended |= line.is_fence() && !nodes.is_empty(),
            None if has_ended && line.text.split_ascii_whitespace().filter(|field| is_integer(field)).count() == 5 => {
                return Err(line.error(0, Cause::Interrupted));
            }
            None if !is_leaf && !is_node && nodes.is_empty() => return Err(line.unexpected(0)),
            None if has_ended || (!is_leaf && !is_node) => has_ended = true,
            None => {
                let node = if is_leaf { read_leaf(&line)? } else { read_node(&line, &mut nodes, store, head)? };
                if nodes.len() * size_of::<Node>() > store.limit() / 2 || nodes.try_reserve(1).is_err() {
                    return Err(Error::OutOfMemory);
                }
                nodes.push(node);
            }
        }
    }
    let Some((root, others)) = nodes.split_last() else { return Ok(()) };
    if others.iter().any(|node| !node.is_used) {
        head.note(Note::Unfinished);
    }
    draft.cells = to_tree(*root, store)?;
    // The format's root has its south-east quarter at (0, 1).
    draft.offset.1 += 1;
    Ok(())
}

fn read_leaf(line: &Line) -> Result<Node, Error> {
    let (mut x, mut y, mut content) = (0, 0, 0);
    for (at, mark) in line.text.bytes().enumerate() {
        match mark {
            b'.' | b'*' if x >= 8 || y >= 8 => return Err(line.error(at, Cause::LeafSize)),
            b'.' | b'*' => (content, x) = (content | u64::from(mark == b'*') << (8 * y + x), x + 1),
            b'$' => (x, y) = (0, y + 1),
            _ => return Err(line.unexpected(at)),
        }
    }
    Ok(Node { level: LEAF_LEVEL - 1, content, is_used: false })
}

fn read_node(line: &Line, nodes: &mut [Node], store: &mut Store, head: &mut Head) -> Result<Node, Error> {
    let mut fields = line.text.split_ascii_whitespace();
    let mut next = || {
        let field = fields.next().ok_or_else(|| line.error(line.text.len(), Cause::Number))?;
        let cause = if is_integer(field) && !field.starts_with('-') { Cause::NumberTooLarge } else { Cause::Number };
        field.parse::<u64>().map(|number| (number, field)).map_err(|_| line.error_in(field, cause))
    };
    let level = Some(next()?.0)
        .filter(|level| (1..=MAX_DEPTH).contains(level))
        .ok_or_else(|| line.error(0, Cause::Depth))? as u32;
    let mut quarters = [0; 4];
    for quarter in &mut quarters {
        let (number, field) = next()?;
        let fail = |cause| line.error_in(field, cause);
        *quarter = match (number, level) {
            (0, _) => 0,
            // Files of multi-state rules such as LifeHistory go down to single cells.
            (1, 1) => 1,
            (2..=6, 1) if head.has_history => {
                if number == 6 {
                    head.note(Note::Walls);
                }
                number % 2
            }
            (_, 1) => return Err(fail(Cause::State(field.chars().next().unwrap_or('?')))),
            _ => {
                let child = usize::try_from(number - 1).ok().and_then(|index| nodes.get_mut(index));
                let child = child.ok_or_else(|| fail(Cause::UnknownNode(number)))?;
                child.is_used = true;
                (child.level == level - 1).then_some(child.content).ok_or_else(|| fail(Cause::NodeSize(number)))?
            }
        };
    }
    if let Some(extra) = fields.next() {
        return Err(line.unexpected(line.offset_of(extra)));
    }
    let content = match level {
        ..LEAF_LEVEL => (0..4).fold(0, |bits, at| bits | quarters[at] << ((at % 2 + at / 2 * 8) << (level - 1))),
        LEAF_LEVEL => {
            let rows = quarters.map(u64::to_le_bytes);
            let row = |y: usize| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]);
            store.add_leaf(std::array::from_fn(row))?.into()
        }
        _ => store.join(quarters.map(|id| id as Id))?.into(),
    };
    Ok(Node { level, content, is_used: false })
}

fn to_tree(root: Node, store: &mut Store) -> Result<Tree, Error> {
    if root.level > LEAF_LEVEL {
        return Ok(store.trimmed(Tree { root: root.content as Id, level: root.level })?);
    }
    let leaf = store.leaf(if root.level == LEAF_LEVEL { root.content as Id } else { EMPTY });
    let row = |y: usize| if root.level == LEAF_LEVEL { leaf[y] } else { root.content.to_le_bytes()[y].into() };
    let (side, mut builder) = (1 << root.level, Builder::new(store));
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        builder.add_run(x - side / 2, y - side / 2, u64::from((row(y as usize) >> x) & 1))?;
    }
    Ok(builder.finish()?)
}
