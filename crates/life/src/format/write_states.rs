//! Writes the cells of a rule with more states: RLE's runs, and macrocell's nodes down to single cells.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::write::{RleWriter, make_room};
use crate::tree::{Cells, EMPTY, LEAF_LEVEL, LeafRow, LeafStates, Stack, Store};
use crate::{Error, Pace};

pub async fn write_runs(
    store: &Store,
    cells: &Cells,
    text: &mut String,
    runs: &mut RleWriter,
    pace: &Pace,
) -> Result<(), Error> {
    for LeafRow { leaf, row, cells: occupied } in store.leaf_rows(cells.tree()) {
        if occupied != 0 {
            make_room(text, 1024)?;
            let mut x = leaf.x as i64;
            for run in store.leaf_states(store.stack_at(cells, leaf))[16 * row..][..16].chunk_by(u8::eq) {
                if run[0] > 0 {
                    runs.add(text, (x, leaf.y as i64 + row as i64, run.len() as i64), run[0]);
                }
                x += run.len() as i64;
            }
            runs.drop_if_trial(text)?;
        }
        pace.spend(if occupied == 0 { 20 } else { 500 }).await;
    }
    Ok(())
}

pub async fn write_nodes(store: &Store, cells: &Cells, text: &mut String, pace: &Pace) -> Result<(), Error> {
    let (mut nodes, mut numbers) = (Nodes { text, numbers: FxHashMap::default() }, FxHashMap::<Stack, u32>::default());
    // Children come before their parent, so a square stays on the stack until all of them have numbers.
    let mut pending = vec![(cells.stack(), cells.tree().level)];
    while let Some(&(stack, level)) = pending.last() {
        let number_of = |stack: &Stack| if stack[0] == EMPTY { Some(0) } else { numbers.get(stack).copied() };
        if number_of(&stack).is_some() {
            pending.pop();
            continue;
        }
        make_room(nodes.text, 4096)?;
        let number = if level == LEAF_LEVEL {
            pace.spend(5000).await;
            nodes.of_part(&store.leaf_states(stack), 0, level)
        } else {
            let quarters = store.quarter_stacks(stack);
            if let Some(&quarter) = quarters.iter().find(|quarter| number_of(quarter).is_none()) {
                pending.push((quarter, level - 1));
                continue;
            }
            nodes.of(level, quarters.map(|quarter| number_of(&quarter).unwrap_or(0)))
        };
        numbers.insert(stack, number);
    }
    Ok(())
}

struct Nodes<'a> {
    text: &'a mut String,
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
}

impl Nodes<'_> {
    fn of(&mut self, level: u32, quarters @ [nw, ne, sw, se]: [u32; 4]) -> u32 {
        if quarters == [0; 4] {
            return 0;
        }
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry((level, quarters)).or_insert_with(|| {
            let _ = writeln!(self.text, "{level} {nw} {ne} {sw} {se}");
            next
        })
    }

    /// Of the square of a leaf whose first cell is at `corner`. A single cell's number is its state.
    fn of_part(&mut self, states: &LeafStates, corner: usize, level: u32) -> u32 {
        let Some(below) = level.checked_sub(1) else { return states[corner].into() };
        let quarters = [0, 1, 16, 17].map(|step| self.of_part(states, corner + (step << below), below));
        self.of(level, quarters)
    }
}
