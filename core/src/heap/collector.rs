//! The cycle collector.

/// The scheduler calls this at fixed ticks.
pub fn collect_if_due() {}
