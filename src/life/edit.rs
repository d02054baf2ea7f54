//! Changing cells: drawing, erasing, filling, and moving pieces of any size. A failed edit changes nothing.

use num_bigint::{BigInt, BigUint};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::geometry::Rect;
use super::tree::{Blend, Builder, Full, Pinned, Store, Symmetry, Tree};
use super::{Error, Life, Rule, Snapshot};

/// The most cells that one random fill covers: 8192×8192.
pub const MAX_FILL_AREA: i128 = 1 << 26;

/// Cells lifted from a field, ready to be put down on that same field.
#[derive(Clone, Debug)]
pub struct Piece {
    /// With the top-left corner at the origin.
    cells: Pinned,
    /// The number of columns.
    pub width: i128,
    /// The number of rows.
    pub height: i128,
}

impl Piece {
    /// Whether this field can use it: it was made there, or has no live cell. [`Life::piece_from`] makes a piece of
    /// another field's cells.
    pub fn belongs_to(&self, life: &Life) -> bool {
        self.cells.belongs_to(&life.store)
    }

    /// The only way to its cells, which in another field's store would be other cells.
    #[track_caller]
    pub(super) fn tree_in(&self, life: &Life) -> Tree {
        assert!(self.belongs_to(life), "this piece belongs to another Life; copy that one's cells with `piece_from`");
        self.cells.tree()
    }
}

impl Life {
    /// Makes cells live or dead. Those outside a bounded grid are ignored.
    pub fn set_cells(&mut self, cells: &[(i128, i128)], live: bool) -> Result<(), Error> {
        let Some(&(left, top)) = cells.first() else { return Ok(()) };
        let near = |offset: i128| i64::try_from(offset).ok().filter(|offset| offset.unsigned_abs() < 1 << 62);
        let offsets: Option<Vec<_>> = cells.iter().map(|&(x, y)| near(x - left).zip(near(y - top))).collect();
        let offsets = offsets.ok_or(Error::TooWide)?;
        self.edit(|store, tree| {
            let mut builder = Builder::new(store);
            offsets.iter().try_for_each(|&(x, y)| builder.add_run(x, y, 1))?;
            let drawn = builder.finish()?;
            let drawn = moved(store, drawn, left, top)?;
            store.blended(tree, drawn, if live { Blend::Add } else { Blend::Remove })
        })
    }

    /// Kills every cell.
    pub fn clear(&mut self) -> Result<(), Error> {
        self.edit(|_, _| Ok(Tree::EMPTY))
    }

    /// Kills every cell in a rectangle.
    pub fn erase(&mut self, area: Rect) -> Result<(), Error> {
        self.edit(|store, tree| erased(store, tree, area))
    }

    /// Replaces a rectangle with random cells, `percent` of them live. The same seed gives the same cells.
    pub fn fill_random(&mut self, area: Rect, percent: u8, seed: u64) -> Result<(), Error> {
        let area = area.intersection(&self.rule().topology().grid());
        if area.is_empty() {
            return Ok(());
        }
        if area.width().saturating_mul(area.height()) > MAX_FILL_AREA {
            return Err(Error::FillTooLarge);
        }
        let (width, chance) = (area.width() as i64, u32::from(percent) * 256 / 100);
        self.edit(|store, tree| {
            let (mut random, mut builder) = (Xoshiro256PlusPlus::seed_from_u64(seed), Builder::new(store));
            for y in 0..area.height() as i64 {
                for tile_x in 0..(width + 31) / 32 {
                    let columns = u32::MAX >> (32 - (width - tile_x * 32).min(32));
                    builder.add_word(tile_x, y, biased_word(&mut random, chance) & columns)?;
                }
            }
            let soup = builder.finish()?;
            let (soup, rest) = (moved(store, soup, area.left, area.top)?, erased(store, tree, area)?);
            store.blended(rest, soup, Blend::Add)
        })
    }

    /// A copy of the cells in a rectangle.
    pub fn copy(&mut self, area: Rect) -> Result<Piece, Error> {
        let tree = self.tree();
        self.make_piece(area.width(), area.height(), |store| {
            let inside = store.cropped(tree, area)?;
            moved(store, inside, -area.left, -area.top)
        })
    }

    /// A copy of all of another field's cells.
    pub fn piece_from(&mut self, other: &Self) -> Result<Piece, Error> {
        let area = other.bounds().map_or(Some(Rect::default()), |bounds| bounds.rect()).ok_or(Error::TooWide)?;
        self.make_piece(area.width(), area.height(), |store| {
            let copy = store.adopt(&other.store, other.tree())?;
            moved(store, copy, -area.left, -area.top)
        })
    }

    /// A piece turned or mirrored.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    pub fn turned(&mut self, piece: &Piece, symmetry: Symmetry) -> Result<Piece, Error> {
        let tree = piece.tree_in(self);
        let (width, height, dx, dy) = match symmetry {
            Symmetry::FlipAcross => (piece.width, piece.height, piece.width, 0),
            Symmetry::FlipDown => (piece.width, piece.height, 0, piece.height),
            Symmetry::Rotate => (piece.height, piece.width, piece.height, 0),
        };
        self.make_piece(width, height, |store| {
            let turned = store.transformed(tree, symmetry)?;
            moved(store, turned, dx, dy)
        })
    }

    /// The part of a piece inside a rectangle, which is counted from the piece's corner.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    pub fn cropped(&mut self, piece: &Piece, area: Rect) -> Result<Piece, Error> {
        let tree = piece.tree_in(self);
        self.make_piece(piece.width, piece.height, |store| store.cropped(tree, area))
    }

    /// The number of a piece's cells outside a rectangle, which is counted from the piece's corner.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    #[doc(hidden)]
    pub fn count_outside(&mut self, piece: &Piece, area: Rect) -> Result<BigUint, Error> {
        let whole = piece.tree_in(self);
        let inside = self.cropped(piece, area)?.tree_in(self);
        Ok(self.store.population(whole) - self.store.population(inside))
    }

    /// Adds a piece's live cells, with its top-left corner at `(x, y)`.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    pub fn paste(&mut self, piece: &Piece, x: i128, y: i128) -> Result<(), Error> {
        let pasted = piece.tree_in(self);
        self.edit(|store, tree| {
            let placed = moved(store, pasted, x, y)?;
            store.blended(tree, placed, Blend::Add)
        })
    }

    /// Takes over another field's cells, rule, generation and description. Snapshots of this one stay valid.
    pub fn replace_with(&mut self, other: &Self) -> Result<(), Error> {
        // What was learnt about the old pattern would otherwise pile up until the budget was full.
        self.store.tidy();
        let tree = self.store.with_room(|store| store.adopt(&other.store, other.tree()))?;
        let mut snapshot = other.snapshot();
        snapshot.cells = self.store.pin(tree);
        self.restore(&snapshot);
        Ok(())
    }

    /// An independent copy with its own budget: of everything, or of one rectangle on an unbounded plane.
    pub fn fork(&mut self, area: Option<Rect>, budget: usize) -> Result<Self, Error> {
        let mut fork = Self::with_budget(Rule::default(), budget);
        let whole = self.now.clone();
        if let Some(area) = area {
            let inside = self.store.with_room(|store| store.cropped(whole.cells.tree(), area))?;
            self.now.cells = self.store.pin(inside);
            self.now.rule = whole.rule.with_topology(Default::default()).into();
            self.now.info = Default::default();
        }
        let copied = fork.replace_with(self);
        self.now = whole;
        copied.map(|()| fork)
    }

    /// An independent copy of one of this field's moments.
    pub(crate) fn fork_at(&mut self, moment: &Snapshot) -> Result<Self, Error> {
        let present = std::mem::replace(&mut self.now, moment.clone());
        let fork = self.fork(None, self.budget());
        self.now = present;
        fork
    }

    /// An independent copy of a piece, on an unbounded plane.
    pub(crate) fn fork_piece(&mut self, piece: &Piece) -> Result<Self, Error> {
        let rule = self.rule().with_topology(Default::default()).into();
        self.fork_at(&Snapshot { cells: piece.cells.clone(), rule, info: Default::default(), ..self.snapshot() })
    }

    fn make_piece(
        &mut self,
        width: i128,
        height: i128,
        make: impl FnMut(&mut Store) -> Result<Tree, Full>,
    ) -> Result<Piece, Error> {
        let tree = self.store.with_room(make)?;
        Ok(Piece { cells: self.store.pin(tree), width, height })
    }
}

fn moved(store: &mut Store, tree: Tree, dx: i128, dy: i128) -> Result<Tree, Full> {
    store.translated(tree, &BigInt::from(dx), &BigInt::from(dy))
}

fn erased(store: &mut Store, tree: Tree, area: Rect) -> Result<Tree, Full> {
    let inside = store.cropped(tree, area)?;
    store.blended(tree, inside, Blend::Remove)
}

/// 32 bits, each set with probability `chance / 256`: each binary digit of the chance halves it, or its complement.
fn biased_word(random: &mut impl RngCore, chance: u32) -> u32 {
    if chance >= 256 {
        return u32::MAX;
    }
    (0..8).fold(
        0,
        |word, digit| if (chance >> digit) & 1 == 1 { word | random.next_u32() } else { word & random.next_u32() },
    )
}
