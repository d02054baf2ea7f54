//! Finds a table's first matching transition. Symmetries are applied to the cells and never to the transitions, so
//! `permute` costs no memory.

use super::neighbourhood::{NeighbourOrder, TableSymmetry};
use crate::rule::BlockStates;

/// Transitions that are held together, one bit each.
const GROUP: usize = 64;

#[derive(Debug)]
pub struct RuleTable {
    pub states: usize,
    parts: Vec<TransitionList>,
}

/// Transitions in a row that share a neighbourhood and a symmetry.
#[derive(Debug)]
struct TransitionList {
    ring: NeighbourOrder,
    symmetry: TableSymmetry,
    /// The transitions that accept a state at an entry, by group, then by entry (the cell first), then by state.
    accepting: Vec<u64>,
    results: Vec<u8>,
}

impl RuleTable {
    pub fn new(states: usize) -> Self {
        Self { states, parts: Vec::new() }
    }

    pub fn neighbourhoods(&self) -> impl Iterator<Item = NeighbourOrder> {
        self.parts.iter().map(|part| part.ring)
    }

    /// The transitions that it has room for. A new neighbourhood or symmetry starts a new group.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.results.len().next_multiple_of(GROUP)).sum()
    }

    /// `entries` are the states that the cell and each neighbour may be in.
    pub fn push(&mut self, ring: NeighbourOrder, symmetry: &TableSymmetry, entries: &[&[u8]], result: u8) {
        if self.parts.last().is_none_or(|last| last.ring != ring || last.symmetry != *symmetry) {
            self.parts.push(TransitionList {
                ring,
                symmetry: symmetry.clone(),
                accepting: Vec::new(),
                results: Vec::new(),
            });
        }
        let Some(part) = self.parts.last_mut() else { return };
        let (group, bit) = (part.results.len() / GROUP, part.results.len() % GROUP);
        let words = entries.len() * self.states;
        part.accepting.resize((group + 1) * words, 0);
        for (by_state, states) in part.accepting[group * words..].chunks_mut(self.states).zip(entries) {
            states.iter().for_each(|&state| by_state[usize::from(state)] |= 1 << bit);
        }
        part.results.push(result);
    }

    pub fn next(&self, around: BlockStates) -> u8 {
        self.parts.iter().find_map(|part| part.first_match(around, self.states)).unwrap_or(around[4])
    }
}

impl TransitionList {
    fn first_match(&self, around: BlockStates, states: usize) -> Option<u8> {
        let groups = self.accepting.chunks((self.ring.len() + 1) * states);
        groups.zip(self.results.chunks(GROUP)).find_map(|(group, results)| {
            let accepting = |entry: usize, place: usize| group[entry * states + usize::from(around[place])];
            let candidates = accepting(0, 4);
            let matching = match &self.symmetry {
                _ if candidates == 0 => 0,
                TableSymmetry::Orders(orders) => {
                    let in_order = |order: &Vec<usize>| {
                        (1..).zip(order).fold(candidates, |left, (entry, &place)| left & accepting(entry, place))
                    };
                    orders.iter().map(in_order).fold(0, |all, matching| all | matching)
                }
                TableSymmetry::Permute => in_any_order(candidates, self.ring, accepting),
            };
            results.get(matching.trailing_zeros() as usize).copied()
        })
    }
}

/// Matches under `permute`. `by_taken` holds, for each set of entries, the transitions in which that many of the first
/// neighbours can take just those entries.
fn in_any_order(candidates: u64, ring: NeighbourOrder, accepting: impl Fn(usize, usize) -> u64) -> u64 {
    let mut by_taken = [0; 256];
    by_taken[0] = candidates;
    let all = (1usize << ring.len()) - 1;
    for taken in 0..all {
        let (left, place) = (by_taken[taken], ring[taken.count_ones() as usize]);
        if left != 0 {
            for entry in (0..ring.len()).filter(|entry| (taken >> entry) & 1 == 0) {
                by_taken[taken | 1 << entry] |= left & accepting(entry + 1, place);
            }
        }
    }
    by_taken[all]
}
