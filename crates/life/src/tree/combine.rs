//! Making one tree from two, from a tree and a rectangle, or from a tree and some tiles.

use rustc_hash::FxHashMap;

use super::fold::{FoldStep, fold};
use super::{EMPTY, Full, Id, LEAF_LEVEL, Square, Store, TILE_LEVEL, Tree};
use crate::geometry::Rect;

/// What the second set of cells does to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CombineMode {
    Add,
    Remove,
    Replace,
}

/// A 32×32 square and its position, counted in tiles.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    pub x: i64,
    pub y: i64,
    pub id: Id,
}

impl Store {
    /// The node whose quarters are made by `quarter`, from 0 to 3.
    #[inline]
    pub fn join_with(&mut self, mut quarter: impl FnMut(&mut Self, usize) -> Result<Id, Full>) -> Result<Id, Full> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.join(quarters)
    }

    pub fn blended(&mut self, base: Tree, other: Tree, blend: CombineMode) -> Result<Tree, Full> {
        let level = base.level.max(other.level);
        let pair = (self.padded(base, level)?.root, self.padded(other, level)?.root);
        let root = self.blend_squares(pair, level, blend)?;
        self.trimmed(Tree { root, level })
    }

    fn blend_squares(&mut self, pair: (Id, Id), level: u32, blend: CombineMode) -> Result<Id, Full> {
        let open = |store: &mut Self, (base, other): (Id, Id), level| {
            Ok(match blend {
                CombineMode::Replace => FoldStep::Known(other),
                CombineMode::Add if base == EMPTY || base == other => FoldStep::Known(other),
                CombineMode::Remove if base == EMPTY || base == other => FoldStep::Known(EMPTY),
                _ if other == EMPTY => FoldStep::Known(base),
                _ if level == LEAF_LEVEL => {
                    let (base, other) = (store.leaf(base), store.leaf(other));
                    let row =
                        |y: usize| if blend == CombineMode::Add { base[y] | other[y] } else { base[y] & !other[y] };
                    FoldStep::Known(store.add_leaf(std::array::from_fn(row))?)
                }
                _ => {
                    FoldStep::Quarters(std::array::from_fn(|at| (store.children(base)[at], store.children(other)[at])))
                }
            })
        };
        fold(self, (pair, level), &mut FxHashMap::default(), open, |store, _, _, four| store.join(four))
    }

    /// Blends each tile into the square that it covers. No two may share a position.
    pub fn with_tiles(&mut self, tree: Tree, tiles: &mut [PlacedTile], blend: CombineMode) -> Result<Tree, Full> {
        let magnitude = |at: i64| at ^ (at >> 63);
        let furthest = tiles.iter().fold(0, |bits, tile| bits | magnitude(tile.x) | magnitude(tile.y));
        let tree = self.padded(tree, TILE_LEVEL + 1 + (64 - furthest.leading_zeros()))?;
        // At the root, the sign chooses the half; below it, one bit of the position does.
        let (children, mut groups) = (self.children(tree.root), split(tiles, |at| at >= 0));
        let root =
            self.join_with(|store, at| store.place_tiles(children[at], tree.level - 1, &mut *groups[at], blend))?;
        self.trimmed(Tree { root, ..tree })
    }

    fn place_tiles(&mut self, id: Id, level: u32, tiles: &mut [PlacedTile], blend: CombineMode) -> Result<Id, Full> {
        match tiles {
            [] => Ok(id),
            [tile, ..] if level == TILE_LEVEL => self.blend_squares((id, tile.id), level, blend),
            _ => {
                let bit = (level - 1 - TILE_LEVEL).min(63);
                let (children, mut groups) = (self.children(id), split(tiles, |at| (at >> bit) & 1 == 1));
                self.join_with(|store, at| store.place_tiles(children[at], level - 1, &mut *groups[at], blend))
            }
        }
    }

    /// Keeps only the cells inside `area`.
    pub fn cropped(&mut self, tree: Tree, area: Rect) -> Result<Tree, Full> {
        let (quadrants, mut done) = (self.quadrants(tree), FxHashMap::default());
        let root = self.join_with(|store, at| store.crop_square(quadrants[at], area, &mut done))?;
        self.trimmed(Tree { root, level: quadrants[0].level + 1 })
    }

    fn crop_square(&mut self, square: Square, area: Rect, done: &mut FxHashMap<(Id, Rect), Id>) -> Result<Id, Full> {
        let kept = square.rect().intersection(&area);
        if square.id == EMPTY || kept.is_empty() {
            return Ok(EMPTY);
        }
        if kept == square.rect() {
            return Ok(square.id);
        }
        let kept = kept.moved(-square.x, -square.y);
        if square.level == LEAF_LEVEL {
            let (leaf, columns) = (self.leaf(square.id), ((1u32 << kept.right) - (1 << kept.left)) as u16);
            let row = |y: usize| if (kept.top..kept.bottom).contains(&(y as i128)) { leaf[y] & columns } else { 0 };
            return self.add_leaf(std::array::from_fn(row));
        }
        if let Some(&id) = done.get(&(square.id, kept)) {
            return Ok(id);
        }
        let quarters = self.quarters(square);
        let id = self.join_with(|store, at| store.crop_square(quarters[at], area, done))?;
        done.insert((square.id, kept), id);
        Ok(id)
    }
}

/// Sorts tiles into quarters. `is_second` says whether a coordinate lies in the right or lower half.
fn split(tiles: &mut [PlacedTile], is_second: impl Fn(i64) -> bool) -> [&mut [PlacedTile]; 4] {
    fn halve(
        tiles: &mut [PlacedTile],
        is_second: impl Fn(&PlacedTile) -> bool,
    ) -> (&mut [PlacedTile], &mut [PlacedTile]) {
        let mut firsts = 0;
        for index in 0..tiles.len() {
            if !is_second(&tiles[index]) {
                tiles.swap(firsts, index);
                firsts += 1;
            }
        }
        tiles.split_at_mut(firsts)
    }
    let (north, south) = halve(tiles, |tile| is_second(tile.y));
    let ((nw, ne), (sw, se)) = (halve(north, |tile| is_second(tile.x)), halve(south, |tile| is_second(tile.x)));
    [nw, ne, sw, se]
}
