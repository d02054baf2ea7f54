//! Makes frames and thumbnails of a field.

use std::fmt::Write;

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::{edits, rule_card};
use crate::app::life::camera::Camera;
use crate::app::life::frame::Frame;
use crate::app::life::protocol::{Aim, Detail, Preview, Shot};
use crate::app::ui::surface::Thumbnail;
use crate::life::{Life, Piece, Rect, Window, shade};

/// Fit shows the whole of a grid up to this size, and only the pattern on a larger one.
const MAX_FITTED_GRID: i128 = 4096;
const THUMBNAIL_SAMPLES: usize = 48;

/// How long the cells in view have been seen alive. The engine keeps no ages, since it may never visit a generation.
#[derive(Default)]
pub struct Ages {
    window: Window,
    generation: BigUint,
    ages: Vec<u8>,
}

impl Ages {
    fn shade(&mut self, shades: &mut [u8], window: Window, generation: &BigUint) {
        let elapsed = generation.checked_sub(&self.generation).map(|elapsed| elapsed.to_u8().unwrap_or(u8::MAX));
        let old = self.window;
        let dx = (window.left - old.left).clamp(-1 << 20, 1 << 20) as isize;
        let dy = (window.top - old.top).clamp(-1 << 20, 1 << 20) as isize;
        let mut ages = vec![0; shades.len()];
        for (at, shade) in shades.iter_mut().enumerate().filter(|(_, shade)| **shade == shade::LIVE) {
            let x = (at % window.columns).wrapping_add_signed(dx);
            let y = (at / window.columns).wrapping_add_signed(dy);
            let before = if x < old.columns && y < old.rows { self.ages[y * old.columns + x] } else { 0 };
            ages[at] = match elapsed {
                Some(elapsed) if before > 0 => before.saturating_add(elapsed),
                _ => 1,
            };
            *shade = shade::AGE + ages[at].ilog2() as u8;
        }
        *self = Self { window, generation: generation.clone(), ages };
    }
}

/// No run may be in progress if the preview has a stroke or a lifted piece.
pub fn frame(life: &mut Life, shot: &Shot, piece: Option<&Piece>, ages: &mut Ages) -> Frame {
    let camera = aimed(life, shot);
    let before = life.snapshot();
    // An edit that cannot be shown is refused, in words, when it is made.
    let frame = match &shot.preview {
        Some(Preview::Stroke(stroke)) => {
            let _ = edits::draw(life, stroke);
            take(life, camera, shot, piece, ages)
        }
        Some(Preview::Piece(_, Some(lifted_from))) => {
            let population = life.population().to_string();
            let _ = life.erase(*lifted_from);
            Frame { population, ..take(life, camera, shot, piece, ages) }
        }
        _ => return take(life, camera, shot, piece, ages),
    };
    life.restore(&before);
    frame
}

fn take(life: &mut Life, camera: Camera, shot: &Shot, piece: Option<&Piece>, ages: &mut Ages) -> Frame {
    let layout = camera.layout(shot.viewport);
    let window = layout.window;
    let is_of_states = life.rule().is_shown_by_states();
    let mut shades = if is_of_states {
        life.sample_states(window)
    } else if shot.detail == Detail::Next && layout.shows_squares() {
        life.sample_with_next(window)
    } else {
        life.sample(window)
    };
    // A sample of the samples is enough to notice a flash.
    let lit = |&shade: &u8| {
        if shade >= shade::DENSITY && !is_of_states {
            (f32::from(shade) / 255.0).powi(2)
        } else {
            f32::from(shade::is_live(shade))
        }
    };
    let stride = (shades.len() / 4096) | 1;
    let brightness = shades.iter().step_by(stride).map(lit).sum::<f32>() * stride as f32 / shades.len().max(1) as f32;
    if shot.detail == Detail::Age && window.level == 0 && !is_of_states {
        ages.shade(&mut shades, window, life.generation());
    }
    if let (Some(piece), Some(Preview::Piece(corner, _))) = (piece, &shot.preview) {
        for corner in edits::landing_corners(life.rule().topology(), *corner) {
            life.preview(piece, corner, window, &mut shades);
        }
    }
    Frame {
        camera,
        layout,
        shades: shades.into(),
        colours: if is_of_states { life.rule().palette().iter().map(rule_card::colour).collect() } else { Vec::new() },
        brightness,
        lineage: 0,
        generation: life.generation().to_string(),
        population: life.population().to_string(),
        fate: shot.asked.filter(|_| layout.shows_squares()).and_then(|cell| life.fate(cell)),
    }
}

fn aimed(life: &Life, shot: &Shot) -> Camera {
    let grid = life.rule().topology().grid();
    let cells = || life.bounds().map(|bounds| bounds.rect().unwrap_or(Rect::ALL));
    match shot.aim {
        Aim::Stay => shot.camera,
        Aim::Fit if grid.width().max(grid.height()) <= MAX_FITTED_GRID => Camera::fitted(grid, shot.viewport, 1.0),
        Aim::Fit => cells().map_or(Camera::default(), |cells| Camera::fitted(cells, shot.viewport, 0.8)),
        Aim::Chase if cells().is_none_or(|cells| shot.camera.visible(shot.viewport).intersection(&cells) == cells) => {
            shot.camera
        }
        Aim::Follow | Aim::Chase => cells().map_or(shot.camera, |cells| shot.camera.following(cells, shot.viewport)),
    }
}

pub fn thumbnail(life: &mut Life) -> Thumbnail {
    let Some(area) = life.bounds().and_then(|bounds| bounds.rect()) else { return Thumbnail::default() };
    let window = Window::around(area, THUMBNAIL_SAMPLES);
    let side = window.columns.max(window.rows).max(5) + 2;
    // Coordinates are doubled, so that an odd margin still centres the picture.
    let left = side - window.columns;
    let top = side - window.rows;
    let mut path = String::new();
    // Markings would fill the picture.
    let has_markings = life.rule().has_markings();
    let shades = if has_markings { life.sample_states(window) } else { life.sample(window) };
    let is_shown = |shade: u8| shade::is_live(shade) && (!has_markings || shade % 2 == shade::of_state(1) % 2);
    for (at, _) in shades.into_iter().enumerate().filter(|&(_, shade)| is_shown(shade)) {
        let _ = write!(path, "M{} {}h2v2h-2z", left + at % window.columns * 2, top + at / window.columns * 2);
    }
    Thumbnail { side: 2 * side as u32, path }
}

/// Of a pattern given as text.
pub fn thumbnail_of(pattern: &str) -> Thumbnail {
    Life::parse(pattern.as_bytes()).map(|mut life| thumbnail(&mut life)).unwrap_or_default()
}
