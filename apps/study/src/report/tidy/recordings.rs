//! The tables of what was recorded during play.

use std::io::Write;

use serde_json::json;
use tacit_believe::{Label, Pose, TraceWriter};

use super::table::Table;
use crate::record::{Record, hanabi};

/// In the form that `believe` and a spectators' plan read. A clip's trace is in its own file.
pub(super) fn traces(record: &Record) -> Table<'_> {
    let (plan, writer) = (&record.design.plan, TraceWriter { decimals: None, has_z: false });
    let traced = || {
        record.seats().filter(|(.., it)| plan.clips.is_empty() && !it.recording.trace.is_empty())
    };
    let is_due = traced().next().is_some();
    let fill = move |out: &mut dyn Write| {
        writeln!(out, "{}", writer.header())?;
        traced().try_for_each(|(played, at, seat)| {
            let is_human = seat.is_person() && !record.design.scripted;
            let label = if is_human { Label::Human } else { Label::Bot };
            let poses = seat.recording.trace.iter().map(|&(seconds, x, y, yaw)| Pose {
                seconds,
                x,
                y,
                yaw,
            });
            writer.write(out, (&seat.trace_name(played.id, at), &seat.player, label), poses)
        })
    };
    Table { file: "traces.csv", header: Some(writer.header()), is_due, fill: Box::new(fill) }
}

/// One game of Hanabi a line, as `tacit hanabi replay` reads them.
pub(super) fn games(record: &Record) -> Table<'_> {
    let games = || record.played.values().filter_map(hanabi::to_json);
    let is_due = games().next().is_some();
    let fill = move |out: &mut dyn Write| games().try_for_each(|game| writeln!(out, "{game}"));
    Table { file: "hanabi.jsonl", header: None, is_due, fill: Box::new(fill) }
}

pub(super) fn dwell(record: &Record) -> Table<'_> {
    let rows = record.seats().flat_map(|(played, _, seat)| {
        seat.recording
            .dwell
            .iter()
            .map(|(turn, region, ms)| json!([seat.player, played.id, turn, region, ms]))
    });
    Table::csv("dwell.csv", "participant,match,turn,region,ms", rows)
}

pub(super) fn gaze(record: &Record) -> Table<'_> {
    let rows = record.seats().flat_map(|(played, _, seat)| {
        seat.recording.gaze.iter().map(|(ms, point)| {
            let [x, y] =
                [0, 1].map(|axis| point.map(|point| (f64::from(point[axis]) * 1e5).round() / 1e5));
            json!([seat.player, played.id, ms, x, y])
        })
    });
    Table::csv("gaze.csv", "participant,match,ms,x,y", rows)
}

pub(super) fn moves(record: &Record) -> Table<'_> {
    let rows = record.seats().flat_map(|(played, at, seat)| {
        let moves = seat.recording.hanabi.iter().flat_map(|part| &part.moves);
        moves.map(move |it| {
            json!([played.id, at, seat.player, it.turn, it.kind, it.what, it.seconds])
        })
    });
    Table::csv("moves.csv", "match,seat,player,turn,move,what,seconds", rows)
}
