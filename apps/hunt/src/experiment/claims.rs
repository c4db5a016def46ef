//! The paper's claims, each as a measure and the range in which it would hold.

use std::fmt;

use serde::Serialize;
use tacit_core::hunt::Action::{self, Down, Left, Right, Up};

use super::{Condition, Experiment, Run};
use crate::Signals;
use tacit_report::stats::Mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The whole interval is in the claim's range.
    Reproduces,
    /// None of it is.
    DoesNotReproduce,
    /// Part of it is, or one seed gave no interval.
    Unclear,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reproduces => "reproduces",
            Self::DoesNotReproduce => "does not reproduce",
            Self::Unclear => "unclear",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    pub published: &'static str,
    pub measure: &'static str,
    /// The claim holds if the measure is above this, and at most `holds_to` if there is one.
    pub holds_from: f64,
    pub holds_to: Option<f64>,
    pub measured: Mean,
    pub verdict: Verdict,
}

fn verdict(interval: Option<[f64; 2]>, from: f64, to: Option<f64>) -> Verdict {
    let to = to.unwrap_or(f64::INFINITY);
    match interval {
        Some([low, high]) if low > from && high <= to => Verdict::Reproduces,
        Some([low, high]) if high <= from || low > to => Verdict::DoesNotReproduce,
        _ => Verdict::Unclear,
    }
}

fn gain(before: f64, after: f64) -> f64 {
    // A run too short to succeed at all still gives a number.
    (after - before) / before.max(1e-6)
}

fn both_hunters(run: &Run, measure: impl Fn(&Signals) -> f64) -> f64 {
    run.explanation.hunters.iter().map(measure).sum::<f64>() / 2.0
}

fn zigzag(first: Action, second: Action) -> bool {
    matches!((first, second), (Up | Down, Left | Right) | (Left | Right, Up | Down))
}

/// The board has no up, so left and right count as the same signal.
fn to_and_fro(first: Action, second: Action) -> bool {
    matches!((first, second), (Up, Down) | (Down, Up) | (Left, Right) | (Right, Left))
}

pub(super) fn judge(experiment: Experiment, [first, second]: &[Condition; 2]) -> Vec<Claim> {
    // A measure takes the two conditions' runs of one seed.
    let claim = |published, measure, (holds_from, holds_to), of: fn(&Run, &Run) -> f64| {
        let measured: Mean = first.runs.iter().zip(&second.runs).map(|(a, b)| of(a, b)).collect();
        let verdict = verdict(measured.ci95(), holds_from, holds_to);
        Claim { published, measure, holds_from, holds_to, measured, verdict }
    };
    match experiment {
        Experiment::History => vec![
            claim(
                "History raises success by 30% (40% in a caption)",
                "relative gain in success, exploring",
                (0.25, None),
                |none, two| gain(none.last_tenth.success_rate(), two.last_tenth.success_rate()),
            ),
            claim(
                "The same, if it was measured without exploration",
                "relative gain in success, greedy",
                (0.25, None),
                |none, two| gain(none.greedy.success.value(), two.greedy.success.value()),
            ),
            claim(
                "Without history, the search is chaotic",
                "extra entropy of searching moves at history 0, in bits",
                (0.0, None),
                |none, two| {
                    let entropy = |run| both_hunters(run, |signals| signals.search_entropy);
                    entropy(none) - entropy(two)
                },
            ),
            claim(
                "With history, a searching hunter zigzags",
                "share of searching moves that turn a corner",
                (0.5, None),
                |_, two| both_hunters(two, |signals| signals.share_while(false, zigzag)),
            ),
            claim(
                "A hunter that has found the target moves up and down",
                "share of its moves that go back, on either axis",
                (0.5, None),
                |_, two| both_hunters(two, |signals| signals.share_while(true, to_and_fro)),
            ),
            claim(
                "Movement comes to serve as a signal",
                "turns lost when shown the partner's moves from another time",
                (0.0, None),
                |_, two| two.explanation.borrowed.turns_lost.value(),
            ),
        ],
        Experiment::Talk => vec![
            claim(
                "With a still target, hunters talk in about 70% of episodes",
                "talk rate",
                (0.6, Some(0.8)),
                |still, _| still.last_tenth.talk_rate(),
            ),
            claim(
                "With an escaping target, they talk in about 20%",
                "talk rate",
                (0.1, Some(0.3)),
                |_, escaping| escaping.last_tenth.talk_rate(),
            ),
            claim(
                "They talk less when the target escapes",
                "talk rate, still less escaping",
                (0.0, None),
                |still, escaping| still.last_tenth.talk_rate() - escaping.last_tenth.talk_rate(),
            ),
            claim(
                "Success is similar for both targets",
                "success rate, still less escaping",
                (-0.05, Some(0.05)),
                |still, escaping| {
                    still.last_tenth.success_rate() - escaping.last_tenth.success_rate()
                },
            ),
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_the_whole_interval_on_one_side() {
        let of = |interval| verdict(interval, 0.6, Some(0.8));
        assert_eq!(of(Some([0.65, 0.75])), Verdict::Reproduces);
        assert_eq!(of(Some([0.55, 0.75])), Verdict::Unclear);
        assert_eq!(of(Some([0.81, 0.9])), Verdict::DoesNotReproduce);
        assert_eq!(of(Some([0.1, 0.2])), Verdict::DoesNotReproduce);
        assert_eq!(of(None), Verdict::Unclear);
    }
}
