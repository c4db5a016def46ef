//! Every test besides the primary one.

use std::collections::HashSet;

use tacit_report::stats::mean;

use super::finding::adjust;
use super::sampling::{Contrast, Row, Source, WITHIN};
use super::{Encounter, Finding, Movement, Study, Topic, each_pair, groups, judges_means};
use crate::plan::{BOTS, HUMANNESS, PEOPLE, Primary, SCORE, Test};
use crate::questions::Question;

/// Whether the mean of some judges' rows is zero.
fn against_zero(topic: Topic, question: String, rows: &[Row]) -> Finding {
    topic.ask(question).against_zero(&judges_means(rows)).of_means(&Contrast::new(rows, WITHIN))
}

impl<'a> Study<'a> {
    /// The tests that this study's data allow, with p-values adjusted for their number.
    pub fn exploratory(&self, movement: &Movement) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.plan.analysis.verdict.is_some() {
            self.test_humanness(&mut findings);
            self.test_judges(&mut findings);
        }
        self.test_circumstances(&mut findings);
        if self.plan.reports.is_some() {
            self.test_reports(&mut findings);
        }
        self.test_ratings(&mut findings);
        let Primary { test, measure, compare } = &self.plan.analysis.primary;
        if self.encounters().any(|one| one.lacks_gaze(self.plan)) && test.is_paired() {
            let sides = compare.each_ref().map(String::as_str);
            let mut finding =
                self.within(Topic::Gaze, *test, measure, sides, |one| !one.lacks_gaze(self.plan));
            finding.question += ", without the flagged games";
            findings.push(finding);
        }
        if !movement.points.is_empty() {
            findings.push(self.test_movement(movement));
        }
        // No test counts twice: not the primary one, nor ranks that have stood in for t.
        let primary = self.primary();
        let mut made = HashSet::from([(primary.question, primary.test)]);
        findings.retain(|one| made.insert((one.question.clone(), one.test)));
        findings.retain(|one| one.n.iter().sum::<usize>() > 0);
        adjust(&mut findings);
        findings
    }

    /// People with all bots, then each bot with each other.
    pub(super) fn sides(&self) -> Vec<[&'a str; 2]> {
        let mut bots = self.levels();
        bots.retain(|&level| level != PEOPLE);
        let all = if let [only] = bots[..] { only } else { BOTS };
        let mut sides = [vec![[PEOPLE, all]], each_pair(&bots)].concat();
        // In the primary test's order, so that their signs agree.
        let [first, second] = &self.plan.analysis.primary.compare;
        sides.iter_mut().filter(|pair| **pair == [second, first]).for_each(|pair| pair.reverse());
        sides
    }

    /// A row for each encounter in which `of` finds a key and a value.
    pub(super) fn keyed<K>(
        &self,
        of: impl Fn(&Encounter<'a>) -> Option<(K, f64)>,
    ) -> Vec<(K, Row<'_>)> {
        let all = self
            .judges
            .iter()
            .flat_map(|judge| judge.encounters.iter().map(move |one| (judge, one)));
        all.filter_map(|(judge, one)| {
            of(one).map(|(key, value)| (key, Row::new(judge, one, value)))
        })
        .collect()
    }

    /// As [`Self::keyed`], with the rows of each key weighted to count as one.
    pub(super) fn balanced<K: Ord + Copy>(
        &self,
        of: impl Fn(&Encounter<'a>) -> Option<(K, f64)>,
    ) -> Vec<(K, Row<'_>)> {
        let mut keyed = self.keyed(of);
        keyed.sort_by_key(|&(key, _)| key);
        for same in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
            let weight = 1.0 / same.len() as f64;
            same.iter_mut().for_each(|(_, row)| row.weight = weight);
        }
        keyed
    }

    pub(super) fn across_conditions(
        &self,
        topic: Topic,
        measure: &str,
        findings: &mut Vec<Finding>,
    ) {
        let mut names: Vec<&str> = self.conditions.iter().map(|one| one.name.as_str()).collect();
        // In the primary test's order, so that their signs agree.
        names.sort_by_key(|&name| name != self.plan.analysis.primary.compare[0]);
        let test = |sides| self.between(topic, Test::RankSum, measure, sides);
        findings.extend(each_pair(&names).into_iter().map(test));
    }

    /// People against bots, where each player counts once.
    fn test_players(&self) -> Finding {
        let votes =
            self.balanced(|one| Some(((!one.with_person(), one.player_id), one.value(HUMANNESS)?)));
        let [people, bots] = [false, true].map(|bots| {
            let own =
                votes.iter().filter(|(key, _)| key.0 == bots).map(|(key, row)| (key, row.value));
            Vec::from_iter(groups(own).iter().map(|votes| mean(votes)))
        });
        let rows = votes.iter().map(|&((bot, _), row)| Row { side: bot.into(), ..row });
        let contrast =
            Contrast::new(&Vec::from_iter(rows), &[Source::Clips, Source::Players, Source::Maps]);
        let asked = Topic::Humanness.ask("humanness of each player: people minus bots");
        asked.apart(Test::WelchT, &people, &bots).of_means(&contrast)
    }

    fn test_humanness(&self, findings: &mut Vec<Finding>) {
        let topic = Topic::Humanness;
        let test = |sides| self.within(topic, Test::PairedT, HUMANNESS, sides, |_| true);
        findings.extend(self.sides().into_iter().map(test));
        findings.push(self.test_players());
        for level in self.levels() {
            let question = format!("Is the humanness of {level} other than zero?");
            findings.push(against_zero(topic, question, &self.rows_with(HUMANNESS, level)));
        }
        self.across_conditions(topic, HUMANNESS, findings);
    }

    fn test_judges(&self, findings: &mut Vec<Finding>) {
        let question = "Is reliability other than zero?".into();
        findings.push(against_zero(Topic::Judges, question, &self.rightness(HUMANNESS, None)));
        for profile in self.profiles() {
            let ask = || {
                Topic::Judges.ask(format!("Is a judge's grade tied to {}?", profile.question.id))
            };
            let rough = ask().chi_square(&profile.counts);
            let exact = rough.outcome.is_some() && !rough.warnings.is_empty();
            findings.push(rough);
            findings.extend(exact.then(|| ask().fisher(&profile.counts)));
        }
    }

    fn test_ratings(&self, findings: &mut Vec<Finding>) {
        let topic = Topic::Ratings;
        // Among many bots, a test for each pair and each rating would bury the rest.
        let mut sides = self.sides();
        sides.truncate(if sides.len() > 4 { 1 } else { 4 });
        let ratings = self.ratings().map(|question| (question.id.as_str(), question.each_opponent));
        for (measure, of_each) in [(SCORE, false)].into_iter().chain(ratings) {
            // What holds for a whole match cannot tell its several opponents apart.
            for &sides in sides.iter().filter(|_| of_each || self.plan.matches.seats == 2) {
                let tests = [Test::PairedT, Test::SignedRank];
                findings
                    .extend(tests.map(|test| self.within(topic, test, measure, sides, |_| true)));
            }
            self.across_conditions(topic, measure, findings);
        }
        for question in self.plan.questions.once().filter(|question| question.is_numeric()) {
            self.across_conditions(topic, &question.id, findings);
        }
        for question in
            self.plan.questions.after_match.iter().filter(|one| one.compares_opponents())
        {
            findings.extend(
                each_pair(&self.levels())
                    .into_iter()
                    .map(|sides| self.test_preference(question, sides)),
            );
        }
    }

    /// Whether, of two opponents in a row, the first of `sides` is chosen as often as the second.
    fn test_preference(&self, question: &Question, sides: [&str; 2]) -> Finding {
        let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
        for judge in &self.judges {
            for [earlier, later] in judge.encounters.array_windows() {
                let chosen = match later
                    .answers
                    .get(question.id.as_str())
                    .and_then(|value| value.as_str())
                {
                    Some(Question::EARLIER) => earlier,
                    Some(Question::LATER) => later,
                    _ => continue,
                };
                // After a stopped match, "the one before" is somebody else.
                let before = self.record.history().previous_match(judge.code, later.played.id);
                let [first, second] =
                    if earlier.level == sides[0] { [earlier, later] } else { [later, earlier] };
                if [first.level, second.level] == sides && before == Some(earlier.played.id) {
                    let value = if chosen.level == sides[0] { 0.5 } else { -0.5 };
                    firsts.push(Row::new(judge, first, value));
                    seconds.push(Row::new(judge, second, value));
                }
            }
        }
        let wins = firsts.iter().filter(|row| row.value > 0.0).count();
        let contrast = Contrast::new(&firsts, WITHIN).sharing(&seconds, WITHIN);
        let asked =
            Topic::Ratings.ask(format!("{}: {} chosen over {}", question.id, sides[0], sides[1]));
        asked.share(wins, firsts.len()).of_slope(&contrast, 0.5, [0.0, 1.0])
    }
}
