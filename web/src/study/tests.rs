use std::net::Ipv4Addr;

use serde_json::{Value, json};
use tacit_lab::study::Starter;
use tacit_lab::study::plan::{Kind, Question};
use tacit_lab::study::schedule::Schedule;

use super::*;
use crate::server::{Address, Server};

#[test]
fn on_a_full_disk_only_what_was_stored_is_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.db");
    let mut plan = Starter::Hanabi.plan();
    plan.questions.before = vec![Question::plain("life", Kind::Text, "Tell all.", Vec::new())];
    let (schedule, props) =
        (Schedule::new(&plan).unwrap(), Props::load(&plan, folder.path()).unwrap());
    let store =
        Store::create(&path, &Design::new(plan, schedule, folder.path(), false).unwrap()).unwrap();
    let record = store.load().unwrap();
    store.pretend_full(true).unwrap();
    let here = Surroundings {
        program: PathBuf::new(),
        bind: Ipv4Addr::LOCALHOST.into(),
        tracker: None,
        speed: 1,
    };
    let server = Server::bind(Address::loopback()).unwrap();
    let (study, url) =
        (Study::start((store, record), props, here, server.runtime()).unwrap(), server.url());
    let _running = server.start(study.router());

    let (client, link) = (demo::client(), format!("{url}{}", study.links()[0].1));
    let hand_in = |step, answers| {
        client.post(format!("{link}/forms")).send_json(json!({ "step": step, "answers": answers }))
    };
    let get = |url: String| {
        client.get(url + "/state").call().unwrap().body_mut().read_json::<Value>().unwrap()
    };
    let stored = || Store::open(&path).unwrap().load().unwrap().forms.len();
    hand_in("consent", json!({ "agree": true })).unwrap();
    let refused = hand_in("before", json!({ "life": "é".repeat(5000) }));
    assert!(matches!(refused, Err(ureq::Error::StatusCode(507))));
    assert_eq!((stored(), &get(link.clone())["step"]), (1, &json!("before")));
    assert!(
        get(url.clone() + &study.experimenter_path())["troubles"][0]
            .as_str()
            .unwrap()
            .contains("disk is full")
    );
    hand_in("before", json!({ "life": "short" })).unwrap();
    assert_eq!(stored(), 2);
}
