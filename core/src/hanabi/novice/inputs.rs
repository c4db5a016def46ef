//! A position as the model sees it: lists of numbers from -1 to 1, in sixteenths.
//!
//! After any change here, fit the model again.

use super::memory::{HABITS, Memory, Note};
use super::network::INPUT_ONE;
use crate::hanabi::{
    Card, CardSet, Clue, Counts, Facts, MAX_HAND, MAX_TOKENS, Move, Outcome, Slots, View,
};

const SITUATION: usize = 28;

fn is(holds: bool) -> i8 {
    i8::from(holds) * INPUT_ONE
}

fn any(slots: Slots) -> i8 {
    is(!slots.is_empty())
}

/// `part / whole`, and at most 1.
#[inline]
fn share(part: u8, whole: u8) -> i8 {
    let (part, whole) = (u16::from(part.min(whole)), u16::from(whole));
    (part * INPUT_ONE as u16 + whole / 2).checked_div(whole).unwrap_or(0) as i8
}

/// The slots whose facts pass `test`.
fn knowing(facts: &[Facts], test: impl Fn(CardSet) -> bool) -> Slots {
    Slots::matching(facts, |it| test(it.possible()))
}

fn holding(hand: &[Card], cards: CardSet) -> Slots {
    Slots::matching(hand, |&card| cards.contains(card))
}

/// What the inputs are worked out from.
#[derive(Debug)]
pub struct Position<'a> {
    view: &'a View,
    memory: &'a Memory,
    unseen: Counts,
    playable: CardSet,
    useless: CardSet,
    /// For each of the player's cards, the chances that it is playable and that it is useless.
    play_chances: [i8; MAX_HAND],
    useless_chances: [i8; MAX_HAND],
    notes: [Note; MAX_HAND],
    /// The player's cards that a clue has touched since its last move.
    just_clued: Slots,
}

impl<'a> Position<'a> {
    pub(super) fn new(view: &'a View, memory: &'a Memory) -> Self {
        let (table, unseen) = (view.table(), view.unseen());
        let (playable, useless) = (table.playable(), table.useless());
        let (mut play_chances, mut useless_chances) = ([0; MAX_HAND], [0; MAX_HAND]);
        for (slot, facts) in view.own_facts().iter().enumerate() {
            let (possible, copies) = (facts.possible(), unseen.among(facts.possible()));
            play_chances[slot] = share(unseen.among(possible & playable), copies);
            useless_chances[slot] = share(unseen.among(possible & useless), copies);
        }
        let notes = core::array::from_fn(|slot| memory.note(view, view.seat(), slot as u8));
        let just_clued = Slots::matching(&notes, |note| note.touched > memory.moved);
        Self {
            view,
            memory,
            unseen,
            playable,
            useless,
            play_chances,
            useless_chances,
            notes,
            just_clued,
        }
    }

    /// What bears on every move: the table, the last moves, and the habits.
    pub fn context(&self) -> [i8; SITUATION + HABITS] {
        let (table, facts) = (self.view.table(), self.view.own_facts());
        let (tokens, next) = (table.tokens(), table.next_seat(self.view.seat()));
        let (theirs, own) = (table.last_event().map(|event| event.outcome), self.memory.last);
        let they_know = knowing(table.facts(next), |it| it.within(self.playable));
        let hinted = self.just_clued.iter().map(|slot| self.play_chances[usize::from(slot)]);
        let situation: [i8; SITUATION] = [
            is(true),
            share(tokens, MAX_TOKENS),
            is(tokens == 0),
            is(tokens == 1),
            is(tokens == 2),
            is(tokens == MAX_TOKENS),
            is(table.strikes() == 1),
            is(table.strikes() == 2),
            share(table.deck_len(), 40),
            is(table.deck_len() == 0),
            is(table.deck_len() <= 4),
            is(own.is_none()),
            share(table.played().len(), 25),
            any(self.just_clued),
            is(matches!(theirs, Some(Outcome::Played { success: true, .. }))),
            is(matches!(theirs, Some(Outcome::Played { success: false, .. }))),
            is(matches!(theirs, Some(Outcome::Discarded { .. }))),
            is(matches!(own, Some(Outcome::Played { success: true, .. }))),
            is(matches!(own, Some(Outcome::Played { success: false, .. }))),
            is(matches!(own, Some(Outcome::Discarded { .. }))),
            is(matches!(own, Some(Outcome::Clued { .. }))),
            any(knowing(facts, |it| it.within(self.playable))),
            any(knowing(facts, |it| it.within(self.useless))),
            hinted.max().unwrap_or(0),
            share(Slots::matching(facts, |it| it.is_clued()).len(), 5),
            any(they_know),
            any(holding(self.view.hand(next), self.playable) - they_know),
            share(Slots::matching(table.facts(next), |it| it.is_clued()).len(), 5),
        ];
        // A habit counts for more, the more often it has been seen.
        let habit = |(times, chances): (u8, u8)| {
            let whole = chances.saturating_add(2);
            share(times, whole) - share(chances - times, whole)
        };
        core::array::from_fn(|at| {
            situation.get(at).copied().unwrap_or_else(|| habit(self.memory.habits[at - SITUATION]))
        })
    }

    /// What bears on playing or discarding the card in `slot`, which the player must hold.
    pub fn card(&self, slot: u8) -> [i8; 49] {
        let (table, all, at) = (self.view.table(), self.view.own_facts(), usize::from(slot));
        let (facts, note, possible) = (all[at], self.notes[at], all[at].possible());
        let (counted, copies) = (possible & self.unseen.present(), self.unseen.among(possible));
        let chance = |cards| share(self.unseen.among(possible & cards), copies);
        let (clued, just) = (facts.is_clued(), self.just_clued.contains(slot));
        let rounds_since = |turn: u8| table.turn().saturating_sub(turn) / table.players();
        let unclued = Slots::matching(all, |it| !it.is_clued());
        let alike = Slots::matching(all, |&it| it == facts);
        let promising = knowing(all, |it| it.intersects(self.playable)) - unclued;
        let hinted = promising & self.just_clued;
        let is_rank = |rank| is(facts.rank_told() && possible.within(CardSet::of_rank(rank)));
        let told_stack =
            possible.iter().next().filter(|_| facts.suit_told()).map(|it| table.stack(it.suit()));
        let is_latest =
            promising.iter().all(|it| self.notes[usize::from(it)].touched <= note.touched);
        let is_like_last = clued && possible == self.memory.parted_with;
        [
            // Where it is.
            is(slot == 0),
            is(slot == 1),
            is(at + 2 == all.len()),
            is(at + 1 == all.len()),
            is(unclued.oldest() == Some(slot)),
            is(unclued.newest() == Some(slot)),
            share(rounds_since(note.drawn), 16),
            is(note.drawn > 0 && note.drawn == self.memory.moved),
            // What is known of it.
            is(clued),
            is(facts.rank_told()),
            is(facts.suit_told() && facts.rank_told()),
            share(25 - possible.len(), 25),
            is_rank(1),
            is_rank(2),
            is_rank(4),
            is_rank(5),
            share(told_stack.unwrap_or(0), 5),
            // What it may be good for, at a glance and by counting.
            self.play_chances[at],
            share((possible & self.playable).len(), possible.len()),
            is(possible.within(self.playable)),
            is(counted.within(self.playable)),
            is(!counted.intersects(self.playable)),
            is(self.play_chances.iter().all(|&it| it <= self.play_chances[at])),
            self.useless_chances[at],
            is(possible.within(table.played())),
            is(counted.within(self.useless)),
            is(!counted.intersects(self.useless)),
            is(self.useless_chances.iter().all(|&it| it <= self.useless_chances[at])),
            chance(table.critical()),
            chance(self.playable.successors()),
            // How it was clued.
            is(just),
            is(just && note.clues == 1),
            is(just && note.among == 1),
            is(hinted.contains(slot)),
            is(hinted.oldest() == Some(slot)),
            is(hinted.newest() == Some(slot)),
            is(clued) / (1 + rounds_since(note.touched).min(16) as i8),
            is(note.among == 1),
            share(note.among, 4),
            is(clued && note.older == 0),
            is(clued && note.older + 1 == note.among),
            is(note.by_rank),
            is(note.promising),
            is(promising.contains(slot) && is_latest),
            // How it compares with the others.
            share(alike.len() - 1, 3),
            is(alike.oldest() == Some(slot)),
            is(alike.newest() == Some(slot)),
            is(is_like_last && matches!(self.memory.last, Some(Outcome::Played { .. }))),
            is(is_like_last && matches!(self.memory.last, Some(Outcome::Discarded { .. }))),
        ]
    }

    /// Each legal clue, and what bears on giving it.
    pub fn clues(&self) -> impl Iterator<Item = (Move, [i8; 42])> {
        let receivers = self.view.others().filter(|_| self.view.table().tokens() > 0);
        receivers.flat_map(move |to| {
            let receiver = Receiver::new(self, to);
            Clue::ALL
                .into_iter()
                .filter_map(move |clue| Some((Move::Clue { to, clue }, receiver.inputs(clue)?)))
        })
    }
}

/// Another player's hand, sorted into the kinds of card that a clue may touch.
struct Receiver<'a> {
    position: &'a Position<'a>,
    hand: &'a [Card],
    facts: &'a [Facts],
    playable: Slots,
    useless: Slots,
    critical: Slots,
    next_up: Slots,
    unclued: Slots,
    known_playable: Slots,
    known_useless: Slots,
    promising: Slots,
    /// Touched by the player's last move, and drawn since that move.
    just_clued: Slots,
    just_drawn: Slots,
    /// Those of which the hand has another copy.
    twins: Slots,
}

impl<'a> Receiver<'a> {
    fn new(position: &'a Position<'a>, seat: u8) -> Self {
        let Position { view, memory, playable, useless, .. } = *position;
        let (hand, facts) = (view.hand(seat), view.table().facts(seat));
        let notes: [Note; MAX_HAND] =
            core::array::from_fn(|slot| memory.note(view, seat, slot as u8));
        Self {
            position,
            hand,
            facts,
            playable: holding(hand, playable),
            useless: holding(hand, useless),
            critical: holding(hand, view.table().critical()),
            next_up: holding(hand, playable.successors() - useless),
            unclued: Slots::matching(facts, |it| !it.is_clued()),
            known_playable: knowing(facts, |it| it.within(playable)),
            known_useless: knowing(facts, |it| it.within(useless)),
            promising: knowing(facts, |it| it.intersects(playable)),
            just_clued: Slots::matching(&notes, |it| it.clues > 0 && it.touched == memory.moved),
            just_drawn: Slots::matching(&notes, |it| it.drawn > memory.moved),
            twins: Slots::matching(hand, |card| hand.iter().filter(|&it| it == card).count() > 1),
        }
    }

    fn inputs(&self, clue: Clue) -> Option<[i8; 42]> {
        let Position { playable, useless, .. } = *self.position;
        let touched = clue.touches(self.hand);
        let (oldest, newest) = (Slots::of(touched.oldest()?), Slots::of(touched.newest()?));
        let mut after = [Facts::UNKNOWN; MAX_HAND];
        for (slot, (after, before)) in (0..).zip(after.iter_mut().zip(self.facts)) {
            *after = before.after(clue, touched.contains(slot));
        }
        let after = &after[..self.facts.len()];
        let by_rank = matches!(clue, Clue::Rank(_));
        let told = touched
            & Slots::matching(
                self.facts,
                |it| if by_rank { !it.rank_told() } else { !it.suit_told() },
            );
        let (first_told, completed) = (told & self.unclued, told - self.unclued);
        let shown_playable = knowing(after, |it| it.within(playable)) - self.known_playable;
        let shown_useless = knowing(after, |it| it.within(useless)) - self.known_useless;
        let promising = touched & knowing(after, |it| it.intersects(playable));
        let (wanted, misleading) =
            ((told & self.playable) - self.known_playable, promising - self.playable);
        let chop = self.unclued.oldest().map_or(Slots::EMPTY, Slots::of);
        let lowest = wanted.iter().map(|slot| self.hand[usize::from(slot)].rank()).min();
        let clearest = wanted.iter().map(|slot| after[usize::from(slot)].possible());
        let clearest = clearest.map(|it| share((it & playable).len(), it.len())).max();
        Some([
            // What it says.
            is(by_rank),
            is(clue == Clue::Rank(1)),
            is(clue == Clue::Rank(2)),
            is(clue == Clue::Rank(5)),
            share(touched.len(), 4),
            is(touched.len() == 1),
            is(told.is_empty()),
            share(first_told.len(), 3),
            any(completed),
            any(told & self.just_clued),
            any(touched & self.just_drawn),
            any(touched & chop),
            is(touched.contains(0)),
            // What it does for playable cards.
            any(touched & self.playable),
            any(wanted),
            share(wanted.len(), 3),
            is(touched == wanted),
            any(wanted & completed),
            any(wanted & self.just_clued),
            any(wanted & self.just_drawn),
            any(wanted & self.twins),
            any(wanted & oldest),
            any(wanted & newest),
            lowest.map_or(0, |rank| share(6 - rank, 5)),
            clearest.unwrap_or(0),
            any(shown_playable & touched),
            any(shown_playable - touched),
            any(self.known_playable),
            any(self.playable - self.known_playable - touched),
            // How it may mislead, or put right.
            any(misleading),
            share(misleading.len(), 3),
            is(misleading.oldest().is_some() && misleading.oldest() == promising.oldest()),
            any((completed & self.promising) - promising),
            // What it does for the other cards.
            any(shown_useless & touched),
            share(shown_useless.len(), 3),
            is(touched == touched & self.useless),
            any(touched & self.useless),
            any(self.known_useless),
            any(first_told & self.critical),
            any(touched & chop & self.critical),
            any(told & self.next_up),
            any(completed & self.next_up),
        ])
    }
}
