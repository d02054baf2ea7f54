//! Chooses each shade's colours and shape.

use super::camera::FrameLayout;
use super::trails;
use crate::app::stored::{Colouring, Theme};
use crate::life::{Lattice, Rule, shade};

/// The colours for one kind of ground, as 0xRRGGBB. The style sheets repeat them.
struct Scheme {
    ground: u32,
    /// These are the colours of cells that stay alive, die and are born.
    fates: [u32; 3],
    safe_fates: [u32; 3],
    /// These colours run from newborn cells to those of 128 generations or more.
    ages: [u32; 8],
    trail: u32,
    piece: u32,
    ghost: u32,
}

const DARK: Scheme = Scheme {
    ground: 0x0b0f14,
    fates: [0x5ee6a8, 0xff8577, 0x6ea8ff],
    safe_fates: [0xf5f5f5, 0xe69f00, 0x56b4e9],
    ages: [0xfff7ae, 0xfde725, 0xa0da39, 0x4ac16d, 0x1fa187, 0x2f8fae, 0x4a72c0, 0x7a5fc8],
    trail: 0x2c82aa,
    piece: 0xffd75e,
    ghost: 0xd98bff,
};

const LIGHT: Scheme = Scheme {
    ground: 0xf7f4ee,
    fates: [0x12915f, 0xd9482f, 0x2f6fd8],
    safe_fates: [0x22272e, 0xc77700, 0x0072b2],
    ages: [0xc77700, 0x9a8c00, 0x5c961c, 0x12915f, 0x0e8088, 0x20689f, 0x3a4aa5, 0x4b2a86],
    trail: 0x56b8bc,
    piece: 0xc98a00,
    ghost: 0x9340d4,
};

pub const DARK_GROUND: u32 = DARK.ground;
/// Grid marks and the outside lean towards this grey, which differs from any ground that is dark or light.
const GREY: u32 = 0x788496;
/// Between cells of fewer CSS pixels than this, a grid would be a haze.
const LEAST_GRID_CELL: f64 = 5.99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub colouring: Colouring,
    /// Only the browser can settle `Automatic`. If it has not, the field is dark.
    pub theme: Theme,
    pub has_grid: bool,
    /// Whether to show the live cells as all being born, as the console program does when it opens.
    pub is_intro: bool,
    /// A script's colours for live cells and the ground. They replace the scheme, unless the rule has its own colours.
    pub colours: Option<[u32; 2]>,
    /// A script's colour for trails.
    pub trail: Option<u32>,
}

/// The shape of a square cell that is large enough to have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Dot,
    Square,
    HeavySquare,
    /// The colour covers the gaps between cells too.
    Flood,
}

/// How one shade is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub mark: Mark,
    /// The colour of the mark's outline, and of all of a cell that is too small for a shape.
    pub colour: u32,
    pub inside: u32,
}

/// Each shade indexes its own ink. The inside of a dead cell is the ground.
pub type Inks = [Ink; 256];

impl Ink {
    pub fn solid(colour: u32) -> Self {
        Self { mark: Mark::Square, colour, inside: colour }
    }
}

/// Each state's own colour as 0xRRGGBB, or nothing if the rule is not shown by its states.
pub fn state_colours(rule: &Rule) -> Vec<Option<u32>> {
    let looks = if rule.is_shown_by_states() { rule.palette() } else { Vec::new() };
    looks.iter().map(|look| look.colour.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))).collect()
}

impl Style {
    /// The style of the embedded viewer, of exported pictures and of thumbnails.
    pub fn of_picture(colouring: Colouring, colours: Option<[u32; 2]>) -> Self {
        Self { colouring, theme: Theme::Dark, has_grid: false, is_intro: false, colours, trail: None }
    }

    /// `states` are the rule's [`state_colours`]. Those are made for a dark ground, unless they name another.
    pub fn ground(self, states: &[Option<u32>]) -> u32 {
        match (states.first(), self.colours) {
            (Some(ground), _) => ground.unwrap_or(DARK.ground),
            (None, Some([_, ground])) => ground,
            (None, None) if self.theme == Theme::Light => LIGHT.ground,
            (None, None) => DARK.ground,
        }
    }

    /// Returns the inks as 0xRRGGBB. With no layout, they suit single cells of any size.
    pub fn inks(self, states: &[Option<u32>], layout: Option<FrameLayout>) -> Inks {
        let ground = self.ground(states);
        let scheme = if is_light(ground) { &LIGHT } else { &DARK };
        let own = self.colours.filter(|_| states.is_empty()).map(|[live, _]| live);
        let [live, dying, born] =
            if self.colouring == Colouring::ColourBlindSafe { scheme.safe_fates } else { scheme.fates };
        let live = own.unwrap_or(live);
        let has_fates = self.colouring.shows_fates() && own.is_none();
        let has_blocks = layout.is_some_and(|layout| layout.window.level > 0);
        let dead = Ink { mark: Mark::Dot, colour: self.grid_colour(ground, layout), inside: ground };
        let hollow = |colour| Ink { inside: ground, ..Ink::solid(colour) };
        let ghost = |inside| Ink { mark: Mark::HeavySquare, colour: scheme.ghost, inside };
        let ink = |shade: u8| match shade {
            shade::AGE.. if !states.is_empty() => {
                Ink::solid(states.get(usize::from(shade - shade::AGE) + 1).copied().flatten().unwrap_or(live))
            }
            shade::LIVE | shade::DYING if self.is_intro && has_fates => hollow(born),
            shade::DYING if has_fates => Ink::solid(dying),
            shade::BORN if has_fates && !self.is_intro => hollow(born),
            shade::LIVE | shade::DYING => Ink::solid(live),
            shade::OUTSIDE => Ink { mark: Mark::Flood, ..Ink::solid(mix(ground, GREY, 44)) },
            shade::PREVIEW => Ink::solid(scheme.piece),
            shade::GHOST => ghost(ground),
            shade::GHOST_ON_LIVE => ghost(live),
            shade::AGE..shade::DENSITY => Ink::solid(own.unwrap_or(scheme.ages[usize::from(shade - shade::AGE)])),
            // Even one cell in a huge block must be plain to see.
            shade::DENSITY.. if has_blocks => {
                Ink::solid(mix(ground, live, 112 + u32::from(shade - shade::DENSITY) * 144 / 239))
            }
            trails::FIRST_SHADE.. => {
                Ink::solid(mix(ground, self.trail.or(own).unwrap_or(scheme.trail), trails::strength(shade)))
            }
            _ => dead,
        };
        std::array::from_fn(|shade| ink(shade as u8))
    }

    fn grid_colour(self, ground: u32, layout: Option<FrameLayout>) -> u32 {
        match layout.filter(|layout| self.has_grid && layout.has_cells_of(LEAST_GRID_CELL)) {
            Some(layout) if layout.viewport.lattice == Lattice::Square => mix(ground, GREY, 60),
            // Hexagons and triangles have outlines, which take more ink than dots.
            Some(_) => mix(ground, GREY, 32),
            None => ground,
        }
    }
}

pub fn is_light(colour: u32) -> bool {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    3 * red + 6 * green + blue > 1400
}

/// Mixes each of the four bytes on its own, so their order does not matter.
pub fn mix(from: u32, to: u32, parts_of_256: u32) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let even = |from: u32, to: u32| {
        (((from & EVEN_BYTES) * (256 - parts_of_256) + (to & EVEN_BYTES) * parts_of_256) >> 8) & EVEN_BYTES
    };
    even(from, to) | even(from >> 8, to >> 8) << 8
}
