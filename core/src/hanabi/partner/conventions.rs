//! The conventions: what a clue means, and what a player does with a hand.

use core::hint::select_unpredictable;

use crate::hanabi::{CardSet, Clue, MAX_HAND, Slots, Table};

/// The conventions in which `tacit` and `expert` differ.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conventions {
    /// A play clue that touches the chop is about the chop, not the newest card.
    pub chop_focus: bool,
    /// A 2 on the chop may be saved although it has a second copy.
    pub two_saves: bool,
    /// A play clue may be for a card that must wait until identified cards are played.
    pub delayed_plays: bool,
    /// A clue whose new cards are all plainly useless asks for the newest unclued card.
    pub trash_push: bool,
}

impl Conventions {
    pub const BEGINNER: Self =
        Self { chop_focus: true, two_saves: false, delayed_plays: false, trash_push: false };
    pub const SUBTLE: Self =
        Self { chop_focus: false, two_saves: true, delayed_plays: true, trash_push: true };
}

/// The table, reduced to what the conventions ask about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub playable: CardSet,
    pub useless: CardSet,
    pub critical: CardSet,
    /// What a play clue can be for: playable now, or once cards that a note has pinned are played.
    pub awaited: CardSet,
    /// What a rank clue on the chop can be saving.
    pub saves: CardSet,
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

/// The slots that could hold a playable card, a useless one, and one for later.
#[derive(Clone, Copy)]
struct Prospects {
    playable: Slots,
    useless: Slots,
    later: Slots,
}

impl Prospects {
    #[inline(always)]
    fn plan(self, clued: Slots, scene: &Scene) -> Plan {
        let taken_as_useful = if scene.good_touch { clued } else { Slots::EMPTY };
        let unclued = ((self.playable | self.useless | self.later) - clued).bits();
        Plan {
            plays: self.playable - self.later - (self.useless - taken_as_useful),
            spare: self.useless - self.playable - self.later,
            chop: Slots::from_bits(unclued & unclued.wrapping_neg()),
        }
    }
}

impl HandNotes {
    pub const BLANK: Self = Self { cards: [CardSet::EMPTY; MAX_HAND], clued: Slots::EMPTY };

    /// The notes of a player who goes by clues and the discards alone.
    #[inline]
    pub fn literal(table: &Table, seat: u8) -> Self {
        let facts = table.facts(seat);
        let clued = Slots::matching(facts, |facts| facts.is_clued());
        let mut hand = Self { clued, ..Self::BLANK };
        for (note, facts) in hand.cards.iter_mut().zip(facts) {
            *note = facts.possible() & table.remaining().present();
        }
        hand
    }

    /// The slots whose card is taken to be in `set`.
    #[inline]
    pub fn within(&self, set: CardSet) -> Slots {
        self.meeting(set) - self.meeting(!set)
    }

    /// The slots whose card could be in `set`.
    #[inline(always)]
    pub fn meeting(&self, set: CardSet) -> Slots {
        meeting(&self.cards, set)
    }

    #[inline(always)]
    fn prospects(&self, scene: &Scene) -> Prospects {
        Prospects {
            playable: self.meeting(scene.playable - scene.useless),
            useless: self.meeting(scene.useless),
            later: self.meeting(!(scene.playable | scene.useless)),
        }
    }

    #[inline]
    pub fn plan(&self, scene: &Scene) -> Plan {
        self.prospects(scene).plan(self.clued, scene)
    }

    /// Applies what a clue says outright. A note that it contradicts falls back to `facts`.
    #[inline(always)]
    pub fn told(&self, clue: Clue, touched: Slots, facts: &Self) -> Self {
        let named = clue.cards().bits();
        let cards = core::array::from_fn(|slot| {
            // Without a branch, since this runs for every clue that the agent considers.
            let untouched = u32::from(touched.contains(slot as u8)).wrapping_sub(1);
            let (note, fitting) = (self.cards[slot], CardSet::from_bits(named ^ untouched));
            select_unpredictable(note.intersects(fitting), note, facts.cards[slot]) & fitting
        });
        Self { cards, clued: self.clued | touched }
    }

    /// The notes and the plan once a clue's meaning is added to what it says. `self` and `plan`
    /// are from before the clue.
    #[inline]
    pub fn read(
        &self,
        plan: Plan,
        (clue, touched): (Clue, Slots),
        facts: &Self,
        scene: &Scene,
        conventions: Conventions,
    ) -> (Self, Plan) {
        let mut after = self.told(clue, touched, facts);
        let mut prospects = after.prospects(scene);
        let told = prospects.plan(after.clued, scene);
        let fresh = touched - self.clued;
        // A clue that stops a misplay or shows a play outright has done its work.
        let shown = told.plays - plan.plays - (fresh & prospects.useless);
        if !((plan.plays - told.plays) | shown).is_empty() {
            return (after, told);
        }
        let on_chop = touched & plan.chop;
        let saves = if matches!(clue, Clue::Rank(_)) { scene.saves } else { CardSet::EMPTY };
        let chop = on_chop.oldest().map(|slot| after.cards[usize::from(slot)]);
        let (focus, meant) = if chop.is_some_and(|note| note.intersects(saves - scene.playable)) {
            (on_chop, saves | scene.awaited)
        } else {
            let wanted = after.meeting(scene.awaited);
            let open = (touched & wanted & after.meeting(!scene.awaited)) - plan.plays;
            let focus = if conventions.chop_focus && !(open & on_chop).is_empty() {
                on_chop
            } else if conventions.trash_push
                && !fresh.is_empty()
                && ((fresh - told.spare) | open).is_empty()
            {
                wanted - after.clued - told.plays
            } else {
                select_unpredictable((open & fresh).is_empty(), open, open & fresh)
            };
            (focus, scene.awaited)
        };
        let Some(slot) = focus.newest() else { return (after, told) };
        let note = &mut after.cards[usize::from(slot)];
        *note &= meant;
        let lost = |set: CardSet| Slots::from_bits(u8::from(!note.intersects(set)) << slot);
        prospects.playable -= lost(scene.playable);
        prospects.useless -= lost(scene.useless);
        prospects.later -= lost(!(scene.playable | scene.useless));
        (after, prospects.plan(after.clued, scene))
    }
}

/// The slots whose set shares a card with `set`. This is the agent's innermost step, so it tests
/// two slots to a word: adding all ones to a lane carries out of it unless the lane is 0, and
/// each slot's lane is one bit longer than the last, so the carries land side by side.
#[inline(always)]
pub(super) fn meeting(sets: &[CardSet; MAX_HAND], set: CardSet) -> Slots {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let carried = |slot: usize, high: CardSet| {
        let carries = pair(1 << 25, 1 << 26) << slot;
        let shared = pair(sets[slot].bits(), high.bits()) & pair(set.bits(), set.bits());
        (shared + (carries - pair(1, 1))) & carries
    };
    let all = carried(0, sets[1]) | carried(2, sets[3]) | carried(4, CardSet::EMPTY);
    Slots::from_bits((all >> 25 | all >> 57) as u8)
}

/// Whether a note allows at most one identity.
#[inline]
pub(super) fn is_pinned(note: CardSet) -> bool {
    note.bits() & note.bits().wrapping_sub(1) == 0
}

/// The one identity that a note allows, or nothing if it allows several.
#[inline]
pub(super) fn pinned(note: CardSet) -> CardSet {
    select_unpredictable(is_pinned(note), note, CardSet::EMPTY)
}
