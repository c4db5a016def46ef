mod links;

use std::string::ToString;
use std::vec::Vec;

use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Xoshiro;

use crate::gaze::{Sample, Screen};
use crate::hanabi::gaze::{Place, Reader, Trust};
use crate::hanabi::*;
use crate::random::{below, shuffle};
use crate::test_support::seeded;

const BOTH: [Partner; 2] = [Partner::tacit(), Partner::expert()];

fn card(name: &str) -> Card {
    CardSet::ALL.iter().find(|card| std::format!("{card:?}") == name).unwrap()
}

/// A game, with one agent watching from seat 0.
struct Fixture {
    game: Game,
    agent: Partner,
}

impl Fixture {
    /// `top` is seat 0's hand, then seat 1's, oldest card first, then the first draws.
    fn new(agent: Partner, first: u8, top: &str) -> Self {
        Self::seating(2, agent, first, top)
    }

    fn seating(players: u8, mut agent: Partner, first: u8, top: &str) -> Self {
        let mut cards: Vec<Card> = top.split_whitespace().map(card).collect();
        let mut rest = Counts::DECK;
        cards.iter().for_each(|&card| assert!(rest.remove(card)));
        cards.extend(rest.cards().collect::<Vec<_>>().into_iter().rev());
        let game = Game::new(players, first, Deck::new(&cards).unwrap()).unwrap();
        agent.start(&game.view(0));
        Self { game, agent }
    }

    /// Makes moves written as `p0` (play), `d0` (discard), a colour or a rank. A clue is to
    /// the next player, or written as `red>2` to that seat.
    fn after(mut self, moves: &str) -> Self {
        for name in moves.split_whitespace() {
            let next = self.game.table().next_seat(self.game.table().current());
            let (name, to) =
                name.split_once('>').map_or((name, next), |(name, to)| (name, to.parse().unwrap()));
            let action = match Clue::ALL.into_iter().find(|clue| clue.to_string() == name) {
                Some(clue) => Move::Clue { to, clue },
                None if name.starts_with('p') => Move::Play(name[1..].parse().unwrap()),
                None => Move::Discard(name[1..].parse().unwrap()),
            };
            let event = self.game.apply(action).unwrap();
            self.agent.observe(&self.game.view(0), &event);
        }
        self
    }

    fn favouring(mut self, slot: u8, cards: CardSet, weight: Weight) -> Self {
        let mut weights = Weights::NONE;
        weights.favour_cards(slot, cards, weight);
        self.agent.weigh(&self.game.view(0), &weights);
        self
    }

    fn decision(&self) -> Decision {
        { self.agent }.act(&self.game.view(0), &mut Xoshiro::seed_from_u64(0))
    }

    fn willing(&self) -> Option<u8> {
        self.agent.willing_to_play(&self.game.view(0))
    }
}

/// The mean score of `games` games from this seed, with the same agents throughout.
fn mean_score(agents: &mut [BuiltIn], seed: u64, games: u32) -> f64 {
    let mut rng = Xoshiro::seed_from_u64(seed);
    let play = |_| {
        let mut game = Game::new(agents.len() as u8, 0, Deck::shuffled(&mut rng)).unwrap();
        start_all(&game, agents);
        play_out(&mut game, agents, &mut rng).unwrap();
        f64::from(game.table().score(Scoring::Zero))
    };
    (0..games).map(play).sum::<f64>() / f64::from(games)
}

#[test]
fn a_clue_on_one_card_asks_for_a_play() {
    for agent in BOTH {
        let fixture = Fixture::new(agent, 1, "y3 g4 b3 r1 p4  y4 g3 b4 p3 r4").after("red");
        assert_eq!(fixture.decision(), Decision::new(Move::Play(3), Reason::AskedToPlay));
    }
}

#[test]
fn a_critical_chop_is_saved_by_rank_and_then_kept() {
    for agent in BOTH {
        let fixture = Fixture::new(agent, 1, "y3 g4 b3 r3 p4  y5 g3 b4 p3 r4").after("4");
        let save = Move::Clue { to: 1, clue: Clue::Rank(5) };
        assert_eq!(fixture.decision(), Decision::new(save, Reason::SaveClue(card("y5"))));

        let fixture =
            Fixture::new(agent, 1, "y5 g4 b3 r3 p4  y4 g3 b4 p3 r4").after("5 4 5 4 5 4 5 4 d1");
        let out_of_tokens = fixture.after("4 d1 4 p1");
        assert_ne!(out_of_tokens.decision().action, Move::Discard(0));
    }
}

#[test]
fn good_touch_plays_a_second_one_until_a_clue_stops_it() {
    for agent in BOTH {
        let deal = || Fixture::new(agent, 1, "y3 r1 b3 r1 p4  y4 g3 b4 p3 r4").after("1 p3");
        assert_eq!(deal().after("d0").willing(), Some(1));
        assert_eq!(deal().after("red").willing(), None);
    }
}

#[test]
fn a_partner_about_to_misplay_is_stopped() {
    let fixture =
        Fixture::new(Partner::expert(), 0, "y3 g4 b3 r3 p4  y4 r1 b4 r1 p3").after("1 p3");
    assert_eq!(fixture.decision().reason, Reason::FixClue(card("r1")));
}

#[test]
fn a_contradicted_reading_falls_back_to_the_facts() {
    for agent in BOTH {
        let fixture = Fixture::new(agent, 1, "y3 g4 b3 r2 p4  y4 g3 b4 p3 r4").after("red 4 2");
        assert_eq!(fixture.willing(), None);
        let odds = fixture.agent.odds(&fixture.game.view(0), 3);
        assert_eq!(odds.possible(), CardSet::of(card("r2")));
    }
}

#[test]
fn told_of_four_ones_it_plays_them_all_whatever_the_partner_does_between() {
    for between in ["d0 4 d0", "4 4 4", "d4 4 d2"] {
        let mut fixture = Fixture::new(
            Partner::tacit(),
            1,
            "r1 y1 g1 b1 p4  y4 g3 b4 p3 r4  r3 y3 b3 g4 r2 y2 g2",
        )
        .after("1");
        for reply in between.split(' ').chain(["4"]) {
            let Move::Play(slot) = fixture.decision().action else {
                panic!("no play in {between}")
            };
            assert_eq!(fixture.game.hand(0)[usize::from(slot)].rank(), 1);
            fixture = fixture.after(&std::format!("p{slot} {reply}"));
        }
    }
}

/// The top of the deck of `tacit play --seed 3`, with the agent's hand first.
const SEED_3: &str = "g1 y1 r1 b1 b3  b1 g5 p4 g1 r4  r5 b2 b3 g4 p1 y1 p2 b4 p3 y5";

#[test]
fn told_of_four_ones_it_plays_them_before_it_clues_their_twins() {
    let mut fixture = Fixture::new(Partner::tacit(), 1, SEED_3).after("1");
    for _ in 0..4 {
        let Decision { action, reason } = fixture.decision();
        let Move::Play(slot) = action else { panic!("{action}: {reason}") };
        fixture = fixture.after(&std::format!("p{slot} 3"));
    }
    assert_eq!((fixture.game.table().score(Scoring::Zero), fixture.game.table().strikes()), (4, 0));
}

#[test]
fn with_ones_to_play_it_stops_to_save_a_last_copy_and_clues_no_one() {
    let fixture = Fixture::new(Partner::tacit(), 1, "g1 y1 r1 b1 b3  g5 b1 p4 g1 r4").after("1");
    assert_eq!(fixture.decision().reason, Reason::SaveClue(card("g5")));
}

/// A red 3 is discarded and green stands at 2. Then 3s are clued, which touches the chop alone.
fn told_to_keep_a_three(agent: Partner) -> Fixture {
    let top = "r3 y4 b4 p4 y2  r3 g1 g2 b2 p2  r4 g4 y4";
    Fixture::new(agent, 0, top).after("2 d0 2 p0 2 p0 2 3")
}

#[test]
fn a_rank_clue_on_a_chop_that_could_be_a_last_copy_keeps_it_until_more_is_said() {
    let saved = || told_to_keep_a_three(Partner::tacit());
    assert_eq!(saved().willing(), None);
    let playable = saved().game.table().playable();
    assert_eq!(saved().favouring(0, playable, Weight::MAX).willing(), Some(0));
}

#[test]
fn the_cautious_agent_plays_no_saved_card_on_odds_alone() {
    let saved = told_to_keep_a_three(Partner::cautious());
    let playable = saved.game.table().playable();
    assert_eq!(saved.favouring(0, playable, Weight::MAX).willing(), None);
}

#[test]
fn tacit_never_answers_a_novices_save_by_misplaying_the_card() {
    let (mut rng, mut saves) = (Xoshiro::seed_from_u64(1), 0);
    for _ in 0..300 {
        let mut game = Game::new(2, 0, Deck::shuffled(&mut rng)).unwrap();
        let mut agents = [AgentKind::Tacit, AgentKind::Novice].map(BuiltIn::new);
        start_all(&game, &mut agents);
        let mut saved = None;
        while !game.table().is_over() && game.table().deck_len() > 3 {
            let (table, seat) = (*game.table(), game.table().current());
            let action = agents[usize::from(seat)].act(&game.view(seat), &mut rng).action;
            assert_ne!(Some(action), saved.map(Move::Play));
            saved = table.chop(0).filter(|&slot| {
                let card = game.hand(0)[usize::from(slot)];
                action == Move::Clue { to: 0, clue: Clue::Rank(card.rank()) }
                    && (table.critical() - table.playable()).contains(card)
                    && table.playable().intersects(CardSet::of_rank(card.rank()))
            });
            saves += u32::from(saved.is_some());
            play_turn(&mut game, &mut agents, action).unwrap();
        }
    }
    assert!(saves >= 20, "only {saves} saves could be taken for play clues");
}

#[test]
fn no_weights_get_a_saved_card_discarded() {
    for agent in BOTH {
        // One red 3 is discarded and the red 1 played. The last token then saves the other red 3.
        let top = "r3 g4 b4 y4 p2  r3 r1 b4 p3 g4  y4 p4 g3";
        let saved = Fixture::new(agent, 0, top).after("4 d0 4 p0 4 4 4 4 d4 4 4 red");
        let useless = saved.game.table().useless();
        let playable = saved.game.table().playable();
        let urged = saved.favouring(0, useless, Weight::MAX).favouring(0, playable, Weight::MIN);
        assert_ne!(urged.decision().action, Move::Discard(0));
        let chance = urged.agent.odds(&urged.game.view(0), 0).percent(useless);
        assert!(chance >= 85 || agent.surprise.is_some(), "the weights came to only {chance}%");
    }
}

#[test]
fn a_stall_is_said_aloud_and_touches_nothing_that_could_be_played() {
    let fixture = Fixture::new(Partner::tacit(), 0, "y3 g4 b3 r3 p4  y4 g3 b4 p3 r4");
    let Decision { action: Move::Clue { clue, .. }, reason } = fixture.decision() else { panic!() };
    assert!(matches!(clue, Clue::Rank(3 | 4)) && reason.aloud().is_some(), "{clue}: {reason}");
}

#[test]
fn expert_falls_back_when_its_partner_ignores_a_play_clue() {
    let deal = || Fixture::new(Partner::expert(), 0, "y3 g4 b3 r3 p4  y4 g3 b4 p3 r1").after("red");
    assert_eq!(deal().after("p4").agent.trust_percent(1), 100);
    assert!(deal().after("d0").agent.trust_percent(1) < 50);
}

#[test]
fn outside_weights_start_a_play_stop_one_and_move_a_discard() {
    let ones = CardSet::of_rank(1);
    for agent in BOTH {
        let deal = || Fixture::new(agent, 1, "y3 g4 b1 r1 p4  y4 g3 b4 p3 r4");
        assert_eq!(deal().after("4").willing(), None);
        assert_eq!(deal().after("4").favouring(2, ones, Weight::MAX).willing(), Some(2));

        let doubted = deal().after("red").favouring(3, ones, Weight::MIN);
        assert_eq!(doubted.favouring(3, !ones, Weight::MAX).willing(), None);

        let out_of_tokens = || deal().after("4 4 4 4 4 4 4 4 d1 4 p1");
        let Move::Discard(slot) = out_of_tokens().decision().action else { panic!("no discard") };
        let dear = out_of_tokens().game.table().critical();
        let warned = out_of_tokens().favouring(slot, dear, Weight::MAX);
        assert_ne!(
            warned.favouring(slot, !dear, Weight::MIN).decision().action,
            Move::Discard(slot)
        );
    }
}

#[test]
fn a_fact_beats_any_weight() {
    for agent in BOTH {
        let fixture = Fixture::new(agent, 1, "y3 g4 b3 r2 p4  y4 g3 b4 p3 r4").after("4");
        assert_eq!(fixture.favouring(4, CardSet::of_rank(1), Weight::MAX).willing(), None);
    }
}

#[test]
fn trust_follows_how_far_the_partner_keeps_the_conventions() {
    let mean_trust = |kind| {
        let trust = |seed| {
            let mut rng = Xoshiro::seed_from_u64(seed);
            let mut game = Game::new(2, 0, Deck::shuffled(&mut rng)).unwrap();
            let (mut agent, mut other) = (Partner::tacit(), BuiltIn::new(kind));
            let mut seats: [&mut dyn Agent; 2] = [&mut agent, &mut other];
            start_all(&game, &mut seats);
            play_out(&mut game, &mut seats, &mut rng).unwrap();
            u32::from(agent.trust_percent(1))
        };
        (0..30).map(trust).sum::<u32>() / 30
    };
    let [alike, outer, full] =
        [AgentKind::Tacit, AgentKind::Outer, AgentKind::Full].map(mean_trust);
    assert!(outer.max(full) < 10 && alike > outer.max(full) + 20, "{alike}, {outer} and {full}");
}

#[test]
fn self_play_is_strong_at_every_table() {
    let floors = [
        (AgentKind::Tacit, [22.5, 22.5, 21.5, 19.5]),
        (AgentKind::Expert, [23.0, 23.0, 22.5, 21.0]),
    ];
    for (kind, floors) in floors {
        for (players, floor) in (2..).zip(floors) {
            let score = mean_score(&mut [BuiltIn::new(kind); 5][..players], 1, 60);
            assert!(score >= floor, "{players} of {kind} scored {score}");
        }
    }
}

#[test]
fn tacit_scores_at_least_what_a_published_agent_does_with_itself() {
    for kind in [AgentKind::Internal, AgentKind::Outer, AgentKind::Intentional, AgentKind::Full] {
        let score = |first| mean_score(&mut [first, kind].map(BuiltIn::new), 2, 60);
        assert!(score(AgentKind::Tacit) >= score(kind), "beside {kind}");
    }
}

#[test]
fn a_game_and_an_agent_fit_in_four_kibibytes() {
    assert!(size_of::<Game>() + size_of::<BuiltIn>() <= 4096);
}

/// A deck that differs from the game's only in cards that seat 0 has never seen.
fn reshuffled(game: &Game, rng: &mut Xoshiro) -> Deck {
    let mut cards = *game.deck().cards();
    let undrawn = DECK_SIZE - usize::from(game.table().deck_len());
    shuffle(rng, &mut cards[undrawn..]);
    for (&held, facts) in game.table().positions(0).iter().zip(game.table().facts(0)) {
        if let Some(twin) = (undrawn..DECK_SIZE).find(|&at| facts.possible().contains(cards[at])) {
            cards.swap(held.into(), twin);
        }
    }
    Deck::new(&cards).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_move_never_depends_on_the_agents_own_cards(
        kind in prop::sample::select(AgentKind::ALL),
        players in 2_u8..=5,
        rounds in 0_u8..12,
        seed: u64,
    ) {
        let mut rng = Xoshiro::seed_from_u64(seed);
        let mut game = Game::new(players, 0, Deck::shuffled(&mut rng)).unwrap();
        let mut agents = [Partner::expert(); MAX_PLAYERS];
        start_all(&game, &mut agents);
        let mut moves = Vec::new();
        while game.table().turn() < rounds * players && !game.table().is_over() {
            let seat = game.table().current();
            moves.push(agents[usize::from(seat)].act(&game.view(seat), &mut rng).action);
            play_turn(&mut game, &mut agents, moves[moves.len() - 1]).unwrap();
        }
        let [real, other] = [*game.deck(), reshuffled(&game, &mut rng)].map(|deck| {
            let mut game = Game::new(players, 0, deck).unwrap();
            let mut agent = [BuiltIn::new(kind)];
            start_all(&game, &mut agent);
            moves.iter().for_each(|&action| _ = play_turn(&mut game, &mut agent, action).unwrap());
            agent[0].act(&game.view(0), &mut Xoshiro::seed_from_u64(seed))
        });
        prop_assert_eq!(real, other);
    }

    #[test]
    fn no_partner_or_weights_make_a_move_illegal(players in 2_u8..=5, expert: bool, seed: u64) {
        let mut rng = Xoshiro::seed_from_u64(seed);
        let mut agents = [BOTH[usize::from(expert)]; MAX_PLAYERS];
        for _ in 0..4 {
            let mut game = Game::new(players, 1, Deck::shuffled(&mut rng)).unwrap();
            start_all(&game, &mut agents);
            while !game.table().is_over() {
                let view = game.view(game.table().current());
                let agent = &mut agents[usize::from(view.seat())];
                let mut weights = Weights::NONE;
                let weight = Weight::from_steps(below(&mut rng, 60) as i32 - 30);
                weights.favour_cards(below(&mut rng, 20) as u8, CardSet::from_bits(below(&mut rng, 1 << 25)), weight);
                agent.weigh(&view, &weights);
                let decision = agent.act(&view, &mut rng);
                prop_assert_eq!(game.check(decision.action), Ok(()));
                prop_assert!(decision.reason.to_string().ends_with('.'));
                for (slot, &card) in (0..).zip(game.hand(view.seat())) {
                    prop_assert!(agent.odds(&view, slot).of(card) > 0);
                }
                // Any move at all, but seldom a play, so that games last.
                let moves = game.legal_moves();
                let skipped = if below(&mut rng, 6) == 0 { 0 } else { view.own_facts().len() as u32 };
                let action = moves[(skipped + below(&mut rng, moves.len() as u32 - skipped)) as usize];
                play_turn(&mut game, &mut agents, action).unwrap();
            }
        }
    }

    #[test]
    fn calls_out_of_order_never_panic(kind in prop::sample::select(AgentKind::ALL), seed: u64) {
        let mut rng = Xoshiro::seed_from_u64(seed);
        let mut views = Vec::new();
        for players in [2, 5] {
            let mut game = Game::new(players, 0, Deck::shuffled(&mut rng)).unwrap();
            let mut agents = [Partner::expert(); MAX_PLAYERS];
            start_all(&game, &mut agents);
            while !game.table().is_over() {
                let seat = game.table().current();
                let action = agents[usize::from(seat)].act(&game.view(seat), &mut rng).action;
                play_turn(&mut game, &mut agents, action).unwrap();
                views.push(game.view(below(&mut rng, 5) as u8));
            }
        }
        let (mut agent, mut reader) = (BuiltIn::new(kind), Reader::new(Screen::DESK, Trust::FRESH));
        reader.use_standard_layout();
        for turn in 0..200 {
            let [view, elsewhere] = [0; 2].map(|_| views[below(&mut rng, views.len() as u32) as usize]);
            let (wild, any) = (below(&mut rng, 256) as u8, below(&mut rng, 6) as u8);
            let event = match below(&mut rng, 4) {
                0 => Event::new(any, Outcome::Discarded { slot: wild, card: card("r1") }, true),
                1 => Event::new(wild, Outcome::Clued { to: any, clue: Clue::Rank(wild), touched: Slots::from_bits(wild) }, false),
                _ => elsewhere.table().last_event().unwrap(),
            };
            let place = Place::from_index(wild % 40).unwrap().standard_rect().centre();
            (0..20).for_each(|tick| reader.push(Sample::seen((turn * 20 + tick) * 33_000, place)));
            reader.inform(&mut agent, &view, &event);
            reader.act(&mut agent, &elsewhere, &mut rng);
            prop_assert_eq!(agent.odds(&view, wild.max(5)).total(), 0);
        }
    }
}
