//! Reading a tree's cells row by row, in little memory however wide it is.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{EMPTY, Id, LEAF_LEVEL, Square, Store, Tree};

/// A band with more squares than this is not listed any finer.
const MAX_LISTED: usize = 1 << 14;

/// Sixteen cells of one row, which may all be dead.
#[derive(Clone, Copy)]
pub struct LeafRow {
    pub leaf: Square,
    /// The row of the leaf, from 0 to 15.
    pub row: usize,
    /// The cells, with the leftmost in the lowest bit.
    pub cells: u16,
}

impl LeafRow {
    /// Each run of live cells as `(x, y, length)`.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = (i64, i64, i64)> {
        let (mut cells, left, y) = (u32::from(self.cells), self.leaf.x as i64, self.leaf.y as i64 + self.row as i64);
        std::iter::from_fn(move || {
            let start = (cells != 0).then(|| cells.trailing_zeros())?;
            let length = (cells >> start).trailing_ones();
            cells &= cells + (1 << start);
            Some((left + i64::from(start), y, length.into()))
        })
    }
}

/// The squares of one level that stand side by side.
struct Band {
    level: u32,
    top: i64,
    /// The squares that are not empty, with their first columns. A wide band lists larger squares that hold them.
    listed: Rc<Vec<(i64, Id)>>,
    listed_level: u32,
    /// A wide band's squares, each listed once.
    distinct: Option<Vec<Id>>,
}

/// An attempt to list a part of a wide band, which may be narrow again.
struct BandListing<'a> {
    store: &'a Store,
    level: u32,
    top: i64,
    listed: Vec<(i64, Id)>,
    /// Larger squares that have nothing in this part.
    empty_here: FxHashSet<Id>,
}

impl BandListing<'_> {
    /// Returns whether there are still few enough.
    fn add(&mut self, (left, id): (i64, Id), level: u32) -> bool {
        let before = self.listed.len();
        if id != EMPTY && level == self.level {
            self.listed.push((left, id));
        } else if id != EMPTY && !self.empty_here.contains(&id) {
            let (children, below) = (self.store.children(id), level - 1);
            let first = ((self.top >> below) & 1) as usize * 2;
            if self.add((left, children[first]), below) {
                self.add((left + (1 << below), children[first + 1]), below);
            }
            self.empty_here.extend((self.listed.len() == before).then_some(id));
        }
        self.listed.len() <= MAX_LISTED
    }
}

impl Band {
    fn finely_listed(level: u32, top: i64, listed: Vec<(i64, Id)>) -> Option<Self> {
        (!listed.is_empty()).then(|| Self { level, top, listed: listed.into(), listed_level: level, distinct: None })
    }

    fn ids(&self) -> Vec<Id> {
        self.distinct.clone().unwrap_or_else(|| self.listed.iter().map(|square| square.1).collect())
    }

    /// `first` is the western quarter of the half: 0 or 2.
    fn half(&self, store: &Store, first: usize) -> Option<Self> {
        let level = self.level - 1;
        let top = self.top + ((first as i64 / 2) << level);
        if self.listed.len() <= MAX_LISTED {
            let mut listed = Vec::new();
            for &(left, id) in self.listed.iter() {
                let children = store.children(id);
                let both = [(left, children[first]), (left + (1 << level), children[first + 1])];
                listed.extend(both.into_iter().filter(|square| square.1 != EMPTY));
            }
            return Self::finely_listed(level, top, listed);
        }
        let mut listing = BandListing { store, level, top, listed: Vec::new(), empty_here: FxHashSet::default() };
        if self.listed.iter().all(|&square| listing.add(square, self.listed_level)) {
            return Self::finely_listed(level, top, listing.listed);
        }
        let mut ids: Vec<Id> =
            self.ids().into_iter().flat_map(|id| [0, 1].map(|at| store.children(id)[first + at])).collect();
        ids.retain(|&id| id != EMPTY);
        ids.sort_unstable();
        ids.dedup();
        (!ids.is_empty()).then(|| Self { level, top, listed: Rc::clone(&self.listed), distinct: Some(ids), ..*self })
    }
}

/// The iterator of [`Store::leaf_rows`].
pub struct LeafRows<'a> {
    store: &'a Store,
    /// The bands still to be read, with the next one last. While `rows` has any, the last is a band of leaves.
    bands: Vec<Band>,
    /// One bit for each row of the last band that has a live cell, and is not done.
    rows: u16,
    /// The number of listed squares that have been started in the present row. `parts` is what is left of the last.
    started: usize,
    parts: Vec<(i64, Id, u32)>,
}

impl Store {
    /// Lists by y and then x every leaf row with a live cell, and some with none. The tree must lie within 2^63 of the
    /// origin.
    pub fn leaf_rows(&self, tree: Tree) -> LeafRows<'_> {
        let [nw, ne, sw, se] = self.quadrants(tree);
        let band = |west: Square, east: Square| Band {
            level: west.level,
            top: west.y as i64,
            listed: vec![(west.x as i64, west.id), (east.x as i64, east.id)].into(),
            listed_level: west.level,
            distinct: None,
        };
        LeafRows { store: self, bands: vec![band(sw, se), band(nw, ne)], rows: 0, started: 0, parts: Vec::new() }
    }
}

impl LeafRows<'_> {
    fn find_leaves(&mut self) -> Option<()> {
        while let Some(band) = self.bands.pop_if(|band| band.level > LEAF_LEVEL) {
            self.bands.extend([2, 0].into_iter().filter_map(|first| band.half(self.store, first)));
        }
        for id in self.bands.last()?.ids() {
            (0..).zip(self.store.leaf(id)).for_each(|(row, cells)| self.rows |= u16::from(cells != 0) << row);
        }
        Some(())
    }
}

impl Iterator for LeafRows<'_> {
    type Item = LeafRow;

    fn next(&mut self) -> Option<LeafRow> {
        loop {
            if self.rows == 0 {
                self.find_leaves()?;
            }
            let band = self.bands.last()?;
            let Some((x, mut id, mut level)) = self.parts.pop().or_else(|| {
                self.started += 1;
                band.listed.get(self.started - 1).map(|&(x, id)| (x, id, band.listed_level))
            }) else {
                (self.started, self.rows) = (0, self.rows & (self.rows - 1));
                self.bands.pop_if(|_| self.rows == 0);
                continue;
            };
            while level > LEAF_LEVEL && id != EMPTY {
                level -= 1;
                let (children, first) = (self.store.children(id), ((band.top >> level) & 1) as usize * 2);
                self.parts.extend((children[first + 1] != EMPTY).then_some((
                    x + (1 << level),
                    children[first + 1],
                    level,
                )));
                id = children[first];
            }
            let (leaf, row) = (
                Square { id, level: LEAF_LEVEL, x: x.into(), y: band.top.into() },
                self.rows.trailing_zeros() as usize,
            );
            return Some(LeafRow { leaf, row, cells: self.store.leaf(id)[row] });
        }
    }
}
