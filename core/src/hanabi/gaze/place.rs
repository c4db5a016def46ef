//! The parts of the table that can be looked at, and a standard way to lay them out.

use crate::gaze::{Point, Rect};
use crate::hanabi::{Card, Event, MAX_HAND, Outcome, Slots, Suit};

const HAND: u8 = MAX_HAND as u8;
const STACKS: u8 = 2 * HAND;
const DISCARDS: u8 = STACKS + 5;
const CONTROLS: u8 = DISCARDS + Card::COUNT as u8;

/// A part of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Place {
    /// The agent's card in this slot, oldest first.
    AgentCard(u8),
    /// The person's card in this slot, oldest first.
    PersonCard(u8),
    /// A stack.
    Stack(Suit),
    /// Where discarded copies of this card lie, whether or not there are any.
    Discard(Card),
    /// A button, the tokens, a log, a notice: anything else, numbered by the caller from 0 to 23.
    /// Looks at these are counted and mean nothing.
    Control(u8),
}

impl Place {
    /// How many places there are.
    pub const COUNT: usize = 64;
    /// The controls that the standard layout shows.
    pub const STANDARD_CONTROLS: u8 = 12;

    /// The place's number, or `None` if there is no such slot or control: the agent's cards from
    /// 0, the person's from 5, stacks from 10, discards from 15 and controls from 40.
    pub const fn index(self) -> Option<u8> {
        match self {
            Self::AgentCard(slot) if slot < HAND => Some(slot),
            Self::PersonCard(slot) if slot < HAND => Some(HAND + slot),
            Self::Stack(suit) => Some(STACKS + suit.index()),
            Self::Discard(card) => Some(DISCARDS + card.index() as u8),
            Self::Control(n) if n < Self::COUNT as u8 - CONTROLS => Some(CONTROLS + n),
            _ => None,
        }
    }

    /// The place with this [`index`](Self::index).
    pub fn from_index(index: u8) -> Option<Self> {
        match index {
            ..HAND => Some(Self::AgentCard(index)),
            HAND..STACKS => Some(Self::PersonCard(index - HAND)),
            STACKS..DISCARDS => Suit::from_index(index - STACKS).map(Self::Stack),
            DISCARDS..CONTROLS => Card::from_index(index - DISCARDS).map(Self::Discard),
            _ => (usize::from(index) < Self::COUNT).then(|| Self::Control(index - CONTROLS)),
        }
    }

    /// Every place, by index.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).filter_map(Self::from_index)
    }

    /// The places that a move changes: where a card lands, then the cards that are clued, close
    /// up or are drawn. `agent` and `person` are their seats.
    pub fn stirred_by(event: &Event, agent: u8, person: u8) -> impl Iterator<Item = Self> + use<> {
        let from = |slot: u8| Slots::from_bits(u8::MAX << slot.min(HAND));
        let (landing, seat, slots) = match event.outcome {
            Outcome::Played { slot, card, success: true } => {
                (Some(Self::Stack(card.suit())), event.seat, from(slot))
            }
            Outcome::Played { slot, card, .. } | Outcome::Discarded { slot, card } => {
                (Some(Self::Discard(card)), event.seat, from(slot))
            }
            Outcome::Clued { to, touched, .. } => (None, to, touched),
        };
        let in_hand = move |slot| match seat {
            _ if seat == agent => Some(Self::AgentCard(slot)),
            _ => (seat == person).then_some(Self::PersonCard(slot)),
        };
        landing.into_iter().chain(slots.iter().filter_map(in_hand))
    }

    /// Where the standard layout has it, or an empty rectangle.
    ///
    /// The left of the screen has three rows: the agent's hand, the stacks and the person's hand.
    /// The discards are a grid on the right, a row to a suit, and the controls run along the foot.
    /// On [`Screen::DESK`](crate::gaze::Screen::DESK) no place is under 2.4° either way.
    pub fn standard_rect(self) -> Rect {
        let in_row = |n: u8, top| rect(40 + 120 * i32::from(n), top, 90, 200);
        match self {
            Self::AgentCard(slot) if slot < HAND => in_row(slot, 50),
            Self::Stack(suit) => in_row(suit.index(), 330),
            Self::PersonCard(slot) if slot < HAND => in_row(slot, 610),
            Self::Discard(card) => {
                let [column, row] = [card.rank() - 1, card.suit().index()].map(i32::from);
                rect(690 + 62 * column, 150 + 115 * row, 54, 100)
            }
            Self::Control(n) if n < Self::STANDARD_CONTROLS => {
                rect(40 + 80 * i32::from(n), 890, 64, 100)
            }
            _ => Rect::EMPTY,
        }
    }
}

/// A rectangle in 1,024ths of the screen.
const fn rect(left: i32, top: i32, width: i32, height: i32) -> Rect {
    const UNIT: i32 = Point::ONE / 1024;
    let max = Point::new((left + width) * UNIT, (top + height) * UNIT);
    Rect::new(Point::new(left * UNIT, top * UNIT), max)
}
