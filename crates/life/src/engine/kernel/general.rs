//! The kernel for every rule but B3/S23: a generated one if there can be, and else a circuit or a look-up.

use std::sync::Arc;

use super::batch::{Directions, TileBatch};
use super::block::{Block, each_vector};
use super::circuit::CircuitKernel;
use super::generated::GeneratedKernel;
use super::lanes::Lanes;
use super::lookup::{self, LookupKernel};
use super::{Kernel, RowSource, step_each};
use crate::rule::TruthTable;

#[derive(Clone)]
enum PhaseKernel {
    Generated(Arc<GeneratedKernel>),
    Circuit(CircuitKernel),
    Lookup(Box<LookupKernel>),
}

impl PhaseKernel {
    fn new(rule: &TruthTable) -> Self {
        // A generated kernel may start dearer than a look-up, since its gates go on shrinking.
        if let Some(generated) =
            GeneratedKernel::of(rule, || CircuitKernel::compile(rule).to_gates(), lookup::COST * 3 / 2)
        {
            return Self::Generated(generated);
        }
        let circuit = CircuitKernel::compile(rule);
        // Without a vector instruction to pick bytes with, any circuit is faster.
        if cfg!(target_feature = "simd128") && circuit.cost() > lookup::COST {
            Self::Lookup(Box::new(LookupKernel::new(rule)))
        } else {
            Self::Circuit(circuit)
        }
    }

    #[inline(always)]
    fn step(&mut self, rows: &impl RowSource, next: &mut Block) {
        match self {
            Self::Generated(generated) => rows.step_by(generated, next),
            _ => self.step_built_in(rows, next),
        }
    }

    /// This is not inlined, since a call costs nothing beside this much work.
    #[inline(never)]
    fn step_built_in(&mut self, rows: &impl RowSource, next: &mut Block) {
        macro_rules! rows {
            ($($at:literal)*) => { [$(rows.row($at)),*] };
        }
        match self {
            Self::Circuit(circuit) => next.copy_from(circuit.step(rows)),
            Self::Lookup(lookup) => lookup.step(&rows!(0 1 2 3 4 5 6 7 8 9), next),
            Self::Generated(_) => {}
        }
    }
}

#[derive(Clone)]
pub struct GeneralKernel {
    even: PhaseKernel,
    /// The kernel for odd generations, unless they follow the same rule as even ones.
    odd: Option<PhaseKernel>,
}

impl GeneralKernel {
    /// Returns `None` for B3/S23, which has a kernel of its own.
    pub fn unless_conway(phases @ [even, odd]: &[TruthTable; 2]) -> Option<Box<Self>> {
        let new = || Self { even: PhaseKernel::new(even), odd: (odd != even).then(|| PhaseKernel::new(odd)) };
        (*phases != [TruthTable::conway(); 2]).then(|| new().into())
    }
}

impl Kernel for GeneralKernel {
    #[inline(always)]
    fn step(&mut self, rows: &impl RowSource, odd: bool, mut emit: impl FnMut(usize, Lanes)) {
        let mut next = Block::empty();
        self.step_into(rows, odd, &mut next);
        each_vector!(|at| {
            emit(at, next.0[at]);
            next.0[at]
        });
    }

    #[inline(always)]
    fn step_into(&mut self, rows: &impl RowSource, odd: bool, next: &mut Block) {
        self.odd.as_mut().filter(|_| odd).unwrap_or(&mut self.even).step(rows, next);
    }

    fn step_batch(&mut self, batch: TileBatch, odd: bool, reached: Option<&mut [Directions]>) {
        match self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even) {
            PhaseKernel::Generated(generated) => generated.step_batch(batch, reached),
            _ => step_each(self, batch, odd, reached),
        }
    }

    fn cost(&self) -> u64 {
        match &self.even {
            PhaseKernel::Generated(generated) => generated.cost,
            PhaseKernel::Circuit(circuit) => circuit.cost(),
            PhaseKernel::Lookup(_) => lookup::COST,
        }
    }

    fn note_work(&self, work: u64) {
        for phase in [&self.even].into_iter().chain(&self.odd) {
            if let PhaseKernel::Generated(generated) = phase {
                generated.improve(work);
            }
        }
    }
}

/// Evaluates `$body` with `$kernel` bound to the rule's kernel, so that each is compiled into its own loops.
/// `$general` is `None` for B3/S23.
macro_rules! with_kernel {
    ($general:expr, |$kernel:ident| $body:expr) => {
        match $general {
            Some($kernel) => $body,
            None => {
                let $kernel = &mut $crate::engine::kernel::ConwayKernel;
                $body
            }
        }
    };
}
pub(crate) use with_kernel;
