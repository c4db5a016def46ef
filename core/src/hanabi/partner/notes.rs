//! What the conventions let everyone infer. Notes use public information only, so players who
//! share the conventions keep the same notes, and a giver knows how a clue will be read.

use crate::hanabi::rules::close_gap;
use crate::hanabi::{CardSet, Clue, Event, Facts, MAX_HAND, MAX_PLAYERS, Outcome, Slots, Table};

/// The conventions that can be switched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conventions {
    pub chop_focus: i32,
    pub save_may_play: i32,
    pub save_twos: i32,
    pub early_saves: i32,
    pub delayed: i32,
    pub good_touch_strikes: i32,
    pub fresh_first: i32,
    pub smart_chop: i32,
    pub silence: i32,
    pub stall: i32,
    pub refer: i32,
}

/// The table, reduced to what the conventions ask about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub playable: CardSet,
    pub useless: CardSet,
    pub critical: CardSet,
    /// The identities that a note has pinned to one card.
    pub located: CardSet,
    /// What a play clue can be for: playable now, or once located cards have been played.
    pub awaited: CardSet,
    /// Whether a clued card is taken to be useful. That is too rash at two strikes.
    pub good_touch: bool,
    pub tokens: u8,
    pub deck: u8,
}

/// What a player is expected to do with a hand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub plays: Slots,
    /// Cards that the player takes to be useless.
    pub spare: Slots,
    /// The card that goes when there is no spare one: one slot, or none if all are being kept.
    pub chop: Slots,
}

impl Plan {
    /// Whether the player has something to do before the chop is in danger.
    #[inline]
    pub fn is_busy(self) -> bool {
        !(self.plays | self.spare).is_empty()
    }
}

/// What each card of a hand is taken to be. A slot without a card has the empty set.
#[derive(Clone, Copy, Debug)]
pub(super) struct HandNotes {
    pub cards: [CardSet; MAX_HAND],
    pub clued: Slots,
}

impl HandNotes {
    const BLANK: Self = Self { cards: [CardSet::EMPTY; MAX_HAND], clued: Slots::EMPTY };

    /// The notes of a player who goes by clues and the discards alone.
    pub fn literal(table: &Table, seat: u8) -> Self {
        let facts = table.facts(seat);
        let mut hand =
            Self { clued: Slots::matching(facts, |facts| facts.is_clued()), ..Self::BLANK };
        for (note, facts) in hand.cards.iter_mut().zip(facts) {
            *note = facts.possible() & table.remaining().present();
        }
        hand
    }

    /// The slots whose card is taken to be in `set`.
    #[inline]
    pub fn within(&self, set: CardSet) -> Slots {
        self.meeting(CardSet::ALL) - self.meeting(!set)
    }

    /// The slots whose card could be in `set`.
    #[inline]
    pub fn meeting(&self, set: CardSet) -> Slots {
        Slots::matching(&self.cards, |note| note.intersects(set))
    }

    /// The cards that will be played once `due` are playable, good touch included.
    #[inline]
    pub fn plays(&self, scene: &Scene, due: CardSet) -> Slots {
        let unsure =
            self.meeting(scene.useless) - if scene.good_touch { self.clued } else { Slots::EMPTY };
        self.meeting(due) - self.meeting(!(due | scene.useless)) - unsure
    }

    #[inline]
    pub fn plan(&self, scene: &Scene) -> Plan {
        let held = self.meeting(CardSet::ALL);
        let unclued = (held - self.clued).bits();
        Plan {
            plays: self.plays(scene, scene.playable),
            spare: held - self.meeting(!scene.useless),
            chop: Slots::from_bits(unclued & unclued.wrapping_neg()),
        }
    }

    /// Applies what a clue says outright. A note that it contradicts falls back to `facts`.
    #[inline]
    pub fn told(&self, clue: Clue, touched: Slots, facts: &[Facts]) -> Self {
        let mut after = Self { cards: self.cards, clued: self.clued | touched };
        let named = clue.cards();
        for ((slot, note), facts) in (0..).zip(&mut after.cards).zip(facts) {
            let fitting = if touched.contains(slot) { named } else { !named };
            *note = if note.intersects(fitting) { *note } else { facts.possible() } & fitting;
        }
        after
    }

    /// Adds what a clue means to what it says. `self` and `plan` are from before the clue.
    #[inline]
    pub fn read(
        &self,
        plan: Plan,
        (clue, touched): (Clue, Slots),
        facts: &[Facts],
        scene: &Scene,
        conventions: &Conventions,
    ) -> Self {
        let mut after = self.told(clue, touched, facts);
        let plays = after.plays(scene, scene.playable);
        let fresh = touched - self.clued;
        let stops_a_play = !(plan.plays - plays).is_empty();
        let shows_a_play =
            !(plays - plan.plays - (fresh & after.meeting(scene.useless))).is_empty();
        if stops_a_play || shows_a_play {
            return after;
        }
        let is_rank = matches!(clue, Clue::Rank(_));
        if conventions.stall > 0
            && scene.tokens == 8
            && scene.deck < 38
            && is_rank
            && touched.contains(0)
        {
            return after;
        }
        let on_chop = (touched & plan.chop).oldest();
        if let Some(chop) = on_chop
            && is_rank
            && scene.deck > 0
            && (conventions.early_saves > 0 || !plan.is_busy())
        {
            let twos = if conventions.save_twos > 0 { CardSet::of_rank(2) } else { CardSet::EMPTY };
            let saves = scene.critical | (twos - scene.useless - scene.located);
            let note = &mut after.cards[usize::from(chop)];
            if note.intersects(saves - scene.playable) {
                *note &= if conventions.save_may_play > 0 { saves | scene.awaited } else { saves };
                return after;
            }
        }
        let open =
            touched & after.meeting(scene.awaited) & after.meeting(!scene.awaited) - plan.plays;
        let first = match conventions.fresh_first {
            0 => open,
            1 => open & fresh,
            _ => open - fresh,
        };
        let focus = on_chop
            .filter(|&chop| conventions.chop_focus > 0 && open.contains(chop))
            .or(first.newest())
            .or(open.newest());
        if let Some(focus) = focus {
            after.cards[usize::from(focus)] &= scene.awaited;
        } else if conventions.refer > 0
            && !fresh.is_empty()
            && (fresh - after.within(scene.useless)).is_empty()
        {
            let target = (after.meeting(scene.awaited) - after.clued - plays).newest();
            if let Some(target) = target {
                after.cards[usize::from(target)] &= scene.awaited;
            }
        }
        after
    }
}

/// The notes on every hand, and the scene that they were last brought up to date with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notes {
    pub hands: [HandNotes; MAX_PLAYERS],
    /// For each card, the identities that a partner would have spoken up about, and did not.
    pub doubted: [[CardSet; MAX_HAND]; MAX_PLAYERS],
    pub scene: Scene,
}

impl Notes {
    pub const BLANK: Self = Self {
        hands: [HandNotes::BLANK; MAX_PLAYERS],
        doubted: [[CardSet::EMPTY; MAX_HAND]; MAX_PLAYERS],
        scene: Scene {
            playable: CardSet::of_rank(1),
            useless: CardSet::EMPTY,
            critical: CardSet::of_rank(5),
            located: CardSet::EMPTY,
            awaited: CardSet::of_rank(1),
            good_touch: true,
            tokens: 8,
            deck: 50,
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

    pub fn observe(&mut self, table: &Table, event: &Event, conventions: &Conventions) {
        let Some(mover) = self.hands.get_mut(usize::from(event.seat)) else { return };
        if let Some((slot, _)) = event.revealed() {
            close_gap(&mut mover.cards, slot, CardSet::EMPTY);
            close_gap(&mut self.doubted[usize::from(event.seat)], slot, CardSet::EMPTY);
            mover.clued = Slots::matching(table.facts(event.seat), |facts| facts.is_clued());
            self.note_silence(table.current(), event);
        } else if let Outcome::Clued { to, clue, touched } = event.outcome
            && let Some(hand) = self.hands.get_mut(usize::from(to))
        {
            let plan = hand.plan(&self.scene);
            *hand = hand.read(plan, (clue, touched), table.facts(to), &self.scene, conventions);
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
        let doubted = &mut self.doubted[usize::from(next)];
        if let Some(chop) = plan.chop.oldest() {
            doubted[usize::from(chop)] |= self.scene.critical;
        }
        if self.scene.tokens > 1 && matches!(event.outcome, Outcome::Discarded { .. }) {
            doubted.iter_mut().for_each(|doubted| *doubted |= self.scene.playable);
        }
    }

    /// Rules out identities whose copies are all gone or located, and sets the scene. A card just
    /// drawn, or a note left with nothing, starts again from the facts.
    #[inline]
    fn count(&mut self, table: &Table, conventions: &Conventions) {
        let hands = &mut self.hands[..usize::from(table.players())];
        let remaining = table.remaining().present();
        let (mut once, mut twice) = (CardSet::EMPTY, CardSet::EMPTY);
        for note in hands.iter().flat_map(|hand| hand.cards) {
            let pinned = if is_pinned(note) { note } else { CardSet::EMPTY };
            twice |= once & pinned;
            once |= pinned;
        }
        let mut free = table.remaining();
        free.remove_each(once);
        free.remove_each(twice);
        let mut located = CardSet::EMPTY;
        for (seat, hand) in (0..).zip(hands) {
            for (note, facts) in hand.cards.iter_mut().zip(table.facts(seat)) {
                *note &= if is_pinned(*note) { remaining } else { free.present() };
                if note.is_empty() {
                    let fitting = facts.possible() & free.present();
                    *note = if fitting.is_empty() { facts.possible() & remaining } else { fitting };
                }
                located |= if is_pinned(*note) { *note } else { CardSet::EMPTY };
            }
        }
        let (playable, useless) = (table.playable(), table.useless());
        let mut due = playable;
        if conventions.delayed > 0 {
            for _ in 0..3 {
                due |= (due & located).successors();
            }
        }
        self.scene = Scene {
            playable,
            useless,
            critical: table.critical(),
            located,
            awaited: due - located - useless,
            good_touch: i32::from(table.strikes()) < conventions.good_touch_strikes,
            tokens: table.tokens(),
            deck: table.deck_len(),
        };
    }
}

/// Whether a note allows at most one identity.
#[inline]
pub(super) fn is_pinned(note: CardSet) -> bool {
    note.bits() & note.bits().wrapping_sub(1) == 0
}
