//! Every test besides the primary one.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::finding::adjust;
use super::sampling::{BETWEEN, Contrast, Row, Source, WITHIN};
use super::{
    Encounter, Finding, HUMANNESS, Judge, Movement, REPORTS, SCORE, Study, Summary, Topic,
};
use super::{each_pair, judges_means};
use crate::plan::{BOTS, Game, Kind, PEOPLE, Primary, Question, Test};
use crate::record::{Ending, asked};
use tacit_report::stats::{UNBOUNDED, mean};

/// The values, gathered by their key.
fn groups<K: Ord>(pairs: impl Iterator<Item = (K, f64)>) -> Vec<Vec<f64>> {
    let mut groups: BTreeMap<K, Vec<f64>> = BTreeMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups.into_values().collect()
}

/// Whether the values depend on their key, if there are several keys.
fn depends<K: Ord>(question: String, keyed: Vec<(K, Row)>, sources: &[Source]) -> Option<Finding> {
    let groups = groups(keyed.iter().map(|(key, row)| (key, row.value)));
    let against_rest = |group: &K| {
        let sided = keyed.iter().map(|(key, row)| Row { side: usize::from(key != group), ..*row });
        Contrast::new(&Vec::from_iter(sided), sources).ranked()
    };
    let keys = BTreeSet::from_iter(keyed.iter().map(|(key, _)| key));
    (groups.len() > 1).then(|| {
        let contrasts = Vec::from_iter(keys.into_iter().map(against_rest));
        Topic::Circumstances.ask(question).among(&groups).of_any(&contrasts)
    })
}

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

    /// A row for each encounter in which `of` finds a key and a value.
    fn keyed<K>(&self, of: impl Fn(&Encounter<'a>) -> Option<(K, f64)>) -> Vec<(K, Row<'_>)> {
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
    fn balanced<K: Ord + Copy>(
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

    /// The verdicts on each scored trace, by its place among the points of `movement`.
    fn verdicts_on_traces(&self, movement: &Movement) -> Vec<(usize, Row<'_>)> {
        let places: HashMap<&String, usize> =
            movement.points.iter().map(|point| &point.trace).zip(0..).collect();
        self.balanced(|one| {
            let place = places.get(&one.other.trace_name(one.played.id, one.other_seat))?;
            Some((*place, one.value(HUMANNESS)?))
        })
    }

    /// The signature distances of one level's traces.
    pub fn distances(&self, movement: &Movement, level: &str) -> Summary {
        let points = &movement.points;
        let own = self
            .verdicts_on_traces(movement)
            .into_iter()
            .filter(|&(at, _)| points[at].level == level);
        let rows: Vec<Row> =
            own.map(|(at, row)| Row { value: points[at].distance, ..row }).collect();
        let values = points.iter().filter(|point| point.level == level).map(|point| point.distance);
        Contrast::new(&rows, WITHIN).summary(values.collect(), UNBOUNDED)
    }

    fn test_movement(&self, movement: &Movement) -> Finding {
        let points: Vec<_> = movement.points.iter().map(|at| (at.distance, at.humanness)).collect();
        // A slope is the far traces' mean less the near ones', each weighted by how far out it is.
        let centre = mean(&Vec::from_iter(points.iter().map(|point| point.0)));
        let mut rows = Vec::new();
        for (at, row) in self.verdicts_on_traces(movement) {
            let offset = points[at].0 - centre;
            rows.push(Row {
                weight: row.weight * offset.abs(),
                side: usize::from(offset < 0.0),
                ..row
            });
        }
        let asked = Topic::Movement.ask("Does humanness fall as signature distance grows?");
        asked.correlation(&points).of_slope(&Contrast::new(&rows, WITHIN), 0.0, [-1.0, 1.0])
    }

    fn across_conditions(&self, topic: Topic, measure: &str, findings: &mut Vec<Finding>) {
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

    fn test_circumstances(&self, findings: &mut Vec<Finding>) {
        if self.plan.matches.game == Game::Clips {
            return;
        }
        // Where the maps are what is compared, they are not a sample.
        let but_maps = &[Source::People, Source::Matches];
        let (mut lengths, mut seen) =
            (self.keyed(|one| Some((&one.scheduled.map, one.played.seconds))), HashSet::new());
        lengths.retain(|(_, row)| seen.insert(row.met.map(|one| one.played.id)));
        findings.extend(depends("Does match length depend on the map?".into(), lengths, but_maps));
        for side in [BOTS, PEOPLE] {
            let vote = |one: &Encounter| {
                one.value(HUMANNESS).filter(|_| one.with_person() == (side == PEOPLE))
            };
            let on = |what| format!("Does the humanness of {side} depend on {what}?");
            let maps = self.keyed(|one| Some((&one.scheduled.map, vote(one)?)));
            findings.extend(depends(on("the map"), maps, but_maps));
            let rounds = self.keyed(|one| Some((one.scheduled.round, vote(one)?)));
            findings.extend(depends(on("the round"), rounds, WITHIN));
            let results = self.keyed(|one| {
                Some((one.other.tally.score?.partial_cmp(&one.own.tally.score?)?, vote(one)?))
            });
            findings.extend(depends(on("who won"), results, WITHIN));
            let mut by_verdict = |what, amount: fn(&Encounter) -> Option<f64>| {
                let amounts = self.keyed(|one| Some((vote(one)? > 0.0, amount(one)?)));
                findings.extend(depends(on(what), amounts, WITHIN));
            };
            by_verdict("match length", |one| Some(one.played.seconds));
            by_verdict("their score", |one| one.other.tally.score);
            let own_fault = if self.plan.matches.game == Game::Hanabi {
                "their misplays"
            } else {
                "their self-inflicted deaths"
            };
            by_verdict(own_fault, |one| one.other.tally.suicides);
        }
    }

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

    fn test_reports(&self, findings: &mut Vec<Finding>) {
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
                let between =
                    self.record.played.range(earlier.played.id + 1..).map(|(_, played)| played);
                let interrupted =
                    between.take_while(|played| played.id < later.played.id).any(|played| {
                        played.ending != Ending::Skipped && played.seat_of(judge.code).is_some()
                    });
                let [first, second] =
                    if earlier.level == sides[0] { [earlier, later] } else { [later, earlier] };
                if [first.level, second.level] == sides && !interrupted {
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
