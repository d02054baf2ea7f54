//! The population, by generation, over the run so far.

use super::ids::Id;
use crate::app::life::Context;
use crate::app::life::canvas::Frame;
use crate::app::life::field::WorkerConnection;
use crate::app::life::worker::LifeRequest;
use crate::app::ui::{View, grouped};

const MAX_SAMPLES: usize = 1500;
/// Past that many samples, the run is cut into this many stretches, and each keeps only its lowest and highest.
const STRETCHES: f64 = 300.0;
/// More than this share of the run with no sample is a gap.
const GAP: f64 = 0.02;

/// A generation and its population.
type Sample = [f64; 2];

#[derive(Default)]
pub struct PopulationGraph {
    /// The id of the field that the samples are from.
    field_id: u32,
    /// The samples are in order of generation.
    samples: Vec<Sample>,
    /// Gaps up to this generation are as full as the worker can make them.
    traced_to: f64,
    /// This is false while the samples may start later than the run, as after a reload or an undo.
    is_whole: bool,
}

impl PopulationGraph {
    /// Adds a frame's sample, and drops the samples of later generations.
    pub fn note(&mut self, frame: &Frame) {
        if frame.field_id != self.field_id {
            *self = Self { field_id: frame.field_id, ..Self::default() };
        }
        let read = |decimal: &str| decimal.parse().unwrap_or(f64::INFINITY);
        let sample = [read(&frame.generation), read(&frame.population)];
        self.samples.retain(|known| known[0] < sample[0]);
        self.traced_to = self.traced_to.min(sample[0]);
        self.is_whole &= !self.samples.is_empty();
        self.samples.extend(sample.iter().all(|count| count.is_finite()).then_some(sample));
        self.thin();
    }

    fn thin(&mut self) {
        if self.samples.len() <= MAX_SAMPLES {
            return;
        }
        let [first, last] = self.range(0);
        let stretch = |sample: &Sample| ((sample[0] - first) / (last - first) * STRETCHES) as u32;
        let mut thinned = Vec::new();
        for samples in self.samples.chunk_by(|one, other| stretch(one) == stretch(other)) {
            let mut extremes = range_of(samples, 1);
            for sample in samples {
                if extremes.contains(&sample[1]) || sample[0] == first || sample[0] == last {
                    extremes = extremes.map(|extreme| if extreme == sample[1] { -1.0 } else { extreme });
                    thinned.push(*sample);
                }
            }
        }
        self.samples = thinned;
    }

    fn range(&self, axis: usize) -> [f64; 2] {
        range_of(&self.samples, axis)
    }

    fn has_gap_after(&self, generation: f64) -> bool {
        let [first, last] = self.range(0);
        self.samples
            .windows(2)
            .any(|pair| pair[1][0] > generation && pair[1][0] - pair[0][0] > (GAP * (last - first)).max(1.0))
    }

    /// Asks the worker to go over the generations that were jumped. The field must be at rest, and its frame shown.
    pub fn fill_gaps(&mut self, connection: &mut WorkerConnection, context: &mut Context) {
        if !self.samples.is_empty() && (!self.is_whole || self.has_gap_after(self.traced_to)) {
            self.is_whole = true;
            self.traced_to = self.range(0)[1];
            if connection.status().can_go_back {
                connection.send(LifeRequest::Trace, context);
            }
        }
    }

    pub fn on_trace(&mut self, traced: &[Sample]) {
        for sample in traced.iter().filter(|sample| sample[1].is_finite() && sample[0] < self.traced_to) {
            let place = self.samples.partition_point(|known| known[0] < sample[0]);
            if self.samples.get(place).is_some_and(|known| known[0] != sample[0]) {
                self.samples.insert(place, *sample);
            }
        }
        self.thin();
    }

    pub fn show(&self, view: &mut View) {
        let ranges = [0, 1].map(|axis| self.range(axis));
        let point = |sample: &Sample| {
            let [x, y] = [0, 1].map(|axis| {
                let [least, most] = ranges[axis];
                if most > least { (sample[axis] - least) / (most - least) } else { 0.5 }
            });
            format!("{},{} ", (1000.0 * x) as u32, (100.0 - 100.0 * y) as u32)
        };
        // A line of no length is drawn as a dot.
        let points: String = self.samples.iter().chain(self.samples.last()).map(point).collect();
        view.attribute(Id::PopulationLine, "points", &points);
        view.show(Id::GraphNote, self.has_gap_after(0.0));
        let ticks =
            [[Id::GraphFirst, Id::GraphHalfway, Id::GraphLast], [Id::GraphLeast, Id::GraphMiddle, Id::GraphMost]];
        // Three long numbers do not fit side by side.
        let has_room = [ranges[0][1] < 1e8 || ranges[0][0] == ranges[0][1], true];
        for (([start, middle, end], [least, most]), has_room) in ticks.into_iter().zip(ranges).zip(has_room) {
            let half = least.midpoint(most);
            // Between close numbers, a rounded one would be seen to be in the wrong place.
            let has_middle = has_room && !self.samples.is_empty() && (half == half.floor() || most - least > 50.0);
            for (id, count, is_shown) in
                [(start, least, most > least), (middle, half, has_middle), (end, most, most > least)]
            {
                view.plain(id, &if is_shown { grouped(format!("{:.0}", count.floor())) } else { String::new() });
            }
        }
    }
}

fn range_of(samples: &[Sample], axis: usize) -> [f64; 2] {
    let most = samples.iter().map(|sample| sample[axis]).fold(0.0, f64::max);
    [samples.iter().map(|sample| sample[axis]).fold(most, f64::min), most]
}
