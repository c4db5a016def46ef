//! The real server, under a file-size limit that makes the system refuse its writes.

use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;
use tacit_study::record::Standing;

use super::served::{Served, all_reach, eventually, plan, status};

/// A page that has been silent for this long starts no round.
const UNTIL_NOT_READY: Duration = Duration::from_millis(3100);

fn limit_files(served: &Served, bytes: Option<u64>) {
    let maximum = getrlimit(Resource::Fsize).maximum;
    let limit = Rlimit { current: bytes.or(maximum), maximum };
    prlimit(Some(Pid::from_child(&served.server)), Resource::Fsize, limit).unwrap();
}

fn troubles(served: &Served) -> String {
    served.experimenter.view()["troubles"][0].as_str().unwrap_or_default().into()
}

#[test]
fn only_what_was_stored_is_acknowledged_and_the_study_goes_on_once_there_is_room() {
    let rest = r#"questions.before = [{ id = "life", type = "text", text = "Tell all." }]
        matches = { game = "hunt" }
        bots = [{ name = "b" }]"#;
    let served = Served::start(&plan("participants = 2, wait_seconds = 1", rest), &[]);
    let [one, two] = served.pages();
    let (long, short) = (json!({ "life": "é".repeat(5000) }), json!({ "life": "short" }));
    served.command(json!({ "pause": true }));
    [&one, &two].iter().for_each(|page| page.consent());

    // The file cannot grow, but its pages have room for a little more.
    limit_files(&served, Some(served.db().metadata().unwrap().len()));
    assert_eq!(status(two.submit("before", long.clone())), 507);
    one.submit("before", short).unwrap();

    // Now not even the journal fits. Whoever cannot save is not passed over as slow.
    thread::sleep(UNTIL_NOT_READY);
    served.command(json!({ "pause": false }));
    limit_files(&served, Some(0));
    assert_eq!(status(two.submit("before", long.clone())), 507);
    assert!(troubles(&served).contains("cannot save"));
    for _ in 0..15 {
        assert_eq!(one.view()["stage"], "waiting");
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!((&two.view()["step"], served.record().forms.len()), (&json!("before"), 3));
    assert_eq!(served.experimenter.view()["sessions"][0]["matches"][0]["status"], "next");

    limit_files(&served, None);
    eventually("the trouble's end", || troubles(&served).is_empty().then_some(()));
    two.submit("before", long.clone()).unwrap();
    all_reach(&[&one], "match");
    assert_eq!(served.record().forms[3].value("life"), Some(&long["life"]));
}

#[test]
fn an_erasure_and_a_withdrawal_are_done_once_there_is_room_even_if_the_server_stops_first() {
    let rest = r#"questions.before = [{ id = "life", type = "text", text = "Tell all." }]
        matches = { game = "hunt" }
        bots = [{ name = "b" }]"#;
    for stops in [false, true] {
        let mut served = Served::start(&plan("participants = 2", rest), &[]);
        let [one, two] = served.pages();
        one.consent();
        one.submit("before", json!({ "life": "private words" })).unwrap();
        limit_files(&served, Some(0));
        assert_eq!(status(served.experimenter.post("commands", json!({ "erase": "P001" }))), 507);
        assert_eq!(status(two.post("withdraw", json!({}))), 507);
        assert_eq!((status(one.get("state")), &two.view()["stage"]), (404, &json!("over")));
        assert_eq!(served.record().forms, []);
        if stops {
            served.restart();
        } else {
            limit_files(&served, None);
        }
        eventually("the trouble's end", || troubles(&served).is_empty().then_some(()));
        let bytes = std::fs::read(served.db()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("private words"));
        let record = served.record();
        let standings = [0, 1].map(|at| record.participants[at].standing);
        assert_eq!(standings, [Standing::Erased, Standing::Withdrawn]);
        assert_eq!(record.events.iter().filter(|it| it.text == "P001 was erased.").count(), 1);
    }
}
