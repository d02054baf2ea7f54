//! Why one move is worse than another, as a fact that can be seen on the boards after them.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::outcome::{NOTABLE_TILE, SlideOutcome};
use crate::{Board, Direction};

/// Something that the played move does and the better move does not. A kind's place here is its number in stored
/// reviews, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    /// No other kind applies.
    Other,
    /// The better move makes the target, which is `tile`.
    MissesTarget,
    /// The new tile is more likely to end the game. The counts are the chances of that, in percent.
    RisksLosing,
    /// The move pulls the largest tile out of its corner.
    LeavesCorner,
    /// The new tile is more likely to leave only moves that pull the largest tile out of its corner. The counts are the
    /// chances of that, in percent.
    RisksCorner,
    /// The better move brings the largest tile into a corner.
    MissesCorner,
    /// The better move merges a pair of `tile`s, larger than any pair that this one merges.
    MissesMerge,
    /// The better move lines up a pair of `tile`s, larger than any pair that this one lines up or merges.
    MissesPair,
    /// The move shifts `tile`, which the better move leaves where it is.
    ShiftsTile,
    /// After the better move, `tile` touches a tile of half its size. After this one, no such two touch.
    BreaksChain,
    /// The move leaves more tiles that touch only tiles at least four times their size. The counts are of those tiles.
    BuriesTile,
    /// The move leaves fewer cells empty. The counts are of those cells.
    FewerEmptyCells,
    /// The move leaves fewer pairs lined up to merge. The counts are of those pairs.
    FewerPairs,
    /// The move leaves more rows and columns that neither rise nor fall all the way. The counts are of those lines.
    BreaksOrder,
    /// The move leaves more places where a tile touches one at least eight times its size. The counts are of those.
    MixesSizes,
}

impl FaultKind {
    /// The name used in the JavaScript API.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The most serious thing that is wrong with a move. In each array the played move comes first, then the better move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The kind of fault.
    pub kind: FaultKind,
    /// The face value of the tile that the fault is about, or 0.
    pub tile: u64,
    /// The counts that [`FaultKind`] describes, or zeros.
    pub counts: [u8; 2],
    /// A bit for each cell that shows the fault, on the board after the slide.
    pub marks: [u64; 2],
}

type BothOutcomes = [SlideOutcome; 2];

impl Fault {
    /// What is wrong with playing `played` in place of `better`.
    pub fn of(board: &Board, played: Direction, better: Direction) -> Self {
        let both = &[played, better].map(|direction| SlideOutcome::new(board, direction));
        let about_tiles = [breaks_chain(both), shifts_tile(board, both), misses_pair(both), misses_merge(both)];
        // Of faults about the same tile, the last one listed wins.
        let largest = about_tiles.into_iter().flatten().max_by_key(|fault| fault.tile);
        let cells = |cells: u64| (cells.count_ones() as u8, cells);
        misses_target(board, both)
            .or_else(|| more(FaultKind::RisksLosing, both, |after| (after.percent_lost(), after.cells_of(0))))
            .or_else(|| loses_corner(board, both))
            .or(largest.filter(|fault| fault.tile >= 4 * NOTABLE_TILE))
            .or_else(|| more(FaultKind::BuriesTile, both, |after| cells(after.buried())))
            .or(largest.filter(|fault| fault.tile >= NOTABLE_TILE))
            .or_else(|| fewer(FaultKind::FewerEmptyCells, both, |after| cells(after.cells_of(0))))
            .or_else(|| fewer(FaultKind::FewerPairs, both, SlideOutcome::pairs))
            .or_else(|| more(FaultKind::BreaksOrder, both, SlideOutcome::disordered_lines))
            .or_else(|| more(FaultKind::MixesSizes, both, SlideOutcome::steep_steps))
            .or(largest.filter(|fault| fault.tile >= NOTABLE_TILE / 2))
            .unwrap_or(marked(FaultKind::Other, 0, [0; 2]))
    }
}

/// Makes a fault that counts nothing.
fn marked(kind: FaultKind, tile: u64, marks: [u64; 2]) -> Fault {
    Fault { kind, tile, counts: [0; 2], marks }
}

/// Makes a fault that marks every tile of this value on both boards.
fn about(kind: FaultKind, tile: u64, both: &BothOutcomes) -> Fault {
    marked(kind, tile, both.each_ref().map(|after| after.cells_of(tile)))
}

fn counted(kind: FaultKind, both: &BothOutcomes, count: impl Fn(&SlideOutcome) -> (u8, u64)) -> Fault {
    let [played, better] = both.each_ref().map(count);
    Fault { kind, tile: 0, counts: [played.0, better.0], marks: [played.1, better.1] }
}

fn more(kind: FaultKind, both: &BothOutcomes, count: impl Fn(&SlideOutcome) -> (u8, u64)) -> Option<Fault> {
    Some(counted(kind, both, count)).filter(|fault| fault.counts[0] > fault.counts[1])
}

fn fewer(kind: FaultKind, both: &BothOutcomes, count: impl Fn(&SlideOutcome) -> (u8, u64)) -> Option<Fault> {
    Some(counted(kind, both, count)).filter(|fault| fault.counts[0] < fault.counts[1])
}

fn misses_target(board: &Board, [played, better]: &BothOutcomes) -> Option<Fault> {
    let tile = super::player::target(board);
    let marks = [played.cells_of(tile / 2), better.cells_of(tile)];
    (played.cells_of(tile) == 0 && marks[1] != 0).then_some(marked(FaultKind::MissesTarget, tile, marks))
}

fn loses_corner(board: &Board, both: &BothOutcomes) -> Option<Fault> {
    let tile = board.top_tile();
    let is_same_top = both.iter().all(|after| after.board.top_tile() == tile);
    let fault = match both.each_ref().map(|after| after.board.is_top_in_corner()) {
        [false, true] if board.is_top_in_corner() => about(FaultKind::LeavesCorner, tile, both),
        [false, true] => about(FaultKind::MissesCorner, tile, both),
        [true, true] => {
            let forced = |after: &SlideOutcome| (after.percent_forced_from_corner(), after.cells_of(tile));
            Fault { tile, ..more(FaultKind::RisksCorner, both, forced)? }
        }
        _ => return None,
    };
    (is_same_top && tile >= NOTABLE_TILE).then_some(fault)
}

fn misses_merge([played, better]: &BothOutcomes) -> Option<Fault> {
    let (tile, made) = better.largest_merge();
    let marks = [played.cells_of(tile), made];
    (tile > played.largest_merge().0).then_some(marked(FaultKind::MissesMerge, tile, marks))
}

fn misses_pair([played, better]: &BothOutcomes) -> Option<Fault> {
    let (tile, pair) = better.largest_pair();
    let marks = [played.cells_of(tile), pair];
    let is_missed = tile > played.largest_pair().0.max(played.largest_merge().0);
    is_missed.then_some(marked(FaultKind::MissesPair, tile, marks))
}

fn shifts_tile(board: &Board, [played, better]: &BothOutcomes) -> Option<Fault> {
    let shifted = (0..board.exponents().len()).filter(|&cell| played.ends[cell] != cell && better.ends[cell] == cell);
    // A tile that has been merged cannot be marked.
    let still_there =
        |&cell: &usize| [played, better].iter().all(|after| after.board.value(after.ends[cell]) == board.value(cell));
    let cell = shifted.filter(still_there).max_by_key(|&cell| board.value(cell))?;
    let (tile, marks) = (board.value(cell), [1 << played.ends[cell], 1 << cell]);
    Some(marked(FaultKind::ShiftsTile, tile, marks))
}

fn breaks_chain([played, better]: &BothOutcomes) -> Option<Fault> {
    let is_broken = |&tile: &u64| {
        let has_both = played.cells_of(tile) != 0 && played.cells_of(tile / 2) != 0;
        tile >= NOTABLE_TILE && has_both && played.links(tile) == 0 && better.links(tile) != 0
    };
    let tile = better.board.values().filter(is_broken).max()?;
    let marks = [played.cells_of(tile) | played.cells_of(tile / 2), better.links(tile)];
    Some(marked(FaultKind::BreaksChain, tile, marks))
}
