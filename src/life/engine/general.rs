//! The kernel for every rule but B3/S23: a circuit or a look-up, whichever costs less.

use super::block::{Block, each_vector};
use super::circuit::Circuit;
use super::kernel::{Kernel, RowSource};
use super::lanes::Lanes;
use super::lookup::{self, Lookup};
use crate::life::rule::Table;

#[derive(Clone)]
enum PhaseKernel {
    Circuit(Circuit),
    /// With the place for its result.
    Lookup(Box<(Lookup, Block)>),
}

impl PhaseKernel {
    fn new(rule: &Table) -> Self {
        let circuit = Circuit::compile(rule);
        // Without a vector instruction to pick bytes with, any circuit is faster.
        if cfg!(target_feature = "simd128") && circuit.cost() > lookup::COST {
            Self::Lookup(Box::new((Lookup::new(rule), Block::empty())))
        } else {
            Self::Circuit(circuit)
        }
    }

    /// Not inlined: beside this much work a call costs nothing, and each copy would add to the download.
    #[inline(never)]
    fn step(&mut self, rows: &impl RowSource) -> &Block {
        match self {
            Self::Circuit(circuit) => circuit.step(rows),
            Self::Lookup(parts) => {
                macro_rules! rows {
                    ($($at:literal)*) => { [$(rows.row($at)),*] };
                }
                parts.0.step(&rows!(0 1 2 3 4 5 6 7 8 9), &mut parts.1);
                &parts.1
            }
        }
    }
}

#[derive(Clone)]
pub struct General {
    even: PhaseKernel,
    /// `None` if odd generations follow the same rule.
    odd: Option<PhaseKernel>,
}

impl General {
    /// `None` for B3/S23, which has a kernel of its own.
    pub fn unless_conway(phases: &[Table; 2]) -> Option<Self> {
        (*phases != [Table::conway(); 2]).then(|| Self::new(phases))
    }

    pub fn new([even, odd]: &[Table; 2]) -> Self {
        Self { even: PhaseKernel::new(even), odd: (odd != even).then(|| PhaseKernel::new(odd)) }
    }
}

impl Kernel for General {
    #[inline(always)]
    fn step(&mut self, rows: &impl RowSource, odd: bool, mut emit: impl FnMut(usize, Lanes)) {
        let next = self.odd.as_mut().filter(|_| odd).unwrap_or(&mut self.even).step(rows);
        each_vector!(|at| {
            emit(at, next.0[at]);
            next.0[at]
        });
    }

    fn cost(&self) -> u64 {
        if let PhaseKernel::Circuit(circuit) = &self.even { circuit.cost() } else { lookup::COST }
    }
}

/// Evaluates `$body` with `$kernel` bound to the rule's kernel, so that each is compiled into its own loops.
/// `$general` is `None` for B3/S23.
macro_rules! with_kernel {
    ($general:expr, |$kernel:ident| $body:expr) => {
        match $general {
            Some($kernel) => $body,
            None => {
                let $kernel = &mut $crate::life::engine::kernel::Conway;
                $body
            }
        }
    };
}
pub(super) use with_kernel;
