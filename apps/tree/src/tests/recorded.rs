//! Trees whose ticks were recorded in BehaviorTree.CPP 4.10, if they are beside the checkout.

use serde_json::Value as Json;

use super::*;

/// Numbers are compared by value.
fn as_reals(json: &Json) -> Json {
    match json {
        Json::Number(number) => number.as_f64().into(),
        Json::Object(fields) => {
            fields.iter().map(|(key, value)| (key.clone(), as_reals(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn every_recorded_tree_makes_the_same_ticks() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/tree-reference/cases.jsonl");
    let Ok(cases) = std::fs::read_to_string(path) else {
        return eprintln!("left out: the recorded trees, which are not at {path}");
    };
    let mut wrong = Vec::new();
    for case in cases.lines().map(|line| serde_json::from_str::<Json>(line).unwrap()) {
        let (name, expected) =
            (case["name"].as_str().unwrap(), case["expected"].as_array().unwrap());
        let leaves = case["leaves"].as_object().unwrap().iter();
        let leaves: Vec<_> =
            leaves.map(|(leaf, letters)| (&**leaf, letters.as_str().unwrap())).collect();
        match compile(&[Source::new(name, case["xml"].as_str().unwrap())], &Host::default(), None) {
            Ok(compiled) => {
                let ticks = dry_run(&compiled.bytes, &leaves, expected.len());
                let mut pairs = ticks.iter().zip(expected).enumerate();
                let first = pairs.find(|(_, (ours, theirs))| as_reals(ours) != as_reals(theirs));
                wrong.extend(first.map(|(tick, (ours, theirs))| {
                    format!("{name}, tick {tick}: {ours}, not {theirs}")
                }));
            }
            Err(problem) => wrong.push(problem.0),
        }
    }
    assert!(cases.lines().count() > 300 && wrong.is_empty(), "{}", wrong.join("\n"));
}
