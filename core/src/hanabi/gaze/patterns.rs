//! Finds the cues in the visits of one turn.

use super::eyes::Visit;
use super::{Cue, Place};
use crate::hanabi::{CardSet, Event, Facts, MAX_HAND, Outcome, Slots, Suit, Table};

/// A stay of this long is a rest, and not a glance on the way to somewhere else.
const REST_MS: u16 = 400;
/// The least that counts as a look at a card.
const LOOK_MS: u16 = 100;
/// Only this much of the looking before a clue is about that clue.
const BEFORE_CLUE_MS: u32 = 3_000;
/// To and fro is at least A, B, A, B.
const TORN_VISITS: u8 = 4;
/// A scan is a look at two other cards within this many visits of a linger.
const SCAN_VISITS: usize = 4;

/// What the person had before them while they looked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    own: [Facts; MAX_HAND],
    playable: CardSet,
    useless: CardSet,
    /// The slot of the card that the agent has just drawn.
    fresh: Option<u8>,
}

impl Scene {
    pub const NONE: Self = Self {
        own: [Facts::UNKNOWN; MAX_HAND],
        playable: CardSet::EMPTY,
        useless: CardSet::EMPTY,
        fresh: None,
    };

    pub fn of(table: &Table, agent: u8, person: u8) -> Self {
        let mut own = [Facts::UNKNOWN; MAX_HAND];
        own.iter_mut().zip(table.facts(person)).for_each(|(kept, &facts)| *kept = facts);
        let drew = table.last_event().is_some_and(|event| event.seat == agent && event.drew);
        let fresh = table.hand_len(agent).checked_sub(1).filter(|_| drew);
        Self { own, playable: table.playable(), useless: table.useless(), fresh }
    }
}

/// A cue, the slot that it is about, and what it says that the card is.
pub(super) type Sign = (Cue, u8, CardSet);

/// A turn of the person that has just ended.
pub(super) struct Turn<'a> {
    pub visits: &'a [Visit],
    pub scene: &'a Scene,
    /// The table after the move.
    pub table: &'a Table,
    pub agent: u8,
}

impl Turn<'_> {
    pub fn signs(&self, event: &Event) -> [Option<Sign>; 3] {
        let [first, second] = match event.outcome {
            Outcome::Clued { to, touched, .. } if to == self.agent => {
                [self.play_or_discard(touched), self.torn(touched)]
            }
            Outcome::Clued { .. } => [None, None],
            Outcome::Played { slot, .. } => [self.counting(slot, self.scene.playable), None],
            Outcome::Discarded { slot, .. } => [self.counting(slot, self.scene.useless), None],
        };
        [self.new_card(), first, second]
    }

    fn matters(&self) -> CardSet {
        self.scene.playable | self.table.critical()
    }

    fn play_or_discard(&self, touched: Slots) -> Option<Sign> {
        let mut elapsed = 0;
        let older = self.visits.iter().rposition(|visit| {
            elapsed += u32::from(visit.ms);
            elapsed > BEFORE_CLUE_MS
        });
        let recent = &self.visits[older.unwrap_or(0)..];
        let on_stack = |suit| (steady_ms(recent, |place| place == Place::Stack(suit)), suit);
        let mut stacks = Suit::ALL.map(on_stack);
        stacks.sort_unstable();
        let [.., (next_ms, _), (stack_ms, suit)] = stacks;
        let discards_ms = steady_ms(recent, |place| matches!(place, Place::Discard(_)));
        let stands_out = |ms: u32, rival: u32| ms >= u32::from(REST_MS) && 2 * ms >= 3 * rival;
        let (cue, cards) = if stands_out(stack_ms, next_ms.max(discards_ms)) {
            (Cue::Play, self.scene.playable & CardSet::of_suit(suit))
        } else if stands_out(discards_ms, stack_ms) {
            (Cue::Discard, !self.matters())
        } else {
            return None;
        };
        // Of the touched cards that fit, it is about the one that was looked at last.
        let slot = touched.iter().max_by_key(|&slot| {
            let facts = self.table.facts(self.agent).get(usize::from(slot));
            let fits = facts.is_some_and(|facts| facts.possible().intersects(cards));
            let looked_at = |visit: &Visit| card_looked_at(visit) == Some(slot);
            (fits, recent.iter().rposition(looked_at))
        })?;
        Some((cue, slot, cards))
    }

    fn torn(&self, touched: Slots) -> Option<Sign> {
        let others = (0..self.table.hand_len(self.agent)).filter(|&slot| !touched.contains(slot));
        let pairs = others.flat_map(|other| touched.iter().map(move |clued| [other, clued]));
        let (_, other) = pairs.filter_map(|pair| Some((self.to_and_fro(pair)?, pair[0]))).max()?;
        Some((Cue::Torn, other, self.matters()))
    }

    /// The longest run of looks that alternate between two cards, if it is long enough. It
    /// survives one stray look at a third card.
    fn to_and_fro(&self, pair: [u8; 2]) -> Option<u8> {
        let (mut last, mut run, mut strays, mut longest) = (None, 0, 0, 0);
        for slot in self.visits.iter().filter_map(card_looked_at) {
            if pair.contains(&slot) {
                run += u8::from(last.replace(slot) != Some(slot));
                longest = longest.max(run);
            } else if run >= 2 && strays == 0 {
                strays = 1;
            } else {
                (last, run, strays) = (None, 0, 0);
            }
        }
        (longest >= TORN_VISITS).then_some(longest)
    }

    /// The person parted with their card in `slot`, hoping that it was one of `hoped`.
    fn counting(&self, slot: u8, hoped: CardSet) -> Option<Sign> {
        let possible = self.scene.own.get(usize::from(slot))?.possible();
        let rank = possible.iter().next()?.rank();
        let in_doubt = possible.intersects(hoped) && !possible.within(hoped);
        if !in_doubt || !possible.within(CardSet::of_rank(rank)) {
            return None;
        }
        let of_rank = |place| matches!(place, Place::Discard(card) if card.rank() == rank);
        let rank_ms = steady_ms(self.visits, of_rank);
        let discards_ms = steady_ms(self.visits, |place| matches!(place, Place::Discard(_)));
        if rank_ms < u32::from(REST_MS) || 2 * rank_ms < discards_ms {
            return None;
        }
        let first = self.visits.iter().position(|visit| of_rank(visit.place))?;
        let around = &self.visits[first.saturating_sub(1)..];
        let on_card = |slot| (steady_ms(around, |place| place == Place::AgentCard(slot)), slot);
        let (ms, slot) = (0..self.table.hand_len(self.agent)).map(on_card).max()?;
        (ms >= u32::from(REST_MS)).then_some((Cue::Counting, slot, possible - hoped))
    }

    fn new_card(&self) -> Option<Sign> {
        let slot = self.scene.fresh?;
        let fresh = Place::AgentCard(slot);
        let lingered_then_scanned = |(at, visit): (usize, &Visit)| {
            let next = self.visits[at + 1..].iter().take(SCAN_VISITS).filter_map(card_looked_at);
            let others = next.filter(|&other| other != slot).fold(0_u8, |set, n| set | 1 << n);
            visit.place == fresh && visit.steady_ms >= REST_MS && others.count_ones() >= 2
        };
        // Once the eyes have been to another card, a return is about something else.
        let is_early =
            |(_, visit): &(usize, &Visit)| card_looked_at(visit).is_none_or(|n| n == slot);
        if self.visits.iter().enumerate().take_while(is_early).any(lingered_then_scanned) {
            return Some((Cue::NewCardUseful, slot, self.scene.playable));
        }
        let stays = self.visits.iter().filter(|visit| visit.place == fresh);
        let ms: u32 = stays.map(|visit| u32::from(visit.ms)).sum();
        let left = self.visits.last().is_some_and(|visit| visit.place != fresh);
        let glanced = left && (1..u32::from(REST_MS)).contains(&ms);
        glanced.then_some((Cue::NewCardIdle, slot, !self.scene.playable))
    }
}

fn steady_ms(visits: &[Visit], counts: impl Fn(Place) -> bool) -> u32 {
    visits.iter().filter(|visit| counts(visit.place)).map(|visit| u32::from(visit.steady_ms)).sum()
}

fn card_looked_at(visit: &Visit) -> Option<u8> {
    match visit.place {
        Place::AgentCard(slot) if visit.steady_ms >= LOOK_MS => Some(slot),
        _ => None,
    }
}
