//! Links, blinding, dropouts and the experimenter's commands.

use serde_json::{Value, json};
use tacit_study::record::{Ending, Role, Standing};

use super::served::{Page, Served, all_reach, eventually, plan, status};
use crate::support::{refusal, tacit};

/// In the first round, persons 1 and 2 meet while person 3 meets a bot.
fn three_people(procedure: &str, seconds: u32) -> Served {
    let rest = format!(
        r#"matches = {{ game = "hunt", seconds = {seconds}, maps = ["same"] }}
        bots = [{{ name = "secret-bot" }}]
        [[sessions]]
        people = 3
        rounds = [
          [{{ people = [1, 2] }}, {{ people = [3], against = ["secret-bot"] }}],
          [{{ people = [1], against = ["secret-bot"] }}, {{ people = [2, 3] }}],
        ]"#
    );
    Served::start(&plan(&format!("participants = 3, {procedure}"), &rest), &[])
}

fn lost_matches(served: &Served) -> Vec<Value> {
    served.experimenter.view()["lost"].as_array().unwrap().clone()
}

#[test]
fn a_link_opens_only_its_own_pages() {
    let served = three_people("", 300);
    let [one, two, _] = served.pages();
    let (token, secret) =
        (one.url.rsplit('/').next().unwrap(), served.experimenter.url.rsplit('/').next().unwrap());
    for wrong in
        [format!("e/{token}"), format!("p/{secret}"), "p/P001".into(), format!("p/{}", &token[1..])]
    {
        let page = Page::at(format!("{}/{wrong}", served.origin()));
        for path in ["state", "socket", "hunt", "clip", "video"] {
            assert_eq!(status(page.get(path)), 404);
        }
        for path in ["commands", "forms", "withdraw", "hunt", "progress", "watched"] {
            assert_eq!(status(page.post(path, json!({ "pause": true }))), 404);
        }
    }
    assert_eq!(status(one.submit("closing", json!({}))), 409);
    assert_eq!(status(one.submit("match:1", json!({ "human": true }))), 409);
    assert_eq!(status(one.submit("consent", json!({ "agree": "yes" }))), 400);
    assert_eq!(status(one.submit("consent", json!({ "agree": true, "participant": "P002" }))), 400);
    one.consent();
    one.consent();
    assert_eq!(status(one.submit("consent", json!({ "agree": false }))), 409);
    assert_eq!((&one.view()["stage"], &two.view()["step"]), (&json!("waiting"), &json!("consent")));
    assert_eq!(served.record().forms.len(), 1);

    two.submit("consent", json!({ "agree": false })).unwrap();
    assert_eq!(two.view()["stage"], "over");
    assert_ne!(two.view()["text"], "The truth.");
    served.command(json!({ "erase": "P001" }));
    assert_eq!(status(one.get("state")), 404);
    let again =
        refusal(tacit(&["study", "serve", "--port", "0", "--no-open", "--db"]).arg(served.db()));
    assert!(again.contains("being served"));
}

#[test]
fn nothing_that_a_page_is_told_gives_a_bot_away() {
    let served = three_people("", 3);
    let [one, two, three] = served.pages();
    let alike = |views: Vec<Value>| {
        let bare = views.into_iter().map(|mut view| {
            ["code", "stamp", "you"].into_iter().for_each(|own| view[own] = Value::Null);
            view.to_string()
        });
        let bare: Vec<String> = bare.collect();
        assert!(bare.iter().all(|view| *view == bare[0] && !view.contains("secret")), "{bare:?}");
    };
    one.consent();
    three.consent();
    // Whoever has a bot waits for the slow one too.
    eventually("a hold-up", || {
        alike(all_reach(&[&one, &three], "waiting"));
        (served.experimenter.view()["sessions"][0]["held_up"] == true).then_some(())
    });
    two.consent();
    alike(all_reach(&[&one, &two, &three], "match"));
    alike(all_reach(&[&one, &two, &three], "form"));
}

#[test]
fn a_bot_stands_in_for_someone_who_never_comes() {
    let served = three_people("wait_seconds = 3600", 1);
    let [one, _, three] = served.pages();
    one.consent();
    three.consent();
    eventually("a hold-up", || {
        all_reach(&[&one, &three], "waiting");
        served.experimenter.post("commands", json!({ "hurry": 0 })).ok()
    });
    // The second round does not wait for them again.
    for step in ["match:1", "match:2"] {
        all_reach(&[&one, &three], "form");
        [&one, &three].iter().for_each(|page| page.submit(step, json!({ "human": true })).unwrap());
    }
    assert_eq!(all_reach(&[&one, &three], "over")[0]["text"], "The truth.");
    let first = &served.record().played[&0];
    assert!(
        first.seats.iter().any(|seat| seat.role == Role::Bot)
            && first.note.contains("P002 did not come")
    );
}

#[test]
fn a_round_goes_ahead_by_itself_after_the_wait() {
    let served = three_people("wait_seconds = 1", 300);
    let [one, ..] = served.pages::<3>();
    one.consent();
    all_reach(&[&one], "match");
    eventually("a skipped match", || {
        lost_matches(&served).iter().any(|it| it["ending"] == "skipped").then_some(())
    });
}

#[test]
fn someone_who_leaves_stops_one_match_and_can_be_replaced() {
    let served = three_people("away_seconds = 5", 300);
    let [one, two, three] = served.pages();
    [&one, &two, &three].iter().for_each(|page| page.consent());
    all_reach(&[&one, &two, &three], "match");
    eventually("the end of one match", || {
        assert_eq!(three.view()["stage"], "match");
        (one.view()["cut_short"] == true).then_some(())
    });
    assert_eq!(lost_matches(&served)[0]["note"], "P002 went away");

    served.command(json!({ "pause": true }));
    served.command(json!({ "replace": "P002" }));
    assert_eq!(status(served.experimenter.post("commands", json!({ "replace": "P002" }))), 409);
    served.command(json!({ "skip": 1 }));
    let [.., four] = served.pages::<4>();
    four.consent();
    assert_eq!(all_reach(&[&one, &three, &four], "waiting")[0]["paused"], true);
    served.command(json!({ "pause": false }));
    assert_eq!(all_reach(&[&one, &three, &four], "match")[2]["round"], 2);
    assert_eq!(two.view()["stage"], "over");

    three.post("withdraw", json!({})).unwrap();
    all_reach(&[&four], "over");
    assert_eq!(one.view()["stage"], "match");
    let record = served.record();
    assert_eq!(Vec::from_iter(record.played.values().map(|it| it.ending)), [Ending::Stopped; 3]);
    assert_eq!(
        [1, 2].map(|at| record.participants[at].standing),
        [Standing::Replaced, Standing::Withdrawn]
    );
}
