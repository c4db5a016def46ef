use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use tacit_core::hanabi::gaze::Place;
use tacit_core::hanabi::{Clue, Deck, Game, Move, Outcome};

use super::advice::advise;
use super::gaze_source::GazeSource;
use super::messages::{Request, Update};
use super::worker::{Channels, TableOptions, Worker};
use crate::play::{self, Deed, GameSession, PARTNER, PERSON, Setup};

/// A page without a browser or a clock, which keeps all that it is sent.
struct Page {
    worker: Worker,
    channels: Channels,
    gaze: tokio::sync::broadcast::Receiver<String>,
    now: Instant,
    heard: Vec<String>,
}

impl Page {
    fn new(setup: Setup, blind: bool) -> Self {
        let partners = setup.partners(|name| Ok(play::new_partner(name)?)).unwrap();
        let options = TableOptions {
            partner_names: blind.then(|| ["Wren".into(), "Lark".into()]),
            blind,
            ..TableOptions::default()
        };
        let channels = Channels::new();
        let gaze = channels.gaze.subscribe();
        let worker = Worker::new(
            GameSession::new(setup, partners, false),
            options,
            GazeSource::Pointer,
            channels.clone(),
        );
        let mut page = Self { now: worker.opened, worker, channels, gaze, heard: Vec::new() };
        let stacks = (0..5).map(|at| (format!("stack {at}"), 10 + at));
        let named = (0..5).map(|at| (format!("theirs {at}"), at)).chain(stacks);
        let places: Vec<_> =
            named.map(|(name, at)| (name, area(Place::from_index(at).unwrap()))).collect();
        let window = [0, 0, 1920, 1080, 1];
        page.send(
            json!({ "type": "layout", "window": window, "board": [0, 0, 1, 1], "places": places }),
        );
        page
    }

    fn send(&mut self, request: Value) -> Option<Update> {
        let reply = self.worker.handle(PERSON, serde_json::from_value(request).unwrap(), self.now);
        self.heard.extend(reply.as_ref().map(Update::to_json));
        self.listen();
        reply
    }

    fn listen(&mut self) {
        self.heard.extend(std::iter::from_fn(|| self.gaze.try_recv().ok()));
        self.heard.push(self.channels.states[usize::from(PERSON)].borrow().clone());
    }

    fn state(&self, seat: u8) -> Value {
        serde_json::from_str(&self.channels.states[usize::from(seat)].borrow()).unwrap()
    }

    fn look(&mut self, place: Place, frames: u32) {
        let at = place.standard_rect().centre().to_fractions();
        for _ in 0..frames {
            self.now += Duration::from_micros(16_667);
            self.send(json!({ "type": "pointer", "at": at }));
        }
    }

    fn make(&mut self, action: Deed) -> Option<Update> {
        let turn = self.worker.session.game().table().turn();
        self.send(json!({ "type": "move", "game": 1, "turn": turn, "move": action }))
    }

    /// Looks at a card and its stack and clues it, which leaves the person's own hand alone.
    fn clue_with_a_look(&mut self, slot: u8) {
        let suit = self.worker.session.game().hand(PARTNER)[usize::from(slot)].suit();
        self.look(Place::AgentCard(slot), 60);
        self.look(Place::Stack(suit), 40);
        self.make(Deed::Suit(suit.index()));
    }

    fn agent_moves(&mut self) -> Option<Move> {
        self.worker.move_agent();
        self.listen();
        Some(self.worker.session.game().table().last_event()?.action())
    }
}

fn area(place: Place) -> [f64; 4] {
    let rect = place.standard_rect();
    let ((left, top), (right, bottom)) = (rect.min.to_fractions(), rect.max.to_fractions());
    [left, top, right - left, bottom - top]
}

/// The same deal, but the person's hand has changed places with the bottom of the deck.
fn with_other_hidden_cards(setup: &Setup, rng: &mut Xoshiro256PlusPlus) -> Setup {
    let mut cards = *setup.deck.cards();
    for held in 0..if setup.players < 4 { 5 } else { 4 } {
        cards.swap(held, rng.random_range(30..50));
    }
    Setup { deck: Deck::new(&cards).unwrap(), ..setup.clone() }
}

#[test]
fn hidden_hands_that_lead_to_the_same_moves_give_the_same_replies() {
    let (mut turns, mut remarks) = (0, 0);
    for (seed, agent) in (0..60).zip(["tacit", "outer", "full", "expert"].into_iter().cycle()) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let setup = Setup::new(Some(agent.into()), seed);
        let mut pages =
            [with_other_hidden_cards(&setup, &mut rng), setup].map(|setup| Page::new(setup, false));
        for _ in 0..6 {
            let slot = rng.random_range(0..5);
            pages.iter_mut().for_each(|page| page.clue_with_a_look(slot));
            let [one, other] = pages.each_mut().map(|page| {
                page.agent_moves();
                *page.worker.session.game().table()
            });
            if one.last_event() != other.last_event() || one.is_over() {
                break;
            }
            assert_eq!(pages[0].heard, pages[1].heard, "{agent}, seed {seed}");
            turns += 1;
            remarks += usize::from(pages[0].heard.last().unwrap().contains("You looked at"));
        }
    }
    assert!(turns >= 60 && remarks >= 20, "compared {turns} turns, {remarks} with a remark");
}

#[test]
fn a_repeated_early_or_illegal_move_is_refused_and_changes_nothing() {
    let mut page = Page::new(Setup::new(Some("tacit".into()), 1), false);
    let refusal = |update: Option<Update>| update.unwrap().to_json();
    assert!(refusal(page.make(Deed::Discard(0))).contains("not allowed"));
    assert!(refusal(page.make(Deed::Play(9))).contains("not allowed"));
    assert!(refusal(page.make(Deed::Suit(9))).contains("no such suit"));
    assert_eq!(page.make(Deed::Play(0)), None);
    assert!(refusal(page.make(Deed::Play(0))).contains("not your turn"));
    page.agent_moves();
    let again = json!({ "type": "move", "game": 1, "turn": 0, "move": { "play": 0 } });
    assert!(refusal(page.send(again)).contains("already been played"));
    assert_eq!(page.worker.session.turns().len(), 2);
}

#[test]
fn only_the_page_that_laid_the_table_out_can_take_it_away() {
    let mut page = Page::new(Setup::new(None, 1), false);
    for (socket, places) in [(1, 10), (0, 0)] {
        page.worker.handle(PERSON, Request::Away { socket }, page.now);
        assert_eq!(page.worker.session.layout().places.len(), places);
    }
}

#[test]
fn a_blind_table_shows_the_same_whoever_the_partner_is_and_whether_gaze_is_used() {
    let heard = |agent: Option<&str>, uses_gaze| {
        let mut page = Page::new(Setup { uses_gaze, ..Setup::new(agent.map(Into::into), 1) }, true);
        page.clue_with_a_look(0);
        page.send(json!({ "type": "use_gaze", "on": false }));
        assert_eq!(page.worker.session.uses_gaze(), uses_gaze);
        page.worker.session.apply(Move::Play(0)).unwrap();
        page.worker.tracker_changed();
        page.listen();
        page.heard
    };
    assert_eq!(heard(Some("outer"), true), heard(Some("tacit"), false));
    assert_eq!(heard(Some("outer"), true), heard(None, true));
}

#[test]
fn neither_the_marks_nor_the_coach_depend_on_the_persons_cards() {
    for (seed, players) in (0..40).zip((2..=5).cycle()) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let setup = Setup { players, ..Setup::new(Some("tacit".into()), seed) };
        let [one, other] = [with_other_hidden_cards(&setup, &mut rng), setup].map(|setup| {
            // A round in which no move tells anything of the person's hand.
            let mut page = Page::new(setup, false);
            let session = &mut page.worker.session;
            let clue = Clue::Rank(session.game().hand(PARTNER)[0].rank());
            session.apply(Move::Clue { to: PARTNER, clue }).unwrap();
            session.apply(Move::Discard(1)).unwrap();
            for _ in 2..players {
                session.apply(Move::Clue { to: PARTNER, clue }).unwrap();
            }
            page.worker.announce(None);
            (page.state(PERSON), advise(&page.worker.session).unwrap())
        });
        assert_eq!(one, other, "{players} players, seed {seed}");
        let yours = one.0["position"]["yours"].as_array().unwrap();
        assert!(yours.iter().all(|held| held.get("card").is_none()));
    }
}

#[test]
fn a_clue_stays_marked_until_its_receiver_moves_and_shifts_the_chop() {
    let mut page = Page::new(Setup { players: 3, ..Setup::new(Some("outer".into()), 1) }, false);
    let hand = page.worker.session.game().hand(2).to_vec();
    let rank = hand[0].rank();
    let marks = |page: &Page, mark: &str| -> Vec<bool> {
        let hand = page.state(PERSON)["position"]["further"][0].take();
        hand.as_array().unwrap().iter().map(|held| held[mark] == true).collect()
    };
    assert_eq!(marks(&page, "chop"), [true, false, false, false, false]);
    assert_eq!(marks(&page, "last_copy"), hand.iter().map(|it| it.rank() == 5).collect::<Vec<_>>());
    page.send(json!({ "type": "move", "game": 1, "turn": 0, "move": { "rank": rank, "to": 2 } }));
    let mut make = |action| {
        page.worker.session.apply(action).unwrap();
        page.worker.announce(None);
        (marks(&page, "touched"), marks(&page, "chop").iter().position(|&chop| chop))
    };
    let touched = hand.iter().map(|card| card.rank() == rank).collect();
    assert_eq!(make(Move::Discard(0)), (touched, hand.iter().position(|it| it.rank() != rank)));
    assert_eq!(make(Move::Play(4)).0, [false; 5]);
}

#[test]
fn a_note_is_its_writers_alone_and_ends_with_the_game() {
    let mut page = Page::new(Setup::new(None, 1), true);
    let mut write = |game: u8, card: u8, text: &str| {
        page.send(json!({ "type": "note", "game": game, "card": card, "text": text })).is_some()
    };
    assert!(!write(1, 3, " red 2? ") && !write(1, 4, "gone") && !write(1, 4, ""));
    assert!(!write(2, 5, "for another game"));
    assert!(write(1, 50, "no card") && write(1, 3, &"é".repeat(61)));
    assert_eq!(page.state(PERSON)["notes"], json!({ "3": "red 2?" }));
    assert_eq!(page.state(PARTNER)["notes"], json!({}));
    page.worker.begin_game();
    assert_eq!(page.state(PERSON)["notes"], json!({}));
}

#[test]
fn a_blind_table_looks_the_same_from_either_seat() {
    let opening = |seat: u8| {
        let setup = Setup { partner_first: seat == PARTNER, ..Setup::new(None, 1) };
        let mut cards = *setup.deck.cards();
        cards[..10].rotate_left(5 * usize::from(seat));
        let mut page = Page::new(Setup { deck: Deck::new(&cards).unwrap(), ..setup }, true);
        let rank = page.worker.session.game().hand(1 - seat)[0].rank();
        let clue =
            json!({ "type": "move", "game": 1, "turn": 0, "move": { "rank": rank, "to": 1 } });
        assert_eq!(page.worker.handle(seat, serde_json::from_value(clue).unwrap(), page.now), None);
        let mut state = page.state(seat);
        (state["position"].take(), state["log"][0]["seat"].take())
    };
    assert_eq!(opening(PERSON), opening(PARTNER));
}

/// Follows the coach through some games, and shows `check` each piece of advice with its game.
fn follow_the_coach(games: u64, mut check: impl FnMut(&Value, &Game)) {
    for seed in 0..games {
        let session = &mut Page::new(Setup::new(Some("tacit".into()), seed), false).worker.session;
        while !session.game().table().is_over() {
            let advice = json!(advise(session));
            check(&advice, session.game());
            let advised = serde_json::from_value::<play::Action>(advice["move"].clone()).ok();
            let advised = advised.and_then(|action| action.at(session.game().table()));
            let action = advised.or_else(|| session.think()).unwrap();
            session.apply(action).unwrap();
        }
    }
}

#[test]
fn the_coach_teaches_the_focus_only_with_a_clue_whose_focus_is_the_card() {
    let (mut asked, mut otherwise) = (0, 0);
    follow_the_coach(20, |advice, game| {
        let (clue, about) = (&advice["move"], &advice["about"]);
        let hand = game.hand(PARTNER).iter().map(|it| json!([it.suit().index(), it.rank()]));
        let unclued = hand.zip(game.table().facts(PARTNER)).filter(|(_, facts)| !facts.is_clued());
        let unclued: Vec<_> = unclued.map(|(card, _)| card).collect();
        let is_touched = |card: &&Value| clue["suit"] == card[0] || clue["rank"] == card[1];
        let focus = unclued.first().filter(is_touched).or(unclued.iter().rfind(is_touched));
        if advice["lesson"] == "play-clue" {
            assert_eq!(focus, Some(about), "{advice}");
            asked += 1;
        } else if advice["lesson"] == "proving-clue" || advice["lesson"] == "touching-clue" {
            assert!(is_touched(&about) && focus != Some(about), "{advice}");
            otherwise += 1;
        }
    });
    assert!(asked > 50 && otherwise > 0, "{asked} and {otherwise} play clues were advised");
}

#[test]
fn the_coach_plays_a_saved_card_only_once_it_is_proven_and_puts_a_figure_on_a_risk() {
    let (mut saved, mut chop) = (Vec::new(), None);
    let (mut saves, mut risks) = (0, 0);
    follow_the_coach(20, |advice, game| {
        let table = game.table();
        let possible = |slot: usize| {
            table.facts(PERSON)[slot].possible() & game.view(PERSON).unseen().present()
        };
        if table.turn() == 0 {
            saved.clear();
        }
        if let Some(Outcome::Clued { to: PERSON, clue: Clue::Rank(_), touched }) =
            table.last_event().map(|event| event.outcome)
            && let Some(slot) = chop.filter(|&slot| touched.contains(slot)).map(usize::from)
            && possible(slot).intersects(table.critical() - table.playable())
        {
            saved.push(table.positions(PERSON)[slot]);
            saves += 1;
        }
        chop = table.chop(PERSON);
        if let Some(slot) = advice["move"]["play"].as_u64().map(|slot| slot as usize) {
            let is_proven = possible(slot).within(table.playable());
            assert!(is_proven || !saved.contains(&table.positions(PERSON)[slot]), "{advice}");
        }
        let is_risk = advice["lesson"] == "likely-playable" || advice["lesson"] == "gamble";
        assert_eq!(advice["percent"].is_u64(), is_risk, "{advice}");
        risks += u32::from(is_risk);
    });
    assert!(saves > 20 && risks > 0, "{saves} saves and {risks} risks");
}
