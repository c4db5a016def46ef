//! What a player recalls of the game so far: how each card was clued, and everyone's habits.
//!
//! People differ, and the recorded games do not say who played them. A habit stands in for the
//! person: one who has twice played on a hunch is likely to do so again.

use crate::hanabi::{
    CardSet, Clue, DECK_SIZE, Event, Facts, MAX_HAND, MAX_PLAYERS, MAX_TOKENS, Outcome, Slots, View,
};

/// How a card was clued.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    /// The moves that had been made when it was drawn, and when a clue last touched it.
    pub drawn: u8,
    pub touched: u8,
    /// The clues that have touched it. The rest is about the last of them.
    pub clues: u8,
    /// The cards that it touched, and how many of them were older than this one.
    pub among: u8,
    pub older: u8,
    pub by_rank: bool,
    /// Whether the card could then have been playable, for all that its holder knew.
    pub promising: bool,
}

impl Note {
    const BLANK: Self = Self {
        drawn: 0,
        touched: 0,
        clues: 0,
        among: 0,
        older: 0,
        by_rank: false,
        promising: false,
    };
}

#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// After a clue that may have asked for a play, the player tried a card that it touched.
    TakesHints,
    /// A play was of a card not known to be playable.
    Gambles,
    /// Such a play succeeded.
    WinsGambles,
    DiscardsChop,
    DiscardsOldest,
    DiscardsNewest,
    DiscardsClued,
    /// With a token in hand and no card to play, the player gave a clue.
    Clues,
    CluesRank,
    CluesPlayable,
    CluesUseless,
    /// A clue touched a card for the second time.
    CluesAgain,
    /// A clue made a card look playable that was not.
    Misleads,
    /// [`Self::TakesHints`], of the other players.
    OthersTakeHints,
    OthersPlayWell,
    /// [`Self::Clues`] and [`Self::CluesAgain`], of the other players.
    OthersClue,
    OthersClueAgain,
    /// Their clue touched no card that could be playable.
    OthersInform,
}

pub(super) const HABITS: usize = Habit::OthersInform as usize + 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// By a card's place in the deck.
    notes: [Note; DECK_SIZE],
    /// The times that each habit was kept to, and the times that it could have been.
    pub habits: [(u8, u8); HABITS],
    /// The player's own last move, and the number of moves made by then.
    pub last: Option<Outcome>,
    pub moved: u8,
    /// What the player knew of the card that it last played or discarded.
    pub parted_with: CardSet,
    /// The player's own facts, and the playable cards, before the latest move.
    facts: [Facts; MAX_HAND],
    playable: CardSet,
    /// For each seat, the cards that a clue has made look playable since its last move.
    hinted: [Slots; MAX_PLAYERS],
    tokens: u8,
}

impl Memory {
    pub const BLANK: Self = Self {
        notes: [Note::BLANK; DECK_SIZE],
        habits: [(0, 0); HABITS],
        last: None,
        moved: 0,
        parted_with: CardSet::EMPTY,
        facts: [Facts::UNKNOWN; MAX_HAND],
        playable: CardSet::of_rank(1),
        hinted: [Slots::EMPTY; MAX_PLAYERS],
        tokens: MAX_TOKENS,
    };

    pub fn note(&self, view: &View, seat: u8, slot: u8) -> Note {
        let position = view.table().positions(seat).get(usize::from(slot));
        position.map_or(Note::BLANK, |&position| self.notes[usize::from(position)])
    }

    /// `view` is the position after `event`.
    pub fn observe(&mut self, view: &View, event: &Event) {
        let table = view.table();
        if table.last_event() != Some(*event) {
            return;
        }
        let is_own = event.seat == view.seat();
        let hinted = core::mem::take(&mut self.hinted[usize::from(event.seat)]);
        if !hinted.is_empty() {
            let taken =
                matches!(event.outcome, Outcome::Played { slot, .. } if hinted.contains(slot));
            self.tally(if is_own { Habit::TakesHints } else { Habit::OthersTakeHints }, taken);
        }
        if is_own {
            self.own_move(view, event.outcome);
        } else {
            self.other_move(view, event.outcome);
        }
        if let Outcome::Clued { to, clue, touched } = event.outcome {
            self.clue(view, to, clue, touched);
        }
        if let (true, Some(&position)) = (event.drew, table.positions(event.seat).last()) {
            self.notes[usize::from(position)].drawn = table.turn();
        }
        self.facts.iter_mut().zip(view.own_facts()).for_each(|(kept, &now)| *kept = now);
        (self.playable, self.tokens) = (table.playable(), table.tokens());
    }

    fn clue(&mut self, view: &View, to: u8, clue: Clue, touched: Slots) {
        let table = view.table();
        let mut sure = false;
        for (older, slot) in (0..).zip(touched.iter()) {
            let possible = table.facts(to)[usize::from(slot)].possible();
            let promising = possible.intersects(self.playable);
            sure |= possible.within(self.playable);
            if promising {
                self.hinted[usize::from(to)] |= Slots::of(slot);
            }
            let note = &mut self.notes[usize::from(table.positions(to)[usize::from(slot)])];
            *note = Note {
                touched: table.turn(),
                clues: note.clues.saturating_add(1),
                among: touched.len(),
                older,
                by_rank: matches!(clue, Clue::Rank(_)),
                promising,
                ..*note
            };
        }
        // To play a card that is known to be playable shows no habit.
        if sure {
            self.hinted[usize::from(to)] = Slots::EMPTY;
        }
    }

    fn own_move(&mut self, view: &View, outcome: Outcome) {
        let (facts, table) = (self.facts, view.table());
        match outcome {
            Outcome::Played { slot, success, .. } => {
                self.parted_with = facts[usize::from(slot)].possible();
                let gambled = !self.parted_with.within(self.playable);
                self.tally(Habit::Gambles, gambled);
                if gambled {
                    self.tally(Habit::WinsGambles, success);
                }
            }
            Outcome::Discarded { slot, .. } => {
                let known = facts[usize::from(slot)];
                self.parted_with = known.possible();
                if !self.parted_with.within(table.useless()) {
                    let chop = Slots::matching(&facts, |it| !it.is_clued()).oldest();
                    self.tally(Habit::DiscardsChop, chop == Some(slot));
                    self.tally(Habit::DiscardsOldest, slot == 0);
                    self.tally(Habit::DiscardsNewest, slot + 1 == table.hand_size());
                    self.tally(Habit::DiscardsClued, known.is_clued());
                }
                if self.tokens > 0 {
                    self.tally(Habit::Clues, false);
                }
            }
            Outcome::Clued { to, clue, touched } => {
                let holding = |cards: CardSet| {
                    touched & Slots::matching(view.hand(to), |&it| cards.contains(it))
                };
                let promising =
                    Slots::matching(table.facts(to), |it| it.possible().intersects(self.playable));
                let playable = holding(self.playable);
                self.tally(Habit::Clues, true);
                self.tally(Habit::CluesRank, matches!(clue, Clue::Rank(_)));
                self.tally(Habit::CluesPlayable, !playable.is_empty());
                self.tally(Habit::CluesUseless, holding(table.useless()) == touched);
                self.tally(Habit::CluesAgain, self.touches_again(view, to, touched));
                self.tally(Habit::Misleads, !((touched & promising) - playable).is_empty());
            }
        }
        (self.last, self.moved) = (Some(outcome), table.turn());
    }

    fn other_move(&mut self, view: &View, outcome: Outcome) {
        match outcome {
            Outcome::Played { success, .. } => self.tally(Habit::OthersPlayWell, success),
            Outcome::Discarded { .. } if self.tokens > 0 => self.tally(Habit::OthersClue, false),
            Outcome::Discarded { .. } => {}
            Outcome::Clued { to, touched, .. } => {
                let facts = view.table().facts(to);
                let promising =
                    Slots::matching(facts, |it| it.possible().intersects(self.playable));
                self.tally(Habit::OthersClue, true);
                self.tally(Habit::OthersClueAgain, self.touches_again(view, to, touched));
                self.tally(Habit::OthersInform, (touched & promising).is_empty());
            }
        }
    }

    fn touches_again(&self, view: &View, to: u8, touched: Slots) -> bool {
        touched.iter().any(|slot| self.note(view, to, slot).clues > 0)
    }

    fn tally(&mut self, habit: Habit, kept: bool) {
        let (times, chances) = &mut self.habits[habit as usize];
        (*times, *chances) = (times.saturating_add(kept.into()), chances.saturating_add(1));
    }
}
