//! The rounds of one session, before their order is balanced.

use std::collections::HashMap;
use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Player, Random, Round};
use crate::plan::{Condition, Game, Plan};

const MAX_ROUNDS: usize = 500;

/// Splits `total` into the fewest parts of at most `largest`, as evenly as can be.
fn even_sizes(total: usize, largest: usize) -> Vec<usize> {
    let parts = total.div_ceil(largest);
    (0..parts).map(|part| (total + parts - 1 - part) / parts).collect()
}

/// The sizes of the sessions of one condition.
pub(super) fn session_sizes(plan: &Plan, people: usize) -> Vec<usize> {
    let largest = plan.procedure.session_size;
    let even = even_sizes(people, largest);
    let odd = plan.matches.human_opponents.filter(|wanted| people > 0 && wanted % 2 == 1);
    let Some(wanted) = odd else { return even };
    // An odd number of opponents each works out only in an even session, so people may go in pairs.
    let pairs = even_sizes(people.div_ceil(2), largest / 2);
    let mut paired: Vec<usize> = pairs.into_iter().map(|pairs| 2 * pairs).collect();
    paired[0] -= people % 2;
    // But not if that makes sessions too small to hold so many opponents.
    let meetings = |sizes: &[usize]| -> usize {
        let of = |size: usize| match wanted < size - 1 {
            true => size / 2 * wanted,
            false => size * (size - 1) / 2,
        };
        sizes.iter().copied().map(of).sum()
    };
    if meetings(&paired) > meetings(&even) { paired } else { even }
}

pub(super) fn draw(
    plan: &Plan,
    condition: &Condition,
    places: Range<usize>,
    rng: &mut Random,
) -> Vec<Round> {
    let mut people: Vec<Player> = places.map(Player::Person).collect();
    let mut bots = Player::opponents(plan, condition);
    people.shuffle(rng);
    bots.shuffle(rng);
    let matches = &plan.matches;
    let mut rounds = if matches.seats == 2 {
        let everyone = if matches.game == Game::Clips { 0 } else { people.len() - 1 };
        let humans = matches.human_opponents.unwrap_or(everyone).min(everyone);
        duels(&people, &bots.repeat(matches.repeats), humans)
    } else {
        let usual = if bots.is_empty() { matches.seats } else { matches.seats / 2 };
        let together = condition.people_per_match.unwrap_or(usual);
        Parties { bots, seats: matches.seats, met: HashMap::new() }.rounds(
            people,
            together,
            matches.rounds,
            rng,
        )
    };
    rounds.retain(|round| !round.is_empty());
    rounds.shuffle(rng);
    rounds
}

/// Everyone meets every bot, and `humans` other people.
fn duels(people: &[Player], bots: &[Player], humans: usize) -> Vec<Round> {
    let count = people.len();
    // The circle method. In an odd group, the one who would meet the missing person meets a bot.
    let circle = count - 1 + count % 2;
    let whole_circle = humans > 0 && humans + 1 == count;
    let mut rounds = Vec::new();
    let mut left: Vec<Vec<Player>> = vec![bots.to_vec(); count];
    for turn in 0..if whole_circle { circle } else { humans } {
        let pair =
            |step| vec![people[(turn + step) % circle], people[(turn + circle - step) % circle]];
        let mut round: Round = (1..=circle / 2).map(pair).collect();
        let spare = match people.get(circle) {
            Some(&last) => Some(last),
            None if whole_circle => left[turn].pop(),
            None => bots.iter().cycle().nth(turn).copied(),
        };
        round.extend(spare.map(|spare| vec![people[turn], spare]));
        rounds.push(round);
    }
    for turn in 0..left[0].len() {
        let duel = |at: usize| vec![people[at], left[at][(turn + at) % left[at].len()]];
        rounds.push((0..count).map(duel).collect());
    }
    rounds
}

/// Matches of more than two seats, in which players meet those whom they have met least.
struct Parties {
    bots: Vec<Player>,
    seats: usize,
    met: HashMap<(Player, Player), u32>,
}

impl Parties {
    fn rounds(
        &mut self,
        people: Vec<Player>,
        together: usize,
        wanted: Option<usize>,
        rng: &mut Random,
    ) -> Vec<Round> {
        let sizes = even_sizes(people.len(), together);
        let mut due = Vec::new();
        if sizes[0] > 1 {
            due.extend(&people);
        }
        if sizes[0] < self.seats {
            due.extend(self.bots.clone());
        }
        let mut rounds = Vec::new();
        while rounds.len() < wanted.unwrap_or(MAX_ROUNDS) {
            let mut round = self.split(people.clone(), &sizes, rng);
            round.iter_mut().for_each(|party| self.fill(party));
            round.retain(|party| party.len() > 1);
            for pair in round.iter().flat_map(|party| pairs(party, party)) {
                *self.met.entry(pair).or_default() += 1;
            }
            rounds.push(round);
            if wanted.is_none() && pairs(&people, &due).all(|pair| self.met.contains_key(&pair)) {
                break;
            }
        }
        rounds
    }

    /// How well these players know each other. A first meeting counts far more than a later one.
    fn familiarity(&self, some: &[Player], others: &[Player]) -> u32 {
        pairs(some, others).filter_map(|pair| self.met.get(&pair)).map(|times| 1000 + times).sum()
    }

    fn split(&self, mut people: Vec<Player>, sizes: &[usize], rng: &mut Random) -> Round {
        people.shuffle(rng);
        let tries = 20 * people.len();
        let mut people = people.into_iter();
        let mut round: Round =
            sizes.iter().map(|&size| people.by_ref().take(size).collect()).collect();
        for _ in 0..tries {
            let [a, b] = [(); 2].map(|()| rng.random_range(0..round.len()));
            let Ok([a, b]) = round.get_disjoint_mut([a, b]) else { continue };
            let (i, j) = (rng.random_range(0..a.len()), rng.random_range(0..b.len()));
            let cost = |a: &[Player], b: &[Player]| {
                self.familiarity(&a[i..=i], a) + self.familiarity(&b[j..=j], b)
            };
            let before = cost(a, b);
            std::mem::swap(&mut a[i], &mut b[j]);
            if cost(a, b) > before {
                std::mem::swap(&mut a[i], &mut b[j]);
            }
        }
        round
    }

    fn fill(&self, party: &mut Vec<Player>) {
        let mut bots = self.bots.clone();
        bots.sort_by_cached_key(|&bot| self.familiarity(party, &[bot]));
        party.extend(bots.iter().cycle().take(self.seats - party.len()));
    }
}

/// Each person among `some`, with each of the `others`.
fn pairs(some: &[Player], others: &[Player]) -> impl Iterator<Item = (Player, Player)> {
    let people = some.iter().filter(|player| player.place().is_some());
    people.flat_map(|&one| others.iter().map(move |&other| (one, other))).filter(|(a, b)| a != b)
}
