//! What each player is taken to infer about their own hand, kept apart from the facts.

use super::conventions::{HandNotes, Reading, Scene, Sense, closed, pinned};
use crate::hanabi::rules::close_gap;
use crate::hanabi::{
    CardSet, Clue, DECK_SIZE, Event, MAX_HAND, MAX_PLAYERS, MAX_STRIKES, MAX_TOKENS, Outcome,
    Slots, Table, View,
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
            located: CardSet::EMPTY,
            good_touch: true,
            is_forced: false,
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
        &self.hands[place(seat)]
    }

    /// Writes down what the conventions make of a clue that has just been given.
    #[inline]
    pub fn read(&mut self, table: &Table, to: u8, clue: (Clue, Slots), sense: &Sense) -> Reading {
        let (hand, facts) = (&mut self.hands[place(to)], HandNotes::literal(table, to));
        let reading = hand.read(hand.plan(&self.scene), clue, &facts, &self.scene, sense);
        *hand = reading.notes;
        reading
    }

    /// Follows the card in `slot` out of the hand of the player who has just moved.
    #[inline]
    pub fn part_with(&mut self, view: &View, event: &Event, slot: u8) {
        let (table, own, mover) = (view.table(), view.seat(), &mut self.hands[place(event.seat)]);
        close_gap(&mut mover.cards, slot, CardSet::EMPTY);
        if event.seat == own {
            close_gap(&mut self.doubted, slot, CardSet::EMPTY);
        }
        mover.clued = closed(mover.clued, slot);
        if event.drew {
            mover.cards[usize::from(table.hand_size()) - 1] = CardSet::ALL;
        }
        if table.current() == own {
            self.note_silence(own, event);
        }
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
    pub fn count(&mut self, table: &Table) {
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
        self.scene = Scene {
            playable: table.playable(),
            useless: table.useless(),
            critical: table.critical(),
            located,
            awaited: CardSet::EMPTY,
            good_touch: table.strikes() < MAX_STRIKES - 1,
            is_forced: table.tokens() == MAX_TOKENS,
            tokens: table.tokens(),
            deck: table.deck_len(),
        };
        self.scene.awaited = self.scene.reach(located) - located;
    }
}

/// Where a seat's entry is in a list for every seat. Past the last seat, it is the last.
#[inline]
pub(super) fn place(seat: u8) -> usize {
    usize::from(seat).min(MAX_PLAYERS - 1)
}
