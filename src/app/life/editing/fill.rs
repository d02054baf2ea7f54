//! How Random fills an area.

use super::ids::Id;
use crate::app::life::context::Context;
use crate::app::life::worker::protocol::Edit;
use crate::app::stored::keys::fingerprint;
use crate::app::ui::surface::View;
use crate::life::{Rect, SoupSymmetry};

const FIRST_DENSITY: u8 = 35;

pub struct RandomFill {
    /// The percentage that is made live.
    density: u8,
    symmetry: SoupSymmetry,
    /// Without one, each fill is new.
    seed: Option<u32>,
}

impl Default for RandomFill {
    fn default() -> Self {
        Self { density: FIRST_DENSITY, symmetry: SoupSymmetry::C1, seed: None }
    }
}

impl RandomFill {
    pub fn set_density(&mut self, percent: usize) {
        self.density = percent.min(100) as u8;
    }

    pub fn set_symmetry(&mut self, symmetry: SoupSymmetry) {
        self.symmetry = symmetry;
    }

    pub fn set_seed(&mut self, text: &str) {
        self.seed = (!text.trim().is_empty()).then(|| fingerprint(text.trim().as_bytes()));
    }

    pub fn edit(&self, area: Rect, context: &mut Context) -> Edit {
        Edit::Fill(area, self.density, self.seed.map_or_else(|| context.entropy().number(), u64::from), self.symmetry)
    }

    pub fn show(&self, view: &mut View) {
        view.value(Id::Density, self.density);
        view.plain(Id::DensityText, &format!("{}%", self.density));
        view.chosen(Id::FillSymmetry, self.symmetry.name());
    }
}
