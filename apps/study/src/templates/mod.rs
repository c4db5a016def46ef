//! The plans that `study new` starts from.

mod games;
mod walks;

use std::path::{Path, PathBuf};

use super::StudyError;
use super::plan::Plan;

const VERDICT: &str = include_str!("verdict.toml");
const HABITS: &str = include_str!("habits.toml");
/// Enough to find a clear difference between two players whose clips vary a good deal.
const CLIPS_PER_PLAYER: usize = 12;

/// A plan that runs as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    HiddenPurpose,
    OpenJudging,
    CheatReport,
    Spectators,
    Gaze,
    Hanabi,
    Hunt,
    HanabiReplays,
}

impl Starter {
    pub const ALL: [Self; 8] = [
        Self::HiddenPurpose,
        Self::OpenJudging,
        Self::CheatReport,
        Self::Spectators,
        Self::Gaze,
        Self::Hanabi,
        Self::Hunt,
        Self::HanabiReplays,
    ];

    pub fn name(self) -> &'static str {
        self.source().0
    }

    fn source(self) -> (&'static str, &'static str) {
        match self {
            Self::HiddenPurpose => ("hidden-purpose", include_str!("hidden-purpose.toml")),
            Self::OpenJudging => ("open-judging", include_str!("open-judging.toml")),
            Self::CheatReport => ("cheat-report", include_str!("cheat-report.toml")),
            Self::Spectators => ("spectators", include_str!("spectators.toml")),
            Self::Gaze => ("gaze", include_str!("gaze.toml")),
            Self::Hanabi => ("hanabi", include_str!("hanabi.toml")),
            Self::Hunt => ("hunt", include_str!("hunt.toml")),
            Self::HanabiReplays => ("hanabi-replays", include_str!("hanabi-replays.toml")),
        }
    }

    /// What it is for, in a sentence.
    pub fn purpose(self) -> &'static str {
        self.source().1.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The plan as TOML, with its comments.
    pub fn text(self) -> String {
        // Parts that several plans share, each put in place of its marker.
        let parts = [
            ("verdict", VERDICT.into()),
            ("verdict on a clip", VERDICT.replace("controlling the other player", "playing")),
            ("habits", HABITS.into()),
            ("habits before", HABITS.replace("questions.closing", "questions.before")),
            ("arena", include_str!("arena.toml").into()),
            ("walks", walks::clips()),
            ("games", games::clips()),
        ];
        let insert = |text: String, (name, part): &(&str, String)| {
            text.replace(&format!("# insert {name}\n"), part)
        };
        parts.iter().fold(self.source().1.into(), insert)
    }

    pub fn plan(self) -> Plan {
        Plan::parse(&self.text()).expect("a test checks every template")
    }

    /// Writes the plan, as JSON if `path` ends so, with the files that it needs beside it.
    /// Returns the paths of those.
    pub fn write(self, path: &Path) -> Result<Vec<PathBuf>, StudyError> {
        let text = if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
            serde_json::to_string_pretty(&self.plan()).expect("a plan is plain data") + "\n"
        } else {
            self.text()
        };
        tacit_files::write_whole(path, text)?;
        let (name, make): (_, fn(&Plan) -> String) = match self {
            Self::Spectators => (walks::FILE, walks::csv),
            Self::HanabiReplays => (games::FILE, games::jsonl),
            _ => return Ok(Vec::new()),
        };
        let beside = path.with_file_name(name);
        if beside.exists() {
            return Ok(Vec::new());
        }
        tacit_files::write_whole(&beside, make(&self.plan()))?;
        Ok(vec![beside])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::Schedule;

    #[test]
    fn every_template_is_a_sound_plan_in_both_formats() {
        for starter in Starter::ALL {
            let plan = starter.plan();
            assert!(!starter.text().contains("# insert"));
            assert_eq!(Schedule::new(&plan).unwrap().notes(&plan), [""; 0], "{starter:?}");
            assert_eq!(Plan::parse(&serde_json::to_string(&plan).unwrap()), Ok(plan));
        }
    }
}
