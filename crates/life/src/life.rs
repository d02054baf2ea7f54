//! The `Life` type: a pattern under a rule at a generation.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::engine::{Run, StepMethod, Stepper, store_limit};
use super::geometry::{Bounds, Rect};
use super::pace::{Pace, SLICE};
use super::tree::{Cells, EMPTY, Full, Layers, Store, Tree};
use super::{Error, Info, Rule, Snapshot};

/// The memory budget unless another is set: 1 GiB.
pub const DEFAULT_BUDGET: usize = 1 << 30;
/// The most cells that [`Life::cells`] lists.
pub const MAX_LISTED_CELLS: u64 = 1 << 24;

impl Snapshot {
    /// Whether this field can [`restore`](Life::restore) it: it was taken there, or has no live cell.
    pub fn belongs_to(&self, life: &Life) -> bool {
        self.cells.belongs_to(&life.store)
    }
}

/// A field of cells that steps any number of generations, exactly.
///
/// ```
/// use gridplay_life::Life;
///
/// let mut glider = Life::parse(b"bo$2bo$3o!")?;
/// glider.step(4_000_000_000_u64)?;
/// assert_eq!(glider.population(), 5_u8.into());
/// assert_eq!(glider.cells()?[0], (1_000_000_001, 1_000_000_000));
/// # Ok::<(), gridplay_life::Error>(())
/// ```
pub struct Life {
    pub(super) store: Store,
    pub(super) now: Snapshot,
    stepper: Stepper,
}

impl Life {
    /// An empty field with the default budget.
    pub fn new(rule: Rule) -> Self {
        Self::with_budget(rule, DEFAULT_BUDGET)
    }

    /// An empty field that takes at most about `budget` bytes.
    pub fn with_budget(rule: Rule, budget: usize) -> Self {
        let mut store = Store::new(store_limit(budget));
        let (cells, stepper) = (store.pin(Tree::EMPTY).into(), Stepper::new(&rule, budget));
        let (info, pastes) = Default::default();
        let now = Snapshot { cells, generation: BigUint::ZERO, rule: Arc::new(rule), info, pastes };
        Self { store, now, stepper }
    }

    /// The memory budget in bytes.
    pub fn budget(&self) -> usize {
        self.stepper.budget
    }

    /// Changes the budget. Memory that is already taken is reused, but not given back.
    pub fn set_budget(&mut self, budget: usize) {
        self.stepper.budget = budget;
        self.store.limit = store_limit(budget);
    }

    /// Bytes taken for cells, snapshots and remembered leaps.
    pub fn memory(&self) -> usize {
        self.store.reserved_bytes() + self.stepper.tile_bytes()
    }

    /// Advances by any number of generations up to 2^2000. After an error the field holds the last good generation.
    pub fn step(&mut self, generations: impl Into<BigUint>) -> Result<(), Error> {
        self.advance(&mut Run::new(generations.into())?, u64::MAX)
    }

    /// Like [`step`](Self::step), as a job that can be paused or dropped.
    pub async fn step_paced(&mut self, generations: u64, pace: &Pace) -> Result<(), Error> {
        self.step_within(generations.into(), u64::MAX, pace).await.map(drop)
    }

    /// Steps in slices until the field's total work is past `max_work`. Returns whether all generations were done.
    pub(super) async fn step_within(
        &mut self,
        generations: BigUint,
        max_work: u64,
        pace: &Pace,
    ) -> Result<bool, Error> {
        let mut run = Run::new(generations)?;
        while !run.is_done() && self.total_work() <= max_work {
            let before = self.total_work();
            self.advance(&mut run, SLICE)?;
            pace.spend(self.total_work() - before + 2000).await;
        }
        Ok(run.is_done())
    }

    /// Works on a run for about `fuel` nanoseconds of a desktop's time. What the field shows may lag behind until
    /// the run is done or [`catch_up`](Self::catch_up) is called.
    pub fn advance(&mut self, run: &mut Run, fuel: u64) -> Result<(), Error> {
        if self.pastes().is_empty() { self.advance_plainly(run, fuel) } else { self.advance_pasting(run, fuel) }
    }

    pub(super) fn advance_plainly(&mut self, run: &mut Run, fuel: u64) -> Result<(), Error> {
        self.rule().check_grid()?;
        let result = self.stepper.advance(&mut self.store, &mut self.now, run, fuel);
        result.inspect_err(|_| self.stepper.reset())
    }

    /// Shows the furthest generation that an unfinished run has reached.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        self.stepper.commit(&mut self.store, &mut self.now)
    }

    /// Fixes the way of stepping, for tests and benchmarks; `None` lets the engine choose. Results are the same.
    /// The edges of a bounded grid are always stepped by tiles.
    pub fn force_method(&mut self, way: Option<StepMethod>) {
        self.stepper.forced = way;
    }

    /// Has the engine choose its method by counting work, and not by the clock. That is slower on some patterns, but
    /// [`work_done`](Self::work_done) is then the same in every run.
    pub fn repeatable(mut self) -> Self {
        self.set_reads_clock(false);
        self
    }

    /// Returns whether the engine read the clock before.
    pub(crate) fn set_reads_clock(&mut self, reads_clock: bool) -> bool {
        self.stepper.set_reads_clock(reads_clock)
    }

    /// The work done so far by tiles and by HashLife, in units of about a nanosecond of a desktop's time.
    pub fn work_done(&self) -> [u64; 2] {
        self.stepper.work
    }

    pub(super) fn total_work(&self) -> u64 {
        self.work_done().iter().sum()
    }

    /// The present generation.
    pub fn generation(&self) -> &BigUint {
        &self.now.generation
    }

    /// The rule and topology.
    pub fn rule(&self) -> &Rule {
        &self.now.rule
    }

    /// The name, author and comments.
    pub fn info(&self) -> &Info {
        &self.now.info
    }

    /// Replaces the name, author and comments.
    pub fn set_info(&mut self, info: Info) {
        self.now.info = Arc::new(info);
    }

    /// The number of live cells: those that are not 0, or under History and Super those in an odd state. Under B0,
    /// it is of cells that differ from the background. Counts are cached, hence `mut`.
    pub fn population(&mut self) -> BigUint {
        let occupied = self.occupied_count();
        if self.rule().has_markings() {
            occupied - self.store.population(self.now.cells.layers().plane(0))
        } else {
            occupied
        }
    }

    /// The number of cells that are not 0.
    pub fn occupied_count(&mut self) -> BigUint {
        self.store.population(self.tree())
    }

    /// Whether every cell is 0.
    pub fn is_empty(&self) -> bool {
        self.tree().root == EMPTY
    }

    /// The smallest rectangle that holds every cell that is not 0.
    pub fn bounds(&self) -> Option<Bounds> {
        self.store.bounds(self.tree())
    }

    /// Whether one cell is live.
    pub fn is_live(&self, x: i128, y: i128) -> bool {
        if self.rule().has_markings() { self.get(x, y) % 2 == 1 } else { self.store.get(self.tree(), x, y) }
    }

    /// Every live cell as `(x, y)`, by y and then x. Fails past [`MAX_LISTED_CELLS`], or 2^62 from the origin.
    pub fn cells(&mut self) -> Result<Vec<(i64, i64)>, Error> {
        let (live, count) = (self.live_cells()?, self.listable_population(MAX_LISTED_CELLS)?);
        self.list(live.tree(), count)
    }

    /// Lists the live cells as [`cells`](Self::cells) does, but counted from their own top-left corner.
    pub(super) fn shape(&mut self) -> Result<Vec<(i64, i64)>, Error> {
        let live = self.live_cells()?;
        let (cells, _) = self.at_origin(&live)?;
        let count = self.listable_population(MAX_LISTED_CELLS)?;
        self.list(cells.tree(), count)
    }

    /// `count` is the number of cells in the tree.
    pub(super) fn list(&self, tree: Tree, count: u64) -> Result<Vec<(i64, i64)>, Error> {
        if tree.level > 63 {
            return Err(Error::TooWide);
        }
        let mut cells = Vec::new();
        cells.try_reserve_exact(count as usize).or(Err(Error::OutOfMemory))?;
        for row in self.store.leaf_rows(tree) {
            cells.extend(row.runs().flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y))));
        }
        Ok(cells)
    }

    /// Some cells with their top-left corner at the origin, and where they really are.
    pub(super) fn at_origin(&mut self, cells: &Cells) -> Result<(Cells, Bounds), Error> {
        let bounds = self.store.bounds(cells.tree()).unwrap_or_default();
        if bounds.width.bits().max(bounds.height.bits()) > 62 {
            return Err(Error::TooWide);
        }
        Ok((self.translated(cells, &-&bounds.left, &-&bounds.top)?, bounds))
    }

    pub(super) fn translated(&mut self, cells: &Cells, dx: &BigInt, dy: &BigInt) -> Result<Cells, Error> {
        self.make(|store| cells.layers().map(|tree| store.translated(tree, dx, dy)))
    }

    /// The result of an operation on pinned cells.
    pub(super) fn make(&mut self, mut make: impl FnMut(&mut Store) -> Result<Layers, Full>) -> Result<Cells, Error> {
        Ok(self.store.with_room(|store| make(store).and_then(|layers| store.pin_layers(layers)))?)
    }

    pub(super) fn listable_population(&mut self, limit: u64) -> Result<u64, Error> {
        self.population().to_u64().filter(|&count| count <= limit).ok_or(Error::TooManyCells(limit))
    }

    /// The present moment, to [`restore`](Self::restore) later.
    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    /// Returns to a snapshot of this same field.
    ///
    /// # Panics
    ///
    /// If the snapshot does not [belong to](Snapshot::belongs_to) this field. To take over another field's cells, use
    /// [`replace_with`](Self::replace_with).
    #[track_caller]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(snapshot.belongs_to(self), "this snapshot belongs to another Life; copy that one with `replace_with`");
        self.follow_rule(&snapshot.rule);
        self.now = snapshot.clone();
    }

    /// Changes the rule or the topology, and returns the number of cells that were cut off by the new grid.
    ///
    /// A cell keeps its state if the new rule has it, and otherwise becomes 0. But between History or Super and any
    /// other family, only the live cells stay.
    pub fn set_rule(&mut self, rule: Rule) -> Result<BigUint, Error> {
        rule.check_grid()?;
        let old = self.snapshot();
        let whole = self.converted(&old.cells, &old.rule, &rule)?;
        let cells = self.make(|store| clipped(store, whole.layers(), &rule))?;
        self.follow_rule(&rule);
        self.now.rule = Arc::new(rule);
        self.now.cells = cells;
        Ok(self.store.population(whole.tree()) - self.occupied_count())
    }

    /// Changes the generation count, and nothing else.
    pub fn set_generation(&mut self, generation: BigUint) {
        self.stepper.reset();
        self.now.generation = generation;
    }

    fn follow_rule(&mut self, rule: &Rule) {
        if !rule.steps_like(&self.now.rule) {
            self.store.forget_leaps();
            self.stepper.set_rule(rule);
        }
        self.stepper.reset();
    }

    pub(super) fn tree(&self) -> Tree {
        self.now.cells.tree()
    }

    /// Replaces the cells with the result of an operation on them, cut to the grid. On failure nothing changes.
    pub(super) fn edit(
        &mut self,
        mut change: impl FnMut(&mut Store, Layers) -> Result<Layers, Full>,
    ) -> Result<(), Error> {
        let Snapshot { cells, rule, .. } = self.snapshot();
        self.now.cells =
            self.make(|store| change(store, cells.layers()).and_then(|layers| clipped(store, layers, &rule)))?;
        self.stepper.reset();
        Ok(())
    }
}

fn clipped(store: &mut Store, layers: Layers, rule: &Rule) -> Result<Layers, Full> {
    let grid = rule.topology().grid();
    if grid == Rect::ALL { Ok(layers) } else { layers.map(|tree| store.cropped(tree, grid)) }
}
