//! Identify, Census and Run until settled, in a worker of the lab.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::protocol::{
    Analysis, Finding, MAX_MARKS, ObjectCount, ObjectFacts, ObjectKind, PeriodLayer, StudyResult, StudyTask,
};
use super::words;
use crate::app::life::problems::errors;
use crate::app::life::worker::{thumbnail, thumbnail_of};
use crate::app::ui::{Text, Thumbnail, grouped, text};
use crate::life::library::ENTRIES;
use crate::life::{
    Census, CensusEntry, Cycle, Error, Format, Identity, Info, Kind, LaterIdentity, Life, Pace, Rect, Rule, Settled,
    Topology,
};

const MAX_KINDS: usize = 200;
/// Identify looks only briefly for where a pattern settles, since it was not asked to.
const BRIEF_WORK: u64 = 1_000_000_000;
/// The styles have this many colours. The last is for all the periods that are left.
const MAX_PERIODS: usize = 8;
/// A larger period map would be too fine to read.
const MAX_MAP_SIDE: u64 = 256;

pub async fn analyse(life: Life, StudyTask { analysis, is_in_place }: StudyTask, pace: &Pace) -> Result<Finding, Text> {
    let result = match analysis {
        Analysis::Identify => identify(life, pace).await,
        Analysis::Census => census(life, is_in_place, pace).await,
        Analysis::Settle => settle(life, pace).await,
    };
    result.map_err(|error| match error {
    Error::Rule(_) => text!(
            "Objects cannot be counted under this rule. That takes two states and at most the eight nearest cells, or History or Super without walls.",
            "このルールでは物体を数えられません。周囲8セル以内で決まる2状態ルールか、壁のないHistory・Superが必要です。"
        ),
        Error::TooManyCells(limit) => {
        let limit = grouped(limit);
        text!(
            "Objects are counted in at most {limit} live cells. Select a part of the field.",
            "集計できるのは生きたセル{limit}個までです。盤面の一部を選択してください。"
        )
        }
        error => errors::failure(error),
        })
}

async fn identify(mut life: Life, pace: &Pace) -> Result<Finding, Error> {
    let profile = life.fork(None, life.budget())?.into_profile(pace).await?;
    let (after, identity, mut cycle) = match (profile.gun, profile.becomes) {
        (Some(gun), _) => {
            let picture = Some(thumbnail(&mut life));
            return Ok(Finding { picture, ..finding(StudyResult::Gun { period: gun.period }, gun.emits, &life, None) });
        }
        (None, Some(LaterIdentity { after, identity, cycle })) => {
            life.step_paced(after, pace).await?;
            (Some(after), identity, cycle)
        }
        (None, None) => (None, profile.identity, profile.cycle),
    };
    let picture = Some(thumbnail(&mut life));
    if let Kind::Unknown { .. } = identity.kind
        // Under a rule with no census, all that can be said is that the pattern does not come back.
        && let Ok(Settled::After { lifespan, census }) = life.settle_within(BRIEF_WORK, pace).await
    {
        let conclusion = StudyResult::WillSettle(lifespan, count(&census));
        return Ok(Finding { picture, ..finding(conclusion, census.entries, &life, None) });
    }
    let in_rule = |rule: &String| {
        (rule.clone(), rule.parse().ok().and_then(|parsed| object_as_rle(&identity, &parsed, &format!(" in {rule}"))))
    };
    let is_oscillator = matches!(identity.kind, Kind::Oscillator { .. });
    let layers = cycle.as_ref().filter(|_| is_oscillator).map(period_layers).unwrap_or_default();
    cycle.iter_mut().for_each(|cycle| cycle.cell_periods.clear());
    let facts = ObjectFacts {
        after,
        name: object_name(identity.entry),
        needs_grid: needs_its_grid(&mut life, identity.kind, pace).await.unwrap_or(false),
        rules: cycle.iter().flat_map(|cycle| cycle.rules.iter().flatten()).map(in_rule).collect(),
        layers,
        cycle,
        identity,
    };
    Ok(Finding { picture, ..finding(StudyResult::Object(Box::new(facts)), Vec::new(), &life, None) })
}

/// Whether a pattern repeats only because of its grid's edges: it lies across one, or its parts meet again round a
/// torus.
async fn needs_its_grid(life: &mut Life, kind: Kind, pace: &Pace) -> Result<bool, Error> {
    let topology = life.rule().topology();
    let Some(period) = kind.period().filter(|_| topology.is_bounded()) else { return Ok(false) };
    let mut unbounded = life.fork(Some(topology.grid()), life.budget())?;
    unbounded.shed_markings()?;
    Ok(unbounded.find_kind(period, pace).await? != kind)
}

async fn census(mut life: Life, is_in_place: bool, pace: &Pace) -> Result<Finding, Error> {
    let survey = life.survey(pace).await?;
    let conclusion = StudyResult::Census(count(&survey.census));
    Ok(finding(conclusion, survey.census.entries, &life, is_in_place.then_some(survey.places)))
}

async fn settle(mut life: Life, pace: &Pace) -> Result<Finding, Error> {
    Ok(match life.settle(pace).await? {
        Settled::After { lifespan, census } => {
            let places = life.survey(pace).await?.places;
            let settled = Some(life.write(Format::Macrocell, pace).await?.into_bytes().into());
            let conclusion = StudyResult::Settled(lifespan, count(&census));
            Finding { settled, ..finding(conclusion, census.entries, &life, Some(places)) }
        }
        Settled::NotWithin(generations) => finding(StudyResult::NotSettled(generations), Vec::new(), &life, None),
    })
}

fn count(census: &Census) -> ObjectCount {
    ObjectCount { objects: census.entries.iter().map(|entry| entry.count).sum(), active: census.unsettled as usize }
}

/// `places` says where the objects of each apgcode are.
fn finding(
    conclusion: StudyResult,
    entries: Vec<CensusEntry>,
    life: &Life,
    places: Option<FxHashMap<String, Vec<Rect>>>,
) -> Finding {
    let (rule, kinds) = (life.rule().with_topology(Topology::default()), entries.len());
    let mut places = places.unwrap_or_default();
    let object = |entry: CensusEntry| {
        let apgcode = entry.identity.apgcode.as_deref().unwrap_or("");
        let mut places = places.remove(apgcode).unwrap_or_default();
        let has_more_places = places.len() > MAX_MARKS;
        places.truncate(MAX_MARKS);
        let (picture, rle) = (thumbnail_of(apgcode), object_as_rle(&entry.identity, &rule, ""));
        ObjectKind { name: object_name(entry.identity.entry), picture, rle, places, has_more_places, entry }
    };
    let objects = entries.into_iter().take(MAX_KINDS).map(object).collect();
    Finding { conclusion, picture: None, objects, kinds, settled: None }
}

pub fn object_name(entry: Option<usize>) -> Option<Text> {
    ENTRIES.get(entry?).map(|entry| Text::pair(entry.names))
}

/// Writes an object on its own, as RLE.
fn object_as_rle(identity: &Identity, rule: &Rule, after_name: &str) -> Option<String> {
    let apgcode = identity.apgcode.as_deref()?;
    let mut life = Life::parse(apgcode.as_bytes()).ok()?;
    life.set_rule(rule.clone()).ok()?;
    let name = object_name(identity.entry).unwrap_or(words::short(apgcode));
    life.set_info(Info { name: name.get(Default::default()).to_owned() + after_name, ..Info::default() });
    life.encode(Format::Rle).ok()
}

/// Makes a layer of the period map for each period, from the longest.
fn period_layers(cycle: &Cycle) -> Vec<PeriodLayer> {
    let [width, height] = cycle.size;
    let side = width.max(height) + 2;
    if side > MAX_MAP_SIDE + 2 {
        return Vec::new();
    }
    let mut by_period = BTreeMap::<u64, (usize, String)>::new();
    for &((x, y), period) in &cycle.cell_periods {
        let (count, path) = by_period.entry(period).or_default();
        *count += 1;
        let _ = write!(path, "M{} {}h1.8v1.8h-1.8z", (side - width) as i64 + 2 * x, (side - height) as i64 + 2 * y);
    }
    let mut layers: Vec<PeriodLayer> = Vec::new();
    for (period, (count, path)) in by_period.into_iter().rev() {
        if let Some(last) = layers.get_mut(MAX_PERIODS - 1) {
            last.has_shorter = true;
            last.count += count;
            last.picture.path += &path;
        } else {
            let picture = Thumbnail { side: 2 * side as u32, path };
            layers.push(PeriodLayer { period, has_shorter: false, count, picture });
        }
    }
    layers
}
