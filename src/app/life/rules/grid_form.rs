//! The form that sets the field's shape.

use strum::{IntoStaticStr, VariantArray};

use crate::app::ui::{Choice, Control, Payload, Text, grouped, text};
use crate::life::{GridSurface, Topology};

/// A line of the form's menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum GridShape {
    Fitted,
    Unbounded,
    Plane,
    Torus,
    Tube,
    #[strum(serialize = "klein")]
    KleinBottle,
    #[strum(serialize = "cross")]
    CrossSurface,
    Sphere,
}

impl Choice for GridShape {}

/// The pair that a torus shifts, a tube joins or a Klein bottle twists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum EdgePair {
    #[strum(serialize = "top")]
    TopAndBottom,
    Sides,
}

impl Choice for EdgePair {}

impl GridShape {
    /// Returns the shape of a grid that does not follow the canvas.
    pub fn of(topology: Topology) -> Self {
        match topology.manifold() {
            GridSurface::Plane if topology.is_bounded() => Self::Plane,
            GridSurface::Plane => Self::Unbounded,
            GridSurface::Torus if topology.size().0 == 0 || topology.size().1 == 0 => Self::Tube,
            GridSurface::Torus => Self::Torus,
            GridSurface::KleinBottle => Self::KleinBottle,
            GridSurface::CrossSurface => Self::CrossSurface,
            GridSurface::Sphere => Self::Sphere,
        }
    }
}

/// Names a bounded grid, with its size.
pub fn grid_in_words(topology: Topology) -> Option<Text> {
    let side = |cells: i64| if cells == 0 { "∞".to_owned() } else { grouped(cells) };
    let size = format!("{}×{}", side(topology.size().0), side(topology.size().1));
    Some(match GridShape::of(topology) {
        GridShape::Fitted | GridShape::Unbounded => return None,
        GridShape::Plane => text!("{size} plane", "{size}の平面"),
        GridShape::Torus => text!("{size} torus", "{size}のトーラス"),
        GridShape::Tube => text!("{size} tube", "{size}の筒"),
        GridShape::KleinBottle => text!("{size} Klein bottle", "{size}のクラインの壺"),
        GridShape::CrossSurface => text!("{size} cross-surface", "{size}の射影平面"),
        GridShape::Sphere => text!("{size} sphere", "{size}の球面"),
    })
}

/// What the form asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum GridChoice {
    /// The torus that follows the canvas.
    Fitted,
    Fixed(Topology),
    /// The sizes that were typed make no grid.
    Invalid,
}

impl Payload for GridChoice {
    fn read(control: &Control) -> Option<Self> {
        let width = control.field("width")?.trim();
        let height = control.field("height")?.trim();
        let shift = control.field("shift")?.trim();
        let sign = if shift.is_empty() || shift.starts_with(['+', '-']) { "" } else { "+" };
        let is_sides = control.field("edges").and_then(EdgePair::named) == Some(EdgePair::Sides);
        let joined = |kind: char, twist: &str| {
            if is_sides {
                format!("{kind}{width},{height}{twist}{sign}{shift}")
            } else {
                format!("{kind}{width}{twist}{sign}{shift},{height}")
            }
        };
        let suffix = match GridShape::named(control.field("shape")?)? {
            GridShape::Fitted => return Some(Self::Fitted),
            GridShape::Unbounded => return Some(Self::Fixed(Topology::default())),
            GridShape::Plane => format!("P{width},{height}"),
            GridShape::Torus => joined('T', ""),
            GridShape::Tube if is_sides => format!("T{width},0"),
            GridShape::Tube => format!("T0,{height}"),
            GridShape::KleinBottle => joined('K', "*"),
            GridShape::CrossSurface => format!("C{width},{height}"),
            GridShape::Sphere => format!("S{width}"),
        };
        Some(Topology::parse(&suffix).map_or(Self::Invalid, Self::Fixed))
    }

    fn values() -> Vec<&'static str> {
        [GridShape::values(), EdgePair::values()].concat()
    }
}
