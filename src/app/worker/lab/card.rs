//! The card of one object: its picture, its figures, its cells' periods and its rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::app::life::command::RowCommand;
use crate::app::life::ids::Id;
use crate::app::ui::surface::{Button, Row, Thumbnail, View};
use crate::app::ui::text::{Text, grouped, text};
use crate::life::{Cycle, Kind};

/// The styles have this many colours. The last is for all the periods that are left.
const MAX_PERIODS: usize = 8;
/// A larger map could not be made out.
const MAX_MAP_SIDE: u64 = 256;

#[derive(Default)]
pub struct Card {
    picture: Option<Thumbnail>,
    figures: Vec<Row>,
    periods: Vec<Row>,
    rules: Vec<Row>,
}

impl Card {
    pub fn picture(picture: Thumbnail) -> Self {
        Self { picture: Some(picture).filter(|picture| !picture.path.is_empty()), ..Self::default() }
    }

    /// `trial` gives the command that tries the object in a rule.
    pub fn new(picture: Thumbnail, kind: Kind, cycle: Option<&Cycle>, trial: impl Fn(&str) -> RowCommand) -> Self {
        let Some(cycle) = cycle else { return Self::picture(picture) };
        let periods = if let Kind::Oscillator { .. } = kind { periods(cycle) } else { Vec::new() };
        Self { figures: figures(kind, cycle), periods, rules: rules(cycle, trial), ..Self::picture(picture) }
    }

    pub fn show(&self, view: &mut View) {
        let portrait = |picture: &Thumbnail| Row { thumbnail: Some(picture.clone()), ..Row::default() };
        view.rows(Id::Portrait, self.picture.iter().map(portrait).collect());
        for (list, around, rows) in [
            (Id::Figures, Id::FiguresHelp, &self.figures),
            (Id::PeriodMap, Id::PeriodBox, &self.periods),
            (Id::RuleRange, Id::RangeBox, &self.rules),
        ] {
            view.show(around, !rows.is_empty());
            view.rows(list, rows.clone());
        }
    }
}

fn figures(kind: Kind, cycle: &Cycle) -> Vec<Row> {
    let ([least, most], [width, height]) = (cycle.populations.map(grouped), cycle.size.map(grouped));
    let decimal = |value: f64| format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').to_owned();
    let figures = [
        (text!("Period", "周期"), kind.period().map(grouped)),
        (text!("Speed", "速さ"), kind.speed()),
        (text!("Mod", "mod"), Some(grouped(cycle.modulus))),
        (text!("Population", "セル数"), Some(if least == most { least } else { format!("{least}–{most}") })),
        (text!("Bounding box", "大きさ"), Some(format!("{width}×{height}"))),
        (text!("Heat", "熱"), Some(decimal(cycle.heat))),
        (text!("Volatility", "変動率"), cycle.volatility.map(decimal)),
        (text!("Strict volatility", "厳密な変動率"), cycle.strict_volatility.map(decimal)),
    ];
    let row =
        |(title, value): (Text, Option<String>)| Some(Row { title, detail: Text::plain(&value?), ..Row::default() });
    figures.into_iter().filter_map(row).collect()
}

/// A layer of the map for each period, from the longest.
fn periods(cycle: &Cycle) -> Vec<Row> {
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
    let mut layers: Vec<_> = by_period.into_iter().rev().map(|(period, cells)| (period, false, cells)).collect();
    for (_, _, (count, path)) in layers.split_off(layers.len().min(MAX_PERIODS)) {
        let (_, has_shorter, (all, paths)) = &mut layers[MAX_PERIODS - 1];
        *has_shorter = true;
        *all += count;
        paths.push_str(&path);
    }
    let row = |(period, has_shorter, (count, path)): (u64, bool, (usize, String))| {
        let (plural, count) = (if count == 1 { "" } else { "s" }, grouped(count));
        let title = match period {
            1 => text!("Never changes", "変化しない"),
            _ if has_shorter => text!("Period {period} or less", "周期{period}以下"),
            _ => text!("Period {period}", "周期{period}"),
        };
        let thumbnail = Some(Thumbnail { side: 2 * side as u32, path });
        Row { title, detail: text!("{count} cell{plural}", "{count}セル"), thumbnail, ..Row::default() }
    };
    layers.into_iter().map(row).collect()
}

fn rules(cycle: &Cycle, trial: impl Fn(&str) -> RowCommand) -> Vec<Row> {
    let ends = [
        text!("Fewest births and survivals", "誕生・生存が最少"),
        text!("Most births and survivals", "誕生・生存が最多"),
    ];
    let row = |(rule, detail): (&String, Text)| Row {
        title: Text::plain(rule),
        detail,
        buttons: vec![Button::new(text!("Try", "試す"), &trial(rule))],
        ..Row::default()
    };
    cycle.rules.iter().flatten().zip(ends).map(row).collect()
}
