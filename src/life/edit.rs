//! Changing cells: drawing, erasing, filling, and moving pieces of any size. A failed edit changes nothing.

use num_bigint::{BigInt, BigUint};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::geometry::Rect;
use super::tree::{Blend, Builder, Cells, Full, Layers, Store, Symmetry, Tree};
use super::{Error, Life, Rule, Snapshot};

/// The most cells that one random fill covers: 8192×8192.
pub const MAX_FILL_AREA: i128 = 1 << 26;

/// Cells lifted from a field, ready to be put down on that same field.
#[derive(Clone, Debug)]
pub struct Piece {
    /// With the top-left corner at the origin.
    cells: Cells,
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

    /// From what a `Bundling` made of one.
    pub(crate) fn from_bundled(snapshots: &[Snapshot], (place, width, height): (usize, i128, i128)) -> Self {
        Self { cells: snapshots[place].cells.clone(), width, height }
    }

    /// The only way to its cells, which in another field's store would be other cells.
    #[track_caller]
    pub(super) fn cells_in(&self, life: &Life) -> &Cells {
        assert!(self.belongs_to(life), "this piece belongs to another Life; copy that one's cells with `piece_from`");
        &self.cells
    }
}

impl Life {
    /// Makes cells live or dead. Those outside a bounded grid are ignored.
    pub fn set_cells(&mut self, cells: &[(i128, i128)], live: bool) -> Result<(), Error> {
        self.draw(cells, live.into())
    }

    /// The same in any state that the rule has.
    pub(crate) fn draw(&mut self, cells: &[(i128, i128)], state: u8) -> Result<(), Error> {
        let Some(&(left, top)) = cells.first() else { return Ok(()) };
        let near = |offset: i128| i64::try_from(offset).ok().filter(|offset| offset.unsigned_abs() < 1 << 62);
        let offsets: Option<Vec<_>> = cells.iter().map(|&(x, y)| near(x - left).zip(near(y - top))).collect();
        let offsets = offsets.ok_or(Error::TooWide)?;
        self.edit(|store, layers| {
            let mut builder = Builder::new(store);
            offsets.iter().try_for_each(|&(x, y)| builder.add_states(x, y, 1, state.max(1)))?;
            let drawn = builder.finish()?;
            let drawn = moved(store, drawn, left, top)?;
            if state > 0 { store.overlaid(&layers, &drawn) } else { without(store, layers, drawn.occupied) }
        })
    }

    /// Kills every cell.
    pub fn clear(&mut self) -> Result<(), Error> {
        self.edit(|_, _| Ok(Tree::EMPTY.into()))
    }

    /// Kills every cell in a rectangle.
    pub fn erase(&mut self, area: Rect) -> Result<(), Error> {
        self.edit(|store, layers| erased(store, layers, area))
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
        self.edit(|store, layers| {
            let (mut random, mut builder) = (Xoshiro256PlusPlus::seed_from_u64(seed), Builder::new(store));
            for y in 0..area.height() as i64 {
                for tile_x in 0..(width + 31) / 32 {
                    let columns = u32::MAX >> (32 - (width - tile_x * 32).min(32));
                    builder.add_word(tile_x, y, biased_word(&mut random, chance) & columns)?;
                }
            }
            let soup = builder.finish()?;
            let (soup, rest) = (moved(store, soup, area.left, area.top)?, erased(store, layers, area)?);
            store.overlaid(&rest, &soup)
        })
    }

    /// A copy of the cells in a rectangle.
    pub fn copy(&mut self, area: Rect) -> Result<Piece, Error> {
        let cells = self.now.cells.clone();
        self.make_piece(area.width(), area.height(), |store| {
            let inside = cells.layers().map(|tree| store.cropped(tree, area))?;
            moved(store, inside, -area.left, -area.top)
        })
    }

    /// A copy of all of another field's cells, in the states that [`set_rule`](Self::set_rule) would leave them in.
    pub fn piece_from(&mut self, other: &Self) -> Result<Piece, Error> {
        let area = other.bounds().map_or(Some(Rect::default()), |bounds| bounds.rect()).ok_or(Error::TooWide)?;
        let piece = self.make_piece(area.width(), area.height(), |store| {
            let copy = other.now.cells.layers().map(|tree| store.adopt(&other.store, tree))?;
            moved(store, copy, -area.left, -area.top)
        })?;
        Ok(Piece { cells: self.converted(&piece.cells, other.rule(), &self.now.rule.clone())?, ..piece })
    }

    /// A piece turned or mirrored.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    pub fn turned(&mut self, piece: &Piece, symmetry: Symmetry) -> Result<Piece, Error> {
        let cells = piece.cells_in(self);
        let (width, height, dx, dy) = match symmetry {
            Symmetry::FlipAcross => (piece.width, piece.height, piece.width, 0),
            Symmetry::FlipDown => (piece.width, piece.height, 0, piece.height),
            Symmetry::Rotate => (piece.height, piece.width, piece.height, 0),
        };
        self.make_piece(width, height, |store| {
            let turned = cells.layers().map(|tree| store.transformed(tree, symmetry))?;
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
        let cells = piece.cells_in(self);
        self.make_piece(piece.width, piece.height, |store| cells.layers().map(|tree| store.cropped(tree, area)))
    }

    /// The number of a piece's cells outside a rectangle, which is counted from the piece's corner.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    #[doc(hidden)]
    pub fn count_outside(&mut self, piece: &Piece, area: Rect) -> Result<BigUint, Error> {
        let whole = piece.cells_in(self).tree();
        let inside = self.cropped(piece, area)?.cells.tree();
        Ok(self.store.population(whole) - self.store.population(inside))
    }

    /// Adds a piece's cells that are not 0, with its top-left corner at `(x, y)`.
    ///
    /// # Panics
    ///
    /// If the piece does not [belong to](Piece::belongs_to) this field.
    #[track_caller]
    pub fn paste(&mut self, piece: &Piece, x: i128, y: i128) -> Result<(), Error> {
        let pasted = self.within_rule(piece.cells_in(self))?;
        self.edit(|store, layers| {
            let placed = moved(store, pasted.layers(), x, y)?;
            store.overlaid(&layers, &placed)
        })
    }

    /// Takes over another field's cells, rule, generation and description. Snapshots of this one stay valid.
    pub fn replace_with(&mut self, other: &Self) -> Result<(), Error> {
        // What was learnt about the old pattern would otherwise pile up until the budget was full.
        self.store.tidy();
        let cells = self.make(|store| other.now.cells.layers().map(|tree| store.adopt(&other.store, tree)))?;
        self.restore(&Snapshot { cells, ..other.snapshot() });
        Ok(())
    }

    /// An independent copy with its own budget: of everything, or of one rectangle on an unbounded plane.
    pub fn fork(&mut self, area: Option<Rect>, budget: usize) -> Result<Self, Error> {
        let mut fork = Self::with_budget(Rule::default(), budget);
        let whole = self.now.clone();
        if let Some(area) = area {
            self.now.cells = self.make(|store| whole.cells.layers().map(|tree| store.cropped(tree, area)))?;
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
        let cells = self.within_rule(&piece.cells)?;
        self.fork_at(&Snapshot { cells, rule, info: Default::default(), ..self.snapshot() })
    }

    fn make_piece(
        &mut self,
        width: i128,
        height: i128,
        make: impl FnMut(&mut Store) -> Result<Layers, Full>,
    ) -> Result<Piece, Error> {
        Ok(Piece { cells: self.make(make)?, width, height })
    }
}

fn moved(store: &mut Store, layers: Layers, dx: i128, dy: i128) -> Result<Layers, Full> {
    layers.map(|tree| store.translated(tree, &BigInt::from(dx), &BigInt::from(dy)))
}

fn without(store: &mut Store, layers: Layers, cells: Tree) -> Result<Layers, Full> {
    layers.map(|tree| store.blended(tree, cells, Blend::Remove))
}

fn erased(store: &mut Store, layers: Layers, area: Rect) -> Result<Layers, Full> {
    let inside = store.cropped(layers.occupied, area)?;
    without(store, layers, inside)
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
