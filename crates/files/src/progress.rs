//! Telling the caller how far the work is, and hearing a cancel.

use crate::error::Fault;

/// Told the finished share from 0 to 1; returns false to cancel.
pub type Pace<'a> = &'a mut dyn FnMut(f64) -> bool;

/// A stretch of the caller's scale, in which one step of the work reports from 0 to 1.
pub(crate) struct Progress<'a> {
    pace: Pace<'a>,
    from: f64,
    span: f64,
    told: f64,
}

impl<'a> Progress<'a> {
    pub fn new(pace: Pace<'a>) -> Self {
        Self { pace, from: 0.0, span: 1.0, told: 0.0 }
    }

    /// The stretch from `done` to `done + size` out of `total`.
    pub fn part(&mut self, done: u64, size: u64, total: u64) -> Progress<'_> {
        let unit = self.span / total.max(1) as f64;
        let from = self.from + unit * done as f64;
        let (span, told) = (unit * size as f64, self.told.max(from));
        self.told = told.max(from + span);
        Progress { pace: self.pace, from, span, told }
    }

    /// For side work whose length is not known: it can be cancelled, and the share stands still.
    pub fn aside(&mut self) -> Progress<'_> {
        Progress { pace: self.pace, from: self.told, span: 0.0, told: self.told }
    }

    /// Sets the share that the next pulse tells.
    pub fn advance(&mut self, done: u64, total: u64) {
        self.told = self.told.max(self.from + self.span * done as f64 / total.max(1) as f64);
    }

    pub fn pulse(&mut self) -> Result<(), Fault> {
        if (self.pace)(self.told.min(1.0)) { Ok(()) } else { Err(Fault::Cancelled) }
    }
}
