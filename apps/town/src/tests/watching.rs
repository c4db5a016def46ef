//! What the page is told of a running town, and edits to it.

use proptest::prelude::*;
use serde_json::{Value, from_value, json, to_value};
use tacit_core::town::Weather;

use crate::test_support::seeded;
use crate::{DAY, GameTime, HOUR, Simulation, TownFile, Watch, compile, generate};

const HAMLET: &str = r#"
place = [
  { name = "House", kind = "home", at = [0, 0], beds = 1 },
  { name = "Hut", kind = "home", at = [20, 0], beds = 1 },
  { name = "Field", kind = "work", at = [0, -30], sheltered = false },
]
citizen = [{ name = "Ada", home = "House", work = "Field" }, { name = "Bo", home = "Hut" }]
"#;

fn compiled(text: &str) -> Vec<u8> {
    compile(&TownFile::parse(text, "t.toml").unwrap()).unwrap()
}

fn started(town: &[u8], hour: u32) -> Simulation {
    let mut simulation = Simulation::new(town, None, Some(GameTime(hour * HOUR))).unwrap();
    simulation.hold_weather(Weather::Pleasant);
    simulation
}

fn generated(citizens: u32, seed: u64) -> Vec<u8> {
    compile(&TownFile::of(generate(citizens, seed), "generated")).unwrap()
}

fn pass(simulation: &mut Simulation, seconds: u32) {
    let end = GameTime(simulation.time().0 + seconds);
    simulation.run_until(end, |_| true);
}

#[test]
fn an_edit_adds_moves_renames_and_removes_while_the_town_goes_on() {
    let mut simulation = started(&compiled(HAMLET), 1);
    pass(&mut simulation, 600);
    assert_eq!(simulation.edit(&compiled(HAMLET)).unwrap(), [""; 0]);

    let edited = HAMLET
        .replace("[20, 0], beds = 1", "[40, 40], beds = 2")
        .replace(r#""Ada", home = "House""#, r#""Ada Ash", home = "Hut""#)
        .replace(r#"home = "Hut" }]"#, r#"home = "House" }, { name = "Cy", home = "Hut" }]"#)
        + "relation = [{ kind = 'family', citizens = ['Ada Ash', 'Cy'] }]";
    let changes = simulation.edit(&compiled(&edited)).unwrap().join(", ");
    assert_eq!(
        changes,
        "places changed: 1, markers added: 1, citizens added: 1, citizens changed: 2"
    );
    pass(&mut simulation, HOUR);
    let sentences = [0, 1, 2].map(|index| simulation.why(index).unwrap().sentence);
    let wanted =
        ["Ada Ash is sleeping at Hut.", "Bo is sleeping at House.", "Cy is sleeping at Hut."];
    assert_eq!(sentences, wanted);
    let ada = simulation.why(0).unwrap();
    assert_eq!(
        (&*ada.diary[0].text, &*ada.mind.relations[0].who.name),
        ("Sleeping at House", "Cy")
    );
    assert!(simulation.scene().position(0).iter().all(|part| (part - 40.0).abs() < 3.0));

    let changes = simulation.edit(&compiled(HAMLET)).unwrap();
    assert!(changes.contains(&"citizens removed: 1".into()), "{changes:?}");
    pass(&mut simulation, DAY);
    assert!(simulation.why(2).is_none());
    assert_eq!(simulation.why(0).unwrap().sentence, "Ada is sleeping at House.");
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn any_town_can_be_edited_into_any_other_in_a_raid(sizes in [1..40u32, 1..40], seeds: [u16; 2]) {
        let [before, after] = [0, 1].map(|nth| generated(sizes[nth], seeds[nth].into()));
        let mut simulation = started(&before, 12);
        simulation.plan_raid(GameTime(12 * HOUR), crate::Raider::Dragon);
        for (town, size) in [(&after, sizes[1]), (&before, sizes[0])] {
            pass(&mut simulation, 400);
            simulation.edit(town).unwrap();
            prop_assert_eq!(simulation.scene().town.citizens().count(), size as usize);
            prop_assert_eq!(simulation.edit(town).unwrap(), [""; 0]);
        }
        pass(&mut simulation, HOUR);
        prop_assert!(Simulation::load(&simulation.save().unwrap()).is_ok());
    }
}

/// A citizen who is asked between its turns would often decide otherwise.
#[test]
fn the_reasons_are_those_of_what_a_citizen_is_doing_now() {
    let mut simulation = started(&compiled(HAMLET), 3);
    simulation.step();
    let asleep = simulation.why(0).unwrap();
    assert_eq!(asleep.reasons, ["Because it is night."]);
    simulation.scene().town.tell(tacit_core::town::Fact::Time(11 * HOUR)).unwrap();
    let undecided = simulation.why(0).unwrap();
    assert_eq!((&undecided.sentence, &undecided.reasons), (&asleep.sentence, &asleep.reasons));
    let running = |why: &crate::Why| {
        let steps = why.steps.iter().filter(|step| step.status == "running");
        Vec::from_iter(steps.map(|step| (step.depth, step.label.clone())))
    };
    assert_eq!(running(&undecided), running(&asleep));
    pass(&mut simulation, 60);
    assert_ne!(simulation.why(0).unwrap().reasons, asleep.reasons);
}

#[test]
fn the_diary_runs_across_midnight_and_held_weather_can_be_let_go() {
    let mut simulation = started(&compiled(HAMLET), 20);
    simulation.hold_weather(Weather::Snowy);
    pass(&mut simulation, 13 * HOUR);
    let diary = simulation.why(0).unwrap().diary;
    let night = diary.iter().position(|line| line.text == "Sleeping at House").unwrap();
    assert_eq!((diary[night].day, diary[night + 1].day), (1, 2));
    assert!(diary[night + 1].clock.as_str() > "05:00", "{diary:?}");
    assert_eq!(simulation.scene().town.weather(), Weather::Snowy);
    simulation.release_weather();
    simulation.step();
    assert_eq!(simulation.scene().town.weather(), Weather::Pleasant);
}

/// Rests the pointer on a point for a second, and returns the view.
fn rest_on(watch: &mut Watch, [x, y]: [f32; 2], second: u32) -> Value {
    let pointer = Vec::from_iter((0..50).map(|nth| json!([second * 1000 + nth * 20, [0.5, 0.5]])));
    let picture = json!({
        "area": [x - 40.0, y - 29.0, x + 40.0, y + 31.0], "on_screen": [0, 0, 0.75, 1],
        "size": 1, "roofs_off": false, "pointer": pointer,
    });
    watch.attend(&from_value(picture).unwrap()).unwrap();
    watch.pass(100);
    to_value(watch.view(&from_value(json!({ "radius": 100 })).unwrap())).unwrap()
}

#[test]
fn a_look_grows_to_a_stare_and_is_dropped_when_its_citizen_is_removed() {
    let mut watch = Watch::new(started(&compiled(HAMLET), 11));
    watch.go_to(0).unwrap();
    let at = watch.simulation.scene().position(0);
    let view = rest_on(&mut watch, at, 0);
    assert_eq!(view["gaze"]["attended"]["text"], "You look at Ada, 2 m away.");
    assert!(
        view["answers"][0][1].as_str().unwrap().starts_with("Ada greets you, because"),
        "{view}"
    );
    let view = (1..5).map(|second| rest_on(&mut watch, at, second)).last().unwrap();
    assert_eq!(view["gaze"]["attended"]["regard"], "stare");

    let without = HAMLET.replace(r#"{ name = "Ada", home = "House", work = "Field" }, "#, "");
    watch.simulation.edit(&compiled(&without)).unwrap();
    let view = rest_on(&mut watch, at, 5);
    assert_eq!(view["gaze"]["attended"]["citizen"], Value::Null);
    assert_eq!(view["citizens"].as_array().unwrap().len(), 1);
}

#[test]
fn a_newcomer_in_the_room_of_the_dead_is_not_mourned_and_nobody_changes_temperament() {
    use tacit_core::town::{CitizenId, Fact};
    let family = format!("{HAMLET}relation = [{{ kind = 'family', citizens = ['Ada', 'Bo'] }}]");
    let mut simulation = started(&compiled(&family), 10);
    let bo = |it: &mut Simulation| it.scene().town.citizen(CitizenId(1)).unwrap().temperament;
    let temperament = bo(&mut simulation);
    simulation.scene().town.tell(Fact::Died { citizen: CitizenId(0) }).unwrap();
    pass(&mut simulation, 600);
    assert_eq!(simulation.why(1).unwrap().sentence, "Bo is mourning Ada at Hut.");
    let without = HAMLET.replace(r#"{ name = "Ada", home = "House", work = "Field" }, "#, "");
    simulation.edit(&compiled(&without)).unwrap();
    assert_eq!(bo(&mut simulation), temperament);
    let with = |more| compiled(&without.replace(r#"home = "Hut" }]"#, more));
    simulation.edit(&with(r#"home = "Hut" }, { name = "Nell", home = "House" }]"#)).unwrap();
    pass(&mut simulation, 600);
    assert_eq!(simulation.names().citizen(0), "Nell");
    let why = simulation.why(1).unwrap();
    assert_eq!(why.mind.memories[0].text, "Someone's death");
    assert!(!to_value(&why).unwrap().to_string().contains("Nell"), "{why:?}");
    simulation.edit(&with(r#"home = "Hut", temperament = { warmth = 1 } }]"#)).unwrap();
    assert_eq!(bo(&mut simulation).warmth(), 1);
}

#[test]
fn the_visitor_is_not_put_on_top_of_a_bystander() {
    let mut watch = Watch::new(started(&generated(60, 1), 19));
    for index in 0..60 {
        watch.go_to(index).unwrap();
        let view = to_value(watch.view(&from_value(json!({ "radius": 1 })).unwrap())).unwrap();
        let (at, scene) = (from_value(view["visitor"].clone()).unwrap(), watch.simulation.scene());
        assert!((0..60).all(|it| crate::world::distance(scene.position(it), at) > 0.5), "{index}");
    }
}
