//! The open-addressed table that finds a square's id from its contents.
//!
//! Doubling millions of entries at once would keep a Pause waiting. So the new table is cleared a part at a time, and
//! then the squares move over a few at a time. Until they all have, a look-up that fails tries the old table too.

use std::hint::select_unpredictable;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::slot::{EMPTY, Full, HashProbe, ID_MASK, Id};

/// The number of entries that are cleared at a time.
const CLEARED_AT_ONCE: usize = 1 << 17;
const LARGE: usize = 1 << 21;

#[derive(Default)]
pub(super) struct HashTable {
    entries: Vec<u32>,
    /// The next table, which is twice as long, while it is being cleared.
    next: Vec<u32>,
    old: Vec<u32>,
    /// The ids that are still in `old`.
    pub unmoved: Range<usize>,
}

impl HashTable {
    /// `length` must be a power of two.
    pub fn new(length: usize) -> Self {
        Self { entries: vec![0; length], ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn is_large_and_doubling(&self) -> bool {
        self.next.len() + self.old.len() > 0 && self.entries.len() >= LARGE
    }

    /// The matching square, or else the vacancy that it would take.
    #[inline(always)]
    pub fn find(&self, probe: HashProbe, matches: impl Fn(Id) -> bool) -> Result<Id, HashProbe> {
        match find_in(&self.entries, probe, &matches) {
            Err(vacancy) if !self.old.is_empty() => find_in(&self.old, probe, &matches).or(Err(vacancy)),
            found => found,
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, (place, tag): HashProbe, id: Id) {
        self.entries[place] = tag | id;
    }

    /// The first square with the right tag among a few places, or else the empty one.
    #[inline(always)]
    pub fn guess(&self, (start, tag): HashProbe) -> Id {
        let Some(&[a, b, c]) = self.entries.windows(3).nth(start & (self.entries.len() - 1)) else { return EMPTY };
        // Without its tag, a matching entry is an id, and any other is larger.
        let or_else = |entry: u32, other: Id| select_unpredictable(entry ^ tag <= ID_MASK, entry ^ tag, other);
        or_else(a, or_else(b, or_else(c, EMPTY)))
    }

    /// Clears a part of the next table, and changes to it if that was the last. All ids are below `slots`.
    pub fn go_on_doubling(&mut self, slots: usize, probe_of: impl Fn(usize) -> Option<HashProbe>) -> Result<(), Full> {
        let (length, cleared) = (2 * self.entries.len(), self.next.len());
        self.next.try_reserve_exact(length - cleared).or(Err(Full))?;
        self.next.resize(length.min(cleared + CLEARED_AT_ONCE), 0);
        if self.next.len() == length {
            self.move_over(usize::MAX, probe_of);
            self.old = std::mem::replace(&mut self.entries, std::mem::take(&mut self.next));
            self.unmoved = 0..slots;
        }
        Ok(())
    }

    pub fn put_off_doubling(&mut self) {
        self.next = Vec::new();
    }

    /// Moves up to this many squares out of the old table.
    pub fn move_over(&mut self, most: usize, probe_of: impl Fn(usize) -> Option<HashProbe>) {
        let end = self.unmoved.end.min(self.unmoved.start.saturating_add(most));
        for id in std::mem::replace(&mut self.unmoved.start, end)..end {
            self.enter(id as Id, probe_of(id));
        }
        if self.unmoved.is_empty() {
            self.old = Vec::new();
        }
    }

    /// Takes out all squares but those reached, from `next` on, for about this much work. Returns the work done, and
    /// whether that was all.
    pub fn remove_unreached(
        &mut self,
        reached: &FixedBitSet,
        next: &mut usize,
        fuel: u64,
        probe_of: impl Fn(usize) -> Option<HashProbe>,
    ) -> (u64, bool) {
        const PLACE_WORK: u64 = 5;
        const REENTRY_WORK: u64 = 50;
        let (mask, mut work, mut follows_gap) = (self.entries.len() - 1, 0, false);
        loop {
            let entry = self.entries[*next & mask];
            // Look-ups go on to an empty place, so only there is the table in order again. That may be round the end.
            if entry == 0 && (*next > mask || (work >= fuel && work > 0)) {
                return (work, *next > mask);
            }
            let id = entry & ID_MASK;
            if entry == 0 {
                follows_gap = false;
            } else if !reached.contains(id as usize) {
                (self.entries[*next & mask], follows_gap) = (0, true);
            } else if follows_gap {
                self.entries[*next & mask] = 0;
                self.enter(id, probe_of(id as usize));
                work += REENTRY_WORK;
            }
            (*next, work) = (*next + 1, work + PLACE_WORK);
        }
    }

    #[inline(always)]
    fn enter(&mut self, id: Id, probe: Option<HashProbe>) {
        let (Some((mut place, tag)), mask) = (probe, self.entries.len() - 1) else { return };
        while self.entries[place & mask] != 0 {
            place += 1;
        }
        self.entries[place & mask] = tag | id;
    }
}

#[inline(always)]
fn find_in(entries: &[u32], (start, tag): HashProbe, matches: &impl Fn(Id) -> bool) -> Result<Id, HashProbe> {
    let mask = entries.len() - 1;
    let mut place = start & mask;
    loop {
        let entry = entries[place];
        if entry == 0 {
            return Err((place, tag));
        }
        if entry & !ID_MASK == tag && matches(entry & ID_MASK) {
            return Ok(entry & ID_MASK);
        }
        place = (place + 1) & mask;
    }
}
