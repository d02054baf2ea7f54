//! Reads a `@TABLE` section.

use std::collections::BTreeMap;

use super::neighbourhood::{self, NeighbourOrder, TableSymmetry};
use super::table::RuleTable;
use super::{LineError, NumberedLine, read_states, setting};
use crate::{RuleError, RuleFileError};

const MAX_TRANSITIONS: usize = 1 << 18;

/// `heading` is the place of the section's first line.
pub fn read(lines: &[NumberedLine], heading: usize) -> Result<RuleTable, LineError> {
    let mut reader = TableReader::default();
    for &(place, line) in lines {
        reader.read_line(line).map_err(|flaw| (place, flaw))?;
    }
    reader.table.ok_or((heading, RuleFileError::Missing("n_states".to_owned())))
}

#[derive(Default)]
struct TableReader<'a> {
    table: Option<RuleTable>,
    ring: Option<NeighbourOrder>,
    symmetry: Option<&'a str>,
    /// Each variable's states, in the order written.
    variables: BTreeMap<&'a str, Vec<u8>>,
}

impl<'a> TableReader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), RuleFileError> {
        if let Some(states) = setting(line, "n_states") {
            let states = read_states(states)?;
            if self.table.get_or_insert_with(|| RuleTable::new(states)).states != states {
                return Err(RuleFileError::States);
            }
        } else if let Some(name) = setting(line, "neighborhood").or(setting(line, "neighbourhood")) {
            self.ring =
                Some(neighbourhood::ring(name).ok_or_else(|| RuleFileError::Neighbourhood(RuleError::quote(name)))?);
        } else if let Some(name) = setting(line, "symmetries") {
            self.symmetry = Some(name);
            self.ring.map(|ring| self.symmetry_on(ring)).transpose()?;
        } else if let Some((name, states)) = line.strip_prefix("var").and_then(|rest| rest.split_once('=')) {
            self.define(name.trim(), states)?;
        } else {
            self.read_transition(line)?;
        }
        Ok(())
    }

    fn symmetry_on(&self, ring: NeighbourOrder) -> Result<TableSymmetry, RuleFileError> {
        let name = self.symmetry.ok_or(RuleFileError::Missing("symmetries".to_owned()))?;
        TableSymmetry::read(name, ring).ok_or_else(|| RuleFileError::Symmetry(RuleError::quote(name)))
    }

    fn define(&mut self, name: &'a str, list: &str) -> Result<(), RuleFileError> {
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        for word in words(list) {
            let meant = self.states_of(word)?;
            states.extend(
                meant.into_iter().filter(|&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)),
            );
        }
        self.variables.insert(name, states);
        Ok(())
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, RuleFileError> {
        let count = self.table.as_ref().ok_or(RuleFileError::Missing("n_states".to_owned()))?.states;
        let state = || word.parse().ok().filter(|&state: &u8| usize::from(state) < count).map(|state| vec![state]);
        self.variables.get(word).cloned().or_else(state).ok_or_else(|| RuleFileError::Word(RuleError::quote(word)))
    }

    fn read_transition(&mut self, line: &str) -> Result<(), RuleFileError> {
        let ring = self.ring.ok_or(RuleFileError::Missing("neighborhood".to_owned()))?;
        let symmetry = self.symmetry_on(ring)?;
        let mut entries: Vec<&str> = words(line).collect();
        if let [packed] = entries[..] {
            entries = packed.split_inclusive(|_| true).collect();
        }
        let (expected, found) = (ring.len() + 2, entries.len());
        if found != expected {
            return Err(RuleFileError::Entries { expected, found });
        }
        let states: Vec<Vec<u8>> = entries.iter().map(|word| self.states_of(word)).collect::<Result<_, _>>()?;
        let first_use = |at: usize| entries.iter().position(|word| *word == entries[at]).unwrap_or(at);
        let result = expected - 1;
        if first_use(result) == result && states[result].len() != 1 {
            return Err(RuleFileError::Result(RuleError::quote(entries[result])));
        }
        // Where a symmetry lets a variable match in two ways, the order of its values decides. This one is Golly's.
        let mut bound: Vec<usize> = (0..expected).filter(|&at| first_use(at) < at).map(first_use).collect();
        bound.sort_by_key(|&at| entries[at]);
        bound.dedup();

        let table = self.table.as_mut().ok_or(RuleFileError::Missing("n_states".to_owned()))?;
        let ways = bound.iter().fold(1usize, |ways, &at| ways.saturating_mul(states[at].len()));
        if table.size().saturating_add(ways) > MAX_TRANSITIONS {
            return Err(RuleFileError::Transitions);
        }
        for mut way in 0..ways {
            let mut sets: Vec<&[u8]> = states.iter().map(Vec::as_slice).collect();
            for &variable in &bound {
                let value = &states[variable][way % states[variable].len()..][..1];
                way /= states[variable].len();
                (0..expected).filter(|&at| entries[at] == entries[variable]).for_each(|at| sets[at] = value);
            }
            table.push(ring, &symmetry, &sets[..result], sets[result][0]);
        }
        Ok(())
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ', '\t', '{', '}']).filter(|word| !word.is_empty())
}
