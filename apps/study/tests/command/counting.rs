//! Matches, answers and people that must not count as sound.

use std::fs;

use serde_json::{Value, json};
use tacit_study::record::Ending;

use super::served::{Page, Served, all_reach, eventually, plan, status, table};
use crate::support::{json_lines, tacit};

const CLIPS: &str = r#"matches = { game = "clips", repeats = 2 }
    clips = [{ name = "a", player = "people", video = "a.webm" }, { name = "b", player = "b", video = "a.webm" }]"#;

fn serve(plan: &str) -> Served {
    Served::start(plan, &[("a.webm", "x")])
}

/// Watches the next recording, and returns its page and that of the form after it.
fn watch(page: &Page) -> [Value; 2] {
    let shown = all_reach(&[page], "match").remove(0);
    page.post("watched", json!({ "round": shown["round"] })).unwrap();
    [shown, all_reach(&[page], "form").remove(0)]
}

fn answer(page: &Page, form: &Value) {
    page.submit(form["step"].as_str().unwrap(), json!({ "human": true })).unwrap();
}

#[test]
fn a_match_whose_player_left_shortly_before_its_end_is_stopped() {
    let rest = r#"matches = { game = "hunt", seconds = 2 }
        bots = [{ name = "b" }]
        sessions = [{ people = 2, rounds = [[{ people = [1], against = ["b"] }, { people = [2], against = ["b"] }], [{ people = [1, 2] }]] }]"#;
    let served = serve(&plan("participants = 2, away_seconds = 8", rest));
    let [one, two] = served.pages();
    [&one, &two].iter().for_each(|page| page.consent());
    all_reach(&[&one, &two], "match");
    let played = eventually("the round's end", || {
        one.view();
        Some(served.record().played).filter(|played| played.len() == 2)
    });
    assert_eq!([played[&0].ending, played[&1].ending], [Ending::Finished, Ending::Stopped]);
    assert_eq!(
        (played[&1].note.as_str(), &two.view()["cut_short"]),
        ("P002 went away", &json!(true))
    );
}

#[test]
fn nobody_is_asked_to_compare_across_a_stopped_match() {
    let compare =
        r#"{ id = "better", type = "comparison", text = "Which?", optional = true }, { id = "why""#;
    let rest = CLIPS.replace("repeats = 2", "repeats = 3");
    let served = serve(&plan("participants = 1", &rest).replace(r#"{ id = "why""#, compare));
    let [page] = served.pages();
    page.consent();
    let is_asked = || {
        let [_, form] = watch(&page);
        answer(&page, &form);
        form.to_string().contains("better")
    };
    assert_eq!([is_asked(), is_asked()], [false, true]);
    all_reach(&[&page], "match");
    served.command(json!({ "skip": 2 }));
    eventually("the next match", || (page.view()["round"] == 4).then_some(()));
    assert_eq!([is_asked(), is_asked()], [false, true]);
}

#[test]
fn a_latecomer_who_played_nothing_is_no_judge_and_is_not_debriefed() {
    let rest = format!(
        "questions.closing = [{{ id = \"end\", type = \"yes-no\", text = \"Fun?\" }}]\n{}",
        CLIPS.replace("repeats = 2", "repeats = 1")
    );
    let served = serve(&plan("participants = 2, wait_seconds = 1", &rest));
    let [one, late] = served.pages();
    one.consent();
    (0..2).for_each(|_| answer(&one, &watch(&one)[1]));
    eventually("the last match", || (served.record().played.len() == 4).then_some(()));
    late.consent();
    let view = late.view();
    assert!(view["stage"] == "over" && view["text"] != "The truth.", "{view}");
    assert_eq!(status(late.submit("closing", json!({ "end": true }))), 409);
    assert_eq!(served.report()["judges"], 1);
}

#[test]
fn a_replacement_practises_first_and_a_match_without_that_is_not_judged() {
    let served = serve(&plan("participants = 1", &format!("training = {{}}\n{CLIPS}")));
    let [one] = served.pages();
    one.consent();
    watch(&one);
    served.command(json!({ "replace": "P001" }));
    let [_, two] = served.pages();
    two.consent();
    assert_eq!(all_reach(&[&two], "match")[0]["heading"], "Practice");
    two.post("watched", json!({ "round": 0 })).unwrap();
    eventually("the first match", || (two.view()["round"] == 1).then_some(()));
    (0..2).for_each(|_| answer(&two, &watch(&two)[1]));
    assert_eq!(served.report()["judges"], 2);
    assert_eq!(table(served.folder.path(), "encounters").len(), 2);
    let html = fs::read_to_string(served.folder.path().join("report.html")).unwrap();
    assert!(html.contains("2, with replacements"));

    // The first release gave no such practice.
    let mut record = served.record();
    record.attempts = Default::default();
    assert_eq!([record.is_judged(1), record.is_judged(2)], [false, true]);
}

#[test]
fn an_arena_match_that_a_page_never_loaded_is_stopped() {
    let rest = r#"matches = { game = "outside", seconds = 1, maps = ["yard"] }
        bots = [{ name = "b" }]
        [outside]
        server = "{tacit} study arena serve --port {port} --roster {players} --seconds {seconds} --countdown 0"
        ready = "listening"
        bot = "{tacit} --version"
        url = "http://{host}:{port}/#{key}"
        "#;
    let served = serve(&plan("participants = 2", rest));
    let pages = served.pages::<2>();
    pages.iter().for_each(Page::consent);
    let played = eventually("a match's end", || {
        pages.iter().for_each(|page| drop(page.view()));
        served.record().played.into_values().next()
    });
    assert!(
        played.ending == Ending::Stopped && played.note.contains("had not joined"),
        "{played:?}"
    );
}

#[test]
fn a_restart_does_not_wait_again_for_someone_who_never_came() {
    let mut served = serve(&plan("participants = 2, wait_seconds = 3600", CLIPS));
    let [one, _] = served.pages();
    one.consent();
    eventually("a hold-up", || {
        (one.view(), served.experimenter.post("commands", json!({ "hurry": 0 })).ok()).1
    });
    let [_, form] = watch(&one);
    served.restart();
    let [one, _] = served.pages();
    answer(&one, &form);
    assert_eq!(all_reach(&[&one], "match")[0]["round"], 2);
}

#[test]
fn a_recording_goes_on_from_where_it_was_and_never_back() {
    let served = serve(&plan("participants = 1", CLIPS));
    let [page] = served.pages();
    page.consent();
    all_reach(&[&page], "match");
    assert_eq!(page.get("clip").unwrap()["from"], 0.0);
    for seconds in [7.5, 2.0] {
        page.post("progress", json!({ "round": 1, "seconds": seconds })).unwrap();
        assert_eq!(page.get("clip").unwrap()["from"], 7.5);
    }
}

#[test]
fn a_recording_goes_on_after_a_restart_and_an_erasure_forgets_how_far() {
    let mut served = serve(&plan("participants = 1", CLIPS));
    let [page] = served.pages();
    page.consent();
    all_reach(&[&page], "match");
    page.post("progress", json!({ "round": 1, "seconds": 7.53125 })).unwrap();
    served.restart();
    let [page] = served.pages();
    all_reach(&[&page], "match");
    assert_eq!(page.get("clip").unwrap()["from"], 7.53125);
    let [_, form] = watch(&page);
    served.restart();
    let [page] = served.pages();
    answer(&page, &form);
    all_reach(&[&page], "match");
    assert_eq!(page.get("clip").unwrap()["from"], 0.0, "the next one starts at its beginning");

    let is_stored = |served: &Served| {
        std::fs::read(served.db()).unwrap().windows(7).any(|bytes| bytes == b"7.53125")
    };
    served.kill();
    assert!(is_stored(&served));
    tacit(&["study", "erase", "P001", "--db"]).arg(served.db()).assert().success();
    assert!(!is_stored(&served));
}

#[test]
fn links_lead_to_where_the_study_is_served() {
    let served = serve(&plan("participants = 1", CLIPS));
    let links = json_lines(tacit(&["study", "links", "--db"]).arg(served.db()));
    assert_eq!(links[0]["link"], served.pages::<1>()[0].url);
}
