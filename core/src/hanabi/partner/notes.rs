//! What the conventions let everyone infer. Notes use public information only, so players who
//! share the conventions keep the same notes, and a giver knows how a clue will be read.

use super::conventions::{Conventions, HandNotes, Scene, pinned};
use crate::hanabi::rules::close_gap;
use crate::hanabi::{
    CardSet, DECK_SIZE, Event, MAX_HAND, MAX_PLAYERS, MAX_STRIKES, MAX_TOKENS, Outcome, Slots,
    Table, View,
};

/// The notes on every hand, and the scene that they were last brought up to date with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notes {
    pub hands: [HandNotes; MAX_PLAYERS],
    /// For each of the agent's own cards, the identities that a partner would have spoken up
    /// about, and did not.
    pub doubted: [CardSet; MAX_HAND],
    pub scene: Scene,
}

impl Notes {
    pub const BLANK: Self = Self {
        hands: [HandNotes::BLANK; MAX_PLAYERS],
        doubted: [CardSet::EMPTY; MAX_HAND],
        scene: Scene {
            playable: CardSet::of_rank(1),
            useless: CardSet::EMPTY,
            critical: CardSet::of_rank(5),
            awaited: CardSet::of_rank(1),
            saves: CardSet::of_rank(5),
            good_touch: true,
            tokens: MAX_TOKENS,
            deck: DECK_SIZE as u8,
        },
    };

    pub fn start(&mut self, table: &Table) {
        *self = Self::BLANK;
        for (seat, hand) in (0..).zip(&mut self.hands) {
            *hand = HandNotes::literal(table, seat);
        }
    }

    /// The notes on the hand in `seat`; past the last seat, on the last.
    #[inline]
    pub fn hand(&self, seat: u8) -> &HandNotes {
        &self.hands[usize::from(seat).min(MAX_PLAYERS - 1)]
    }

    pub fn observe(&mut self, view: &View, event: &Event, conventions: Conventions) {
        let (table, own) = (view.table(), view.seat());
        let Some(mover) = self.hands.get_mut(usize::from(event.seat)) else { return };
        if let Some((slot, _)) = event.revealed() {
            close_gap(&mut mover.cards, slot, CardSet::EMPTY);
            if event.seat == own {
                close_gap(&mut self.doubted, slot, CardSet::EMPTY);
            }
            let older = Slots::from_bits(Slots::of(slot).bits().wrapping_sub(1));
            mover.clued =
                (mover.clued & older) | (Slots::from_bits(mover.clued.bits() >> 1) - older);
            if event.drew {
                mover.cards[usize::from(table.hand_size()) - 1] = CardSet::ALL;
            }
            if table.current() == own {
                self.note_silence(own, event);
            }
        } else if let Outcome::Clued { to, clue, touched } = event.outcome
            && let Some(hand) = self.hands.get_mut(usize::from(to))
        {
            let (plan, facts) = (hand.plan(&self.scene), HandNotes::literal(table, to));
            (*hand, _) = hand.read(plan, (clue, touched), &facts, &self.scene, conventions);
        }
        self.count(table, conventions);
    }

    /// A player who could have given a clue and did not saw nothing urgent in the next hand.
    #[inline]
    fn note_silence(&mut self, next: u8, event: &Event) {
        let plan = self.hand(next).plan(&self.scene);
        if self.scene.tokens == 0 || plan.is_busy() {
            return;
        }
        let doubted = &mut self.doubted;
        if let Some(chop) = plan.chop.oldest() {
            doubted[usize::from(chop)] |= self.scene.critical;
        }
        if self.scene.tokens > 1 && matches!(event.outcome, Outcome::Discarded { .. }) {
            doubted.iter_mut().for_each(|doubted| *doubted |= self.scene.playable);
        }
    }

    /// Rules out identities whose copies are all gone or located, and sets the scene. A note
    /// left with nothing starts again from the facts.
    #[inline]
    fn count(&mut self, table: &Table, conventions: Conventions) {
        let hands = &mut self.hands[..usize::from(table.players())];
        let remaining = table.remaining().present();
        let (mut once, mut twice) = (CardSet::EMPTY, CardSet::EMPTY);
        for hand in hands.iter() {
            for note in hand.cards.map(pinned) {
                twice |= once & note;
                once |= note;
            }
        }
        let mut free = table.remaining();
        free.remove_each(once);
        free.remove_each(twice);
        let (free, located) = (free.present(), once & remaining);
        for (seat, hand) in (0..).zip(hands) {
            hand.cards = hand.cards.map(|note| (note & free) | (pinned(note) & remaining));
            let facts = table.facts(seat);
            let held = Slots::from_bits((1 << facts.len()) - 1);
            for slot in (held - hand.meeting(CardSet::ALL)).iter() {
                let possible = facts[usize::from(slot)].possible();
                hand.cards[usize::from(slot)] =
                    possible & if possible.intersects(free) { free } else { remaining };
            }
        }
        let (playable, useless) = (table.playable(), table.useless());
        let mut due = playable;
        if conventions.delayed_plays {
            for _ in 0..3 {
                due |= (due & located).successors();
            }
        }
        let twos = if conventions.two_saves { CardSet::of_rank(2) } else { CardSet::EMPTY };
        let saves = table.critical() | (twos - useless - located);
        self.scene = Scene {
            playable,
            useless,
            critical: table.critical(),
            awaited: due - located - useless,
            saves: if table.deck_len() > 0 { saves } else { CardSet::EMPTY },
            good_touch: table.strikes() < MAX_STRIKES - 1,
            tokens: table.tokens(),
            deck: table.deck_len(),
        };
    }
}
