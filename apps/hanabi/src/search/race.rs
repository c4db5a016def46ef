//! Tries every legal move on the same deals, and drops each as soon as it is clearly behind.

use std::time::Instant;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use rayon::prelude::*;
use tacit_core::hanabi::{BuiltIn, Card, Game, Move, Scoring, View, play_out, play_turn};

use super::Budget;
use super::hands::Hands;

/// The deals of the first round. Later rounds add half as many again as there have been.
const FIRST_ROUND: usize = 24;
/// A round under a time budget has at most this many rollouts a thread, to end near the deadline.
const TIMED_ROUND: usize = 400;
/// A move is dropped when it trails the leader by this many standard errors.
const BEHIND: f64 = 2.0;
/// The standard errors by which a move must beat the usual one.
const AHEAD: f64 = 0.8;
/// The points by which it must do so, for each unit of doubt in the model of the partner.
const MARGIN_PER_DOUBT: f64 = 4.0;

pub(super) struct Race<'a> {
    pub view: &'a View,
    pub hands: &'a Hands,
    pub agents: Vec<BuiltIn>,
    pub doubt: f64,
    pub seed: u64,
}

/// A move and its score in each deal so far.
struct Candidate {
    action: Move,
    scores: Vec<u8>,
}

impl Candidate {
    /// The mean by which this move beats `other` on the same deals, and its standard error.
    fn lead_over(&self, other: &Self) -> (f64, f64) {
        let leads =
            self.scores.iter().zip(&other.scores).map(|(&a, &b)| f64::from(a) - f64::from(b));
        let (sum, squares) =
            leads.fold((0.0, 0.0), |(sum, squares), lead| (sum + lead, squares + lead * lead));
        let deals = self.scores.len().max(1) as f64;
        // One more point of spread, so that a few deals that all agree do not pass for certainty.
        (sum / deals, (squares - sum * sum / deals + 1.0).sqrt() / deals)
    }

    fn total(&self) -> u64 {
        self.scores.iter().map(|&score| u64::from(score)).sum()
    }
}

impl Race<'_> {
    /// A move that is better than `usual`, with its lead in points, if one is found.
    pub fn run(&self, usual: Move, budget: Budget, started: Instant) -> Option<(Move, f64)> {
        let others = self.view.legal_moves().into_iter().filter(|&action| action != usual);
        let candidate = |action| Candidate { action, scores: Vec::new() };
        // The usual move stays first and is never dropped, since the others are measured against it.
        let mut candidates: Vec<Candidate> =
            [usual].into_iter().chain(others).map(candidate).collect();
        let (mut deals, mut spent) = (0, 0);
        while candidates.len() > 1 {
            let affordable = match budget {
                Budget::Rollouts(rollouts) => rollouts as usize - spent,
                Budget::Time(time) if started.elapsed() >= time => 0,
                Budget::Time(_) => TIMED_ROUND * rayon::current_num_threads(),
            };
            let round = (deals / 2).max(FIRST_ROUND).min(affordable / candidates.len());
            if round == 0 {
                break;
            }
            let play = |deal| self.scores(deal as u64, &candidates);
            let results: Option<Vec<_>> =
                (deals..deals + round).into_par_iter().map(play).collect();
            for scores in results? {
                candidates
                    .iter_mut()
                    .zip(scores)
                    .for_each(|(candidate, score)| candidate.scores.push(score));
            }
            deals += round;
            spent += round * candidates.len();
            if self.drop_stragglers(&mut candidates) {
                break;
            }
        }
        let leads = candidates[1..]
            .iter()
            .map(|candidate| (candidate.action, candidate.lead_over(&candidates[0])));
        let assured = |(lead, error): (f64, f64)| lead - AHEAD * error;
        let (action, best) = leads.max_by(|a, b| assured(a.1).total_cmp(&assured(b.1)))?;
        (assured(best) > self.margin()).then_some((action, best.0))
    }

    fn margin(&self) -> f64 {
        MARGIN_PER_DOUBT * self.doubt
    }

    /// Drops the moves that cannot win, and says whether the race is decided.
    fn drop_stragglers(&self, candidates: &mut Vec<Candidate>) -> bool {
        let leader =
            candidates.iter().max_by_key(|candidate| candidate.total()).unwrap_or(&candidates[0]);
        let could_win = |candidate: &Candidate| {
            let (lead, error) = candidate.lead_over(leader);
            let (gain, gain_error) = candidate.lead_over(&candidates[0]);
            lead + BEHIND * error >= 0.0 && gain + BEHIND * gain_error > self.margin() + 0.01
        };
        let kept: Vec<bool> = candidates.iter().map(could_win).collect();
        let mut kept = [true].into_iter().chain(kept.into_iter().skip(1));
        candidates.retain(|_| kept.next().unwrap_or(true));
        matches!(&candidates[..], [usual, last] if {
            let (lead, error) = last.lead_over(usual);
            lead - 2.0 * BEHIND * error > self.margin()
        })
    }

    /// The final score after each move, in the deal with this number.
    fn scores(&self, deal: u64, candidates: &[Candidate]) -> Option<Vec<u8>> {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(self.seed.wrapping_add(deal));
        let own = &self.hands.at(rng.random())[..self.view.own_facts().len()];
        let mut unseen = self.view.unseen();
        own.iter().for_each(|&card| _ = unseen.remove(card));
        let mut undrawn: Vec<Card> = unseen.cards().collect();
        undrawn.shuffle(&mut rng);
        let dealt = Game::supposing(self.view, own, &undrawn).ok()?;

        let mut agents = self.agents.clone();
        let play = |candidate: &Candidate| {
            let mut game = dealt;
            agents.copy_from_slice(&self.agents);
            play_turn(&mut game, &mut agents, candidate.action).ok()?;
            play_out(&mut game, &mut agents, &mut rng.clone()).ok()?;
            Some(game.table().score(Scoring::Zero))
        };
        candidates.iter().map(play).collect()
    }
}
