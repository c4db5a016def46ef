//! Citizens' daily lives.

use tacit_core::town::{PlaceId, PlaceKind, Weather};

use super::*;

fn alone(trees: &str, fields: &str) -> Stage {
    Stage::new(trees, &resident("Ada", fields), 0)
}

fn days_of(stays: &[(u32, &str)]) -> Vec<u32> {
    distinct(stays.iter().map(|(at, _)| at / DAY))
}

fn places_of<'a>(stays: &[(u32, &'a str)]) -> Vec<&'a str> {
    distinct(stays.iter().map(|&(_, place)| place))
}

fn pair(kind: &str, more: &str) -> String {
    format!(
        "{}{}[[relation]]\nkind = '{kind}'\ncitizens = ['Ada', 'Bo']\n{more}\n",
        resident("Ada", ""),
        resident("Bo", "")
    )
}

#[test]
fn everyone_sleeps_six_hours_with_a_bed_or_without() {
    scenario((r#"<SubTree ID="Bedtime"/>"#, NEVER), |trees| {
        let homeless =
            "[[citizen]]\nname = 'Bo'\nwork = 'field'\n[[citizen]]\nname = 'Cy'\nwork = 'field'\n";
        let mut stage = Stage::new(trees, &(resident("Ada", "") + homeless), 0);
        let in_bed = stage.intent(ADA).marker == stage.town().citizen(ADA).unwrap().bed;
        let tavern_beds =
            [1, 2].iter().filter(|&&n| stage.intent(CitizenId(n)).marker.is_some()).count();
        let mut asleep = [0; 3];
        for _ in 0..24 * 6 {
            stage.pass(600);
            (0..3).for_each(|n| {
                asleep[n as usize] += u32::from(stage.now(CitizenId(n)).0 == Activity::SLEEP)
            });
        }
        in_bed && tavern_beds == 1 && asleep.iter().all(|&tens_of_minutes| tens_of_minutes >= 36)
    });
}

#[test]
fn with_no_home_or_tavern_a_citizen_sleeps_in_a_hideout() {
    scenario(
        (r#"place="hideout" pick="nearest" doing="sleep""#, r#"place="home" doing="sleep""#),
        |trees| {
            let mut stage = Stage::new(trees, "[[citizen]]\nname = 'Ada'\nwork = 'field'\n", 1);
            let mut town = stage.town();
            let is_tavern = |&id: &PlaceId| town.place(id).unwrap().kind == PlaceKind::TAVERN;
            for tavern in Vec::from_iter(town.places().filter(is_tavern)) {
                town.remove_place(tavern).unwrap();
            }
            stage.pass(80).now(ADA) == (Activity::SLEEP, "keep")
        },
    );
}

#[test]
fn a_night_spent_hiding_is_made_up() {
    scenario((r#"<Tired minutes="370"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &resident("Ada", ""), 17);
        stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: false });
        stage.pass(11 * HOUR).tell(Fact::Safe { citizen: ADA });
        stage.pass(6 * HOUR).now(ADA).0 == Activity::SLEEP
            && stage.pass(HOUR).now(ADA).0 != Activity::SLEEP
    });
}

#[test]
fn rain_and_snow_end_outdoor_work_unless_it_is_important() {
    scenario(("<Wet/>", NEVER), |trees| {
        let people = resident("farmer", "work = 'field'")
            + &resident("guard", "work = 'field'\ntraits = ['important-job']")
            + &resident("smith", "work = 'smithy'")
            + "[[citizen]]\nname = 'tramp'\nwork = 'field'\n";
        [Weather::Cloudy, Weather::Rainy, Weather::Snowy].into_iter().all(|weather| {
            let mut stage = Stage::new(trees, &people, 11);
            // Everyone has a day off each week.
            while (0..4).any(|n| stage.now(CitizenId(n)).0 != Activity::WORK) {
                stage.days(1);
            }
            stage.tell(Fact::Weather(weather));
            stage.pass(40);
            let (work, shelter) = (Activity::WORK, Activity::SHELTER);
            let expected = match weather.is_wet() {
                true => [
                    (shelter, "house"),
                    (work, "field"),
                    (work, "smithy"),
                    (shelter, "near tavern"),
                ],
                false => [(work, "field"), (work, "field"), (work, "smithy"), (work, "field")],
            };
            (0..).zip(expected).all(|(n, doing)| stage.now(CitizenId(n)) == doing)
        })
    });
}

#[test]
fn each_day_has_one_or_more_errands_from_the_citizens_own_list() {
    scenario((r#"<Due task="errand" times="1" up_to="3"/>"#, NEVER), |trees| {
        let mut stage = alone(trees, "work = 'smithy'\nerrands = ['market', 'temple']");
        stage.days(14);
        let errands =
            [stage.stays(ADA, Activity::BROWSE), stage.stays(ADA, Activity::PRAY)].concat();
        let counts =
            distinct((0..14).map(|day| errands.iter().filter(|(at, _)| at / DAY == day).count()));
        counts == [1, 2, 3] && places_of(&errands) == ["market", "temple"]
    });
}

#[test]
fn a_chore_takes_its_steps_in_order() {
    scenario((r#"going="carry" "#, ""), |trees| {
        let mut stage = alone(trees, "roles = ['chores']");
        stage.days(1);
        let steps: Vec<_> =
            stage.log.iter().map(|(_, intent)| (intent.activity, stage.place_of(intent))).collect();
        let chore = [
            (Activity::WALK, "well"),
            (Activity::FILL, "well"),
            (Activity::CARRY, "trough"),
            (Activity::EMPTY, "trough"),
        ];
        steps.windows(4).any(|window| window == chore)
    });
}

#[test]
fn a_rambler_leaves_for_a_view_for_herbs_and_for_another_town() {
    scenario((r#"<Due task="ramble"/>"#, NEVER), |trees| {
        let mut stage = alone(trees, "roles = ['cautious', 'rambler']");
        stage.days(70);
        let outings = [Activity::ADMIRE, Activity::GATHER, Activity::VISIT]
            .map(|doing| stage.stays(ADA, doing))
            .concat();
        outings.len() == 20 && places_of(&outings) == ["cliff", "foreign market", "meadow"]
    });
}

#[test]
fn lovers_meet_somewhere_quiet_or_out_of_town_if_it_is_forbidden() {
    scenario((r#" pick="partner""#, ""), |trees| {
        [("", vec!["garden", "orchard"]), ("forbidden = true", vec!["ruin"])].into_iter().all(
            |(more, places)| {
                let mut stage = Stage::new(trees, &pair("lovers", more), 0);
                stage.days(21);
                let trysts = [ADA, BO].map(|lover| stage.stays(lover, Activity::COURT));
                trysts[0] == trysts[1] && trysts[0].len() == 9 && places_of(&trysts[0]) == places
            },
        )
    });
}

#[test]
fn a_mercenary_trains_five_days_a_week() {
    scenario((r#"<Due task="training"/>"#, NEVER), |trees| {
        let mut stage = alone(trees, "roles = ['mercenary']");
        let training = stage.days(14).stays(ADA, Activity::TRAIN);
        days_of(&training).len() == 10 && places_of(&training) == ["yard"]
    });
}

#[test]
fn a_hunter_searches_ground_after_ground_three_mornings_a_week_until_noon() {
    scenario((r#"<OnDays per_week="3" task="hunt"/>"#, ""), |trees| {
        let mut stage = alone(trees, "roles = ['hunter']");
        let searches = stage.days(14).stays(ADA, Activity::TRACK);
        let moves_on =
            searches.windows(2).all(|two| two[0].1 != two[1].1 || two[0].0 / DAY != two[1].0 / DAY);
        let mornings = searches.iter().all(|(at, _)| at % DAY < 12 * HOUR);
        days_of(&searches).len() == 6 && searches.len() > 30 && moves_on && mornings
    });
}

#[test]
fn a_hunter_takes_pelt_and_meat_until_the_quota_is_met() {
    scenario((r#"<Tally task="hunt"/>"#, ""), |trees| {
        let mut stage = alone(trees, "roles = ['hunter']");
        for _ in 0..7 * DAY / 120 {
            if stage.pass(120).now(ADA).0 == Activity::TRACK {
                stage.tell(Fact::Quarry { citizen: ADA });
            }
        }
        let counts = [Activity::SHOOT, Activity::SKIN, Activity::BUTCHER]
            .map(|doing| stage.stays(ADA, doing).len());
        (6..=9).contains(&counts[0]) && counts == [counts[0]; 3]
    });
}

#[test]
fn two_who_meet_talk_but_not_again_within_18_hours() {
    scenario((r#"again_after_hours="18""#, r#"again_after_hours="1""#), |trees| {
        let mut stage = Stage::new(trees, &pair("friends", ""), 0);
        stage.days(10);
        let starts = |citizen, other| {
            let own: Vec<_> =
                stage.log.iter().filter(|(_, intent)| intent.citizen == citizen).collect();
            let begun = own.windows(2).filter(|two| {
                two[0].1.talking_with.is_none() && two[1].1.talking_with == Some(other)
            });
            begun.map(|two| two[1].0).collect::<Vec<u32>>()
        };
        let talks = starts(ADA, BO);
        talks.len() >= 6
            && talks == starts(BO, ADA)
            && talks.windows(2).all(|two| two[1] - two[0] >= 18 * HOUR)
    });
}

#[test]
fn those_close_to_the_dead_mourn_for_three_days() {
    scenario((r#"<Bereaved days="3"/>"#, NEVER), |trees| {
        let mut stage = Stage::new(trees, &(pair("lovers", "") + &resident("stranger", "")), 1);
        let bed = stage.town().citizen(BO).unwrap().bed.unwrap();
        stage.tell(Fact::Died { citizen: BO });
        stage.log.clear();
        let freed = stage.town().holder(bed) == Ok(None);
        let mourning = stage.days(10).stays(ADA, Activity::MOURN);
        (days_of(&mourning), places_of(&mourning)) == (vec![0, 1, 2], vec!["graveyard", "house"])
            && stage.stays(CitizenId(2), Activity::MOURN).is_empty()
            && stage.stays(ADA, Activity::COURT).is_empty()
            && stage.log.iter().all(|(_, intent)| intent.citizen != BO)
            && freed
    });
}

#[test]
fn one_citizen_can_have_a_branch_of_its_own_that_follows_another() {
    let layer = "<root><BehaviorTree ID='Ada'><Layer><Branch point='urgent'><ReactiveSequence>\
        <PartnerIs doing='hide'/><Do doing='pray'/></ReactiveSequence></Branch></Layer></BehaviorTree></root>";
    let people =
        pair("lovers", "").replacen("home = 'house'", "home = 'house'\nroles = ['Ada']", 1);
    let mut stage = Stage::new(layer, &people, 1);
    assert_eq!(stage.now(ADA).0, Activity::SLEEP);
    stage.tell(Fact::Threat { citizen: BO, level: 50, impressive: false });
    assert_eq!(stage.pass(40).now(ADA).0, Activity::PRAY);
}
