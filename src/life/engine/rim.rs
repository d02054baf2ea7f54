//! Bounded grids for the tile stepper. The ring of cells just outside the grid holds images of the cells across
//! each seam, so the kernel needs no special case for any topology.

use super::block::{Block, each_vector};
use super::kernel::Kernel;
use super::lanes::Lanes;
use crate::life::geometry::Rect;
use crate::life::topology::Topology;

struct Masks {
    /// The tile's top-left cell.
    corner: (i64, i64),
    inside: Block,
    /// The outermost cells of the grid, which are the only ones with images.
    edge: Block,
}

pub struct Rim {
    topology: Topology,
    corner_images: Vec<[(i64, i64); 2]>,
    masks: Vec<Masks>,
    changed_images: Vec<(i64, i64)>,
}

impl Rim {
    pub fn new(topology: Topology) -> Self {
        Self { topology, corner_images: topology.corner_images(), masks: Vec::new(), changed_images: Vec::new() }
    }

    /// Registers a new tile. `None` if it is clear of the edges and needs no masks.
    pub fn masks_for(&mut self, (x, y): (i64, i64)) -> Option<u32> {
        let corner = (x * 32, y * 32);
        let tile = Rect::new(0, 0, 32, 32);
        let grid = self.topology.grid().moved((-corner.0).into(), (-corner.1).into());
        let (inside, interior) = (grid.intersection(&tile), grid.grown(-1).intersection(&tile));
        (interior != tile).then(|| {
            let (inside, interior) = (filled(inside), filled(interior));
            self.masks.push(Masks { corner, inside, edge: each_vector!(|at| inside.0[at].and_not(interior.0[at])) });
            self.masks.len() as u32 - 1
        })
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
        (blocks, around): (&[Block], &[u32; 9]),
        odd: bool,
        cells: &mut Block,
    ) -> [Lanes; 2] {
        let block = |at: usize| &blocks[around[at] as usize];
        let around = [block(0), block(1), block(2), block(3), block(4), block(5), block(6), block(7), block(8)];
        self.take_inside(masks, &kernel.next(&around, odd), cells).halves()
    }

    /// Gives a tile that has masks its computed cells inside the grid. Returns its changes.
    #[inline(always)]
    pub fn take_inside(&mut self, masks: u32, computed: &Block, cells: &mut Block) -> Block {
        let changes = each_vector!(|at| (computed.0[at] ^ cells.0[at]) & self.inside(masks).0[at]);
        *cells = each_vector!(|at| cells.0[at] ^ changes.0[at]);
        self.note_changes(masks, &changes);
        changes
    }

    /// Notes the images of the edge cells among a tile's changes.
    #[inline(never)]
    pub fn note_changes(&mut self, masks: u32, changes: &Block) {
        let Masks { corner, edge, .. } = &self.masks[masks as usize];
        each_vector!(|at| changes.0[at] & edge.0[at]).for_each_cell(|x, y| {
            let cell = (corner.0 + x, corner.1 + y);
            self.topology.for_each_image(cell.0, cell.1, |x, y| self.changed_images.push((x, y)));
            self.changed_images.extend(self.corner_images.iter().filter(|pair| pair[1] == cell).map(|pair| pair[0]));
        });
    }

    /// The places outside the grid that must change to match the cells they show.
    pub fn take_changed_images(&mut self) -> Vec<(i64, i64)> {
        let next = Vec::with_capacity(self.changed_images.len());
        std::mem::replace(&mut self.changed_images, next)
    }
}

fn filled(area: Rect) -> Block {
    let columns = if area.is_empty() { 0 } else { ((1u64 << area.right) - (1 << area.left)) as u32 };
    Block::from_rows(|y| if (area.top..area.bottom).contains(&(y as i128)) { columns } else { 0 })
}
