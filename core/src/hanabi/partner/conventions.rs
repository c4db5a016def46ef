//! The conventions: what a clue means, and what a player does with a hand.

use core::hint::select_unpredictable;

use crate::hanabi::{CardSet, Clue, MAX_HAND, Slots, Table};

/// The table, reduced to what the conventions ask about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub playable: CardSet,
    pub useless: CardSet,
    pub critical: CardSet,
    /// The cards that a note has pinned in some hand.
    pub located: CardSet,
    /// What is playable now or once located cards are played, and is not located itself.
    pub awaited: CardSet,
    /// Whether a clued card is taken to be useful. That is too rash at two strikes.
    pub good_touch: bool,
    /// Whether the player to move may have to clue with nothing to say.
    pub is_forced: bool,
    pub tokens: u8,
    pub deck: u8,
}

impl Scene {
    /// The cards that are playable now, or will be once those of `links` before them are played.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn reach(&self, links: CardSet) -> CardSet {
        (0..4).fold(self.playable, |due, _| due | (due & links).successors()) - self.useless
    }
}

/// What a clue to one player can be for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sense {
    /// What a play clue can be for, now or in its turn.
    pub awaited: CardSet,
    /// What a colour clue and a rank clue on the chop can be saving.
    pub saves: [CardSet; 2],
    /// What a clue with no other reading is for: a card whose link its holder has.
    pub stretched: CardSet,
    /// Whether that link can be a card that no clue has touched.
    pub blind: bool,
    /// A clue that proves an old card playable still speaks of the new cards that it touches.
    pub strict: bool,
}

impl Sense {
    /// The sense of any clue between experts.
    #[inline]
    pub fn among_experts(scene: &Scene) -> Self {
        let twos = CardSet::of_rank(2) - scene.useless - scene.located;
        let saves = if scene.deck > 0 { scene.critical | twos } else { CardSet::EMPTY };
        Self {
            awaited: scene.awaited,
            saves: [CardSet::EMPTY, saves],
            stretched: CardSet::EMPTY,
            blind: false,
            strict: false,
        }
    }

    #[inline]
    pub fn saved_by(&self, clue: Clue) -> CardSet {
        self.saves[usize::from(matches!(clue, Clue::Rank(_)))]
    }
}

/// What the conventions make of a clue.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub notes: HandNotes,
    pub plan: Plan,
    pub kind: Kind,
    /// The card that the clue is about, if any.
    pub focus: Slots,
    /// The card of the same hand that is taken to be the link to the focus, if any.
    pub link: Slots,
    /// Whether the clue has a point whatever its focus is: it stops a misplay or proves a play.
    pub is_outright: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It stops a misplay or proves a card playable, and means no more.
    Outright,
    /// The focus is to be kept, or played once it is sure to be playable.
    Save,
    /// The focus is to be played, now or in its turn.
    Play,
    /// Its holder can make nothing of it.
    Empty,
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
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

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn plan(&self, scene: &Scene) -> Plan {
        self.prospects(scene).plan(self.clued, scene)
    }

    /// Applies what a clue says outright. A note that it contradicts falls back to `facts`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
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

    /// Adds a clue's meaning to what it says. `self` and `plan` are from before the clue.
    #[inline]
    pub fn read(
        &self,
        plan: Plan,
        (clue, touched): (Clue, Slots),
        facts: &Self,
        scene: &Scene,
        sense: &Sense,
    ) -> Reading {
        let mut notes = self.told(clue, touched, facts);
        let mut prospects = notes.prospects(scene);
        let told = prospects.plan(notes.clued, scene);
        let fresh = touched - self.clued;
        let (stopped, shown) =
            (plan.plays - told.plays, told.plays - plan.plays - (fresh & prospects.useless));
        let mut awaited = sense.awaited;
        let is_outright = !(stopped | shown).is_empty();
        let unread = |notes, kind, focus| Reading {
            notes,
            plan: told,
            kind,
            focus,
            link: Slots::EMPTY,
            is_outright,
        };
        if is_outright {
            if !sense.strict || fresh.is_empty() || !(stopped | (shown & fresh)).is_empty() {
                return unread(notes, Kind::Outright, Slots::EMPTY);
            }
            awaited |= (notes.union(shown) & scene.playable).successors();
        }
        let (on_chop, saves) = (touched & plan.chop, sense.saved_by(clue));
        let (kind, focus, meant) = if notes.union(on_chop).intersects(saves - scene.playable) {
            (Kind::Save, on_chop, saves | awaited)
        } else {
            let open = (touched & notes.meeting(awaited) & notes.meeting(!awaited)) - plan.plays;
            let focus = if !(open & on_chop).is_empty() {
                on_chop
            } else if is_outright {
                open & fresh
            } else {
                select_unpredictable((open & fresh).is_empty(), open, open & fresh)
            };
            (Kind::Play, focus, awaited)
        };
        let Some(slot) = focus.newest() else {
            if is_outright {
                return unread(notes, Kind::Outright, Slots::EMPTY);
            }
            let focus = if on_chop.is_empty() { newest(fresh) } else { on_chop };
            if notes.union(focus).within(awaited) {
                return unread(notes, Kind::Play, focus);
            }
            let empty = unread(notes, Kind::Empty, focus);
            return empty.stretched(self.clued, clue, scene, sense).unwrap_or(empty);
        };
        let note = &mut notes.cards[usize::from(slot)];
        *note &= meant;
        let lost = |set: CardSet| Slots::from_bits(u8::from(!note.intersects(set)) << slot);
        prospects.playable -= lost(scene.playable);
        prospects.useless -= lost(scene.useless);
        prospects.later -= lost(!(scene.playable | scene.useless));
        let plan = prospects.plan(notes.clued, scene);
        Reading { notes, plan, kind, focus: Slots::of(slot), link: Slots::EMPTY, is_outright }
    }

    /// All that the cards in `slots` may be.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn union(&self, slots: Slots) -> CardSet {
        slots.iter().fold(CardSet::EMPTY, |all, slot| all | self.cards[usize::from(slot)])
    }

    /// The card that its holder takes for one of `links` when a clue promises it: the newest of
    /// `clued` that fits (a prompt), or else the newest unclued one (a finesse). `due` cards are
    /// spoken for.
    pub fn link(&self, links: CardSet, clued: Slots, due: Slots) -> Slots {
        let fitting = self.meeting(links) - due;
        if (fitting & clued).is_empty() {
            fitting & newest(self.meeting(CardSet::ALL) - self.clued - due)
        } else {
            newest(fitting & clued)
        }
    }
}

impl Reading {
    /// This clue as a prompt or finesse in the hand that it was given to, if it can be one.
    #[inline]
    fn stretched(self, clued: Slots, clue: Clue, scene: &Scene, sense: &Sense) -> Option<Self> {
        let Self { mut notes, focus, .. } = self;
        let targets = notes.union(focus) & sense.stretched;
        // 5s are clued early to pass a turn.
        if targets.is_empty() || clue == Clue::Rank(5) {
            return None;
        }
        let links = CardSet::from_bits(targets.bits() >> 1);
        let link = notes.link(links, clued, self.plan.plays);
        let slot = link.newest().filter(|&slot| sense.blind || clued.contains(slot))?;
        notes.cards[usize::from(slot)] &= links;
        notes.cards[usize::from(focus.newest()?)] = notes.union(link).successors();
        Some(Self { notes, plan: notes.plan(scene), kind: Kind::Play, link, ..self })
    }
}

/// The newest of `slots` alone.
#[inline]
pub(super) fn newest(slots: Slots) -> Slots {
    slots.newest().map_or(Slots::EMPTY, Slots::of)
}

/// `slots`, once the card in `gone` has left the hand.
#[inline]
pub(super) fn closed(slots: Slots, gone: u8) -> Slots {
    let older = Slots::from_bits(Slots::of(gone).bits().wrapping_sub(1));
    (slots & older) | (Slots::from_bits(slots.bits() >> 1) - older)
}

/// The slots whose set shares a card with `set`. This is the agent's innermost step, so it tests
/// two slots to a word: adding all ones to a lane carries out of it unless the lane is 0, and
/// each slot's lane is one bit longer than the last, so the carries land side by side.
/// A microcontroller has no room to inline it, or the other steps that are marked likewise.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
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
