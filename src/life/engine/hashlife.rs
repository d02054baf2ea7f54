//! Bill Gosper's HashLife: each distinct square's future is worked out once.

use crate::life::tree::{EMPTY, Full, Id, Leaf, Memo, Store, TILE_LEVEL, Tree};

/// The work of the table look-ups for one node.
const NODE_WORK: i64 = 300;
/// Above twice this level, the recursion is cut at each multiple of it, since a browser's stack is small.
const STAGE_LEVELS: u32 = 32;

/// Where the recursion ends: a block of four leaves.
pub trait Foot {
    /// A leaf's side is 16 cells, halved this many times.
    const COARSENESS: u32;

    /// The block's middle half, at most a quarter of its side in generations later. Takes the work done from `fuel`.
    fn step(&mut self, store: &Store, leaves: [Id; 4], generations: i64, odd: bool, fuel: &mut i64) -> Leaf;

    /// Its middle half as it is.
    fn middle(store: &Store, leaves: [Id; 4]) -> Leaf;
}

/// Why a leap did not finish. All that it worked out is remembered, so trying again goes on where it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfFuel,
    Full,
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// Leaps 2^`exponent` generations, and takes the work done from `fuel`. `odd` says that the leap starts on the second
/// of two alternating rules. Only a single generation may.
pub fn leap<F: Foot>(
    store: &mut Store,
    foot: &mut F,
    tree: Tree,
    exponent: u32,
    odd: bool,
    fuel: &mut i64,
) -> Result<Tree, Stop> {
    let mut hashlife = HashLife {
        store,
        foot,
        exponent: exponent + F::COARSENESS,
        odd,
        fuel: *fuel,
        leaves: [[0; 16]; 9],
        stage: 0,
        wanted: None,
    };
    let result = hashlife.leap(tree);
    *fuel = hashlife.fuel;
    result
}

struct HashLife<'a, F> {
    store: &'a mut Store,
    foot: &'a mut F,
    /// As if leaves were 16 cells a side.
    exponent: u32,
    odd: bool,
    /// The work still allowed.
    fuel: i64,
    leaves: [Leaf; 9],
    /// The level at which the present recursion began.
    stage: u32,
    /// A square at a cut, and its level, whose future must be known first.
    wanted: Option<(Id, u32)>,
}

impl<F: Foot> HashLife<'_, F> {
    fn leap(&mut self, tree: Tree) -> Result<Tree, Stop> {
        // A result is the root's middle half, so the pattern and all that it can reach must fit in that.
        let padded = self.store.padded(tree, (tree.level + 2).max(self.exponent + 3))?;
        let (mut pending, mut root) = (vec![(padded.root, padded.level)], EMPTY);
        while let Some(&(id, level)) = pending.last() {
            self.stage = level;
            match self.step_node(id, level) {
                Ok(future) => {
                    root = future;
                    pending.pop();
                }
                Err(stop) => pending.push(self.wanted.take().ok_or(stop)?),
            }
        }
        Ok(self.store.trimmed(Tree { root, level: padded.level - 1 })?)
    }

    fn short_leap_key(&self) -> u32 {
        1 + 2 * self.exponent + u32::from(self.odd)
    }

    fn is_full(&self, level: u32) -> bool {
        self.exponent + 2 >= level
    }

    #[inline(always)]
    fn recall(&self, id: Id, level: u32) -> Option<Id> {
        let known = if self.is_full(level) {
            self.store.memo(id, Memo::FullLeap)
        } else {
            self.store.memo(id, Memo::ShortLeap)
                * u32::from(self.store.memo(id, Memo::ShortLeapKey) == self.short_leap_key())
        };
        (known | u32::from(id == EMPTY)).checked_sub(1)
    }

    #[inline(always)]
    fn remember(&mut self, id: Id, level: u32, future: Id) {
        if self.is_full(level) {
            self.store.set_memo(id, Memo::FullLeap, future + 1);
        } else {
            self.store.set_memo(id, Memo::ShortLeap, future + 1);
            self.store.set_memo(id, Memo::ShortLeapKey, self.short_leap_key());
        }
    }

    /// The middle half of each square after the leap, or after 2^(level − 2) generations if that is sooner.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let (mut futures, mut unknown) = ([EMPTY; N], 0u32);
        for at in 0..N {
            let known = self.recall(squares[at], level);
            futures[at] = known.unwrap_or(EMPTY);
            unknown |= u32::from(known.is_none()) << at;
        }
        if unknown != 0 && level == TILE_LEVEL {
            self.step_blocks(&squares, unknown, &mut futures)?;
        } else {
            for at in set_bits(unknown) {
                futures[at] = self.step_node(squares[at], level)?;
            }
        }
        Ok(futures)
    }

    /// Steps the chosen blocks together, so that their leaves are fetched and stored together.
    #[inline(never)]
    fn step_blocks(&mut self, blocks: &[Id], chosen: u32, futures: &mut [Id]) -> Result<(), Full> {
        set_bits(chosen).for_each(|at| self.store.fetch(self.store.children(blocks[at])));
        let generations = 1 << (self.exponent.min(TILE_LEVEL - 2) - F::COARSENESS);
        let (mut ids, count) = ([EMPTY; 9], chosen.count_ones() as usize);
        for (leaf, at) in self.leaves.iter_mut().zip(set_bits(chosen)) {
            *leaf = self.foot.step(self.store, self.store.children(blocks[at]), generations, self.odd, &mut self.fuel);
        }
        self.store.add_leaves(&self.leaves[..count], &mut ids)?;
        for (id, at) in ids.into_iter().zip(set_bits(chosen)) {
            self.remember(blocks[at], TILE_LEVEL, id);
            futures[at] = id;
        }
        Ok(())
    }

    #[inline(never)]
    fn step_node(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        // An earlier square of the same batch may have been this one.
        if let Some(known) = self.recall(id, level) {
            return Ok(known);
        }
        if level.is_multiple_of(STAGE_LEVELS) && level > STAGE_LEVELS && level != self.stage {
            self.wanted = Some((id, level));
            return Err(Stop::OutOfFuel);
        }
        let [nw, ne, sw, se] = self.store.children(id);
        let (a, b, c, d) =
            (self.store.children(nw), self.store.children(ne), self.store.children(sw), self.store.children(se));
        let (north, south) = ([a[1], b[0], a[3], b[2]], [c[1], d[0], c[3], d[2]]);
        let (west, east) = ([a[2], a[3], c[0], c[1]], [b[2], b[3], d[0], d[1]]);
        let middle = [a[3], b[2], c[1], d[0]];
        // Nine overlapping squares give the first half of a full leap; a shorter one only takes their middles.
        let mut nine = [EMPTY; 9];
        if self.is_full(level) {
            let [north, west, middle, east, south] = self.store.join_all(&[north, west, middle, east, south])?;
            nine = self.futures([nw, north, ne, west, middle, east, sw, south, se], level - 1)?;
        } else {
            for (square, quarters) in nine.iter_mut().zip([a, north, b, west, middle, east, c, south, d]) {
                *square = self.middle(quarters, level - 1)?;
            }
        }
        let four_from = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        // If any of the four is new, it will read these, and they can be on their way meanwhile.
        self.store.fetch(four_from(0));
        self.store.fetch(four_from(4));
        self.store.fetch([nine[2], nine[6], EMPTY, EMPTY]);
        let four = self.store.join_all(&[four_from(0), four_from(1), four_from(3), four_from(4)])?;
        let four = self.futures(four, level - 1)?;
        let future = self.store.join(four)?;
        self.remember(id, level, future);
        self.fuel -= NODE_WORK;
        // Stopping only after storing a result means that every attempt makes progress, however little fuel it has.
        if self.fuel < 0 { Err(Stop::OutOfFuel) } else { Ok(future) }
    }

    /// The middle half of the square at `level` that has these quarters.
    #[inline(never)]
    fn middle(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Full> {
        if quarters == [EMPTY; 4] {
            Ok(EMPTY)
        } else if level == TILE_LEVEL {
            self.store.add_leaf(F::middle(self.store, quarters))
        } else {
            self.store.join([0, 1, 2, 3].map(|at| self.store.children(quarters[at])[3 - at]))
        }
    }
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
