//! Needs, and what citizens choose to do about them.

use proptest::prelude::*;
use tacit_core::town::{Error, Need, NeedRule};

use super::*;
use crate::test_support::seeded;

fn want(stage: &mut Stage, citizen: CitizenId, need: Need, level: i8) {
    for change in [-100, level] {
        stage.town().tell(Fact::Need { citizen, need, change }).unwrap();
    }
}

#[test]
fn there_are_three_meals_a_day_each_at_its_time() {
    let meals = [
        (r#"from="05:00" to="10:00""#, 6..9),
        (r#"to="14:00" vary="20""#, 11..15),
        (r#"to="21:15" vary="20""#, 17..21),
    ];
    for (window, hours) in meals {
        let never = if hours.start == 6 {
            r#"from="05:00" to="05:00""#
        } else if hours.start == 11 {
            r#"to="12:00""#
        } else {
            r#"to="17:30""#
        };
        scenario((window, never), |trees| {
            let people =
                resident("Ada", "work = 'smithy'") + "[[citizen]]\nname = 'Bo'\nwork = 'field'";
            let mut stage = Stage::new(trees, &people, 0);
            stage.days(5);
            [ADA, BO].into_iter().all(|citizen| {
                let meals = stage.stays(citizen, Activity::EAT);
                let in_time = meals.iter().filter(|(at, _)| hours.contains(&(at % DAY / HOUR)));
                meals.len() == 15 && in_time.count() == 5
            })
        });
    }
}

#[test]
fn whoever_wants_company_eats_at_the_inn() {
    scenario((r#"inn_from="40""#, r#"inn_from="101""#), |trees| {
        [(90, "tavern"), (0, "house")].into_iter().all(|(company, place)| {
            let mut stage = Stage::new(trees, &resident("Ada", "work = 'smithy'"), 11);
            while stage.now(ADA).0 != Activity::EAT {
                want(&mut stage, ADA, Need::COMPANY, company);
                stage.pass(40);
            }
            stage.now(ADA).1.ends_with(place)
        })
    });
}

#[test]
fn the_famished_eat_whatever_their_role_and_the_hour() {
    scenario((r#"<Needs need="hunger" at_least="100"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 15);
        stage.tell(Fact::Need { citizen: ADA, need: Need::HUNGER, change: 100 });
        stage.now(ADA).0 == Activity::EAT
    });
}

#[test]
fn drink_is_for_the_evening_even_with_errands_at_the_tavern() {
    let drinks_late = |trees: &str| {
        let mut stage = Stage::new(trees, &resident("Ada", "errands = ['tavern', 'market']"), 0);
        let drinks = stage.days(10).stays(ADA, Activity::DRINK);
        drinks.len() >= 3 && drinks.iter().all(|(at, _)| at % DAY >= 18 * HOUR)
    };
    scenario((r#"place="errand" except="drink""#, r#"place="errand""#), drinks_late);
    scenario((r#"<Time from="18:00" to="20:45"/>"#, NEVER), drinks_late);
}

#[test]
fn the_greatest_need_chooses_the_pastime() {
    use Activity as A;
    let cases = [
        (Need::COMPANY, "company", &[A::MINGLE][..]),
        (Need::PLEASURE, "pleasure", &[A::PLAY, A::STROLL]),
        (Need::REST, "rest", &[A::REST]),
    ];
    for (need, key, pastimes) in cases {
        let (piece, deaf) = match need {
            Need::REST => (r#"<Needs need="rest" at_least="70"/>"#.into(), NEVER.into()),
            _ => (
                format!(r#"<Gauge need="{key}" level="{{{key}}}"/>"#),
                format!(r#"<Script code="{key} := 0"/>"#),
            ),
        };
        scenario((&piece, &deaf), |trees| {
            let mut stage = Stage::new(trees, &resident("Ada", ""), 15);
            (0..HOUR * 3 / 2 / 40).for_each(|_| {
                Need::ALL
                    .iter()
                    .for_each(|&it| want(&mut stage, ADA, it, 90 * i8::from(it == need)));
                stage.pass(40);
            });
            pastimes.contains(&stage.now(ADA).0)
        });
    }
}

#[test]
fn a_day_without_work_is_varied_and_never_idle() {
    scenario((r#"<Time from="06:00" to="21:00"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 0);
        let stays = stage.days(1).log.iter().filter(|(_, intent)| intent.order == Order::Do);
        let activities = distinct(stays.map(|(_, intent)| intent.activity));
        activities.len() >= 6 && !activities.contains(&Activity::IDLE)
    });
}

#[test]
fn a_wet_day_is_passed_indoors_at_one_thing_and_another() {
    scenario(("<UnderSoundRoof/>", NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 0);
        stage.tell(Fact::Weather(tacit_core::town::Weather::Rainy));
        let stays = stage.days(1).log.iter().filter(|(_, intent)| intent.order == Order::Do);
        let stays = Vec::from_iter(stays.map(|&(_, intent)| intent));
        distinct(stays.iter().map(|intent| intent.activity)).len() >= 5
            && stays.iter().all(|it| stage.town().place(it.place.unwrap()).unwrap().sheltered)
    });
}

#[test]
fn a_friend_who_is_in_is_visited_and_plays_the_host() {
    let visits = |trees: &str| {
        let people = resident("Ada", "")
            + "[[citizen]]\nname = 'Bo'\nhome = 'cave'\n"
            + "[[relation]]\nkind = 'friends'\ncitizens = ['Ada', 'Bo']";
        let mut stage = Stage::new(trees, &people, 0);
        let visits = stage.days(20).stays(ADA, Activity::VISIT);
        let visits = Vec::from_iter(visits.iter().map(|&(at, place)| (at, place.to_owned())));
        let hosted = stage.stays(BO, Activity::HOST);
        let is_hosted = |(at, place): &(u32, String)| hosted.contains(&(*at, place));
        !visits.is_empty() && visits.iter().all(|it| it.1 == "cave") && visits.iter().any(is_hosted)
    };
    scenario((r#"place="friend""#, r#"place="square""#), visits);
    scenario(("<HasGuest/>", NEVER), visits);
}

#[test]
fn needs_rise_by_temperament() {
    let people = resident("Ada", "temperament = { warmth = 255 }")
        + "[[citizen]]\nname = 'Bo'\nwork = 'field'\ntemperament = { warmth = 0 }";
    let idle = "<root><BehaviorTree ID='Citizen'><CarryOn/></BehaviorTree></root>";
    let mut stage = Stage::new(idle, &people, 12);
    [ADA, BO].into_iter().for_each(|citizen| want(&mut stage, citizen, Need::COMPANY, 0));
    stage.pass(9 * HOUR / 2);
    let levels = [ADA, BO].map(|citizen| stage.town().need(citizen, Need::COMPANY).unwrap());
    assert!((62..=63).contains(&levels[0]) && (37..=38).contains(&levels[1]), "{levels:?}");
}

/// The first block of a language in the manual.
fn manuals(language: &str) -> &'static str {
    let page = include_str!("../../../../docs/citizens.md");
    page.split("```").find_map(|block| block.strip_prefix(language)).unwrap()
}

#[test]
fn a_towns_own_need_is_met_by_its_own_branch() {
    let mut stage =
        Stage::new(manuals("xml"), &(resident("Ada", "roles = ['pious']") + manuals("toml")), 0);
    let prayers = stage.days(9).stays(ADA, Activity::PRAY);
    assert_eq!(prayers.len(), 4, "{prayers:?}");
    let (mut town, faith) = (stage.town(), Need(*Need::OWN.start()));
    assert_eq!(town.needs().last(), Some(faith));
    assert_eq!(town.need(ADA, Need(5)), Err(Error::OutOfRange));
    assert_eq!(
        town.tell(Fact::Need { citizen: ADA, need: Need(5), change: 1 }),
        Err(Error::OutOfRange)
    );
    assert_eq!(town.set_need_rule(Need(8), &NeedRule::default()), Err(Error::OutOfRange));
}

proptest! {
    #![proptest_config(seeded(24))]

    /// However often a need is settled, it ends where it would have, and `Needs` holds from just then.
    #[test]
    fn a_need_keeps_its_pace_and_wakes_its_citizen_on_time(hours in 1..12u16, at_least in 1..=100u8, every in 1..9u32) {
        let trees = format!("<root><BehaviorTree ID='Citizen'><ReactiveFallback><ReactiveSequence>\
            <Needs need='thirst' at_least='{at_least}'/><Do doing='drink'/></ReactiveSequence><CarryOn/></ReactiveFallback></BehaviorTree></root>");
        let people = resident("Ada", "") + &resident("Bo", "") + &format!("[[need]]\nname = 'thirst'\nrises_in_hours = {hours}");
        let (mut stage, thirst) = (Stage::new(&trees, &people, 0), Need(*Need::OWN.start()));
        for step in 0..u32::from(hours) * 90 {
            let change = if step / every % 2 == 0 { 1 } else { -1 };
            stage.town().tell(Fact::Need { citizen: BO, need: Need::REST, change }).unwrap();
            stage.pass(40);
            let levels = [ADA, BO].map(|citizen| stage.town().need(citizen, thirst).unwrap());
            prop_assert_eq!(levels[0], levels[1]);
            prop_assert_eq!(stage.now(ADA).0 == Activity::DRINK, levels[0] >= at_least);
        }
        prop_assert_eq!(stage.town().need(ADA, thirst), Ok(100));
    }
}

#[test]
fn an_errand_to_a_tavern_happens_whatever_else_is_on_the_list() {
    let piece = r#"<Visit place="errand" marker="drink" doing="mingle" minutes="30" vary="15"/>"#;
    for errands in ["errands = ['tavern']", "errands = ['tavern', 'market']"] {
        scenario((piece, NEVER), |trees| {
            let mut stage = Stage::new(trees, &resident("Ada", errands), 0);
            let stays = stage.days(7).stays(ADA, Activity::MINGLE);
            stays.iter().filter(|(_, place)| *place == "near tavern").count() >= 3
        });
    }
}

#[test]
fn a_towns_own_tree_replaces_only_those_that_the_first_release_shipped() {
    let ids = SHIPPED_TREES.split("<BehaviorTree ID=\"").skip(1);
    let ids = ids.filter_map(|rest| rest.split('"').next());
    let bare = ids.filter(|id| id.starts_with(char::is_uppercase) && !id.starts_with("Citizen_"));
    assert_eq!(Vec::from_iter(bare), ["Citizen", "Flee", "Hide", "Bedtime", "Mourn", "Leisure"]);
    let own = "<root><BehaviorTree ID='HaveMeal'><Do doing='pray'/></BehaviorTree></root>";
    let mut stage = Stage::new(own, &resident("Ada", ""), 0);
    assert_eq!(stage.days(1).stays(ADA, Activity::EAT).len(), 3);
}
