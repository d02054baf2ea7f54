//! What to say of a library entry, and how to run it.

use super::animation::area_of;
use super::protocol::LibrarySection;
use crate::app::life::canvas::{CameraMotion, PatternPresentation};
use crate::app::life::field::speed_of;
use crate::app::ui::{Text, grouped, text};
use crate::life::library::{Category, Entry};
use crate::life::{Error, Life, Rect};

/// A methuselah should have settled within about this long.
const WATCHING_SECONDS: u64 = 25;

pub fn section(entry: &Entry) -> LibrarySection {
    match entry.category {
        Category::Spaceship => LibrarySection::Spaceships,
        Category::Growth => LibrarySection::Growth,
        Category::Oscillator => LibrarySection::Oscillators,
        Category::Methuselah => LibrarySection::Methuselahs,
        Category::StillLife => LibrarySection::StillLifes,
    }
}

/// Each kind is explained wherever it is named, since a link may lead straight to any entry.
pub fn detail(entry: &Entry) -> Text {
    let generations = grouped(entry.generations);
    let facts = match entry.category {
        Category::StillLife => text!("Still life: it never changes.", "固定物体：ずっと変わりません。"),
        Category::Oscillator => {
            text!(
                "Oscillator: it repeats every {generations} generations.",
                "振動子：{generations}世代ごとに繰り返します。"
            )
        }
        Category::Spaceship => {
            let speed = entry.speed;
            let (cells, time) = speed.split_once("c/").unwrap_or_default();
            let (cells, plural) = if cells.is_empty() { ("1", "") } else { (cells, "s") };
            text!(
                "Spaceship: it moves {cells} cell{plural} in {time} generations, a speed written {speed}.",
                "宇宙船：{time}世代で{cells}セル進みます（この速さを{speed}と書きます）。"
            )
        }
        Category::Methuselah => text!(
            "Methuselah: small, but it takes {generations} generations to come to rest.",
            "長寿型（メトセラ）：小さいのに、落ち着くまで{generations}世代かかります。"
        ),
        Category::Growth => text!("Grows without end.", "無限に成長します。"),
    };
    facts.then(&Text::pair(entry.descriptions))
}

pub fn presentation(entry: &Entry, mut life: Life) -> Result<PatternPresentation, Error> {
    let start = area_of(&life);
    let presentation = |view, camera_motion, rate| PatternPresentation::new(view, camera_motion, speed_of(rate));
    Ok(match entry.category {
        Category::StillLife | Category::Oscillator => {
            let rate = if entry.generations < 8 { 2 } else { 10 };
            presentation(swept(&mut life, entry.generations)?.grown(3), CameraMotion::Still, rate)
        }
        Category::Spaceship => presentation(start.grown(12), CameraMotion::Chase, 10),
        Category::Methuselah => {
            let rate = entry.generations / WATCHING_SECONDS;
            presentation(start.hull(&ash(&mut life, entry.generations)?).grown(10), CameraMotion::Still, rate)
        }
        Category::Growth if entry.generations > 0 => presentation(
            swept(&mut life, entry.generations + 120)?.grown(3),
            CameraMotion::Still,
            entry.generations / 4,
        ),
        Category::Growth => presentation(start.grown(20), CameraMotion::Follow, 60),
    })
}

/// Returns the area that a pattern covers in this many generations.
fn swept(life: &mut Life, generations: u64) -> Result<Rect, Error> {
    (0..generations).try_fold(area_of(life), |area, _| life.step(1u8).map(|()| area.hull(&area_of(life))))
}

/// Returns the area where a pattern comes to rest, leaving out the gliders that escape.
fn ash(life: &mut Life, lifespan: u64) -> Result<Rect, Error> {
    life.step(lifespan)?;
    let cells = life.cells()?;
    life.step(60u8)?;
    let staying = cells.into_iter().map(|(x, y)| (x.into(), y.into())).filter(|&(x, y)| life.is_live(x, y));
    Ok(staying.map(|cell| Rect::spanning(cell, cell)).fold(Rect::default(), |all, cell| all.hull(&cell)))
}
