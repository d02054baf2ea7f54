//! The engines for rules with more states or a longer range.
//!
//! | Family | A generation at a time | Leaps |
//! |---|---|---|
//! | Generations, History | The two-state tiles, with bit planes beside them | HashLife over states |
//! | Super, Investigator, rule files | Tiles of bytes, through a cache of the rule's answers | The same |
//! | Larger than Life | Tiles of bytes, through sums of differences | None |

mod answers;
mod area;
mod bit_planes;
mod byte_tiles;
mod counting;
mod leaps;
mod patch;
mod stencil;

use super::hashlife::Stop;
use super::interface::{Engine, WorkingCopy};
use crate::rule::Family;
use crate::tree::{Cells, Full, Store};
use crate::{Rule, Snapshot};
use answers::Answers;
use bit_planes::BitPlanes;
use byte_tiles::ByteTiles;
use counting::Counting;
use leaps::Leaps;

pub fn engine_for(rule: &Rule, family: &Family) -> Box<dyn Engine> {
    if let Family::Larger(larger) = family {
        return Box::new(Counting::new(larger));
    }
    let answers = Answers::new(rule, family);
    Box::new(Nearby {
        bit_planes: BitPlanes::of(rule, family),
        leaps: Leaps::new(answers.clone(), rule.states()),
        answers,
    })
}

/// For any rule on the 3×3 neighbourhood.
struct Nearby {
    bit_planes: Option<BitPlanes>,
    answers: Answers,
    leaps: Leaps,
}

impl Engine for Nearby {
    fn load(
        &mut self,
        store: &mut Store,
        now: &Snapshot,
        tiles: f64,
        room: usize,
    ) -> Result<Box<dyn WorkingCopy>, Full> {
        match self.bit_planes.as_ref().map(|planes| planes.load(store, now, tiles, room)).transpose()?.flatten() {
            Some(copy) => Ok(copy),
            None => Ok(Box::new(ByteTiles::load(self.answers.clone(), store, now, tiles, room)?)),
        }
    }

    fn can_leap(&self) -> bool {
        true
    }

    fn leap(&mut self, store: &mut Store, now: &Snapshot, exponent: u32, fuel: &mut i64) -> Result<Cells, Stop> {
        self.leaps.leap(store, &now.cells, exponent, fuel)
    }
}

impl Engine for Counting {
    fn load(
        &mut self,
        store: &mut Store,
        now: &Snapshot,
        tiles: f64,
        room: usize,
    ) -> Result<Box<dyn WorkingCopy>, Full> {
        Ok(Box::new(ByteTiles::load(self.clone(), store, now, tiles, room)?))
    }

    fn can_leap(&self) -> bool {
        false
    }

    fn leap(&mut self, _: &mut Store, _: &Snapshot, _: u32, _: &mut i64) -> Result<Cells, Stop> {
        Err(Stop::Full)
    }
}
