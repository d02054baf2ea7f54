//! Shares a search's soups out among its workers, and hands their results back in order.

use std::ops::Range;

use serde_bytes::ByteBuf;

/// A batch should take about this long: long beside a message, and short beside a press of Pause.
const BATCH_MS: f64 = 200.0;
const MAX_BATCH: u64 = 4096;

struct Batch {
    soups: Range<u64>,
    worker: usize,
    given_at: f64,
    results: Option<ByteBuf>,
}

pub struct SoupBatches {
    /// The batches that have been given out and not yet taken back, in order.
    given: Vec<Batch>,
    next: u64,
    /// A batch has one soup at first, since under some rules each soup takes a second.
    size: u64,
}

impl SoupBatches {
    pub fn starting_at(next: u64) -> Self {
        Self { given: Vec::new(), next, size: 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub fn is_working(&self) -> bool {
        self.given.iter().any(|batch| batch.results.is_none())
    }

    /// Gives a worker the next soups below `limit`, unless it is busy.
    pub fn give(&mut self, worker: usize, limit: u64, now: f64) -> Option<Range<u64>> {
        let soups = self.next..limit.min(self.next.saturating_add(self.size));
        if soups.is_empty() || self.running_batch(worker).is_some() {
            return None;
        }
        self.next = soups.end;
        self.given.push(Batch { soups: soups.clone(), worker, given_at: now, results: None });
        Some(soups)
    }

    pub fn on_results(&mut self, worker: usize, results: ByteBuf, now: f64) {
        let Some(batch) = self.running_batch(worker) else { return };
        batch.results = Some(results);
        let growth = (BATCH_MS / (now - batch.given_at).max(1.0)).min(2.0);
        self.size = (((batch.soups.end - batch.soups.start) as f64 * growth) as u64).clamp(1, MAX_BATCH);
    }

    /// Returns the end of the unbroken run of finished soups.
    pub fn done_until(&self) -> Option<u64> {
        self.given.iter().take_while(|batch| batch.results.is_some()).last().map(|batch| batch.soups.end)
    }

    /// Takes the results up to the first batch that is still running, so that a census never has a gap.
    pub fn take_results(&mut self) -> Vec<ByteBuf> {
        let done = self.given.iter().take_while(|batch| batch.results.is_some()).count();
        self.given.drain(..done).filter_map(|batch| batch.results).collect()
    }

    fn running_batch(&mut self, worker: usize) -> Option<&mut Batch> {
        self.given.iter_mut().find(|batch| batch.worker == worker && batch.results.is_none())
    }
}
