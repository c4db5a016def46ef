use tacit_core::hanabi::{AgentKind, CardSet, Deck, Game, Weight, play_turn, start_all};

use super::*;

fn searcher(rollouts: u32) -> Search {
    Search::new(BuiltIn::new(AgentKind::Expert), Budget::Rollouts(rollouts), 1)
}

/// A game in which `kind` has played every seat for `turns`, with `search` following it in seat 0.
fn followed(search: &mut Search, kind: AgentKind, players: u8, seed: u64, turns: u8) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(players, 0, Deck::shuffled(&mut rng)).unwrap();
    let mut agents = vec![BuiltIn::new(kind); players.into()];
    start_all(&game, &mut agents);
    search.start(&game.view(0));
    while game.table().turn() < turns && !game.table().is_over() {
        let seat = game.table().current();
        let action = agents[usize::from(seat)].act(&game.view(seat), &mut rng).action;
        let event = play_turn(&mut game, &mut agents, action).unwrap();
        search.observe(&game.view(0), &event);
    }
    game
}

fn decide(search: &Search, game: &Game) -> Decision {
    search.clone().act(&game.view(0), &mut Xoshiro256PlusPlus::seed_from_u64(0))
}

#[test]
fn a_seed_fixes_the_move_whatever_the_thread_count() {
    let mut departures = 0;
    // Search seldom leaves a good agent's move, so it goes on until it has.
    for seed in 0..100 {
        if seed >= 16 && departures > 0 {
            break;
        }
        let mut search = searcher(600);
        let game = followed(&mut search, AgentKind::Expert, 2, seed, 56);
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| decide(&search, &game))
        });
        assert_eq!(one, three);
        departures += u32::from(matches!(one.reason, Reason::Search(_)));
    }
    assert!(departures > 0, "the search never left the usual move, so nothing was compared");
}

#[test]
fn moves_are_legal_for_any_budget_table_and_partner() {
    let budgets = [
        Budget::Rollouts(0),
        Budget::Rollouts(1),
        Budget::Rollouts(90),
        Budget::Time(Duration::ZERO),
    ];
    for (players, budget) in (2..=5).flat_map(|players| budgets.map(|budget| (players, budget))) {
        for kind in [AgentKind::Random, AgentKind::Outer] {
            let mut search = Search::new(BuiltIn::new(AgentKind::Tacit), budget, 1);
            let game = followed(&mut search, kind, players, 3, players * 2);
            let action = decide(&search, &game).action;
            assert!(game.table().is_over() || game.check(action).is_ok());
        }
    }
}

#[test]
fn the_partners_moves_sharpen_the_belief() {
    let (mut by_search, mut by_agent) = (0.0, 0.0);
    for seed in 0..12 {
        let mut search = searcher(0);
        let game = followed(&mut search, AgentKind::Expert, 2, seed, 30);
        let (view, beliefs) = (game.view(0), (&search.agent, &search.evidence));
        let hands = Hands::weigh(&view, beliefs, &search.history, 1000, &mut search.rng).unwrap();
        for (slot, &card) in game.hand(0).iter().enumerate() {
            let right = (0..200).filter(|&n| hands.at(f64::from(n) / 200.0)[slot] == card);
            by_search += right.count() as f64 / 2.0;
            by_agent += f64::from(search.odds(&view, slot as u8).percent(CardSet::of(card)) + 1);
        }
    }
    assert!(by_search > by_agent, "{by_search} against {by_agent}");
}

#[test]
fn doubt_grows_only_with_a_partner_unlike_the_model() {
    let [like, unlike] = [AgentKind::Expert, AgentKind::Outer].map(|kind| {
        let mut search = searcher(0);
        followed(&mut search, kind, 2, 5, 50);
        search.history.doubt()
    });
    assert!(like < 0.01 && unlike > 0.1, "{like} and {unlike}");
}

#[test]
fn outside_weights_shift_the_hands_that_are_dealt() {
    let mut search = searcher(0);
    let view = followed(&mut search, AgentKind::Expert, 2, 2, 0).view(0);
    let playable = view.table().playable();
    let percent_playable = |search: &mut Search| {
        let beliefs = (&search.agent, &search.evidence);
        let hands = Hands::weigh(&view, beliefs, &search.history, 1000, &mut search.rng).unwrap();
        (0..100).filter(|&n| playable.contains(hands.at(f64::from(n) / 100.0)[2])).count()
    };
    assert!(percent_playable(&mut search) < 50);
    let mut weights = Weights::NONE;
    weights.favour_cards(2, playable, Weight::MAX);
    search.weigh(&view, &weights);
    assert!(percent_playable(&mut search) > 85);
}
