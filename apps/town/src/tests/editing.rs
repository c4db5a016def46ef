//! Changing a town while it runs, saving it, and damaging it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tacit_core::format;
use tacit_core::gesture::{Meaning, Moment, Watcher};
use tacit_core::town::{
    Citizen, DistrictId, Error, Game, KIND, Marker, MarkerId, Place, PlaceId, PlaceKind, Position,
    Someone, Weather,
};
use tacit_core::tree::{Leaf, Status};

use super::*;
use crate::test_support::seeded;

fn busy_stage() -> Stage {
    let fields = "errands = ['market', 'store', 'tavern']\nroles = ['chores']";
    let mut people: String = (0..6).map(|n| resident(&format!("c{n}"), fields)).collect();
    people += "[[citizen]]\nname = 'tramp'\nwork = 'smithy'\n[[relation]]\nkind = 'lovers'\ncitizens = ['c0', 'c1']";
    Stage::new(SHIPPED_TREES, &people, 9)
}

fn saved(town: &Town<'_>) -> Vec<u8> {
    crate::loaded::save(town, &())
}

/// One thing that a game might do. A call that is refused must change nothing.
fn meddle(town: &mut Town<'_>, (what, a, b): (u8, u32, u32)) {
    let before = saved(town);
    let citizen = town.citizen_at(a % 12).unwrap_or(CitizenId(a));
    let place = town.places().nth(a as usize % 28).unwrap_or(PlaceId(a));
    let marker = town.markers().nth(b as usize % 30).unwrap_or(MarkerId(b));
    let mut newcomer = Citizen::new(DistrictId(0));
    (newcomer.bed, newcomer.errands) = (b.is_multiple_of(2).then_some(marker), b.into());
    let activity = if b.is_multiple_of(3) { Activity::SLEEP } else { Activity::BROWSE };
    let outcome = match what % 16 {
        0 => town.add_citizen(&newcomer).map(drop),
        1 => town.set_citizen(citizen, &newcomer),
        2 => town.remove_citizen(citizen),
        3 => town
            .add_place(&Place::new(DistrictId(0), PlaceKind(b as u8 % 40), Position::default()))
            .map(drop),
        4 => town.remove_place(place),
        5 => town.add_marker(&Marker::new(place, Position::default(), activity)).map(drop),
        6 => town.remove_marker(marker),
        7 => town.add_mourner(citizen, CitizenId(b % 8)),
        8 => town.tell(Fact::Died { citizen }),
        9 => town.tell(Fact::Threat { citizen, level: b as u16, impressive: true }),
        10 => town.tell(Fact::Safe { citizen }),
        11 => town.tell(Fact::Blocked { citizen }),
        12 => town.tell(Fact::Time(b)),
        13 => town.set_place(
            place,
            &Place::new(DistrictId(b % 3), PlaceKind(b as u8 % 40), Position::new(1, 1)),
        ),
        14 => town.set_marker(marker, &Marker::new(place, Position::default(), activity)),
        _ => town.tell(Fact::Weather(Weather::ALL[b as usize % 4])),
    };
    assert!(outcome.is_ok() || saved(town) == before, "{outcome:?} changed the town");
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn no_two_take_one_marker_whatever_is_added_and_removed(runs in vec(vec(any::<(u8, u32, u32)>(), 40), 60)) {
        let fresh = busy_stage().loaded;
        for changes in runs {
            let mut stage = Stage { loaded: fresh.clone(), log: Vec::new(), arrivals: true };
            for change in changes {
                meddle(&mut stage.town(), change);
                let town = stage.pass(400).town();
                for citizen in town.citizens() {
                    let intent = town.intent(citizen).unwrap();
                    let held = [intent.marker, town.citizen(citizen).unwrap().bed];
                    prop_assert!(held.into_iter().flatten().all(|marker| town.holder(marker) == Ok(Some(citizen))));
                    prop_assert!(intent.place.is_none_or(|place| town.place(place).is_ok()));
                }
                for (marker, holder) in town.markers().filter_map(|marker| Some((marker, town.holder(marker).ok()??))) {
                    prop_assert!([town.intent(holder).unwrap().marker, town.citizen(holder).unwrap().bed].contains(&Some(marker)));
                }
            }
        }
    }

    #[test]
    fn a_town_saved_and_loaded_ends_as_one_that_was_not(changes in vec(any::<(u8, u32, u32)>(), 12)) {
        let mut stage = busy_stage();
        changes.into_iter().for_each(|change| meddle(&mut stage.pass(HOUR / 2).town(), change));
        let mut loaded = Loaded::open(&saved(&stage.town()), Capacity::default()).unwrap();
        loaded.memory.town().skip_repeated_intents();
        let mut again = Stage { loaded, log: Vec::new(), arrivals: true };
        stage.log.clear();
        prop_assert_eq!(saved(&stage.days(2).town()), saved(&again.days(2).town()));
        prop_assert!(stage.log.len() > 20 && stage.log == again.log);
    }

    #[test]
    fn no_save_can_panic_or_hang(runs in vec((vec((any::<Index>(), any::<u8>()), 1..60), any::<(u8, u32, u32)>()), 1500)) {
        let whole = saved(&busy_stage().pass(HOUR).town());
        let tree_at = whole.windows(8).position(|bytes| bytes == b"TCITTREE").unwrap();
        let mut opened = 0;
        for (damage, change) in runs {
            let mut bytes = whole.clone();
            for (at, byte) in damage {
                bytes[format::HEADER_LEN + at.index(tree_at - format::HEADER_LEN)] = [byte, byte % 4, 255][usize::from(byte % 3)];
            }
            format::seal(KIND, &mut bytes).unwrap();
            let Ok(mut loaded) = Loaded::open(&bytes, Capacity::default()) else { continue };
            opened += 1;
            let mut town = loaded.memory.town();
            for round in 0..4u8 {
                town.advance(2_000_000 << (3 * round));
                while let Some(intent) = town.poll() {
                    town.tell(Fact::Arrived { citizen: intent.citizen }).unwrap();
                }
                meddle(&mut town, (change.0.wrapping_add(round), change.1, change.2));
            }
        }
        prop_assert!(opened > 500, "only {} were tried", opened);
    }
}

#[test]
fn a_handle_to_something_removed_is_refused_after_its_room_is_reused() {
    let mut stage = busy_stage();
    let mut town = stage.town();
    town.remove_citizen(BO).unwrap();
    let newcomer = town.add_citizen(&Citizen::new(DistrictId(0))).unwrap();
    assert_eq!(newcomer.index(), BO.index());
    assert_eq!(town.intent(BO), Err(Error::NoSuchCitizen));
    assert_eq!(town.citizen(ADA).unwrap().partner, None);
    let mut squatter = town.citizen(newcomer).unwrap();
    squatter.bed = town.citizen(ADA).unwrap().bed;
    assert_eq!(town.set_citizen(newcomer, &squatter), Err(Error::BedTaken));
    let added =
        (0..).take_while(|_| town.add_citizen(&Citizen::new(DistrictId(0))).is_ok()).count();
    assert_eq!((added, town.add_district()), (8, Err(Error::Full)));
}

#[test]
fn a_fact_about_the_removed_is_dropped_and_one_about_a_stranger_is_refused() {
    let mut stage = busy_stage();
    let mut town = stage.town();
    town.remove_citizen(BO).unwrap();
    let next = CitizenId(BO.0 + (1 << 24));
    for citizen in [next, CitizenId(7), CitizenId(u32::MAX)] {
        assert_eq!(town.tell(Fact::Safe { citizen }), Err(Error::NoSuchCitizen));
    }
    assert_eq!(town.add_citizen(&Citizen::new(DistrictId(0))), Ok(next));
    let (before, gone) = (saved(&town), Someone::Citizen(BO));
    let watcher = Some((gone, Watcher::EXPERT));
    town.tell(Fact::Died { citizen: BO }).unwrap();
    town.tell(Fact::Threat { citizen: BO, level: 9, impressive: true }).unwrap();
    town.tell(Fact::Occasion { citizen: ADA, moment: Moment::MEETING, watcher }).unwrap();
    assert!(saved(&town) == before);
    stage.tell(Fact::Saw { citizen: ADA, by: gone, meaning: Meaning::Danger, view: 255 });
    assert_eq!(stage.now(ADA).0, Activity::HIDE);
}

/// Adds a citizen, a tavern and a seat in it, which is the citizen's bed.
fn add_household(town: &mut Town<'_>) -> Result<(CitizenId, PlaceId, MarkerId), Error> {
    let place =
        town.add_place(&Place::new(DistrictId(0), PlaceKind::TAVERN, Position::default()))?;
    let bed = town.add_marker(&Marker::new(place, Position::default(), Activity::SLEEP))?;
    let mut citizen = Citizen::new(DistrictId(0));
    citizen.bed = Some(bed);
    Ok((town.add_citizen(&citizen)?, place, bed))
}

#[test]
fn no_handle_is_given_twice_however_often_a_slot_is_reused_or_the_town_is_saved() {
    let (mut stage, mut given) = (busy_stage(), std::collections::HashSet::new());
    let mut last = None;
    for round in 0..6000 {
        if round % 1500 == 1499 {
            stage.loaded = Loaded::open(&saved(&stage.town()), Capacity::default()).unwrap();
        }
        let mut town = stage.town();
        if let Some((citizen, place, _)) = last {
            town.remove_citizen(citizen).unwrap();
            town.remove_place(place).unwrap();
        }
        let (citizen, place, bed) = add_household(&mut town).unwrap();
        assert!([(0, citizen.0), (1, place.0), (2, bed.0)].iter().all(|&it| given.insert(it)));
        assert!(citizen.index() < town.capacity().citizens as usize);
        assert_eq!((town.marker(bed).unwrap().place, town.holder(bed)), (place, Ok(Some(citizen))));
        if let Some((citizen, place, bed)) = last.replace((citizen, place, bed)) {
            assert!(town.intent(citizen).is_err() && town.place(place).is_err());
            assert!(town.marker(bed).is_err() && town.tell(Fact::Died { citizen }).is_ok());
        }
    }
    let (citizen, place, bed) = last.unwrap();
    let intent = stage.pass(14 * HOUR).intent(citizen);
    assert_eq!(
        (intent.activity, intent.place, intent.marker),
        (Activity::SLEEP, Some(place), Some(bed))
    );
}

#[test]
fn a_town_that_keeps_to_short_handles_fills_up_and_repeats_none() {
    let mut stage = busy_stage();
    let mut town = stage.town();
    town.give_only_short_ids();
    let mut given = Vec::new();
    while let Ok(id) = town.add_citizen(&Citizen::new(DistrictId(0))) {
        assert_eq!(id.index(), id.0 as usize & 0xff_ffff);
        town.remove_citizen(id).unwrap();
        given.push(id);
    }
    assert_eq!((given.len(), distinct(given).len()), (8 * 128, 8 * 128));
}

#[test]
fn a_save_with_long_handles_opens_and_keeps_them() {
    let stored = include_bytes!("../../../../tests/formats/town-v2.town");
    let mut loaded = Loaded::open(stored, Capacity::default()).unwrap();
    let town = loaded.memory.town();
    assert_eq!(town.citizen_at(0), Some(CitizenId(0x00c0_0100)));
    assert_eq!(town.intent(CitizenId(0)), Err(Error::NoSuchCitizen));
}

#[test]
fn after_a_load_every_living_citizen_is_given_its_intent_once() {
    let mut stage = busy_stage();
    stage.arrivals = false;
    stage.pass(3 * HOUR).tell(Fact::Died { citizen: BO });
    let mut town = stage.town();
    let living = town.citizens().filter(|&id| id != BO).map(|id| town.intent(id).unwrap());
    let living: Vec<Intent> = living.collect();
    assert!(living.iter().any(|intent| intent.order == Order::GoTo));
    town.tell(Fact::Quarry { citizen: ADA }).unwrap();
    let mut loaded = Loaded::open(&saved(&town), Capacity::default()).unwrap();
    let mut town = loaded.memory.town();
    town.advance(0);
    let mut given: Vec<Intent> = std::iter::from_fn(|| town.poll()).collect();
    given.sort_by_key(|intent| intent.citizen);
    assert_eq!(given, living);
}

#[test]
fn a_sleeper_follows_a_place_or_a_bed_that_is_moved() {
    let mut stage = Stage::new(SHIPPED_TREES, &resident("Ada", ""), 1);
    let asleep = stage.intent(ADA);
    let (house, bed, was) =
        (asleep.place.unwrap(), asleep.marker.unwrap(), asleep.position.unwrap());
    let walks_to = |stage: &mut Stage, position| {
        stage.log.clear();
        let log = stage.pass(40).log.iter().map(|(_, it)| (it.order, it.position));
        assert_eq!(Vec::from_iter(log), [Order::GoTo, Order::Do].map(|it| (it, Some(position))));
    };
    let mut place = stage.town().place(house).unwrap();
    place.position.x += 5000;
    stage.town().set_place(house, &place).unwrap();
    assert_eq!(stage.town().place(house), Ok(place));
    walks_to(&mut stage, Position::new(was.x + 5000, was.y));
    stage.town().set_marker(bed, &Marker::new(house, place.position, Activity::SLEEP)).unwrap();
    walks_to(&mut stage, place.position);
}

#[test]
fn a_place_is_used_as_the_kind_that_it_has_become() {
    let mut stage = Stage::new(SHIPPED_TREES, &resident("Ada", ""), 12);
    let mut town = stage.town();
    for id in Vec::from_iter(town.places()) {
        let mut place = town.place(id).unwrap();
        place.kind = match place.kind {
            PlaceKind::HIDEOUT => PlaceKind::VIEW,
            PlaceKind::WELL => PlaceKind::HIDEOUT,
            kind => kind,
        };
        town.set_place(id, &place).unwrap();
    }
    stage.tell(Fact::Threat { citizen: ADA, level: 99, impressive: false });
    assert_eq!(stage.now(ADA), (Activity::HIDE, "well"));
}

#[test]
fn a_citizen_whose_way_is_barred_does_the_next_best_thing() {
    let mut stage = Stage::new(SHIPPED_TREES, &resident("Ada", ""), 21);
    stage.arrivals = false;
    while stage.pass(40).intent(ADA).marker != stage.town().citizen(ADA).unwrap().bed {}
    stage.tell(Fact::Blocked { citizen: ADA });
    assert_eq!(stage.pass(400).now(ADA), (Activity::WALK, "near tavern"));
}

#[test]
fn a_game_adds_conditions_and_actions_of_its_own() {
    struct Quest(bool, Vec<String>);
    impl Game for Quest {
        fn condition(&mut self, _: CitizenId, leaf: Leaf<'_>) -> bool {
            self.0 && leaf.id() == 0
        }
        fn action(&mut self, _: CitizenId, leaf: Leaf<'_>, starting: bool) -> Status {
            self.1.push(format!("{} {starting}", leaf.text(0)));
            Status::Running
        }
        fn halt(&mut self, _: CitizenId, _: Leaf<'_>) {
            self.1.push("halt".into());
        }
    }
    let trees = "<root><BehaviorTree ID='herald'><Layer><Branch point='urgent'><ReactiveSequence><QuestOn/>\
        <Say line='hark'/></ReactiveSequence></Branch></Layer></BehaviorTree><TreeNodesModel><Condition ID='QuestOn'/>\
        <Action ID='Say'><input_port name='line'/></Action></TreeNodesModel></root>";
    let mut stage = Stage::new(trees, &resident("Ada", "roles = ['herald']"), 1);
    let (mut town, mut quest) = (stage.town(), Quest(true, Vec::new()));
    let orders = [true, true, false].map(|on| {
        quest.0 = on;
        town.advance(2_000_000);
        town.poll_with(&mut quest).map(|intent| intent.order)
    });
    assert_eq!(orders, [Some(Order::CarryOn), None, Some(Order::GoTo)]);
    assert_eq!(quest.1, ["hark true", "hark false", "halt"]);
}

#[test]
fn memory_and_trees_that_will_not_do_are_refused() {
    let mut stage = busy_stage();
    let (tree, capacity) = (stage.town().tree_bytes().to_vec(), Capacity::default());
    let len = Town::memory_len(&tree, capacity).unwrap();
    let mut words = vec![0u64; len / 8 + 1];
    let memory: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
    assert_eq!(Town::attach(memory).err(), Some(Error::Malformed));
    assert_eq!(Town::create(&tree, capacity, &mut memory[1..]).err(), Some(Error::Misaligned));
    assert_eq!(
        Town::create(&tree, capacity, &mut memory[..len - 1]).err(),
        Some(Error::MemoryTooShort)
    );
    let plain = tacit_tree::compile(
        &[tacit_tree::Source::new("", SHIPPED_TREES)],
        &Default::default(),
        None,
    );
    assert_eq!(Town::memory_len(&plain.unwrap().bytes, capacity), Err(Error::NotATownTree));
}
