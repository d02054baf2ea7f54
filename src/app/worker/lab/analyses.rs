//! Identify, Census and Run until settled, and their part of the Study tab.

use rustc_hash::FxHashMap;

use super::card::Card;
use super::words;
use crate::app::life::command::RowCommand;
use crate::app::life::ids::Id;
use crate::app::life::lab_protocol::{Analysis, Finding};
use crate::app::ui::sheet::Sheet;
use crate::app::ui::surface::{Button, Row};
use crate::app::ui::text::{Text, grouped, text};
use crate::app::worker::pictures::{thumbnail, thumbnail_of};
use crate::life::{
    Becoming, CensusEntry, Error, Format, Identity, Info, Kind, Life, Pace, Rect, Rule, Settled, Topology,
};

const MAX_KINDS: usize = 200;
const MAX_MARKS: usize = 5000;
/// Identify looks only briefly for where a pattern settles, since it was not asked to.
const BRIEF_WORK: u64 = 1_000_000_000;

#[derive(Default)]
struct Findings {
    summary: Text,
    apgcode: String,
    card: Card,
    objects: Vec<CensusEntry>,
    places: FxHashMap<String, Vec<Rect>>,
    settled: Option<String>,
}

pub async fn analyse(life: Life, analysis: Analysis, is_in_place: bool, pace: &Pace) -> Result<Finding, Text> {
    let rule = life.rule().with_topology(Topology::default());
    let result = match analysis {
        Analysis::Identify => identify(life, pace).await,
        Analysis::Census => census(life, pace).await,
        Analysis::Settle => settle(life, pace).await,
    };
    match result {
        Ok(result) if is_in_place => Ok(describe(result, &rule)),
        Ok(result) => Ok(describe(Findings { places: FxHashMap::default(), ..result }, &rule)),
        Err(Error::Rule(_)) => Err(text!(
            "Objects cannot be counted under this rule. That takes two states and at most the eight nearest cells, or History or Super without walls.",
            "このルールでは物体を数えられません。周囲8セル以内で決まる2状態ルールか、壁のないHistory・Superが必要です。"
        )),
        Err(Error::TooManyCells(limit)) => {
            let limit = grouped(limit);
            Err(text!(
                "Objects are counted in at most {limit} live cells. Select a part of the field.",
                "集計できるのは生きたセル{limit}個までです。盤面の一部を選択してください。"
            ))
        }
        Err(error) => Err(words::failure(error)),
    }
}

async fn identify(mut life: Life, pace: &Pace) -> Result<Findings, Error> {
    let profile = life.fork(None, life.budget())?.into_profile(pace).await?;
    if let Some(gun) = profile.gun {
        let period = gun.period;
        let summary =
            text!("Gun, period {period}. In that time it sends out:", "周期{period}の銃です。1周期ごとの出力：");
        return Ok(Findings {
            summary,
            card: Card::picture(thumbnail(&mut life)),
            objects: gun.emits,
            ..Findings::default()
        });
    }
    let (opening, identity, cycle) = match profile.becomes {
        Some(Becoming { after, identity, cycle }) => {
            life.step_paced(after, pace).await?;
            let time = words::generations(after);
            (text!("After", "").then(&time).followed_by(&text!(" it becomes:", "後の姿：")), identity, cycle)
        }
        None => (Text::default(), profile.identity, profile.cycle),
    };
    let picture = thumbnail(&mut life);
    if let Kind::Unknown { .. } = identity.kind
        // Under a rule with no census, all that can be said is that it does not come back.
        && let Ok(Settled::After { lifespan, census }) = life.settle_within(BRIEF_WORK, pace).await
    {
        let summary = match lifespan {
            0 => text!("Separate objects, which never meet.", "互いにぶつからない、別々の物体です。"),
            _ => text!("It settles after", "")
                .then(&words::generations(lifespan))
                .followed_by(&text!(".", "後に安定します。")),
        };
        let summary = summary.then(&words::objects(&census));
        return Ok(Findings { summary, card: Card::picture(picture), objects: census.entries, ..Findings::default() });
    }
    // An object that is too large to have a code is tried where it is.
    let trial = |rule: &str| {
        let alone = rule.parse().ok().and_then(|parsed| alone(&identity, &parsed, &format!(" in {rule}")));
        alone.map_or_else(|| RowCommand::UseRule(rule.to_owned()), RowCommand::OpenFound)
    };
    let mut summary = opening.then(&words::name(identity.entry).unwrap_or_default().and(&words::kind(identity.kind)));
    if needs_its_grid(&mut life, identity.kind, pace).await.unwrap_or(false) {
        summary = summary.and(&text!("This depends on the grid's edges", "盤面の端に依存する結果です"));
    }
    Ok(Findings {
        summary,
        card: Card::new(picture, identity.kind, cycle.as_ref(), trial),
        apgcode: identity.apgcode.unwrap_or_default(),
        ..Findings::default()
    })
}

/// Whether a pattern repeats only because of its grid's edges: it lies across one, or its parts meet again round a torus.
async fn needs_its_grid(life: &mut Life, kind: Kind, pace: &Pace) -> Result<bool, Error> {
    let topology = life.rule().topology();
    let Some(period) = kind.period().filter(|_| topology.is_bounded()) else { return Ok(false) };
    let mut unbounded = life.fork(Some(topology.grid()), life.budget())?;
    unbounded.shed_markings()?;
    Ok(unbounded.find_kind(period, pace).await? != kind)
}

async fn census(mut life: Life, pace: &Pace) -> Result<Findings, Error> {
    let survey = life.survey(pace).await?;
    let summary = words::objects(&survey.census);
    Ok(Findings { summary, objects: survey.census.entries, places: survey.places, ..Findings::default() })
}

async fn settle(mut life: Life, pace: &Pace) -> Result<Findings, Error> {
    Ok(match life.settle(pace).await? {
        Settled::After { lifespan, census } => {
            let time = words::generations(lifespan).followed_by(&text!(".", "で安定しました。"));
            Findings {
                summary: text!("Settled after", "").then(&time).then(&words::objects(&census)),
                objects: census.entries,
                places: life.survey(pace).await?.places,
                settled: Some(life.write(Format::Macrocell, pace).await?),
                ..Findings::default()
            }
        }
        Settled::NotWithin(generations) => {
            let generations = grouped(generations);
            let summary =
                text!("Not settled within {generations} generations.", "{generations}世代以内には安定しませんでした。");
            Findings { summary, ..Findings::default() }
        }
    })
}

fn describe(Findings { summary, apgcode, card, objects, mut places, settled }: Findings, rule: &Rule) -> Finding {
    let (mut rows, mut marks) = (Vec::new(), Vec::new());
    for (at, entry) in objects.iter().take(MAX_KINDS).enumerate() {
        let mut own = entry.identity.apgcode.as_ref().and_then(|apgcode| places.remove(apgcode)).unwrap_or_default();
        let most = grouped(MAX_MARKS);
        let label =
            if own.len() > MAX_MARKS { text!("Show {most}", "{most}個を表示") } else { text!("Show", "表示") };
        let mut row = object_row(entry, rule);
        row.buttons.splice(..0, (!own.is_empty()).then(|| Button::new(label, &RowCommand::ShowObjects(at))));
        own.truncate(MAX_MARKS);
        rows.push(row);
        marks.push(own);
    }
    let kinds = grouped(objects.len());
    let sheet = Sheet::of(|view| {
        view.text(Id::FindingSummary, &summary);
        view.plain(Id::FindingApgcode, &apgcode);
        card.show(view);
        view.show(Id::ApgcodeNote, !apgcode.is_empty() || !objects.is_empty());
        view.show(Id::CensusNote, objects.len() > MAX_KINDS);
        view.text(
            Id::CensusNote,
            &text!(
                "Only the {MAX_KINDS} commonest of {kinds} kinds are listed.",
                "{kinds}種類のうち、多い順に{MAX_KINDS}種類だけを表示しています。"
            ),
        );
        view.rows(Id::Census, rows.clone());
    });
    Finding { summary, sheet, places: marks, settled: settled.map(|text| text.into_bytes().into()) }
}

fn object_row(CensusEntry { identity, count }: &CensusEntry, rule: &Rule) -> Row {
    let apgcode = identity.apgcode.as_deref().unwrap_or("");
    let name = words::name(identity.entry).unwrap_or(words::short(apgcode));
    let open = alone(identity, rule, "").map(|text| Button::new(text!("Open", "開く"), &RowCommand::OpenFound(text)));
    Row {
        title: Text::plain(&format!("{} × ", grouped(count))).followed_by(&name),
        detail: words::kind(identity.kind).and(&Text::plain(apgcode)),
        thumbnail: Some(thumbnail_of(apgcode)),
        buttons: open.into_iter().collect(),
        ..Row::default()
    }
}

/// As RLE.
fn alone(identity: &Identity, rule: &Rule, after_name: &str) -> Option<String> {
    let apgcode = identity.apgcode.as_deref()?;
    let mut life = Life::parse(apgcode.as_bytes()).ok()?;
    life.set_rule(rule.clone()).ok()?;
    let name = words::name(identity.entry).unwrap_or(words::short(apgcode));
    life.set_info(Info { name: name.get(Default::default()).to_owned() + after_name, ..Info::default() });
    life.encode(Format::Rle).ok()
}
