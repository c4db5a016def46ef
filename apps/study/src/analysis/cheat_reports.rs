//! Who draws cheat reports, and for which reasons.

use std::collections::HashMap;

use super::sampling::{BETWEEN, Contrast, Row};
use super::{Finding, Judge, Study, Topic};
use crate::plan::{REPORTS, Test};
use crate::questions::{Kind, asked};

impl<'a> Study<'a> {
    fn reasons(&self) -> &'a [String] {
        self.plan.reports.as_ref().map_or(&[], |reports| &reports.reasons)
    }

    /// Each report from a judged match, with the index of its reason.
    fn reasons_given(&self) -> Vec<(usize, Row<'_>)> {
        let judges: HashMap<&str, &Judge> =
            self.judges.iter().map(|judge| (judge.code, judge)).collect();
        let counted = self.record.forms.iter().filter(|form| self.record.is_counted_report(form));
        let given = counted.filter_map(|form| {
            let (judge, reason) =
                (*judges.get(form.participant.as_str())?, form.value(asked::REASON)?);
            let met =
                judge.encounters.iter().find(|one| Some(one.played.id) == form.step.match_id());
            let row = Row { judge, met, value: 1.0, weight: 1.0, side: 0 };
            Some((self.reasons().iter().position(|known| reason == known)?, row))
        });
        given.collect()
    }

    /// For each reason, how often each condition gave it in a judged match.
    pub fn reason_counts(&self) -> Vec<Vec<usize>> {
        let mut counts = vec![vec![0; self.conditions.len()]; self.reasons().len()];
        self.reasons_given()
            .iter()
            .for_each(|(reason, row)| counts[*reason][row.judge.condition] += 1);
        counts
    }

    fn test_reasons(&self, findings: &mut Vec<Finding>) {
        let (counts, given) = (self.reason_counts(), self.reasons_given());
        // A reason's share beyond an even one, or in one condition against the others.
        let share = |reason: usize, condition: Option<usize>| {
            let rows = given.iter().map(|&(given, row)| Row {
                value: f64::from(given == reason) - 1.0 / counts.len() as f64,
                side: condition.is_some_and(|own| own != row.judge.condition).into(),
                ..row
            });
            Contrast::new(&Vec::from_iter(rows), BETWEEN)
        };
        let totals: Vec<usize> = counts.iter().map(|row| row.iter().sum()).collect();
        let shares = Vec::from_iter((0..counts.len()).map(|reason| share(reason, None)));
        findings
            .push(Topic::Reports.ask("Are some reasons given more?").even(&totals).of_any(&shares));
        if self.conditions.len() > 1 {
            let used = (0..counts.len()).filter(|&reason| totals[reason] > 0);
            let cells =
                used.flat_map(|reason| (0..self.conditions.len()).map(move |at| (reason, at)));
            let shares = Vec::from_iter(cells.map(|(reason, at)| share(reason, Some(at))));
            let asked = Topic::Reports.ask("Do the conditions give different reasons?");
            findings.push(asked.fisher(&counts).of_any(&shares));
        }
    }

    pub(super) fn test_reports(&self, findings: &mut Vec<Finding>) {
        let topic = Topic::Reports;
        self.across_conditions(topic, REPORTS, findings);
        let test = |sides| self.within(topic, Test::SignedRank, REPORTS, sides, |_| true);
        findings.extend(self.sides().into_iter().map(test));
        self.test_reasons(findings);
        for question in self.plan.questions.closing.iter().filter(|one| one.kind == Kind::Scale) {
            for condition in &self.conditions {
                let point = |judge: &Judge| judge.overall(REPORTS).zip(judge.overall(&question.id));
                let points: Vec<_> = self.judges_in(&condition.name).filter_map(point).collect();
                let asked = format!("Do reports go with {}, in {}?", question.id, condition.name);
                findings.push(topic.ask(asked).correlation(&points));
            }
        }
    }
}
