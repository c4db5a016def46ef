//! One turn of the person, and what the cues share in reading it.

use super::Cue;
use crate::hanabi::gaze::Place;
use crate::hanabi::gaze::looks::Visit;
use crate::hanabi::{CardSet, Event, Facts, MAX_HAND, Outcome, Table};

/// A stay of this long is a rest, and not a glance on the way to somewhere else.
pub const REST_MS: u16 = 400;
/// The least that counts as a look at a card.
const LOOK_MS: u16 = 100;

/// What the person had before them while they looked.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub own: [Facts; MAX_HAND],
    pub playable: CardSet,
    pub useless: CardSet,
    /// The slot of the card that the agent has just drawn.
    pub fresh: Option<u8>,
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
pub type Sign = (Cue, u8, CardSet);

/// A turn of the person that has just ended.
pub struct Turn<'a> {
    pub visits: &'a [Visit],
    pub scene: &'a Scene,
    /// The table after the move.
    pub table: &'a Table,
    pub agent: u8,
}

impl Turn<'_> {
    /// Tries each cue that can go with this kind of move.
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

    /// The cards that are playable or critical.
    pub fn matters(&self) -> CardSet {
        self.scene.playable | self.table.critical()
    }
}

pub fn steady_ms(visits: &[Visit], counts: impl Fn(Place) -> bool) -> u32 {
    visits.iter().filter(|visit| counts(visit.place)).map(|visit| u32::from(visit.steady_ms)).sum()
}

pub fn card_looked_at(visit: &Visit) -> Option<u8> {
    match visit.place {
        Place::AgentCard(slot) if visit.steady_ms >= LOOK_MS => Some(slot),
        _ => None,
    }
}
