//! Looks as people make them: short, unclear, or seen by a tracker that is off.

use super::*;
use crate::hanabi::AgentKind::Tacit;

/// Calls `each` before every turn of the last seat, in games that `intentional` plays.
fn at_each_turn(kind: AgentKind, players: u8, games: u64, mut each: impl FnMut(&Fixture)) {
    for seed in 0..games {
        let mut rng = Xoshiro::seed_from_u64(seed);
        let game = Game::new(players, players - 1, Deck::shuffled(&mut rng)).unwrap();
        let mut fixture = Fixture::dealt(kind, earned(), game);
        let mut others = [BuiltIn::new(Intentional); MAX_PLAYERS];
        start_all(&game, &mut others);
        while !fixture.game.table().is_over() {
            let (mut game, seat) = (fixture.game, fixture.game.table().current());
            if seat == players - 1 && game.table().tokens() > 0 && game.table().deck_len() > 1 {
                each(&fixture);
            }
            let action = others[usize::from(seat)].act(&game.view(seat), &mut rng).action;
            play_turn(&mut game, &mut others, action).unwrap();
            fixture.make(&[action]);
        }
    }
}

/// The agent's move without the looks and with them.
fn moves_after(fixture: &Fixture, looks: &[(Place, i64)], clue: Clue) -> [Move; 2] {
    let (blind, action, _) = fixture.clone().ponder(looks).make(&[tell(0, clue)]).verdict();
    [blind, action]
}

#[test]
fn the_tip_prevents_strikes_and_a_look_at_the_stack_alone_adds_none() {
    // Without gaze, with the stack alone, and with the card and then its stack.
    let (mut clues, mut strikes, mut plays) = (0, [0; 3], [0; 3]);
    at_each_turn(Tacit, 2, 24, |fixture| {
        let (hand, playable) = (fixture.game.hand(0), fixture.game.table().playable());
        for (slot, &card) in (0..).zip(hand).filter(|(_, card)| playable.contains(**card)) {
            let (clue, stack) = (Clue::Suit(card.suit()), (Stack(card.suit()), 700));
            if clue.touches(hand).len() < 2 {
                continue;
            }
            let [blind, alone] = moves_after(fixture, &[stack], clue);
            let [_, tip] = moves_after(fixture, &[(AgentCard(slot), 500), stack], clue);
            clues += 1;
            for (way, action) in [blind, alone, tip].into_iter().enumerate() {
                let Move::Play(slot) = action else { continue };
                let is_right = playable.contains(hand[usize::from(slot)]);
                *if is_right { &mut plays[way] } else { &mut strikes[way] } += 1;
            }
        }
    });
    let seen = std::format!("of {clues} clues: strikes {strikes:?}, plays {plays:?}");
    assert!(clues > 150 && strikes[1] <= strikes[0], "{seen}");
    assert!(4 * strikes[2] <= strikes[0] && plays[2] > plays[0], "{seen}");
}

#[test]
fn a_cue_that_singles_out_no_card_weighs_on_none() {
    let weights = [&AT_RED_STACK[1..], AT_RED_STACK].map(|looks| {
        let mut fixture = Fixture::new(Outer, earned(), "r3 r1 y4 b4 p4 g3 g4 y3 y4 b3");
        fixture.ponder(looks).make(&[tell(0, Clue::Suit(Red))]);
        let plays = fixture.reader.readings().filter(|it| it.cue == Cue::Play);
        plays.map(|it| (it.slot, it.weight)).collect::<Vec<_>>()
    });
    assert_eq!(weights[0], []);
    assert!(
        matches!(weights[1][..], [(1, weight)] if weight >= Weight::from_ratio(8, 1)),
        "{weights:?}"
    );
}

#[test]
fn checking_the_discards_before_a_save_never_gets_the_card_thrown_away() {
    for (kind, players) in
        AgentKind::ALL.iter().map(|&kind| (kind, 2)).chain([(Tacit, 3), (Tacit, 5)])
    {
        let mut saves = 0;
        at_each_turn(kind, players, if kind == Tacit { 6 } else { 2 }, |fixture| {
            let hand = (0..).zip(fixture.game.hand(0));
            for (slot, &card) in
                hand.filter(|it| worth_a_save(fixture.game.table()).contains(*it.1))
            {
                for clue in [Clue::Suit(card.suit()), Clue::Rank(card.rank())] {
                    let looks = [(AgentCard(slot), 400), (Place::Discard(card), 800)];
                    let [blind, action] = moves_after(fixture, &looks, clue);
                    assert!(
                        action != Move::Discard(slot) || action == blind,
                        "{kind}: {card}, told {clue}"
                    );
                    saves += 1;
                }
            }
        });
        assert!(saves > 20, "{kind}: {saves}");
    }
}

#[test]
fn the_last_look_counts_for_more_than_a_longer_one_before_it() {
    let mut fixture = Fixture::new(Full, Trust::FRESH, "r3 r1 r4 b4 p4 g3 g4 y3 y4 b3");
    fixture.ponder(&[(AgentCard(0), 700), (AgentCard(1), 300)]).make(&[tell(0, Clue::Suit(Red))]);
    fixture.assert_gaze_makes(Move::Play(1), Cue::Focus);
}

#[test]
fn a_slow_lookers_usual_look_is_no_linger() {
    let mut fixture = after_a_draw(Outer, "y1");
    fixture.ponder(&[4, 2, 0].map(|slot| (AgentCard(slot), 900))).make(&[tell(0, Clue::Rank(5))]);
    assert!(fixture.reader.readings().all(|it| it.cue != Cue::NewCardUseful));
}

#[test]
fn clicks_teach_the_reader_a_trackers_offset_for_later_games_too() {
    let meant = [0, 4].map(|clicks| {
        let mut fixture = Fixture::new(Outer, earned(), "r3 r1 r4 b4 p4 g3 g4 y3 y4 b3");
        // About 3.2°, which is more than half the way to the next card.
        fixture.error = Point::new(Point::ONE / 15, 0);
        for control in (0..clicks).map(Control) {
            fixture.look(&[(control, 400)]).reader.click(control.standard_rect().centre());
        }
        fixture.reader.start(&fixture.game.view(0));
        fixture.ponder(&AT_RED_STACK[..1]).make(&[tell(0, Clue::Suit(Red))]);
        fixture.reader.readings().find(|it| !it.doubts_play).map(|it| it.slot)
    });
    assert_eq!(meant, [Some(2), Some(1)]);
}

#[test]
fn a_click_long_after_the_eyes_were_lost_teaches_nothing() {
    let mut fixture = Fixture::new(Outer, earned(), "r1");
    for _ in 0..5 {
        fixture.look(&[(Control(0), 400)]);
        for _ in 0..50 {
            fixture.time_us += 10_000;
            fixture.reader.push(Sample::lost(fixture.time_us));
        }
        fixture.reader.click(Control(1).standard_rect().centre());
    }
    assert_eq!(fixture.reader.offset().support(), 0);
}

#[test]
fn a_clue_is_read_at_every_size_of_table_and_from_any_seat() {
    for (players, person) in
        (2..=5).flat_map(|players| (1..players).map(move |seat| (players, seat)))
    {
        let cards: Vec<Card> = Counts::DECK.cards().collect();
        let game = Game::new(players, person, Deck::new(&cards).unwrap()).unwrap();
        let mut fixture = Fixture::dealt(Outer, earned(), game);
        fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Suit(Red))]);
        let willing = fixture.agent.willing_to_play(&fixture.game.view(0));
        assert_eq!(willing, Some(1), "seat {person} of {players}");
    }
}
