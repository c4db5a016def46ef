//! Delayed plays, prompts, finesses and bluffs, at a table of three. The agent is in seat 0.

use super::*;

fn three(first: u8, top: &str) -> Fixture {
    Fixture::seating(3, Partner::tacit(), first, top)
}

/// The same among players who have shown every convention.
fn fluent(first: u8, top: &str) -> Fixture {
    let mut agent = Partner::tacit();
    agent.styles.assume_fluency();
    Fixture::seating(3, agent, first, top)
}

#[test]
fn a_clue_with_no_link_in_sight_is_played_at_once() {
    let fixture = three(1, "y3 g4 b3 p4 r1  y4 g3 b4 p3 r4  y4 g3 b4 p3 r4").after("red>0");
    assert_eq!(fixture.willing(), Some(4));
}

#[test]
fn a_delayed_play_waits_for_the_clued_card_before_it() {
    let top = "y3 g4 b3 p4 r2  y4 g3 b4 p3 r4  y4 r1 b4 p3 r4";
    let waiting = three(0, top).after("1>2 red>0");
    assert_eq!(waiting.willing(), None);
    assert_eq!(waiting.after("p1").decision(), Decision::new(Move::Play(4), Reason::AskedToPlay));
}

#[test]
fn a_clue_through_its_own_ones_waits_to_see_what_they_are() {
    let top = "y3 r1 b3 r2 p4  y4 g3 b4 p3 r4  y4 g3 b4 p3 r4";
    let fixture = three(1, top).after("1>0 red>0");
    assert_eq!(fixture.willing(), Some(1));
    assert_eq!(fixture.after("p1 d0 d0").willing(), Some(2));
}

#[test]
fn the_holder_of_a_finesse_waits_and_then_knows_its_card() {
    for (own, answer, known) in [("r2", "p4", "r2"), ("r1", "d0", "r1")] {
        let top = std::format!("y3 g4 b3 p4 {own}  y4 g3 b4 p3 r4  y4 g3 b4 p3 r1");
        let waiting = three(1, &top).after("red>0");
        assert_eq!(waiting.willing(), None);
        let answered = waiting.after(answer);
        assert_eq!(answered.willing(), Some(4));
        assert_eq!(answered.agent.odds(&answered.game.view(0), 4).likeliest(), Some(card(known)));
    }
}

#[test]
fn a_reverse_finesse_is_given_a_round() {
    let waiting = three(2, "y3 g4 b3 p4 r2  y4 g3 b4 p3 r1  y4 g3 b4 p3 r4").after("red>0");
    assert!(!matches!(waiting.decision().action, Move::Play(_)));
    assert_eq!(waiting.after("4 p4 d0").willing(), Some(4));
}

#[test]
fn a_blind_play_that_does_not_connect_was_a_bluff() {
    let waiting = three(1, "y3 g4 b3 p4 r2  y4 g3 b4 p3 r4  y4 g3 b4 p3 b1").after("red>0");
    assert_eq!(waiting.willing(), None);
    assert_eq!(Fixture { ..waiting }.after("d0").willing(), Some(4));
    assert_eq!(waiting.after("p4").willing(), None);
}

#[test]
fn it_answers_a_finesse_between_other_players() {
    let fixture = three(2, "y3 g4 b3 p4 r1  y4 g3 b4 p3 r2  y4 g3 b4 p3 r4").after("red>1");
    assert_eq!(fixture.decision(), Decision::new(Move::Play(4), Reason::Finessed));
}

#[test]
fn a_prompt_comes_before_a_finesse() {
    let top = "y3 r2 b3 r1 p4  y4 g3 b4 p3 r3  y4 g3 b4 b1 r4";
    let fixture = three(1, top).after("1>2 red>0 p3 d0 red>1");
    assert_eq!(fixture.decision(), Decision::new(Move::Play(1), Reason::Prompted));
}

#[test]
fn a_clue_with_no_other_reading_finesses_its_holder() {
    let fixture = three(2, "y3 g4 r2 p4 r1  y4 g3 b4 p3 r4  y4 g3 b4 p3 r4").after("2>0");
    assert_eq!(fixture.decision(), Decision::new(Move::Play(4), Reason::Finessed));
    assert_eq!(fixture.after("p4").willing(), Some(2));
}

#[test]
fn a_finesse_that_was_passed_over_is_given_up() {
    let finessed = || three(2, "y3 g4 b3 p4 r1  y4 g3 b4 p3 r2  y4 g3 b4 p3 b1").after("red>1");
    assert_eq!(finessed().willing(), Some(4));
    assert_eq!(finessed().after("1>2").willing(), None);
}

#[test]
fn a_colour_that_the_giver_has_clued_in_its_own_hand_may_mean_the_next_card() {
    let top = "y3 g4 b3 p4 r2  y4 g3 b4 p3 r1  y4 g3 b4 p3 r4";
    assert_eq!(three(0, top).after("1>1 red>0").willing(), None);
}

#[test]
fn a_two_on_the_chop_may_be_a_save() {
    let top = "b2 g4 b3 p4 y3  y4 g3 b4 p3 r4  y4 g3 b4 r1 r4";
    assert_eq!(three(1, top).after("1>2 p3 4>1 2>0").willing(), None);
}

#[test]
fn it_gives_a_finesse_only_to_players_who_have_shown_one() {
    let top = "y3 g4 b3 p4 y3  y4 g3 b4 p3 r1  y4 g3 b4 p3 r2";
    assert_eq!(fluent(0, top).decision().reason, Reason::LinkClue(card("r1")));
    assert_eq!(three(0, top).decision().reason, Reason::PlayClue(card("r1")));
}

#[test]
fn a_finesse_that_is_given_and_answered_counts_as_shown() {
    let top = "y3 g4 b3 p4 r2  y4 g3 b4 p3 r4  y4 g3 b4 p3 r1";
    let shown = |answer| {
        let styles = three(1, top).after("red>0").after(answer).agent.styles;
        [1, 2].map(|seat| styles.has_linked(seat))
    };
    assert_eq!((shown("p4"), shown("d0")), ([true; 2], [false; 2]));
}
