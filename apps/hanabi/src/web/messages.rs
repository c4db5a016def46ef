//! What the page and the server say to each other. The other end is `assets/messages.js`.

use serde::{Deserialize, Serialize};

use super::log::LogLine;
use super::notes::Notes;
use super::position::Position;
use crate::play::{Action, FixationMark, Spot};

/// The left, top, width and height of something, in fractions of the window.
pub(super) type Area = [f64; 4];

/// A window's left, top, width and height in CSS pixels, and its zoom. Any change undoes a check.
pub(super) type Window = [f64; 5];

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Request {
    /// Naming the game and the turn makes a repeated or a stale message harmless.
    Move {
        game: u32,
        turn: u8,
        #[serde(rename = "move")]
        action: Action,
    },
    Note {
        game: u32,
        card: u8,
        text: String,
    },
    Layout(PageLayout),
    /// The page is hidden, or has closed.
    Away {
        #[serde(skip)]
        socket: u64,
    },
    Pointer {
        at: Option<[f64; 2]>,
    },
    /// A click on a card or a button.
    Click {
        at: [f64; 2],
    },
    /// A click on a target of the check.
    Look {
        step: usize,
        at: [f64; 2],
    },
    /// The person wants to go on with a poor check.
    AcceptCheck,
    UseGaze {
        on: bool,
    },
}

impl Request {
    pub fn sent_by(mut self, sender: u64) -> Self {
        if let Self::Layout(PageLayout { socket, .. }) | Self::Away { socket } = &mut self {
            *socket = sender;
        }
        self
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct PageLayout {
    /// Which of the open pages this is.
    #[serde(skip)]
    pub socket: u64,
    pub window: Window,
    pub board: Area,
    pub places: Vec<(String, Area)>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Update {
    State(Box<State>),
    Gaze { at: Option<Spot> },
    Fixation(FixationMark),
    LookTaken,
    LookMissed { reason: &'static str },
    CheckFailed { reason: &'static str },
    Checked { error_deg: f64, error_px: f64, poor: bool },
    Refused { reason: String },
}

impl Update {
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused { reason: reason.to_string() }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an update has only plain fields")
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct State {
    pub game: u32,
    /// What the other players are called, in the order in which they follow.
    pub partners: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    pub position: Position,
    pub log: Vec<LogLine>,
    pub notes: Notes,
    pub eyes: EyesState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses_gaze: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trust: Vec<(&'static str, u8)>,
    pub notice: Option<String>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub(super) struct EyesState {
    pub kind: &'static str,
    pub label: String,
    /// Why no gaze comes, in one line, and in the driver's own words with its remedy.
    pub trouble: Option<&'static str>,
    pub details: Option<String>,
    pub needs_check: bool,
    pub error_deg: Option<f64>,
}
