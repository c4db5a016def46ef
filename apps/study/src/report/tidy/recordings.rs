//! The tables of what was recorded during play.

use serde_json::json;

use super::{Rows, seats};
use crate::plan::PEOPLE;
use crate::record::Record;

/// In the form that `believe` and a spectators' plan read. A clip's trace is in its own file.
pub(super) fn traces(record: &Record) -> Rows<'_> {
    let plan = &record.design.plan;
    Box::new(seats(record).filter(|_| plan.clips.is_empty()).flat_map(move |(played, at, seat)| {
        let kind =
            if seat.level(plan) == PEOPLE && !record.design.scripted { "human" } else { "bot" };
        let name = seat.trace_name(played.id, at);
        seat.recording
            .trace
            .iter()
            .map(move |(t, x, y, yaw)| json!([name, seat.player, kind, t, x, y, yaw]))
    }))
}

pub(super) fn dwell(record: &Record) -> Rows<'_> {
    Box::new(seats(record).flat_map(|(played, _, seat)| {
        seat.recording
            .dwell
            .iter()
            .map(|(turn, region, ms)| json!([seat.player, played.id, turn, region, ms]))
    }))
}

pub(super) fn gaze(record: &Record) -> Rows<'_> {
    Box::new(seats(record).flat_map(|(played, _, seat)| {
        seat.recording.gaze.iter().map(|(ms, point)| {
            let [x, y] =
                [0, 1].map(|axis| point.map(|point| (f64::from(point[axis]) * 1e5).round() / 1e5));
            json!([seat.player, played.id, ms, x, y])
        })
    }))
}

pub(super) fn moves(record: &Record) -> Rows<'_> {
    Box::new(seats(record).flat_map(|(played, at, seat)| {
        let moves = seat.recording.hanabi.iter().flat_map(|part| &part.moves);
        moves.map(move |it| {
            json!([played.id, at, seat.player, it.turn, it.kind, it.what, it.seconds])
        })
    }))
}
