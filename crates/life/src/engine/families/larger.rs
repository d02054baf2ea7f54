//! Steps Larger than Life. Counts wrap round in the narrowest type that tells all of them apart, so that a vector holds
//! as many as it can.

use std::ops::Range;
use std::sync::Arc;

use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::patch::{Patch, PatchRule};
use super::square::SquareStepper;
use super::stencil::{BORDER, PairSumLayer, Stencil, Term};
use crate::Lattice;
use crate::rule::Larger;

trait Count: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + bytemuck::Pod {
    fn wrapping_from(value: i64) -> Self {
        bytemuck::pod_read_unaligned(&value.to_le_bytes()[..size_of::<Self>()])
    }
}

impl<T: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + bytemuck::Pod> Count for T {}

/// A range of counts, as the first count and the number of further ones.
type Span = (i64, i64);

#[derive(Clone)]
pub struct LargerStepper {
    rule: Arc<Larger>,
    birth: Vec<Span>,
    survival: Vec<Span>,
    /// The bytes that one count takes.
    bytes: usize,
    /// The stencil for a cell whose `x + y` is even. On triangles, a second one serves the other cells.
    stencils: Arc<[Stencil]>,
    /// Whether the background is live, at even and at odd generations.
    background: [bool; 2],
    /// A small square with two states has a faster stepper of its own.
    square: Option<SquareStepper>,
    sums: Vec<u64>,
    terms: Terms,
}

impl LargerStepper {
    pub fn new(rule: &Arc<Larger>) -> Self {
        let heaviest = i64::from(rule.state_weights.iter().copied().max().unwrap_or(1));
        let extremes = (rule.extremes.0 * heaviest, rule.extremes.1 * heaviest);
        let bytes = [1, 2, 4].into_iter().find(|bytes| extremes.1 - extremes.0 < 1 << (8 * bytes)).unwrap_or(8);
        let reach = (rule.reach().0 as usize, rule.reach().1 as usize);
        let ways: &[i32] = if rule.lattice == Lattice::Triangular { &[1, -1] } else { &[1] };
        let stencils =
            ways.iter().map(|method| Stencil::new(reach, 16 / bytes, |x, y| rule.weight(x, y * method))).collect();
        let background = [rule.fills(false) && rule.fills(true), rule.fills(false)];
        let [birth, survival] = [&rule.birth, &rule.survival].map(|counts| {
            let possible = counts.iter().map(|span| (extremes.0.max(*span.start()), extremes.1.min(*span.end())));
            possible.filter(|(from, to)| from <= to).map(|(from, to)| (from, to - from)).collect()
        });
        let (sums, terms) = Default::default();
        Self {
            rule: Arc::clone(rule),
            birth,
            survival,
            bytes,
            stencils,
            background,
            square: SquareStepper::of(rule),
            sums,
            terms,
        }
    }

    /// Estimates the work for each cell of a generation at a long range, where few of the sums are in the cache.
    pub fn work_for_a_cell(&self) -> u64 {
        self.stencils.iter().map(|stencil| ((16 + stencil.terms.len()) * self.bytes / 4) as u64).sum()
    }

    /// `N` cells are worked on at a time. The sums are one long row, in which a step down is a step of one stride.
    /// Whatever a sum takes in from the border or from the end of the row before cancels in the terms.
    fn step_in<T: Count, const N: usize>(&mut self, patch: Patch, next: &mut [u8]) -> u64 {
        let ((across, down), stride) = (self.reach(), patch.stride);
        let (columns, rows) = (patch.width + 2 * across, patch.height + 2 * down);
        let mut storage = std::mem::take(&mut self.sums);
        let sheet = ((BORDER + rows) * stride + BORDER + 2 * N).next_multiple_of(N);
        let sheets = 1 + self.stencils.iter().map(|stencil| stencil.folds.len()).max().unwrap_or(0);
        storage.resize(storage.len().max(sheets * sheet * size_of::<T>() / 8), 0);
        let sums: &mut [T] = bytemuck::cast_slice_mut(&mut storage);
        let [is_inverted, is_next_inverted] =
            [patch.is_odd_generation, !patch.is_odd_generation].map(|odd| u8::from(self.background[usize::from(odd)]));
        let (past_last_state, mut work) = (self.rule.states as u8, 0);

        for (parity, stencil) in self.stencils.iter().enumerate() {
            self.weigh::<T, N>(patch.states, is_inverted, &mut sums[BORDER * stride + BORDER..]);
            // A round neighbourhood has terms in every column, and those of a column that counts for nothing cancel.
            let counted = if stencil.goes_by_columns() {
                counted_columns(&sums[BORDER * stride + BORDER..][..rows * stride], stride)
            } else {
                0..usize::MAX
            };
            stencil.passes.iter().for_each(|pass| accumulate::<T, N>(&mut sums[..sheet], pass.distance(stride)));
            for (number, fold) in (1..).zip(&stencil.folds) {
                let (earlier, rest) = sums.split_at_mut(number * sheet);
                fold_sheet::<T, N>(&earlier[fold.sheet * sheet..][..sheet], rest, stride, fold);
            }
            // A chunk that runs past the end of its row spoils the start of the next, so that is written later.
            for x in (0..patch.width).step_by(N).rev() {
                let is_needed = |term: &&Term| term.x + x < counted.end && term.x + x + N > counted.start;
                self.terms.set(stencil.terms.iter().filter(is_needed), stride, sheet);
                work += patch.height * N * (8 + self.terms.len()) * self.bytes / 50;
                for y in 0..patch.height {
                    let next = &mut next[y * patch.width + x..][..N];
                    let counts = self.terms.total::<T, N>(&sums[y * stride + x..]);
                    let (is_born, survives) = (among(&counts, &self.birth), among(&counts, &self.survival));
                    let (states, mut later) =
                        (first::<u8, N>(&patch.states[(y + down) * stride + across + x..]), [0; N]);
                    for at in 0..N {
                        let state = states[at] ^ is_inverted;
                        let stays = (mask(state == 0) & !is_born[at]) | (mask(state == 1) & survives[at]);
                        // A mask is minus one, so this ages each cell that does not stay as it is.
                        let state = state.wrapping_add(1).wrapping_add(stays);
                        later[at] = (state & !mask(state == past_last_state)) ^ is_next_inverted;
                    }
                    if parity == 1 {
                        let first_odd = (y + usize::from(!patch.is_odd_cell)) % 2;
                        let cells = next.iter_mut().zip(later).take(patch.width - x);
                        cells.skip(first_odd).step_by(2).for_each(|(next, later)| *next = later);
                    } else {
                        next.copy_from_slice(&later);
                    }
                }
            }
            work += columns * rows * (2 + stencil.passes.len() + stencil.folds.len()) * self.bytes / 50;
            // At a long range, most of the time goes into a margin that is far too large for the cache.
            work += (columns * rows - patch.width * patch.height) * self.bytes / 2;
        }
        self.sums = storage;
        work as u64
    }

    /// Writes what each cell counts for.
    #[inline(never)]
    fn weigh<T: Count, const N: usize>(&self, states: &[u8], is_inverted: u8, sums: &mut [T]) {
        for (sums, states) in sums.as_chunks_mut::<N>().0.iter_mut().zip(states.as_chunks::<N>().0) {
            if self.rule.state_weights.is_empty() {
                (0..N).for_each(|at| sums[at] = u8::from(states[at] == 1 ^ is_inverted).into());
            } else {
                (0..N).for_each(|at| sums[at] = self.rule.state_weight(states[at] ^ is_inverted).into());
            }
        }
    }
}

impl PatchRule for LargerStepper {
    fn reach(&self) -> (usize, usize) {
        let (across, down) = self.rule.reach();
        (across as usize, down as usize)
    }

    fn step(&mut self, patch: Patch, next: &mut [u8]) -> u64 {
        if let Some(square) = &self.square {
            return square.step(&patch, next);
        }
        match self.bytes {
            1 => self.step_in::<u8, 64>(patch, next),
            2 => self.step_in::<u16, 32>(patch, next),
            4 => self.step_in::<u32, 16>(patch, next),
            _ => self.step_in::<u64, 16>(patch, next),
        }
    }
}

/// The columns of the sums from the first to the last in which a cell counts for anything.
fn counted_columns<T: Count>(weights: &[T], stride: usize) -> Range<usize> {
    let mut merged = vec![T::zero(); stride];
    for row in weights.chunks_exact(stride) {
        merged.iter_mut().zip(row).for_each(|(merged, &weight)| *merged = *merged | weight);
    }
    let counts = |weight: &T| !weight.is_zero();
    BORDER + merged.iter().position(counts).unwrap_or(0)
        ..merged.iter().rposition(counts).map_or(0, |last| BORDER + last + 1)
}

/// Adds to each sum the one that is this far before it.
#[inline(never)]
fn accumulate<T: Count, const N: usize>(sums: &mut [T], distance: usize) {
    // A chunk must not overlap the one that is added to it.
    if (16..N).contains(&distance) {
        return accumulate::<T, 16>(sums, distance);
    } else if distance < N {
        return accumulate_singly(sums, distance);
    }
    for start in (distance..=sums.len() - N).step_by(N) {
        let (before, rest) = sums.split_at_mut(start);
        let (sums, earlier) = (&mut rest[..N], first::<T, N>(&before[start - distance..]));
        (0..N).for_each(|at| sums[at] = sums[at].wrapping_add(&earlier[at]));
    }
}

/// Adds to each sum the one that is this far before it, for a distance that is less than a vector.
fn accumulate_singly<T: Count>(sums: &mut [T], distance: usize) {
    for start in 0..distance {
        sums[start..].iter_mut().step_by(distance).fold(T::zero(), |total, sum| {
            *sum = sum.wrapping_add(&total);
            *sum
        });
    }
}

#[inline(never)]
fn fold_sheet<T: Count, const N: usize>(from: &[T], to: &mut [T], stride: usize, fold: &PairSumLayer) {
    let far = &from[(fold.down * stride).wrapping_add_signed(fold.across)..];
    let chunks = to.as_chunks_mut::<N>().0.iter_mut().zip(from.as_chunks::<N>().0.iter().zip(far.as_chunks::<N>().0));
    if fold.adds {
        chunks.for_each(|(to, (near, far))| (0..N).for_each(|at| to[at] = near[at].wrapping_add(&far[at])));
    } else {
        chunks.for_each(|(to, (near, far))| (0..N).for_each(|at| to[at] = near[at].wrapping_sub(&far[at])));
    }
}

/// A stencil's terms as distances into the sums, apart by what they take: most need no multiplication.
#[derive(Clone, Default)]
struct Terms {
    added: Vec<usize>,
    taken: Vec<usize>,
    weighted: Vec<(usize, i64)>,
}

impl Terms {
    fn set<'a>(&mut self, all: impl Iterator<Item = &'a Term>, stride: usize, sheet: usize) {
        self.added.clear();
        self.taken.clear();
        self.weighted.clear();
        for term in all {
            let place = term.sheet * sheet + term.y * stride + term.x;
            match term.weight {
                1 => self.added.push(place),
                -1 => self.taken.push(place),
                weight => self.weighted.push((place, weight)),
            }
        }
    }

    fn len(&self) -> usize {
        self.added.len() + self.taken.len() + self.weighted.len()
    }

    #[inline(always)]
    fn total<T: Count, const N: usize>(&self, sums: &[T]) -> [T; N] {
        let mut counts = [T::zero(); N];
        for &place in &self.added {
            let sums = first::<T, N>(&sums[place..]);
            (0..N).for_each(|at| counts[at] = counts[at].wrapping_add(&sums[at]));
        }
        for &place in &self.taken {
            let sums = first::<T, N>(&sums[place..]);
            (0..N).for_each(|at| counts[at] = counts[at].wrapping_sub(&sums[at]));
        }
        for &(place, weight) in &self.weighted {
            let (sums, weight) = (first::<T, N>(&sums[place..]), T::wrapping_from(weight));
            (0..N).for_each(|at| counts[at] = counts[at].wrapping_add(&sums[at].wrapping_mul(&weight)));
        }
        counts
    }
}

#[inline(always)]
fn first<T, const N: usize>(values: &[T]) -> &[T; N] {
    values.first_chunk().expect("a patch and its sums end in slack")
}

#[inline(always)]
fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}

/// 255 for each count that is in one of the spans.
#[inline(always)]
fn among<T: Count, const N: usize>(counts: &[T; N], spans: &[Span]) -> [u8; N] {
    let mut is_among = [0; N];
    for &(from, further) in spans {
        let [from, further] = [from, further].map(T::wrapping_from);
        (0..N).for_each(|at| is_among[at] |= mask(counts[at].wrapping_sub(&from) <= further));
    }
    is_among
}
