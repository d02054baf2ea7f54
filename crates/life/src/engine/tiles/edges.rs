//! Bounded grids for the tile stepper. The ring of cells just outside the grid holds images of the cells across
//! each seam, so the kernel needs no special case for any topology.

use crate::engine::kernel::{Block, Kernel, Lanes, SurroundedBlock, each_vector};
use crate::geometry::Rect;
use crate::topology::{GridSurface, Topology};
use crate::tree::TILE_LEVEL;

/// A tile's position, counted in tiles.
pub type Position = (i64, i64);

struct EdgeMasks {
    /// The tile's top-left cell.
    corner: (i64, i64),
    inside: Block,
    /// Whether the tile holds only images.
    is_outside: bool,
    /// The parts of the grid's edge that are seen across a seam just as they are.
    seam_lines: Vec<SeamLine>,
    /// The other outermost cells that have images, if there are any.
    edge: Option<Box<Block>>,
}

/// One of a tile's columns or rows, and the one that shows it.
struct SeamLine {
    is_column: bool,
    from: u32,
    tile: Position,
    to: u32,
}

pub struct GridEdges {
    topology: Topology,
    corner_images: Vec<[(i64, i64); 2]>,
    masks: Vec<EdgeMasks>,
    /// The cells outside the grid that must change to match the cells they show.
    changed_images: Vec<(Position, Block)>,
}

impl GridEdges {
    pub fn new(topology: Topology) -> Self {
        Self { topology, corner_images: topology.corner_images(), masks: Vec::new(), changed_images: Vec::new() }
    }

    /// Registers a new tile. `None` if it is clear of the edges and needs no masks.
    pub fn masks_for(&mut self, (x, y): Position) -> Option<u32> {
        let (corner, tile) = ((x * 32, y * 32), Rect::new(0, 0, 32, 32));
        let grid = self.topology.grid().moved((-corner.0).into(), (-corner.1).into());
        let (inside, interior) = (grid.intersection(&tile), grid.grown(-1).intersection(&tile));
        if interior == tile {
            return None;
        }
        let (mut seam_lines, is_outside) = (Vec::new(), inside.is_empty());
        let (inside, mut edge) = (filled(inside), Block::empty());
        if self.topology.is_plain_torus() {
            let sides = [(true, grid.left, grid.right), (false, grid.top, grid.bottom)];
            let ends = sides.map(|(is_column, first, end)| [(is_column, first, end), (is_column, end - 1, first - 1)]);
            for &(is_column, from, to) in ends.as_flattened().iter().filter(|end| (0..32).contains(&end.1)) {
                let laps = (to >> TILE_LEVEL) as i64;
                let tile = if is_column { (x + laps, y) } else { (x, y + laps) };
                seam_lines.push(SeamLine { is_column, from: from as u32, tile, to: (to & 31) as u32 });
            }
            for [_, cell] in self.corner_images.iter().filter(|[_, cell]| (cell.0 >> 5, cell.1 >> 5) == (x, y)) {
                edge.set_row((cell.1 & 31) as usize, edge.cells_in_row((cell.1 & 31) as usize) | 1 << (cell.0 & 31));
            }
        } else if self.topology.manifold() != GridSurface::Plane {
            let interior = filled(interior);
            edge = each_vector!(|at| inside.0[at].and_not(interior.0[at]));
        }
        let edge = (!edge.is_empty()).then(|| Box::new(edge));
        self.masks.push(EdgeMasks { corner, inside, is_outside, seam_lines, edge });
        Some(self.masks.len() as u32 - 1)
    }

    pub fn has_tiles(&self) -> bool {
        !self.masks.is_empty()
    }

    pub fn inside(&self, masks: u32) -> &Block {
        &self.masks[masks as usize].inside
    }

    /// Steps a tile that has masks, leaving its cells outside the grid alone. Returns the halves of its changes.
    #[inline(never)]
    pub fn step_tile(
        &mut self,
        masks: u32,
        kernel: &mut impl Kernel,
        around: SurroundedBlock,
        odd: bool,
        cells: &mut Block,
    ) -> [Lanes; 2] {
        if self.masks[masks as usize].is_outside {
            return [Lanes::splat(0); 2];
        }
        self.take_inside(masks, &kernel.next(&around, odd), cells).halves()
    }

    /// Gives a tile that has masks its computed cells inside the grid. Returns its changes.
    #[inline(always)]
    pub fn take_inside(&mut self, masks: u32, computed: &Block, cells: &mut Block) -> Block {
        let inside = self.inside(masks);
        let changes = each_vector!(|at| (computed.0[at] ^ cells.0[at]) & inside.0[at]);
        *cells = each_vector!(|at| cells.0[at] ^ changes.0[at]);
        self.note_changes(masks, &changes);
        changes
    }

    /// Notes the images of the edge cells among a tile's changes.
    #[inline(never)]
    pub fn note_changes(&mut self, masks: u32, changes: &Block) {
        let EdgeMasks { corner, seam_lines, edge, .. } = &self.masks[masks as usize];
        for &SeamLine { is_column, from, tile, to } in seam_lines {
            let mut images = Block::empty();
            if is_column {
                images = each_vector!(|at| (changes.0[at].leftwards(from) & Lanes::splat(1)).rightwards(to));
            } else {
                images.set_row(to as usize, changes.cells_in_row(from as usize));
            }
            if !images.is_empty() {
                self.changed_images.push((tile, images));
            }
        }
        let Some(edge) = edge else { return };
        let mut change = |x: i64, y: i64| {
            let tile = (x >> TILE_LEVEL, y >> TILE_LEVEL);
            if self.changed_images.last().is_none_or(|last| last.0 != tile) {
                self.changed_images.push((tile, Block::empty()));
            }
            if let Some((_, images)) = self.changed_images.last_mut() {
                images.set_row((y & 31) as usize, images.cells_in_row((y & 31) as usize) ^ 1 << (x & 31));
            }
        };
        each_vector!(|at| changes.0[at] & edge.0[at]).for_each_cell(|x, y| {
            let cell = (corner.0 + x, corner.1 + y);
            if seam_lines.is_empty() {
                self.topology.for_each_image(cell.0, cell.1, &mut change);
            }
            self.corner_images.iter().filter(|pair| pair[1] == cell).for_each(|pair| change(pair[0].0, pair[0].1));
        });
    }

    /// A tile with cells that must be turned over, to match those that they show.
    #[inline(always)]
    pub fn take_changed_images(&mut self) -> Option<(Position, Block)> {
        self.changed_images.pop()
    }
}

fn filled(area: Rect) -> Block {
    let columns = if area.is_empty() { 0 } else { ((1u64 << area.right) - (1 << area.left)) as u32 };
    Block::from_rows(|y| if (area.top..area.bottom).contains(&(y as i128)) { columns } else { 0 })
}
