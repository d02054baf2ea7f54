//! The letters for the ways that neighbours can stand round a hexagon: ortho, meta and para.

/// The ring N, E, SE, S, W, NW, as places in a block's index.
const BLOCK_BITS: [usize; 6] = [7, 3, 0, 1, 5, 8];

/// The letters that a neighbour count can take.
pub fn letters(count: usize) -> &'static str {
    if (2..=4).contains(&count) { "omp" } else { "" }
}

/// The place among [`letters`] of the arrangement around a block's centre; 0 where there are no letters.
pub fn class_of(block: usize) -> usize {
    let ring = (0..6).fold(0u32, |ring, bit| ring | (((block >> BLOCK_BITS[bit]) & 1) as u32) << bit);
    let ring = if ring.count_ones() == 4 { !ring & 63 } else { ring };
    let pairs_at = |distance: u32| (ring & (ring << distance | ring >> (6 - distance))).count_ones();
    match (ring.count_ones(), pairs_at(1)) {
        (2, 0) => 2 - pairs_at(2) as usize,
        (3, adjacent) => 2 - adjacent as usize,
        _ => 0,
    }
}
