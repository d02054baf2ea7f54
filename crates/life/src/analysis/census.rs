//! Names and counts the objects in a settled pattern.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::islands::{self, Cell};
use super::{Identity, Kind, extent};
use crate::{Error, Life, Pace, Rect, Topology, library};

/// The most live cells that a census takes on.
const MAX_CELLS: u64 = 1 << 20;
/// Objects are watched for two whole periods, and for each of these lengths in turn until all are known.
pub const WATCH_LENGTHS: [u64; 5] = [8, 32, 128, 512, 2048];
/// No further watch starts if it would follow more cells than this in all.
const MAX_CELL_GENERATIONS: u64 = 1 << 23;
const SCRATCH_BUDGET: usize = 32 << 20;

/// One kind of object, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CensusEntry {
    /// What the object is. It always has an apgcode.
    pub identity: Identity,
    /// The number of such objects.
    pub count: u32,
}

/// The answer of [`Life::census`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// The kinds of object, with the commonest first.
    pub entries: Vec<CensusEntry>,
    /// The number of groups of cells that do not repeat, or not soon enough to be seen.
    pub unsettled: u32,
}

/// A census, and where its objects are.
#[derive(Default)]
pub struct LocatedCensus {
    pub census: Census,
    /// The objects' places, by apgcode. An object across a seam has a rectangle for each of its cells.
    pub places: FxHashMap<String, Vec<Rect>>,
    /// The number of cells that are in no known object.
    unknown_cells: usize,
}

impl Census {
    fn counts(&self) -> impl Iterator<Item = (&Option<String>, u32)> {
        self.entries.iter().map(|entry| (&entry.identity.apgcode, entry.count))
    }

    /// Generations after which every object is in the same phase again.
    pub(super) fn period(&self) -> u64 {
        let periods = self.entries.iter().filter_map(|entry| entry.identity.kind.period());
        periods.fold(1, |all, period| num_integer::lcm(all, period).min(1 << 32))
    }
}

impl Life {
    /// The still lifes, oscillators and spaceships that the pattern is made of.
    pub fn census(&mut self) -> Result<Census, Error> {
        Ok(Pace::finish(async |pace| self.survey(pace).await)?.census)
    }

    /// The census, and where each object is.
    pub async fn survey(&mut self, pace: &Pace) -> Result<LocatedCensus, Error> {
        if self.rule().family().is_some() {
            return Box::pin(self.two_state_copy()?.survey(pace)).await;
        }
        let population = self.listable_population(MAX_CELLS)?;
        let mut survey = self.survey_over(WATCH_LENGTHS[0], pace).await?;
        for generations in
            WATCH_LENGTHS[1..].iter().filter(|&generations| generations * population <= MAX_CELL_GENERATIONS)
        {
            if survey.unknown_cells == 0 {
                break;
            }
            // A longer watch finds longer periods, but lets something still active swallow more of its surroundings.
            let longer = self.survey_over(*generations, pace).await?;
            if longer.unknown_cells < survey.unknown_cells {
                survey = longer;
            }
        }
        Ok(survey)
    }

    /// Whether the pattern is made of just these objects.
    pub(super) async fn has_census(&mut self, census: &Census, pace: &Pace) -> Result<bool, Error> {
        let longest_period = census.entries.iter().filter_map(|entry| entry.identity.kind.period()).max().unwrap_or(1);
        let watch = WATCH_LENGTHS.into_iter().find(|&generations| generations >= 2 * longest_period);

        let found = self.survey_over(watch.unwrap_or(WATCH_LENGTHS[4]), pace).await?.census;
        Ok(found.unsettled == 0 && found.counts().eq(census.counts()))
    }

    /// Replaces the cells with these, and gives their kind and apgcode.
    pub(crate) async fn classify_instead(
        &mut self,
        shape: &[Cell],
        odd: bool,
        max_period: u64,
        pace: &Pace,
    ) -> Result<(Kind, Option<String>), Error> {
        self.clear()?;
        self.set_cells(&shape.iter().map(|&(x, y)| (x.into(), y.into())).collect::<Vec<_>>(), true)?;
        self.set_generation(u8::from(odd).into());
        self.classify(max_period, pace).await
    }

    async fn survey_over(&mut self, generations: u64, pace: &Pace) -> Result<LocatedCensus, Error> {
        let (rule, odd) = (self.rule().clone(), self.generation().bit(0));
        let limits = (generations, 4 * self.listable_population(MAX_CELLS)? as usize + 1000);
        let cells = if rule.topology().is_bounded() { self.cells()? } else { self.shape()? };
        let Some(islands) = islands::separate(&cells, &rule, odd, limits, pace).await else {
            let census = Census { entries: Vec::new(), unsettled: 1 };
            return Ok(LocatedCensus { census, unknown_cells: cells.len(), ..LocatedCensus::default() });
        };
        let bounds = self.bounds().and_then(|bounds| bounds.rect());
        let corner = if rule.topology().is_bounded() { Some(Rect::default()) } else { bounds };
        let mut shapes = FxHashMap::<Vec<Cell>, (u32, Vec<Rect>)>::default();
        for island in islands {
            let shape = islands::normalised(island.clone(), &rule);
            let is_whole = extent(shape.iter().copied()).1 == extent(island.iter().copied()).1;
            let (count, places) = shapes.entry(shape).or_default();
            *count += 1;
            for part in island.chunks(if is_whole { island.len() } else { 1 }) {
                let ((x, y), [width, height]) = extent(part.iter().copied());
                let place = Rect::new(x.into(), y.into(), width.into(), height.into());
                places.extend(corner.map(|corner| place.moved(corner.left, corner.top)));
            }
            pace.spend(1000).await;
        }

        let mut alone = Self::with_budget(rule.with_topology(Topology::default()), SCRATCH_BUDGET);
        let (mut objects, mut unsettled, mut unknown_cells) = (BTreeMap::new(), 0, 0);
        let mut places = FxHashMap::<String, Vec<Rect>>::default();
        for (shape, (count, own_places)) in shapes {
            match alone.classify_instead(&shape, odd, generations / 2, pace).await? {
                (kind, Some(apgcode)) => {
                    places.entry(apgcode.clone()).or_default().extend(own_places);
                    objects.entry(apgcode).or_insert((without_heading(kind), 0)).1 += count;
                }
                _ => (unsettled, unknown_cells) = (unsettled + count, unknown_cells + shape.len() * count as usize),
            }
        }
        let entry = |(apgcode, (kind, count)): (String, _)| {
            let identity = Identity { kind, entry: library::find(&rule, &apgcode), apgcode: Some(apgcode) };
            CensusEntry { identity, count }
        };
        let mut entries: Vec<_> = objects.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| Reverse(entry.count));
        Ok(LocatedCensus { census: Census { entries, unsettled }, places, unknown_cells })
    }
}

/// Spaceships of one kind are counted together, whichever way they fly.
fn without_heading(kind: Kind) -> Kind {
    match kind {
        Kind::Spaceship { period, dx, dy } => {
            Kind::Spaceship { period, dx: dx.abs().max(dy.abs()), dy: dx.abs().min(dy.abs()) }
        }
        other => other,
    }
}
