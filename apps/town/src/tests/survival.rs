//! Citizens under attack.

use tacit_core::town::Body;

use super::*;

fn attacked(
    trees: &str,
    fields: &str,
    level: u16,
    impressive: bool,
    change: fn(&mut Body),
) -> Stage {
    let mut stage = Stage::new(trees, &resident("Ada", fields), 12);
    // Out of doors, where no roof settles the matter.
    stage.arrivals = false;
    while stage.intent(ADA).order != Order::GoTo {
        stage.pass(40);
    }
    let mut body = stage.town().citizen(ADA).unwrap().body;
    change(&mut body);
    stage.tell(Fact::Body { citizen: ADA, body });
    stage.tell(Fact::Threat { citizen: ADA, level, impressive });
    stage
}

#[test]
fn a_citizen_weighs_both_levels_its_health_and_its_resistance() {
    scenario(("<FairChance/>", NEVER), |trees| {
        let order =
            |fields, level, change| attacked(trees, fields, level, false, change).intent(ADA).order;
        order("level = 10", 10, |_| {}) == Order::CarryOn
            && order("level = 10", 20, |_| {}) == Order::Flee
            && order("level = 20", 20, |_| {}) == Order::CarryOn
            && order("level = 10", 10, |body| body.health = 40) == Order::Flee
            && order("level = 10", 20, |body| body.resistance = 50) == Order::CarryOn
    });
}

#[test]
fn hideouts_are_picked_at_random_and_kept_to() {
    scenario((r#"place="hideout" pick="same""#, r#"place="hideout" pick="nearest""#), |trees| {
        let crowd: String = (0..12).map(|n| resident(&format!("c{n}"), "")).collect();
        let mut stage = Stage::new(trees, &crowd, 1);
        let everyone = || (0..12).map(CitizenId);
        everyone()
            .for_each(|citizen| stage.tell(Fact::Threat { citizen, level: 50, impressive: false }));
        let hideouts: Vec<String> = everyone().map(|citizen| stage.now(citizen).1.into()).collect();
        everyone().for_each(|citizen| stage.tell(Fact::Safe { citizen }));
        stage.pass(600);
        let kept = everyone()
            .zip(&hideouts)
            .all(|(citizen, hideout)| stage.now(citizen) == (Activity::HIDE, hideout));
        kept && distinct(hideouts) == ["cave", "cellar", "keep"]
            && stage.pass(HOUR).now(ADA).0 == Activity::SLEEP
    });
}

#[test]
fn a_fighter_who_is_hurt_thinks_again() {
    scenario(("<FairChance/>", "<AlwaysSuccess/>"), |trees| {
        let mut stage = attacked(trees, "level = 10", 10, false, |_| {});
        let fought = stage.pass(200).intent(ADA).order == Order::CarryOn;
        let mut body = stage.town().citizen(ADA).unwrap().body;
        body.health = 30;
        stage.tell(Fact::Body { citizen: ADA, body });
        fought && stage.intent(ADA).order == Order::Flee
    });
}

#[test]
fn the_cautious_flee_a_dragon_that_they_outrank_unless_protected() {
    scenario(("<Impressive/>", NEVER), |trees| {
        let cautious = "level = 50\nroles = ['cautious', 'rambler']";
        let order = |fields, impressive, change| {
            attacked(trees, fields, 10, impressive, change).intent(ADA).order
        };
        order(cautious, true, |_| {}) == Order::Flee
            && order(cautious, false, |_| {}) == Order::CarryOn
            && order(cautious, true, |body| body.armoured = true) == Order::CarryOn
            && order(cautious, true, |body| body.warded = true) == Order::CarryOn
            && order("level = 50", true, |_| {}) == Order::CarryOn
    });
}

#[test]
fn a_wizard_with_mana_breaks_away_heals_wards_and_returns() {
    scenario((r#"<ManaAbove percent="30"/>"#, NEVER), |trees| {
        let wizard = "level = 50\nmana = 80\nroles = ['wizard']";
        let mut stage = attacked(trees, wizard, 10, false, |body| body.health = 50);
        let mut seen = vec![stage.intent(ADA).activity];
        for _ in 0..5 {
            seen.push(stage.pass(40).intent(ADA).activity);
            if seen.last() == Some(&Activity::HEAL) {
                let mut body = stage.town().citizen(ADA).unwrap().body;
                body.health = 100;
                stage.tell(Fact::Body { citizen: ADA, body });
            }
        }
        let stays =
            |change| attacked(trees, wizard, 10, false, change).intent(ADA).order == Order::CarryOn;
        seen[..4] == [Activity::RUN, Activity::RUN, Activity::HEAL, Activity::WARD]
            && stage.intent(ADA).order == Order::CarryOn
            && stays(|body| body.health = 51)
            && stays(|body| (body.health, body.mana) = (50, 10))
    });
}

#[test]
fn everyone_has_a_turn_every_two_seconds_whatever_the_frame_rate() {
    let crowd: String = (0..7).map(|n| resident(&format!("c{n}"), "")).collect();
    for frame_micros in [1_000, 16_000, 250_000, 2_000_000] {
        let mut stage = Stage::new(SHIPPED_TREES, &crowd, 1);
        let mut town = stage.town();
        let before = town.decisions();
        town.tick_everyone();
        for _ in 0..20_000_000 / frame_micros {
            town.advance(frame_micros);
            while town.poll().is_some() {}
        }
        assert_eq!((stage.town().decisions() - before, stage.town().time()), (70, HOUR + 400));
    }
}
