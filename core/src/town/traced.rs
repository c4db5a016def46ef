//! Recording one citizen's ticks, for the debugger.

use super::{CitizenId, Game};
use crate::tree::trace::Trace;
use crate::tree::{Control, Event, Instance, Leaf, Status, Step};

/// A game whose polls record each tick of one citizen in a [`Trace`], under the number in its id.
/// Give the trace the town's [tree](super::Town::tree_bytes) first.
pub struct Traced<'t, 'a, G: ?Sized> {
    game: &'t mut G,
    trace: &'t mut Trace<'a>,
    citizen: CitizenId,
}

impl<'t, 'a, G: Game + ?Sized> Traced<'t, 'a, G> {
    /// Wraps a game, or `&mut ()`, for [`Town::poll_with`](super::Town::poll_with).
    pub fn new(game: &'t mut G, trace: &'t mut Trace<'a>, citizen: CitizenId) -> Self {
        Self { game, trace, citizen }
    }
}

impl<G: ?Sized> core::fmt::Debug for Traced<'_, '_, G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Traced").field("citizen", &self.citizen).finish_non_exhaustive()
    }
}

impl<G: Game + ?Sized> Game for Traced<'_, '_, G> {
    fn condition(&mut self, citizen: CitizenId, leaf: Leaf<'_>) -> bool {
        self.game.condition(citizen, leaf)
    }

    fn action(&mut self, citizen: CitizenId, leaf: Leaf<'_>, starting: bool) -> Status {
        self.game.action(citizen, leaf, starting)
    }

    fn halt(&mut self, citizen: CitizenId, leaf: Leaf<'_>) {
        self.game.halt(citizen, leaf);
    }

    fn control(&mut self, who: CitizenId, node: Leaf<'_>, control: &mut Control) -> Option<Step> {
        self.game.control(who, node, control)
    }

    fn steady_ms(&mut self, citizen: CitizenId, leaf: Leaf<'_>) -> u32 {
        self.game.steady_ms(citizen, leaf)
    }

    fn event(&mut self, citizen: CitizenId, event: Event) {
        if citizen == self.citizen {
            self.trace.add_event(event);
        }
        self.game.event(citizen, event);
    }

    #[inline]
    fn visited(&mut self, citizen: CitizenId, node: u16, status: Status) {
        if citizen == self.citizen {
            self.trace.add_event(Event::Ticked { node, status });
        }
        self.game.visited(citizen, node, status);
    }

    fn begin_tick(&mut self, citizen: CitizenId) -> bool {
        if citizen == self.citizen {
            self.trace.begin_tick();
        }
        self.game.begin_tick(citizen) || citizen == self.citizen
    }

    fn end_tick(&mut self, citizen: CitizenId, instance: &Instance<'_>, now_ms: u64) {
        if citizen == self.citizen {
            self.trace.end_tick(citizen.0, instance, now_ms);
        }
        self.game.end_tick(citizen, instance, now_ms);
    }
}
