//! The odds on one of the agent's own cards, under each style of partner and under all together.

use super::Partner;
use super::conventions::pinned;
use super::steps::fraction;
use super::style::Style;
use super::style_odds::{SHARE_BITS, Shares};
use crate::hanabi::{Card, CardSet, Counts, MAX_HAND, Odds, View};

/// Steps against an identity, for a conventional partner: one that the notes rule out, one that
/// the partner would have spoken up about, one that takes a convention which the giver has not
/// shown, and one that is no last copy after a clue that a last copy would have forced.
const AGAINST_NOTES: i32 = -44;
const DOUBTED: i32 = -8;
const NOT_SHOWN: i32 = -16;
const NO_SAVE: i32 = -4;
/// Against a clued card being useless: with a beginner, with a skilled partner, and when such a
/// partner lets it be played.
const BAD_TOUCH: [i32; 3] = [-6, -14, -20];
/// Against its being a card that is clued elsewhere, with a beginner and with a skilled partner.
const TWIN: [i32; 2] = [-6, -12];
/// A style with a smaller share is left out.
pub(super) const NEGLIGIBLE: u16 = 1 << (SHARE_BITS - 7);

/// One card of the agent's, and what it takes to put odds on it.
pub(super) struct Guess<'a> {
    pub agent: &'a Partner,
    pub view: &'a View,
    pub slot: u8,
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
                let is_doubted = style != Style::Intuitive && !self.is_partner_skilled();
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
        let (hand, scene) = (notes.hand(self.view.seat()), &notes.scene);
        let at = usize::from(self.slot).min(MAX_HAND - 1);
        let (note, claim, clued) =
            (hand.cards[at], told.claims[at], i32::from(hand.clued.contains(self.slot)));
        let is_skilled = self.is_partner_skilled() && scene.good_touch;
        let bad_touch = BAD_TOUCH[usize::from(is_skilled) * (1 + usize::from(self.is_planned))];
        let may_be_saved = told.saved.contains(self.slot) && claim.meant.intersects(scene.critical);
        // The giver may know more of a clued card of its own than the notes do, and be building on it.
        let is_in_crowd = self.view.table().players() > 2 && !claim.meant.is_empty();
        let built_on =
            if is_in_crowd { note & self.seen_clued & scene.playable } else { CardSet::EMPTY };
        let twins = (self.seen_clued | (scene.located - pinned(note))) - scene.useless;
        [
            (!(note | built_on.successors()), AGAINST_NOTES),
            (notes.doubted[at], DOUBTED),
            (claim.advanced, NOT_SHOWN * i32::from(!styles.may_ask_to_wait(claim.giver))),
            (claim.meant - scene.critical, NO_SAVE * i32::from(may_be_saved)),
            (scene.useless, clued * bad_touch),
            (twins, clued * TWIN[usize::from(is_skilled)]),
        ]
    }

    fn is_partner_skilled(&self) -> bool {
        self.agent.styles.may_ask_to_wait(self.view.table().next_seat(self.view.seat()))
    }
}
