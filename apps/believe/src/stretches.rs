//! Measuring all of a trace, in stretches of the plan's length.

use tacit_core::signature::{Feature, Recorder, Sample, Signature, Step, Tally};

use super::plan::MIN_STEPS;
use super::{Plan, Problem, Trace, sampling};

/// Resampling can lose a step at each break, so a stretch may fall this far short.
const NEARLY: f64 = 0.98;
/// Gaps count for at most this many times what was logged, which bounds the work on a wild stamp.
const MAX_GAP_RATIO: f64 = 9.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// It has no features at all if the stretch is too broken to measure.
    pub signature: Signature,
    /// The share of its steps that have a heading.
    pub moving: f64,
    pub middle_seconds: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Measured {
    /// Of the whole trace.
    pub signature: Signature,
    pub stretches: Vec<Stretch>,
    pub has_facing: bool,
    pub steps: u32,
    pub teleports: u32,
    pub breaks: u32,
    /// The length of the gaps that count as standing still.
    pub missing_seconds: f64,
}

impl Plan {
    /// Covers the trace with as few stretches as will do, evenly spread, so that they overlap
    /// where its length is not a multiple of theirs.
    pub(super) fn measure(&self, trace: &Trace) -> Result<Measured, Problem> {
        let (whole, teleports) = self.count_whole(trace)?;
        let (steps, length) = (u64::from(whole.steps()), u64::from(self.steps));
        if (steps as f64) < NEARLY * length as f64 {
            return Err(self.too_short(&whole));
        }
        let count = (steps as f64 / length as f64 - (1.0 - NEARLY)).ceil().max(1.0) as u64;
        let start = |nth: u64| nth * steps.saturating_sub(length) / (count - 1).max(1);
        let mut open: Vec<(u64, Tally)> = Vec::new();
        let (mut begun, mut stretches) = (0, Vec::new());
        self.each_step(trace, |step| {
            if begun < count && start(begun) == step.index() {
                open.push((step.index(), Tally::default()));
                begun += 1;
            }
            open.iter_mut().for_each(|(_, tally)| tally.add(step));
            let ended = open.extract_if(.., |one| u64::from(one.1.steps()) == length.min(steps));
            stretches.extend(ended.map(|(start, tally)| Stretch {
                signature: if is_broken(&tally) { Tally::default() } else { tally }.signature(),
                moving: f64::from(tally.evidence(Feature::Turn)) / length as f64,
                middle_seconds: (start + length / 2) as f64 * self.step_seconds(),
            }));
        });
        let speeds = whole.evidence(Feature::Speed);
        let gaps = self.gaps.exceeded_by(trace);
        Ok(Measured {
            signature: whole.signature(),
            stretches,
            has_facing: whole.evidence(Feature::YawChange) > speeds / 2
                && whole.evidence(Feature::Aim) > 0,
            steps: whole.steps(),
            teleports,
            // The first step of a trace, and after each break, has no speed.
            breaks: whole.steps().saturating_sub(speeds).saturating_sub(1),
            missing_seconds: gaps.iter().map(|gap| gap.length_us / 1e6).sum(),
        })
    }

    /// The counts of a whole trace and its teleports, unless it could be scored at no length.
    pub(super) fn count_whole(&self, trace: &Trace) -> Result<(Tally, u32), Problem> {
        if let Some(problem) = sampling::problem(trace, self.settings.step_us().into()) {
            return Err(problem);
        }
        let mut whole = Tally::default();
        let teleports = self.each_step(trace, |step| whole.add(step));
        if whole.steps() < MIN_STEPS {
            Err(self.too_short(&whole))
        } else if teleports > whole.steps() / 4 {
            Err(Problem::TooFast)
        } else if is_broken(&whole) {
            Err(Problem::Broken)
        } else if whole.evidence(Feature::Turn) < 3 {
            Err(Problem::NeverMoves)
        } else {
            Ok((whole, teleports))
        }
    }

    fn too_short(&self, whole: &Tally) -> Problem {
        let has = f64::from(whole.steps()) * self.step_seconds();
        Problem::TooShort { has, needs: self.seconds() }
    }

    /// Hands `take` each step of a trace, and returns the number of its teleports.
    fn each_step(&self, trace: &Trace, mut take: impl FnMut(&Step<'_>)) -> u32 {
        let (mut recorder, step_us) = (Recorder::new(self.settings), self.settings.step_us());
        let grid = sampling::ticks_per_step(trace, step_us.into()).zip(trace.tick_us);
        let gaps = self.gaps.exceeded_by(trace);
        let missing_us: f64 = gaps.iter().map(|gap| gap.length_us).sum();
        let counted = (MAX_GAP_RATIO * trace.logged_us() / missing_us).min(1.0);
        let mut gaps = gaps.iter().peekable();
        let (mut ticks, mut last_us) = (0.0, 0.0);
        for (index, point) in trace.points.iter().enumerate() {
            let at = |time_us| Sample::new(time_us, point.x, point.y).facing(point.yaw);
            // Rounded stamps are put on their ticks, so that each step ends on a sample.
            let time_us = grid.map_or(point.time_us, |(ticks_per_step, tick_us)| {
                ticks += ((point.time_us as f64 - last_us) / tick_us).round();
                last_us = point.time_us as f64;
                (ticks * f64::from(step_us) / ticks_per_step).round() as u64
            });
            recorder.add_with(at(time_us), &mut take);
            if let Some(gap) = gaps.next_if(|gap| gap.after == index) {
                recorder.mark_break();
                for step in 0..(counted * gap.length_us / f64::from(step_us)) as u64 {
                    recorder.add_with(at(step * u64::from(step_us)), &mut take);
                }
                recorder.mark_break();
            }
        }
        recorder.teleports()
    }
}

fn is_broken(tally: &Tally) -> bool {
    tally.evidence(Feature::Speed) < tally.steps() / 2 || tally.evidence(Feature::Surge) == 0
}
