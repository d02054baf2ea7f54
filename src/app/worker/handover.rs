//! A field's landmarks as plain data, for the worker with the rule families to take over, undo and all.

use serde::{Deserialize, Serialize};

use super::landmarks::Landmark;
use crate::app::life::kept::Nature;
use crate::life::{Bundle, Bundling, Error, Life, Snapshot};

/// Each landmark is the place of its snapshot, its nature, and whether it is blank.
#[derive(Serialize, Deserialize)]
pub struct Luggage(Bundle, Vec<(usize, Nature, bool)>);

pub struct Packing<'a> {
    cells: Bundling<'a>,
    /// The moments that share one here must share it there.
    landmarks: Vec<Landmark>,
}

impl<'a> Packing<'a> {
    pub fn new(life: &'a Life) -> Self {
        Self { cells: Bundling::new(life), landmarks: Vec::new() }
    }

    pub fn cells(&mut self) -> &mut Bundling<'a> {
        &mut self.cells
    }

    /// Returns its place among those that are [`Unpacked`].
    pub fn add(&mut self, landmark: &Landmark) -> usize {
        self.landmarks.iter().rposition(|known| known.is(landmark)).unwrap_or_else(|| {
            self.landmarks.push(landmark.clone());
            self.landmarks.len() - 1
        })
    }

    pub fn finish(mut self) -> Luggage {
        let packed = |landmark: &Landmark| (self.cells.add(&landmark.snapshot), landmark.nature, landmark.is_blank());
        let landmarks = self.landmarks.iter().map(packed).collect();
        Luggage(self.cells.finish(), landmarks)
    }
}

pub struct Unpacked {
    pub snapshots: Vec<Snapshot>,
    pub landmarks: Vec<Landmark>,
}

impl Luggage {
    /// With the field that they belong to.
    pub fn unpack(self) -> Result<(Life, Unpacked), Error> {
        let (life, snapshots) = self.0.unpack()?;
        let landmark =
            |(snapshot, nature, is_blank): (usize, _, _)| Landmark::of(snapshots[snapshot].clone(), nature, is_blank);
        let landmarks = self.1.into_iter().map(landmark).collect();
        Ok((life, Unpacked { snapshots, landmarks }))
    }
}
