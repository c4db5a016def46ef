//! Raids: who stays, who runs and where, and what comes after.

use tacit_core::town::{Need, News, PlaceId, Position, Someone, Target, Weather};

use super::*;
use crate::{GameTime, Raider, Simulation, generate};

fn danger(stage: &mut Stage, [x, y]: [i32; 2], [own_x, own_y]: [i32; 2]) {
    let (at, own) = (Position::new(x * 100, y * 100), Position::new(own_x * 100, own_y * 100));
    stage.tell(Fact::Danger { citizen: ADA, at, own });
}

fn in_bed(trees: &str, fields: &str) -> Stage {
    let mut stage = Stage::new(trees, &resident("Ada", fields), 2);
    stage.arrivals = false;
    stage
}

/// Ada on her way somewhere.
fn in_the_street(trees: &str) -> Stage {
    let mut stage = in_bed(trees, "work = 'field'");
    stage.tell(Fact::Time(10 * HOUR));
    while stage.intent(ADA).order != Order::GoTo {
        stage.pass(40);
    }
    stage
}

#[test]
fn sleepers_wake_and_remember_the_raid() {
    scenario(("<SensedDanger/>", NEVER), |trees| {
        let mut stage = in_bed(trees, "");
        danger(&mut stage, [50, 0], [0, 0]);
        stage.now(ADA) == (Activity::HIDE, "house")
            && stage.town().memories(ADA).unwrap().any(|memory| memory.news == News::RAID)
            && stage.pass(HOUR).now(ADA).0 == Activity::SLEEP
    });
}

#[test]
fn those_under_a_sound_roof_stay_until_it_is_struck() {
    scenario(("<UnderSoundRoof/>", NEVER), |trees| {
        let mut stage = in_bed(trees, "");
        danger(&mut stage, [-3, 0], [0, 0]);
        stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: true });
        let stayed = stage.pass(200).now(ADA) == (Activity::HIDE, "house");
        stage.tell(Fact::Struck { citizen: ADA });
        stayed && stage.intent(ADA).order == Order::Flee && stage.now(ADA).1 != "house"
    });
}

#[test]
fn the_nearest_roof_that_is_not_towards_the_danger_is_taken() {
    scenario((r#"place="cover""#, r#"place="home""#), |trees| {
        let refuge = |at| {
            let mut stage = in_the_street(trees);
            danger(&mut stage, at, [60, 0]);
            stage.now(ADA).1.to_owned()
        };
        refuge([40, 0]) == "near tavern" && refuge([90, 0]) == "keep"
    });
}

#[test]
fn nobody_runs_on_towards_a_danger_that_has_moved_and_with_no_way_left_they_break_away() {
    scenario((r#" flee="true""#, ""), |trees| {
        let mut stage = in_the_street(trees);
        danger(&mut stage, [40, 0], [60, 0]);
        danger(&mut stage, [90, 0], [62, 0]);
        let turned = stage.now(ADA).1 == "keep";
        danger(&mut stage, [190, 0], [200, 0]);
        let crouches = stage.now(ADA) == (Activity::HIDE, "");
        stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: true });
        turned && crouches && stage.intent(ADA).order == Order::BreakAway
    });
}

#[test]
fn a_guard_turns_out_and_stands_against_any_odds() {
    let stands_as = |trees: &str, fields| {
        let mut stage = in_bed(trees, fields);
        danger(&mut stage, [50, 0], [0, 0]);
        let turned_out = stage.intent(ADA).order == Order::CarryOn;
        stage.tell(Fact::Threat { citizen: ADA, level: 500, impressive: true });
        turned_out && stage.intent(ADA).order == Order::CarryOn
    };
    let stands = |trees: &str| stands_as(trees, "roles = ['guard']");
    scenario((r#"<SubTree ID="Citizen_KeepPost"/>"#, NEVER), |trees| {
        stands_as(trees, "armoured = true\ntraits = ['important-job']")
    });
    scenario((r#"<CarryOn name="a guard turns out"/>"#, NEVER), stands);
    scenario((r#"<CarryOn name="a guard stands, whatever the odds"/>"#, NEVER), stands);
}

#[test]
fn victors_do_not_hide_even_if_they_had_been_driven_off() {
    scenario((r#"<Remembers news="victory" about="self" minutes="10"/>"#, NEVER), |trees| {
        let mut stage = in_the_street(trees);
        stage.arrivals = true;
        stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: false });
        stage.tell(Fact::News {
            citizen: ADA,
            news: News::VICTORY,
            about: Some(Someone::Citizen(ADA)),
        });
        stage.tell(Fact::Safe { citizen: ADA });
        let cheers = stage.now(ADA).0 == Activity::CHEER;
        stage.log.clear();
        cheers && stage.pass(HOUR).stays(ADA, Activity::HIDE).is_empty()
    });
}

#[test]
fn nobody_plays_in_the_hours_after_a_raid() {
    scenario((r#"<Remembers news="raid" minutes="360"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 11);
        danger(&mut stage, [50, 0], [0, 0]);
        stage.tell(Fact::Need {
            citizen: ADA,
            need: tacit_core::town::Need::PLEASURE,
            change: 100,
        });
        stage.log.clear();
        stage.pass(5 * HOUR);
        [Activity::PLAY, Activity::STROLL].iter().all(|&it| stage.stays(ADA, it).is_empty())
    });
}

#[test]
fn the_dead_are_mourned_by_name_where_they_are_buried() {
    scenario((r#"pick="mourned""#, r#"pick="nearest""#), |trees| {
        let people = resident("Ada", "")
            + &resident("Bo", "")
            + "[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Bo']";
        let mut stage = Stage::new(trees, &people, 2);
        let mut far = stage.town().place(PlaceId(12)).unwrap();
        far.position = Position::new(90_000, 0);
        let place = stage.town().add_place(&far).unwrap();
        stage.tell(Fact::Died { citizen: BO });
        stage.tell(Fact::Buried { citizen: BO, place });
        let death = stage.town().death(BO).unwrap().unwrap();
        let mourning = stage.days(1).log.iter().filter(|(_, it)| it.activity == Activity::MOURN);
        let mourning = Vec::from_iter(mourning.map(|(_, intent)| (intent.mourning, intent.place)));
        (death.at, death.grave) == (2 * HOUR, Some(place))
            && mourning.iter().all(|it| it.0 == Some(BO))
            && mourning.iter().any(|it| it.1 == Some(place))
            && stage.stays(ADA, Activity::EAT).len() == 3
    });
}

/// The default town, from a little before a dragon comes.
fn raided(seed: u64, hour: u32) -> Simulation {
    let town = compile(&TownFile::of(generate(60, seed), "generated")).unwrap();
    let mut simulation = Simulation::new(&town, None, Some(GameTime((hour - 1) * HOUR))).unwrap();
    simulation.hold_weather(Weather::Pleasant);
    simulation.plan_raid(GameTime(hour * HOUR), Raider::Dragon);
    simulation
}

#[test]
fn by_day_a_dragon_mostly_kills_someone_who_is_then_buried_and_never_a_fifth_of_the_town() {
    let deaths = Vec::from_iter((0..12).map(|seed| {
        let hour = 9 + seed as u32 % 9;
        let mut simulation = raided(seed, hour);
        simulation.run_until(GameTime((hour + 1) * HOUR + 60), |_| true);
        let report = simulation.report();
        assert_eq!(report.graves as u64, report.deaths);
        report.deaths
    }));
    assert!(deaths.iter().filter(|&&dead| dead > 0).count() > 6, "{deaths:?}");
    assert!(deaths.iter().all(|&dead| dead < 12), "{deaths:?}");
}

#[test]
fn in_a_raid_by_day_or_night_nobody_sets_off_towards_the_dragon_or_sleeps_beside_it() {
    for (seed, hour) in [(1, 2), (2, 3), (3, 11), (4, 14), (5, 19)] {
        let (mut bound_for, mut flights) = ([None; 60], 0);
        raided(seed, hour).run_watching(GameTime((hour + 1) * HOUR), |scene| {
            let Some(raid) = &scene.world.raids.present else { return true };
            for (index, last) in (0..).zip(&mut bound_for) {
                let Some(intent) = scene.intent(index) else { continue };
                let here = scene.position(index);
                let way_to = |to: [f32; 2]| [to[0] - here[0], to[1] - here[1]];
                let length = |[x, y]: [f32; 2]| x.hypot(y);
                let danger = way_to(raid.at);
                assert!(
                    intent.activity != Activity::SLEEP
                        || length(danger) > 100.0
                        || scene.town.time() < hour * HOUR + 20
                );
                let refuge = intent.place.filter(|_| intent.order == Order::Flee);
                if std::mem::replace(last, refuge) != refuge
                    && let Some(way) =
                        refuge.and_then(|it| scene.point_of(Target::Place(it))).map(way_to)
                    && length(way).min(length(danger)) > 6.0
                {
                    let cosine =
                        (way[0] * danger[0] + way[1] * danger[1]) / length(way) / length(danger);
                    assert!(cosine < 0.4, "seed {seed}: citizen {index} flees at {cosine}");
                    flights += 1;
                }
            }
            true
        });
        assert!(hour < 9 || flights > 0);
    }
}

#[test]
fn one_under_attack_takes_any_door() {
    let mut stage = in_the_street(SHIPPED_TREES);
    danger(&mut stage, [30, 0], [11, 0]);
    assert_eq!(stage.now(ADA).1, "house");
    stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: true });
    assert_eq!(stage.now(ADA).1, "smithy");
}

#[test]
fn nobody_mingles_or_plays_soon_after_hearing_of_a_death() {
    scenario((r#"<Remembers news="death" minutes="720"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 8);
        stage.tell(Fact::News { citizen: ADA, news: News::DEATH, about: None });
        stage.pass(10 * HOUR);
        let pastimes = [Activity::MINGLE, Activity::PLAY, Activity::STROLL];
        pastimes.iter().all(|&it| stage.stays(ADA, it).is_empty())
    });
}

#[test]
fn the_grave_comes_before_lunch() {
    scenario((r#"<Time from="09:00" to="13:30"/>"#, NEVER), |trees| {
        let people = resident("Ada", "work = 'smithy'")
            + &resident("Bo", "")
            + "[[relation]]\nkind = 'family'\ncitizens = ['Ada', 'Bo']";
        let mut stage = Stage::new(trees, &people, 11);
        let hunger = |change| Fact::Need { citizen: ADA, need: Need::HUNGER, change };
        stage.tell(hunger(-100));
        stage.pass(3 * HOUR / 2).town().tell(hunger(30)).unwrap();
        stage.tell(Fact::Died { citizen: BO });
        stage.pass(3 * HOUR);
        let (graves, meals) = (stage.stays(ADA, Activity::MOURN), stage.stays(ADA, Activity::EAT));
        graves[0].1 == "graveyard" && meals.len() == 1 && meals[0].0 >= graves[0].0 + 40 * 60
    });
}

#[test]
fn diaries_tell_of_the_fight_and_the_death_and_the_dead_need_nothing() {
    let mut simulation = raided(3, 11);
    simulation.run_until(GameTime(12 * HOUR), |_| true);
    let all = Vec::from_iter((0..60).map(|index| simulation.why(index).unwrap()));
    let lines = distinct(all.iter().flat_map(|why| &why.diary).map(|line| &*line.text));
    assert!(lines.contains(&"Fighting") && lines.contains(&"Killed"), "{lines:?}");
    for why in &all {
        let is_killed = why.diary.last().unwrap().text == "Killed";
        assert_eq!([is_killed, why.mind.needs.is_empty()], [!why.alive; 2]);
    }
}
