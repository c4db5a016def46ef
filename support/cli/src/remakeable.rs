//! Recognises the results that a command can make again. Any other file may be somebody's only
//! copy, so only `--force` replaces it.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use tacit_files::{Lines, TextError};

/// How much of a file is searched for the marks below.
const HEAD_BYTES: usize = 4096;

/// How a kind of result starts, and a mark that other programs' files of that kind lack.
const MARKS: &[(&[u8], &str)] = &[
    (b"TCITPLCY", ""),
    (b"TCITTREE", ""),
    (b"<!doctype html>", "default-src 'none'; style-src 'unsafe-inline'; img-src data:"),
    (b"\x89PNG", "Software\0Tacit"),
    (b"<svg", " fixations, "),
    (b"<svg", "<title>Two hunters and their target"),
    (b"<svg", r##"font-family="monospace" font-size="12" fill="#1c2128""##),
    (b"<svg", ", with 95% intervals"),
    (b"# Experiment ", "Episodes a run: "),
    (b".ie ", "\n.TH tacit"),
];

/// The columns of each table of results, as CSV or as JSON lines.
const TABLES: &[&str] = &[
    "start_ms,end_ms,x,y",
    "duration_ms,end_ms,start_ms,x,y",
    "kind,start_ms,end_ms,x,y,to_x,to_y,amplitude_deg,peak_deg_s",
    "start_ms,end_ms,x,y,region",
    "duration_ms,end_ms,start_ms,x,y,region",
    "file,repeat,region,dwell_ms,share,fixations,first_fixation_ms,first_pass_ms,visits,mean_pupil,\
     pupil_unit,loss",
    "file,repeat,start_ms,duration_ms,samples,loss,precision_deg,fixations,mean_fixation_ms,blinks,\
     saccades,mean_saccade_deg,mean_pupil,pupil_unit",
    "region,time_ms,visits,transitions",
    "from,to,count",
    "person,option,chance",
    "person,chances",
    "condition,seed,episode,success_rate,mean_turns,talk_rate",
];
/// Columns that any of those tables may have as well.
const LABELS: &[&str] = &["recording", "trial", "stimulus"];

/// Whether the file at `path` is such a result. One that cannot be read is not.
pub fn is_remakeable(path: &Path) -> bool {
    Lines::open(path).and_then(recognise).unwrap_or(false)
}

/// Whether it is a blob that starts with `kind`, or a JSON object that names `kind` as its own.
pub fn is_of_kind(path: &Path, kind: &str) -> bool {
    let Ok(mut lines) = Lines::open(path) else { return false };
    lines.peek().is_ok_and(|head| {
        head.starts_with(kind.as_bytes()) || has_mark(head, b"{", &format!("\"{kind}\""))
    })
}

fn recognise(mut lines: Lines) -> Result<bool, TextError> {
    let head = lines.peek()?;
    let head = &head[..head.len().min(HEAD_BYTES)];
    if MARKS.iter().any(|(start, mark)| has_mark(head, start, mark)) {
        return Ok(true);
    }
    if head.starts_with(b"TCITTOWN") {
        // A game's save is the same kind of blob, but its count of decisions is no longer zero.
        return Ok(head.get(40..48) == Some(&[0; 8]));
    }
    let has_branches = has_mark(head, b"", "\n├─ ") || has_mark(head, b"", "\n└─ ");
    lines.advance()?;
    // People join files, so every line must be simulated, and not just the first.
    let is_of_result: fn(&[u8]) -> bool = match lines.line() {
        first if is_table_of_results(first) => return Ok(true),
        b"trace,subject,kind,t,x,y,z,yaw" => |row| row.starts_with(b"simulated-"),
        first if is_simulated_game(first) => is_simulated_game,
        _ if has_branches => is_in_outline,
        _ => return Ok(false),
    };
    while lines.advance()? {
        if !is_of_result(lines.line()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_mark(head: &[u8], start: &[u8], mark: &str) -> bool {
    head.starts_with(start) && String::from_utf8_lossy(head).contains(mark)
}

fn is_table_of_results(first_line: &[u8]) -> bool {
    let mut columns: Vec<String> = match serde_json::from_slice::<Map<_, Value>>(first_line) {
        Ok(row) => row.keys().cloned().collect(),
        Err(_) => String::from_utf8_lossy(first_line).split(',').map(String::from).collect(),
    };
    columns.retain(|column| !LABELS.contains(&column.as_str()));
    TABLES.iter().any(|table| {
        table.split(',').count() == columns.len()
            && table.split(',').all(|name| columns.iter().any(|column| column == name))
    })
}

/// `hanabi sim` names each player by its agent and its seat.
fn is_simulated_game(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Game {
        players: Vec<String>,
    }
    serde_json::from_slice(line).is_ok_and(|Game { players }| {
        let is_agent = |(seat, name): (usize, &String)| name.ends_with(&format!(" {seat}"));
        !players.is_empty() && players.iter().enumerate().all(is_agent)
    })
}

/// A line of `tree draw` below the root.
fn is_in_outline(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let twig = line.trim_start_matches(['│', ' ']);
    twig.starts_with("├─ ") || twig.starts_with("└─ ")
}
