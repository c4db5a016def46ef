//! Which numbers are fitted to what.

use std::mem::offset_of;

use tacit_core::hanabi::tuning::{GROUPS, Giver, SIGNS, Trial, Values};
use tacit_core::hanabi::{Agent, AgentKind, Outcome, Partner};

use super::climb::{Part, climb, step_by_step};
use super::tables::Seating::{self, Beginners, Beside, BesideHinted, Experts, Fluent, Tacits};
use super::tables::{Company, Recorded, follow};

/// The share of Conventional's signs that are taken from people, who keep no convention perfectly.
const SLIPS: f64 = 0.15;
/// How much of a sign's weight counts. One player's signs are not independent of each other.
const HEED: f64 = 0.75;

/// The numbers of one field of `Values`, and the least nudge for them.
macro_rules! part {
    ($values:ident.$field:ident, $least_nudge:expr) => {{
        let first = offset_of!(Values, $field) / 4;
        Part { places: first..first + size_of_val(&$values.$field) / 4, least_nudge: $least_nudge }
    }};
}

/// One of the givers.
fn giver(index: usize) -> Part {
    let (first, len) = (offset_of!(Values, givers) / 4, size_of::<Giver>() / 4);
    Part { places: first + index * len..first + (index + 1) * len, least_nudge: 1.5 }
}

/// Climbs the score over about `games` games, at tables drawn from `seatings` that play `together`.
fn for_score(
    values: &Values,
    parts: &[Part],
    (seatings, together): (&[Seating], u64),
    (games, seed): (u64, u64),
) -> Values {
    climb(values, parts, (games.div_ceil(2 * together), seed), |values, seed| {
        Company::new(seatings[(seed >> 32) as usize % seatings.len()], values).play(together, seed)
    })
}

pub fn expert(values: &Values, effort: (u64, u64)) -> Values {
    let seatings = [2, 2, 2, 2, 3, 3, 4, 5].map(Experts);
    for_score(
        values,
        &[part!(values.expert, 5.0), part!(values.subtle, 5.0)],
        (&seatings, 4),
        effort,
    )
}

pub fn conventional(values: &Values, effort: (u64, u64)) -> Values {
    let seatings = [
        Tacits(2),
        Tacits(2),
        Tacits(2),
        Tacits(3),
        Tacits(3),
        Fluent(3),
        Tacits(4),
        Beginners(2),
        Beginners(2),
        Beginners(3),
    ];
    let parts = [part!(values.trusting, 8.0), part!(values.conventional, 8.0)];
    for_score(values, &parts, (&seatings, 5), effort)
}

pub fn people(values: &Values, effort: (u64, u64)) -> Values {
    let mut seatings = vec![Beside(AgentKind::Novice, 2); 8];
    seatings.extend([AgentKind::Outer, AgentKind::Full].map(|kind| Beside(kind, 2)));
    // The first turns with anyone are wary ones.
    seatings.push(Beginners(2));
    for_score(
        values,
        &[part!(values.wary, 12.0), part!(values.guesser, 10.0)],
        (&seatings, 3),
        effort,
    )
}

pub fn published(values: &Values, effort: (u64, u64)) -> Values {
    use AgentKind::{Full, Intentional, Internal, Outer};
    let seatings = [Internal, Outer, Intentional, Full, Full].map(|kind| Beside(kind, 2));
    let parts = [part!(values.literal, 8.0), part!(values.eager, 8.0), giver(1), giver(2)];
    for_score(values, &parts, (&seatings, 4), effort)
}

/// Fits the intuitive giver, so that the agent's odds on its clued cards being playable, after each
/// of a person's moves, are as near the truth as can be.
pub fn reading(values: &Values, recorded: &[Recorded]) -> Values {
    let likelihood = |values: &Values, game| {
        let mut likelihood = 0.0;
        let mut agent = Trial::new(Partner::tacit(), values);
        follow(game, &mut agent, |agent, game| {
            let (view, playable) = (game.view(0), game.table().playable());
            let is_clue = matches!(
                view.table().last_event().map(|it| it.outcome),
                Some(Outcome::Clued { .. })
            );
            for ((slot, facts), &card) in (0..).zip(view.own_facts()).zip(game.hand(0)) {
                if facts.is_clued() && facts.possible().intersects(playable) {
                    let odds = agent.odds(&view, slot);
                    let truth = if playable.contains(card) { playable } else { !playable };
                    let chance = f64::from(odds.among(truth)) / f64::from(odds.total());
                    // Most plays are decided straight after a clue.
                    likelihood += (chance + 0.01).ln() * if is_clue { 1.0 } else { 0.5 };
                }
            }
        });
        likelihood
    };
    step_by_step(values, giver(0).places, 0.5, |values| {
        recorded.iter().map(|game| likelihood(values, game)).sum()
    })
}

/// Counts how often each style shows each sign, in about `games` games in all.
pub fn signs(values: &Values, recorded: &[Recorded], (games, seed): (u64, u64)) -> Values {
    use AgentKind::{Full, Intentional, Internal, Novice, Outer, Random};
    let count = |seatings: &[Seating]| {
        let mut counts = [0.0; SIGNS];
        for group in 0..games.div_ceil(6 * 3) {
            let mut company = Company::new(seatings[group as usize % seatings.len()], values);
            company.play(3, seed.wrapping_add(3 * group));
            add(&mut counts, &company.trials[0]);
        }
        counts
    };
    let beside = |kind| [Beside(kind, 2), Beside(kind, 2), Beside(kind, 3)];
    // Only `novice` can show how people clue a third player. Elsewhere they outweigh it.
    let mut people = count(&beside(Novice)).map(|count| count / 8.0);
    for game in recorded {
        let mut agent = Trial::new(Partner::tacit(), values);
        follow(game, &mut agent, |_, _| {});
        add(&mut people, &agent);
    }
    let mut chances = [
        count(&[Tacits(2), Tacits(2), Tacits(3), Fluent(3), Fluent(3), Beginners(2), Beginners(3)]),
        people,
        count(&beside(Full)),
        count(&beside(Intentional)),
        count(&[&beside(Outer)[..], &beside(Internal), &[BesideHinted(Outer); 2]].concat()),
        count(&beside(Random)),
    ]
    .map(chances_in_groups);
    let people = chances[1];
    chances[0].iter_mut().zip(people).for_each(|(own, theirs)| *own += SLIPS * (theirs - *own));
    let mut values = *values;
    for (sign, steps) in values.signs.iter_mut().enumerate() {
        let best = chances.iter().map(|style| style[sign]).fold(0.0, f64::max);
        *steps = chances.map(|style| (4.0 * HEED * (style[sign] / best).log2()).round() as i32);
    }
    values
}

fn add(counts: &mut [f64; SIGNS], agent: &Trial<'_>) {
    counts.iter_mut().zip(agent.signs).for_each(|(count, more)| *count += f64::from(more));
}

/// Each sign's share of its group. None is taken to be impossible.
fn chances_in_groups(mut counts: [f64; SIGNS]) -> [f64; SIGNS] {
    let mut rest = &mut counts[..];
    for len in GROUPS {
        let (group, later) = rest.split_at_mut(len);
        let spare = 1.0 + group.iter().sum::<f64>() / 500.0;
        let total = group.iter().sum::<f64>() + spare * len as f64;
        group.iter_mut().for_each(|count| *count = (*count + spare) / total);
        rest = later;
    }
    counts
}
