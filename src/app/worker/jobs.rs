//! Long work that owns its own copy of a pattern, so that the field can be drawn meanwhile and dropping the job
//! cancels it: reading, writing and tracing.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use num_bigint::BigUint;
use serde_bytes::ByteBuf;

use super::keeping::{Incoming, Outgoing, stored_text};
use super::pictures::thumbnail;
use super::waiting::Unread;
use crate::app::life::kept::{Kept, KeptCells, KeptView, Nature, Shared};
use crate::app::life::protocol::{Landing, Problem, Purpose, Reply};
use crate::life::{Content, Error, Format, Life, OpenOptions, Pace, Rect, Refusal, Rule, gzip};

/// Text longer than this is not worth compressing for a link.
const MAX_LINK_SOURCE_BYTES: usize = 1 << 20;
const TIGHT_LEVEL: u32 = 6;

pub enum Outcome {
    /// With what was read, to be tried again if something was lacking.
    Read(Option<Rc<Unread>>, Landing, Result<Content<Incoming>, Refusal>),
    Later(Result<Box<Life>, Refusal>),
    /// With any warning that goes with it.
    Written(Box<Reply>, Option<Problem>),
}

pub struct Job {
    pace: Rc<Pace>,
    future: Pin<Box<dyn Future<Output = Outcome>>>,
    /// Whether Stop drops it.
    is_cancellable: bool,
    /// The revision of the field that its result is about, if it would be wrong for another.
    revision: Option<u32>,
    /// What it reads, if anything.
    reading: Option<(Rc<Unread>, Landing)>,
}

impl Job {
    fn new(work: impl AsyncFnOnce(&Pace) -> Outcome + 'static) -> Self {
        let pace = Rc::new(Pace::default());
        let shared = Rc::clone(&pace);
        Self {
            pace,
            future: Box::pin(async move { work(&shared).await }),
            is_cancellable: true,
            revision: None,
            reading: None,
        }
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

    pub fn reading(&self) -> Option<(Rc<Unread>, Landing)> {
        self.reading.clone()
    }

    /// Whether its result is still wanted, with the field at this revision.
    pub fn holds_at(&self, revision: u32) -> bool {
        self.revision.is_none_or(|own| own == revision)
    }

    /// `rule` is for a pattern that names none.
    pub fn read(unread: Rc<Unread>, rule: Rule, options: OpenOptions, landing: Landing) -> Self {
        let reading = Some((Rc::clone(&unread), landing));
        let job = Self::new(async move |pace| {
            let read = read(&unread, rule, &options, pace).await;
            Outcome::Read(Some(unread), landing, read)
        });
        Self { is_cancellable: landing != Landing::First, reading, ..job }
    }

    /// A pattern that needs no reading, in its turn among those that do.
    pub fn made(life: Result<Life, Error>, nature: Nature, landing: Landing) -> Self {
        let read = life.map(|life| Content::Pattern(Box::new(Incoming::new(life, nature)), Vec::new()));
        Self {
            is_cancellable: false,
            ..Self::new(async move |_| Outcome::Read(None, landing, read.map_err(Refusal::from)))
        }
    }

    pub fn write(life: Result<Life, Error>, purpose: Purpose, revision: u32) -> Self {
        Self::new(async move |pace| {
            let warning = life.as_ref().ok().and_then(|life| warning(life, &purpose));
            let written = async { write(&mut life?, &purpose, pace).await }.await;
            let warning = warning.filter(|_| written.is_ok());
            Outcome::Written(Reply::Exported(purpose, written.map(ByteBuf::from), revision).into(), warning)
        })
    }

    pub fn keep(field: Outgoing, view: KeptView) -> Self {
        Self::new(async move |pace| Outcome::Written(Reply::Kept(field.write(view, pace).await).into(), None))
    }

    pub fn retire(field: Option<Outgoing>, view: KeptView) -> Self {
        Self::new(async move |pace| {
            Outcome::Written(Reply::Retired(async { field?.write(view, pace).await.ok() }.await).into(), None)
        })
    }

    /// Reads a later generation of the field.
    pub fn skip(later: ByteBuf, options: OpenOptions, revision: u32) -> Self {
        let job = Self::new(async move |pace| {
            Outcome::Later(Life::open(&later, &options, pace).await.map(|(life, _)| Box::new(life)))
        });
        Self { revision: Some(revision), ..job }
    }

    /// A trace that fails leaves the graph as it is.
    pub fn trace(start: Result<Life, Error>, until: BigUint, revision: u32) -> Self {
        let job = Self::new(async move |pace| {
            let samples = async { start?.trace(&until, pace).await }.await;
            Outcome::Written(Reply::Traced(samples.unwrap_or_default(), revision).into(), None)
        });
        Self { revision: Some(revision), ..job }
    }
}

async fn read(unread: &Unread, rule: Rule, options: &OpenOptions, pace: &Pace) -> Result<Content<Incoming>, Refusal> {
    Ok(match unread {
        Unread::Kept(cells, name) => {
            Content::Pattern(Box::new(Incoming::read(cells, name, options, pace).await?), Vec::new())
        }
        Unread::Text(bytes, nature) => {
            Content::read(bytes, options, rule, pace).await?.map(|life| Incoming::new(life, *nature))
        }
    })
}

fn warning(life: &Life, purpose: &Purpose) -> Option<Problem> {
    const GOLLY_REACH: Rect = Rect { left: -1 << 31, top: -1 << 31, right: 1 << 31, bottom: 1 << 31 };
    let (Purpose::Copy(format) | Purpose::Download(format)) = purpose else { return None };
    let suits_golly = |area: Rect| area.width().max(area.height()) < 1 << 31 && area.intersection(&GOLLY_REACH) == area;
    match format {
        Format::Rle => (!life.bounds()?.rect().is_some_and(suits_golly)).then_some(Problem::TooWideForGolly),
        Format::Macrocell => None,
        Format::Plaintext | Format::Life106 => life.has_higher_states().then_some(Problem::StatesNotWritten),
    }
}

async fn write(life: &mut Life, purpose: &Purpose, pace: &Pace) -> Result<Vec<u8>, Error> {
    match purpose {
        Purpose::Copy(format) | Purpose::Download(format) => Ok(life.write(*format, pace).await?.into_bytes()),
        Purpose::Save(name, camera) => {
            let cells = KeptCells::only(stored_text(life, pace).await?, Nature::OPENED);
            Ok(Kept { name: name.clone(), thumbnail: thumbnail(life), view: KeptView::still(*camera), cells }.encode())
        }
        Purpose::Snippet(..) => Ok(life.write(Format::Rle, pace).await?.into_bytes()),
        Purpose::Specimen => Ok(life.write(Format::Macrocell, pace).await?.into_bytes()),
        Purpose::Link(camera) => {
            let text = life.write(Format::Macrocell, pace).await?.into_bytes();
            if text.len() > MAX_LINK_SOURCE_BYTES {
                return Err(Error::OutputTooLarge);
            }
            // RLE packs smaller unless the pattern repeats itself.
            let is_listable = life.occupied_count() < (MAX_LINK_SOURCE_BYTES / 4).into();
            let rle = if is_listable { life.write(Format::Rle, pace).await.ok() } else { None };
            let mut pattern = gzip(&text, TIGHT_LEVEL, pace).await?;
            if let Some(rle) = rle {
                pattern = std::cmp::min_by_key(pattern, gzip(rle.as_bytes(), TIGHT_LEVEL, pace).await?, Vec::len);
            }
            Ok(Shared { camera: *camera, pattern: pattern.into() }.encode().into_bytes())
        }
    }
}
