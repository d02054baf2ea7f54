//! The messages between the page and the laboratory: the workers that analyse, search soups and make pictures, so that a
//! first visit need not download any of that. They keep nothing that is not asked again, so ending one cancels its task.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::kept_search::{KeptSearch, Plan};
use crate::app::ui::choice::Choice;
use crate::app::ui::choice::choices;
use crate::app::ui::control::{Control, Payload};
use crate::app::ui::sheet::Sheet;
use crate::app::ui::text::Text;
use crate::life::{Rect, SoupSymmetry};

/// Each is a worker of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Study,
    Pictures,
    Search(usize),
}

/// To the laboratory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Of a pattern as macrocell, within this many MiB.
    Examine(ByteBuf, u32, Examination),
    /// Check what the user has typed.
    Plan(SearchForm),
    /// Run these soups.
    Run(Plan, Range<u64>),
    /// Add what the next soups have left, and describe it all.
    Tally(KeptSearch, Vec<ByteBuf>),
    Csv(KeptSearch),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Examination {
    /// A pattern that is in its place on the field can have its objects pointed out there.
    Analyse { analysis: Analysis, is_in_place: bool },
    /// Of this area, or else of the pattern's own.
    Picture(PictureForm, Option<Rect>),
}

/// A question about a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Analysis {
    /// What is it?
    Identify,
    /// What is it made of?
    Census,
    /// When does it settle?
    Settle,
}

/// From the laboratory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// Now and then, before the answer.
    Progress(f32),
    Failed(Text),
    Found(Finding),
    /// Its extension, and its contents.
    File(String, ByteBuf),
    /// With the number of soups to stop at; or what is wrong with the form.
    Planned(Result<(Plan, Option<u64>), Text>),
    /// What some soups have left.
    Ran(ByteBuf),
    Tallied(Tally),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub summary: Text,
    pub sheet: Sheet,
    /// For each kind of object that is listed, where those are.
    pub places: Vec<Vec<Rect>>,
    /// The field to go on from, as macrocell, if the analysis has moved it.
    pub settled: Option<ByteBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub soups: u64,
    pub haul: ByteBuf,
    pub sheet: Sheet,
    /// Whether so few soups settle that there is no use in going on.
    pub is_hopeless: bool,
}

/// As typed. The laboratory reads it, since it has the notations and the numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchForm {
    pub rule: String,
    pub symmetry: SoupSymmetry,
    pub seed: String,
    pub limit: String,
}

impl Payload for SearchForm {
    fn read(control: &Control) -> Option<Self> {
        let typed = |name| control.field(name).map(|text| text.trim().to_owned());
        let symmetry = SoupSymmetry::named(control.field("symmetry")?)?;
        Some(Self { rule: typed("rule")?, symmetry, seed: typed("seed")?, limit: typed("limit")? })
    }

    fn values() -> Vec<&'static str> {
        SoupSymmetry::values()
    }
}

choices! {
    #[derive(Serialize, Deserialize)]
    pub enum PictureKind {
        Png = "png",
        Gif = "gif",
    }
}

/// As typed, likewise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PictureForm {
    pub kind: PictureKind,
    pub cell: String,
    /// Generations to pass over, and then to show. A GIF of no length is of one period.
    pub skipped: String,
    pub length: String,
}

impl Payload for PictureForm {
    fn read(control: &Control) -> Option<Self> {
        let typed = |name| control.field(name).map(|text| text.trim().to_owned());
        let kind = PictureKind::named(control.field("kind")?)?;
        Some(Self { kind, cell: typed("cell")?, skipped: typed("skipped")?, length: typed("length")? })
    }

    fn values() -> Vec<&'static str> {
        PictureKind::values()
    }
}
