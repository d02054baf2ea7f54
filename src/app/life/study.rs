//! The Study tab: the latest analysis, and the population over the latest frames.

use std::cmp::Ordering;

use super::connection::Connection;
use super::context::Context;
use super::ids::Id;
use super::protocol::{Analysis, Finding, Request};
use super::words;
use crate::app::requests::RequestId;
use crate::app::ui::surface::{Row, Thumbnail, View};
use crate::app::ui::text::{Text, grouped};
use crate::life::{CensusEntry, Rect};

const GRAPH_POINTS: usize = 300;

#[derive(Default)]
pub struct Study {
    awaited: Option<RequestId>,
    finding: Option<(Finding, Vec<Thumbnail>)>,
    populations: Vec<f64>,
}

impl Study {
    /// Settling moves the field, so it is always about all of it.
    pub fn analyse(
        &mut self,
        analysis: Analysis,
        selection: Option<Rect>,
        connection: &mut Connection,
        context: &mut Context,
    ) {
        let area = if analysis == Analysis::Settle { None } else { selection };
        self.finding = None;
        self.awaited = connection.send(Request::Analyse(area, analysis), context);
    }

    pub fn receive(&mut self, id: RequestId, finding: Finding, thumbnails: Vec<Thumbnail>, context: &mut Context) {
        if self.awaited == Some(id) {
            context.announce(words::finding(&finding).0);
            self.finding = Some((finding, thumbnails));
        }
    }

    pub fn forget_finding(&mut self) {
        self.finding = None;
    }

    /// `generation` is how a frame's generation compares with the last one's.
    pub fn note_population(&mut self, decimal: &str, generation: Ordering) {
        match generation {
            Ordering::Less => self.populations.clear(),
            Ordering::Equal => self.populations.truncate(self.populations.len().saturating_sub(1)),
            Ordering::Greater if self.populations.len() == GRAPH_POINTS => {
                self.populations.remove(0);
            }
            Ordering::Greater => {}
        }
        // Parsing a float would add much to the download.
        let add_digit = |sum: f64, digit: u8| (sum * 10.0 + f64::from(digit & 15)).min(f64::MAX);
        self.populations.push(decimal.bytes().fold(0.0, add_digit));
    }

    pub fn show(&self, view: &mut View) {
        self.show_graph(view);
        view.show(Id::Finding, self.finding.is_some());
        let Some((finding, thumbnails)) = &self.finding else { return };
        let (summary, apgcode) = words::finding(finding);
        view.text(Id::FindingSummary, &summary);
        view.plain(Id::FindingApgcode, apgcode);
        view.rows(Id::Census, finding.objects().iter().zip(thumbnails).map(census_row).collect());
    }

    fn show_graph(&self, view: &mut View) {
        let most = self.populations.iter().copied().fold(0.0, f64::max);
        let least = self.populations.iter().copied().fold(most, f64::min);
        let height = |count: &f64| if most > least { ((count - least) / (most - least)) as f32 } else { 0.5 };
        view.line_chart(Id::PopulationLine, &self.populations.iter().map(height).collect::<Vec<_>>());
        view.plain(Id::PopulationRange, &format!("{} – {}", grouped(least as u128), grouped(most as u128)));
    }
}

fn census_row((entry, thumbnail): (&CensusEntry, &Thumbnail)) -> Row {
    let apgcode = Text::plain(entry.identity.apgcode.as_deref().unwrap_or(""));
    let name = words::common_name(&entry.identity).unwrap_or(apgcode.clone());
    Row {
        title: Text::plain(&format!("{} × ", grouped(entry.count))).followed_by(&name),
        detail: words::kind(entry.identity.kind).and(&apgcode),
        thumbnail: Some(thumbnail.clone()),
        ..Row::default()
    }
}
