//! The rules, checked by example and against a plain restatement of them; then learning.

use std::collections::HashMap;
use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::Action::{Down, Left, Right, Stay, Talk, Up};
use super::Hunter::{First, Second};
use super::*;
use crate::format::{self, Checksum, Kind};
use crate::learn::{self, Fraction, QTable};
use crate::test_support::seeded;

const TENTH: Fraction = Fraction::ratio(1, 10);
const BASE: Settings = Settings::DEFAULT;

fn placed(settings: Settings, cells: [(u8, u8); 3]) -> Game {
    let [first, second, target] = cells.map(|(x, y)| Cell { x, y });
    Game::placed(&Rules::new(settings).unwrap(), [first, second], target).unwrap()
}

fn after(mut game: Game, turns: &[[Action; 2]]) -> Game {
    let mut rng = episode_rng(1, 0);
    for &actions in turns {
        game.step(actions, &mut rng);
    }
    game
}

fn hunters(game: &Game) -> [(u8, u8); 2] {
    Hunter::BOTH.map(|hunter| (game.hunter(hunter).x, game.hunter(hunter).y))
}

fn saved(trainer: &Trainer) -> Vec<u8> {
    let mut bytes = std::vec![0; trainer.save_len()];
    assert_eq!(trainer.save(&mut bytes[1..]), Err(Error::Format(format::Error::NoRoom)));
    assert_eq!(trainer.save(&mut bytes), Ok(trainer.save_len()));
    bytes
}

fn trained(rules: &Rules, seed: u64, episodes: u64) -> (Trainer, Vec<i32>) {
    let mut trainer = Trainer::new(rules, learn::Settings::DEFAULT, seed);
    let mut table = vec![0; rules.table_len()];
    trainer.train(&mut table, episodes).unwrap();
    (trainer, table)
}

prop_compose! {
    fn any_rules()(
        size in 3..8u32, reach in 1..4u32, history in 0..3u32, memory in 0..3u32,
        talk_pause in 0..5u32, escape_every in 1..5u32, on: [bool; 11],
    ) -> Rules {
        let [talk, escaping, shared, diagonal, simultaneous, first_tie, blind_talk, rough_telling,
            talk_in_history, random_escape, escape_unseen] = on;
        let view = 2 * reach.min((size - 1) / 2) + 1;
        Rules::new(Settings {
            size, view, turn_limit: 30, history, memory, talk, talk_pause, escaping, shared,
            diagonal, simultaneous, first_tie, blind_talk, rough_telling, talk_in_history,
            random_escape, escape_every, escape_unseen,
        }).unwrap()
    }
}

#[test]
fn tables_have_the_published_sizes() {
    let states = |settings| Rules::new(settings).unwrap().states();
    assert_eq!(states(BASE), 49 * 224);
    assert_eq!(
        states(Settings { history: 2, memory: 21, talk: true, ..BASE }),
        225 * 224 * 22 * 25
    );
    assert_eq!(
        Rules::new(Settings { history: 2, shared: true, ..BASE }).unwrap().policy_len(),
        103_012
    );
    assert_eq!(4 * Rules::SMALL.table_len(), 8640);
    assert!(size_of::<Trainer>() < 1024);
}

#[test]
fn impossible_settings_are_refused_by_name_or_size() {
    let refusal = |settings| std::format!("{}", Rules::new(settings).unwrap_err());
    assert!(refusal(Settings { size: u32::MAX, ..BASE }).starts_with("size"));
    assert!(refusal(Settings { view: 6, ..BASE }).starts_with("view"));
    assert!(refusal(Settings { escape_every: 0, ..BASE }).starts_with("escape_every"));
    assert!(refusal(Settings { history: 9, ..BASE }).contains("need 798 GiB"));
    assert!(refusal(Settings { history: u32::MAX, memory: u32::MAX, ..BASE }).contains("over"));
}

#[test]
fn the_first_hunter_moves_first_unless_they_move_at_once() {
    let at_once = Settings { simultaneous: true, ..BASE };
    let moved = |settings, second, actions| {
        hunters(&after(placed(settings, [(0, 0), second, (7, 7)]), &[actions]))
    };
    assert_eq!(moved(BASE, (2, 0), [Right, Left]), [(1, 0), (2, 0)]);
    assert_eq!(moved(at_once, (2, 0), [Right, Left]), [(0, 0), (2, 0)]);
    assert_eq!(moved(BASE, (1, 0), [Left, Left]), [(14, 0), (0, 0)]);
    assert_eq!(moved(at_once, (1, 0), [Left, Left]), [(14, 0), (1, 0)]);
    assert_eq!(moved(BASE, (1, 0), [Right, Right]), [(0, 0), (2, 0)]);
}

#[test]
fn a_diagonal_counts_only_when_asked_and_a_finished_game_stays_so() {
    let game = |settings| after(placed(settings, [(14, 0), (1, 2), (0, 0)]), &[[Stay, Up]]);
    assert_eq!(game(BASE).status(), Status::Hunting);
    let caught = game(Settings { diagonal: true, ..BASE });
    assert_eq!(caught.status(), Status::Caught);
    assert_eq!(after(caught, &[[Down, Down]]), caught);
    assert_eq!(game(Settings { turn_limit: 1, ..BASE }).status(), Status::OutOfTime);
}

#[test]
fn talking_tells_the_partner_and_costs_four_turns() {
    let start = placed(Settings { talk: true, history: 1, ..BASE }, [(0, 0), (7, 2), (2, 2)]);
    assert!(!after(start, &[[Stay, Talk]]).talked(), "it does not see the target");
    let told = after(start, &[[Talk, Stay]]);
    assert_eq!(told.observe(Second).told, Some(Offset { dx: -5, dy: 0 }));
    assert_eq!(told.observe(Second).history, Stay as u32);
    let waited = after(told, &[[Down, Left]; 4]);
    assert_eq!((hunters(&waited)[0], waited.observe(Second).told), ((0, 0), None));
    assert_eq!(hunters(&after(waited, &[[Down, Stay]]))[0], (0, 1));
}

#[test]
fn blind_talk_pauses_and_tells_nothing() {
    let settings = Settings { talk: true, blind_talk: true, ..BASE };
    let game = after(placed(settings, [(7, 9), (7, 2), (2, 2)]), &[[Talk, Stay]]);
    assert_eq!((game.observe(First).pause, game.observe(Second).told), (4, None));
}

#[test]
fn a_seen_target_runs_from_the_nearer_hunter_on_every_fourth_turn() {
    let escaping = Settings { escaping: true, ..BASE };
    let target = |settings, cells, turns| {
        let cell = after(placed(settings, cells), &[[Stay; 2]; 4][..turns]).target();
        (cell.x, cell.y)
    };
    let (cornered, unseen) = ([(3, 4), (4, 7), (5, 5)], [(0, 0), (0, 1), (5, 5)]);
    assert_eq!(target(escaping, cornered, 3), (5, 5));
    assert_eq!(target(escaping, cornered, 4), (6, 5));
    assert_eq!(target(escaping, unseen, 4), (5, 5));
    assert_ne!(target(Settings { escape_unseen: true, ..escaping }, unseen, 4), (5, 5));
}

#[test]
fn every_start_is_equally_likely() {
    let rules = Rules::new(Settings { size: 3, view: 3, ..BASE }).unwrap();
    let mut counts = HashMap::new();
    for episode in 0..504 * 200 {
        let game = Game::new(&rules, &mut episode_rng(1, episode));
        *counts.entry((hunters(&game), game.target())).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 9 * 8 * 7);
    assert!(counts.values().all(|count| (140..260).contains(count)));
}

#[test]
fn the_small_arena_learns_to_beat_random_hunters_four_times_over() {
    let (_, table) = trained(&Rules::SMALL, 1, 20_000);
    let mut bytes = [0; Rules::SMALL.policy_len()];
    let policy = Policy::open(Rules::SMALL.freeze(&table, &mut bytes).unwrap()).unwrap();
    let learned = policy.evaluate(1, 0..2000, TENTH);
    let random = evaluate_random(&Rules::SMALL, 1, 0..2000);
    assert!(learned.success_rate() >= 0.98 && 4 * learned.turns < random.turns);
}

#[test]
fn a_seed_gives_these_bits_on_every_target() {
    let mut checksum = Checksum::default();
    trained(&Rules::SMALL, 1, 1000).1.iter().for_each(|v| checksum.update(&v.to_le_bytes()));
    assert_eq!(checksum.header(Kind::new(*b"TEST", 1))[20..], [198, 191, 107, 243]);
}

#[test]
fn a_policy_for_another_game_or_other_rules_is_refused() {
    let mut bytes = [0; Rules::SMALL.policy_len()];
    let other = QTable::new([0; 5], 5).unwrap();
    assert_eq!(Policy::open(other.freeze(b"cliff", &mut bytes).unwrap()), Err(Error::OtherGame));
    let lying =
        other.freeze_compact(|_| crate::learn::Actions::ALL, &BASE.label(), &mut bytes).unwrap();
    assert_eq!(Policy::open(lying), Err(Error::Malformed));
    assert_eq!(
        Rules::SMALL.settings().require(&BASE),
        Err(Error::OtherRules { name: "size", found: 5, wanted: 15 })
    );
    assert_eq!(Rules::SMALL.freeze(&[0; 5], &mut bytes), Err(Error::TableLength));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn observations_match_the_board_and_each_has_its_own_state(rules in any_rules(), seed: u64) {
        let settings = *rules.settings();
        let (size, reach) = (settings.size as i32, settings.view as i32 / 2);
        let shortest = |d: i32| (-size..=size).filter(|s| (s - d) % size == 0).min_by_key(|s| (s.abs(), -s));
        let offset = |from: Cell, to: Cell| Offset {
            dx: shortest(i32::from(to.x) - i32::from(from.x)).unwrap() as i8,
            dy: shortest(i32::from(to.y) - i32::from(from.y)).unwrap() as i8,
        };
        let symbols = if settings.talk && settings.talk_in_history { 6 } else { 5 };
        let (mut meanings, mut numbers) = (HashMap::new(), HashMap::new());
        for episode in 0..10 {
            let mut rng = episode_rng(seed, episode);
            let mut game = Game::new(&rules, &mut rng);
            let mut moves = [vec![4; 2], vec![4; 2]];
            let mut since = [settings.memory; 2];
            while game.status() == Status::Hunting {
                let cells = Hunter::BOTH.map(|hunter| game.hunter(hunter));
                prop_assert!(Game::placed(&rules, cells, game.target()).is_ok());
                for (me, hunter) in Hunter::BOTH.into_iter().enumerate() {
                    let (seen, target) = (game.observe(hunter), offset(cells[me], game.target()));
                    let sees = i32::from(target.dx.abs().max(target.dy.abs())) <= reach;
                    since[me] = if sees { 0 } else { settings.memory.min(since[me] + 1) };
                    let recent = &moves[1 - me][moves[1 - me].len() - settings.history as usize..];
                    prop_assert_eq!(seen.target, sees.then_some(target));
                    prop_assert_eq!(seen.partner, offset(cells[me], cells[1 - me]));
                    prop_assert_eq!(seen.since_seen, since[me]);
                    prop_assert_eq!(seen.history, recent.iter().fold(0, |sum, m| sum * symbols + m));

                    let limit = if settings.rough_telling { reach as i8 } else { i8::MAX };
                    let known = seen.target.or(seen.told).unwrap_or_default();
                    let known = [known.dx, known.dy].map(|d| d.clamp(-limit, limit));
                    let parts = (known, seen.partner, seen.since_seen, seen.history);
                    let state = game.state(hunter);
                    prop_assert!(state < rules.states());
                    prop_assert_eq!(*meanings.entry(state).or_insert(parts), parts);
                    prop_assert_eq!(*numbers.entry(parts).or_insert(state), state);
                }
                let actions = Hunter::BOTH.map(|hunter| game.random_action(hunter, &mut rng));
                game.step(actions, &mut rng);
                for (me, hunter) in Hunter::BOTH.into_iter().enumerate() {
                    let did = game.last_action(hunter) as u32;
                    prop_assert_eq!(offset(cells[me], game.hunter(hunter)).steps(), u32::from(did < 4));
                    moves[me].push(did.min(symbols - 1));
                }
            }
        }
    }

    #[test]
    fn stopping_and_restoring_changes_nothing(rules in any_rules(), seed: u64, stop in 0..150u64) {
        let (stopped, mut table) = trained(&rules, seed, stop);
        let mut resumed = Trainer::load(&saved(&stopped)).unwrap();
        prop_assert_eq!(&resumed, &stopped);
        resumed.round(&mut table).unwrap();
        resumed.train(&mut table, 200 - resumed.tally().episodes).unwrap();
        prop_assert_eq!(resumed.tally().episodes, 200);
        prop_assert!((resumed, table) == trained(&rules, seed, 200));
    }

    #[test]
    fn a_forged_snapshot_cannot_panic_or_hang(
        rules in any_rules(),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..400),
    ) {
        let (trainer, mut table) = trained(&rules, 1, 20);
        let mut snapshot = saved(&trainer);
        // What follows the rules, the learning and the generator.
        let episodes = &mut snapshot[148..];
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(episodes) = byte);
        format::seal(Kind::new(*b"HTRS", 1), &mut snapshot).unwrap();
        prop_assert!(Trainer::load(&snapshot).unwrap().train(&mut table, 40).is_ok());
    }
}
