//! What pages send, and are shown, across a restart of the server.

use serde_json::{Value, json};
use tacit_study::record::Step;

use super::served::{Page, Served, all_reach, plan, status, table};

const DEBRIEF: &str = "The truth.";

/// Reports the only other player of the match that `view` shows.
fn report(page: &Page, view: &Value, number: u32) -> u16 {
    let step = format!("report:{}:{}:{number}", view["round"], view["attempt"]);
    let accused = &view["report"][0]["options"][0];
    status(page.submit(&step, json!({ "accused": accused, "reason": "Odd" })))
}

#[test]
fn a_report_is_kept_whenever_it_comes_and_counts_only_for_its_own_attempt() {
    let rest = r#"matches = { game = "clips" }
        clips = [{ name = "a", player = "people", video = "a.webm" }, { name = "b", player = "b", video = "a.webm" }]
        reports = { reasons = ["Odd"] }"#;
    let mut served = Served::start(&plan("participants = 1", rest), &[("a.webm", "x")]);
    let [page] = served.pages();
    page.consent();
    let abandoned = all_reach(&[&page], "match").remove(0);
    assert_eq!(report(&page, &abandoned, 1), 200);
    served.command(json!({ "pause": true }));
    served.restart();

    // Before the match is seated again: one whose reply was lost, and one that never arrived.
    let [page] = served.pages();
    assert_eq!([1, 2].map(|number| report(&page, &abandoned, number)), [200; 2]);
    assert_eq!(report(&page, &json!({ "round": 1, "attempt": 2 }), 3), 409);
    served.command(json!({ "pause": false }));
    let replayed = all_reach(&[&page], "match").remove(0);
    assert_eq!((report(&page, &abandoned, 3), report(&page, &replayed, 1)), (200, 200));
    page.post("watched", json!({ "round": 1 })).unwrap();
    all_reach(&[&page], "form");
    page.submit("match:1", json!({ "human": true })).unwrap();
    assert_eq!(all_reach(&[&page], "match")[0]["round"], 2);
    assert_eq!(report(&page, &replayed, 2), 200, "one that was finished during the next match");

    let summary = served.report();
    let column = |name: &str, column: &str| {
        Vec::from_iter(table(served.folder.path(), name).iter().map(|row| row[column].clone()))
    };
    assert_eq!(column("reports", "counted"), ["0", "0", "0", "1", "1"]);
    assert_eq!(
        (&summary["reports"], column("encounters", "reports")),
        (&json!(2), vec!["2.0".into()])
    );
    assert!(served.record().played[&0].note.contains("started over"));
}

#[test]
fn a_form_with_other_answers_is_never_taken_for_a_retry() {
    let rest = r#"matches = { game = "hunt" }
        bots = [{ name = "b" }]
        questions.before = [
          { id = "a", type = "yes-no", text = "A?", optional = true },
          { id = "b", type = "yes-no", text = "B?", optional = true },
        ]"#;
    let mut served = Served::start(&plan("participants = 2", rest), &[]);
    served.pages::<2>()[0].consent();
    for _ in 0..2 {
        let [page, _] = served.pages();
        let forms = [json!({ "a": true }), json!({ "b": true }), json!({ "a": false })];
        assert_eq!(forms.map(|form| status(page.submit("before", form))), [200, 409, 409]);
        served.restart();
    }
    let forms = served.record().forms;
    assert_eq!((forms.len(), forms[1].step), (2, Step::Before));
    assert_eq!(forms[1].value("a"), Some(&json!(true)));
}

#[test]
fn whoever_withdraws_is_debriefed_if_they_have_played_and_only_then() {
    let rest = r#"matches = { game = "hunt" }
        bots = [{ name = "b" }]
        [[sessions]]
        people = 3
        rounds = [[{ people = [1, 2] }, { people = [3], against = ["b"] }], [{ people = [1], against = ["b"] }]]"#;
    let mut served = Served::start(&plan("participants = 3", rest), &[]);
    let [one, two, _] = served.pages();
    let withdraw = |page: &Page| {
        page.post("withdraw", json!({})).unwrap();
        page.view()["text"] == DEBRIEF
    };
    served.command(json!({ "skip": 1 }));
    [&one, &two].iter().for_each(|page| page.consent());
    all_reach(&[&one, &two], "match");
    served.command(json!({ "pause": true }));
    served.restart();
    let [one, _, three] = served.pages();
    three.submit("consent", json!({ "agree": false })).unwrap();
    assert!(withdraw(&one), "their match was cut short, and so never recorded");
    assert!(!withdraw(&three), "they declined, after their match had been skipped");

    served.command(json!({ "pause": false }));
    let [_, two, _] = served.pages();
    all_reach(&[&two], "match");
    assert!(withdraw(&two), "in mid-match");
}
