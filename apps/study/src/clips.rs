//! The recordings that spectators judge.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::path::{Path, PathBuf};

use tacit_believe::{ReadOptions, Traces};
use tacit_hanabi::record::{MAX_FILE_BYTES, Record as Game, games_in};

use super::plan::{Clip, Plan, PlanError};

pub enum Media {
    Video {
        path: PathBuf,
        mime: &'static str,
        length: u64,
    },
    /// Seconds, x, y and yaw. Every replay of a plan lies within one `reach` of its `centre`.
    Replay {
        trace: Vec<(f64, f64, f64, Option<f64>)>,
        centre: [f64; 2],
        reach: f64,
    },
    /// A game of two, and the seat of the player to be judged.
    Hanabi {
        game: Box<Game>,
        seat: u8,
    },
}

/// Each of the plan's clips, whose paths start from `folder`.
pub fn load(plan: &Plan, folder: &Path) -> Result<Vec<Media>, PlanError> {
    let (mut trace_files, mut game_files) = (HashMap::new(), HashMap::new());
    let mut all = Vec::new();
    for (at, clip) in plan.clips.iter().enumerate() {
        let wrong =
            |field: &'static str| move |why| PlanError::new(format!("clips[{at}].{field}"), why);
        all.push(if let Some(path) = &clip.traces {
            let read = |path: &Path| Traces::read(path, ReadOptions::default(), None);
            let traces =
                once(&mut trace_files, folder.join(path), read).map_err(wrong("traces"))?;
            replay(clip, traces, plan.matches.seconds).map_err(wrong("trace"))?
        } else if let Some(path) = &clip.games {
            let read = |path: &Path| tacit_files::read_text(path, MAX_FILE_BYTES);
            let text = once(&mut game_files, folder.join(path), read).map_err(wrong("games"))?;
            hanabi(clip, path, text).map_err(wrong("game"))?
        } else {
            video(folder.join(clip.video.clone().unwrap_or_default())).map_err(wrong("video"))?
        });
    }
    // One scale for all, so that speeds can be compared.
    let mut reaches = Vec::from_iter(all.iter_mut().filter_map(|media| match media {
        Media::Replay { reach, .. } => Some(reach),
        _ => None,
    }));
    let widest = reaches.iter().fold(f64::MIN_POSITIVE, |widest, reach| widest.max(**reach));
    reaches.iter_mut().for_each(|reach| **reach = widest);
    Ok(all)
}

/// Reads a file the first time that a clip names it.
fn once<T, E: ToString>(
    files: &mut HashMap<PathBuf, T>,
    path: PathBuf,
    read: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<&T, String> {
    Ok(match files.entry(path) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => {
            let content = read(new.key()).map_err(|error| error.to_string())?;
            new.insert(content)
        }
    })
}

fn hanabi(clip: &Clip, path: &Path, text: &str) -> Result<Media, String> {
    let (number, path) = (clip.game.unwrap_or(1), path.display());
    let entry = games_in(text).find(|entry| entry.number == number).ok_or_else(|| {
        format!("{path} has no game {number}; it has {}, counted from 1", games_in(text).count())
    })?;
    let wrong = |why: &dyn std::fmt::Display| format!("{path}, line {}: {why}", entry.line);
    let (game, seat) = (entry.record.map_err(|why| wrong(&why))?, clip.seat.unwrap_or(0));
    if game.players().len() != 2 {
        return Err(wrong(&"only a game of two players can be shown"));
    }
    if game.steps().all(|step| step.event.seat != seat) {
        return Err(wrong(&format_args!("seat {seat} makes no move in this game")));
    }
    Ok(Media::Hanabi { game: Box::new(game), seat })
}

fn video(path: PathBuf) -> Result<Media, String> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mime = match ending.as_str() {
        "mp4" | "m4v" | "mov" => "video/mp4",
        "webm" => "video/webm",
        _ => return Err("browsers play .mp4 and .webm files; convert this one".into()),
    };
    let found = File::open(&path).and_then(|file| file.metadata());
    match found.map_err(|cause| format!("cannot read {}: {cause}", path.display()))? {
        found if found.is_file() && found.len() > 0 => {
            Ok(Media::Video { path, mime, length: found.len() })
        }
        _ => Err(format!("{} holds no video", path.display())),
    }
}

fn replay(clip: &Clip, traces: &Traces, seconds: f64) -> Result<Media, String> {
    let name = clip.trace.as_ref().unwrap_or(&clip.name);
    let found = traces.all.iter().find(|trace| trace.name == *name).ok_or_else(|| {
        let some: Vec<&str> = traces.all.iter().take(8).map(|trace| trace.name.as_str()).collect();
        format!("{} has no trace `{name}`; it has {}", traces.path.display(), some.join(", "))
    })?;
    let shown = found.poses().take_while(|pose| pose.seconds <= seconds);
    let trace: Vec<_> = shown.map(|pose| (pose.seconds, pose.x, pose.y, pose.yaw)).collect();
    if trace.len() < 2 {
        return Err(format!("`{name}` has under two places in its first {seconds} s"));
    }
    let [x, y] = [0, 1].map(|axis| {
        let along = trace.iter().map(|point| [point.1, point.2][axis]);
        along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    });
    let (centre, reach) =
        ([x, y].map(|(low, high)| low.midpoint(high)), (x.1 - x.0).max(y.1 - y.0) / 2.0);
    Ok(Media::Replay { trace, centre, reach })
}
