//! How well what was found agrees with the coders: what the search tries to raise.

use std::ops::Range;

use crate::labelled::{BLINK, FIXATION, Found, Recording, SACCADE};

/// Counts of samples or events that can be summed over recordings, both coders together.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    all: f64,
    coded: f64,
    found: f64,
    both: f64,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.all += other.all;
        self.coded += other.coded;
        self.found += other.found;
        self.both += other.both;
    }

    fn kappa(self) -> f64 {
        let Self { all, coded, found, both } = self;
        2.0 * (both * all - coded * found) / ((coded + found) * all - 2.0 * coded * found).max(1.0)
    }

    fn f1(self) -> f64 {
        2.0 * self.both / (self.coded + self.found).max(1.0)
    }
}

/// Some tallies of a recording, and the one figure that their sums give.
pub struct Objective {
    pub tally: fn(&Recording) -> [Tally; 3],
    pub figure: fn([Tally; 3]) -> f64,
}

/// The count of saccades matters too, since each false one splits a fixation.
pub const PHASES: Objective = Objective {
    tally: |recording| {
        let found = recording.eye_movements();
        let scored = |label| samples(recording, &found, label, |at| recording.is_scored(at));
        [scored(SACCADE), scored(BLINK), events(recording, &found, SACCADE, 0.0)]
    },
    figure: |[saccade, blink, count]| (2.0 * saccade.kappa() + blink.kappa() + count.f1()) / 4.0,
};

pub const FIXATIONS: Objective = Objective {
    tally: |recording| {
        let found = recording.fixations();
        let by_sample = samples(recording, &found, FIXATION, |_| true);
        [by_sample, events(recording, &found, FIXATION, 0.5), Tally::default()]
    },
    figure: |[by_sample, count, _]| (2.0 * by_sample.kappa() + count.f1()) / 3.0,
};

fn ranges(recording: &Recording, found: &[Found], label: u8) -> Vec<Range<usize>> {
    found.iter().filter(|it| it.0 == label).map(|it| recording.between(it.1)).collect()
}

fn samples(
    recording: &Recording,
    found: &[Found],
    label: u8,
    counts: impl Fn(usize) -> bool,
) -> Tally {
    let count = |range: Range<usize>| {
        let coded = |at: usize| recording.labels[at].iter().filter(|&&it| it == label).count();
        let sums =
            range.filter(|&at| counts(at)).fold((0, 0), |sum, at| (sum.0 + 2, sum.1 + coded(at)));
        (sums.0 as f64, sums.1 as f64)
    };
    let (all, coded) = count(0..recording.samples.len());
    let each = ranges(recording, found, label).into_iter().map(count);
    let (found, both) = each.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    Tally { all, coded, found, both }
}

/// Two events match, one to one, if they share a sample and at least `overlap` of their union.
fn events(recording: &Recording, found: &[Found], label: u8, overlap: f64) -> Tally {
    let (found, mut tally) = (ranges(recording, found, label), Tally::default());
    for coder in 0..2 {
        let (mut start, mut unmatched) = (0, &found[..]);
        tally.found += found.len() as f64;
        for run in recording.labels.chunk_by(|a, b| a[coder] == b[coder]) {
            let coded = start..start + run.len();
            start = coded.end;
            if run[0][coder] != label {
                continue;
            }
            tally.coded += 1.0;
            let matches = |it: &Range<usize>| {
                let shared = it.end.min(coded.end).saturating_sub(it.start.max(coded.start));
                shared > 0 && shared as f64 >= overlap * (it.len() + coded.len() - shared) as f64
            };
            if let Some(at) =
                unmatched.iter().take_while(|it| it.start < coded.end).position(matches)
            {
                (tally.both, unmatched) = (tally.both + 1.0, &unmatched[at + 1..]);
            }
        }
    }
    tally
}
