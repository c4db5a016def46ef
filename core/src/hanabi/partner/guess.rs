//! The odds on one of the agent's own cards, under each style of partner and under all together.

use super::Partner;
use super::steps::fraction;
use super::style::Style;
use super::style_odds::{SHARE_BITS, Shares};
use crate::hanabi::{Card, CardSet, Counts, Odds};

/// Steps against an identity, for a conventional partner: one that the notes rule out, one that
/// the partner would have spoken up about, one that takes a convention which the giver has not
/// shown, and on a clued card a useless one or one that is clued elsewhere.
const AGAINST_NOTES: i32 = -44;
const DOUBTED: i32 = -8;
const NOT_SHOWN: i32 = -16;
const BAD_TOUCH: i32 = -8;
const TWIN: i32 = -6;
/// A card that is no last copy, after a clue that would have had to be given if it were.
const NO_SAVE: i32 = -4;
/// A useless identity on a card that is about to be played, which a skilled partner would stop.
const UNFIXED_BAD_TOUCH: i32 = -20;
/// A style with a smaller share is left out.
pub(super) const NEGLIGIBLE: u16 = 1 << (SHARE_BITS - 7);

/// One card of the agent's, and what it takes to put odds on it.
pub(super) struct Guess<'a> {
    pub agent: &'a Partner,
    pub seat: u8,
    pub slot: u8,
    /// The seat that moves after the agent's.
    pub next: u8,
    /// What the facts leave open, and the copies that the agent cannot see.
    pub possible: CardSet,
    pub unseen: Counts,
    /// The cards that are clued in other hands.
    pub seen_clued: CardSet,
    pub is_planned: bool,
}

impl Guess<'_> {
    /// The odds under each style, mixed by its share. Every possible identity keeps some weight.
    pub fn odds(&self, mut shares: Shares) -> Odds {
        // These two give the same clues.
        shares[Style::Eager as usize] += core::mem::take(&mut shares[Style::Careful as usize]);
        let len = usize::from(self.possible.len());
        let (mut mixed, mut weights) = ([1; Card::COUNT], [0; Card::COUNT]);
        for (style, share) in Style::ALL.into_iter().zip(shares) {
            if share >= NEGLIGIBLE {
                // People can look more regular than they are, until they show a convention.
                let is_doubted =
                    style != Style::Intuitive && !self.agent.styles.may_ask_to_wait(self.next);
                let share = share >> u32::from(is_doubted);
                let total = self.weigh(style, &mut weights[..len]);
                let scale = ((u32::from(share) << (31 - SHARE_BITS)) / total.max(1)).max(1);
                for (mixed, weight) in mixed.iter_mut().zip(&weights[..len]) {
                    *mixed += (weight * scale) >> 7;
                }
            }
        }
        let mut mixed = mixed.into_iter();
        Odds::from_fn(self.possible, |_| mixed.next().unwrap_or(0))
    }

    /// Fills in the weight of each possible identity, and returns their sum.
    fn weigh(&self, style: Style, weights: &mut [u32]) -> u32 {
        let mut steps = [0_i8; Card::COUNT];
        let options = steps.iter_mut().zip(self.possible.iter());
        if let Some(read) = self.agent.readings.weights(style, self.slot) {
            options.for_each(|(steps, card)| *steps = read[card.index()]);
        } else if style == Style::Conventional {
            let against = self.by_convention();
            for (steps, card) in options {
                let each = against.map(|(set, steps)| steps * i32::from(set.contains(card)));
                *steps = each.iter().sum::<i32>() as i8;
            }
        }
        let top = steps[..weights.len()].iter().copied().max().map_or(0, i32::from);
        let mut total = 0;
        for ((weight, &steps), card) in weights.iter_mut().zip(&steps).zip(self.possible.iter()) {
            *weight = u32::from(self.unseen.of(card)) * fraction(i32::from(steps) - top);
            total += *weight;
        }
        total
    }

    /// The steps against each of some sets of identities.
    fn by_convention(&self) -> [(CardSet, i32); 6] {
        let Partner { notes, told, styles, .. } = self.agent;
        let (hand, at) = (notes.hand(self.seat), usize::from(self.slot).min(told.claims.len() - 1));
        let clued = i32::from(hand.clued.contains(self.slot));
        let claim = told.claims[at];
        let is_unshown = !styles.may_ask_to_wait(claim.giver);
        let is_watched = self.is_planned && styles.may_ask_to_wait(self.next);
        let bad_touch = if is_watched { UNFIXED_BAD_TOUCH } else { BAD_TOUCH };
        let may_be_saved =
            told.saved.contains(self.slot) && claim.meant.intersects(notes.scene.critical);
        [
            (claim.meant - notes.scene.critical, NO_SAVE * i32::from(may_be_saved)),
            (!hand.cards[at], AGAINST_NOTES),
            (notes.doubted[at], DOUBTED),
            (claim.advanced, NOT_SHOWN * i32::from(is_unshown)),
            (notes.scene.useless, clued * bad_touch),
            (self.seen_clued - notes.scene.useless, clued * TWIN),
        ]
    }
}
