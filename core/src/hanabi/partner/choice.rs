//! The choice between the best play, the best clue and the best discard.

use super::appraisal::{Appraisal, is_in_danger};
use super::belief::Belief;
use crate::hanabi::{CardSet, Decision, MAX_STRIKES, MAX_TOKENS, Move, Reason, Scoring, View};

/// The endgame's rules apply from this many cards in the deck down.
pub(super) const ENDGAME: u8 = 8;
/// From this many down, who draws which card matters, and so does a gamble.
pub(super) const LAST_CARDS: u8 = 3;
/// Always legal, and never needed while the view is that of a game in progress.
const LAST_RESORT: Decision = Decision::new(Move::Play(0), Reason::Gamble(0));

pub(super) fn choose(belief: &Belief<'_>) -> Decision {
    let Belief { agent, view, tuning, .. } = *belief;
    let table = view.table();
    let (tokens, deck) = (table.tokens(), table.deck_len());
    let play = belief.best_play();
    let next = table.next_seat(view.seat());
    // A card that was asked for is played at once, unless the next player needs help first.
    if let Some(play) = play
        && (tokens == 0
            || matches!(play.reason, Reason::Prompted | Reason::Finessed)
            || (deck > LAST_CARDS
                && (play.measure >= tuning.sure.min(100) || play.reason == Reason::AskedToPlay)
                && !is_in_danger(belief, next)))
    {
        return Decision::new(Move::Play(play.slot), play.reason);
    }
    let next = Appraisal::new(belief, next);
    let (own, value) = match play {
        Some(play) => {
            let doubt = (100 - play.measure) * tuning.play_doubt;
            let urgency = (belief.urgency(play.slot) * tuning.play_urgency) >> 4;
            let unclued = !agent.notes.hand(view.seat()).clued.contains(play.slot);
            let value = tuning.play + tuning.play_unclued * i32::from(unclued) + urgency
                - doubt
                - haste(belief, &next);
            (Some(Decision::new(Move::Play(play.slot), play.reason)), value)
        }
        None => without_a_play(belief, &next),
    };
    if tokens == 0 {
        return own.unwrap_or(LAST_RESORT);
    }
    let pointed_only = own.is_some() && i32::from(tokens) < tuning.chatty && value > -tuning.quiet;
    let cost = if deck == 0 { 0 } else { tuning.token[usize::from(tokens - 1)] }
        - tuning.token_late * i32::from(ENDGAME.saturating_sub(deck));
    let mut best = own.map(|decision| (decision, value));
    for (distance, seat) in (1..).zip(view.others()) {
        let has_no_turn = table.turns_left().is_some_and(|left| distance >= left);
        if has_no_turn && best.is_some() {
            break;
        }
        let later;
        let hand = if distance == 1 {
            &next
        } else {
            later = Appraisal::new(belief, seat);
            &later
        };
        if let Some((clue, gain)) = hand.best_clue(pointed_only)
            && best.is_none_or(|(_, value)| gain - cost > value)
        {
            let decision = Decision::new(Move::Clue { to: seat, clue }, hand.reason(clue));
            best = Some((decision, gain - cost));
        }
    }
    best.map_or(LAST_RESORT, |(decision, _)| decision)
}

/// The discards that the team can still make and finish every stack.
fn pace(view: &View) -> i32 {
    let table = view.table();
    i32::from(table.score(Scoring::Keep) + table.deck_len() + table.players())
        - i32::from(table.max_score())
}

/// The useful cards that the other players hold.
fn useful_seen(belief: &Belief<'_>) -> CardSet {
    belief.seen - belief.scene.useless
}

/// The cost of drawing one of the last cards while a partner has more to play than the agent.
fn haste(belief: &Belief<'_>, next: &Appraisal<'_>) -> i32 {
    let (deck, tuning) = (belief.scene.deck, belief.tuning);
    if deck == 0 {
        return -tuning.last_play;
    }
    if deck > LAST_CARDS {
        return 0;
    }
    let crowded = useful_seen(belief).len() > deck && !next.playable.is_empty();
    let own = i32::from(belief.plan.plays.len() > 1);
    i32::from(crowded) * (tuning.haste[usize::from(deck - 1)] - own * tuning.haste_own)
}

/// A discard or, late in the game, a gamble, with its value. At eight tokens there may be neither.
fn without_a_play(belief: &Belief<'_>, next: &Appraisal<'_>) -> (Option<Decision>, i32) {
    let (table, tuning) = (belief.view.table(), belief.tuning);
    let (deck, pace) = (table.deck_len(), pace(belief.view));
    let mut cost = 0;
    if deck > 0 && pace < 5 {
        let waiting = if !(next.plan.plays & next.playable).is_empty() {
            0
        } else if !next.playable.is_empty() {
            1
        } else {
            2
        };
        cost = tuning.pace[waiting][pace.max(0) as usize]
            + tuning.pace_crowded * i32::from(waiting < 2 && useful_seen(belief).len() > deck);
    }
    if deck <= LAST_CARDS
        && table.strikes() < MAX_STRIKES - 1
        && let Some(gamble) = belief.best_gamble()
        && gamble.measure >= tuning.gamble_chance[usize::from(deck)]
    {
        let value = (((cost + tuning.gamble) * gamble.measure) >> 7) - cost;
        return (Some(Decision::new(Move::Play(gamble.slot), gamble.reason)), value);
    }
    if table.tokens() == MAX_TOKENS {
        return (None, 0);
    }
    let discard = belief.best_discard();
    let value = -cost
        - ((discard.measure * tuning.own_loss) >> 6)
        - tuning.discard_when_partner_can
            * i32::from(!next.plan.spare.is_empty() && discard.measure > 0)
        - tuning.discard_when_partner_plays * i32::from(!next.plan.plays.is_empty());
    (Some(Decision::new(Move::Discard(discard.slot), discard.reason)), value)
}
