//! How the intentional and full agents of Eger, Martens and Alfaro Cordoba clue and discard.
//!
//! Where their paper and their program differ, this follows the program, which gave the scores.

use core::cmp::Reverse;

use super::may_discard;
use crate::hanabi::{Card, CardSet, Clue, Decision, Evidence, Move, Odds, Reason, Table, View};

/// What the giver of a clue wants done with a card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intention {
    Play,
    Discard,
    MayDiscard,
    Keep,
}

/// What the receiver is expected to do with a touched card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prediction {
    Play,
    Discard,
    Keep,
}

fn intend(card: Card, table: &Table) -> Intention {
    if table.playable().contains(card) {
        Intention::Play
    } else if table.useless().contains(card) {
        Intention::Discard
    } else if card.rank() < 5 && table.discarded(card) == 0 {
        Intention::MayDiscard
    } else {
        Intention::Keep
    }
}

pub(super) fn predict(mask: CardSet, table: &Table) -> Prediction {
    if mask.intersects(table.playable()) {
        Prediction::Play
    } else if mask.intersects(table.useless()) {
        Prediction::Discard
    } else {
        Prediction::Keep
    }
}

/// What a clue is expected to bring about.
struct Effect {
    action: Move,
    worth: u8,
    harm: u8,
    tells_news: bool,
    /// The worth and the reason of the card that it does most for.
    aim: (u8, Reason),
}

fn effect(view: &View, to: u8, clue: Clue) -> Option<Effect> {
    let (table, hand) = (view.table(), view.hand(to));
    let touched = clue.touches(hand);
    let action = Move::Clue { to, clue };
    let mut effect =
        Effect { action, worth: 0, harm: 0, tells_news: false, aim: (0, Reason::Stall) };
    for slot in touched.iter().map(usize::from) {
        let (card, before) =
            (hand[slot], table.facts(to)[slot].possible() & table.remaining().present());
        let after = before & clue.cards();
        effect.tells_news |= after != before;
        let (worth, harm, reason) = match (predict(after, table), intend(card, table)) {
            (Prediction::Play, Intention::Play) => (3, 0, Reason::PlayClue(card)),
            (Prediction::Play, _) => (0, 10, Reason::Stall),
            (Prediction::Discard, Intention::Discard) => (2, 0, Reason::DiscardClue(card)),
            (Prediction::Discard, Intention::MayDiscard) => (1, 0, Reason::DiscardClue(card)),
            (Prediction::Discard, _) => (0, 1, Reason::Stall),
            (Prediction::Keep, _) => (0, 0, Reason::Stall),
        };
        effect.worth += worth;
        effect.harm += harm;
        if worth > 0 && worth >= effect.aim.0 {
            effect.aim = (worth, reason);
        }
    }
    (!touched.is_empty()).then_some(effect)
}

/// Rules 3 and 4 or, at 8 tokens, the clue that does least harm.
pub(super) fn clue_or_discard(view: &View, evidence: &Evidence) -> Option<Decision> {
    let effects = || {
        let to_each = |to| Clue::ALL.into_iter().filter_map(move |clue| effect(view, to, clue));
        view.others().flat_map(to_each)
    };
    if view.table().tokens() > 0 {
        let valid = effects().filter(|it| it.tells_news && it.harm == 0 && it.worth > 0);
        if let Some(best) = valid.min_by_key(|it| Reverse(it.worth)) {
            return Some(Decision::new(best.action, best.aim.1));
        }
    }
    if !may_discard(view) {
        let harmless = effects().min_by_key(|it| it.harm)?;
        return Some(Decision::new(harmless.action, Reason::Stall));
    }
    let table = view.table();
    let value = |&slot: &u8| {
        let mask = table.facts(view.seat())[usize::from(slot)].possible();
        let counted = Odds::from_fn(mask, |card| table.remaining().of(card).into());
        Reverse(discard_value(&evidence.apply(slot, &counted), table))
    };
    let slot = (0..table.hand_len(view.seat())).min_by_key(value)?;
    Some(Decision::new(Move::Discard(slot), Reason::LeastLoss))
}

/// The expected gain from discarding a card, in units of 2⁻²⁴ of a point.
fn discard_value(odds: &Odds, table: &Table) -> i32 {
    const ONE: i32 = 1 << 12;
    let total = odds.total();
    let term = |card: Card| {
        let chance = (odds.of(card) * ONE as u32 / total) as i32;
        let worth = 6 - i32::from(card.rank());
        if table.useless().contains(card) {
            chance * ONE / 2
        } else if table.remaining().of(card) > 1 {
            let distance = i32::from(card.rank() - table.stack(card.suit()));
            // The chance does come in twice.
            -chance * chance * worth / (distance * distance)
        } else {
            -chance * (ONE * worth + if card.rank() == 5 { ONE / 2 } else { 0 })
        }
    };
    odds.possible().iter().map(term).sum()
}
