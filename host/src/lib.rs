//! Gaze on a PC: live trackers in [`source`], and their files in [`recording`].
//!
//! Both yield the samples of [`tacit_core::gaze`], which turns them into fixations and dwell.
//!
//! | To | Use |
//! |---|---|
//! | read a tracker, or replay a file as one | [`source::Source`] |
//! | list the trackers | [`source::discover`] |
//! | read an export, and find its fixations | [`recording::open`], [`recording::Recording::events`] |
//! | count dwell on areas of the screen | [`recording::Areas`] |
//! | make a study's tables, by trial and region | [`measures::Plan`] |
//! | store gaze | [`recording::Writer`] |
//!
//! This finds the fixations of a live source. A file of simulated gaze stands in for the tracker;
//! with `"auto"` or `"tobii"` as the name, the rest stays the same.
//!
//! ```
//! use std::time::Duration;
//! use tacit_host::source::{Event, Purpose, Settings, Source};
//! use tacit_host::tacit_core::gaze::{self, Detector, Screen};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("gaze.csv");
//! let rows: String = (0..50).map(|tick| format!("{},960,540\n", tick * 10)).collect();
//! std::fs::write(&path, format!("t_ms,x,y\n{rows}"))?;
//! let name = format!("file:{},speed=max", path.display());
//!
//! let mut source = Source::open(&name, Purpose::Live, &Settings::default())?;
//! let mut detector = Detector::new(Screen::DESK, gaze::Settings::DEFAULT);
//! let mut events = Vec::new();
//! loop {
//!     match source.receive(Duration::from_millis(100)) {
//!         Some(Event::Connected(device)) => {
//!             detector = Detector::new(device.geometry().screen()?, gaze::Settings::DEFAULT);
//!         }
//!         Some(Event::Sample(sample)) => events.extend(detector.push(sample)),
//!         Some(Event::Waiting(problem) | Event::Notice(problem)) => eprintln!("{problem}"),
//!         Some(Event::Failed(problem)) => return Err(problem.into()),
//!         Some(Event::Ended) => break,
//!         _ => {}
//!     }
//! }
//! events.extend(detector.flush());
//! assert_eq!(events.iter().filter_map(|event| event.ended()).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! `stream-engine` adds the source of that name, for Tobii's consumer trackers. It is off because
//! that library's ordinary licence forbids storing gaze or passing it on.

#![deny(missing_docs)]

pub mod measures;
pub mod recording;
pub mod source;
#[cfg(test)]
#[path = "../../core/tests/support/mod.rs"]
mod test_support;

pub use tacit_core;
