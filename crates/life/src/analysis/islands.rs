//! Sorts cells into groups that run independently of each other.
//!
//! Cells belong together if they touch, if they are parents of the same cell, or if one group holds back a birth that
//! another would have on its own. Groups that merely stand close, such as the two blocks of a bi-block, stay apart.
//! A spark, which dies without touching anything, belongs to the nearest group that changes and lives on.

use rustc_hash::FxHashMap;

use crate::rule::TruthTable;
use crate::{Pace, Rule};

pub type Cell = (i64, i64);
const NO_GROUP: u32 = u32::MAX;
const MAX_SPARK_DISTANCE: i64 = 5;
const MAX_SPARKS_IN_A_TRAIL: usize = 3;

/// A union-find forest, which holds the parent of each cell.
pub struct UnionFind(pub Vec<u32>);

impl UnionFind {
    pub fn root(&mut self, mut group: u32) -> u32 {
        while self.0[group as usize] != group {
            let grandparent = self.0[self.0[group as usize] as usize];
            self.0[group as usize] = grandparent;
            group = grandparent;
        }
        group
    }

    /// Settles one cell from the groups of its 3×3 block, in reading order. Returns its group if it is live next.
    fn decide(&mut self, around: [u32; 9], table: &TruthTable) -> Option<u32> {
        let roots = around.map(|group| if group == NO_GROUP { group } else { self.root(group) });
        let block_of =
            |counts: &dyn Fn(u32) -> bool| roots.iter().fold(0, |block, &root| block << 1 | usize::from(counts(root)));
        let members = || roots.into_iter().filter(|&root| root != NO_GROUP);
        let (first, lives) = (members().next()?, table.get(block_of(&|root| root != NO_GROUP)));
        if members().any(|root| root != first) {
            let lives_alone = |group: u32| table.get(block_of(&|root| root == group));
            if lives || roots[4] != NO_GROUP || members().any(lives_alone) {
                members().for_each(|root| self.0[root as usize] = first);
            }
        }
        lives.then_some(first)
    }
}

/// The starting cells, grouped by what they do over the next `generations`. `None` if they grow past `max_cells`.
pub async fn separate(
    start: &[Cell],
    rule: &Rule,
    odd: bool,
    (generations, max_cells): (u64, usize),
    pace: &Pace,
) -> Option<Vec<Vec<Cell>>> {
    let (phases, topology) = (rule.phases(), rule.topology());
    let (grid, corner_images) = (topology.grid(), topology.corner_images());
    let mut groups = UnionFind((0..start.len() as u32).collect());
    let mut live: Vec<(Cell, u32)> = start.iter().copied().zip(0..).collect();
    let mut blocks = FxHashMap::<Cell, [u32; 9]>::default();
    let mut changing = vec![false; start.len()];
    for generation in 0..generations {
        for &(cell, group) in &live {
            let show = |other, at: usize| blocks.entry(other).or_insert([NO_GROUP; 9])[at] = group;
            topology.for_each_observer(cell, &corner_images, show);
            pace.spend(200).await;
        }
        live.clear();
        let table = &phases[usize::from(odd != (generation % 2 == 1))];
        for (cell, around) in blocks.drain().filter(|((x, y), _)| grid.contains((*x).into(), (*y).into())) {
            let next = groups.decide(around, table);
            if let (Some(born), NO_GROUP) = (next, around[4]) {
                changing[born as usize] = true;
            }
            live.extend(next.map(|group| (cell, group)));
            pace.spend(40).await;
        }
        if live.len() > max_cells {
            return None;
        }
        pace.report(generation as usize, generations as usize);
    }
    attach_sparks(start, &mut groups, &live, &changing, pace).await;
    let mut islands = FxHashMap::<u32, Vec<Cell>>::default();
    for (&cell, group) in start.iter().zip(0..) {
        islands.entry(groups.root(group)).or_default().push(cell);
    }
    Some(islands.into_values().collect())
}

/// `live` are the cells at the end, and `changing` says which groups have had a birth.
async fn attach_sparks(start: &[Cell], groups: &mut UnionFind, live: &[(Cell, u32)], changing: &[bool], pace: &Pace) {
    let roots: Vec<u32> = (0..start.len() as u32).map(|group| groups.root(group)).collect();
    let (mut lives_on, mut changes) = (vec![false; start.len()], vec![false; start.len()]);
    live.iter().for_each(|&(_, group)| lives_on[roots[group as usize] as usize] = true);
    roots.iter().zip(changing).for_each(|(&root, &has_birth)| changes[root as usize] |= has_birth);
    let cells = || start.iter().copied().zip(roots.iter().copied());
    let mut owners: FxHashMap<Cell, u32> =
        cells().filter(|&(_, root)| lives_on[root as usize] && changes[root as usize]).collect();
    let mut sparks: Vec<_> = cells().filter(|&(_, root)| !lives_on[root as usize] && !owners.is_empty()).collect();
    for _ in 0..MAX_SPARKS_IN_A_TRAIL {
        // This maps each spark to the squared distance of the nearest owned cell, and to that cell.
        let mut nearest = FxHashMap::<u32, (i64, Cell)>::default();
        for &((x, y), spark) in &sparks {
            for dy in -MAX_SPARK_DISTANCE..=MAX_SPARK_DISTANCE {
                for dx in (-MAX_SPARK_DISTANCE..=MAX_SPARK_DISTANCE).filter(|dx| owners.contains_key(&(x + dx, y + dy)))
                {
                    let found = (dx * dx + dy * dy, (x + dx, y + dy));
                    let best = nearest.entry(spark).or_insert(found);
                    *best = found.min(*best);
                }
            }
            pace.spend(1000).await;
        }
        for (cell, spark) in sparks.extract_if(.., |(_, spark)| nearest.contains_key(spark)) {
            groups.0[spark as usize] = owners[&nearest[&spark].1];
            owners.insert(cell, groups.0[spark as usize]);
        }
    }
}

/// An island with its top-left corner at the origin, in one piece even if it lay across the seam of a torus.
pub fn normalised(mut cells: Vec<Cell>, rule: &Rule) -> Vec<Cell> {
    let (width, height) = if rule.topology().is_plain_torus() { rule.topology().size() } else { (0, 0) };
    for side in [width, height] {
        cells.sort_unstable();
        // The island starts after its widest gap, which is the one across the seam unless it straddles that.
        let gap_before =
            |at: usize| cells[at].0 - if at == 0 { cells[cells.len() - 1].0 - side } else { cells[at - 1].0 };
        let start = if side == 0 {
            cells[0].0
        } else {
            cells[(0..cells.len()).max_by_key(|&at| gap_before(at)).unwrap_or(0)].0
        };
        // Swapping the axes lets the second round treat y, and puts them back.
        cells.iter_mut().for_each(|cell| *cell = (cell.1, cell.0 - start + if cell.0 < start { side } else { 0 }));
    }
    cells.sort_unstable();
    cells
}
