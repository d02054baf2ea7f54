//! Long work that owns its own copy of a pattern, so that the field can be drawn meanwhile and dropping the job
//! cancels it: reading, writing and analysing.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde_bytes::ByteBuf;

use super::pictures::{thumbnail, thumbnail_of};
use crate::app::life::kept::{Kept, Shared};
use crate::app::life::protocol::{Analysis, Finding, Landing, Purpose, Reply};
use crate::life::{Error, Format, Life, Note, Pace, ReadOptions, Settled, gzip};

/// Text longer than this is not worth compressing for a link.
const MAX_LINK_SOURCE_BYTES: usize = 1 << 20;
const FAST_LEVEL: u32 = 1;
const TIGHT_LEVEL: u32 = 6;
/// A census lists at most this many kinds of object.
const MAX_PICTURES: usize = 200;

pub enum Outcome {
    Read(Landing, Result<(Box<Life>, Vec<Note>), Error>),
    /// With the field to go on from, if the analysis moved it.
    Analysed(Result<(Reply, Option<Box<Life>>), Error>),
    Written(Reply),
}

pub struct Job {
    pace: Rc<Pace>,
    future: Pin<Box<dyn Future<Output = Outcome>>>,
    /// Whether Stop drops it.
    is_cancellable: bool,
    /// The revision of the field that its result is about, if it would be wrong for another.
    revision: Option<u32>,
}

impl Job {
    fn new(work: impl AsyncFnOnce(&Pace) -> Outcome + 'static) -> Self {
        let pace = Rc::new(Pace::default());
        let shared = Rc::clone(&pace);
        Self { pace, future: Box::pin(async move { work(&shared).await }), is_cancellable: true, revision: None }
    }

    /// Does one slice of work.
    pub fn poll(&mut self) -> Option<Outcome> {
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => None,
        }
    }

    pub fn progress(&self) -> f32 {
        self.pace.progress()
    }

    pub fn is_cancellable(&self) -> bool {
        self.is_cancellable
    }

    /// Whether its result is still wanted, with the field at this revision.
    pub fn holds_at(&self, revision: u32) -> bool {
        self.revision.is_none_or(|own| own == revision)
    }

    pub fn read(bytes: Rc<Vec<u8>>, options: ReadOptions, landing: Landing) -> Self {
        let job = Self::new(async move |pace| {
            Outcome::Read(landing, Life::read(&bytes, options, pace).await.map(|(life, notes)| (Box::new(life), notes)))
        });
        Self { is_cancellable: !matches!(landing, Landing::First { .. }), ..job }
    }

    /// A pattern that needs no reading, in its turn among those that do.
    pub fn made(life: Result<Life, Error>, landing: Landing) -> Self {
        Self {
            is_cancellable: false,
            ..Self::new(async move |_| Outcome::Read(landing, life.map(|life| (Box::new(life), Vec::new()))))
        }
    }

    pub fn write(life: Result<Life, Error>, purpose: Purpose, is_fitted: bool) -> Self {
        Self::new(async move |pace| {
            let written = async { write(&mut life?, &purpose, is_fitted, pace).await }.await;
            Outcome::Written(Reply::Exported(purpose, written.map(ByteBuf::from)))
        })
    }

    pub fn analyse(life: Result<Life, Error>, analysis: Analysis, revision: u32) -> Self {
        let job = Self::new(async move |pace| Outcome::Analysed(async { analyse(life?, analysis, pace).await }.await));
        Self { revision: Some(revision), ..job }
    }
}

async fn write(life: &mut Life, purpose: &Purpose, is_fitted: bool, pace: &Pace) -> Result<Vec<u8>, Error> {
    let format =
        if let Purpose::Copy(format) | Purpose::Download(format) = purpose { *format } else { Format::Macrocell };
    let text = life.write(format, pace).await?.into_bytes();
    match purpose {
        Purpose::Copy(_) | Purpose::Download(_) => Ok(text),
        Purpose::Keep { name, camera, is_playing, .. } => {
            let name = name.clone();
            let thumbnail = thumbnail(life);
            // The page copies a record several times on its own thread, so a large one is worth packing.
            let text = if text.len() > MAX_LINK_SOURCE_BYTES { gzip(&text, FAST_LEVEL, pace).await? } else { text };
            Ok(Kept { name, thumbnail, camera: *camera, is_playing: *is_playing, is_fitted, pattern: text.into() }
                .encode())
        }
        Purpose::Link(_) if text.len() > MAX_LINK_SOURCE_BYTES => Err(Error::OutputTooLarge),
        Purpose::Link(camera) => {
            // RLE packs smaller unless the pattern repeats itself.
            let is_listable = life.population() < (MAX_LINK_SOURCE_BYTES / 4).into();
            let rle = if is_listable { life.write(Format::Rle, pace).await.ok() } else { None };
            let mut pattern = gzip(&text, TIGHT_LEVEL, pace).await?;
            if let Some(rle) = rle {
                pattern = std::cmp::min_by_key(pattern, gzip(rle.as_bytes(), TIGHT_LEVEL, pace).await?, Vec::len);
            }
            Ok(Shared { camera: *camera, pattern: pattern.into() }.encode().into_bytes())
        }
    }
}

async fn analyse(mut life: Life, analysis: Analysis, pace: &Pace) -> Result<(Reply, Option<Box<Life>>), Error> {
    let finding = match analysis {
        Analysis::Identify => {
            return Ok((Reply::Found(Finding::Identity(life.into_identity(pace).await?), Vec::new()), None));
        }
        Analysis::Census => Finding::Census(life.take_census(pace).await?),
        Analysis::Settle => Finding::Settled(life.settle(pace).await?),
    };
    let pictures = finding
        .objects()
        .iter()
        .take(MAX_PICTURES)
        .map(|entry| thumbnail_of(entry.identity.apgcode.as_deref().unwrap_or("")))
        .collect();
    let has_moved = matches!(finding, Finding::Settled(Settled::After { .. }));
    Ok((Reply::Found(finding, pictures), if has_moved { Some(Box::new(life)) } else { None }))
}
