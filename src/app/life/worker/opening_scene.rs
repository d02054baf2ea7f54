//! Lays the opening scene out on a torus that fits the canvas.

use crate::app::life::storage::{FieldTraits, Retention};
use crate::life::{Error, Life, Rule, Topology, library};

pub const TRAITS: FieldTraits = FieldTraits { retention: Retention::Spare, is_fitted: true };

/// The size of the area that the gun and the galaxy use, along the scene and across it.
const EXTENT: (i128, i128) = (63, 18);

/// Centres the scene along the torus's longer side, turning it a quarter if that side is upright. The scene lies nearer
/// to the edge that the gliders fly away from.
pub fn lay(torus: Topology) -> Result<Life, Error> {
    let grid = torus.grid();
    let is_upright = grid.height() > grid.width();
    let mut flat = library::opening_scene(Rule::default().with_topology(Topology::torus(80, 24)))?;
    let corner = flat.rule().topology().grid();
    let place = |(x, y): (i64, i64)| {
        let along = i128::from(x) - corner.left + (grid.width().max(grid.height()) - EXTENT.0) / 2;
        let across = i128::from(y) - corner.top + (grid.width().min(grid.height()) - EXTENT.1) / 3;
        if is_upright { (grid.left + across, grid.bottom - 1 - along) } else { (grid.left + along, grid.top + across) }
    };
    let cells: Vec<_> = flat.cells()?.into_iter().map(place).collect();
    let mut scene = Life::new(Rule::default().with_topology(torus));
    scene.set_cells(&cells, true)?;
    Ok(scene)
}

/// Whether a torus that has grown to hold its cells is so much larger than the canvas's that they would look small.
pub fn is_cramped(torus: Topology, fitted: Topology) -> bool {
    let is_over = |side: i64, wanted: i64| side * 8 > wanted * 9;
    is_over(torus.size().0, fitted.size().0) || is_over(torus.size().1, fitted.size().1)
}
