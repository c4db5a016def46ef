//! Study plans, their store and their reports.
