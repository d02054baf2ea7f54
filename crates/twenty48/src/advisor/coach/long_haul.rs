//! The late targets on 4×4, which are too many moves away for a network to learn.
//!
//! The advisor's search knows the risk of the next few hundred moves. Beyond those, the risk depends on little but how
//! many large tiles take up cells, and that follows from the tile sum: one for each 1 in its binary digits.

use super::super::search::DISCOUNT;
use super::player::target;
use crate::Board;

/// The growth of the tile sum that makes a stage, and about how many moves that takes.
const STAGE_SUM: u64 = 128;
const STAGE_MOVES: usize = 58;
/// By the number of large tiles, the share of the player's games that end in a stage. With more, all do.
const HAZARDS: [f32; 10] = [0.0015, 0.0015, 0.0015, 0.0015, 0.0022, 0.0045, 0.011, 0.03, 0.14, 0.4];

/// The chance of getting to the target through the stages that the search does not see.
pub fn chance_beyond_search(board: &Board) -> f32 {
    let fading: f32 = std::iter::repeat_n(DISCOUNT, STAGE_MOVES).product();
    let (mut chance, mut seen) = (1.0, 1.0);
    for stage in board.sum() / STAGE_SUM + 1..=target(board) / STAGE_SUM {
        // Tiles that add up to a larger one take a while to merge.
        let large_tiles = stage.count_ones().max((stage - 1).count_ones());
        seen *= fading;
        chance *= 1.0 - (1.0 - seen) * HAZARDS.get(large_tiles as usize).unwrap_or(&1.0);
        if chance == 0.0 {
            break;
        }
    }
    chance
}
