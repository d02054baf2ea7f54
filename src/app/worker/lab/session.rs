//! Carries out the laboratory's tasks.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::search::{self, Searcher};
use super::{analyses, film, haul, picture};
use crate::app::life::lab_protocol::{Examination, PictureKind, Report, Task};
use crate::app::life::words::describe;
use crate::app::ui::text::Text;
use crate::app::worker::flaw_words;
use crate::life::{Life, OpenOptions, Pace, ReadOptions};

#[derive(Default)]
pub struct LabSession {
    searcher: Searcher,
}

impl LabSession {
    /// `report` hears how far a long task has come, every few milliseconds.
    pub fn answer(&mut self, task: Task, report: &mut dyn FnMut(f32)) -> Report {
        let answer = match task {
            Task::Examine(cells, budget, examination) => {
                let pace = Pace::default();
                let mut work = pin!(examine(&cells, budget, examination, &pace));
                loop {
                    match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                        Poll::Ready(answer) => break answer,
                        Poll::Pending => report(pace.progress()),
                    }
                }
            }
            Task::Plan(form) => Ok(Report::Planned(search::plan(form))),
            Task::Run(plan, soups) => self.searcher.run(&plan, soups),
            Task::Tally(search, hauls) => haul::tally(&search, &hauls).map(Report::Tallied),
            Task::Csv(search) => haul::csv(&search).map(|file| Report::File("csv".to_owned(), file.into())),
        };
        answer.unwrap_or_else(Report::Failed)
    }
}

async fn examine(cells: &[u8], mebibytes: u32, examination: Examination, pace: &Pace) -> Result<Report, Text> {
    let read = ReadOptions { budget: (mebibytes as usize) << 20, decode_legacy: |_| None };
    let options = OpenOptions { read, rule_files: Default::default(), keep_history: true };
    let (life, _) =
        Life::open(cells, &options, pace).await.map_err(|refusal| describe(&flaw_words::problem(refusal, None)))?;
    match examination {
        Examination::Analyse { analysis, is_in_place } => {
            analyses::analyse(life, analysis, is_in_place, pace).await.map(Report::Found)
        }
        Examination::Picture(form, area) => {
            let (extension, file) = match form.kind {
                PictureKind::Png => ("png", picture::png(&life, &form, area)?),
                PictureKind::Gif => ("gif", film::gif(life, &form, area, pace).await?),
            };
            Ok(Report::File(extension.to_owned(), file.into()))
        }
    }
}
