//! The plans that `study new` starts from.

mod walks;

use std::path::{Path, PathBuf};

use super::StudyError;
use super::plan::Plan;

/// Parts that several plans share, each put in place of its marker.
const PARTS: [(&str, &str); 3] = [
    ("# insert verdict\n", include_str!("verdict.toml")),
    ("# insert habits\n", HABITS),
    ("# insert arena\n", include_str!("arena.toml")),
];
const HABITS: &str = include_str!("habits.toml");
const TRACES: &str = "simulated-traces.csv";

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
}

impl Starter {
    pub const ALL: [Self; 7] = [
        Self::HiddenPurpose,
        Self::OpenJudging,
        Self::CheatReport,
        Self::Spectators,
        Self::Gaze,
        Self::Hanabi,
        Self::Hunt,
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
        }
    }

    /// What it is for, in a sentence.
    pub fn purpose(self) -> &'static str {
        self.source().1.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The plan as TOML, with its comments.
    pub fn text(self) -> String {
        let early = HABITS.replace("questions.closing", "questions.before");
        let text = self.source().1.replace("# insert habits before\n", &early);
        PARTS.iter().fold(text, |text, (marker, part)| text.replace(marker, part))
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
        let traces = path.with_file_name(TRACES);
        if self != Self::Spectators || traces.exists() {
            return Ok(Vec::new());
        }
        tacit_files::write_whole(&traces, walks::csv(&self.plan()))?;
        Ok(vec![traces])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::schedule::Schedule;

    #[test]
    fn every_template_is_a_sound_plan_in_both_formats() {
        for starter in Starter::ALL {
            let plan = starter.plan();
            assert!(!starter.text().contains("# insert"));
            assert_eq!(Schedule::new(&plan).unwrap().notes(&plan), [""; 0], "{starter:?}");
            assert_eq!(Plan::parse(&serde_json::to_string(&plan).unwrap()), Ok(plan));
        }
    }

    #[test]
    fn a_wrong_plan_is_refused_with_its_field() {
        let cases = [
            ("participants = 60", "participants = 0", "procedure.participants: is 0"),
            ("participants = 60", "participants = -1", "line 8, procedure.participants: "),
            ("participants = 60", "participants = ", "line 8: "),
            ("session_size", "sesion_size", "line 9, procedure.sesion_size: unknown field"),
            ("version = 1", "version = 2\nnovelty = 1", "version: this release reads version 1"),
            ("seconds = 300", "seconds = nan", "matches.seconds: is NaN"),
            ("\"ring\"", "\"yard\"", "matches.maps: the map `yard` is used twice"),
            ("human_opponents = 1", "human_opponents = 4", "matches.human_opponents: is 4"),
            (
                "--port {port} --map",
                "--port {prot} --map",
                "outside.server: the command has {prot}",
            ),
            ("#{key}", "#{players}", "outside.url: the command has {players}"),
            ("\"http://", "\"javascript://", "outside.url: must start with http"),
            ("range = [0, 9]", "range = [9, 0]", "questions.after_match[1].range: "),
            ("id = \"devices\"", "id = \"genres\"", "questions: the id `genres` is used twice"),
            ("= \"A person\"", "= \"Human\"", "analysis.human_answer: `Human` is not one of"),
            ("[\"dodger\", \"camper\"]", "[\"dodger\", \"x\"]", "analysis.primary.compare: `x`"),
            ("\"humanness\"", "\"reports\"", "analysis.primary.measure: `reports`"),
        ];
        for (right, wrong, expected) in cases {
            let text = Starter::OpenJudging.text().replace(right, wrong);
            let refusal = Plan::parse(&text).unwrap_err().to_string();
            assert!(refusal.starts_with(expected), "{refusal}");
        }
        let unread = Plan::parse(&Starter::Gaze.text().replace("gaze = true", "gaze = false"));
        assert!(unread.unwrap_err().to_string().starts_with("bots: a gaze study needs"));
        assert!(Plan::parse(&"a = [".repeat(50_000)).is_err());
    }
}
