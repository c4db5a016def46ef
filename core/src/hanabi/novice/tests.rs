use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Xoshiro;

use super::*;
use crate::hanabi::{AgentKind, BuiltIn, Clue, Counts, Deck, Game, Scoring, play_out, start_all};

/// Seat 1 holds red 3, 3, 4, 4, 5, and seat 0 has been told that three of its red cards are 1s.
fn told_of_ones() -> (Novice, View) {
    let cards: std::vec::Vec<_> = Counts::DECK.cards().collect();
    let (mut game, mut novice) =
        (Game::new(2, 1, Deck::new(&cards).unwrap()).unwrap(), Novice::new());
    let event = game.apply(Move::Clue { to: 0, clue: Clue::Rank(1) }).unwrap();
    novice.observe(&game.view(0), &event);
    (novice, game.view(0))
}

#[test]
fn the_fitted_numbers_are_those_of_the_present_inputs() {
    let (novice, view) = told_of_ones();
    let position = novice.position(&view);
    assert_eq!(
        [fitted::CARD.context.len(), fitted::CLUE.context.len()],
        [position.context().len(); 2]
    );
    assert_eq!(fitted::CARD.own.len(), position.card(0).len());
    assert_eq!(fitted::CLUE.own.len(), position.clues().next().unwrap().1.len());
}

#[test]
fn moves_are_drawn_by_their_chances_and_the_first_choice_is_the_likeliest() {
    let ((mut novice, view), mut rng) = (told_of_ones(), Xoshiro::seed_from_u64(1));
    let chances = novice.chances(&view);
    assert_eq!(chances.len(), view.legal_moves().len());
    assert!(matches!(novice.first_choice(&view, &mut rng), Move::Play(0..=2)));
    assert!(chances.contains(&(novice.first_choice(&view, &mut rng), 65_536)));
    let drawn: std::vec::Vec<_> = (0..4_000).map(|_| novice.act(&view, &mut rng).action).collect();
    let total: u32 = chances.iter().map(|it| it.1).sum();
    for (action, weight) in chances {
        let share = drawn.iter().filter(|&&it| it == action).count() as f64 / 4_000.0;
        assert!((share - f64::from(weight) / f64::from(total)).abs() < 0.025, "{action}: {share}");
    }
}

fn cards_played(agents: &mut [BuiltIn], games: u32) -> f64 {
    let mut rng = Xoshiro::seed_from_u64(5);
    let play = |_| {
        let mut game = Game::new(agents.len() as u8, 0, Deck::shuffled(&mut rng)).unwrap();
        start_all(&game, agents);
        play_out(&mut game, agents, &mut rng).unwrap();
        f64::from(game.table().score(Scoring::Keep))
    };
    (0..games).map(play).sum::<f64>() / f64::from(games)
}

/// The people's scores are the means of all 2,036 valid games in HanabiData.
#[test]
fn it_scores_near_what_people_did_with_each_agent_that_they_met() {
    use AgentKind::*;
    for (kind, people) in [(Outer, 8.91), (Intentional, 14.24), (Full, 13.33)] {
        let model = cards_played(&mut [kind, Novice].map(BuiltIn::new), 300);
        assert!((model - people).abs() < 2.0, "{kind}: {model}");
    }
}

#[test]
fn it_plays_at_every_size_of_table() {
    for players in 2..=5 {
        let [novices, random] = [AgentKind::Novice, AgentKind::Random]
            .map(|kind| cards_played(&mut [BuiltIn::new(kind); 5][..players], 40));
        assert!(novices > random + 3.0, "{players} players: {novices} against {random}");
    }
}
