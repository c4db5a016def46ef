//! Whole games, in which `tacit` keeps the rules that its page teaches whoever its partner is.

#[path = "support/beginner.rs"]
mod beginner;

use beginner::Beginner;
use tacit_core::hanabi::tuning::{Trial, VALUES};
use tacit_core::hanabi::{
    Agent, AgentKind, BuiltIn, Clue, Decision, Deck, Game, Move, Outcome, Partner, Reason, Scoring,
    play_turn, start_all,
};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

/// Plays one game, and shows `each` the position before every move.
fn play(seats: &mut [&mut dyn Agent], seed: u64, mut each: impl FnMut(&Game, Decision)) -> Game {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(seats.len() as u8, 0, Deck::shuffled(&mut rng)).unwrap();
    start_all(&game, seats);
    while !game.table().is_over() {
        let seat = game.table().current();
        let decision = seats[usize::from(seat)].act(&game.view(seat), &mut rng);
        each(&game, decision);
        play_turn(&mut game, seats, decision.action).unwrap();
    }
    game
}

/// Shows `each` every move of a `tacit` in seat 0, in games with people of both kinds.
fn with_people(mut each: impl FnMut(&Game, Decision)) {
    for seed in 0..60 {
        let (mut novice, mut beginners) =
            (BuiltIn::new(AgentKind::Novice), [Beginner::default(); 2]);
        let ([one, other], mut tacit) = (&mut beginners, Partner::tacit());
        let mut seats: Vec<&mut dyn Agent> = match seed % 3 {
            0 => vec![&mut tacit, &mut novice],
            1 => vec![&mut tacit, one],
            _ => vec![&mut tacit, one, other],
        };
        play(&mut seats, seed, |game, decision| {
            if game.table().current() == 0 {
                each(game, decision);
            }
        });
    }
}

#[test]
fn it_discards_a_card_known_to_be_useless_or_else_its_chop() {
    let mut chops = 0;
    with_people(|game, decision| {
        let (table, view) = (game.table(), game.view(0));
        let (Move::Discard(slot), Some(chop)) = (decision.action, table.chop(0)) else { return };
        let is_excused = view.possible(slot).within(table.useless())
            || view.possible(chop).within(table.critical());
        assert!(slot == chop || is_excused, "{decision:?} at turn {}", table.turn());
        chops += u32::from(slot == chop);
    });
    assert!(chops > 200, "{chops}");
}

#[test]
fn a_clue_that_looks_like_a_play_clue_has_a_point_or_is_called_a_stall() {
    let (mut clues, mut stalls_that_tempt) = (0, 0);
    with_people(|game, decision| {
        let Move::Clue { to, clue } = decision.action else { return };
        let (table, hand) = (game.table(), game.hand(to));
        let touched = clue.touches(hand);
        let could_be_played = |slot: u8| {
            (table.facts(to)[usize::from(slot)].possible() & clue.cards())
                .intersects(table.playable())
        };
        let is_playable = |slot: u8| table.playable().contains(hand[usize::from(slot)]);
        let saves = table.chop(to).is_some_and(|chop| {
            let is_last = table.critical().contains(hand[usize::from(chop)]);
            is_last && touched.contains(chop) && matches!(clue, Clue::Rank(_))
        });
        clues += 1;
        assert_ne!(decision.reason, Reason::Inform);
        if touched.iter().any(could_be_played) && !touched.iter().any(is_playable) && !saves {
            let is_stall = decision.reason.aloud().is_some();
            assert!(is_stall || matches!(decision.reason, Reason::FixClue(_)), "{decision:?}");
            stalls_that_tempt += u32::from(is_stall);
        }
    });
    assert!(clues > 500 && stalls_that_tempt <= 3, "{stalls_that_tempt} of {clues}");
}

#[test]
fn a_beginner_is_given_no_prompt_or_finesse() {
    with_people(|_, decision| assert!(!matches!(decision.reason, Reason::LinkClue(_))));
}

/// The players are `tacit`s that give delayed clues, prompts and finesses, and the reader is a
/// stranger to them.
#[test]
fn a_stranger_reads_players_who_use_every_convention() {
    let (mut right, mut wrong, mut links) = (0, 0, 0);
    for seed in 0..100 {
        let [a, b, c] = &mut [(); 3].map(|()| Trial::fluent(&VALUES));
        let mut reader = Partner::tacit();
        play(&mut [a, b, c], seed, |game, decision| {
            let Some(event) = game.table().last_event() else { return reader.start(&game.view(0)) };
            reader.observe(&game.view(0), &event);
            links += u32::from(matches!(decision.reason, Reason::LinkClue(_)));
            if matches!(event.outcome, Outcome::Clued { to: 0, .. })
                && let Some(slot) = reader.willing_to_play(&game.view(0))
            {
                let fits = game.table().playable().contains(game.hand(0)[usize::from(slot)]);
                *(if fits { &mut right } else { &mut wrong }) += 1;
            }
        });
    }
    assert!(links > 30 && right > 400 && wrong * 30 < right, "{right}, {wrong}, {links}");
}

#[test]
fn expert_seldom_strikes_out_beside_those_who_play_otherwise() {
    let lost = |other: &dyn Fn() -> Box<dyn Agent>| {
        let is_lost = |&seed: &u64| {
            let game = play(&mut [&mut Partner::expert(), other().as_mut()], seed, |_, _| {});
            game.table().score(Scoring::Zero) == 0
        };
        (0..100).filter(is_lost).count()
    };
    assert!(lost(&|| Box::new(Partner::tacit())) <= 3);
    assert!(lost(&|| Box::new(Beginner::default())) <= 5);
    assert!(lost(&|| Box::new(BuiltIn::new(AgentKind::Intentional))) <= 10);
}
