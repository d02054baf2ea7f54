//! Super and Investigator on tiles of bits, while few cells have the states that those tiles cannot hold.
//!
//! Such marks are listed apart, and the tiles hold their own highest state in each one's place. The tiles step as if
//! there were none, and the cells around each mark are then put right by the whole rule.

use rustc_hash::FxHashMap;

use super::decision_tree::SharedTree;
use super::rect64::Rect64;
use crate::Snapshot;
use crate::engine::tiles::{Planes, StateSquare, Tiles};
use crate::engine::working_copy::WorkingCopy;
use crate::tree::{Cells, CombineMode, EMPTY, Full, Layers, LeafRow, Store, Tree, TreeBuilder};

const MARK_WORK: u64 = 250;
/// With more marks than this, and one for each tile, tiles of bytes are faster.
const FEW_MARKS: f64 = 16.0;

pub struct Marks {
    states: FxHashMap<(i64, i64), u8>,
    /// The state that stands for a mark. Under Super it is also the lowest mark.
    stand_in: u8,
    /// Where a mark must be, so that putting its neighbours right changes no cell on the grid's edge.
    inside: Rect64,
    max_count: usize,
}

impl Marks {
    /// Lists the marks, and returns the cells with stand-ins. Returns `None` if they are many, or one is near an edge.
    pub fn take<P: Planes>(store: &mut Store, now: &Snapshot, tiles: f64) -> Result<Option<(Self, Cells)>, Full> {
        let (stand_in, layers) = ((2 << P::STATE_DIGITS) - 1, now.cells.layers());
        let lowest = if stand_in > 1 { store.only_state(&layers, stand_in)? } else { Tree::EMPTY };
        let mut higher = layers.planes.iter().skip(1 + P::STATE_DIGITS);
        let marked = higher.try_fold(lowest, |all, &plane| store.blended(all, plane, CombineMode::Add))?;
        let most = (FEW_MARKS + tiles) as usize;
        if store.population(marked) > most.into() {
            return Ok(None);
        }
        let cells = store.leaf_rows(marked).flat_map(LeafRow::runs);
        let cells = cells.flat_map(|(left, y, length)| (left..left + length).map(move |x| (x, y)));
        let states = cells.map(|(x, y)| ((x, y), store.state(&now.cells, x.into(), y.into()))).collect();
        let marks = Self { states, stand_in, inside: now.rule.topology().grid().grown(-2).into(), max_count: 2 * most };
        let planes = [Tree::EMPTY].into_iter().chain([marked; 2].into_iter().take(P::STATE_DIGITS)).collect();
        let plain = if marked.root == EMPTY {
            layers
        } else {
            store.overlaid(&layers, &Layers { occupied: marked, planes })?
        };
        Ok(if marks.are_few_and_inside() { Some((marks, store.pin_layers(plain)?)) } else { None })
    }

    /// Lays the marks over tiles that were loaded with their stand-ins.
    pub fn lay_over<P: Planes>(self, tiles: Tiles<P>, rule: &SharedTree) -> Box<dyn WorkingCopy> {
        if self.states.is_empty() {
            return Box::new(tiles);
        }
        Box::new(MarkedTiles { tiles, marks: self, rule: rule.clone(), corrections: Vec::new() })
    }

    fn are_few_and_inside(&self) -> bool {
        let is_inside = |&(x, y): &(i64, i64)| !Rect64::square(x, y, 1).intersection(&self.inside).is_empty();
        self.states.len() <= self.max_count && self.states.keys().all(is_inside)
    }

    /// Puts the marks in place of their stand-ins.
    fn restore(&self, centre: (i64, i64), states: &mut StateSquare<5>) {
        for (cell, state) in cells_around(centre, states).filter(|(_, state)| **state == self.stand_in) {
            *state = self.states.get(&cell).copied().unwrap_or(*state);
        }
    }

    /// Lists the marks, and puts stand-ins in their place.
    fn note(&mut self, centre: (i64, i64), states: &mut StateSquare<3>) {
        for (cell, state) in cells_around(centre, states).filter(|(_, state)| **state >= self.stand_in.max(2)) {
            self.states.insert(cell, std::mem::replace(state, self.stand_in));
        }
    }
}

fn cells_around<const SIDE: usize>(
    (x, y): (i64, i64),
    states: &mut StateSquare<SIDE>,
) -> impl Iterator<Item = ((i64, i64), &mut u8)> {
    let side = SIDE as i64;
    (0..).map(move |at| (x + at % side - side / 2, y + at / side - side / 2)).zip(states.as_flattened_mut())
}

struct MarkedTiles<P> {
    tiles: Tiles<P>,
    marks: Marks,
    rule: SharedTree,
    /// The next states around each mark.
    corrections: Vec<((i64, i64), StateSquare<3>)>,
}

impl<P: Planes> WorkingCopy for MarkedTiles<P> {
    fn step(&mut self) -> Result<u64, Full> {
        let (mut rule, mut work) = (self.rule.lock(), MARK_WORK * self.marks.states.len() as u64);
        self.corrections.clear();
        for &mark in self.marks.states.keys() {
            let (mut now, mut next) = (self.tiles.states_around(mark), [[0; 3]; 3]);
            self.marks.restore(mark, &mut now);
            for (y, next) in next.iter_mut().enumerate() {
                *next = rule.step_cells([&now[y], &now[y + 1], &now[y + 2]], &mut work);
            }
            self.corrections.push((mark, next));
        }
        self.marks.states.clear();
        self.corrections.iter_mut().for_each(|(mark, next)| self.marks.note(*mark, next));
        let stepped = self.tiles.step();
        self.tiles.overwrite(&self.corrections)?;
        Ok(work + stepped?)
    }

    fn save(&mut self, store: &mut Store) -> Result<(Cells, u64), Full> {
        let (plain, work) = self.tiles.save(store)?;
        store.with_room(|store| {
            let mut builder = TreeBuilder::new(store);
            self.marks.states.iter().try_for_each(|(&(x, y), &state)| builder.add_states(x, y, 1, state))?;
            let marks = builder.finish()?;
            let both = store.overlaid(&plain.layers(), &marks)?;
            Ok((store.pin_layers(both)?, work))
        })
    }

    fn bytes(&self) -> usize {
        self.tiles.bytes()
    }

    fn is_spent(&self) -> bool {
        self.tiles.is_spent() || !self.marks.are_few_and_inside()
    }

    /// Sleeping tiles do not show whether a mark has changed into another.
    fn sleeping_period(&self) -> Option<usize> {
        self.tiles.sleeping_period().filter(|_| self.marks.states.is_empty())
    }
}
