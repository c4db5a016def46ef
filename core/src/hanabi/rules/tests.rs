use std::vec::Vec;

use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use super::*;
use crate::random::below;
use crate::test_support::seeded;

fn sorted_game(players: u8) -> Game {
    let cards: Vec<Card> = Counts::DECK.cards().collect();
    Game::new(players, 0, Deck::new(&cards).unwrap()).unwrap()
}

/// Every position of a game of random moves that seldom misplays, so that the deck runs out.
fn positions(players: u8, seed: u64) -> Vec<Game> {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let first = below(&mut rng, players.into()) as u8;
    let mut game = Game::new(players, first, Deck::shuffled(&mut rng)).unwrap();
    let mut all = std::vec![game];
    while !game.table().is_over() {
        let moves = game.legal_moves();
        let mut next = game;
        next.apply(moves[below(&mut rng, moves.len() as u32) as usize]).unwrap();
        if next.table().strikes() == game.table().strikes() || below(&mut rng, 8) == 0 {
            game = next;
            all.push(game);
        }
    }
    all
}

#[test]
fn every_card_knows_its_suit_and_rank() {
    for suit in Suit::ALL {
        for rank in 1..=5 {
            let card = Card::new(suit, rank).unwrap();
            assert_eq!((card.suit(), card.rank()), (suit, rank));
            assert_eq!(CardSet::of_suit(suit) & CardSet::of_rank(rank), CardSet::of(card));
            assert_eq!(Counts::DECK.of(card), card.copies());
        }
    }
    assert_eq!(Counts::DECK.among(CardSet::ALL), 50);
}

#[test]
fn a_wrong_deck_or_seating_is_refused_by_name() {
    let deck = *sorted_game(2).deck();
    let mut cards = *deck.cards();
    assert_eq!(Deck::new(&cards[1..]), Err(SetupError::CardCount { found: 49, expected: 50 }));
    cards[49] = cards[0];
    assert_eq!(Deck::new(&cards), Err(SetupError::TooManyCopies(cards[0])));
    assert_eq!(Game::new(6, 0, deck), Err(SetupError::Players(6)));
    assert_eq!(Game::new(2, 2, deck), Err(SetupError::NoSuchSeat(2)));
}

#[test]
fn an_illegal_move_names_its_rule() {
    let mut game = sorted_game(2);
    let clue = |to, rank| Move::Clue { to, clue: Clue::Rank(rank) };
    assert_eq!(game.apply(Move::Discard(0)), Err(IllegalMove::DiscardAtFullTokens));
    assert_eq!(game.apply(Move::Play(5)), Err(IllegalMove::NoSuchSlot(5)));
    assert_eq!(game.apply(clue(0, 1)), Err(IllegalMove::ClueToSelf));
    assert_eq!(game.apply(clue(2, 1)), Err(IllegalMove::NoSuchSeat(2)));
    assert_eq!(game.apply(clue(1, 6)), Err(IllegalMove::NoSuchRank(6)));
    assert_eq!(game.apply(clue(1, 1)), Err(IllegalMove::EmptyClue));
    for _ in 0..4 {
        game.apply(clue(1, 5)).unwrap();
        game.apply(clue(0, 1)).unwrap();
    }
    assert_eq!(game.apply(clue(1, 5)), Err(IllegalMove::NoTokens));
}

#[test]
fn the_third_strike_ends_the_game_and_the_rules_score_it_differently() {
    let mut game = sorted_game(2);
    for _ in 0..4 {
        game.apply(Move::Play(0)).unwrap();
    }
    let table = game.table();
    assert_eq!(table.ending(), Some(Ending::StrikeOut));
    assert_eq!((table.score(Scoring::Keep), table.score(Scoring::Zero)), (1, 0));
    assert_eq!(table.max_score(), 22, "both red 3s are gone");
    assert_eq!(game.apply(Move::Play(0)), Err(IllegalMove::GameOver));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_listed_moves_are_exactly_those_accepted(players in 2_u8..=5, seed: u64) {
        let clues = (0..7).flat_map(|to| {
            let all = Clue::ALL.into_iter().chain([Clue::Rank(0), Clue::Rank(255)]);
            all.map(move |clue| Move::Clue { to, clue })
        });
        let moves: Vec<_> = (0..7).flat_map(|n| [Move::Play(n), Move::Discard(n)]).chain(clues).collect();
        for game in positions(players, seed) {
            let legal = game.legal_moves();
            for &action in &moves {
                let mut next = game;
                prop_assert_eq!(next.apply(action).is_ok(), legal.contains(&action));
                prop_assert_eq!(next != game, legal.contains(&action));
            }
        }
    }

    #[test]
    fn everyone_moves_once_after_the_last_draw(players in 2_u8..=5, seed: u64) {
        let all = positions(players, seed);
        if all.last().unwrap().table().ending() == Some(Ending::DeckOut) {
            let empty = all.iter().filter(|game| game.table().deck_len() == 0).count();
            prop_assert_eq!(empty, usize::from(players) + 1);
        }
    }

    #[test]
    fn a_view_can_follow_a_game_from_its_events(players in 2_u8..=5, seed: u64) {
        let all = positions(players, seed);
        let others: Vec<Card> = (0..players).filter(|&seat| seat != 1).flat_map(|seat| all[0].hand(seat).to_vec()).collect();
        let mut view = View::new(players, all[0].table().first(), 1, &others).unwrap();
        for game in &all[1..] {
            let (event, drawn) = (game.table().last_event().unwrap(), game.view(1).drawn());
            let wrong = Event { drew: !event.drew, ..event };
            prop_assert_eq!(view.follow(&wrong, drawn), Err(IllegalMove::ImpossibleEvent));
            view.follow(&event, drawn).unwrap();
            prop_assert_eq!(view, game.view(1));
        }
    }

    #[test]
    fn counting_and_clues_never_rule_out_the_truth(players in 2_u8..=5, seed: u64) {
        for game in positions(players, seed) {
            let view = game.view(0);
            for (slot, &card) in (0..).zip(game.hand(0)) {
                prop_assert!(view.possible(slot).contains(card));
            }
            let undrawn = &game.deck().cards()[DECK_SIZE - usize::from(game.table().deck_len())..];
            let supposed = Game::supposing(&view, game.hand(0), undrawn).unwrap();
            prop_assert_eq!(supposed.view(1), game.view(1));
            prop_assert!(Deck::new(supposed.deck().cards()).is_ok());
        }
    }
}
