//! Steps any rule on the 3×3 neighbourhood at one speed, by remembering its answers.

use super::patch::{Patch, PatchRule};
use crate::Rule;
use crate::rule::{Family, TruthTable};

const CACHE_BITS: u32 = 15;
const CELL_WORK: u64 = 2;
const MISS_WORK: u64 = 100;

/// A neighbourhood's first eight states; then its ninth, with the answer above it.
type CacheEntry = (u64, u16);

pub struct TransitionCache {
    family: Family,
    table: TruthTable,
    miss_work: u64,
    /// These masks keep the bytes that the rule looks at, in each row of a block.
    watched: [u32; 3],
    /// Each neighbourhood has one place. Zeros are right from the start, since empty space stays empty.
    cache: Vec<CacheEntry>,
}

/// A clone starts with nothing remembered.
impl Clone for TransitionCache {
    fn clone(&self) -> Self {
        Self { family: self.family.clone(), cache: Vec::new(), ..*self }
    }
}

impl TransitionCache {
    pub fn new(rule: &Rule, family: &Family) -> Self {
        let is_watched = |place: usize| family.watched() & (256 >> place) != 0;
        let row =
            |row: usize| (0..3).filter(|column| is_watched(3 * row + column)).map(|column| 255 << (8 * column)).sum();
        let miss_work = MISS_WORK + if let Family::File(file) = family { file.search_length() as u64 / 16 } else { 0 };
        Self {
            family: family.clone(),
            table: rule.phases()[0],
            miss_work,
            watched: [0, 1, 2].map(row),
            cache: Vec::new(),
        }
    }

    /// Makes room for [`next`](Self::next).
    pub fn prepare(&mut self) {
        self.cache.resize(1 << CACHE_BITS, (0, 0));
    }

    /// Returns a block's next state. Each of its rows is the low three bytes of a word. A miss adds to `work`.
    #[inline(always)]
    pub fn next(&mut self, rows: [u32; 3], work: &mut u64) -> u8 {
        let watched = |row: usize| u64::from(rows[row] & self.watched[row]);
        let (above, here, below) = (watched(0), watched(1), watched(2));
        let (first, ninth) = (above | here << 24 | below << 48, (below >> 16) as u8);
        let mixed = (first ^ below << 4).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (mixed >> (64 - CACHE_BITS)) as usize;
        match self.cache[place] {
            (known, rest) if known == first && rest as u8 == ninth => (rest >> 8) as u8,
            _ => {
                *work += self.miss_work;
                self.learn(place, first, ninth)
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, place: usize, first: u64, ninth: u8) -> u8 {
        let mut around = [ninth; 9];
        around[..8].copy_from_slice(&first.to_le_bytes());
        let next = self.family.next(&self.table, around);
        self.cache[place] = (first, u16::from_le_bytes([ninth, next]));
        next
    }
}

impl PatchRule for TransitionCache {
    fn reach(&self) -> (usize, usize) {
        (1, 1)
    }

    fn step(&mut self, Patch { states, width, height, .. }: Patch, next: &mut [u8]) -> u64 {
        self.prepare();
        let mut work = CELL_WORK * (width * height) as u64;
        for (y, next) in next.chunks_exact_mut(width).enumerate() {
            let [above, here, below] = [0, 1, 2].map(|row| states[(y + row) * (width + 2)..][..width + 3].windows(4));
            let word = bytemuck::pod_read_unaligned::<u32>;
            for (((next, above), here), below) in next.iter_mut().zip(above).zip(here).zip(below) {
                *next = self.next([word(above), word(here), word(below)], &mut work);
            }
        }
        work
    }
}
