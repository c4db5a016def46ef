//! What the coach suggests: the move of a `tacit` that sits in the person's seat.
//!
//! It is shown only the person's view, so its advice tells nothing of their cards, and it teaches
//! the conventions that the agent really keeps. It is the cautious kind, which keeps a saved card.

use serde::Serialize;
use tacit_core::hanabi::{Agent, Card, Clue, Move, Partner, Reason, View};

use crate::play::{Action, GameSession, PERSON};

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Advice {
    turn: u8,
    #[serde(rename = "move")]
    action: Action,
    /// Which of the lessons in `assets/coach.js` explains it.
    lesson: &'static str,
    /// The partner's card that a clue is about, as suit and rank.
    about: Option<[u8; 2]>,
    /// The chance that a risky play succeeds.
    percent: Option<u8>,
}

/// `None` unless it is the person's turn.
pub(super) fn advise(session: &GameSession) -> Option<Advice> {
    let (game, view) = (session.game(), session.game().view(PERSON));
    if !view.is_my_turn() {
        return None;
    }
    let mut coach = Partner::cautious();
    session.retell(&mut coach, PERSON, |_, _| {});
    let decision = coach.act(&view, &mut session.setup().rng(game));
    let misses =
        |card| matches!(decision.action, Move::Clue { clue, .. } if !clue.cards().contains(card));
    let (lesson, about) = match decision.reason {
        Reason::KnownPlayable => ("known-playable", None),
        Reason::AskedToPlay => ("asked-to-play", None),
        Reason::Prompted => ("prompted", None),
        Reason::Finessed => ("finessed", None),
        Reason::LikelyPlayable(_) => ("likely-playable", None),
        Reason::Gamble(_) => ("gamble", None),
        Reason::KnownUseless | Reason::LikelyUseless(_) => ("useless", None),
        Reason::Chop => ("chop", None),
        Reason::PlayClue(card) | Reason::SaveClue(card) if misses(card) => {
            ("indirect-clue", Some(card))
        }
        Reason::PlayClue(card) => match decision.action {
            Move::Clue { to, clue } => (play_lesson(&view, to, clue, card), Some(card)),
            _ => ("other", None),
        },
        Reason::DelayedClue(card) => ("delayed-clue", Some(card)),
        Reason::LinkClue(card) => ("link-clue", Some(card)),
        Reason::SaveClue(card) => ("save-clue", Some(card)),
        Reason::FixClue(card) => ("fix-clue", Some(card)),
        Reason::Stall => ("stall", None),
        _ => ("other", None),
    };
    Some(Advice {
        turn: game.table().turn(),
        action: Action::of(decision.action, game.table()),
        lesson,
        about: about.map(|card| [card.suit().index(), card.rank()]),
        percent: match decision.reason {
            Reason::LikelyPlayable(percent) | Reason::Gamble(percent) => Some(percent),
            _ => None,
        },
    })
}

/// How a clue that touches the playable `card` gets it played.
fn play_lesson(view: &View, to: u8, clue: Clue, card: Card) -> &'static str {
    let (table, hand) = (view.table(), view.hand(to));
    let held = || hand.iter().copied().zip(table.facts(to));
    let chop = table.chop(to).map(|slot| hand[usize::from(slot)]);
    let is_touched = |card: &Card| clue.cards().contains(*card);
    let fresh = held().filter(|(_, facts)| !facts.is_clued()).map(|(card, _)| card);
    let told = clue.cards() & table.remaining().present();
    if chop.filter(is_touched).or_else(|| fresh.rev().find(is_touched)) == Some(card) {
        "play-clue"
    } else if held()
        .any(|(it, facts)| it == card && (facts.possible() & told).within(table.playable()))
    {
        "proving-clue"
    } else {
        "touching-clue"
    }
}
