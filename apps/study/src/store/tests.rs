use serde_json::json;

use super::*;
use crate::Starter;
use crate::record::{Answer, Ending, Form, Played, Recording, Role, Seat, Step, Tally};

fn new_store() -> (tempfile::TempDir, PathBuf, Store) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.db");
    let plan = Starter::Gaze.plan();
    let schedule = Schedule::new(&plan).unwrap();
    let design = Design::new(plan, schedule, folder.path(), false).unwrap();
    let store = Store::create(&path, &design).unwrap();
    assert_eq!(store.load().unwrap().design, design);
    (folder, path, store)
}

fn form(code: &str, text: &str) -> Form {
    let answer = Answer { question: "remarks".into(), about: Some(1), value: json!(text) };
    Form { participant: code.into(), step: Step::Closing, answers: vec![answer] }
}

fn played(id: usize) -> Played {
    let seat = Seat {
        role: Role::Person,
        player: "P001".into(),
        alias: "Wren".into(),
        tally: Tally { score: Some(17.0), ..Tally::default() },
        recording: Recording {
            dwell: vec![(3, "private-region".into(), 250)],
            ..Default::default()
        },
    };
    Played { id, ending: Ending::Finished, note: String::new(), seconds: 1.5, seats: vec![seat] }
}

#[test]
fn the_first_form_stays_and_text_stays_text() {
    let (_folder, path, mut store) = new_store();
    let first = form("P001", "'); DROP TABLE answers; --\0");
    let changes = [first.clone(), form("P001", "second")].map(Change::Form);
    store.commit(&changes).unwrap();
    store.commit(&[Change::Played(played(0)), Change::Played(played(0))]).unwrap();
    let record = Store::open(&path).unwrap().load().unwrap();
    assert_eq!(record.forms, [first]);
    assert_eq!(Vec::from_iter(record.played.into_values()), [played(0)]);
}

#[test]
fn an_erased_participant_leaves_no_bytes_behind_and_cannot_add_any() {
    let (_folder, path, mut store) = new_store();
    let token = store.load().unwrap().participants[0].token.clone();
    let forms = [form("P001", "private-words"), form("P002", "kept-words")].map(Change::Form);
    store.commit(forms.iter().chain([&Change::Played(played(0))])).unwrap();
    store.commit(&[Change::Erase("P001".into())]).unwrap();
    store.commit([&forms[0], &Change::Played(played(1))]).unwrap();
    let bytes = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
    assert!(bytes.contains("kept-words") && !bytes.contains("private-") && !bytes.contains(&token));
    assert_eq!(store.load().unwrap().participants[0].standing, Standing::Erased);
}

#[test]
fn a_full_disk_stores_all_or_nothing() {
    let (_folder, _, mut store) = new_store();
    let changes = [form("P001", "short"), form("P002", &"long".repeat(9000))].map(Change::Form);
    store.connection.pragma_update(None, "max_page_count", 1).unwrap();
    assert!(
        store.commit(&changes).unwrap_err().to_string().contains("disk is full; free some space")
    );
    assert_eq!(store.load().unwrap().forms, []);
    store.connection.pragma_update(None, "max_page_count", i32::MAX).unwrap();
    store.commit(&changes).unwrap();
    assert_eq!(store.load().unwrap().forms.len(), 2);
}

#[test]
fn other_files_and_second_writers_are_refused() {
    let (folder, path, store) = new_store();
    let refusal = |opened: Result<Store, StudyError>| opened.err().unwrap().to_string();
    assert!(refusal(Store::open_to_write(&path)).contains("being served"));
    assert!(refusal(Store::create(&path, &store.load().unwrap().design)).contains("cannot create"));
    store.connection.execute("UPDATE participants SET place = 99", []).unwrap();
    assert!(store.load().unwrap_err().to_string().contains("do not agree"));
    store.connection.pragma_update(None, "user_version", 2).unwrap();
    assert!(refusal(Store::open(&path)).contains("schema version 2"));
    let other = folder.path().join("other");
    fs::write(&other, "some text that is not a database").unwrap();
    assert!(refusal(Store::open(&other)).contains("not a study"));
}
