//! Everything that a plan must get right before anyone is seated.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use tacit_core::hanabi::AgentKind;

use super::{BOTS, FixedSession, Game, Kind, PEOPLE, Plan, PlanError, Question};
use crate::study::analysis::MEASURES;

pub(super) type Checked = Result<(), PlanError>;

const A_DAY: f64 = 86_400.0;
const LARGEST_SESSION: usize = 64;

pub(super) fn ensure(holds: bool, field: &str, problem: impl ToString) -> Checked {
    if holds { Ok(()) } else { Err(PlanError::new(field, problem)) }
}

pub(super) fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    let (low, high) = (range.start(), range.end());
    let wanted = if low == high { low.to_string() } else { format!("from {low} to {high}") };
    ensure(range.contains(&value), field, format_args!("is {value}, but must be {wanted}"))
}

pub(super) fn distinct(
    field: &str,
    what: &str,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Checked {
    let mut seen = HashSet::new();
    names.into_iter().try_for_each(|name| {
        let name = name.as_ref();
        ensure(!name.trim().is_empty(), field, format_args!("one {what} is empty"))?;
        ensure(
            seen.insert(name.to_owned()),
            field,
            format_args!("the {what} `{name}` is used twice"),
        )
    })
}

fn one_of(field: &str, name: &str, known: &[&str]) -> Checked {
    let problem = match known {
        [] => format!("`{name}` names nothing, since the plan has nothing that fits here"),
        _ => format!("`{name}` is not one of: {}", known.join(", ")),
    };
    ensure(known.contains(&name), field, problem)
}

impl Plan {
    /// Refuses the first field that is wrong. Files that the plan names are not opened.
    pub fn check(&self) -> Checked {
        self.check_procedure()?;
        self.check_matches()?;
        self.check_opponents()?;
        self.check_conditions()?;
        self.check_sessions()?;
        self.check_gaze()?;
        self.questions.check()?;
        self.check_analysis()
    }

    /// The most people that any session can have.
    fn largest_session(&self) -> usize {
        let fixed = self.sessions.iter().map(|session| session.people).max();
        fixed.unwrap_or(self.procedure.session_size.min(self.procedure.participants))
    }

    fn check_procedure(&self) -> Checked {
        let procedure = &self.procedure;
        ensure(!self.title.trim().is_empty(), "title", "is empty")?;
        within("procedure.participants", procedure.participants, 1..=5000)?;
        within("procedure.session_size", procedure.session_size, 1..=LARGEST_SESSION)?;
        ensure(!procedure.consent.trim().is_empty(), "procedure.consent", "is empty")?;
        ensure(!procedure.debrief.trim().is_empty(), "procedure.debrief", "is empty")?;
        within("procedure.wait_seconds", procedure.wait_seconds, 1.0..=30.0 * A_DAY)?;
        within("procedure.away_seconds", procedure.away_seconds, 1.0..=A_DAY)?;
        if let Some(reports) = &self.reports {
            within("the number of reports.reasons", reports.reasons.len(), 1..=100)?;
            distinct("reports.reasons", "reason", &reports.reasons)?;
        }
        Ok(())
    }

    fn check_matches(&self) -> Checked {
        let matches = &self.matches;
        let is_outside = matches.game == Game::Outside;
        within("matches.seats", matches.seats, 2..=if is_outside { 16 } else { 2 })?;
        within("matches.seconds", matches.seconds, 1.0..=A_DAY)?;
        within("training.seconds", self.seconds(true), 1.0..=A_DAY)?;
        within("matches.score_limit", matches.score_limit.unwrap_or(1.0), 1.0..=1e9)?;
        within("matches.total_score_limit", matches.total_score_limit.unwrap_or(1.0), 1.0..=1e9)?;
        within("matches.think_seconds", matches.think_seconds.unwrap_or(1.0), 0.01..=60.0)?;
        within("matches.repeats", matches.repeats, 1..=100)?;
        within("matches.rounds", matches.rounds.unwrap_or(1), 1..=500)?;
        within("the number of matches.maps", matches.maps.len(), 0..=1000)?;
        distinct("matches.maps", "map", &matches.maps)?;
        if matches.seats == 2 {
            let follows = "with two seats, the rounds follow from `human_opponents` and `repeats`";
            ensure(matches.rounds.is_none(), "matches.rounds", follows)?;
            let others = self.procedure.session_size - 1;
            within("matches.human_opponents", matches.human_opponents.unwrap_or(0), 0..=others)?;
        } else {
            let unused = matches.human_opponents.is_none() && matches.repeats == 1;
            let instead =
                "with more than two seats, give `rounds`, not `human_opponents` or `repeats`";
            ensure(unused, "matches", instead)?;
            let compares = self.questions.after_match.iter().any(Question::compares_opponents);
            ensure(!compares, "questions.after_match", "comparing opponents needs two seats")?;
        }
        let paired = "an [outside] table and game = \"outside\" go together";
        ensure(is_outside == self.outside.is_some(), "outside", paired)?;
        self.outside
            .iter()
            .try_for_each(|outside| outside.check(&self.bots, self.largest_session()))
    }

    fn check_opponents(&self) -> Checked {
        let game = self.matches.game;
        within(
            "the number of bots",
            self.bots.len(),
            0..=if game == Game::Clips { 0 } else { 64 },
        )?;
        within(
            "the number of clips",
            self.clips.len(),
            if game == Game::Clips { 1..=500 } else { 0..=0 },
        )?;
        distinct("bots", "name", self.bots.iter().map(|bot| &bot.name))?;
        distinct("clips", "name", self.clips.iter().map(|clip| &clip.name))?;
        for (at, bot) in self.bots.iter().enumerate() {
            let field = |name: &str| format!("bots[{at}].{name}");
            let free = bot.name != PEOPLE && bot.name != BOTS;
            ensure(free, &field("name"), "the analysis uses that name; choose another")?;
            if game == Game::Hanabi {
                let agents: Vec<&str> = AgentKind::ALL.iter().map(|kind| kind.name()).collect();
                one_of(&field("agent"), bot.agent(), &agents)?;
            }
            ensure(
                bot.policy.is_none() || game == Game::Hunt,
                &field("policy"),
                "is for the hunt",
            )?;
            let outside = bot.command.is_none() || game == Game::Outside;
            ensure(outside, &field("command"), "is for an outside game")?;
            ensure(!bot.gaze || self.gaze.is_some(), &field("gaze"), "needs a [gaze] table")?;
        }
        for (at, clip) in self.clips.iter().enumerate() {
            let one = clip.video.is_some() != clip.traces.is_some();
            ensure(one, &format!("clips[{at}]"), "give either `video` or `traces`")?;
            let named = !clip.player.trim().is_empty() && clip.player != BOTS;
            ensure(named, &format!("clips[{at}].player"), "give the bot's name, or `people`")?;
        }
        if let Some(training) = &self.training {
            let names = self.opponent_names();
            ensure(!names.is_empty(), "training", "needs a bot to train against")?;
            training.bot.iter().try_for_each(|bot| one_of("training.bot", bot, &names))?;
        }
        Ok(())
    }

    /// What a seat that holds no person can hold.
    fn opponent_names(&self) -> Vec<&str> {
        let bots = self.bots.iter().map(|bot| bot.name.as_str());
        bots.chain(self.clips.iter().map(|clip| clip.name.as_str())).collect()
    }

    fn check_conditions(&self) -> Checked {
        let most = self.procedure.participants.min(100);
        within("the number of conditions", self.conditions.len(), 0..=most)?;
        distinct("conditions", "name", self.conditions.iter().map(|condition| &condition.name))?;
        for (at, condition) in self.conditions.iter().enumerate() {
            let field = |name: &str| format!("conditions[{at}].{name}");
            within(&field("share"), condition.share, 1..=5000)?;
            let bots = condition.bots.as_deref().unwrap_or_default();
            distinct(&field("bots"), "bot", bots)?;
            bots.iter().try_for_each(|bot| one_of(&field("bots"), bot, &self.bot_names()))?;
            if let Some(people) = condition.people_per_match {
                let field = field("people_per_match");
                ensure(self.matches.seats > 2, &field, "is for matches of more than two seats")?;
                within(&field, people, 1..=self.matches.seats)?;
            }
        }
        Ok(())
    }

    fn check_sessions(&self) -> Checked {
        for (at, session) in self.sessions.iter().enumerate() {
            self.check_session(&format!("sessions[{at}]"), session)?;
        }
        let seated: usize = self.sessions.iter().map(|session| session.people).sum();
        let agrees = self.sessions.is_empty() || seated == self.procedure.participants;
        ensure(agrees, "procedure.participants", format_args!("the sessions hold {seated} people"))
    }

    fn check_session(&self, place: &str, session: &FixedSession) -> Checked {
        let most = if self.gaze.is_some() { 1 } else { LARGEST_SESSION };
        within(&format!("{place}.people"), session.people, 1..=most)?;
        if session.condition.is_some() || self.conditions.len() > 1 {
            let name = session.condition.as_deref().unwrap_or_default();
            one_of(&format!("{place}.condition"), name, &self.condition_names())?;
        }
        let opponents = self.opponent_names();
        for (round, matches) in session.rounds.iter().enumerate() {
            let mut seated = HashSet::new();
            ensure(!matches.is_empty(), &format!("{place}.rounds[{round}]"), "has no match")?;
            for (at, fixed) in matches.iter().enumerate() {
                let field = format!("{place}.rounds[{round}][{at}]");
                let most = if self.matches.game == Game::Clips { 1 } else { self.matches.seats };
                within(&format!("the number of people in {field}"), fixed.people.len(), 1..=most)?;
                let players = fixed.people.len() + fixed.against.len();
                within(
                    &format!("the number of players in {field}"),
                    players,
                    2..=self.matches.seats,
                )?;
                for &person in &fixed.people {
                    within(&format!("{field}.people"), person, 1..=session.people)?;
                    let twice = format!("person {person} plays twice in this round");
                    ensure(seated.insert(person), &field, twice)?;
                }
                fixed.against.iter().try_for_each(|name| one_of(&field, name, &opponents))?;
            }
        }
        Ok(())
    }

    fn condition_names(&self) -> Vec<&str> {
        self.conditions.iter().map(|condition| condition.name.as_str()).collect()
    }

    fn check_gaze(&self) -> Checked {
        let Some(gaze) = &self.gaze else { return Ok(()) };
        ensure(self.matches.game == Game::Hanabi, "gaze", "only Hanabi reads gaze")?;
        let alone = "must be 1 in a gaze study, since the tracker sees one person";
        ensure(self.procedure.session_size == 1, "procedure.session_size", alone)?;
        let read = self.bots.iter().any(|bot| bot.gaze);
        ensure(read, "bots", "a gaze study needs a bot with `gaze = true`")?;
        within("gaze.least_valid", gaze.least_valid, 0.0..=1.0)
    }

    fn check_analysis(&self) -> Checked {
        let analysis = &self.analysis;
        let about_one = |question: &&Question| self.matches.seats == 2 || question.each_opponent;
        let asked = |kinds: &[Kind]| -> Vec<&str> {
            let fitting = self.questions.after_match.iter().filter(about_one);
            fitting
                .filter(|question| kinds.contains(&question.kind))
                .map(|q| q.id.as_str())
                .collect()
        };
        if let Some(id) = &analysis.verdict {
            one_of("analysis.verdict", id, &asked(&[Kind::Choice, Kind::YesNo]))?;
            let choice = self.questions.all().find(|q| q.id == *id && q.kind == Kind::Choice);
            if let Some(question) = choice {
                let forced = "must have two options: a verdict is a forced choice";
                ensure(question.options.len() == 2, "analysis.verdict", forced)?;
                let answer = analysis.human_answer.as_deref().unwrap_or_default();
                one_of("analysis.human_answer", answer, &question.choices())?;
            }
        }
        analysis
            .certainty
            .iter()
            .try_for_each(|id| one_of("analysis.certainty", id, &asked(&[Kind::Scale])))?;
        if let Some(id) = &analysis.purpose {
            let texts =
                self.questions.closing.iter().filter(|question| question.kind == Kind::Text);
            one_of("analysis.purpose", id, &texts.map(|q| q.id.as_str()).collect::<Vec<_>>())?;
            distinct("analysis.purpose_words", "word", &analysis.purpose_words)?;
        }
        self.check_primary()
    }

    fn check_primary(&self) -> Checked {
        let (analysis, primary) = (&self.analysis, &self.analysis.primary);
        let judged = analysis.verdict.is_some();
        let weighted = judged && analysis.certainty.is_some();
        let has = [judged, weighted, self.matches.game != Game::Clips, self.reports.is_some()];
        let mut measures: Vec<&str> =
            MEASURES.into_iter().zip(has).filter_map(|(name, has)| has.then_some(name)).collect();
        let once = self.questions.once().filter(|_| !primary.test.is_paired());
        let numeric = self.questions.after_match.iter().chain(once).filter(|q| q.is_numeric());
        measures.extend(numeric.map(|question| question.id.as_str()));
        one_of("analysis.primary.measure", &primary.measure, &measures)?;
        let field = "analysis.primary.compare";
        let mut sides = self.condition_names();
        if primary.test.is_paired() {
            sides = [&[PEOPLE, BOTS], &self.bot_names()[..]].concat();
            let has = |name: &str| primary.compare.iter().any(|side| side == name);
            ensure(!has(BOTS) || has(PEOPLE), field, "`bots` can be compared only with `people`")?;
        }
        distinct(field, "side", &primary.compare)?;
        primary.compare.iter().try_for_each(|side| one_of(field, side, &sides))
    }
}
