//! The board's two hunting jobs: playing by its policy, and learning.

use serde::Serialize;
use tacit_core::format;
use tacit_core::hunt::{self, Game, Rules, Status, Tally, Trainer};
use tacit_core::learn::Settings;
use tacit_core::link::{self, EXPLORATION, Reply, Request, VALUES_AT_ONCE};
use tacit_hunt::Frozen;

use super::{Board, BoardError, nanoseconds, require_same, unexpected};

/// Few enough that a real board answers before the request is sent again.
const EPISODES_AT_ONCE: u32 = 20;
const RANDOM_EPISODES: u64 = 10_000;

#[derive(Debug, Serialize)]
pub struct Hunting {
    pub episodes: u64,
    pub success_rate: f64,
    pub mean_turns: f64,
    /// One hunter's observation and choice.
    pub ns_per_move: u64,
    /// The rules carrying out both moves.
    pub ns_per_world_step: u64,
}

/// The rates are the board's own over the last tenth of its episodes, while it still explores.
#[derive(Debug, Serialize)]
pub struct Learning {
    pub episodes: u64,
    pub success_rate: f64,
    pub mean_turns: f64,
    pub random_success_rate: f64,
    pub random_mean_turns: f64,
    pub table_bytes: usize,
    /// One hunter's choice, update and half of the world's step.
    pub ns_per_step: u64,
}

/// The first number and the size of each request's share.
fn batches(episodes: u32) -> impl Iterator<Item = (u32, u8)> {
    let firsts = (0..episodes).step_by(EPISODES_AT_ONCE as usize);
    firsts.map(move |first| (first, (episodes - first).min(EPISODES_AT_ONCE) as u8))
}

impl Board {
    /// Has the board hunt by its policy, of which `frozen` is the PC's copy.
    pub fn hunt(
        &mut self,
        frozen: &Frozen,
        seed: u64,
        episodes: u32,
        advance: impl Fn(u64),
    ) -> Result<Hunting, BoardError> {
        let held = self.status()?.policy_checksum;
        if held.is_some() && held != format::fingerprint(frozen.bytes()) {
            return Err(BoardError::OtherPolicy);
        }
        let (mut total, mut busy, mut world) = (Tally::default(), 0, 0);
        for (first, count) in batches(episodes) {
            let request = Request::Hunt { seed, first, episodes: count };
            let Reply::Hunted { tally, digest, ticks, world_ticks } = self.request(&request)?
            else {
                return Err(unexpected());
            };
            let ours = play(frozen, seed, first.into(), count.into());
            require_same((tally, digest), ours, || {
                format!("the {count} episodes from number {first}")
            })?;
            total += tally;
            world += u64::from(world_ticks);
            busy += u64::from(ticks);
            advance(count.into());
        }
        Ok(Hunting {
            episodes: total.episodes,
            success_rate: total.success_rate(),
            mean_turns: total.mean_turns(),
            ns_per_move: nanoseconds(busy, 2 * total.turns),
            ns_per_world_step: nanoseconds(world, total.turns),
        })
    }

    /// Has the board learn from nothing, and compares its whole table with the PC's.
    pub fn learn(
        &mut self,
        seed: u64,
        episodes: u32,
        advance: impl Fn(u64),
    ) -> Result<Learning, BoardError> {
        let mut trainer = Trainer::new(&Rules::SMALL, Settings::DEFAULT, seed);
        let mut table = vec![0; Rules::SMALL.table_len()];
        let (mut latest, mut busy) = (Tally::default(), 0);
        self.request(&Request::Learn { seed })?;
        for (first, count) in batches(episodes) {
            let Reply::Trained { tally, ticks } = self.request(&Request::Train(count))? else {
                return Err(unexpected());
            };
            let ours = trainer.train(&mut table, count.into());
            require_same(Ok(tally), ours, || format!("learning, from episode {first}"))?;
            if first + u32::from(count) > episodes - episodes.div_ceil(10) {
                latest += tally;
            }
            busy += u64::from(ticks);
            advance(count.into());
        }
        for (from, ours) in (0..).step_by(VALUES_AT_ONCE).zip(table.chunks(VALUES_AT_ONCE)) {
            let Reply::Values(theirs) = self.request(&Request::Table(from))? else {
                return Err(unexpected());
            };
            require_same(&theirs[..], ours, || format!("the learned table, from value {from}"))?;
        }
        let random = hunt::evaluate_random(&Rules::SMALL, seed, 0..RANDOM_EPISODES);
        Ok(Learning {
            episodes: episodes.into(),
            success_rate: latest.success_rate(),
            mean_turns: latest.mean_turns(),
            random_success_rate: random.success_rate(),
            random_mean_turns: random.mean_turns(),
            table_bytes: size_of_val(&table[..]),
            ns_per_step: nanoseconds(busy, 2 * trainer.tally().turns),
        })
    }
}

fn play(frozen: &Frozen, seed: u64, first: u64, count: u64) -> (Tally, u32) {
    let (policy, mut tally, mut digest) = (frozen.policy(), Tally::default(), 0);
    for episode in first..first + count {
        let mut rng = hunt::episode_rng(seed, episode);
        let mut game = Game::new(policy.rules(), &mut rng);
        while game.status() == Status::Hunting {
            policy.step(&mut game, EXPLORATION, &mut rng);
            digest = link::digest(digest, &game);
        }
        tally.record(&game);
    }
    (tally, digest)
}
