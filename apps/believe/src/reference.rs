//! The humans' signatures, and the distance to the nearest of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;
use tacit_core::signature::{Feature, Form, Signature};

use super::plan::Measured;
use super::{Blend, Error, Plan, Problem, Trace, Traces, thinned};
use tacit_report::stats::median;

/// Samples of the humans stand for them all, so that time grows no faster than their number.
const MOST_FOR_SCALES: usize = 200;
const MOST_FOR_OWN_DISTANCES: usize = 1_000;

/// How far a trace is from the humans.
#[derive(Clone, Debug, Serialize)]
pub struct Score {
    /// Lower is more human. 1 is as far as two humans usually are from each other.
    pub distance: f64,
    /// The share of the humans' own distances that lie below it.
    pub percentile: f64,
    /// The nearest human trace.
    pub nearest: String,
    /// The signature in which it differs most from that trace.
    pub giveaway: &'static str,
    /// The distance in each signature.
    pub parts: BTreeMap<&'static str, f64>,
    /// Whether the signatures that need a facing were used.
    pub facing: bool,
}

pub(super) struct Human {
    pub name: String,
    pub subject: String,
    pub game: Option<String>,
    pub signature: Signature,
}

/// A blend with the scale of each signature, and the humans' own distances under it.
struct Ruler {
    /// Each signature, its share of the whole, and the distance that counts as 1.
    parts: Vec<(Feature, f64, f64)>,
    own: OnceLock<Vec<Option<f64>>>,
}

impl Ruler {
    fn new(blend: &Blend, as_published: bool, humans: &[Human]) -> Self {
        let sample: Vec<&Human> = thinned(humans, MOST_FOR_SCALES).collect();
        let total: f64 = blend.parts.iter().map(|part| part.1).sum();
        let part = |&(feature, weight): &(Feature, f64)| {
            if as_published {
                return (feature, 1.0, 1.0);
            }
            let pairs = (0..sample.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let apart = pairs
                .filter_map(|(a, b)| sample[a].signature.distance(&sample[b].signature, feature));
            // Where humans all agree, a single odd step must not swamp the other signatures.
            let least = if feature.form() == Form::Correlation { 0.005 } else { 0.02 };
            let usual = median(&apart.map(f64::from).collect::<Vec<_>>()).unwrap_or(1.0);
            (feature, weight / total, usual.max(least))
        };
        Self { parts: blend.parts.iter().map(part).collect(), own: OnceLock::new() }
    }

    /// Each signature, its share, and its scaled distance.
    fn apart<'a>(
        &'a self,
        a: &'a Signature,
        b: &'a Signature,
    ) -> impl Iterator<Item = (Feature, f64, f64)> + 'a {
        self.parts.iter().filter_map(|&(feature, share, scale)| {
            Some((feature, share, f64::from(a.distance(b, feature)?) / scale))
        })
    }

    fn distance(&self, a: &Signature, b: &Signature) -> f64 {
        self.apart(a, b).map(|(_, share, apart)| share * apart).sum()
    }
}

/// The humans that traces are scored against.
pub struct Reference {
    pub plan: Plan,
    /// Which humans were left out, and why.
    pub notes: Vec<String>,
    pub(super) humans: Vec<Human>,
    subjects: HashMap<String, String>,
    /// None if the humans have no facing, or the blend needs none.
    with_facing: Option<Ruler>,
    without_facing: Ruler,
}

impl Reference {
    pub fn new(traces: &Traces, plan: Plan) -> Result<Self, Error> {
        let measured: Vec<_> = traces.all.par_iter().map(|trace| plan.measure(trace)).collect();
        let facing =
            |wanted| measured.iter().flatten().filter(|one| one.has_facing == wanted).count();
        let wants_facing = plan.blend.features().any(Feature::needs_facing);
        let faceless = plan.blend.without_facing();
        let uses_facing =
            wants_facing && (facing(true) >= facing(false) || faceless.parts.is_empty());

        let (mut humans, mut left_out) = (Vec::new(), Vec::new());
        for (trace, measured) in traces.all.iter().zip(measured) {
            let name = trace.name.clone();
            match measured {
                Ok(one) if uses_facing && !one.has_facing => {
                    left_out.push((name, Problem::NoFacing))
                }
                Ok(Measured { signature, .. }) => {
                    let (subject, game) = (trace.who().to_owned(), trace.game.clone());
                    humans.push(Human { name, subject, game, signature });
                }
                Err(problem) => left_out.push((name, problem)),
            }
        }
        let mut notes = Vec::from_iter(left_out.first().map(|(name, problem)| {
            let (count, all) = (left_out.len(), traces.all.len());
            format!("{count} of {all} human traces are left out, such as {name} ({problem})")
        }));
        if humans.iter().all(|human| human.subject == humans[0].subject) {
            let found = if humans.is_empty() { "none" } else { "only one" };
            let why: String = notes.iter().map(|note| format!("; {note}")).collect();
            let problem = format!(
                "usable traces of at least two people are needed, and there is {found}{why}"
            );
            return Err(Error::unusable(&traces.path, problem));
        }
        if wants_facing && !uses_facing {
            notes.push(
                "the humans have no facing (yaw), so the signatures that need one are left out"
                    .into(),
            );
        }
        let as_published = plan.blend.is_published();
        let reference = Self {
            with_facing: uses_facing.then(|| Ruler::new(&plan.blend, as_published, &humans)),
            without_facing: Ruler::new(&faceless, as_published, &humans),
            subjects: traces
                .all
                .iter()
                .map(|one| (one.name.clone(), one.who().to_owned()))
                .collect(),
            plan,
            notes,
            humans,
        };
        if reference.plan.other_matches && reference.humans.iter().any(|one| one.game.is_none()) {
            let problem = "--other-matches needs the match of every trace: add a match column, or give --matches";
            return Err(Error::unusable(&traces.path, problem));
        } else if reference.own_distances().next().is_none() {
            return Err(Error::unusable(
                &traces.path,
                "--other-matches needs humans from two matches",
            ));
        }
        Ok(reference)
    }

    /// How many human traces are in use.
    pub fn human_count(&self) -> usize {
        self.humans.len()
    }

    /// The signatures that a trace with a facing is scored on.
    pub fn features(&self) -> impl Iterator<Item = Feature> + '_ {
        self.ruler(true).parts.iter().map(|part| part.0)
    }

    pub fn score(&self, trace: &Trace) -> Result<Score, Problem> {
        self.score_measured(trace, &self.plan.measure(trace)?)
    }

    /// The distance of each stretch of the compared length, from first to last.
    pub fn over_time(&self, trace: &Trace) -> Vec<Option<f64>> {
        let windows = self.plan.windows(trace, usize::MAX).into_iter();
        windows
            .map(|window| Some(self.score_measured(trace, &window.ok()?).ok()?.distance))
            .collect()
    }

    /// Each human's distance to the nearest other one.
    pub fn own_distances(&self) -> impl Iterator<Item = f64> + '_ {
        self.own_by_human().map(|(_, distance)| distance)
    }

    pub(super) fn own_by_human(&self) -> impl Iterator<Item = (&Human, f64)> {
        let paired = thinned(&self.humans, MOST_FOR_OWN_DISTANCES).zip(self.own(self.ruler(true)));
        paired.filter_map(|(human, distance)| Some((human, (*distance)?)))
    }

    /// The distance between any two signatures that have all of [`features`](Self::features).
    pub(super) fn distance(&self, a: &Signature, b: &Signature) -> f64 {
        self.ruler(true).distance(a, b)
    }

    pub(super) fn uses_facing(&self) -> bool {
        self.with_facing.is_some()
    }

    pub(super) fn score_measured(
        &self,
        trace: &Trace,
        measured: &Measured,
    ) -> Result<Score, Problem> {
        let ruler = self.ruler(measured.has_facing);
        if ruler.parts.is_empty() {
            return Err(Problem::NoFacing);
        }
        // A trace that names no subject may be one of the humans' own.
        let subject =
            trace.subject.as_ref().or(self.subjects.get(&trace.name)).unwrap_or(&trace.name);
        let (nearest, distance) = self
            .nearest(ruler, &measured.signature, subject, trace.game.as_deref())
            .ok_or(Problem::NoPeer)?;
        let parts = || ruler.apart(&measured.signature, &nearest.signature);
        let widest = parts().max_by(|a, b| a.2.total_cmp(&b.2)).ok_or(Problem::Broken)?;
        let own = self.own(ruler).iter().flatten();
        let below = own.clone().map(|&own| match own.total_cmp(&distance) {
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 0.0,
        });
        Ok(Score {
            distance,
            percentile: below.sum::<f64>() / own.count().max(1) as f64,
            nearest: nearest.name.clone(),
            giveaway: widest.0.name(),
            parts: parts().map(|(feature, _, apart)| (feature.name(), apart)).collect(),
            facing: measured.has_facing && self.uses_facing(),
        })
    }

    fn ruler(&self, has_facing: bool) -> &Ruler {
        self.with_facing.as_ref().filter(|_| has_facing).unwrap_or(&self.without_facing)
    }

    fn own<'a>(&self, ruler: &'a Ruler) -> &'a [Option<f64>] {
        ruler.own.get_or_init(|| {
            let own = |one: &Human| {
                self.nearest(ruler, &one.signature, &one.subject, one.game.as_deref())
            };
            thinned(&self.humans, MOST_FOR_OWN_DISTANCES).map(|one| Some(own(one)?.1)).collect()
        })
    }

    fn nearest(
        &self,
        ruler: &Ruler,
        to: &Signature,
        subject: &str,
        game: Option<&str>,
    ) -> Option<(&Human, f64)> {
        let is_peer = |human: &&Human| {
            human.subject != subject && !(self.plan.other_matches && human.game.as_deref() == game)
        };
        let peers = self.humans.iter().filter(is_peer);
        peers
            .map(|human| (human, ruler.distance(to, &human.signature)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
