//! The plainest reason for a move. The model has none of its own: it only knows what people did.

use crate::hanabi::{CardSet, Move, Odds, Reason, Slots, View};

pub(super) fn of(view: &View, action: Move) -> Reason {
    let table = view.table();
    match action {
        Move::Play(slot) => match Odds::counted(view, slot).percent(table.playable()) {
            100 => Reason::KnownPlayable,
            chance => Reason::LikelyPlayable(chance),
        },
        Move::Discard(slot) => match Odds::counted(view, slot).percent(table.useless()) {
            100 => Reason::KnownUseless,
            _ if Slots::matching(view.own_facts(), |it| !it.is_clued()).oldest() == Some(slot) => {
                Reason::Chop
            }
            chance => Reason::LikelyUseless(chance),
        },
        Move::Clue { to, clue } => {
            let (hand, facts) = (view.hand(to), table.facts(to));
            let touched = clue.touches(hand);
            // The newest touched card of these that its holder does not yet know to be one.
            let news = |cards: CardSet| {
                let mut slots = touched.iter().rev().map(usize::from);
                slots
                    .find(|&at| cards.contains(hand[at]) && !facts[at].possible().within(cards))
                    .map(|at| hand[at])
            };
            let play = news(table.playable()).map(Reason::PlayClue);
            play.or_else(|| news(table.critical()).map(Reason::SaveClue))
                .or_else(|| news(table.useless()).map(Reason::DiscardClue))
                .unwrap_or(Reason::Inform)
        }
    }
}
