//! Turns a neighbourhood of any shape into a short sum.
//!
//! Summing the cells along columns or rows first, and taking differences of the weights to match, leaves the count as it
//! is. Most weights then cancel: a square of any range needs four terms, and a disc two for each column.

/// A running sum: each value has the one this far to its left, or above it, added to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pass {
    Across(usize),
    Down(usize),
}

/// The sums start from this many rows and columns of zeros.
pub const BORDER: usize = 2;

const PLANS: [&[Pass]; 7] = [
    &[],
    &[Pass::Down(1)],
    &[Pass::Down(2)],
    &[Pass::Down(1), Pass::Down(1)],
    &[Pass::Down(1), Pass::Across(1)],
    &[Pass::Down(2), Pass::Across(2)],
    &[Pass::Down(1), Pass::Down(1), Pass::Across(1), Pass::Across(1)],
];

/// A place, counted from the corner of the border round a cell's neighbourhood, and its weight.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub x: usize,
    pub y: usize,
    pub weight: i64,
}

#[derive(Clone, Debug)]
pub struct Stencil {
    pub passes: &'static [Pass],
    pub terms: Vec<Term>,
}

impl Stencil {
    /// `weight` takes an offset from the cell. A term works on `lanes` cells at once, and a pass across on one.
    pub fn new((across, down): (usize, usize), lanes: usize, weight: impl Fn(i32, i32) -> i64) -> Self {
        let (width, height) = (2 * across + 1 + BORDER, 2 * down + 1 + BORDER);
        let offset = |at: usize, reach: usize| at as i32 - (reach + BORDER) as i32;
        let weights: Vec<i32> =
            (0..width * height).map(|at| weight(offset(at % width, across), offset(at / width, down)) as i32).collect();
        let differenced = |passes: &[Pass]| {
            let mut weights = weights.clone();
            for &pass in passes {
                let (step, run) = match pass {
                    Pass::Across(step) => (step, width),
                    Pass::Down(step) => (step * width, weights.len()),
                };
                weights.chunks_mut(run).for_each(|run| (step..run.len()).for_each(|at| run[at - step] -= run[at]));
            }
            weights
        };
        let cost = |passes: &&[Pass]| {
            let of_passes = passes.iter().map(|pass| if let Pass::Across(_) = pass { 3 * lanes } else { 3 });
            let of_terms = differenced(passes).into_iter().map(|weight| weight.unsigned_abs().min(3) as usize);
            of_passes.chain(of_terms).sum::<usize>()
        };
        let passes = PLANS.into_iter().min_by_key(cost).unwrap_or_default();
        let terms = differenced(passes).into_iter().enumerate().filter(|&(_, weight)| weight != 0);
        Self {
            passes,
            terms: terms.map(|(at, weight)| Term { x: at % width, y: at / width, weight: weight.into() }).collect(),
        }
    }
}
