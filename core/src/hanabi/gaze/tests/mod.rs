//! Each cue against the move without it, and against a fact; then trust, and bad input.

mod real_looks;

use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Xoshiro;
use std::string::ToString;
use std::vec::Vec;

use super::Place::{AgentCard, Control, Stack};
use super::*;
use crate::format;
use crate::gaze::{Point, Rect, Sample, Screen, Settings};
use crate::hanabi::AgentKind::{Full, Intentional, Outer};
use crate::hanabi::Suit::{Green, Red, Yellow};
use crate::hanabi::*;
use crate::random::below;
use crate::test_support::seeded;

fn card(name: &str) -> Card {
    CardSet::ALL.iter().find(|card| std::format!("{card:?}") == name).unwrap()
}

fn tell(to: u8, clue: Clue) -> Move {
    Move::Clue { to, clue }
}

/// Trust in a person whose every cue has been true twenty times.
fn earned() -> Trust {
    let mut trust = Trust::FRESH;
    Cue::ALL.iter().for_each(|&cue| (0..20).for_each(|_| trust.judge(cue, 64, u8::MAX, true)));
    trust
}

/// A game in which the person, in seat 1, moves first. `blind` is `agent` without gaze.
#[derive(Clone)]
struct Fixture {
    game: Game,
    agent: BuiltIn,
    blind: BuiltIn,
    reader: Reader,
    time_us: i64,
    /// What the tracker adds to where the eyes are.
    error: Point,
}

impl Fixture {
    /// `top` is the agent's hand, the person's, and the first cards to be drawn.
    fn new(kind: AgentKind, trust: Trust, top: &str) -> Self {
        let (top, mut rest): (Vec<Card>, _) = (top.split(' ').map(card).collect(), Counts::DECK);
        top.iter().for_each(|&card| assert!(rest.remove(card)));
        let cards: Vec<Card> = top.into_iter().chain(rest.cards()).collect();
        Self::dealt(kind, trust, Game::new(2, 1, Deck::new(&cards).unwrap()).unwrap())
    }

    /// The person is whoever moves first.
    fn dealt(kind: AgentKind, trust: Trust, game: Game) -> Self {
        let (mut agent, mut reader) = (BuiltIn::new(kind), Reader::new(Screen::DESK, trust));
        agent.start(&game.view(0));
        reader.use_standard_layout();
        reader.start_with(&game.view(0), game.table().first());
        Self { game, agent, blind: agent, reader, time_us: 0, error: Point::new(0, 0) }
    }

    fn look(&mut self, looks: &[(Place, i64)]) -> &mut Self {
        for (place, ms) in looks {
            for _ in 0..ms / 10 {
                self.time_us += 10_000;
                let at = place.standard_rect().centre();
                self.reader.push(Sample::seen(
                    self.time_us,
                    Point::new(at.x + self.error.x, at.y + self.error.y),
                ));
            }
        }
        self
    }

    /// Lets the table settle, looks, and ends on a button.
    fn ponder(&mut self, looks: &[(Place, i64)]) -> &mut Self {
        self.look(&[(Control(0), 900)]).look(looks).look(&[(Control(5), 300)])
    }

    fn make(&mut self, moves: &[Move]) -> &mut Self {
        for &action in moves {
            let (event, view) = (self.game.apply(action).unwrap(), self.game.view(0));
            self.reader.inform(&mut self.agent, &view, &event);
            self.blind.observe(&view, &event);
        }
        self
    }

    /// The agent's move without gaze, its move with it, and the cue that made the difference.
    fn verdict(&mut self) -> (Move, Move, Option<Cue>) {
        let (view, rng) = (self.game.view(0), Xoshiro::seed_from_u64(1));
        let blind = self.blind.act(&view, &mut rng.clone()).action;
        let (decision, change) = self.reader.act(&mut self.agent, &view, &mut rng.clone());
        assert_eq!(change.map_or(decision.action, |change| change.instead), blind);
        (blind, decision.action, change.map(|change| change.reading.cue))
    }

    fn assert_gaze_makes(&mut self, wanted: Move, cue: Cue) {
        let (blind, action, changed_by) = self.verdict();
        assert_eq!((action, changed_by), (wanted, Some(cue)), "without gaze: {blind}");
    }

    /// The cue was seen, and the facts refuted it.
    fn assert_fact_wins(&mut self, cue: Cue) {
        let (blind, action, _) = self.verdict();
        assert_eq!(action, blind);
        assert!(self.reader.trust().percent(cue) < earned().percent(cue));
    }
}

const AT_RED_STACK: &[(Place, i64)] = &[(AgentCard(1), 400), (Stack(Red), 700)];

#[test]
fn a_rest_on_a_stack_gets_the_clued_card_played_by_a_stranger() {
    for kind in [Outer, Intentional, Full] {
        let mut fixture = Fixture::new(kind, Trust::FRESH, "r3 r1 r4 b4 p4 g3 g4 y3 y4 b3");
        fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Suit(Red))]);
        fixture.assert_gaze_makes(Move::Play(1), Cue::Play);
        let remark = fixture.reader.remark(Move::Play(1)).unwrap().to_string();
        assert_eq!(remark, "You looked at the red stack, so I took that as a play clue.");
    }
}

#[test]
fn a_rest_on_a_stack_does_not_get_a_known_3_played() {
    for &kind in AgentKind::ALL {
        let mut fixture = Fixture::new(kind, earned(), "g4 r3 r4 b4 p4 g3 g4 y3 y4 b3");
        let mut stranger = fixture.clone();
        stranger.reader.set_trust(Trust::FRESH);
        let (blind, action, _) =
            fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Rank(3))]).verdict();
        assert_eq!(action, blind);
        stranger.ponder(AT_RED_STACK).make(&[tell(0, Clue::Rank(3))]);
        assert!(stranger.reader.trust().percent(Cue::Play) < Trust::FRESH.percent(Cue::Play));
    }
}

/// The red 1 is on its stack, and the agent's second card is a 1.
fn after_red_1(kind: AgentKind, trust: Trust, second: &str) -> Fixture {
    let top = std::format!("b4 {second} y4 p4 p5 r1 g3 g4 y3 b3 p3");
    let mut fixture = Fixture::new(kind, trust, &top);
    fixture.make(&[Move::Play(0), tell(1, Clue::Rank(3))]);
    fixture
}

#[test]
fn a_rest_on_the_discards_turns_a_play_into_a_discard() {
    let mut fixture = after_red_1(Full, earned(), "r1");
    fixture.ponder(&[(Place::Discard(card("r1")), 700)]).make(&[tell(0, Clue::Rank(1))]);
    assert_eq!(fixture.verdict(), (Move::Play(1), Move::Discard(1), Some(Cue::Discard)));
}

#[test]
fn a_rest_on_the_discards_does_not_stop_a_known_play() {
    let mut fixture = after_red_1(Full, earned(), "g1");
    fixture.make(&[tell(0, Clue::Suit(Green)), tell(1, Clue::Rank(4))]);
    fixture.ponder(&[(Place::Discard(card("r1")), 700)]).make(&[tell(0, Clue::Rank(1))]);
    fixture.assert_fact_wins(Cue::Discard);
    assert_eq!(fixture.verdict().1, Move::Play(1));
}

fn torn(other: u8) -> [(Place, i64); 4] {
    [other, 4, other, 4].map(|slot| (AgentCard(slot), 350))
}

#[test]
fn a_card_that_the_person_was_torn_over_is_not_discarded() {
    let mut fixture = Fixture::new(Intentional, Trust::FRESH, "g1 b4 y4 p4 p5 g3 g4 y3 b3 p3");
    fixture.ponder(&torn(0)).make(&[tell(0, Clue::Rank(5))]);
    assert_eq!(fixture.verdict(), (Move::Discard(0), Move::Discard(1), Some(Cue::Torn)));
    assert_eq!(fixture.reader.remark(Move::Discard(1)).map(|reading| reading.slot), Some(0));
}

#[test]
fn being_torn_survives_one_stray_look_but_a_tour_of_the_hand_is_not_it() {
    let seen = [&[0, 4, 2, 0, 4][..], &[0, 4, 2, 0, 3, 4], &[0, 4, 0]].map(|slots| {
        let mut fixture = Fixture::new(Intentional, Trust::FRESH, "g1 b4 y4 p4 p5 g3 g4 y3 b3 p3");
        let looks: Vec<_> = slots.iter().map(|&slot| (AgentCard(slot), 350)).collect();
        fixture.ponder(&looks).make(&[tell(0, Clue::Rank(5))]).reader.readings().count()
    });
    assert_eq!(seen, [1, 0, 0]);
}

#[test]
fn being_torn_does_not_save_a_card_known_to_be_useless() {
    let mut fixture = after_red_1(Intentional, earned(), "r1");
    fixture.make(&[tell(0, Clue::Rank(1)), tell(1, Clue::Rank(4))]);
    fixture.make(&[tell(0, Clue::Suit(Red)), tell(1, Clue::Rank(4))]);
    fixture.ponder(&torn(1)).make(&[tell(0, Clue::Rank(5))]).assert_fact_wins(Cue::Torn);
    assert_eq!(fixture.verdict().1, Move::Discard(1));
}

/// The person knows only that their card is a 1, counts the 1s with the agent's third card, and
/// plays it. The red 1 is down, so that card should be the red 1.
fn counted(trust: Trust, earlier: Clue) -> Fixture {
    let mut fixture = Fixture::new(Intentional, trust, "b4 y4 r3 p4 p5 r1 g1 g4 y3 b3 p3 y5");
    fixture.make(&[
        Move::Play(0),
        tell(1, Clue::Rank(4)),
        tell(0, earlier),
        tell(1, Clue::Rank(1)),
    ]);
    let [red, blue] = ["r1", "b1"].map(|name| (Place::Discard(card(name)), 300));
    fixture.ponder(&[red, blue, (AgentCard(2), 700)]).make(&[Move::Play(0)]);
    fixture
}

#[test]
fn counting_tells_the_agent_which_card_it_holds() {
    let mut fixture = counted(Trust::FRESH, Clue::Rank(5));
    assert_eq!(fixture.reader.readings().next().unwrap().cards, CardSet::of(card("r1")));
    fixture.assert_gaze_makes(Move::Discard(2), Cue::Counting);
}

#[test]
fn counting_does_not_turn_a_known_3_into_a_1() {
    counted(earned(), Clue::Rank(3)).assert_fact_wins(Cue::Counting);
}

/// The agent has just drawn `fresh`.
fn after_a_draw(kind: AgentKind, fresh: &str) -> Fixture {
    let top = std::format!("b4 b4 r4 p4 p5 g3 g4 r3 b3 p3 {fresh} r5");
    let mut fixture = Fixture::new(kind, earned(), &top);
    fixture.make(&[tell(0, Clue::Rank(5)), Move::Discard(0)]);
    fixture
}

const LINGER: &[(Place, i64)] = &[(AgentCard(4), 900), (AgentCard(2), 250), (AgentCard(0), 250)];
const GLANCE: &[(Place, i64)] = &[(AgentCard(4), 200)];

#[test]
fn a_linger_on_the_new_card_gets_it_played_without_a_clue() {
    let mut fixture = after_a_draw(Outer, "y1");
    fixture.ponder(LINGER).make(&[tell(0, Clue::Rank(5))]);
    fixture.assert_gaze_makes(Move::Play(4), Cue::NewCardUseful);
}

#[test]
fn a_late_return_to_the_new_card_is_no_linger() {
    let mut fixture = after_a_draw(Outer, "y1");
    fixture.ponder(&[(AgentCard(1), 300)]).ponder(LINGER).make(&[tell(0, Clue::Rank(5))]);
    assert_eq!(fixture.reader.readings().count(), 0);
}

#[test]
fn a_linger_does_not_get_a_known_2_played() {
    let mut fixture = after_a_draw(Outer, "y2");
    fixture.ponder(LINGER).make(&[tell(0, Clue::Rank(2))]).assert_fact_wins(Cue::NewCardUseful);
}

#[test]
fn a_mere_glance_at_the_new_card_stops_a_hopeful_play() {
    let mut fixture = after_a_draw(Full, "y2");
    let (blind, action, cue) =
        fixture.ponder(GLANCE).make(&[tell(0, Clue::Suit(Yellow))]).verdict();
    assert_eq!((blind, cue), (Move::Play(4), Some(Cue::NewCardIdle)), "{action}");
}

#[test]
fn a_mere_glance_does_not_stop_a_known_play() {
    let mut fixture = after_a_draw(Full, "y1");
    fixture.ponder(GLANCE).make(&[tell(0, Clue::Rank(1))]).assert_fact_wins(Cue::NewCardIdle);
    assert_eq!(fixture.verdict().1, Move::Play(4));
}

#[test]
fn gaze_on_what_has_just_moved_is_dwell_but_no_cue() {
    let shifted = Rect { max: Stack(Yellow).standard_rect().min, ..Stack(Red).standard_rect() };
    let disturbances: [&dyn Fn(&mut Fixture); 4] = [
        &|_| {},
        &|fixture| fixture.reader.stir(Stack(Red)),
        &|fixture| {
            fixture.reader.put(Stack(Red), shifted);
            fixture.reader.use_standard_layout();
        },
        &|fixture| {
            fixture.make(&[tell(0, Clue::Rank(4)), Move::Play(0)]);
        },
    ];
    for (case, disturb) in disturbances.into_iter().enumerate() {
        let mut fixture = Fixture::new(Outer, earned(), "r1 g2 y4 b4 p4 g3 g4 y3 y4 b3 r5");
        disturb(fixture.look(&[(Control(0), 900)]));
        fixture.look(&[(Stack(Red), 900), (Control(0), 300)]).make(&[tell(0, Clue::Suit(Red))]);
        assert_eq!(fixture.reader.readings().count(), usize::from(case == 0), "case {case}");
        assert!((800..=900).contains(&fixture.reader.last_turn_ms(Stack(Red))));
        assert_eq!(fixture.reader.dwell(Stack(Red)).unwrap().time_ms(), 0);
    }
}

#[test]
fn a_forgotten_cue_is_taken_back() {
    let mut fixture = Fixture::new(Outer, Trust::FRESH, "r3 r1 r4 b4 p4 g3 g4 y3 y4 b3");
    fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Suit(Red))]);
    fixture.agent.weigh(&fixture.game.view(0), &fixture.reader.forget());
    let (blind, action, cue) = fixture.verdict();
    assert_eq!((action, cue), (blind, None));
}

#[test]
fn a_cue_outlasts_a_long_think() {
    let mut fixture = after_a_draw(Outer, "y1");
    fixture.ponder(LINGER);
    (0..100).for_each(|turn| _ = fixture.look(&[(Control(turn % 2 * 7), 300)]));
    fixture.ponder(&[(Stack(Yellow), 700)]).make(&[tell(0, Clue::Suit(Yellow))]);
    let cues: Vec<Cue> = fixture.reader.readings().map(|reading| reading.cue).collect();
    assert_eq!(cues, [Cue::NewCardUseful, Cue::Play]);
}

#[test]
fn what_is_read_and_said_does_not_depend_on_the_persons_cards() {
    let said = ["g3 g4 y3 y4 b3", "r1 r1 r2 r2 r5"].map(|hand| {
        let mut fixture = Fixture::new(Outer, Trust::FRESH, &std::format!("r3 r1 r4 b4 p4 {hand}"));
        fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Suit(Red))]);
        let remark = fixture.reader.remark(Move::Play(1)).unwrap();
        (remark, fixture.make(&[Move::Play(1)]).reader.trust())
    });
    assert_eq!(said[0], said[1]);
}

#[test]
fn trust_follows_what_a_cue_gets_right_beyond_luck() {
    let after = |mut trust: Trust, tests: usize, pattern: &[bool]| {
        pattern.iter().cycle().take(tests).for_each(|&it| trust.judge(Cue::Play, 64, u8::MAX, it));
        trust
    };
    let percent = |trust, tests, pattern| after(trust, tests, pattern).percent(Cue::Play);
    assert!(percent(Trust::FRESH, 8, &[true]) >= 90);
    assert_eq!(percent(Trust::FRESH, 2, &[false]), 0, "a tease");
    assert_eq!(percent(Trust::FRESH, 8, &[true, false, false, false]), 0, "as right as luck");
    assert!(percent(after(Trust::FRESH, 999, &[true]), 12, &[false]) < 60, "a change of heart");
    assert!(percent(after(Trust::FRESH, 999, &[false]), 50, &[true]) > 60, "and back");
    assert_eq!(after(Trust::FRESH, 2, &[false]).weight(Cue::Play, 1, u8::MAX), Weight::NEUTRAL);
}

#[test]
fn a_person_who_stares_at_one_stack_soon_stops_mattering_in_later_games_too() {
    let mut trust = Trust::FRESH;
    let moves = [0; 4].map(|_| {
        let mut fixture = Fixture::new(Outer, trust, "r3 r3 r4 b4 p4 g3 g4 y3 y4 b3");
        let (_, action, _) =
            fixture.ponder(AT_RED_STACK).make(&[tell(0, Clue::Suit(Red))]).verdict();
        trust = fixture.make(&[Move::Discard(1)]).reader.trust();
        action == Move::Play(1)
    });
    assert_eq!((moves, trust.percent(Cue::Play)), ([true, false, false, false], 0));
}

#[test]
fn an_untested_cue_shares_in_what_the_others_have_earned() {
    let [honest, teasing] = [true, false].map(|was_true| {
        let mut trust = Trust::FRESH;
        (0..12).for_each(|_| trust.judge(Cue::Play, 16, u8::MAX, was_true));
        trust.percent(Cue::Counting)
    });
    assert!(honest > 80 && Trust::FRESH.percent(Cue::Counting) == 50 && teasing == 0);
}

#[test]
fn trust_is_stored_whole_and_checked() {
    let bytes = earned().to_bytes();
    assert_eq!(Trust::from_bytes(&bytes), Ok(earned()));
    assert_eq!(Trust::from_bytes(&bytes[..30]), Err(format::Error::Truncated));
}

#[test]
fn places_have_their_own_numbers_and_the_standard_layout_keeps_them_apart() {
    assert!(Place::all().map(Place::index).eq((0..64).map(Some)));
    assert_eq!([AgentCard(5), Control(24)].map(Place::index), [None; 2]);
    let shown: Vec<Rect> =
        Place::all().map(Place::standard_rect).filter(|r| !r.is_empty()).collect();
    assert_eq!(shown.len(), 52);
    let (width_deg, height_deg) = Screen::DESK.size_deg();
    for (at, a) in shown.iter().enumerate() {
        let ((left, top), (right, foot)) = (a.min.to_fractions(), a.max.to_fractions());
        assert!(right <= 1.0 && foot <= 1.0);
        assert!((right - left) * width_deg >= 2.4 && (foot - top) * height_deg >= 2.4);
        let apart = |b: &Rect| {
            a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y
        };
        assert!(shown[..at].iter().all(apart));
    }
}

#[test]
fn a_reset_reader_is_a_new_one() {
    const NEW: Reader = Reader::new(Screen::DESK, Trust::FRESH);
    let mut fixture = after_a_draw(Outer, "y1");
    fixture.ponder(LINGER).make(&[tell(0, Clue::Rank(5))]).ponder(GLANCE);
    fixture.reader.reset(Screen::DESK, Settings::DEFAULT, Trust::FRESH);
    assert_eq!(std::format!("{:?}", fixture.reader), std::format!("{NEW:?}"));
}

#[test]
fn the_reader_fits_a_small_board_beside_a_game_and_an_agent() {
    assert!(size_of::<Reader>() <= 5 * 1024 + 512, "{}", size_of::<Reader>());
    assert!(size_of::<(Reader, Game, BuiltIn)>() <= 10 * 1024);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn wild_samples_layouts_and_trust_never_cause_a_panic_or_an_illegal_move(
        seed: u64,
        players in 2..=5_u8,
        kind in prop::sample::select(AgentKind::ALL),
        stored in prop::collection::vec(any::<u8>(), 48),
        jumps: [i64; 4],
        corners: [i32; 4],
    ) {
        let mut blob = [&[0; format::HEADER_LEN], &stored[..]].concat();
        format::seal(format::Kind::new(*b"TRST", 2), &mut blob).unwrap();
        let mut rng = Xoshiro::seed_from_u64(seed);
        let mut fixture = Fixture::new(kind, Trust::from_bytes(&blob).unwrap(), "r1");
        fixture.game = Game::new(players, 0, Deck::shuffled(&mut rng)).unwrap();
        fixture.agent.start(&fixture.game.view(0));
        fixture.reader.start(&fixture.game.view(0));
        fixture.blind = fixture.agent;
        let [min, max] = [0, 2].map(|at| Point::new(corners[at], corners[at + 1]));
        fixture.reader.put(Control(20), Rect::new(min, max));
        while !fixture.game.table().is_over() {
            fixture.reader.push(Sample::seen(jumps[below(&mut rng, 4) as usize], max));
            for _ in 0..4 {
                let place = Place::from_index(below(&mut rng, 20) as u8).unwrap();
                fixture.look(&[(place, below(&mut rng, 900).into())]);
            }
            let (view, moves) = (fixture.game.view(0), fixture.game.legal_moves());
            let mut action = moves[moves.len() - 1 - below(&mut rng, moves.len() as u32 / 2) as usize];
            if view.is_my_turn() {
                action = fixture.reader.act(&mut fixture.agent, &view, &mut rng).0.action;
            }
            fixture.make(&[action]);
        }
    }
}
