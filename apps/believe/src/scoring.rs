//! Scoring a whole set of traces.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use tacit_core::signature::{Feature, Signature};

use super::plan::USUAL_SECONDS;
use super::sampling::USUAL_STEP_US;
use super::{Auc, Error, Label, Options, Plan, Problem, Reference, Score, Trace, Traces};

/// Fewer people make scores so noisy that the user is told.
const MIN_HUMANS: usize = 10;
/// Breaks that come more often than this cut into the runs and rhythms that are measured.
const MIN_STEPS_PER_BREAK: u32 = 40;
/// Less comes from merely rounding times to milliseconds.
const MIN_NOTED_JITTER_US: f64 = 1_500.0;

/// One trace and its score.
#[derive(Clone, Debug)]
pub struct Scored {
    pub trace: String,
    /// The trace's own name, if it gave no subject.
    pub subject: String,
    pub label: Option<Label>,
    pub game: Option<String>,
    pub score: Result<Score, Problem>,
    pub notes: Vec<String>,
    /// Of the whole trace.
    pub(super) signature: Option<Signature>,
}

impl Scored {
    pub fn distance(&self) -> Option<f64> {
        self.score.as_ref().ok().map(|score| score.distance)
    }

    /// The values of each signature that could be measured.
    pub fn histograms(&self) -> BTreeMap<&'static str, Vec<f32>> {
        let values =
            |one: &Feature| Some((one.name(), self.signature.as_ref()?.values(*one)?.collect()));
        Feature::ALL.iter().filter_map(values).collect()
    }
}

impl Serialize for Scored {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serde_json::json!({
            "trace": self.trace, "subject": self.subject, "kind": self.label, "distance": null,
            "problem": self.score.as_ref().err().map(Problem::to_string), "notes": self.notes,
        });
        let score = serde_json::json!(self.score.as_ref().ok());
        for (name, value) in score.as_object().into_iter().flatten() {
            fields[name] = value.clone();
        }
        fields.serialize(serializer)
    }
}

/// Traces scored against humans, in the order of their file.
pub struct Scoring {
    pub reference: Reference,
    pub traces: Vec<Scored>,
    /// What the user should know of the comparison as a whole.
    pub notes: Vec<String>,
}

impl Scoring {
    pub fn new(humans: &Traces, traces: &Traces, options: &Options) -> Result<Self, Error> {
        Self::with_plan(humans, traces, Plan::new(humans, &traces.all, options)?)
    }

    pub fn with_plan(humans: &Traces, traces: &Traces, plan: Plan) -> Result<Self, Error> {
        let reference = Reference::new(humans, plan)?;
        let mut notes = [&humans.notes[..], &traces.notes, &reference.notes].concat();
        notes.dedup();
        let (seconds, step) = (reference.plan.seconds(), reference.plan.step_seconds());
        if seconds < 0.95 * USUAL_SECONDS || reference.human_count() < MIN_HUMANS {
            notes.push(format!(
                "scores are noisy with fewer than {MIN_HUMANS} human traces, or \
                 {USUAL_SECONDS} s of each"
            ));
        }
        if step * 1e6 > 1.05 * USUAL_STEP_US {
            notes.push(format!(
                "compared at steps of {step:.2} s; to see finer movement, record both sides at a \
                 steady multiple of 10 samples a second, or at 60 or more"
            ));
        }
        let traces = traces.all.par_iter().map(|trace| scored(&reference, trace)).collect();
        Ok(Self { reference, traces, notes })
    }

    /// The traces that are not labelled human or, if there are none, all of them.
    pub(super) fn suspects(&self) -> Vec<&Scored> {
        let is_human = |one: &Scored| one.label == Some(Label::Human);
        let all_human = self.traces.iter().all(is_human);
        self.traces.iter().filter(|one| all_human || !is_human(one)).collect()
    }

    /// How well the distance finds the traces labelled as bots. If none of the scored traces is
    /// labelled human, the reference humans stand in.
    pub fn auc(&self, seed: u64) -> Option<Auc> {
        let labelled = self.traces.iter().filter_map(|one| {
            Some((
                one.distance()?,
                one.label? == Label::Bot,
                one.game.as_deref().unwrap_or(&one.subject),
            ))
        });
        let mut scores: Vec<_> = labelled.collect();
        if scores.iter().all(|score| score.1) {
            let own = self.reference.own_by_human();
            scores.extend(
                own.map(|(one, at)| (at, false, one.game.as_deref().unwrap_or(&one.subject))),
            );
        }
        super::auc(&scores, seed)
    }
}

fn scored(reference: &Reference, trace: &Trace) -> Scored {
    let measured = reference.plan.measure(trace);
    let score = measured.as_ref().map_err(Problem::clone);
    let score = score.and_then(|measured| reference.score_measured(trace, measured));
    let mut notes = Vec::new();
    if let (Ok(measured), Ok(_)) = (&measured, &score) {
        let mut yaws = trace.points.iter().map(|point| point.yaw).filter(|yaw| yaw.is_finite());
        if !measured.has_facing {
            notes.push("no facing (yaw): scored on its path alone".into());
        } else if yaws.next().is_some_and(|first| yaws.all(|yaw| yaw == first)) {
            notes.push("its facing never changes; if it has no facing, leave yaw empty".into());
        }
        if measured.teleports > 0 {
            notes.push(format!("teleports taken as breaks: {}", measured.teleports));
        }
        if measured.breaks > measured.steps / MIN_STEPS_PER_BREAK {
            let count = measured.breaks;
            notes.push(format!("{count} breaks, such as lost samples, make this score less sure"));
        }
        if measured.missing_seconds > 0.0 {
            let seconds = measured.missing_seconds;
            notes.push(format!("{seconds:.0} s missing from its log count as standing still"));
        }
        if trace.jitter_us >= MIN_NOTED_JITTER_US {
            let ms = trace.jitter_us / 1e3;
            notes
                .push(format!("its times stray {ms:.0} ms from an even tick, and were evened out"));
        }
    }
    Scored {
        trace: trace.name.clone(),
        subject: trace.who().to_owned(),
        label: trace.label,
        game: trace.game.clone(),
        score,
        notes,
        signature: measured.ok().map(|measured| measured.signature),
    }
}
