//! When the next step is due, and how long it is.

use crate::app::text::{Text, grouped, text};

/// Steps a second, and the power of two that each takes. One more speed follows these: ever-growing leaps.
const SPEEDS: [(u32, u32); 12] =
    [(1, 0), (2, 0), (5, 0), (10, 0), (30, 0), (60, 0), (60, 2), (60, 4), (60, 6), (60, 10), (60, 14), (60, 20)];
pub const FASTEST: usize = SPEEDS.len();
/// The original program's pace, and its wait before starting.
const FIRST_SPEED: usize = 3;
pub const INTRO_MS: f64 = 1000.0;
const DOUBLING_MS: f64 = 250.0;
const MAX_EXPONENT: u32 = 1000;
/// A swing in brightness of this share of the field is a flash.
const FLASH: f32 = 0.15;
/// Three flashes in a second is the accessibility limit; a flash is a swing and its return.
const MAX_SWINGS_A_SECOND: usize = 4;
const CALM_INTERVAL_MS: f64 = 500.0;

pub struct Playback {
    pub is_playing: bool,
    pub speed: usize,
    due: f64,
    /// The present leap at the fastest speed, and when it next doubles.
    leap: (u32, f64),
    brightness: f32,
    /// When the field lately swung, and whether to brighter.
    swings: Vec<(f64, bool)>,
    /// Whether steps are slowed because the field flashes.
    pub is_calmed: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_playing: false,
            speed: FIRST_SPEED,
            due: 0.0,
            leap: (0, 0.0),
            brightness: 0.0,
            swings: Vec::new(),
            is_calmed: false,
        }
    }
}

impl Playback {
    pub fn start(&mut self, at: f64) {
        (self.is_playing, self.due, self.is_calmed) = (true, at, false);
    }

    pub fn set_speed(&mut self, speed: usize, now: f64) {
        (self.speed, self.leap, self.due) = (speed.min(FASTEST), (0, now), self.due.min(now + 100.0));
    }

    /// After a jump in time, ever-growing leaps start small again.
    pub fn restart_leaps(&mut self) {
        self.leap.0 = 0;
    }

    /// The power of two to step by, if a step is due.
    pub fn next_step(&mut self, now: f64) -> Option<u32> {
        // Frames do not fall exactly on the beat, so a step may come a little early.
        if !self.is_playing || now < self.due - 4.0 {
            return None;
        }
        if self.speed == FASTEST && now >= self.leap.1 {
            self.leap = ((self.leap.0 + 1).min(MAX_EXPONENT), now + DOUBLING_MS);
        }
        let (rate, exponent) = SPEEDS.get(self.speed).copied().unwrap_or((60, self.leap.0));
        let interval = (1000.0 / f64::from(rate)).max(if self.is_calmed { CALM_INTERVAL_MS } else { 0.0 });
        self.due = if now - self.due > interval { now } else { self.due } + interval;
        Some(exponent)
    }

    /// Looks at each new generation's brightness. Returns whether that has just started the slowing.
    pub fn watch(&mut self, brightness: f32, now: f64) -> bool {
        let change = brightness - std::mem::replace(&mut self.brightness, brightness);
        self.swings.retain(|&(time, _)| now - time < 1000.0);
        if change.abs() > FLASH && self.swings.last().is_none_or(|&(_, was_brighter)| was_brighter != (change > 0.0)) {
            self.swings.push((now, change > 0.0));
        }
        self.is_playing && self.swings.len() >= MAX_SWINGS_A_SECOND && !std::mem::replace(&mut self.is_calmed, true)
    }

    pub fn describe(&self) -> Text {
        match SPEEDS.get(self.speed) {
            Some(&(rate, 0)) => text!("{rate} a second", "毎秒{rate}世代"),
            Some(&(_, exponent)) => {
                let leap = grouped(1u32 << exponent);
                text!("{leap} a frame", "{leap}世代ずつ")
            }
            None => text!("Ever faster", "加速し続ける"),
        }
    }
}
