//! The odds on one of the agent's own cards, under each style of partner and under all together.

use super::notes::Notes;
use super::readings::Readings;
use super::steps::fraction;
use super::style::Style;
use super::style_odds::{SHARE_BITS, Shares};
use crate::hanabi::{Card, CardSet, Counts, Odds};

/// Steps against an identity, for a conventional partner: one that the notes rule out, one that
/// the partner would have spoken up about, and a useless one on a clued card.
const AGAINST_NOTES: i32 = -44;
const DOUBTED: i32 = -8;
const BAD_TOUCH: i32 = -5;
/// The same when the card is about to be played, which the partner would have stopped.
const UNFIXED_BAD_TOUCH: i32 = -20;

type PerOption = [u32; Card::COUNT];

/// The identities that the facts leave open for one card, listed once for every style to weigh.
pub(super) struct Guess<'a> {
    notes: &'a Notes,
    readings: &'a Readings,
    seat: u8,
    slot: u8,
    possible: CardSet,
    /// Each identity with its unseen copies. The first `len` are in use.
    options: [(Card, u8); Card::COUNT],
    len: usize,
}

impl<'a> Guess<'a> {
    pub fn new(
        (notes, readings): (&'a Notes, &'a Readings),
        (seat, slot): (u8, u8),
        (possible, unseen): (CardSet, Counts),
    ) -> Self {
        let mut options = [(Card::default(), 0); Card::COUNT];
        for (option, card) in options.iter_mut().zip(possible.iter()) {
            *option = (card, unseen.of(card));
        }
        Self { notes, readings, seat, slot, possible, options, len: possible.len().into() }
    }

    /// The weight of `card`, and that of all identities, if every clue came from this style.
    pub fn share_of(&self, card: Card, style: Style) -> (u32, u32) {
        let mut weights = [0; Card::COUNT];
        let total = self.weigh(style, &mut weights);
        let place = self.options[..self.len].iter().position(|option| option.0 == card);
        (place.map_or(0, |place| weights[place]), total)
    }

    /// The odds under each style, mixed by its share. Every possible identity keeps some weight.
    pub fn odds(&self, mut shares: Shares) -> Odds {
        // These two give the same clues.
        shares[Style::Eager as usize] += core::mem::take(&mut shares[Style::Careful as usize]);
        let (mut mixed, mut weights) = ([1; Card::COUNT], [0; Card::COUNT]);
        for (style, share) in Style::ALL.into_iter().zip(shares).filter(|&(_, share)| share > 0) {
            let scale = (share << (31 - SHARE_BITS)) / self.weigh(style, &mut weights).max(1);
            for (mixed, weight) in mixed.iter_mut().zip(&weights).take(self.len) {
                *mixed += (weight * scale.max(1)) >> 7;
            }
        }
        let mut mixed = mixed.into_iter();
        Odds::from_fn(self.possible, |_| mixed.next().unwrap_or(0))
    }

    /// Fills in the weight of each option, and returns their sum.
    fn weigh(&self, style: Style, weights: &mut PerOption) -> u32 {
        let options = &self.options[..self.len];
        let mut steps = [0_i8; Card::COUNT];
        let (hand, slot) = (self.notes.hand(self.seat), usize::from(self.slot));
        if let Some(read) = self.readings.weights(style, self.slot) {
            steps
                .iter_mut()
                .zip(options)
                .for_each(|(steps, (card, _))| *steps = read[card.index()]);
        } else if let (Style::Conventional, Some(&note)) = (style, hand.cards.get(slot)) {
            let scene = &self.notes.scene;
            let bad = if hand.clued.contains(self.slot) { scene.useless } else { CardSet::EMPTY };
            let about_to_play = !bad.is_empty() && hand.plan(scene).plays.contains(self.slot);
            let bad_touch = if about_to_play { UNFIXED_BAD_TOUCH } else { BAD_TOUCH };
            for (steps, &(card, _)) in steps.iter_mut().zip(options) {
                let is = |set: CardSet| i32::from(set.contains(card));
                *steps = (AGAINST_NOTES * is(!note)
                    + DOUBTED * is(self.notes.doubted[slot])
                    + bad_touch * is(bad)) as i8;
            }
        }
        let top = steps[..self.len].iter().copied().max().map_or(0, i32::from);
        let mut total = 0;
        for ((weight, &steps), &(_, copies)) in weights.iter_mut().zip(&steps).zip(options) {
            *weight = u32::from(copies) * fraction(i32::from(steps) - top);
            total += *weight;
        }
        total
    }
}
