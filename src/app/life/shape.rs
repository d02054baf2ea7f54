//! The form that sets the field's shape.

use crate::app::ui::choice::{Choice, choices};
use crate::app::ui::control::{Control, Payload};
use crate::life::{Manifold, RuleError, Topology};

choices! {
    /// A line of the form's menu.
    pub enum Shape {
        Fitted = "fitted",
        Unbounded = "unbounded",
        Plane = "plane",
        Torus = "torus",
        Tube = "tube",
        KleinBottle = "klein",
        CrossSurface = "cross",
        Sphere = "sphere",
    }
}

impl Shape {
    /// Of a grid that does not follow the canvas.
    pub fn of(topology: Topology) -> Self {
        match topology.manifold() {
            Manifold::Plane if topology.is_bounded() => Self::Plane,
            Manifold::Plane => Self::Unbounded,
            Manifold::Torus if topology.size().0 == 0 => Self::Tube,
            Manifold::Torus => Self::Torus,
            Manifold::KleinBottle => Self::KleinBottle,
            Manifold::CrossSurface => Self::CrossSurface,
            Manifold::Sphere => Self::Sphere,
        }
    }
}

/// What the form asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum WantedGrid {
    /// The torus that follows the canvas.
    Fitted,
    Fixed(Topology),
    /// The sizes that were typed make no grid.
    Invalid(RuleError),
}

impl Payload for WantedGrid {
    fn read(control: &Control) -> Option<Self> {
        let width = control.field("width")?.trim();
        let height = control.field("height")?.trim();
        let shift = control.field("shift")?.trim().parse::<i64>().unwrap_or(0);
        let suffix = match Shape::named(control.field("shape")?)? {
            Shape::Fitted => return Some(Self::Fitted),
            Shape::Unbounded => return Some(Self::Fixed(Topology::default())),
            Shape::Plane => format!("P{width},{height}"),
            Shape::Torus if shift == 0 => format!("T{width},{height}"),
            Shape::Torus => format!("T{width}{shift:+},{height}"),
            Shape::Tube => format!("T0,{height}"),
            Shape::KleinBottle => format!("K{width}*,{height}"),
            Shape::CrossSurface => format!("C{width},{height}"),
            Shape::Sphere => format!("S{width}"),
        };
        Some(Topology::parse(&suffix).map_or_else(Self::Invalid, Self::Fixed))
    }

    fn values() -> Vec<&'static str> {
        Shape::values()
    }
}
