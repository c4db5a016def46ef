//! What happened in a study: who took part, what they answered, and how each match went.

mod counted;
mod erasure;
pub mod hanabi;
mod step;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use counted::{Counts, History, SKIPPED_BY_EXPERIMENTER};
pub use step::Step;

pub use super::plan::is_code;
use super::plan::{PEOPLE, Plan};
use super::schedule::Schedule;
pub use super::schedule::{Role, code};

/// The ids of the questions that the study itself asks.
pub mod asked {
    pub const AGREE: &str = "agree";
    pub const KEEP_GAZE: &str = "keep_gaze";
    pub const ACCUSED: &str = "accused";
    pub const REASON: &str = "reason";
    pub const REMARK: &str = "remark";
}

/// What a study is fixed to when it begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub plan: Plan,
    pub schedule: Schedule,
    /// Where the plan's relative paths start.
    pub folder: PathBuf,
    /// Whether programs stood in for the judges.
    pub scripted: bool,
    /// The experimenter's key.
    pub secret: String,
    /// Fixes names and skins in a way that the plan's seed does not give away.
    pub salt: u64,
}

/// A participant only ever moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Active,
    Withdrawn,
    Replaced,
    Erased,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    pub code: String,
    /// Their place in the schedule, which a replacement takes over.
    pub place: usize,
    /// The secret part of their link.
    pub token: String,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: String,
    /// The seat that it is about, where a match has several opponents.
    pub about: Option<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub participant: String,
    pub step: Step,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Played to its end or to a limit. Only such a match is asked about.
    Finished,
    Stopped,
    Skipped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub role: Role,
    /// A participant's code, or the name of a bot or a clip.
    pub player: String,
    /// The random name that the others saw.
    pub alias: String,
    pub tally: Tally,
    pub recording: Recording,
}

/// What a game counted for one seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub score: Option<f64>,
    pub kills: Option<f64>,
    /// Self-inflicted deaths; in Hanabi, misplayed cards.
    pub suicides: Option<f64>,
    /// The share of the tracker's samples that were valid.
    pub valid_gaze: Option<f64>,
    /// The error of the last accuracy check, in degrees.
    pub gaze_error_deg: Option<f64>,
    /// What the agent had learned of this person's gaze by the end, for their next game.
    pub trust: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recording {
    /// Seconds, x, y, and the direction faced in degrees if known.
    pub trace: Vec<(f64, f64, f64, Option<f64>)>,
    /// Milliseconds, and the place on the screen from 0 to 1 if the sample was valid.
    pub gaze: Vec<(f64, Option<[f32; 2]>)>,
    /// The turn, a region of the table, and the milliseconds spent on it.
    pub dwell: Vec<(usize, String, u32)>,
    pub hanabi: Option<hanabi::Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub id: usize,
    pub ending: Ending,
    /// Why it ended as it did, for the experimenter.
    pub note: String,
    pub seconds: f64,
    pub seats: Vec<Seat>,
}

/// Who sat where, each time that a match was begun. It is begun again if the server stops under it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempts(BTreeMap<usize, Vec<Vec<Seat>>>);

impl Attempts {
    /// How often a match has been begun, which is also the number of its last attempt.
    pub fn count(&self, id: usize) -> usize {
        self.0.get(&id).map_or(0, Vec::len)
    }

    /// The seats of an attempt, counted from 1.
    pub fn seats(&self, id: usize, attempt: usize) -> Option<&[Seat]> {
        Some(self.0.get(&id)?.get(attempt.checked_sub(1)?)?)
    }

    /// The seats of every attempt at one match.
    pub fn seats_in(&self, id: usize) -> impl Iterator<Item = &Seat> {
        self.0.get(&id).into_iter().flatten().flatten()
    }

    pub fn all_seats(&self) -> impl Iterator<Item = &Seat> {
        self.0.values().flatten().flatten()
    }

    pub fn push(&mut self, id: usize, seats: Vec<Seat>) {
        self.0.entry(id).or_default().push(seats);
    }
}

/// Something that the experimenter did or should know of.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// In UTC.
    pub at: String,
    pub text: String,
}

/// A whole study, as stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub design: Design,
    pub participants: Vec<Participant>,
    pub forms: Vec<Form>,
    pub attempts: Attempts,
    pub played: BTreeMap<usize, Played>,
    pub events: Vec<Event>,
    pub paused: bool,
    /// Where gaze came from, each time that the study was served.
    pub trackers: Vec<Tracker>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tracker {
    pub name: String,
    /// Whether a program or a recording stood in for an eye.
    pub simulated: bool,
}

impl Form {
    pub fn value(&self, question: &str) -> Option<&Value> {
        self.answers.iter().find(|answer| answer.question == question).map(|answer| &answer.value)
    }

    /// Whether this is a consent that was given.
    pub fn agrees(&self) -> bool {
        self.step == Step::Consent && self.value(asked::AGREE) == Some(&Value::Bool(true))
    }
}

impl Seat {
    pub fn new(role: Role, player: String, alias: String) -> Self {
        Self { role, player, alias, tally: Tally::default(), recording: Recording::default() }
    }

    pub fn is_person(&self) -> bool {
        self.role == Role::Person
    }

    pub fn holds(&self, code: &str) -> bool {
        self.is_person() && self.player == code
    }

    /// Names its trace, given its match and its place there. A clip is the same trace everywhere.
    pub fn trace_name(&self, id: usize, seat: usize) -> String {
        match self.role {
            Role::Clip => self.player.clone(),
            _ => format!("m{id}-s{seat}-{}", self.player),
        }
    }

    /// The match and the player in a [`trace_name`](Self::trace_name).
    pub fn in_trace_name(name: &str) -> Option<(usize, String)> {
        let (id, rest) = name.strip_prefix('m')?.split_once("-s")?;
        let (seat, player) = rest.split_once('-')?;
        seat.parse::<usize>().ok()?;
        Some((id.parse().ok()?, player.into()))
    }

    /// What the analysis files it under: a bot's name, or `people`.
    pub fn level<'a>(&'a self, plan: &'a Plan) -> &'a str {
        let clip = || plan.clips.iter().find(|clip| clip.name == self.player);
        match self.role {
            Role::Person => PEOPLE,
            Role::Bot => &self.player,
            Role::Clip => clip().map_or(&self.player, |clip| &clip.player),
        }
    }
}

impl Played {
    pub fn seat_of(&self, code: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.holds(code))
    }
}
