//! Whether characters gesture, and what a watcher then sees.

use proptest::prelude::*;
use tacit_core::bytemuck::pod_read_unaligned;
use tacit_core::gesture::*;
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use crate::support::seeded;

const EAGER: Temperament = Temperament::new(255, 255, 255, 255);
const FRAME_MS: usize = 16;

fn rng(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

fn watched(moment: Moment) -> Situation {
    let mut situation = Situation::new(moment, Some(Watcher::EXPERT));
    situation.lead = 100;
    situation
}

fn choice(situation: &Situation) -> Option<Meaning> {
    Chooser::default().choose(0, situation, EAGER, &Settings::DEFAULT, &mut rng(1))
}

/// How many of 1,000 characters gesture within five seconds, when asked every `every_ms`.
fn takers(situation: &Situation, temperament: Temperament, every_ms: usize) -> usize {
    let mut rng = rng(2);
    let mut gestures = || {
        let mut chooser = Chooser::default();
        (0..5_000).step_by(every_ms).any(|now| {
            chooser.choose(now, situation, temperament, &Settings::DEFAULT, &mut rng).is_some()
        })
    };
    (0..1_000).filter(|_| gestures()).count()
}

fn performance(meaning: Meaning, start_ms: u32, seed: u64) -> Vec<(u32, Action)> {
    let (mut performer, mut rng, mut actions) = (Performer::default(), rng(seed), Vec::new());
    performer.start(start_ms, meaning, &mut rng);
    for now in (0..20_000).step_by(FRAME_MS).map(|ms| start_ms.wrapping_add(ms)) {
        match performer.poll(now, false, &mut rng) {
            Progress::Act(action) => actions.push((now, action)),
            Progress::Finished => return actions,
            progress => assert_eq!(progress, Progress::Waiting),
        }
    }
    panic!("{meaning:?} never ended");
}

/// The occasion leads to the gesture, which uses `key`, and a watcher reads it once and rightly.
fn plays_out(moment: Moment, meaning: Meaning, kind: Kind, key: Action) {
    assert_eq!(choice(&watched(moment)), Some(meaning));
    assert_eq!(meaning.kind(), kind);
    for seed in 0..200 {
        // The clock wraps in mid-gesture.
        let actions = performance(meaning, u32::MAX - 700, seed);
        assert!(actions.iter().filter(|&&(_, action)| action == key).count() >= 2);
        let mut reader = Reader::default();
        let read: Vec<_> =
            actions.iter().filter_map(|&(now, action)| reader.read(now, action, moment)).collect();
        assert_eq!(read, [meaning], "{actions:?}");
    }
    let off = Settings::DEFAULT.with_kind(kind, false);
    assert_eq!(Chooser::default().choose(0, &watched(moment), EAGER, &off, &mut rng(1)), None);
    assert_eq!(off.with_kind(kind, true), Settings::DEFAULT);
}

#[test]
fn a_threat_draws_a_warning() {
    plays_out(Moment::THREAT, Meaning::Danger, Kind::Warning, Action::Ping);
    assert_eq!(choice(&watched(Moment::THREAT | Moment::MEETING)), Some(Meaning::Danger));
}

#[test]
fn an_item_a_door_a_delay_and_a_lost_game_draw_notifications() {
    plays_out(Moment::ITEM, Meaning::LookHere, Kind::Notification, Action::Jump);
    plays_out(Moment::DOOR, Meaning::ThisWay, Kind::Notification, Action::Strike);
    plays_out(Moment::WAITING, Meaning::Hurry, Kind::Notification, Action::Ping);
    plays_out(Moment::HOPELESS, Meaning::Resign, Kind::Notification, Action::Crouch);
}

#[test]
fn a_beaten_opponent_is_provoked_mostly_from_well_ahead() {
    plays_out(Moment::VICTORY, Meaning::Taunt, Kind::Provocation, Action::Crouch);
    let level = Situation::new(Moment::VICTORY, Some(Watcher::EXPERT));
    assert!((80..170).contains(&takers(&level, EAGER, 2_000)));
}

#[test]
fn the_same_crouches_greet_thank_or_apologise() {
    plays_out(Moment::MEETING, Meaning::Hello, Kind::Greeting, Action::Crouch);
    plays_out(Moment::GIFT, Meaning::Thanks, Kind::Greeting, Action::Crouch);
    plays_out(Moment::BLUNDER, Meaning::Sorry, Kind::Greeting, Action::Crouch);
    let mut reader = Reader::default();
    let mut hello = performance(Meaning::Hello, 0, 1).into_iter();
    let read = hello.find_map(|(now, action)| reader.read(now, action, Moment::BLUNDER));
    assert_eq!(read, Some(Meaning::Sorry));
}

#[test]
fn idle_company_is_invited_to_join_in() {
    plays_out(Moment::LEISURE, Meaning::JoinIn, Kind::Empathy, Action::Jump);
}

#[test]
fn an_opening_is_used_to_show_off() {
    plays_out(Moment::OPENING, Meaning::WatchMe, Kind::ShowingOff, Action::Strike);
}

#[test]
fn a_perch_is_climbed_with_nobody_watching() {
    plays_out(Moment::PERCH, Meaning::JustForFun, Kind::SelfSatisfaction, Action::Jump);
    let alone = Situation::new(Moment::from_bits(u32::MAX), None);
    assert_eq!(choice(&alone), Some(Meaning::JustForFun));
}

#[test]
fn skill_a_beginner_gets_only_what_a_beginner_would_understand() {
    let seen_by = |skill, moment| choice(&Situation::new(moment, Some(Watcher::new(skill, 255))));
    assert_eq!(seen_by(0, Moment::MEETING), None);
    assert_eq!(seen_by(60, Moment::MEETING), Some(Meaning::Hello));
    assert_eq!(seen_by(60, Moment::OPENING), None);
    assert_eq!(seen_by(200, Moment::OPENING), Some(Meaning::WatchMe));
}

#[test]
fn information_a_poor_view_leaves_only_warnings() {
    let seen_by = |view, moment| choice(&Situation::new(moment, Some(Watcher::new(255, view))));
    assert_eq!(seen_by(0, Moment::THREAT), None);
    assert_eq!(seen_by(60, Moment::THREAT), Some(Meaning::Danger));
    assert_eq!(seen_by(60, Moment::ITEM | Moment::MEETING), None);
    assert_eq!(seen_by(200, Moment::ITEM), Some(Meaning::LookHere));
}

#[test]
fn spare_time_idle_gestures_thin_out_under_pressure_and_vanish() {
    let mut meeting = watched(Moment::MEETING);
    meeting.pressure = Situation::PRESSED / 2;
    assert!((430..570).contains(&takers(&meeting, EAGER, 2_000)));
    let mut idle = watched(
        Moment::MEETING | Moment::VICTORY | Moment::LEISURE | Moment::OPENING | Moment::PERCH,
    );
    idle.pressure = Situation::PRESSED;
    assert_eq!(takers(&idle, EAGER, 2_000), 0);
    let answer = Chooser::default().answer(0, Meaning::Hello, &idle, EAGER, &Settings::DEFAULT);
    assert_eq!(answer, None);
}

#[test]
fn spare_time_a_quick_gesture_replaces_chat_under_pressure() {
    let mut situation = watched(Moment::THREAT);
    situation.can_chat = true;
    assert_eq!(choice(&situation), None);
    situation.pressure = 255;
    assert_eq!(choice(&situation), Some(Meaning::Danger));
}

#[test]
fn temperament_sets_the_chance_whatever_the_frame_rate() {
    let meeting = watched(Moment::MEETING);
    assert_eq!(takers(&meeting, Temperament::new(0, 255, 255, 255), 2_000), 0);
    for every_ms in [FRAME_MS, 2_000] {
        assert!((200..300).contains(&takers(&meeting, Temperament::new(64, 0, 0, 0), every_ms)));
    }
}

#[test]
fn a_cooldown_spaces_gestures_of_one_kind() {
    let settings = Settings::DEFAULT.with_cooldown(Kind::Greeting, 30);
    let (mut chooser, mut rng, meeting) = (Chooser::default(), rng(1), watched(Moment::MEETING));
    let times: Vec<u32> = (0..100_000)
        .step_by(FRAME_MS)
        .filter(|&now| chooser.choose(now, &meeting, EAGER, &settings, &mut rng).is_some())
        .collect();
    assert_eq!(times.len(), 4);
    assert!(times.windows(2).all(|pair| (29_000..31_500).contains(&(pair[1] - pair[0]))));
    assert!(
        chooser.choose(100_000, &watched(Moment::THREAT), EAGER, &settings, &mut rng).is_some()
    );
}

#[test]
fn a_shy_character_returns_a_greeting_once() {
    let (shy, meeting) = (Temperament::new(1, 0, 0, 0), watched(Moment::MEETING));
    let mut chooser = Chooser::default();
    assert_eq!(chooser.choose(0, &meeting, shy, &Settings::DEFAULT, &mut rng(1)), None);
    let mut answer = |now| chooser.answer(now, Meaning::Hello, &meeting, shy, &Settings::DEFAULT);
    assert_eq!(answer(1_000), Some(Meaning::Hello));
    assert_eq!(answer(4_000), None);
}

#[test]
fn danger_ends_every_gesture_but_a_warning() {
    for &meaning in Meaning::ALL {
        let (mut performer, mut rng) = (Performer::default(), rng(1));
        performer.start(0, meaning, &mut rng);
        assert!(matches!(performer.poll(500, false, &mut rng), Progress::Act(_)));
        let next = [1_500, 2_500].map(|now| performer.poll(now, true, &mut rng));
        if meaning == Meaning::Danger {
            assert_eq!(next, [Progress::Act(Action::Ping); 2]);
        } else {
            assert_eq!(next, [Progress::Abandoned, Progress::Idle]);
        }
    }
}

#[test]
fn performances_differ_in_length_and_rhythm() {
    let all: Vec<_> = (0..20).map(|seed| performance(Meaning::JoinIn, 0, seed)).collect();
    assert!(all.iter().any(|one| one.len() != all[0].len()));
    assert!(all[1..].iter().all(|one| *one != all[0]));
    assert!(all.iter().any(|one| (one[2].0 - one[1].0).abs_diff(one[3].0 - one[2].0) > 60));
}

#[test]
fn codes_names_and_sizes_are_as_documented() {
    for &meaning in Meaning::ALL {
        assert_eq!(Meaning::from_code(meaning as u8), Some(meaning));
        assert_eq!(Meaning::from_name(meaning.name()), Some(meaning));
        assert_eq!(Kind::from_code(meaning.kind() as u8), Some(meaning.kind()));
    }
    assert_eq!((size_of::<Chooser>(), size_of::<Temperament>()), (12, 4));
    assert_eq!((size_of::<Performer>(), size_of::<Reader>()), (8, 44));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_bytes_are_a_safe_state(
        bytes in prop::collection::vec(any::<u8>(), 44),
        meaning in 0..14u8,
        steps in prop::collection::vec((0..1_500u32, 0..13u8, any::<u32>()), 40),
    ) {
        let mut rng = rng(1);
        let mut reader: Reader = pod_read_unaligned(&bytes);
        let mut chooser: Chooser = pod_read_unaligned(&bytes[..12]);
        let settings: Settings = pod_read_unaligned(&bytes[12..20]);
        let mut now = pod_read_unaligned::<u32>(&bytes[..4]);
        for (wait, key, cues) in steps {
            now = now.wrapping_add(wait);
            let keys = [Action::Stop, Action::Jump, Action::Crouch, Action::Strike, Action::Ping];
            let action = keys.get(usize::from(key)).copied();
            let moment = Moment::from_bits(cues);
            reader.read(now, action.unwrap_or(Action::Move(Direction::new(key))), moment);
            let chosen = chooser.choose(now, &watched(moment), EAGER, &settings, &mut rng);
            prop_assert!(chosen.is_none_or(|meaning| settings.is_on(meaning.kind())));
        }
        let mut performer: Performer =
            pod_read_unaligned(&[&bytes[..4], &[meaning], &bytes[5..8]].concat());
        for now in (0..60_000).step_by(100) {
            performer.poll(now, false, &mut rng);
        }
        prop_assert_eq!(performer.meaning(), None);
    }
}
