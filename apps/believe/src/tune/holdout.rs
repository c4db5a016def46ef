//! Keeping some humans from a search, to test its result against.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Error, Trace, Traces};

/// The humans for the search, and those held out: whole matches, or else whole subjects.
pub(super) fn split(
    humans: &Traces,
    share: f64,
    seed: u64,
) -> Result<(Traces, Option<Traces>), Error> {
    if share == 0.0 {
        return Ok((humans.clone(), None));
    }
    let by_match = humans.all.iter().all(|trace| trace.game.is_some());
    let group = |trace: &Trace| {
        trace.game.clone().filter(|_| by_match).unwrap_or_else(|| trace.who().into())
    };
    let mut groups = Vec::from_iter(humans.all.iter().map(group).collect::<BTreeSet<_>>());
    groups.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    groups.truncate((groups.len() as f64 * share).round() as usize);
    let held = BTreeSet::from_iter(groups);
    let [seen, unseen] = [false, true].map(|is_held| {
        let mut side = humans.clone();
        side.all.retain(|trace| held.contains(&group(trace)) == is_held);
        side
    });
    if [&seen, &unseen].iter().any(|side| side.all.iter().all(|one| one.who() == side.all[0].who()))
    {
        return Err(Error::unusable(
            &humans.path,
            "--holdout must leave at least two people on each side",
        ));
    }
    Ok((seen, Some(unseen)))
}
