//! Gathers live cells that arrive in any order into a tree, with little memory besides the tree.

use rustc_hash::FxHashMap;

use super::long_runs::LongRun;
use super::{CombineMode, Full, Layers, PinnedTree, PlacedTile, Store, Tree, layer_bits};

/// Tiles are kept as plain bitmaps until there are this many.
const BATCH: usize = 8192;
/// A run of this length is not drawn tile by tile.
const LONG_RUN: u64 = 256;
const LONG_RUNS_IN_A_BATCH: usize = 2048;

pub struct TreeBuilder<'a> {
    store: &'a mut Store,
    occupied: LayerBuilder,
    planes: Vec<LayerBuilder>,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(store: &'a mut Store) -> Self {
        Self { store, occupied: LayerBuilder::default(), planes: Vec::new() }
    }

    /// Makes `length` cells live, rightwards from `(x, y)`.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Full> {
        self.occupied.add_run(self.store, x, y, length)
    }

    /// Gives `length` cells any state, rightwards from `(x, y)`. No cell may be given two states.
    pub fn add_states(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Full> {
        let bits = layer_bits(state);
        for bit in (0..8).filter(|bit| (bits >> (bit + 1)) & 1 == 1) {
            self.planes.resize_with(self.planes.len().max(bit + 1), LayerBuilder::default);
            self.planes[bit].add_run(self.store, x, y, length)?;
        }
        self.add_run(x, y, length * u64::from(bits & 1))
    }

    /// Makes live the set bits of `cells`, in row `y` of the tiles at `tile_x`.
    #[inline]
    pub fn add_word(&mut self, tile_x: i64, y: i64, cells: u32) -> Result<(), Full> {
        self.occupied.add_word(self.store, tile_x, y, cells)
    }

    pub fn finish(mut self) -> Result<Layers, Full> {
        let mut layers = Layers::from(self.occupied.finish(self.store)?);
        layers.planes = self.planes.iter_mut().map(|plane| plane.finish(self.store)).collect::<Result<_, _>>()?;
        Ok(layers)
    }
}

#[derive(Default)]
struct LayerBuilder {
    /// The cells of earlier batches.
    built: Option<PinnedTree>,
    places: FxHashMap<(i64, i64), usize>,
    bitmaps: Vec<[u32; 32]>,
    long_runs: Vec<LongRun>,
    /// The row of 32 cells that is being filled: the tile's x, the cell's y, and the cells so far.
    word: (i64, i64, u32),
}

impl LayerBuilder {
    #[inline]
    fn add_run(&mut self, store: &mut Store, mut x: i64, y: i64, mut length: u64) -> Result<(), Full> {
        if length >= LONG_RUN {
            self.long_runs.push(LongRun { left: x.into(), right: i128::from(x) + i128::from(length), y: y.into() });
            return if self.long_runs.len() == LONG_RUNS_IN_A_BATCH {
                self.store_batch(store).map(drop)
            } else {
                Ok(())
            };
        }
        while length > 0 {
            let taken = length.min(32 - (x & 31) as u64);
            self.add_word(store, x >> 5, y, (((1u64 << taken) - 1) << (x & 31)) as u32)?;
            x += taken as i64;
            length -= taken;
        }
        Ok(())
    }

    #[inline]
    fn add_word(&mut self, store: &mut Store, tile_x: i64, y: i64, cells: u32) -> Result<(), Full> {
        if (tile_x, y) != (self.word.0, self.word.1) {
            self.store_word(store)?;
            self.word = (tile_x, y, 0);
        }
        self.word.2 |= cells;
        Ok(())
    }

    fn finish(&mut self, store: &mut Store) -> Result<Tree, Full> {
        self.store_word(store)?;
        self.store_batch(store)
    }

    fn store_word(&mut self, store: &mut Store) -> Result<(), Full> {
        let (tile_x, y, cells) = self.word;
        if cells == 0 {
            return Ok(());
        }
        if self.bitmaps.len() == BATCH {
            self.store_batch(store)?;
        }
        let index = *self.places.entry((tile_x, y >> 5)).or_insert_with(|| {
            self.bitmaps.push([0; 32]);
            self.bitmaps.len() - 1
        });
        self.bitmaps[index][(y & 31) as usize] |= cells;
        Ok(())
    }

    /// Returns all cells so far.
    fn store_batch(&mut self, store: &mut Store) -> Result<Tree, Full> {
        let built = self.built.as_ref().map_or(Tree::EMPTY, PinnedTree::tree);
        let tree = store.with_room(|store| {
            let mut tiles = Vec::with_capacity(self.places.len());
            for (&(x, y), &index) in &self.places {
                let rows = &self.bitmaps[index];
                let leaf =
                    |quarter: usize| std::array::from_fn(|y| (rows[quarter / 2 * 16 + y] >> (quarter % 2 * 16)) as u16);
                tiles.push(PlacedTile { x, y, id: store.join_with(|store, quarter| store.add_leaf(leaf(quarter)))? });
            }
            let (tiled, of_long_runs) =
                (store.with_tiles(built, &mut tiles, CombineMode::Add)?, store.of_long_runs(&self.long_runs)?);
            store.blended(tiled, of_long_runs, CombineMode::Add)
        })?;
        self.built = Some(store.pin(tree));
        self.places.clear();
        self.bitmaps.clear();
        self.long_runs.clear();
        Ok(tree)
    }
}
