//! Whose turn it is to decide.

use super::decision::Decision;
use super::ids::index_of;
use super::storage::memory::{Parts, state_of};
use super::storage::records::flag;
use super::{CitizenId, Error, Intent, Town};
use crate::tree::{Blackboard, Control, Event, Leaf, Status, Step};

/// The game's own conditions and actions in a town's tree. `()` has none.
///
/// While one of the game's actions runs, its citizen's order is
/// [`CarryOn`](super::Order::CarryOn). It is not halted when the citizen dies or is removed.
pub trait Game {
    /// As [`Agent::condition`](crate::tree::Agent::condition).
    fn condition(&mut self, citizen: CitizenId, leaf: Leaf<'_>) -> bool {
        let _ = (citizen, leaf);
        false
    }

    /// As [`Agent::action`](crate::tree::Agent::action).
    fn action(&mut self, citizen: CitizenId, leaf: Leaf<'_>, starting: bool) -> Status {
        let _ = (citizen, leaf, starting);
        Status::Failure
    }

    /// As [`Agent::halt`](crate::tree::Agent::halt).
    fn halt(&mut self, citizen: CitizenId, leaf: Leaf<'_>) {
        let _ = (citizen, leaf);
    }

    /// As [`Agent::control`](crate::tree::Agent::control).
    fn control(
        &mut self,
        citizen: CitizenId,
        node: Leaf<'_>,
        control: &mut Control,
    ) -> Option<Step> {
        let _ = (citizen, node, control);
        None
    }

    /// As [`Agent::event`](crate::tree::Agent::event).
    fn event(&mut self, citizen: CitizenId, event: Event) {
        let _ = (citizen, event);
    }

    /// As [`Agent::visited`](crate::tree::Agent::visited).
    fn visited(&mut self, citizen: CitizenId, node: u16, status: Status) {
        let _ = (citizen, node, status);
    }
}

impl Game for () {}

impl Town<'_> {
    /// Moves both clocks on by some microseconds of real time. An even share of the citizens
    /// comes due, and [`Town::poll`] has them decide.
    pub fn advance(&mut self, micros: u32) {
        let slots = self.parts.citizens.head.used;
        let header = &mut *self.parts.header;
        header.clock.advance(micros, header.clock_rate);
        let round = u64::from(header.reconsider_ms.max(1)) * 1000;
        let credit = header.credit.saturating_add(u64::from(micros) * u64::from(slots));
        header.credit = credit % round;
        header.due = (u64::from(header.due) + credit / round).min(slots.into()) as u32;
        header.wake_budget = 4 * slots + 64;
    }

    /// Has citizens decide, those with news first, until one changes its intent. `None` means that
    /// nobody else is due. Polling may stop at any point, and loses nothing. After a load, every
    /// living citizen's intent comes first, changed or not.
    pub fn poll(&mut self) -> Option<Intent> {
        self.poll_with(&mut ())
    }

    /// As [`Town::poll`], for a tree with the game's own conditions and actions.
    pub fn poll_with<G: Game + ?Sized>(&mut self, game: &mut G) -> Option<Intent> {
        if *self.next_repeat != [0; 4]
            && let Some(intent) = self.repeat_intent()
        {
            return Some(intent);
        }
        loop {
            let index = self.parts.next_woken().or_else(|| self.parts.next_in_turn())?;
            if let Some(id) = self.parts.citizens.handle_at(index)
                && let Some(intent) = self.decide(id, game)
            {
                return Some(intent);
            }
        }
    }

    #[cold]
    fn repeat_intent(&mut self) -> Option<Intent> {
        let first = u32::from_le_bytes(core::mem::take(self.next_repeat)).checked_sub(1)?;
        for index in first..self.parts.citizens.head.used {
            let Some(id) = self.parts.citizens.handle_at(index) else { continue };
            let citizen = self.parts.citizens.at_mut(index)?;
            if citizen.is(flag::DEAD) {
                continue;
            } else if citizen.is(flag::WOKEN) {
                // It is about to decide, and its present intent may not last.
                citizen.set(flag::CHANGED, true);
                continue;
            }
            *self.next_repeat = (index + 2).to_le_bytes();
            return self.intent(CitizenId(id)).ok();
        }
        None
    }

    /// Spares a game that has saved what its citizens were doing the intents that follow a load.
    pub fn skip_repeated_intents(&mut self) {
        *self.next_repeat = [0; 4];
    }

    /// Has one citizen decide now, and returns its intent if that has changed.
    pub fn reconsider<G: Game + ?Sized>(
        &mut self,
        id: CitizenId,
        game: &mut G,
    ) -> Result<Option<Intent>, Error> {
        self.parts.citizens.get(id.0)?;
        Ok(self.decide(id.0, game))
    }

    /// The entries of a citizen's tree, to read or write between polls. Each citizen has its own `@` keys.
    pub fn blackboard(&mut self, id: CitizenId) -> Result<Blackboard<'_>, Error> {
        let roles = self.parts.citizens.get(id.0)?.roles();
        let state = state_of(self.states, self.parts.header, id.0);
        Ok(self.tree.bind(state, roles)?.blackboard().clone())
    }

    /// How many decisions its citizens have made in all.
    pub fn decisions(&self) -> u64 {
        self.parts.header.decisions
    }

    fn decide<G: Game + ?Sized>(&mut self, id: u32, game: &mut G) -> Option<Intent> {
        let state = state_of(self.states, self.parts.header, id);
        Decision::decide(&mut self.parts, id, &self.tree, state, game)
    }
}

impl Parts<'_> {
    /// Has a citizen decide out of turn.
    pub(super) fn wake(&mut self, id: u32) {
        if let Ok(citizen) = self.citizens.get_mut(id)
            && !citizen.is(flag::WOKEN)
        {
            citizen.set(flag::WOKEN, true);
            citizen.next_woken = self.header.first_woken;
            self.header.first_woken = index_of(id) + 1;
        }
    }

    /// The budget runs out only if citizens wake each other without end.
    #[inline]
    fn next_woken(&mut self) -> Option<u32> {
        let index = self.header.first_woken.checked_sub(1)?;
        let wake_budget = self.header.wake_budget.min(4 * self.citizens.head.used + 64);
        self.header.wake_budget = wake_budget.checked_sub(1)?;
        let citizen = self.citizens.at_mut(index);
        self.header.first_woken = citizen.map_or(0, |citizen| {
            citizen.set(flag::WOKEN, false);
            core::mem::take(&mut citizen.next_woken)
        });
        Some(index)
    }

    #[inline]
    fn next_in_turn(&mut self) -> Option<u32> {
        let slots = self.citizens.head.used;
        self.header.due = self.header.due.min(slots).checked_sub(1)?;
        let index = if self.header.cursor < slots { self.header.cursor } else { 0 };
        self.header.cursor = index + 1;
        Some(index)
    }
}
