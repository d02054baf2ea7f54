//! Moments of one two-state field as plain data, for another copy of the engine to go on with. They share their squares
//! there as they did here.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::tree::{EMPTY, Id, LEAF_LEVEL, Leaf, Opened, Tree, measure};
use super::{Error, Info, Life, Piece, Rule, Snapshot};

/// A square is known by its place among these, from 1, and the empty one by 0.
#[derive(Serialize, Deserialize)]
enum Square {
    Leaf(Leaf),
    Node([u32; 4]),
}

#[derive(Serialize, Deserialize)]
struct Moment {
    root: u32,
    level: u32,
    generation: Vec<u8>,
    rule: String,
    /// By its place.
    info: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Bundle {
    budget: usize,
    squares: Vec<Square>,
    infos: Vec<Info>,
    moments: Vec<Moment>,
}

pub(crate) struct Bundling<'a> {
    life: &'a Life,
    bundle: Bundle,
    numbers: FxHashMap<Id, u32>,
    infos: Vec<Arc<Info>>,
}

impl<'a> Bundling<'a> {
    pub fn new(life: &'a Life) -> Self {
        Self {
            life,
            bundle: Bundle { budget: life.budget(), ..Bundle::default() },
            numbers: FxHashMap::default(),
            infos: Vec::new(),
        }
    }

    /// Returns its place among the snapshots that [`Bundle::unpack`] gives.
    pub fn add(&mut self, snapshot: &Snapshot) -> usize {
        let info = self.infos.iter().rposition(|known| Arc::ptr_eq(known, &snapshot.info)).unwrap_or_else(|| {
            self.infos.push(Arc::clone(&snapshot.info));
            self.bundle.infos.push(Info::clone(&snapshot.info));
            self.infos.len() - 1
        });
        let Tree { root, level } = snapshot.cells.tree();
        let (root, generation) = (self.number(root, level), snapshot.generation.to_bytes_le());
        self.bundle.moments.push(Moment { root, level, generation, rule: snapshot.rule.to_string(), info });
        self.bundle.moments.len() - 1
    }

    /// For [`Piece::from_bundled`].
    pub fn add_piece(&mut self, piece: &Piece) -> (usize, i128, i128) {
        (
            self.add(&Snapshot { cells: piece.cells_in(self.life).clone(), ..self.life.snapshot() }),
            piece.width,
            piece.height,
        )
    }

    pub fn finish(self) -> Bundle {
        self.bundle
    }

    fn number(&mut self, id: Id, level: u32) -> u32 {
        let (store, squares) = (&self.life.store, &mut self.bundle.squares);
        let open = |id, level| match id {
            EMPTY => Opened::Known(0),
            _ if level == LEAF_LEVEL => Opened::Whole,
            _ => Opened::Quarters(store.children(id)),
        };
        measure((id, level), &mut self.numbers, open, |id, level, four| {
            squares.push(if level == LEAF_LEVEL { Square::Leaf(store.leaf(id)) } else { Square::Node(four) });
            squares.len() as u32
        })
    }
}

impl Bundle {
    /// An empty field, and the moments as snapshots of it.
    pub fn unpack(self) -> Result<(Life, Vec<Snapshot>), Error> {
        // They fitted before, even if the budget has been lowered since.
        let (mut life, mut ids) = (Life::with_budget(Rule::default(), usize::MAX), vec![EMPTY]);
        for square in self.squares {
            ids.push(match square {
                Square::Leaf(leaf) => life.store.add_leaf(leaf)?,
                Square::Node(quarters) => life.store.join(quarters.map(|number| ids[number as usize]))?,
            });
        }
        life.set_budget(self.budget);
        let infos: Vec<_> = self.infos.into_iter().map(Arc::new).collect();
        let snapshot = |Moment { root, level, generation, rule, info }| {
            Ok(Snapshot {
                cells: life.store.pin(Tree { root: ids[root as usize], level }).into(),
                generation: BigUint::from_bytes_le(&generation),
                rule: Arc::new(rule.parse()?),
                info: Arc::clone(&infos[info]),
            })
        };
        let snapshots = self.moments.into_iter().map(snapshot).collect::<Result<_, Error>>()?;
        Ok((life, snapshots))
    }
}
