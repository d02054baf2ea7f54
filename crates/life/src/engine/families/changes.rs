//! Writes stepped cells back, and finds the separate rectangles in which they have changed.

use std::ops::Range;

use super::rect64::Rect64;
use crate::engine::kernel::Lanes;

/// The areas in which a step has changed cells.
pub struct Changes {
    pub areas: Vec<Rect64>,
    /// Changes are kept apart if more than this many rows or columns lie between them.
    gap: i64,
    /// Each column that has changed in the present band of rows has a byte that is not 0.
    columns: Vec<u8>,
}

impl Changes {
    pub fn new(gap: usize) -> Self {
        Self { areas: Vec::new(), gap: gap as i64, columns: Vec::new() }
    }

    /// Overwrites each old row of a part with the new one.
    pub fn overwrite<'a>(&mut self, part: Rect64, rows: impl Iterator<Item = (&'a mut [u8], &'a [u8])>) {
        self.columns.resize(part.columns(), 0);
        let mut band: Option<Range<i64>> = None;
        for (y, (old, new)) in (part.top..).zip(rows) {
            if overwrite_row(old, new, &mut self.columns) {
                band = Some(band.map_or(y, |band| band.start)..y + 1);
            } else if let Some(band) = band.take_if(|band| y >= band.end + self.gap) {
                self.end_band(part.left, band);
            }
        }
        band.into_iter().for_each(|band| self.end_band(part.left, band));
    }

    fn end_band(&mut self, left: i64, Range { start: top, end: bottom }: Range<i64>) {
        let mut run: Option<Range<i64>> = None;
        let area = |Range { start: left, end: right }| Rect64 { left, top, right, bottom };
        for (x, change) in (left..).zip(&mut self.columns) {
            if std::mem::take(change) != 0 {
                self.areas.extend(run.take_if(|run| x > run.end + self.gap).map(area));
                run = Some(run.map_or(x, |run| run.start)..x + 1);
            }
        }
        self.areas.extend(run.map(area));
    }
}

/// Marks the columns in which the rows differ, and returns whether there are any.
#[inline(always)]
fn overwrite_row(old: &mut [u8], new: &[u8], columns: &mut [u8]) -> bool {
    let (old, new) = (&mut old[..columns.len()], &new[..columns.len()]);
    let Some(last) = columns.len().checked_sub(16) else {
        let mut changes = 0;
        for ((old, &new), column) in old.iter_mut().zip(new).zip(columns) {
            let change = std::mem::replace(old, new) ^ new;
            (*column, changes) = (*column | change, changes | change);
        }
        return changes != 0;
    };
    let read = |bytes: &[u8]| bytemuck::pod_read_unaligned::<Lanes>(bytes);
    let (mut at, mut changes) = (0, Lanes::splat(0));
    loop {
        let (old, new, columns) = (&mut old[at..at + 16], &new[at..at + 16], &mut columns[at..at + 16]);
        let change = read(old) ^ read(new);
        old.copy_from_slice(new);
        columns.copy_from_slice(bytemuck::bytes_of(&(read(columns) | change)));
        changes = changes | change;
        if at == last {
            return changes.occupied_lanes() != 0;
        }
        // The last vector may overlap the one before it.
        at = (at + 16).min(last);
    }
}
