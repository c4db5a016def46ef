//! Citizens making, seeing and answering gestures.

use tacit_core::gesture::{Kind, Meaning, Moment, Watcher};
use tacit_core::town::Someone;

use super::*;

const EAGER: &str = "temperament = { warmth = 255, spite = 255, playfulness = 255, vanity = 255 }";
const PLAYER: Someone = Someone::Player(7);

fn awake(trees: &str, fields: &str) -> Stage {
    let mut stage = Stage::new(trees, &resident("Ada", &format!("{EAGER}\n{fields}")), 12);
    stage.log.clear();
    stage
}

fn made(stage: &Stage) -> Vec<(Meaning, Option<Someone>)> {
    stage.log.iter().filter_map(|(_, intent)| Some((intent.gesture?, intent.towards))).collect()
}

fn on_occasion(mut stage: Stage, moment: Moment, watcher: Watcher) -> Option<Kind> {
    stage.tell(Fact::Occasion { citizen: ADA, moment, watcher: Some((PLAYER, watcher)) });
    made(&stage).first().map(|(meaning, _)| meaning.kind())
}

#[test]
fn a_threatened_citizen_warns_the_others() {
    scenario((r#"<Gesture about="threat"/>"#, NEVER), |trees| {
        let mut stage = awake(trees, "");
        stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: true });
        made(&stage) == [(Meaning::Danger, None)]
    });
}

#[test]
fn a_warning_sends_to_shelter_those_with_the_skill_and_the_view_to_understand_it() {
    scenario((r#"<Saw gesture="danger"/>"#, NEVER), |trees| {
        let hides = |fields, view| {
            let mut stage = awake(trees, fields);
            stage.tell(Fact::Saw { citizen: ADA, by: PLAYER, meaning: Meaning::Danger, view });
            stage.pass(600).now(ADA).0 == Activity::HIDE
        };
        hides("", 255) && !hides("skill = 10", 255) && !hides("", 10)
    });
}

#[test]
fn a_greeting_is_returned_once_and_not_from_bed() {
    scenario(("<Answer/>", NEVER), |trees| {
        let greeted = |mut stage: Stage| {
            (0..3).for_each(|_| {
                stage.tell(Fact::Saw {
                    citizen: ADA,
                    by: PLAYER,
                    meaning: Meaning::Hello,
                    view: 255,
                })
            });
            made(&stage)
        };
        greeted(awake(trees, "")) == [(Meaning::Hello, Some(PLAYER))]
            && greeted(Stage::new(trees, &resident("Ada", EAGER), 2)).is_empty()
    });
}

#[test]
fn each_kind_is_made_on_its_occasion_unless_it_is_switched_off() {
    let occasions = [
        Moment::THREAT,
        Moment::DOOR,
        Moment::VICTORY,
        Moment::GIFT,
        Moment::LEISURE,
        Moment::OPENING,
        Moment::PERCH,
    ];
    scenario(("<Gesture/>", NEVER), |trees| {
        Kind::ALL.iter().zip(occasions).all(|(&kind, moment)| {
            let mut off = awake(trees, "");
            let mut settings = off.town().settings();
            settings.gestures = settings.gestures.with_kind(kind, false);
            off.town().set_settings(&settings).unwrap();
            on_occasion(awake(trees, ""), moment, Watcher::EXPERT) == Some(kind)
                && on_occasion(off, moment, Watcher::EXPERT).is_none()
        })
    });
}

#[test]
fn a_gesture_needs_a_skilled_watcher_a_view_and_spare_time() {
    // The shipped trees would not even try while alarmed, so this one tries first.
    let trees = "<root><BehaviorTree ID='Citizen'><ReactiveFallback><ForceFailure><Gesture/></ForceFailure>\
        <CarryOn/></ReactiveFallback></BehaviorTree></root>";
    let greets = |stage, watcher| on_occasion(stage, Moment::MEETING, watcher).is_some();
    let mut pressed = awake(trees, "");
    pressed.tell(Fact::Threat { citizen: ADA, level: 1, impressive: false });
    assert!(greets(awake(trees, ""), Watcher::EXPERT));
    assert!(!greets(awake(trees, ""), Watcher::new(5, 255)));
    assert!(!greets(awake(trees, ""), Watcher::new(255, 5)));
    assert!(!greets(pressed, Watcher::EXPERT));
}
