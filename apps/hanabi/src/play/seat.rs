//! A seat beside the person's: its agent, and the reader of the person's gaze for that agent.

use tacit_core::gaze::Rect;
use tacit_core::hanabi::gaze::{Place, Reader};
use tacit_core::hanabi::{Game, MAX_HAND, MAX_PLAYERS};

use super::{PARTNER, PERSON, PartnerAgent, Setup};

/// A reader knows of one agent's hand. A layout lists the hands after the first as controls, from
/// this one on.
const FIRST_FURTHER_CARD: u8 = 8;

/// Where a layout has this card of a seat that is not the person's, if there can be such a card.
pub fn partner_card(seat: u8, slot: u8) -> Option<Place> {
    let exists = (PARTNER..MAX_PLAYERS as u8).contains(&seat) && usize::from(slot) < MAX_HAND;
    exists.then(|| match seat - PARTNER {
        0 => Place::AgentCard(slot),
        further => Place::Control(FIRST_FURTHER_CARD + (further - 1) * MAX_HAND as u8 + slot),
    })
}

pub(super) struct PartnerSeat {
    pub seat: u8,
    pub reader: Reader,
    /// `None` for a second person.
    pub agent: Option<Box<dyn PartnerAgent>>,
}

impl PartnerSeat {
    pub fn new(
        seat: u8,
        mut agent: Option<Box<dyn PartnerAgent>>,
        setup: &Setup,
        game: &Game,
    ) -> Self {
        let view = game.view(seat);
        let mut reader = Reader::new(setup.screen, setup.trust);
        reader.start_with(&view, PERSON);
        if let Some(agent) = &mut agent {
            agent.reset(setup.screen, setup.trust);
            agent.start(&view);
        }
        Self { seat, reader, agent }
    }

    /// Says where a place of the layout is drawn.
    pub fn put(&mut self, place: Place, rect: Rect) {
        let place = self.own_name_for(place);
        self.reader.put(place, rect);
        self.agent.iter_mut().for_each(|agent| agent.put(place, rect));
    }

    /// To its reader, this seat's hand is the agent's, so it changes names with the first hand.
    fn own_name_for(&self, place: Place) -> Place {
        let own = |slot| partner_card(self.seat, slot);
        match place {
            Place::AgentCard(slot) => own(slot),
            _ => (0..MAX_HAND as u8).find(|&slot| own(slot) == Some(place)).map(Place::AgentCard),
        }
        .unwrap_or(place)
    }
}
