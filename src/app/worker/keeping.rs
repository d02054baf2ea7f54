//! A field with its landmarks, on its way to a record or back from one.

use std::cell::OnceCell;
use std::rc::Rc;

use serde_bytes::ByteBuf;

use super::history::Moment;
use super::landmarks::{Landmark, Landmarks, MAX_RESIZES};
use super::pictures::thumbnail;
use crate::app::life::kept::{Kept, KeptCells, KeptView, MAX_NAME_CHARACTERS, Nature, Worth};
use crate::app::life::protocol::FieldRecord;
use crate::life::{Error, Format, Info, Life, OpenOptions, Pace, Rect, Refusal, gzip};

/// The page copies a record several times on its own thread, so text longer than this is worth packing.
const MAX_UNPACKED_BYTES: usize = 1 << 20;
const FAST_LEVEL: u32 = 1;

/// A pattern as a record holds it.
pub async fn stored_text(life: &mut Life, pace: &Pace) -> Result<ByteBuf, Error> {
    let text = life.write(Format::Macrocell, pace).await?.into_bytes();
    Ok(if text.len() > MAX_UNPACKED_BYTES { gzip(&text, FAST_LEVEL, pace).await? } else { text }.into())
}

fn record_name(life: &Life) -> String {
    life.info().name.chars().take(MAX_NAME_CHARACTERS).collect()
}

/// The stored forms of the field's landmarks, so that each is written once. They are not in the landmarks themselves,
/// where every step of undo would hold one outside the memory budget.
#[derive(Default)]
pub struct Texts(Vec<(Landmark, Rc<OnceCell<ByteBuf>>)>);

impl Texts {
    fn of(&mut self, landmark: &Landmark) -> Rc<OnceCell<ByteBuf>> {
        if let Some((_, text)) = self.0.iter().find(|(known, _)| known.is(landmark)) {
            return Rc::clone(text);
        }
        let text = Rc::default();
        self.0.push((landmark.clone(), Rc::clone(&text)));
        text
    }

    pub fn keep_only(&mut self, landmarks: &Landmarks) {
        self.0.retain(|(landmark, _)| landmarks.has(landmark));
    }
}

/// A landmark's stored form, and a copy to write it from if there is none yet.
struct Unwritten {
    text: Rc<OnceCell<ByteBuf>>,
    copy: Option<Life>,
}

impl Unwritten {
    fn of(landmark: &Landmark, life: &mut Life, texts: &mut Texts) -> Self {
        let text = texts.of(landmark);
        let copy = if text.get().is_none() { life.fork_at(&landmark.snapshot).ok() } else { None };
        Self { text, copy }
    }

    /// `None` if it is too large, which is no reason to lose the present too.
    async fn write(self, pace: &Pace) -> Option<ByteBuf> {
        if self.text.get().is_none() {
            let _ = self.text.set(stored_text(&mut self.copy?, pace).await.ok()?);
        }
        self.text.get().cloned()
    }
}

/// A moment of the field, copied out so that it can be written at leisure.
pub struct Outgoing {
    present: Result<Life, Error>,
    /// Shared with the last edit, if that is the present.
    present_text: Rc<OnceCell<ByteBuf>>,
    nature: Nature,
    /// For its key.
    worth: Worth,
    last_edit: Option<Unwritten>,
    opened: Option<(Unwritten, Nature)>,
    resizes: Vec<Unwritten>,
}

impl Outgoing {
    pub fn of(Moment { field, landmarks }: &Moment, worth: Worth, life: &mut Life, texts: &mut Texts) -> Self {
        let last_edit = landmarks.last_edit();
        let has_run = *field != last_edit.snapshot;
        Self {
            present: life.fork_at(field),
            present_text: if has_run { Rc::default() } else { texts.of(last_edit) },
            nature: landmarks.nature(),
            worth,
            last_edit: has_run.then(|| Unwritten::of(last_edit, life, texts)),
            opened: landmarks.opened().map(|opened| (Unwritten::of(opened, life, texts), opened.nature)),
            resizes: landmarks.resizes().iter().map(|resize| Unwritten::of(resize, life, texts)).collect(),
        }
    }

    pub async fn write(self, view: KeptView, pace: &Pace) -> Result<FieldRecord, Error> {
        let mut life = self.present?;
        let present = match self.present_text.get() {
            Some(text) => text.clone(),
            None => stored_text(&mut life, pace).await?,
        };
        self.present_text.get_or_init(|| present.clone());
        let mut cells = KeptCells::only(present, self.nature);
        if let Some(last_edit) = self.last_edit {
            cells.last_edit = last_edit.write(pace).await;
        }
        if let Some((opened, nature)) = self.opened {
            cells.opened = opened.write(pace).await.map(|text| (text, nature));
        }
        for resize in self.resizes {
            cells.resizes.extend(resize.write(pace).await);
        }
        let fingerprint = cells.fingerprint();
        let name = record_name(&life);
        let kept = Kept { name, thumbnail: thumbnail(&mut life), view, cells };
        Ok(FieldRecord {
            bytes: kept.encode().into(),
            name: kept.name,
            thumbnail: kept.thumbnail,
            worth: self.worth,
            fingerprint,
        })
    }
}

/// A pattern that has been read, with its stored form if it came from a record.
struct Parsed {
    life: Life,
    nature: Nature,
    text: Option<ByteBuf>,
}

impl Parsed {
    fn land(&self, life: &mut Life, texts: &mut Texts) -> Result<Landmark, Error> {
        life.replace_with(&self.life)?;
        let landmark = Landmark::new(life, self.nature);
        if let Some(text) = &self.text {
            texts.of(&landmark).get_or_init(|| text.clone());
        }
        Ok(landmark)
    }
}

/// A pattern that is ready to become the field.
pub struct Incoming {
    present: Parsed,
    last_edit: Option<Parsed>,
    opened: Option<Parsed>,
    resizes: Vec<Parsed>,
}

impl Incoming {
    /// With no past.
    pub fn new(life: Life, nature: Nature) -> Self {
        Self { present: Parsed { life, nature, text: None }, last_edit: None, opened: None, resizes: Vec::new() }
    }

    /// The texts stay as they are under a new name, so that the field is still known for the same one. A part of the
    /// past that cannot be read, or is out of order, is left out.
    pub async fn read(cells: &KeptCells, name: &str, options: &OpenOptions, pace: &Pace) -> Result<Self, Refusal> {
        let parse = async |text: &ByteBuf, nature: Nature| {
            let (mut life, _) = Life::open(text, options, pace).await?;
            if !name.is_empty() && name != record_name(&life) {
                life.set_info(Info { name: name.to_owned(), ..life.info().clone() });
            }
            Ok::<_, Refusal>(Parsed { life, nature, text: Some(text.clone()) })
        };
        let of_past = |parsed: Result<Parsed, Refusal>| match parsed {
            Err(Refusal::NeedsFamilies) => Err(Refusal::NeedsFamilies),
            parsed => Ok(parsed.ok()),
        };
        let present = parse(&cells.present, cells.nature).await?;
        let mut incoming = Self { present, last_edit: None, opened: None, resizes: Vec::new() };
        if let Some((text, nature)) = &cells.opened {
            incoming.opened = of_past(parse(text, *nature).await)?;
        }
        if let Some(text) = &cells.last_edit {
            let is_earlier = |edit: &Parsed| edit.life.generation() <= incoming.present.life.generation();
            incoming.last_edit = of_past(parse(text, cells.nature).await)?.filter(is_earlier);
        }
        for text in cells.resizes.iter().take(MAX_RESIZES) {
            let earlier = incoming.resizes.last().or(incoming.last_edit.as_ref()).unwrap_or(&incoming.present);
            let is_in_order = |resize: &Parsed| resize.life.generation() >= earlier.life.generation();
            let resize = of_past(parse(text, cells.nature).await)?.filter(is_in_order);
            incoming.resizes.extend(resize);
        }
        Ok(incoming)
    }

    pub fn present(&self) -> &Life {
        &self.present.life
    }

    pub fn first_bounds(&self) -> Option<Rect> {
        self.opened.as_ref().or(self.last_edit.as_ref()).unwrap_or(&self.present).life.bounds()?.rect()
    }

    pub fn is_from_record(&self) -> bool {
        self.present.text.is_some()
    }

    pub fn nature(&self) -> Nature {
        self.present.nature
    }

    /// Makes it the field, without its past if there is no room for that. After an error the field may be half changed.
    pub fn land(&self, life: &mut Life, texts: &mut Texts) -> Result<Landmarks, Error> {
        match self.land_whole(life, texts) {
            Err(Error::OutOfMemory) if self.opened.is_some() || self.last_edit.is_some() => {
                Ok(Landmarks::new(None, self.present.land(life, texts)?, Vec::new()))
            }
            result => result,
        }
    }

    fn land_whole(&self, life: &mut Life, texts: &mut Texts) -> Result<Landmarks, Error> {
        let opened = self.opened.as_ref().map(|opened| opened.land(life, texts)).transpose()?;
        let last_edit = self.last_edit.as_ref().map(|edit| edit.land(life, texts)).transpose()?;
        let resizes = self.resizes.iter().map(|resize| resize.land(life, texts)).collect::<Result<_, _>>()?;
        let present = self.present.land(life, texts)?;
        Ok(Landmarks::new(opened, last_edit.unwrap_or(present), resizes))
    }
}
