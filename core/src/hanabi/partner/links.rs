//! Clues on cards that are not playable yet: delayed plays, prompts, finesses and bluffs.
//!
//! Such a clue promises the *links*, the cards of the suit between the stack and the focus. Its
//! holder notes every identity whose links it can see a way to, and waits until the rest are ruled
//! out. The other players see the focus, so one who finds a link nowhere else holds it.

use super::conventions::{HandNotes, Kind, Reading, Scene, Sense, closed, newest, pinned};
use super::notes::{Notes, place};
use crate::hanabi::rules::close_gap;
use crate::hanabi::{Card, CardSet, Clue, Event, MAX_HAND, MAX_PLAYERS, Outcome, Slots, View};

/// What has been promised of one hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Promises {
    /// For each card, the part of its note that stands only while its links are in reach.
    pub delayed: [CardSet; MAX_HAND],
    /// The cards that a play clue was about, and those that were prompted or finessed.
    pub asked: Slots,
    pub linked: Slots,
    /// The cards in it that another player is waiting to see prompted or finessed.
    supposed: CardSet,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Links {
    hands: [Promises; MAX_PLAYERS],
    /// The seat and slot of the last move's focus, if the next player can make a bluff of it.
    bluff: Option<(u8, u8)>,
}

/// What a hand that the agent sees has to offer as links.
#[derive(Clone, Copy, Default)]
struct Offer {
    clued: CardSet,
    /// What its holder is going to play anyway.
    due: CardSet,
    /// What a finesse would get played.
    blind: CardSet,
}

impl Links {
    pub const NONE: Self = Self {
        hands: [Promises {
            delayed: [CardSet::EMPTY; MAX_HAND],
            asked: Slots::EMPTY,
            linked: Slots::EMPTY,
            supposed: CardSet::EMPTY,
        }; MAX_PLAYERS],
        bluff: None,
    };

    #[inline]
    pub fn hand(&self, seat: u8) -> &Promises {
        &self.hands[place(seat)]
    }

    /// The cards that the player in `seat` is going to play, now or in their turn.
    #[inline]
    pub fn due(&self, notes: &Notes, seat: u8) -> Slots {
        notes.hand(seat).plan(&notes.scene).plays | self.hand(seat).asked | self.hand(seat).linked
    }

    fn offer(&self, view: &View, notes: &Notes, seat: u8) -> Offer {
        let (hand, cards, due) = (notes.hand(seat), view.hand(seat), self.due(notes, seat));
        let unclued = hand.meeting(CardSet::ALL) - hand.clued - due;
        let first = faces(cards, newest(unclued));
        let second = faces(cards, newest(unclued - newest(unclued))) & first.successors();
        Offer { clued: faces(cards, hand.clued), due: faces(cards, due), blind: first | second }
    }

    /// What a clue from `giver` can be for, to its `holder`. Both see the other hands, so both
    /// come to the same. `fluent` is whether the giver has shown that it knows finesses.
    pub fn sense(
        &self,
        view: &View,
        notes: &Notes,
        (giver, holder): (u8, u8),
        fluent: bool,
    ) -> Sense {
        let (scene, hand) = (&notes.scene, notes.hand(holder));
        let mut links = scene.located | hand.union(hand.plan(scene).plays);
        let (mut taken, mut may_be_bluff) = (scene.located, false);
        for third in view.table().others(giver).filter(|&third| third != holder) {
            if third == view.seat() {
                links |= notes.hand(third).union(self.due(notes, third));
            } else {
                let offer = self.offer(view, notes, third);
                taken |= offer.clued | offer.due;
                may_be_bluff |= third == view.table().next_seat(giver)
                    && offer.blind.intersects(scene.playable);
                links |= offer.due | offer.clued | offer.blind;
            }
        }
        let saves = if scene.deck > 0 { !(scene.useless | taken) } else { CardSet::EMPTY };
        let stretched = scene.playable.successors() - scene.useless - taken;
        let is_crowd = view.table().players() > 2;
        Sense {
            awaited: scene.reach(links) - taken,
            saves: [scene.critical - CardSet::of_rank(5), scene.critical | CardSet::of_rank(2)]
                .map(|cards| cards & saves),
            stretched: if scene.is_forced { CardSet::EMPTY } else { stretched },
            blind: (fluent || is_crowd) && !may_be_bluff && scene.good_touch,
            strict: is_crowd,
        }
    }

    /// The links to `target` that nobody but `holder` is going to play as things stand.
    pub fn missing(&self, view: &View, notes: &Notes, holder: u8, target: Card) -> CardSet {
        let scene = &notes.scene;
        let mut missing = below(target) - scene.useless - scene.located;
        if missing.is_empty() || scene.useless.contains(target) {
            return CardSet::EMPTY;
        }
        for seat in view.others() {
            let also = if seat == holder { notes.hand(seat).clued } else { Slots::EMPTY };
            missing -= faces(view.hand(seat), self.due(notes, seat) | also);
        }
        missing
    }

    /// The seat and slot where a third player who is not the agent would look for `link`, and
    /// find it. Prompts come before finesses.
    pub fn find(
        &self,
        view: &View,
        notes: &Notes,
        (giver, holder): (u8, u8),
        link: Card,
    ) -> Option<(u8, u8)> {
        let thirds = view.others().filter(|&seat| seat != giver && seat != holder);
        let found = thirds.filter_map(|seat| {
            let hand = notes.hand(seat);
            let slot = hand.link(CardSet::of(link), hand.clued, self.due(notes, seat)).newest()?;
            (view.hand(seat).get(usize::from(slot)) == Some(&link)).then_some((seat, slot))
        });
        found.min_by_key(|&(seat, slot)| !notes.hand(seat).clued.contains(slot))
    }

    /// Takes in a clue, whose `reading` is in the notes already. Returns whether it was a prompt
    /// or a finesse, as far as the agent can tell.
    pub fn hear(
        &mut self,
        view: &View,
        notes: &mut Notes,
        (giver, holder): (u8, u8),
        (clue, touched): (Clue, Slots),
        (reading, fresh): (&Reading, Slots),
    ) -> bool {
        let scene = notes.scene;
        // Only a save is excuse enough for putting off a blind play.
        if reading.kind != Kind::Save {
            self.pass(giver, scene.playable);
            self.withdraw(view, notes, giver, self.hand(giver).linked);
        }
        self.bluff = None;
        let promises = &mut self.hands[place(holder)];
        promises.supposed -= faces(view.hand(holder), touched);
        promises.linked |= reading.link;
        let Some(slot) = reading.focus.newest() else { return false };
        let (at, is_save) = (usize::from(slot), reading.kind == Kind::Save);
        let saved = if is_save { scene.critical | CardSet::of_rank(2) } else { CardSet::EMPTY };
        if reading.kind != Kind::Empty {
            promises.delayed[at] = reading.notes.cards[at] - scene.playable - saved;
            promises.asked |= if is_save { Slots::EMPTY } else { reading.focus };
        }
        let is_fresh = fresh.contains(slot);
        if is_fresh && view.table().players() > 2 {
            self.await_answers(view, notes, (giver, holder), slot, is_save);
        }
        match view.hand(holder).get(at) {
            Some(&target) if is_fresh && may_connect(clue, reading, &scene, target, saved) => {
                self.connect(view, notes, (giver, holder), slot, target)
            }
            _ => !reading.link.is_empty(),
        }
    }

    /// Notes which cards of third players the holder of a focus is now watching.
    fn await_answers(
        &mut self,
        view: &View,
        notes: &mut Notes,
        (giver, holder): (u8, u8),
        slot: u8,
        is_save: bool,
    ) {
        let (table, scene, at) = (view.table(), notes.scene, usize::from(slot));
        let delayed = self.hand(holder).delayed[at];
        let needed = delayed.iter().fold(CardSet::EMPTY, |all, card| all | below(card));
        let next = table.next_seat(giver);
        let pending = self.due(notes, next) - notes.hand(next).clued;
        if next != holder
            && pending.is_empty()
            && !self.hand(next).supposed.intersects(scene.playable)
        {
            self.bluff = Some((holder, slot));
        }
        for third in view.others().filter(|&seat| seat != giver && seat != holder) {
            let offer = self.offer(view, notes, third);
            self.hands[place(third)].supposed |= ((offer.clued | offer.blind) - offer.due) & needed;
            // Until the next player has moved, any playable card of theirs may be a bluff's.
            let may_be_bluff = self.bluff.is_some() && third == next && holder == view.seat();
            if may_be_bluff && !is_save && (offer.blind - offer.clued).intersects(scene.playable) {
                let facts = HandNotes::literal(table, holder).cards[at];
                let bluffed = facts & (scene.playable.successors() - scene.useless - offer.clued);
                if notes.hand(holder).cards[at].intersects(scene.playable) {
                    notes.hands[place(holder)].cards[at] |= bluffed;
                    self.hands[place(holder)].delayed[at] |= bluffed;
                }
            }
        }
    }

    /// Finds the links to a focus that the agent sees, in its own hand if they are nowhere else.
    fn connect(
        &mut self,
        view: &View,
        notes: &mut Notes,
        seats @ (giver, holder): (u8, u8),
        slot: u8,
        target: Card,
    ) -> bool {
        let own = view.seat();
        let missing = self.missing(view, notes, holder, target)
            - faces(view.hand(giver), notes.hand(giver).clued);
        let (mut hand, mut due) = (*notes.hand(own), self.due(notes, own));
        let mut found = [None; MAX_HAND];
        // At two strikes, it would rather stop the holder's misplay than risk its own.
        let (mut guesses, most_guesses) = (0, if notes.scene.good_touch { 2 } else { 0 });
        for (found, link) in found.iter_mut().zip(missing.iter()) {
            *found = self.find(view, notes, seats, link).map(|at| (at, link));
            if found.is_some() || hand.union(due).contains(link) {
                continue;
            }
            let mine = hand.link(CardSet::of(link) & view.unseen().present(), hand.clued, due);
            guesses += 1;
            let Some(slot) = mine.newest().filter(|_| giver != own && guesses <= most_guesses)
            else {
                return false;
            };
            (hand.cards[usize::from(slot)], due) = (CardSet::of(link), due | mine);
            *found = Some(((own, slot), link));
        }
        for ((seat, slot), link) in found.into_iter().flatten() {
            notes.hands[place(seat)].cards[usize::from(slot)] = CardSet::of(link);
            self.hands[place(seat)].linked |= Slots::of(slot);
        }
        // The holder sees the agent's cards, and so has thought of this too.
        let note = &mut notes.hands[place(holder)].cards[usize::from(slot)];
        let is_later = !(notes.scene.playable | notes.scene.useless).contains(target);
        if giver != own && is_later && !note.contains(target) {
            *note = CardSet::of(target);
            self.hands[place(holder)].asked |= Slots::of(slot);
        }
        found.iter().any(Option::is_some)
    }

    /// The player in `seat` has let a turn go by, so none of its playable cards was a link.
    fn pass(&mut self, seat: u8, playable: CardSet) {
        let supposed = &mut self.hands[place(seat)].supposed;
        if supposed.intersects(playable) {
            *supposed = CardSet::EMPTY;
        }
    }

    /// Takes in a play or a discard, before the notes do. Returns whether it answered a prompt, a
    /// finesse or a bluff.
    pub fn part_with(
        &mut self,
        view: &View,
        notes: &mut Notes,
        event: &Event,
        (slot, card): (u8, Card),
    ) -> bool {
        let (seat, scene) = (event.seat, notes.scene);
        let (hand, before, bluff) = (*notes.hand(seat), *self.hand(seat), self.bluff.take());
        let is_played = matches!(event.outcome, Outcome::Played { success: true, .. });
        let is_blind = is_played && !hand.clued.contains(slot);
        let mut answered = is_played && before.linked.contains(slot);
        if is_blind && before.supposed.contains(card) {
            answered |= self.confirm(notes, card);
        } else if let Some((holder, focus)) = bluff.filter(|_| is_blind) {
            answered |= self.call_bluff(view, notes, (holder, focus), card);
        }
        if !is_played {
            self.pass(seat, scene.playable);
        } else if !is_blind {
            // A blind play goes before any other.
            let unclued = before.supposed - faces(view.hand(seat), closed(hand.clued, slot));
            if (unclued - CardSet::of(card)).intersects(scene.playable) {
                self.hands[place(seat)].supposed -= unclued;
            }
        }
        let promises = &mut self.hands[place(seat)];
        close_gap(&mut promises.delayed, slot, CardSet::EMPTY);
        promises.supposed -= CardSet::of(card);
        (promises.asked, promises.linked) =
            (closed(promises.asked, slot), closed(promises.linked, slot));
        answered
    }

    /// A blind play of `link` settles the notes that were waiting on it.
    fn confirm(&mut self, notes: &mut Notes, link: Card) -> bool {
        let (above, mut any) = (CardSet::of_suit(link.suit()) - below(link), false);
        for (hand, promises) in notes.hands.iter_mut().zip(&self.hands) {
            for (note, &delayed) in hand.cards.iter_mut().zip(&promises.delayed) {
                if delayed.intersects(above & *note) {
                    (*note, any) = (*note & delayed & above, true);
                }
            }
        }
        any
    }

    /// A blind play straight after a clue shows that the focus was one step from playable: the
    /// card after the one played if it can be, and otherwise any.
    fn call_bluff(
        &mut self,
        view: &View,
        notes: &mut Notes,
        (holder, slot): (u8, u8),
        played: Card,
    ) -> bool {
        let (scene, at) = (notes.scene, usize::from(slot));
        let facts = HandNotes::literal(view.table(), holder).cards[at];
        let (next, near) = (CardSet::of(played).successors(), scene.playable.successors());
        let note = facts & if facts.intersects(next) { next } else { near - scene.useless };
        let is_plain = faces(view.hand(holder), Slots::of(slot)).intersects(!note);
        if note.is_empty() || is_plain {
            return false;
        }
        notes.hands[place(holder)].cards[at] = note;
        let promises = &mut self.hands[place(holder)];
        promises.delayed[at] = CardSet::EMPTY;
        promises.asked -= Slots::of(slot);
        true
    }

    /// The player in `seat` has passed over the cards `among` these that the notes call playable,
    /// and so did not take them to be.
    pub fn withdraw(&mut self, view: &View, notes: &mut Notes, seat: u8, among: Slots) {
        let promises = &mut self.hands[place(seat)];
        let hand = &mut notes.hands[place(seat)];
        let plays = among & hand.within(notes.scene.playable);
        if plays.is_empty() {
            return;
        }
        let facts = HandNotes::literal(view.table(), seat);
        plays.iter().map(usize::from).for_each(|at| hand.cards[at] = facts.cards[at]);
        promises.asked -= plays;
        promises.linked -= plays;
    }

    /// Strikes from the notes what has gone out of reach, once a play or discard is in them.
    /// Returns whether any note changed.
    pub fn review(&mut self, view: &View, notes: &mut Notes) -> bool {
        let (table, scene, mut changed) = (view.table(), notes.scene, false);
        for holder in 0..table.players() {
            let (hand, promises) = (*notes.hand(holder), *self.hand(holder));
            let stale = promises.linked - hand.meeting(!scene.useless);
            let waiting = Slots::matching(&promises.delayed, |delayed| !delayed.is_empty());
            if (waiting | stale).is_empty() {
                continue;
            }
            let mut links = scene.located | hand.union(hand.plan(&scene).plays);
            for other in table.others(holder) {
                let due = self.due(notes, other);
                links |= self.hand(other).supposed | faces(view.hand(other), due);
                if other == view.seat() {
                    links |= notes.hand(other).union(due);
                }
            }
            let (lost, facts) =
                (!(scene.reach(links) | scene.useless), HandNotes::literal(table, holder));
            let promises = &mut self.hands[place(holder)];
            for slot in (waiting | stale).iter() {
                let at = usize::from(slot);
                let mut note = hand.cards[at] - (promises.delayed[at] & lost);
                if note.is_empty() || stale.contains(slot) {
                    note = facts.cards[at];
                    promises.delayed[at] = CardSet::EMPTY;
                    promises.asked -= Slots::of(slot);
                    promises.linked -= Slots::of(slot);
                }
                promises.delayed[at] &= note - scene.playable - scene.useless;
                changed |= pinned(note) != pinned(hand.cards[at]);
                notes.hands[place(holder)].cards[at] = note;
            }
        }
        changed
    }
}

/// Whether a player who sees that the focus is `target` looks for links to it.
pub(super) fn may_connect(
    clue: Clue,
    reading: &Reading,
    scene: &Scene,
    target: Card,
    saved: CardSet,
) -> bool {
    let is_own_link =
        !reading.link.is_empty() && reading.notes.union(reading.focus).contains(target);
    let is_stall = reading.kind == Kind::Empty && (scene.is_forced || clue == Clue::Rank(5));
    !(saved.contains(target) || is_own_link || is_stall || reading.is_outright)
}

/// The lower cards of the suit.
fn below(card: Card) -> CardSet {
    CardSet::of_suit(card.suit()) & CardSet::from_bits(CardSet::of(card).bits() - 1)
}

/// The cards in some slots of a hand.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn faces(cards: &[Card], slots: Slots) -> CardSet {
    slots.iter().filter_map(|slot| cards.get(usize::from(slot)).copied()).collect()
}
