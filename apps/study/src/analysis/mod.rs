//! From a study's record to its measures and tests.

mod encounter;
mod exploratory;
mod finding;
mod judges;
mod movement;

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

pub use encounter::Encounter;
pub use finding::{ALPHA, Finding, Outcome, Topic};
pub use judges::{Grade, Profile};
pub use movement::Movement;

use super::plan::{Condition, Kind, PEOPLE, Plan, Question, Test};
use super::record::{Form, Record, Standing, Step};
use super::schedule::is_side;
use tacit_report::stats::{UNBOUNDED, mean};

/// +1 for a verdict of "person" and −1 for "program".
pub const HUMANNESS: &str = "humanness";
/// The same, times the judge's certainty from 0 to 1.
pub const WEIGHTED_HUMANNESS: &str = "weighted_humanness";
/// The judge's own score.
pub const SCORE: &str = "score";
/// How often the judge reported the player.
pub const REPORTS: &str = "reports";
pub const MEASURES: [&str; 4] = [HUMANNESS, WEIGHTED_HUMANNESS, SCORE, REPORTS];

/// A participant who agreed to take part, and has not been erased.
pub struct Judge<'a> {
    pub code: &'a str,
    pub condition: usize,
    /// Answers to the questions that are asked once.
    pub answers: BTreeMap<&'a str, &'a Value>,
    /// In the order played.
    pub encounters: Vec<Encounter<'a>>,
    /// The mean of the other judges' verdicts on this one.
    pub humanness: Option<f64>,
}

/// A record, arranged by judge.
pub struct Study<'a> {
    pub record: &'a Record,
    pub plan: &'a Plan,
    pub conditions: Vec<Condition>,
    pub judges: Vec<Judge<'a>>,
}

/// A yes counts 1 and a no 0.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

/// Rounded, so that means which are equal on paper tie in a test on ranks.
fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9
}

fn average(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.collect();
    (!values.is_empty()).then(|| mean(&values))
}

/// Every two of `items`, or none where they are so many that the pairs would swamp a report.
fn each_pair<T: Copy>(items: &[T]) -> Vec<[T; 2]> {
    let items = if items.len() > 8 { &[] } else { items };
    (0..items.len()).flat_map(|a| (a + 1..items.len()).map(move |b| [items[a], items[b]])).collect()
}

impl Judge<'_> {
    /// The mean of a measure over the encounters that `count`.
    pub fn mean_where(&self, measure: &str, count: impl Fn(&Encounter) -> bool) -> Option<f64> {
        average(
            self.encounters.iter().filter(|one| count(one)).filter_map(|one| one.value(measure)),
        )
    }

    /// The mean of a measure with a bot, with `bots` or with `people`.
    pub fn mean_with(&self, measure: &str, side: &str) -> Option<f64> {
        self.mean_where(measure, |one| is_side(one.level, side))
    }

    /// The answer to a question that is asked once, or a measure's mean for each match.
    pub fn overall(&self, measure: &str) -> Option<f64> {
        if let Some(answer) = self.answers.get(measure) {
            return number(answer);
        }
        let of_match = |same: &[Encounter]| {
            let values = same.iter().filter_map(|one| one.value(measure));
            if measure == REPORTS { values.reduce(|a, b| a + b) } else { average(values) }
        };
        let matches = self.encounters.chunk_by(|a, b| a.played.id == b.played.id);
        average(matches.filter_map(of_match)).map(rounded)
    }
}

impl<'a> Study<'a> {
    pub fn new(record: &'a Record) -> Self {
        let (plan, schedule) = (&record.design.plan, &record.design.schedule);
        let mut forms: HashMap<&str, Vec<&Form>> = HashMap::new();
        record.forms.iter().for_each(|form| forms.entry(&form.participant).or_default().push(form));
        let mut judges = Vec::new();
        for participant in record.participants.iter().filter(|one| one.standing != Standing::Erased)
        {
            let code = participant.code.as_str();
            let forms = forms.get(code).filter(|forms| forms.iter().any(|form| form.agrees()));
            let Some(forms) = forms else { continue };
            let session = &schedule.sessions[schedule.session_of(participant.place)];
            let once =
                forms.iter().filter(|form| matches!(form.step, Step::Before | Step::Closing));
            let answers =
                once.flat_map(|form| &form.answers).map(|a| (a.question.as_str(), &a.value));
            let played = record.played.range(session.matches.clone()).map(|(_, played)| played);
            let encounters =
                played.flat_map(|played| encounter::all_in(record, played, code, forms)).collect();
            judges.push(Judge {
                code,
                condition: session.condition,
                answers: answers.collect(),
                encounters,
                humanness: None,
            });
        }
        let mut votes: HashMap<&str, Vec<f64>> = HashMap::new();
        for one in
            judges.iter().flat_map(|judge| &judge.encounters).filter(|one| one.other.is_person())
        {
            votes.entry(&one.other.player).or_default().extend(one.value(HUMANNESS));
        }
        for judge in &mut judges {
            judge.humanness = average(votes.remove(judge.code).into_iter().flatten());
        }
        Self { record, plan, conditions: plan.conditions(), judges }
    }

    pub fn encounters(&self) -> impl Iterator<Item = &Encounter<'a>> {
        self.judges.iter().flat_map(|judge| &judge.encounters)
    }

    /// The kinds of opponent that were met: `people`, then each bot.
    pub fn levels(&self) -> Vec<&'a str> {
        let all = [PEOPLE].into_iter().chain(self.plan.bot_names());
        all.filter(|&level| self.encounters().any(|one| one.level == level)).collect()
    }

    /// The least and the most that a measure can be.
    pub fn bounds(&self, measure: &str) -> [f64; 2] {
        match (measure, self.plan.questions.all().find(|question| question.id == measure)) {
            (HUMANNESS | WEIGHTED_HUMANNESS, _) => [-1.0, 1.0],
            (REPORTS, _) => [0.0, f64::INFINITY],
            (_, Some(Question { range: Some(range), .. })) => range.map(f64::from),
            (_, Some(Question { kind: Kind::YesNo, .. })) => [0.0, 1.0],
            _ => UNBOUNDED,
        }
    }

    /// Each judge's mean with one side.
    pub fn means_with(&self, measure: &str, side: &str) -> Vec<f64> {
        self.judges.iter().filter_map(|judge| judge.mean_with(measure, side)).collect()
    }

    /// The judges of the condition with this name.
    pub fn judges_in(&self, condition: &str) -> impl Iterator<Item = &Judge<'a>> {
        self.judges.iter().filter(move |judge| self.conditions[judge.condition].name == condition)
    }

    /// Each judge's overall value in one condition.
    pub fn means_in(&self, measure: &str, condition: &str) -> Vec<f64> {
        self.judges_in(condition).filter_map(|judge| judge.overall(measure)).collect()
    }

    /// For each judge who met both sides, the first mean less the second.
    fn differences(
        &self,
        measure: &str,
        sides: [&str; 2],
        count: impl Fn(&Encounter) -> bool,
    ) -> Vec<f64> {
        let difference = |judge: &Judge| {
            let mean =
                |side| judge.mean_where(measure, |one| is_side(one.level, side) && count(one));
            Some(rounded(mean(sides[0])? - mean(sides[1])?))
        };
        self.judges.iter().filter_map(difference).collect()
    }

    /// The test that the plan named, on each judge's mean.
    pub fn primary(&self) -> Finding {
        self.primary_where(Topic::Primary, |_| true)
    }

    fn primary_where(&self, topic: Topic, count: impl Fn(&Encounter) -> bool) -> Finding {
        let primary = &self.plan.analysis.primary;
        let (measure, sides) = (&primary.measure, primary.compare.each_ref().map(String::as_str));
        if primary.test.is_paired() {
            let question = topic.ask(format!("{measure}: {} minus {}", sides[0], sides[1]));
            question.paired(primary.test, &self.differences(measure, sides, count))
        } else {
            self.between(topic, primary.test, measure, sides)
        }
    }

    fn between(&self, topic: Topic, test: Test, measure: &str, sides: [&str; 2]) -> Finding {
        let [x, y] = sides.map(|condition| self.means_in(measure, condition));
        let asked = topic.ask(format!("{measure}: {} minus {}", sides[0], sides[1]));
        asked.apart(test, &x, &y).warn_if(
            self.encounters().any(|one| one.other.is_person()),
            "Judges of one session played together, so they may not be independent.",
        )
    }

    /// The after-match questions that can be averaged, less the verdict and its certainty.
    pub fn ratings(&self) -> impl Iterator<Item = &'a Question> {
        let analysis = &self.plan.analysis;
        let counted =
            |id| [&analysis.verdict, &analysis.certainty].iter().any(|it| it.as_ref() == Some(id));
        self.plan.questions.after_match.iter().filter(move |q| q.is_numeric() && !counted(&q.id))
    }
}

#[cfg(test)]
pub(crate) mod tests;
