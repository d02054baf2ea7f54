//! Recognises a pattern that stays where it is, repeats, and sends out spaceships.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CensusEntry, Kind};
use crate::tree::{CombineMode, EMPTY};
use crate::{Error, Life, Pace, Rect};

/// How far beyond its first bounds the pattern is watched for a repeat.
const MARGIN: i128 = 8;
const MAX_WATCHED: u64 = 1 << 15;
/// Generations in which the first spaceships take shape and get clear.
const HEAD_START: u64 = 256;
/// The same output must be seen after each of these numbers of periods more.
const CHECKS: [u64; 2] = [2, 30];

/// A pattern that sends out spaceships for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gun {
    /// Generations until the gun itself repeats.
    pub period: u64,
    /// What it sends out in that time, by apgcode.
    pub emits: Vec<CensusEntry>,
}

impl Life {
    /// Watches for at most `generations`. Leaves the pattern at some later generation.
    pub(super) async fn find_gun(&mut self, generations: u64, pace: &Pace) -> Result<Option<Gun>, Error> {
        let can_be = self.rule().family().is_none() && !self.rule().topology().is_bounded();
        let Some(home) = self.bounds().and_then(|bounds| bounds.rect()).filter(|_| can_be) else { return Ok(None) };
        let Some(period) = self.period_within(home.grown(MARGIN), generations.min(MAX_WATCHED), pace).await? else {
            return Ok(None);
        };
        let mut emits = Vec::new();
        for periods in CHECKS {
            self.step_paced(HEAD_START + periods * period, pace).await?;
            let gained = self.gain_over(period, pace).await?;
            if gained.is_empty() || !(emits.is_empty() || emits == gained) {
                return Ok(None);
            }
            emits = gained;
        }
        Ok(Some(Gun { period, emits }))
    }

    /// Brent's method, on the cells in an area. `None` also if they come to rest.
    async fn period_within(&mut self, area: Rect, generations: u64, pace: &Pace) -> Result<Option<u64>, Error> {
        let (mut earlier, mut since) = (self.crop(&self.snapshot().cells, area)?, 0);
        for generation in 1..=generations {
            self.step_paced(1, pace).await?;
            let (now, period) = (self.crop(&self.snapshot().cells, area)?, generation - since);
            if now == earlier && (period.is_multiple_of(2) || !self.rule().alternates()) {
                return Ok((period > 1 && now.tree().root != EMPTY).then_some(period));
            }
            if generation.is_power_of_two() {
                (earlier, since) = (now, generation);
            }
        }
        Ok(None)
    }

    /// The spaceships that one period adds; none if it does anything else. Each of a stream takes the place of the one
    /// before, so all that differs is the leading ones, and any strays.
    async fn gain_over(&mut self, period: u64, pace: &Pace) -> Result<Vec<CensusEntry>, Error> {
        let before = self.snapshot();
        self.step_paced(period, pace).await?;
        let after = self.snapshot();
        let mut gains = BTreeMap::new();
        for (sign, these, others) in [(1, &after, &before), (-1, &before, &after)] {
            self.restore(these);
            self.edit(|store, own| Ok(store.blended(own.occupied, others.cells.tree(), CombineMode::Remove)?.into()))?;
            let census = match self.survey(pace).await {
                Ok(survey) if survey.census.unsettled == 0 => survey.census,
                Ok(_) | Err(Error::TooManyCells(_) | Error::TooWide) => return Ok(Vec::new()),
                Err(error) => return Err(error),
            };
            for CensusEntry { identity, count } in census.entries {
                gains.entry(identity.apgcode.clone()).or_insert((identity, 0)).1 += sign * i64::from(count);
            }
        }
        self.restore(&after);
        let ships = gains.into_values().filter(|&(_, gain)| gain != 0).map(|(identity, gain)| {
            let count = u32::try_from(gain).ok().filter(|_| matches!(identity.kind, Kind::Spaceship { .. }))?;
            Some(CensusEntry { identity, count })
        });
        Ok(ships.collect::<Option<_>>().unwrap_or_default())
    }
}
