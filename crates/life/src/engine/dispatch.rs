//! Picks the engine for a rule.
//!
//! | Family | A generation at a time | Leaps |
//! |---|---|---|
//! | Two states on the 3×3 neighbourhood | Tiles of bits | HashLife |
//! | Generations, History | The same tiles, with bit planes beside them | HashLife over bytes |
//! | Super and Investigator, with few marks | The same tiles, put right around each mark | HashLife over bytes |
//! | Rule files; Super and Investigator with many marks | Tiles of bytes, through a decision tree | HashLife over bytes |
//! | Larger than Life | Tiles of bytes, through sums of differences | None |

use super::families::{ByteHashLife, ByteTiles, LargerStepper, PlaneTileLoader, SharedTree};
use super::hashlife::LeapError;
use super::two_state::TwoStateEngine;
use super::working_copy::WorkingCopy;
use crate::rule::Family;
use crate::tree::{Cells, Full, Store};
use crate::{Rule, Snapshot};

/// Steps one rule.
pub enum Engine {
    TwoState(TwoStateEngine),
    /// More than two states on the 3×3 neighbourhood.
    MultiState(Option<PlaneTileLoader>, ByteHashLife),
    Larger(LargerStepper),
}

impl Engine {
    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            None => Self::TwoState(TwoStateEngine::new(rule)),
            Some(Family::Larger(larger)) => Self::Larger(LargerStepper::new(larger)),
            Some(family) => Self::MultiState(
                PlaneTileLoader::of(rule, family),
                ByteHashLife::new(SharedTree::new(rule, family), rule.states()),
            ),
        }
    }

    /// Makes a working copy in at most `room` bytes. `tiles` is the number of occupied tiles of 32×32 cells.
    pub fn load(
        &self,
        store: &mut Store,
        now: &Snapshot,
        tiles: f64,
        room: usize,
    ) -> Result<Box<dyn WorkingCopy>, Full> {
        Ok(match self {
            Self::TwoState(engine) => Box::new(engine.load(store, now, tiles, room)?),
            Self::MultiState(planes, hashlife) => {
                match planes.as_ref().map_or(Ok(None), |planes| planes.load(&hashlife.rule, store, now, tiles, room))? {
                    Some(copy) => copy,
                    None => Box::new(ByteTiles::load(hashlife.rule.clone(), store, now, tiles, room)?),
                }
            }
            Self::Larger(stepper) => Box::new(ByteTiles::load(stepper.clone(), store, now, tiles, room)?),
        })
    }

    /// About the work of one generation, for a tile that is awake.
    pub fn tile_work(&self) -> f64 {
        match self {
            Self::TwoState(engine) => engine.tile_work(),
            Self::MultiState(Some(_), _) => 100.0,
            _ => 2000.0,
        }
    }

    /// Whether it steps tiles of bits, at least while there are few marks.
    pub fn has_kernel(&self) -> bool {
        matches!(self, Self::TwoState(_) | Self::MultiState(Some(_), _))
    }

    pub fn can_leap(&self) -> bool {
        !matches!(self, Self::Larger(_))
    }

    /// Returns the cells 2^`exponent` generations on, on an unbounded field. Takes the work done from `fuel`.
    pub fn leap(
        &mut self,
        store: &mut Store,
        now: &Snapshot,
        exponent: u32,
        fuel: &mut i64,
    ) -> Result<Cells, LeapError> {
        match self {
            Self::TwoState(engine) => engine.leap(store, now, exponent, fuel),
            Self::MultiState(_, hashlife) => hashlife.leap(store, &now.cells, exponent, fuel),
            Self::Larger(_) => Err(LeapError::Full),
        }
    }
}
