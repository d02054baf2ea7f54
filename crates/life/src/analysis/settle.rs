//! Finds the first generation at which a pattern is only still lifes, oscillators and spaceships that never meet.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::Census;
use crate::{Error, Life, Pace, Snapshot};

/// The search gives up after this many generations, or sooner on a pattern that keeps growing.
pub const MAX_LIFESPAN: u64 = 1 << 22;
const MAX_WORK: u64 = 20_000_000_000;
/// A settled population must be seen to repeat within this many generations.
const MAX_POPULATION_PERIOD: usize = 128;

/// The answer of [`Life::settle`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Settled {
    /// The pattern settles, and the field is now at that generation.
    After {
        /// The generations that the pattern took to settle.
        lifespan: u64,
        /// The objects that the pattern left.
        census: Census,
    },
    /// The pattern had not settled after this many generations, where the field now is.
    NotWithin(u64),
}

impl Life {
    /// Runs until the pattern has settled, escaping spaceships notwithstanding.
    pub async fn settle(&mut self, pace: &Pace) -> Result<Settled, Error> {
        self.settle_within(MAX_WORK, pace).await
    }

    /// Like [`settle`](Self::settle), but gives up after this many generations, or at most [`MAX_LIFESPAN`].
    pub async fn settle_by(&mut self, max_generations: u64, pace: &Pace) -> Result<Settled, Error> {
        self.settle_bounded(max_generations.min(MAX_LIFESPAN), MAX_WORK, pace).await
    }

    /// Like [`settle`](Self::settle), but gives up after this much work.
    pub async fn settle_within(&mut self, max_work: u64, pace: &Pace) -> Result<Settled, Error> {
        self.settle_bounded(MAX_LIFESPAN, max_work, pace).await
    }

    /// The limit is counted in work, and the clock must not change the generation at which it is reached.
    async fn settle_bounded(&mut self, max_age: u64, max_work: u64, pace: &Pace) -> Result<Settled, Error> {
        let read_clock = self.set_reads_clock(false);
        let settled = self.run_until_settled(max_age, max_work, pace).await;
        self.set_reads_clock(read_clock);
        settled
    }

    async fn run_until_settled(&mut self, max_age: u64, max_work: u64, pace: &Pace) -> Result<Settled, Error> {
        if !self.rule().has_census() {
            let settled = Box::pin(self.two_state_copy()?.run_until_settled(max_age, max_work, pace)).await?;
            let (Settled::After { lifespan: age, .. } | Settled::NotWithin(age)) = settled;
            self.step_paced(age, pace).await?;
            return Ok(settled);
        }
        let work_before = self.total_work();
        let (mut unsettled, mut age) = ((self.snapshot(), 0), 0);
        let census = loop {
            if let Some(census) = self.lasting_census(pace).await? {
                break census;
            }
            if age >= max_age || self.total_work() - work_before > max_work {
                return Ok(Settled::NotWithin(age));
            }
            unsettled = (self.snapshot(), age);
            let further = age.max(64).min(max_age - age);
            self.step_paced(further, pace).await?;
            age += further;
        };
        Ok(Settled::After { lifespan: self.find_lifespan(unsettled, age, &census, pace).await?, census })
    }

    /// The pattern has settled by its present `age`, and had not before the `early` moment. Leaves the field at the
    /// generation that it returns.
    pub(super) async fn find_lifespan(
        &mut self,
        early: (Snapshot, u64),
        age: u64,
        census: &Census,
        pace: &Pace,
    ) -> Result<u64, Error> {
        let (mut unsettled, mut settled) = (early, (self.snapshot(), age));
        self.restore(&unsettled.0);
        if unsettled.1 == 0 && age > 0 && self.is_settled_as(census, pace).await? {
            return Ok(0);
        }
        while unsettled.1 + 1 < settled.1 {
            let middle = unsettled.1.midpoint(settled.1);
            self.restore(&unsettled.0);
            self.step_paced(middle - unsettled.1, pace).await?;
            let candidate = (self.snapshot(), middle);
            *if self.is_settled_as(census, pace).await? { &mut settled } else { &mut unsettled } = candidate;
        }
        self.restore(&settled.0);
        Ok(settled.1)
    }

    /// The population is quicker to check than the objects, so it goes first. Leaves the field as it was.
    async fn is_settled_as(&mut self, census: &Census, pace: &Pace) -> Result<bool, Error> {
        let (start, population) = (self.snapshot(), self.population());
        self.step_paced(census.period(), pace).await?;
        let is_the_same = self.population() == population;
        self.restore(&start);
        Ok(is_the_same && self.has_settled(census, pace).await?)
    }

    /// The census, if everything repeats and nothing is on course to collide. Leaves the field as it was.
    pub(super) async fn lasting_census(&mut self, pace: &Pace) -> Result<Option<Census>, Error> {
        let start = self.snapshot();
        let mut populations: Vec<BigUint> = Vec::new();
        for _ in 0..2 * MAX_POPULATION_PERIOD {
            populations.push(self.population());
            self.step_paced(1, pace).await?;
        }
        self.restore(&start);
        if !(1..=MAX_POPULATION_PERIOD).any(|period| populations[period..] == populations[..populations.len() - period])
        {
            return Ok(None);
        }
        self.whole_census(pace).await
    }

    /// Like [`lasting_census`](Self::lasting_census), for a pattern whose population is known to repeat.
    pub(super) async fn whole_census(&mut self, pace: &Pace) -> Result<Option<Census>, Error> {
        match self.survey(pace).await {
            Ok(survey) => Ok(Some(survey.census).filter(|census| census.unsettled == 0)),
            Err(Error::TooManyCells(_) | Error::TooWide) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
