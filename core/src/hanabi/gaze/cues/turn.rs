//! One turn of the person, and what the cues share in reading it.

use heapless::Vec;

use super::Cue;
use crate::gaze::{Intent, Interest, Moment};
use crate::hanabi::gaze::Place;
use crate::hanabi::gaze::looks::Visit;
use crate::hanabi::gaze::trust::ONE;
use crate::hanabi::{CardSet, Event, Facts, MAX_HAND, Outcome, Slots, Table};

/// Only this much of the looking before a move is about that move.
const BEFORE_MOVE_MS: u32 = 4_000;
/// The least that counts as a look at a card.
const LOOK_MS: u16 = 100;
/// An option with this chance is singled out as clearly as looks do it: recorded people make about
/// three choices in four of the option that they looked at last.
const CLEAR: i32 = 3 * ONE / 4;
/// A sign that is weaker than this is not worth keeping.
const FAINT: i32 = ONE / 8;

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
        // If others move in between, the first looks at the card are not in the person's turn.
        let drew = table.last_event().is_some_and(|event| event.seat == agent && event.drew);
        let fresh = table.hand_len(agent).checked_sub(1).filter(|_| drew);
        Self { own, playable: table.playable(), useless: table.useless(), fresh }
    }
}

/// A cue, and what it says of one card.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub cue: Cue,
    pub slot: u8,
    pub cards: CardSet,
    /// How clearly the eyes showed it, up to [`ONE`].
    pub strength: i32,
}

/// `Focus` has a sign for each touched card, and three other cues may have one each.
pub type Signs = Vec<Sign, { MAX_HAND + 3 }>;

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
    pub fn signs(&self, event: &Event) -> Signs {
        let mut signs = Signs::new();
        let mut keep = |sign: Sign| {
            if sign.strength >= FAINT {
                // There is room for all.
                let _ = signs.push(sign);
            }
        };
        self.new_card().map(&mut keep);
        let other = match event.outcome {
            Outcome::Clued { to, touched, .. } if to == self.agent => {
                self.focus(touched).for_each(&mut keep);
                self.play_or_discard(touched).map(&mut keep);
                self.torn(touched)
            }
            Outcome::Clued { .. } => None,
            Outcome::Played { slot, .. } => self.counting(slot, self.scene.playable),
            Outcome::Discarded { slot, .. } => self.counting(slot, self.scene.useless),
        };
        other.map(keep);
        signs
    }

    /// The cards that are playable or critical.
    pub fn matters(&self) -> CardSet {
        self.scene.playable | self.table.critical()
    }

    /// The slots of the agent's hand.
    pub fn hand(&self) -> Slots {
        Slots::matching(self.table.facts(self.agent), |_| true)
    }

    /// What the agent's card in `slot` can be, as far as every player knows.
    pub fn possible(&self, slot: u8) -> CardSet {
        possible(self.table, self.agent, slot)
    }

    /// The looks that are about the move.
    pub fn recent(&self) -> &[Visit] {
        let mut elapsed = 0;
        let older = self.visits.iter().rposition(|visit| {
            elapsed += u32::from(visit.ms);
            elapsed > BEFORE_MOVE_MS
        });
        &self.visits[older.unwrap_or(0)..]
    }

    /// The length of this person's usual look in this turn. People differ fourfold.
    pub fn usual_ms(&self) -> i32 {
        let shorter = |ms: u16| self.visits.iter().filter(|visit| visit.ms <= ms).count();
        let lengths = self.visits.iter().map(|visit| visit.ms);
        let median = lengths.filter(|&ms| 2 * shorter(ms) >= self.visits.len()).min();
        median.unwrap_or(0).max(LOOK_MS).into()
    }
}

pub fn possible(table: &Table, seat: u8, slot: u8) -> CardSet {
    let facts = table.facts(seat).get(usize::from(slot));
    facts.map_or(CardSet::EMPTY, |facts| facts.possible() & table.remaining().present())
}

/// How a look bears on a choice.
pub enum Bearing {
    /// It is at this option.
    On(u8),
    /// It is at something else, and what came before it fades.
    Away,
    /// It would be there whatever was chosen.
    None,
}

/// The option that the intent model takes to be chosen after `visits`, and how clearly: 0 if it is
/// no likelier than the others, and at most [`ONE`].
pub fn singled_out(
    visits: &[Visit],
    options: Slots,
    bearing: impl Fn(Place) -> Bearing,
) -> Option<(u8, i32)> {
    let (mut intent, mut interests) = (Intent::new(), [Interest::NONE; MAX_HAND]);
    let interests = &mut interests[..options.len().into()];
    for visit in visits.iter().filter(|visit| visit.is_steady()) {
        let ms = visit.steady_ms.into();
        match bearing(visit.place) {
            Bearing::On(option) => {
                if let Some(at) = options.iter().position(|it| it == option) {
                    intent.look(interests, at, ms);
                }
            }
            Bearing::Away => intent.away(interests, ms),
            Bearing::None => {}
        }
    }
    let (chance, option) = intent.chances(interests, Moment::Choosing).zip(options.iter()).max()?;
    let (chance, even) =
        ((chance / (Intent::CERTAIN / ONE as u32)) as i32, ONE / i32::from(options.len()));
    Some((option, if even == ONE { ONE } else { between(chance, even, CLEAR) }))
}

/// Which of the agent's cards in `slots` the looks single out. No other look bears on it.
pub fn card_singled_out(visits: &[Visit], slots: Slots) -> Option<(u8, i32)> {
    singled_out(visits, slots, |place| match place {
        Place::AgentCard(slot) => Bearing::On(slot),
        _ => Bearing::None,
    })
}

/// How far `value` has come from `none` to `full`, from 0 to [`ONE`].
pub fn between(value: i32, none: i32, full: i32) -> i32 {
    ((value - none) * ONE / (full - none)).clamp(0, ONE)
}

pub fn card_looked_at(visit: &Visit) -> Option<u8> {
    match visit.place {
        Place::AgentCard(slot) if visit.steady_ms >= LOOK_MS => Some(slot),
        _ => None,
    }
}
