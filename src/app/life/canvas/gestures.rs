//! Makes gestures of the events of a mouse, a pen or fingers on the field.

use crate::app::ui::{Point, Pointer, PointerPhase};

/// A press that moves less than this, in CSS pixels, is a tap.
const TAP_DISTANCE: f64 = 6.0;
/// A finger that has moved further or for longer than this is not the first finger of a pinch.
const PINCH_LEAD: f64 = 32.0;
const PINCH_LEAD_MS: f64 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A movement with nothing pressed.
    Hover,
    Press,
    Drag,
    Release {
        is_tap: bool,
    },
    /// The system, another button or a stray finger has taken the pointer away.
    Interrupt,
    /// A second finger shows that the first was only the start of a pinch.
    Abandon,
    Pan {
        from: Point,
    },
    Pinch {
        from: Point,
        other: Point,
    },
}

/// The pointers that are down.
#[derive(Default)]
pub struct Gestures {
    down: Vec<(i32, Point)>,
    start: Point,
    /// When the press first went further than a tap does.
    moved_at: Option<f64>,
    travelled: f64,
    /// Whether the pointers move the view, and not a tool, until the last is lifted.
    pub is_panning: bool,
}

impl Gestures {
    pub fn is_pressed(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn read(&mut self, pointer: Pointer, now: f64) -> Option<Gesture> {
        let known = self.down.iter().position(|&(id, _)| id == pointer.id);
        match (pointer.phase, known) {
            (PointerPhase::Down, _) => Some(self.press(pointer, now)),
            (PointerPhase::Move, Some(index)) => Some(self.drag(index, pointer.at, now)),
            (PointerPhase::Move, None) => Some(Gesture::Hover),
            (PointerPhase::Up | PointerPhase::Cancel, Some(index)) => {
                self.down.remove(index);
                match pointer.phase {
                    _ if self.is_panning => None,
                    PointerPhase::Up => Some(Gesture::Release { is_tap: self.moved_at.is_none() }),
                    _ => Some(Gesture::Interrupt),
                }
            }
            (PointerPhase::Up | PointerPhase::Cancel, None) => None,
        }
    }

    fn press(&mut self, pointer: Pointer, now: f64) -> Gesture {
        self.down.retain(|&(id, _)| id != pointer.id);
        self.down.push((pointer.id, pointer.at));
        if self.down.len() > 1 {
            self.is_panning = true;
            let was_meant = self.moved_at.is_some_and(|time| self.travelled > PINCH_LEAD || now - time > PINCH_LEAD_MS);
            return if was_meant { Gesture::Interrupt } else { Gesture::Abandon };
        }
        self.start = pointer.at;
        self.moved_at = None;
        self.travelled = 0.0;
        self.is_panning = pointer.is_secondary;
        if pointer.is_secondary { Gesture::Interrupt } else { Gesture::Press }
    }

    fn drag(&mut self, index: usize, to: Point, now: f64) -> Gesture {
        let from = std::mem::replace(&mut self.down[index].1, to);
        self.travelled += from.distance(to);
        if self.start.distance(to) > TAP_DISTANCE {
            self.moved_at.get_or_insert(now);
        }
        match self.down.get(usize::from(index == 0)) {
            Some(&(_, other)) => Gesture::Pinch { from, other },
            None if self.is_panning => Gesture::Pan { from },
            None => Gesture::Drag,
        }
    }
}
