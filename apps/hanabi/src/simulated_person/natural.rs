//! The looks of a person who does not signal, and only looks at the moves that it weighs.
//!
//! The numbers are those of 30 people who each made about 100 choices among three foods, as
//! `docs/hanabi-gaze.md` gives them. What a look at a move falls on is an assumption, since nobody
//! has recorded it.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use tacit_core::hanabi::gaze::Place;
use tacit_core::hanabi::{Card, Decision, Move, Novice, View};

use super::script::{Look, Script, Span, meant_card};

/// The standard deviation, between people, of the logarithm of their median look.
const PACE_SPREAD: f64 = 0.34;
/// Over all people the spreads are 0.87 and 0.75, of which [`PACE_SPREAD`] is a part.
const AT_CHOSEN: Span = (379.0, 0.80);
const AT_ANOTHER: Span = (319.0, 0.67);
/// The looks in a decision: 2, 4 and 7 at 10%, 50% and 90%.
const LOOKS: Span = (4.0, 0.48);
const OPTIONS: usize = 3;
/// Assumed: how often a look at a card is followed by a check of the stacks or the discards, and
/// how many looks about the table come before the weighing.
const CHECK_CHANCE: f64 = 0.25;
const SURVEY_LOOKS: std::ops::RangeInclusive<u32> = 1..=5;

/// How one person differs from the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    /// A factor on the length of every look.
    pub pace: f64,
    /// How often the last look is at the move that is then made.
    pub last_look: f64,
}

impl Manner {
    pub fn draw(rng: &mut impl Rng) -> Self {
        let [pace, last_look]: [f64; 2] = [(); 2].map(|()| rng.sample(StandardNormal));
        // The 30 people lie between 41% and 97%, which is about four standard deviations.
        Self {
            pace: (PACE_SPREAD * pace).exp(),
            last_look: (0.72 + 0.137 * last_look).clamp(0.41, 0.97),
        }
    }

    fn span(self, is_chosen: bool) -> Span {
        let (median_ms, spread) = if is_chosen { AT_CHOSEN } else { AT_ANOTHER };
        (median_ms * self.pace, spread)
    }

    /// The looks of one decision among `options`, of which the first is chosen.
    pub fn order(self, options: usize, rng: &mut impl Rng) -> Vec<(usize, Span)> {
        let count = (LOOKS.0 * (LOOKS.1 * rng.sample::<f64, _>(StandardNormal)).exp()).round();
        let but = |option: usize, rng: &mut _| (0..options).filter(|&it| it != option).choose(rng);
        let last = if rng.random_bool(self.last_look) { None } else { but(0, rng) };
        let backwards = std::iter::successors(Some(last.unwrap_or(0)), |&next| but(next, rng));
        let mut order: Vec<_> = backwards.take((count as usize).max(2)).collect();
        // Nobody makes a move that they have not looked at.
        if !order.contains(&0) {
            order.pop();
            order.push(0);
        }
        order.iter().rev().map(|&option| (option, self.span(option == 0))).collect()
    }
}

/// A move as the eyes meet it: the card that it is about, and what the person takes that to be.
#[derive(Clone, Copy)]
struct Weighed {
    place: Place,
    card: Card,
}

impl<R: Rng> Script<'_, R> {
    /// `novice` has followed the game in the person's seat, and says which other moves they weigh.
    pub fn naturally(mut self, decision: &Decision, novice: &Novice, manner: Manner) -> Vec<Look> {
        for _ in 0..self.rng.random_range(SURVEY_LOOKS) {
            self.stray_for(manner.span(false));
        }
        let options = self.weighed(decision, novice);
        for (option, span) in manner.order(options.len(), self.rng) {
            let Weighed { place, card } = options[option];
            self.look(place, span);
            if self.rng.random_bool(CHECK_CHANCE) {
                // The stack says whether a card is playable; if not, the discards say whether it can go.
                let goes_on = !self.view.table().playable().contains(card) && self.rng.random();
                let check = if goes_on { Place::Discard(card) } else { Place::Stack(card.suit()) };
                self.look(check, manner.span(false));
            }
        }
        self.finish()
    }

    /// The move that is made, then others about other cards, drawn as real players would make them.
    fn weighed(&mut self, decision: &Decision, novice: &Novice) -> Vec<Weighed> {
        let view = self.view;
        let mut options = vec![self.option(decision)];
        let mut others = novice.chances(view).to_vec();
        while options.len() < OPTIONS {
            let Ok(&(action, _)) = others.choose_weighted(self.rng, |it| it.1 + 1) else { break };
            others.retain(|it| it.0 != action);
            let option = self.option(&Decision::new(action, Novice::reason(view, action)));
            if options.iter().all(|it| it.place != option.place) {
                options.push(option);
            }
        }
        options
    }

    fn option(&mut self, decision: &Decision) -> Weighed {
        let view: &View = self.view;
        match decision.action {
            Move::Play(slot) | Move::Discard(slot) => {
                let card = view.possible(slot).iter().choose(self.rng).unwrap_or_default();
                Weighed { place: Place::PersonCard(slot), card }
            }
            Move::Clue { to, clue } => {
                let (hand, touched) = (view.hand(to), clue.touches(view.hand(to)).iter());
                let is_meant =
                    |&slot: &u8| Some(hand[usize::from(slot)]) == meant_card(decision.reason);
                let slot = touched.clone().rfind(is_meant).or_else(|| touched.choose(self.rng));
                let slot = slot.expect("a legal clue touches a card");
                // The layout has one other hand, and to the reader a third is so much furniture.
                let place =
                    if to == self.agent { Place::AgentCard(slot) } else { Place::Control(slot) };
                Weighed { place, card: hand[usize::from(slot)] }
            }
        }
    }
}
