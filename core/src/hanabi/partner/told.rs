//! What the agent remembers of the clues on its own cards, beyond its notes.

use super::conventions::{HandNotes, Kind, Reading, Scene, closed};
use crate::hanabi::rules::close_gap;
use crate::hanabi::{CardSet, Clue, MAX_HAND, Slots};

/// A 1 is asked for by being touched while at least this many stacks have yet to begin.
const OPEN_STACKS: u8 = 3;

/// A card's part in a clue.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// The focus, with no other touched card that could be playable, or among such cards.
    Alone,
    Among,
    /// One of those others. Only an exact giver claims that it is playable.
    Beside,
}

/// The last clue that was about a card, or else touched it when it could be playable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// What the conventions made of it. It is empty once the card has proved that wrong.
    pub meant: CardSet,
    /// The part of that which a beginner would not mean: delayed plays, and saves of a 2 or by colour.
    pub advanced: CardSet,
    pub giver: u8,
    pub part: Part,
}

impl Claim {
    const NONE: Self =
        Self { meant: CardSet::EMPTY, advanced: CardSet::EMPTY, giver: 0, part: Part::Alone };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Told {
    pub claims: [Claim; MAX_HAND],
    /// The cards that a clue may have been saving.
    pub saved: Slots,
    /// Those of them that were on the chop, where some convention reads the clue as a save.
    pub saved_on_chop: Slots,
    /// Those that even a beginner's clue says to keep, and that no clue has touched since.
    pub kept: Slots,
    /// The 1s that were all asked for at once.
    pub ones: Slots,
}

impl Told {
    pub const NOTHING: Self = Self {
        claims: [Claim::NONE; MAX_HAND],
        saved: Slots::EMPTY,
        saved_on_chop: Slots::EMPTY,
        kept: Slots::EMPTY,
        ones: Slots::EMPTY,
    };

    /// Takes in a clue. `chop` is from before it, and `facts` from after.
    pub fn hear(
        &mut self,
        (giver, clue, touched): (u8, Clue, Slots),
        reading: &Reading,
        (chop, facts): (Slots, &HandNotes),
        scene: &Scene,
    ) {
        let savable = if matches!(clue, Clue::Rank(_)) { touched } else { touched & chop };
        self.saved |= savable & facts.meeting(scene.critical);
        if reading.kind == Kind::Save {
            self.saved |= reading.focus;
            self.saved_on_chop |= reading.focus;
        }
        self.kept -= touched;
        if matches!(clue, Clue::Rank(_)) {
            self.kept |= touched & chop & facts.meeting(scene.critical - scene.playable);
            self.saved_on_chop |= self.kept;
        }
        if clue == Clue::Rank(1) && (scene.playable & CardSet::of_rank(1)).len() >= OPEN_STACKS {
            self.ones |= touched;
        }
        let others = (touched & facts.meeting(scene.playable) & facts.meeting(!scene.playable))
            - reading.focus;
        for slot in others.iter() {
            let claim = &mut self.claims[usize::from(slot)];
            if claim.meant.is_empty() {
                *claim = Claim { meant: scene.playable, giver, part: Part::Beside, ..Claim::NONE };
            }
        }
        if let Some(slot) = reading.focus.newest().filter(|_| reading.kind != Kind::Empty) {
            let meant = reading.notes.cards[usize::from(slot)];
            let advanced = meant - plainly_meant(clue, reading, scene);
            let part = if others.is_empty() { Part::Alone } else { Part::Among };
            self.claims[usize::from(slot)] = Claim { meant, advanced, giver, part };
        }
    }

    /// A discard shows that the agent has given up on any 1s that are left.
    pub fn part_with(&mut self, slot: u8, is_discard: bool) {
        if is_discard {
            self.ones = Slots::EMPTY;
        }
        close_gap(&mut self.claims, slot, Claim::NONE);
        for slots in [&mut self.saved, &mut self.saved_on_chop, &mut self.kept, &mut self.ones] {
            *slots = closed(*slots, slot);
        }
    }
}

/// What a beginner can mean by a clue: a card to play now, or a last copy on the chop by its rank.
pub(super) fn plainly_meant(clue: Clue, reading: &Reading, scene: &Scene) -> CardSet {
    let is_save = reading.kind == Kind::Save && matches!(clue, Clue::Rank(_));
    scene.playable | if is_save { scene.critical } else { CardSet::EMPTY }
}
