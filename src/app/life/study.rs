//! The Study tab: the latest analysis, and the population over the latest frames.

use std::cmp::Ordering;

use super::context::Context;
use super::ids::Id;
use super::protocol::{Analysis, Finding, Request, Scope};
use super::words;
use super::workbench::Workbench;
use crate::app::requests::RequestId;
use crate::app::ui::surface::{Row, Thumbnail, View};
use crate::app::ui::text::{Text, grouped, text};
use crate::life::{CensusEntry, Rect};

const GRAPH_POINTS: usize = 300;

/// A finding, and what it is about.
struct Report {
    finding: Finding,
    /// One for each kind of object that is listed.
    thumbnails: Vec<Thumbnail>,
    revision: u32,
}

#[derive(Default)]
pub struct Study {
    awaited: Option<RequestId>,
    /// What was selected when that was asked for.
    selection: Option<Rect>,
    report: Option<Report>,
    populations: Vec<f64>,
}

impl Study {
    /// Settling moves the field, so it is always about all of it.
    pub fn analyse(&mut self, analysis: Analysis, bench: &mut Workbench, context: &mut Context) {
        let subject = bench.editor().subject().filter(|_| analysis != Analysis::Settle);
        self.report = None;
        self.selection = bench.editor().subject_area();
        self.awaited = bench.worker().send(Request::Analyse(subject.unwrap_or(Scope::Field), analysis), context);
    }

    pub fn receive(
        &mut self,
        id: RequestId,
        (finding, thumbnails, revision): (Finding, Vec<Thumbnail>, u32),
        context: &mut Context,
    ) {
        if self.awaited == Some(id) {
            context.announce(words::finding(&finding).0);
            self.report = Some(Report { finding, thumbnails, revision });
        }
    }

    /// The frames to come are not of the run that the graph is of.
    pub fn restart_graph(&mut self) {
        self.populations.drain(..self.populations.len().saturating_sub(1));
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

    /// A finding is shown only while the field and the selection are as they were.
    pub fn show(&self, revision: u32, selection: Option<Rect>, view: &mut View) {
        self.show_graph(view);
        let report = self.report.as_ref().filter(|report| report.revision == revision && selection == self.selection);
        view.show(Id::Finding, report.is_some());
        let Some(Report { finding, thumbnails, .. }) = report else {
            // Hidden words are still found by a search of the page.
            view.plain(Id::FindingSummary, "");
            view.plain(Id::FindingApgcode, "");
            return view.rows(Id::Census, Vec::new());
        };
        let listed = thumbnails.len();
        let kinds = grouped(finding.objects().len());
        view.show(Id::CensusNote, listed < finding.objects().len());
        view.text(
            Id::CensusNote,
            &text!(
                "Only the {listed} commonest of {kinds} kinds are listed.",
                "{kinds}種類のうち、多い順に{listed}種類だけを表示しています。"
            ),
        );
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
