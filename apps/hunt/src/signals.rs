//! What each pattern of movement says, and what the partner does about it.
//!
//! Only turns on which the partner does not see the target are counted, since only then has it
//! anything to learn from the mover.

use std::collections::BTreeMap;

use serde::Serialize;
use tacit_core::hunt::{Action, Game, Hunter, Offset, Policy, Rules};

use super::evaluate::{Player, Scramble, Trial};
use super::information::{conditional_entropy, entropy, merge, mutual_information};

/// The four moves and a stay, which is also how talking looks.
const MOVES: usize = 5;

/// How many moves make a pattern: as many as a hunter remembers, but two or three.
pub(super) fn pattern_length(rules: &Rules) -> usize {
    rules.settings().history.clamp(2, 3) as usize
}

/// One run of moves, and what went with it.
#[derive(Clone, Debug, Serialize)]
pub struct Pattern {
    /// The oldest first.
    pub moves: Vec<Action>,
    pub count: u64,
    /// Its share of the counted turns.
    pub share: f64,
    /// How often the mover sees the target as it ends.
    pub sees_target: f64,
    /// How often the partner's next move brings it nearer to the mover.
    pub partner_approaches: f64,
    /// The same, on the turns when the mover does see the target.
    pub partner_comes: f64,
    /// The partner's most common next move, and how often it makes it.
    pub partner_move: Action,
    pub partner_move_share: f64,
}

/// The signals of one hunter.
#[derive(Clone, Debug, Serialize)]
pub struct Signals {
    /// The most common first. Patterns that never occurred are left out.
    pub patterns: Vec<Pattern>,
    /// How often the mover sees the target, whatever it does.
    pub sees_target: f64,
    /// What there is to know about whether it does, in bits.
    pub bits_to_know: f64,
    /// What its pattern says about that.
    pub bits: f64,
    /// What its offset from the partner says, which needs no history.
    pub offset_bits: f64,
    /// What the pattern says that the offset does not.
    pub bits_beyond_offset: f64,
    /// What the pattern says about where in its view the target is, when it sees it.
    pub place_bits: f64,
    /// The entropy of its patterns while it does not see the target: how erratic its search is.
    pub search_entropy: f64,
}

impl Signals {
    /// Plays a trial, and reads the signals of each hunter in patterns of `length` moves: 2 to 4.
    pub fn read(policy: Policy, trial: Trial, length: usize, progress: impl Fn()) -> [Self; 2] {
        let player = Player::new(policy, trial, Scramble::Off);
        Self::watch(policy.rules(), trial.episodes, length, |episode, watch| {
            player.play(episode, watch);
            progress();
        })
    }

    /// The same for any episodes. `play` shows the start and every turn of one to its second argument.
    pub fn watch(
        rules: &Rules,
        episodes: u64,
        length: usize,
        play: impl Fn(u64, &mut dyn FnMut(&Game)),
    ) -> [Self; 2] {
        let mut counters = Hunter::BOTH.map(|mover| Counter::new(rules, mover, length));
        for episode in 0..episodes {
            let mut before = None;
            play(episode, &mut |game| {
                if let Some(before) = before.replace(*game) {
                    counters.iter_mut().for_each(|counter| counter.add(&before, game));
                }
            });
        }
        counters.map(|counter| counter.signals())
    }

    /// Of the turns on which the mover sees the target (or does not), the share whose last two
    /// moves pass `test`.
    pub fn share_while(&self, seeing: bool, test: impl Fn(Action, Action) -> bool) -> f64 {
        let (mut passed, mut all) = (0.0, 0.0);
        for Pattern { moves, share, sees_target, .. } in &self.patterns {
            let weight = share * if seeing { *sees_target } else { 1.0 - sees_target };
            all += weight;
            passed += weight * f64::from(test(moves[moves.len() - 2], moves[moves.len() - 1]));
        }
        if all > 0.0 { passed / all } else { 0.0 }
    }
}

#[derive(Clone, Copy, Default)]
struct Replies {
    approaches: u64,
    comes: u64,
    moves: [u64; MOVES],
}

struct Counter {
    mover: Hunter,
    length: usize,
    size: i32,
    /// The mover's latest pattern, as digits with the latest move lowest.
    pattern: usize,
    /// Whether the mover saw the target, by its offset and then its pattern.
    sight: Vec<[u64; 2]>,
    replies: Vec<Replies>,
    /// How often each pattern went with each offset of a target that the mover saw.
    places: BTreeMap<(usize, [i8; 2]), u64>,
}

fn seen_move(game: &Game, hunter: Hunter) -> usize {
    game.last_action(hunter).min(Action::Stay) as usize
}

fn action(index: usize) -> Action {
    Action::from_index((index % MOVES) as u32).unwrap_or(Action::Stay)
}

impl Counter {
    fn new(rules: &Rules, mover: Hunter, length: usize) -> Self {
        let (length, size) = (length.clamp(2, 4), rules.settings().size as i32);
        let replies = vec![Replies::default(); MOVES.pow(length as u32)];
        let sight = vec![[0; 2]; replies.len() * (size * size) as usize];
        Self { mover, length, size, pattern: 0, sight, replies, places: BTreeMap::new() }
    }

    fn add(&mut self, before: &Game, after: &Game) {
        let (mover, partner, patterns) = (self.mover, self.mover.partner(), self.replies.len());
        let view = before.observe(partner);
        if before.turn() as usize >= self.length && view.target.is_none() {
            let [x, y] =
                [view.partner.dx, view.partner.dy].map(|d| i32::from(d).rem_euclid(self.size));
            let seen = before.observe(mover).target;
            if let Some(Offset { dx, dy }) = seen {
                *self.places.entry((self.pattern, [dx, dy])).or_default() += 1;
            }
            self.sight[(y * self.size + x) as usize * patterns + self.pattern]
                [usize::from(seen.is_some())] += 1;
            let apart = after.offset(after.hunter(partner), before.hunter(mover));
            let replies = &mut self.replies[self.pattern];
            let is_nearer = apart.steps() < view.partner.steps();
            replies.approaches += u64::from(is_nearer);
            replies.comes += u64::from(is_nearer && seen.is_some());
            replies.moves[seen_move(after, partner)] += 1;
        }
        self.pattern = (self.pattern * MOVES + seen_move(after, mover)) % patterns;
    }

    fn signals(&self) -> Signals {
        let count = self.replies.len();
        let by_pattern = merge(&self.sight, count, |sign| sign % count);
        let by_offset = merge(&self.sight, self.sight.len() / count, |sign| sign / count);
        let overall = merge(&by_pattern, 1, |_| 0);
        let total = (overall[0][0] + overall[0][1]).max(1) as f64;
        let mut patterns: Vec<_> =
            (0..count).filter_map(|code| self.pattern(code, by_pattern[code], total)).collect();
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.count));
        let bits_to_know = conditional_entropy(&overall);
        Signals {
            patterns,
            sees_target: overall[0][1] as f64 / total,
            bits_to_know,
            bits: (bits_to_know - conditional_entropy(&by_pattern)).max(0.0),
            offset_bits: (bits_to_know - conditional_entropy(&by_offset)).max(0.0),
            bits_beyond_offset: (conditional_entropy(&by_offset)
                - conditional_entropy(&self.sight))
            .max(0.0),
            place_bits: mutual_information(&self.places),
            search_entropy: entropy(by_pattern.iter().map(|[blind, _]| *blind)),
        }
    }

    fn pattern(&self, code: usize, [blind, seeing]: [u64; 2], total: f64) -> Option<Pattern> {
        let (count, replies) = (blind + seeing, self.replies[code]);
        let (reply, times) = replies.moves.into_iter().enumerate().max_by_key(|&(_, n)| n)?;
        (count > 0).then(|| Pattern {
            moves: (0..self.length as u32).rev().map(|age| action(code / MOVES.pow(age))).collect(),
            count,
            share: count as f64 / total,
            sees_target: seeing as f64 / count as f64,
            partner_approaches: replies.approaches as f64 / count as f64,
            partner_comes: replies.comes as f64 / seeing.max(1) as f64,
            partner_move: action(reply),
            partner_move_share: times as f64 / count as f64,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Down, Left, Up};
    use tacit_core::hunt::{Cell, Settings, episode_rng};

    #[test]
    fn a_scripted_signal_and_its_reply_are_read_back() {
        let rules = Rules::new(Settings::default()).unwrap();
        let hunters = [Cell { x: 2, y: 2 }, Cell { x: 9, y: 9 }];
        let mut game = Game::placed(&rules, hunters, Cell { x: 1, y: 1 }).unwrap();
        let mut counter = Counter::new(&rules, Hunter::First, 2);
        for actions in [[Up, Action::Stay], [Down, Action::Stay], [Up, Left]] {
            let before = game;
            game.step(actions, &mut episode_rng(0, 0));
            counter.add(&before, &game);
        }
        let signals = counter.signals();
        let [only] = &signals.patterns[..] else { panic!("{signals:?}") };
        assert_eq!((&only.moves[..], only.partner_move), (&[Up, Down][..], Left));
        assert_eq!((only.sees_target, only.partner_approaches), (1.0, 1.0));
    }
}
