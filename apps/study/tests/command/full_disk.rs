//! The real server, under a file-size limit that makes the system refuse its writes.

use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;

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
    assert_eq!(status(two.hand_in("before", long.clone())), 507);
    one.hand_in("before", short).unwrap();

    // Now not even the journal fits. Whoever cannot save is not passed over as slow.
    thread::sleep(UNTIL_NOT_READY);
    served.command(json!({ "pause": false }));
    limit_files(&served, Some(0));
    assert_eq!(status(two.hand_in("before", long.clone())), 507);
    assert!(troubles(&served).contains("cannot save"));
    for _ in 0..15 {
        assert_eq!(one.view()["stage"], "waiting");
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!((&two.view()["step"], served.record().forms.len()), (&json!("before"), 3));
    assert_eq!(served.experimenter.view()["sessions"][0]["matches"][0]["status"], "next");

    limit_files(&served, None);
    eventually("the trouble's end", || troubles(&served).is_empty().then_some(()));
    two.hand_in("before", long.clone()).unwrap();
    all_reach(&[&one], "match");
    assert_eq!(served.record().forms[3].value("life"), Some(&long["life"]));
}
