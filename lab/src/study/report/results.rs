//! The sections that say what the judges made of the players.

use tacit_workshop::chart::Series;

use super::findings::{self, NONE, decimal, share};
use super::{Report, figures};
use crate::page::{Block, Page, Table};
use crate::stats;
use crate::study::analysis::{Grade, HUMANNESS, Judge, REPORTS, SCORE, Topic, WEIGHTED_HUMANNESS};
use crate::study::plan::Kind;

const MEANS: &str =
    "A dot is one judge's mean. In black: the mean of those, with its 95% interval.";

impl Report<'_> {
    fn by_level(&self, measure: &str) -> Vec<(&str, Vec<f64>)> {
        self.study
            .levels()
            .into_iter()
            .map(|level| (level, self.study.means_with(measure, level)))
            .collect()
    }

    fn by_condition(&self, measure: &str) -> Vec<(&str, Vec<f64>)> {
        let names = self.study.conditions.iter().map(|condition| condition.name.as_str());
        names.map(|name| (name, self.study.means_in(measure, name))).collect()
    }

    pub(super) fn primary_test(&self, page: &mut Page) {
        let (study, primary) = (&self.study, &self.study.plan.analysis.primary);
        page.section("Primary test").text(self.headline());
        for warning in self.primary.warnings.iter().filter(|_| self.primary.outcome.is_some()) {
            page.warning(warning);
        }
        let sides = primary.compare.each_ref().map(|side| match primary.test.is_paired() {
            true => (side.as_str(), study.means_with(&primary.measure, side)),
            false => (side.as_str(), study.means_in(&primary.measure, side)),
        });
        if sides.iter().any(|(_, values)| !values.is_empty()) {
            page.figure(figures::means(&primary.measure, &sides), MEANS);
        }
        page.note(
            "The plan named this test before the study began. It is two-sided, and takes one value from each \
             judge. Every other test here is exploratory: it can suggest a next study, but settles nothing. \
             Holm p allows for how many of those there are. Brackets hold 95% intervals. Training matches, and \
             matches that were stopped, are left out.",
        );
    }

    pub(super) fn humanness(&self, page: &mut Page) {
        let study = &self.study;
        if study.plan.analysis.verdict.is_none() {
            return;
        }
        page.section("Humanness").text(
            "A verdict of “person” counts +1 and one of “program” −1. With certainty, each is multiplied by \
             how sure the judge was, from 0 to 1. Above zero, a player passed for a person more often than not.",
        );
        let mut table = Table::new([
            "Player",
            "Judges",
            "Verdicts",
            "Called a person",
            "Humanness",
            "With certainty",
        ]);
        for (level, means) in self.by_level(HUMANNESS) {
            let met = study.encounters().filter(|one| one.level == level);
            let votes: Vec<f64> = met.filter_map(|one| one.value(HUMANNESS)).collect();
            let called = share(votes.iter().filter(|&&vote| vote > 0.0).count(), votes.len());
            let weighted = findings::mean(&study.means_with(WEIGHTED_HUMANNESS, level));
            table.row([
                level.into(),
                means.len().to_string(),
                votes.len().to_string(),
                called,
                findings::mean(&means),
                weighted,
            ]);
        }
        page.table(table).figure(figures::means("humanness", &self.by_level(HUMANNESS)), MEANS);
        if study.plan.analysis.certainty.is_some() {
            page.figure(
                figures::means("humanness with certainty", &self.by_level(WEIGHTED_HUMANNESS)),
                MEANS,
            );
        }
        self.exploratory_tests(page, Topic::Humanness);
    }

    pub(super) fn judges(&self, page: &mut Page) {
        let study = &self.study;
        if study.plan.analysis.verdict.is_none() {
            return;
        }
        page.section("Judges").text(
            "Reliability counts +1 for a right verdict and −1 for a wrong one. The best judges were always \
             right, and the worst were wrong at least three times in four.",
        );
        let mut grades = Table::new(["Grade", "Judges", "Reliability", "With certainty"]);
        for grade in Grade::ALL.map(Some).into_iter().chain([None]) {
            let of = |measure| -> Vec<f64> {
                let graded =
                    study.judges.iter().filter(|judge| grade.is_none() || judge.grade() == grade);
                graded.filter_map(|judge| judge.reliability(measure)).collect()
            };
            let (name, plain) = (grade.map_or("all", Grade::name), of(HUMANNESS));
            grades.row([
                name.into(),
                plain.len().to_string(),
                findings::mean(&plain),
                findings::mean(&of(WEIGHTED_HUMANNESS)),
            ]);
        }
        let mut each =
            Table::new(["Judge", "Grade", "Reliability", "With certainty", "Own humanness"]);
        for judge in &study.judges {
            let cell = |value: Option<f64>| value.map_or(NONE.into(), decimal);
            let grade = judge.grade().map_or(NONE, Grade::name).into();
            let [plain, weighted] =
                [HUMANNESS, WEIGHTED_HUMANNESS].map(|measure| judge.reliability(measure));
            each.row([
                judge.code.into(),
                grade,
                cell(plain),
                cell(weighted),
                cell(judge.humanness),
            ]);
        }
        page.table(grades).push(Block::Folded("Each judge".into(), each));
        self.profile_maps(page);
        self.exploratory_tests(page, Topic::Judges);
    }

    fn profile_maps(&self, page: &mut Page) {
        let profiles = self.study.profiles();
        for profile in &profiles {
            let Ok(map) = stats::correspondence(&profile.counts) else { continue };
            let grades = profile.grades.iter().map(|grade| grade.name()).zip(&map.rows).collect();
            let answers = profile.answers.iter().copied().zip(&map.columns).collect();
            let first =
                if profile.question.kind == Kind::Ranking { " First choices only." } else { "" };
            let caption = format!(
                "Correspondence analysis of “{}”{first} Points in the same direction from zero go together.",
                profile.question.text
            );
            page.figure(
                figures::map(
                    &profile.question.id,
                    &map,
                    [("judges", grades), ("answers", answers)],
                ),
                caption,
            );
        }
        for (question, found) in self.study.habit_maps() {
            let categories = || found.categories.iter().zip(&found.map.columns);
            let grades =
                categories().filter_map(|(name, at)| Some((name.strip_prefix("judges:")?, at)));
            let ticked =
                categories().filter_map(|(name, at)| Some((name.strip_suffix(":yes")?, at)));
            let series = [("judges", grades.collect()), ("ticked", ticked.collect())];
            let caption = format!("Multiple correspondence analysis of “{}”", question.text);
            page.figure(figures::map(&question.id, &found.map, series), caption);
        }
        for profile in profiles {
            let mut table = Table::new(
                ["Answer"].into_iter().chain(profile.grades.iter().map(|grade| grade.name())),
            );
            for (column, answer) in profile.answers.iter().enumerate() {
                let counts = profile.counts.iter().map(|row| row[column].to_string());
                table.row([answer.to_string()].into_iter().chain(counts));
            }
            page.push(Block::Folded(format!("Grades against {}", profile.question.id), table));
        }
    }

    pub(super) fn reports(&self, page: &mut Page) {
        let study = &self.study;
        let Some(reports) = &study.plan.reports else { return };
        page.section("Cheat reports").text("A player who draws more reports is less believable.");
        let names = study.conditions.iter().map(|condition| condition.name.as_str());
        let mut reasons = Table::new(["Reason"].into_iter().chain(names));
        for (reason, counts) in reports.reasons.iter().zip(study.reason_counts()) {
            reasons.row([reason.clone()].into_iter().chain(counts.iter().map(usize::to_string)));
        }
        page.table(reasons).figure(
            figures::means("reports on a player in one match", &self.by_level(REPORTS)),
            MEANS,
        );
        for question in
            study.plan.questions.closing.iter().filter(|one| one.kind == Kind::Scale).take(1)
        {
            let point = |judge: &Judge| judge.overall(REPORTS).zip(judge.overall(&question.id));
            let of = |name: &str| Series::new(name, study.judges_in(name).filter_map(point));
            let series: Vec<Series> =
                study.conditions.iter().map(|condition| of(&condition.name)).collect();
            let chart =
                figures::chart("Reports against a rating", "reports made in a match", &question.id);
            page.figure(
                chart.scatter(&series),
                format!("One dot for each judge. “{}”", question.text),
            );
        }
        self.exploratory_tests(page, Topic::Reports);
    }

    pub(super) fn ratings(&self, page: &mut Page) {
        let questions =
            self.study.ratings().map(|question| (question.id.as_str(), question.text.as_str()));
        let mut measures: Vec<_> =
            [(SCORE, "The judge's own score.")].into_iter().chain(questions).collect();
        measures
            .retain(|(measure, _)| self.study.encounters().any(|one| one.value(measure).is_some()));
        if measures.is_empty() && self.findings(Topic::Ratings).is_empty() {
            return;
        }
        page.section("Scores and ratings");
        let mut table = Table::new(["Measure"].into_iter().chain(self.study.levels()));
        for (measure, _) in &measures {
            let means = self.by_level(measure).into_iter().map(|(_, means)| findings::mean(&means));
            table.row([measure.to_string()].into_iter().chain(means));
        }
        if !measures.is_empty() {
            page.note(format!("By the other player. A yes counts 1 and a no 0. {MEANS}"))
                .table(table);
        }
        for (measure, text) in measures {
            page.figure(figures::means(measure, &self.by_level(measure)), text);
            if self.study.conditions.len() > 1 {
                page.figure(
                    figures::means(measure, &self.by_condition(measure)),
                    "The same, by condition.",
                );
            }
        }
        self.exploratory_tests(page, Topic::Ratings);
    }

    pub(super) fn circumstances(&self, page: &mut Page) {
        if !self.findings(Topic::Circumstances).is_empty() {
            page.section("Circumstances")
                .text("Whether something besides the player swayed the results.");
            self.exploratory_tests(page, Topic::Circumstances);
        }
    }

    pub(super) fn movement(&self, page: &mut Page) {
        let movement = &self.movement;
        let Some(method) = &movement.method else { return };
        page.section("Movement").text(method);
        if movement.points.is_empty() {
            return;
        }
        let of = |level: &str| {
            let points = movement.points.iter().filter(|point| point.level == level);
            Series::new(level, points.map(|point| (point.distance, point.humanness)))
        };
        let levels = self.study.levels();
        let series: Vec<Series> = levels.iter().map(|level| of(level)).collect();
        let chart = figures::chart("Distance against verdicts", "signature distance", "humanness");
        page.figure(
            chart.scatter(&series),
            "One dot for each trace, at the mean of the verdicts on it.",
        );
        let distances = |level: &str| {
            movement.points.iter().filter(|at| at.level == level).map(|at| at.distance).collect()
        };
        let groups: Vec<_> = levels.iter().map(|&level| (level, distances(level))).collect();
        page.figure(
            figures::means("signature distance", &groups),
            "One dot for each trace. Lower is more human.",
        );
        self.exploratory_tests(page, Topic::Movement);
    }
}
