//! The published scores, and what must hold of every built-in agent.

use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Xoshiro;
use std::vec::Vec;

use super::pick;
use crate::hanabi::*;
use crate::random::{below, shuffle};
use crate::test_support::seeded;

fn self_play(kind: AgentKind, games: u32) -> f64 {
    let mut rng = Xoshiro::seed_from_u64(1);
    let mut decks = Xoshiro::seed_from_u64(2);
    let played = (0..games).map(|_| {
        let mut game = Game::new(2, 0, Deck::shuffled(&mut decks)).unwrap();
        let mut agents = [BuiltIn::new(kind); 2];
        start_all(&game, &mut agents);
        play_out(&mut game, &mut agents, &mut rng).unwrap();
        f64::from(game.table().score(Scoring::Keep))
    });
    played.sum::<f64>() / f64::from(games)
}

#[test]
fn self_play_gives_the_published_scores() {
    use AgentKind::*;
    for (kind, target) in [(Internal, 11.2), (Outer, 14.3), (Intentional, 14.6), (Full, 17.8)] {
        let mean = self_play(kind, 2_000);
        assert!((mean - target).abs() <= 0.4, "{kind}: {mean}");
    }
}

#[test]
fn self_recognition_beats_outer() {
    let [guessing, outer] =
        [AgentKind::SelfRecognition, AgentKind::Outer].map(|k| self_play(k, 200));
    assert!(guessing > outer, "{guessing} against {outer}");
}

/// Any legal move, but seldom a play, so that the game lasts.
fn erratic(game: &Game, rng: &mut Xoshiro) -> Move {
    let (moves, reckless) = (game.legal_moves(), below(rng, 8) == 0);
    let allowed = moves.iter().filter(|action| reckless || !matches!(action, Move::Play(_)));
    *pick(rng, allowed).unwrap()
}

fn any_weights(rng: &mut Xoshiro) -> Weights {
    let mut weights = Weights::NONE;
    let weight = Weight::from_steps(below(rng, 61) as i32 - 30);
    weights.favour_cards(below(rng, 6) as u8, CardSet::from_bits(below(rng, 1 << 25)), weight);
    let meaning = [Meaning::Play, Meaning::Discard, Meaning::Keep][below(rng, 3) as usize];
    weights.favour_meaning(meaning, Weight::from_steps(below(rng, 61) as i32 - 30));
    weights
}

/// What seat 0 chose at each of its turns, with `moves` made whatever it chose.
fn choices(kind: AgentKind, mut game: Game, moves: &[Move]) -> Vec<Decision> {
    let (mut agent, mut rng) = (BuiltIn::new(kind), Xoshiro::seed_from_u64(3));
    let mut chosen = Vec::new();
    agent.start(&game.view(0));
    for turn in 0..=moves.len() {
        if game.view(0).is_my_turn() {
            chosen.push(agent.act(&game.view(0), &mut rng));
        }
        if let Some(&action) = moves.get(turn) {
            let event = game.apply(action).unwrap();
            agent.observe(&game.view(0), &event);
        }
    }
    chosen
}

/// The deck of `game` with seat 0's cards and the undrawn ones dealt again, as its clues allow.
fn redealt(game: &Game, rng: &mut Xoshiro) -> Deck {
    let table = game.table();
    let undrawn = DECK_SIZE - usize::from(table.deck_len())..DECK_SIZE;
    let mut cards = *game.deck().cards();
    for (&position, facts) in table.positions(0).iter().zip(table.facts(0)) {
        let fitting = undrawn.clone().filter(|&other| facts.possible().contains(cards[other]));
        if let Some(other) = pick(rng, fitting) {
            cards.swap(position.into(), other);
        }
    }
    shuffle(rng, &mut cards[undrawn]);
    Deck::new(&cards).unwrap()
}

#[test]
fn a_move_never_depends_on_the_agents_own_hidden_cards() {
    let mut rng = Xoshiro::seed_from_u64(4);
    let mut changed_hands = 0;
    for round in 0..40 {
        let players = 2 + round % 4;
        let dealt = Game::new(players, 0, Deck::shuffled(&mut rng)).unwrap();
        let (mut game, mut moves) = (dealt, Vec::new());
        while moves.len() < usize::from(round) && !game.table().is_over() {
            moves.push(erratic(&game, &mut rng));
            game.apply(moves[moves.len() - 1]).unwrap();
        }
        let other = Game::new(players, 0, redealt(&game, &mut rng)).unwrap();
        let mut held = game.table().positions(0).iter().map(|&position| usize::from(position));
        changed_hands +=
            u32::from(held.any(|at| other.deck().cards()[at] != game.deck().cards()[at]));
        for &kind in AgentKind::ALL {
            assert_eq!(choices(kind, dealt, &moves), choices(kind, other, &moves), "{kind}");
        }
    }
    assert!(changed_hands >= 35, "only {changed_hands} hands differed");
}

#[test]
fn agents_that_wait_for_certainty_play_a_card_that_weights_make_likely() {
    use AgentKind::*;
    // Seat 0 holds red 1, 1, 1, 2, 2 and is told only that they are red.
    let cards: Vec<Card> = Counts::DECK.cards().collect();
    let mut game = Game::new(2, 1, Deck::new(&cards).unwrap()).unwrap();
    let opening = game.view(0);
    let event = game.apply(Move::Clue { to: 0, clue: Clue::Suit(Suit::Red) }).unwrap();
    let (view, mut weights) = (game.view(0), Weights::NONE);
    weights.favour_cards(2, view.table().playable(), Weight::from_ratio(8, 1));
    for kind in [Random, Internal, Outer, Intentional, Full] {
        let mut agent = BuiltIn::new(kind);
        agent.start(&opening);
        agent.observe(&view, &event);
        assert_eq!(agent.willing_to_play(&view), (kind == Full).then_some(0), "{kind}");
        agent.weigh(&view, &weights);
        assert_eq!(
            agent.act(&view, &mut Xoshiro::seed_from_u64(0)).action,
            Move::Play(2),
            "{kind}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_partner_and_no_weights_make_an_agent_move_illegally(
        seed: u64,
        players in 2..=5_u8,
        kind in prop::sample::select(AgentKind::ALL),
        weighed: bool,
        overruled: bool,
    ) {
        let mut rng = Xoshiro::seed_from_u64(seed);
        let mut agent = BuiltIn::new(kind);
        for first in 0..2 {
            let mut game = Game::new(players, first, Deck::shuffled(&mut rng)).unwrap();
            agent.start(&game.view(0));
            while !game.table().is_over() {
                let mut action = erratic(&game, &mut rng);
                if game.view(0).is_my_turn() {
                    let chosen = agent.act(&game.view(0), &mut rng).action;
                    prop_assert_eq!(game.check(chosen), Ok(()));
                    action = if overruled { action } else { chosen };
                }
                let (event, view) = (game.apply(action).unwrap(), game.view(0));
                agent.observe(&view, &event);
                if weighed && event.seat != 0 {
                    agent.weigh(&view, &any_weights(&mut rng));
                }
                let held = view.table().hand_len(0);
                prop_assert!(agent.willing_to_play(&view).is_none_or(|slot| slot < held));
            }
        }
    }
}
