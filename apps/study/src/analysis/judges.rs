//! How well each judge tells people from programs, and what the good ones have in common.

use serde_json::Value;

use super::sampling::{Contrast, Row, WITHIN};
use super::{Encounter, HUMANNESS, Judge, Study, Summary, average, judges_means};
use crate::questions::{Kind, Question};
use tacit_report::stats::{self, MultipleCorrespondence};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Every verdict was right.
    Best,
    Intermediate,
    /// At least three verdicts in four were wrong.
    Worst,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Best, Self::Intermediate, Self::Worst];

    pub fn name(self) -> &'static str {
        ["best", "intermediate", "worst"][self as usize]
    }
}

/// How many judges of each grade gave each answer to one question. No row or column is empty.
pub struct Profile<'a> {
    pub question: &'a Question,
    pub grades: Vec<Grade>,
    pub answers: Vec<&'a str>,
    pub counts: Vec<Vec<usize>>,
}

impl Judge<'_> {
    /// From −1, always wrong, to 1, always right, by one of the two humanness measures.
    pub fn reliability(&self, measure: &str) -> Option<f64> {
        average(self.encounters.iter().filter_map(|one: &Encounter| one.rightness(measure)))
    }

    pub fn grade(&self) -> Option<Grade> {
        self.reliability(HUMANNESS).map(|reliability| match reliability {
            1.0.. => Grade::Best,
            ..=-0.5 => Grade::Worst,
            _ => Grade::Intermediate,
        })
    }
}

impl Question {
    /// The answers that can be counted: the options, or yes and no.
    pub fn categories(&self) -> Vec<&str> {
        if self.kind == Kind::YesNo { vec!["yes", "no"] } else { self.choices() }
    }

    /// Whether an answer falls in a category. A ranking falls in that of its first choice.
    pub fn falls_in(&self, value: &Value, category: &str) -> bool {
        match value {
            Value::Bool(yes) => category == if *yes { "yes" } else { "no" },
            Value::Array(items) if self.kind == Kind::Ranking => {
                items.first().is_some_and(|top| top == category)
            }
            Value::Array(items) => items.iter().any(|item| item == category),
            _ => value == category,
        }
    }
}

impl<'a> Study<'a> {
    /// How right each verdict was, of the judges with one grade or of all.
    pub(super) fn rightness(&self, measure: &str, grade: Option<Grade>) -> Vec<Row<'_>> {
        let graded = self.judges.iter().filter(|judge| grade.is_none() || judge.grade() == grade);
        graded.flat_map(|judge| judge.rows(0, |one| one.rightness(measure))).collect()
    }

    pub fn reliabilities(&self, measure: &str, grade: Option<Grade>) -> Summary {
        let rows = self.rightness(measure, grade);
        Contrast::new(&rows, WITHIN).summary(judges_means(&rows), self.bounds(measure))
    }

    fn graded_answers(&self, question: &Question) -> Vec<(Grade, &'a Value)> {
        let graded =
            |judge: &Judge<'a>| Some((judge.grade()?, *judge.answers.get(question.id.as_str())?));
        self.judges.iter().filter_map(graded).collect()
    }

    /// A table for each question that is asked once and has one answer for each judge.
    pub fn profiles(&self) -> Vec<Profile<'a>> {
        let profile = |question: &'a Question| {
            let given = self.graded_answers(question);
            let count = |grade: Grade, answer: &str| {
                given
                    .iter()
                    .filter(|(of, value)| *of == grade && question.falls_in(value, answer))
                    .count()
            };
            let mut answers = question.categories();
            answers.retain(|answer| Grade::ALL.iter().any(|&grade| count(grade, answer) > 0));
            let mut grades = Grade::ALL.to_vec();
            grades.retain(|&grade| answers.iter().any(|answer| count(grade, answer) > 0));
            let row = |&grade: &Grade| answers.iter().map(|answer| count(grade, answer)).collect();
            Profile { question, counts: grades.iter().map(row).collect(), grades, answers }
        };
        let single = self.plan.questions.once().filter(|question| question.kind != Kind::Choices);
        single.map(profile).filter(|profile| !profile.answers.is_empty()).collect()
    }

    /// A map of the grades among the options of each question that allows several answers.
    pub fn habit_maps(&self) -> Vec<(&'a Question, MultipleCorrespondence)> {
        let map = |question: &'a Question| {
            let variables = [vec!["judges".to_owned()], question.options.clone()].concat();
            let case = |(grade, value): (Grade, &Value)| {
                let ticks = question.options.iter().map(|option| question.falls_in(value, option));
                let words = ticks.map(|ticked| if ticked { "yes" } else { "no" });
                [grade.name()].into_iter().chain(words).map(String::from).collect()
            };
            let cases: Vec<_> = self.graded_answers(question).into_iter().map(case).collect();
            Some((question, stats::multiple_correspondence(&variables, &cases).ok()?))
        };
        self.plan
            .questions
            .once()
            .filter(|question| question.kind == Kind::Choices)
            .filter_map(map)
            .collect()
    }

    /// Each judge's guess at the purpose, and whether it has one of the plan's words.
    pub fn guesses(&self) -> Vec<(&'a str, &'a str, bool)> {
        let analysis = &self.plan.analysis;
        let guess = |judge: &Judge<'a>| {
            let text = judge.answers.get(analysis.purpose.as_deref()?)?.as_str()?;
            Some((judge.code, text, analysis.purpose_words.iter().any(|word| mentions(text, word))))
        };
        self.judges.iter().filter_map(guess).collect()
    }
}

/// A short word must stand alone or take an s, so that "aim" is not "AI" and "both" is not "bot".
fn mentions(text: &str, word: &str) -> bool {
    let (text, word) = (text.to_lowercase(), word.to_lowercase());
    text.match_indices(&word).any(|(at, _)| {
        let ending = text[at + word.len()..].split(|c: char| !c.is_alphanumeric()).next();
        !text[..at].ends_with(char::is_alphanumeric)
            && (word.len() > 3 || matches!(ending, Some("" | "s")))
    })
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn a_word_is_found_at_the_start_of_a_word() {
        assert!(mentions("Spotting BOTS?", "bot") && mentions("an ai.", "AI"));
        assert!(mentions("my opponent's skill", "opponent") && mentions("humanlike", "human"));
        assert!(!mentions("both maps, and aiming", "bot") && !mentions("aim", "AI"));
        assert!(!mentions("inhuman", "human"));
    }
}
