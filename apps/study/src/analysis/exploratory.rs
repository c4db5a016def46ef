//! Every test besides the primary one.

use std::collections::{BTreeMap, HashSet};

use super::finding::adjust;
use super::{Encounter, Finding, HUMANNESS, Judge, Movement, REPORTS, SCORE, Study, Topic};
use super::{average, each_pair};
use crate::plan::{BOTS, Game, Kind, PEOPLE, Question, Test};
use crate::record::asked;

const REPEATED: &str = "This takes no account of who judged, so p may be too small.";

/// The values, gathered by their key.
fn groups<K: Ord>(pairs: impl Iterator<Item = (K, f64)>) -> Vec<Vec<f64>> {
    let mut groups: BTreeMap<K, Vec<f64>> = BTreeMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups.into_values().collect()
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
        if self.encounters().any(|one| one.lacks_gaze(self.plan))
            && self.plan.analysis.primary.test.is_paired()
        {
            let mut finding = self.primary_where(Topic::Gaze, |one| !one.lacks_gaze(self.plan));
            finding.question += ", without the flagged games";
            findings.push(finding);
        }
        if !movement.points.is_empty() {
            let points: Vec<_> =
                movement.points.iter().map(|at| (at.distance, at.humanness)).collect();
            let asked = Topic::Movement.ask("Does humanness fall as signature distance grows?");
            findings.push(asked.correlation(&points).warn_if(true, REPEATED));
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
    fn sides(&self) -> Vec<[&'a str; 2]> {
        let mut bots = self.levels();
        bots.retain(|&level| level != PEOPLE);
        let all = if let [only] = bots[..] { only } else { BOTS };
        let mut sides = [vec![[PEOPLE, all]], each_pair(&bots)].concat();
        // In the primary test's order, so that their signs agree.
        let [first, second] = &self.plan.analysis.primary.compare;
        sides.iter_mut().filter(|pair| **pair == [second, first]).for_each(|pair| pair.reverse());
        sides
    }

    fn within(&self, topic: Topic, test: Test, measure: &str, sides: [&str; 2]) -> Finding {
        let asked = topic.ask(format!("{measure}: {} minus {}", sides[0], sides[1]));
        asked.paired(test, &self.differences(measure, sides, |_| true))
    }

    fn across_conditions(&self, topic: Topic, measure: &str, findings: &mut Vec<Finding>) {
        let mut names: Vec<&str> = self.conditions.iter().map(|one| one.name.as_str()).collect();
        // In the primary test's order, so that their signs agree.
        names.sort_by_key(|&name| name != self.plan.analysis.primary.compare[0]);
        let test = |sides| self.between(topic, Test::RankSum, measure, sides);
        findings.extend(each_pair(&names).into_iter().map(test));
    }

    /// The humanness of each player who is, or is not, a person.
    fn player_humanness(&self, people: bool) -> Vec<f64> {
        let met = self.encounters().filter(|one| one.with_person() == people);
        let votes = groups(met.filter_map(|one| Some((&one.other.player, one.value(HUMANNESS)?))));
        votes.into_iter().filter_map(|votes| average(votes.into_iter())).collect()
    }

    fn test_humanness(&self, findings: &mut Vec<Finding>) {
        let topic = Topic::Humanness;
        let test = |sides| self.within(topic, Test::PairedT, HUMANNESS, sides);
        findings.extend(self.sides().into_iter().map(test));
        let [people, bots] = [true, false].map(|people| self.player_humanness(people));
        findings.push(topic.ask("humanness of each player: people minus bots").apart(
            Test::WelchT,
            &people,
            &bots,
        ));
        for level in self.levels() {
            let asked = topic.ask(format!("Is the humanness of {level} other than zero?"));
            findings.push(asked.against_zero(&self.means_with(HUMANNESS, level)));
        }
        self.across_conditions(topic, HUMANNESS, findings);
    }

    fn test_judges(&self, findings: &mut Vec<Finding>) {
        let reliabilities: Vec<f64> =
            self.judges.iter().filter_map(|j| j.reliability(HUMANNESS)).collect();
        findings.push(
            Topic::Judges.ask("Is reliability other than zero?").against_zero(&reliabilities),
        );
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

    fn test_circumstances(&self, findings: &mut Vec<Finding>) {
        let mut test = |question: String, groups: Vec<Vec<f64>>| {
            if groups.len() > 1 {
                findings.push(
                    Topic::Circumstances.ask(question).among(&groups).warn_if(true, REPEATED),
                );
            }
        };
        if self.plan.matches.game == Game::Clips {
            return;
        }
        let matches: BTreeMap<usize, &Encounter> =
            self.encounters().map(|one| (one.played.id, one)).collect();
        let lengths = matches.values().map(|one| (&one.scheduled.map, one.played.seconds));
        test("Does match length depend on the map?".into(), groups(lengths));
        for side in [BOTS, PEOPLE] {
            let judged = || {
                let met = self.encounters().filter(|one| one.with_person() == (side == PEOPLE));
                met.filter_map(|one| Some((one, one.value(HUMANNESS)?)))
            };
            let depends = |what| format!("Does the humanness of {side} depend on {what}?");
            test(
                depends("the map"),
                groups(judged().map(|(one, vote)| (&one.scheduled.map, vote))),
            );
            test(
                depends("the round"),
                groups(judged().map(|(one, vote)| (one.scheduled.round, vote))),
            );
            let result =
                |one: &Encounter| one.other.tally.score?.partial_cmp(&one.own.tally.score?);
            test(
                depends("who won"),
                groups(judged().filter_map(|(one, vote)| Some((result(one)?, vote)))),
            );
            let by_verdict = |amount: fn(&Encounter) -> Option<f64>| {
                groups(judged().filter_map(|(one, vote)| Some((vote > 0.0, amount(one)?))))
            };
            test(depends("match length"), by_verdict(|one| Some(one.played.seconds)));
            test(depends("their score"), by_verdict(|one| one.other.tally.score));
            let own_fault = if self.plan.matches.game == Game::Hanabi {
                "their misplays"
            } else {
                "their self-inflicted deaths"
            };
            test(depends(own_fault), by_verdict(|one| one.other.tally.suicides));
        }
    }

    /// For each reason, how often each condition gave it in a judged match.
    pub fn reason_counts(&self) -> Vec<Vec<usize>> {
        let reasons = self.plan.reports.as_ref().map_or(&[][..], |reports| &reports.reasons);
        let mut counts = vec![vec![0; self.conditions.len()]; reasons.len()];
        let judges: BTreeMap<&str, &Judge> =
            self.judges.iter().map(|judge| (judge.code, judge)).collect();
        for form in &self.record.forms {
            if self.record.is_counted_report(form)
                && let Some(judge) = judges.get(form.participant.as_str())
                && let Some(given) = form.value(asked::REASON)
                && let Some(reason) = reasons.iter().position(|reason| given == reason)
            {
                counts[reason][judge.condition] += 1;
            }
        }
        counts
    }

    fn test_reports(&self, findings: &mut Vec<Finding>) {
        let topic = Topic::Reports;
        self.across_conditions(topic, REPORTS, findings);
        let test = |sides| self.within(topic, Test::SignedRank, REPORTS, sides);
        findings.extend(self.sides().into_iter().map(test));
        let counts = self.reason_counts();
        let totals: Vec<usize> = counts.iter().map(|row| row.iter().sum()).collect();
        findings
            .push(topic.ask("Are some reasons given more?").even(&totals).warn_if(true, REPEATED));
        if self.conditions.len() > 1 {
            let asked = topic.ask("Do the conditions give different reasons?");
            findings.push(asked.fisher(&counts).warn_if(true, REPEATED));
        }
        for question in self.plan.questions.closing.iter().filter(|one| one.kind == Kind::Scale) {
            for condition in &self.conditions {
                let point = |judge: &Judge| judge.overall(REPORTS).zip(judge.overall(&question.id));
                let points: Vec<_> = self.judges_in(&condition.name).filter_map(point).collect();
                let asked = format!("Do reports go with {}, in {}?", question.id, condition.name);
                findings.push(topic.ask(asked).correlation(&points));
            }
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
                findings.extend(tests.map(|test| self.within(topic, test, measure, sides)));
            }
            self.across_conditions(topic, measure, findings);
        }
        for question in self.plan.questions.once().filter(|question| question.is_numeric()) {
            self.across_conditions(topic, &question.id, findings);
        }
        for question in
            self.plan.questions.after_match.iter().filter(|one| one.compares_opponents())
        {
            for [first, second] in each_pair(&self.levels()) {
                let [wins, losses] =
                    [[first, second], [second, first]].map(|pair| self.preferences(question, pair));
                let asked = topic.ask(format!("{}: {first} chosen over {second}", question.id));
                findings.push(asked.share(wins, wins + losses).warn_if(true, REPEATED));
            }
        }
    }

    /// How often a comparison of two opponents in a row went to `winner` over `loser`.
    fn preferences(&self, question: &Question, [winner, loser]: [&str; 2]) -> usize {
        let prefers = |pair: &&[Encounter]| {
            let answer = pair[1].answers.get(question.id.as_str()).and_then(|value| value.as_str());
            let levels = (pair[0].level, pair[1].level);
            (answer == Some(Question::EARLIER) && levels == (winner, loser))
                || (answer == Some(Question::LATER) && levels == (loser, winner))
        };
        self.judges.iter().flat_map(|judge| judge.encounters.windows(2)).filter(prefers).count()
    }
}
