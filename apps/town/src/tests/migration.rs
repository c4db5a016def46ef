//! Files of earlier releases.

use tacit_core::town::{Need, News, Relation, Someone};

use super::*;
use crate::loaded::save;
use crate::{GameTime, Simulation};

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats");

fn stored(file: &str) -> Vec<u8> {
    std::fs::read(format!("{FORMATS}/{file}")).unwrap()
}

fn todays_trees() -> Vec<u8> {
    let text = String::from_utf8(stored("town-v1.toml")).unwrap();
    compile(&TownFile::parse(&text, "t.toml").unwrap()).unwrap()
}

#[test]
fn every_version_opens_with_the_needs_of_its_hour_and_saves_as_the_latest() {
    for file in ["town-v1.town", "town-v2.town", "town-v3.town"] {
        let mut loaded = Loaded::open(&stored(file), Capacity::default()).unwrap();
        let town = loaded.memory.town();
        assert!(town.time() < HOUR && town.counts().citizens >= 8, "{file}");
        for id in town.citizens() {
            let needs = Vec::from_iter(town.needs().map(|need| town.need(id, need).unwrap()));
            let [hunger, rest, company, pleasure] = needs[..] else { panic!("{file}: {needs:?}") };
            assert!((45..60).contains(&hunger) && rest > 55 && company.max(pleasure) < 60);
            assert_eq!((town.opinion(id), town.memories(id).unwrap().count()), (Ok(0), 0));
        }
        let saved = save(&town, &loaded.names);
        let mut again = Loaded::open(&saved, Capacity::default()).unwrap();
        assert!(saved[8] == 3 && save(&again.memory.town(), &again.names) == saved);
    }
}

/// In this run of the first release, a dragon killed Bo, of Ada's house, at 11:17. Cy is her friend.
#[test]
fn an_old_death_is_remembered_and_mourned_by_name() {
    let mut simulation = Simulation::load(&stored("town-run-v1-bereaved.run")).unwrap();
    let town = simulation.loaded.memory.town();
    let relations = Vec::from_iter(town.relations(ADA).unwrap());
    assert_eq!(relations, [(BO, Relation::Family), (CitizenId(2), Relation::Friend)]);
    let death = town.death(BO).unwrap().unwrap();
    assert_eq!((GameTime(death.at).clock(), death.grave), ("11:17".into(), None));
    let known = Vec::from_iter(town.memories(ADA).unwrap().map(|it| (it.news, it.about)));
    assert_eq!(known, [(News::DEATH, Some(Someone::Citizen(BO)))]);
    simulation.run_until(GameTime(DAY + 15 * HOUR), |_| true);
    assert_eq!(simulation.loaded.memory.town().intent(ADA).unwrap().mourning, Some(BO));
}

#[test]
fn an_old_run_eats_once_it_is_patched_and_still_keeps_its_talks_apart() {
    let mut simulation = Simulation::load(&stored("town-run-v1.run")).unwrap();
    simulation.patch(&todays_trees()).unwrap();
    simulation.run_until(GameTime(3 * DAY), |_| true);
    let report = simulation.report();
    assert!(report.min_meals >= Some(2) && report.min_hours_between_conversations >= Some(18.0));
    let town = simulation.loaded.memory.town();
    assert!(town.citizens().all(|id| town.need(id, Need::HUNGER).unwrap() < 70));
}

#[test]
fn a_copy_of_the_first_releases_trees_still_gives_its_day() {
    let trees = String::from_utf8(stored("citizen-v1.xml")).unwrap();
    let mut stage = Stage::new(&trees, &resident("Ada", "work = 'smithy'"), 0);
    let count = |stage: &Stage, activity| stage.stays(ADA, activity).len();
    stage.days(7);
    assert_eq!([Activity::WORK, Activity::EAT].map(|it| count(&stage, it)), [6, 0]);
}

#[test]
fn a_patch_finds_needs_and_news_by_name_and_takes_their_new_rules() {
    let town = |rules: &str| {
        let text = format!("{PLACES}{}{rules}", resident("Ada", ""));
        compile(&TownFile::parse(&text, "t.toml").unwrap()).unwrap()
    };
    let mut before = Loaded::open(
        &town("[[need]]\nname = 'faith'\n[[news]]\nname = 'theft'"),
        Capacity::default(),
    )
    .unwrap();
    let mut old = before.memory.town();
    old.tell(Fact::Need { citizen: ADA, need: Need(4), change: 33 }).unwrap();
    old.tell(Fact::News { citizen: ADA, news: News(16), about: None }).unwrap();
    let edited = town(
        "[[need]]\nname = 'thirst'\n[[need]]\nname = 'Faith'\nrises_in_hours = 5\n\
         [[news]]\nname = 'fire'\n[[news]]\nname = 'theft'",
    );
    let (bytes, _) = crate::patch_town(&save(&old, &before.names), &edited).unwrap();
    let mut after = Loaded::open(&bytes, Capacity::default()).unwrap();
    let new = after.memory.town();
    assert_eq!([4, 5].map(|code| new.need(ADA, Need(code))), [Ok(0), Ok(33)]);
    assert_eq!(new.need_rule(Need(5)).unwrap().rises_in_hours, 5);
    assert!(new.memories(ADA).unwrap().map(|it| it.news).eq([News(17)]));
}
