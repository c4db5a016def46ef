//! How the score depends on the length compared, and on when in a trace it is taken.

use tacit_report::chart::Series;
use tacit_report::page::Page;

use super::figures::chart;
use super::subjects;
use crate::plan::MIN_STEPS;
use crate::{Plan, Scoring, Traces, quantile};

const EIGHTHS: [u64; 6] = [1, 2, 3, 4, 6, 8];
const MAX_TIMELINES: usize = 5;

/// A line through the medians, over a band between the quartiles.
fn spread(name: &str, distances: impl Iterator<Item = (f64, Vec<f64>)>) -> Series {
    let quartiles = |(x, all): (f64, Vec<f64>)| {
        let [low, middle, high] =
            [0.25, 0.5, 0.75].map(|share| quantile(all.iter().copied(), share));
        Some(((x, middle?), (x, low?, high?)))
    };
    let (line, band): (Vec<_>, Vec<_>) = distances.filter_map(quartiles).unzip();
    Series::new(name, line).band(band)
}

pub(super) fn settling(
    page: &mut Page,
    humans: &Traces,
    traces: &Traces,
    whole: &Scoring,
    seed: u64,
) {
    // Only traces that reach the full length, so that every point is about the same ones.
    let plan = &whole.reference.plan;
    let [humans, traces] = [humans, traces].map(|traces| {
        let mut kept = traces.clone();
        kept.all.retain(|trace| plan.measure(trace).is_ok());
        kept
    });
    let lengths = EIGHTHS.map(|eighths| (u64::from(plan.steps) * eighths / 8) as u32);
    let scorings: Vec<(f64, Scoring)> = (lengths.into_iter().filter(|&steps| steps >= MIN_STEPS))
        .filter_map(|steps| {
            Scoring::with_plan(&humans, &traces, Plan { steps, ..plan.clone() }).ok()
        })
        .map(|scoring| (scoring.reference.plan.seconds(), scoring))
        .collect();
    if scorings.len() < 2 {
        page.text("The traces are too short to show how the score settles.");
        return;
    }
    let own = scorings.iter().map(|(at, one)| (*at, one.reference.own_distances().collect()));
    let theirs = scorings
        .iter()
        .map(|(at, one)| (*at, subjects(one).1.iter().filter_map(|one| one.distance()).collect()));
    page.figure(
        chart("How the score settles", "seconds in a stretch", "distance").lines(&[spread("humans", own), spread(subjects(whole).0, theirs)]),
        "Medians and quartiles. If the gap is still growing on the right, longer stretches (--seconds) would tell more.",
    );
    let aucs: Vec<_> =
        scorings.iter().filter_map(|(at, one)| Some((*at, one.auc(seed)?))).collect();
    if !aucs.is_empty() {
        let band = aucs.iter().filter_map(|(at, one)| one.ci95.map(|[low, high]| (*at, low, high)));
        let series = Series::new("", aucs.iter().map(|(at, one)| (*at, one.auc))).band(band);
        let svg = chart("AUC by length", "seconds in a stretch", "AUC")
            .y_range(0.0, 1.0)
            .lines(&[series]);
        page.figure(svg, "How well each length tells bots from humans.");
    }
}

pub(super) fn timeline(page: &mut Page, scoring: &Scoring) {
    let (seconds, (_, subjects)) = (scoring.reference.plan.seconds(), subjects(scoring));
    let scores = subjects.iter().filter_map(|one| Some((&one.trace, one.score.as_ref().ok()?)));
    let mut furthest: Vec<_> = scores.filter(|(_, score)| score.over_time.len() > 1).collect();
    furthest.sort_by(|a, b| b.1.distance.total_cmp(&a.1.distance));
    let lines = furthest.iter().map(|(name, score)| Series::new(*name, score.over_time.clone()));
    let lines: Vec<Series> = lines.take(MAX_TIMELINES).collect();
    if !lines.is_empty() {
        page.figure(
            chart("Over time", "seconds into the trace", "distance").lines(&lines),
            format!("The furthest traces that are long enough, in stretches of {seconds:.1} s."),
        );
    }
}
