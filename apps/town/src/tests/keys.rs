//! The town's own leaves with keys in their ports, and beside a game's leaves of the same name.

use tacit_core::town::{FIRST_LEAF_ID, Game};
use tacit_core::tree::{Event, Fault, Value};

use super::*;
use crate::file::vocabulary::Vocabulary;
use tacit_tree::Source;

fn main_tree(nodes: &str) -> String {
    format!("<root><BehaviorTree ID='Citizen'>{nodes}</BehaviorTree></root>")
}

#[test]
fn words_and_numbers_may_come_from_scripts() {
    let trees = main_tree(
        "<Sequence><Script code=\"where := 'temple'; what := 'sit'; long := 10 + 20; opens := 13 * 60\"/>\
         <Time from='{opens}' to='20:00'/><Visit place='{where}' doing='{what}' minutes='{long}'/><Do doing='pray'/></Sequence>",
    );
    let mut stage = Stage::new(&trees, &resident("Ada", ""), 12);
    stage.pass(2 * HOUR);
    let minutes =
        |activity| stage.stays(ADA, activity).first().map(|&(at, place)| (at / 60, place));
    assert_eq!(minutes(Activity::SIT), Some((13 * 60, "temple")));
    assert_eq!(minutes(Activity::PRAY), Some((13 * 60 + 30, "temple")));
}

#[test]
fn a_key_that_is_empty_or_holds_no_word_is_a_fault_and_sends_nobody_anywhere() {
    struct Faults(Vec<Fault>);
    impl Game for Faults {
        fn event(&mut self, _: CitizenId, event: Event) {
            if let Event::Faulted { fault, .. } = event {
                self.0.push(fault);
            }
        }
    }
    let trees = main_tree(
        "<ReactiveFallback><Visit place='{where}' crowd='true'/><Do doing='sit'/></ReactiveFallback>",
    );
    let mut stage = Stage::new(&trees, &resident("Ada", ""), 12);
    let key = stage.town().tree().key("where").unwrap();
    for (value, fault) in [(None, Fault::Empty(key)), (Some("moon"), Fault::WrongType)] {
        let (mut town, mut faults) = (stage.town(), Faults(Vec::new()));
        value.into_iter().for_each(|it| town.blackboard(ADA).unwrap().set(key, it).unwrap());
        assert_eq!((town.reconsider(ADA, &mut faults), faults.0), (Ok(None), vec![fault]));
    }
    stage.town().blackboard(ADA).unwrap().set(key, Value::from("well")).unwrap();
    assert_eq!(stage.pass(40).now(ADA).1, "well");
}

#[test]
fn a_key_of_the_wrong_type_is_refused() {
    let xml =
        main_tree("<Sequence><Script code='where := 1.5'/><Visit place='{where}'/></Sequence>");
    let refused = Vocabulary::default().compile(&[Source::new("t.xml", &xml)], None).unwrap_err();
    assert!(refused.0.contains("t.xml, line 1") && refused.0.contains("type clash"), "{refused}");
}

#[test]
fn a_games_leaf_keeps_a_name_that_the_town_has_since_taken() {
    let trees = "<root><BehaviorTree ID='scribe'><Layer><Branch point='day'><Remember what='ink'/></Branch></Layer></BehaviorTree>\
        <TreeNodesModel><Action ID='Remember'><input_port name='what'/></Action></TreeNodesModel></root>";
    let mut stage = Stage::new(trees, &resident("Ada", "roles = ['scribe']"), 12);
    assert!(stage.town().tree().leaf_id("Remember").is_some_and(|id| id < FIRST_LEAF_ID));
    stage.tell(Fact::Threat { citizen: ADA, level: 50, impressive: false });
    assert_eq!(stage.town().memories(ADA).unwrap().count(), 1);
}
