//! Outside games that misbehave, and the `ssh` route with a stand-in for `ssh`.

use std::fs;
use std::process::Command;

use tacit_study::record::{Ending, Played};

use super::served::{Served, eventually, plan};
use crate::support::{stdout, tacit};

/// What it does depends on the map. It leaves its port and the id of a child of its own behind.
const GAME: &str = r#"
map=$1 port=$2 result=$3
sleep 600 &
echo "$!" >"$map.pid"
echo "$port" >"$map.port"
printf %s "$4" >"$map.players"
[ "$map" = stillborn ] && { echo "no licence" >&2; exit 2; }
echo ready
until [ -e "$map.bot" ]; do sleep 0.1; done
case $map in
  crash) echo "out of memory" >&2; exit 9 ;;
  mute) exit 0 ;;
  file) echo '{"seats": [{"score": 4}, {"score": 4}]}' >"$result" ;;
  endless) echo '{"seats": [{"score": 1}, {"score": 1}]}'; wait ;;
  runaway) echo '{"seats": [{"score": 50}, {"score": 50}]}'; wait ;;
  *) echo '{"seats": [{"score": 2}, {"score": 2}]}' ;;
esac
"#;

/// Serves one round with a match on each map, and takes everyone to it.
fn serve(maps: &[&str], seconds: u32, outside: &str) -> Served {
    let people = maps.len().max(2);
    let matches = (1..).zip(maps).map(|(person, map)| {
        format!("{{ people = [{person}], against = [\"b\"], map = {map:?} }}")
    });
    let rest = format!(
        r#"matches = {{ game = "outside", seconds = {seconds}, score_limit = 30 }}
        bots = [{{ name = "b" }}]
        sessions = [{{ people = {people}, rounds = [[{}], [{{ people = [1, 2] }}]] }}]
        [outside]
        server = "sh game.sh {{map}} {{port}} {{result}} {{players}}"
        bot = ["sh", "-c", "echo $$ >\"$1.bot\"; exec sleep 600", "sh", "{{map}}"]
        url = "http://{{host}}:{{port}}/{{map}}"
        ready = "ready"
        grace_seconds = 0
        {outside}"#,
        Vec::from_iter(matches).join(", ")
    );
    let ssh = "echo \"$1\" >>hosts\nexec sh -c \"$2\"\n";
    Served::start(
        &plan(&format!("participants = {people}"), &rest),
        &[("game.sh", GAME), ("ssh.sh", ssh)],
    )
}

fn play<const N: usize>(served: &Served) -> Vec<Played> {
    let pages = served.pages::<N>();
    pages.iter().for_each(|page| page.consent());
    eventually("the round's end", || {
        pages.iter().for_each(|page| drop(page.view()));
        let played = Vec::from_iter(served.record().played.into_values());
        (played.len() >= N).then_some(played)
    })
}

fn left_behind(served: &Served, name: &str) -> Option<String> {
    fs::read_to_string(served.folder.path().join(name)).ok().filter(|text| !text.is_empty())
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap();
    state.stdout.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
}

fn assert_all_ended(served: &Served, map: &str) {
    for pid in ["pid", "bot"].iter().filter_map(|end| left_behind(served, &format!("{map}.{end}")))
    {
        eventually("a process's end", || (!is_running(&pid)).then_some(()));
    }
}

#[test]
fn each_fault_costs_only_its_own_match() {
    let maps = ["fine", "file", "crash", "mute", "stillborn", "runaway"];
    let served = serve(&maps, 600, "");
    let played = play::<6>(&served);
    let expected = [
        (Ending::Finished, Some(2.0), ""),
        (Ending::Finished, Some(4.0), ""),
        (Ending::Stopped, None, "the game crashed: `sh` failed (exit status: 9): out of memory"),
        (Ending::Stopped, None, "gave no result"),
        (Ending::Stopped, None, "did not start: `sh` failed (exit status: 2): no licence"),
        (Ending::Finished, Some(50.0), "ended at its score limit"),
    ];
    for (played, (ending, score, note)) in played.iter().zip(expected) {
        assert_eq!(
            (played.ending, played.seats[0].summary.score),
            (ending, score),
            "{}",
            played.note
        );
        assert!(played.note.contains(note), "{}", played.note);
    }
    assert_eq!(served.experimenter.view()["lost"].as_array().unwrap().len(), 3);
    let summary =
        stdout(tacit(&["study", "report", "--db", "study.db"]).current_dir(&served.folder));
    assert!(summary.contains("stopped or skipped: 3. In match 2, the game crashed"), "{summary}");
    maps.iter().for_each(|map| assert_all_ended(&served, map));
}

#[test]
fn a_far_game_gets_its_text_whole_its_own_port_and_its_time_limit() {
    let awkward = "a b; touch hacked $(touch hacked) 'c'";
    let far = "server_via = \"sh ssh.sh lab-1\"\nbot_via = \"sh ssh.sh lab-2\"\nhost = \"127.0.0.1\"\nports = [27000, 27001]";
    let served = serve(&[awkward, "endless"], 8, far);
    let played = play::<2>(&served);
    assert_eq!(
        (played[1].seats[0].summary.score, played[1].note.as_str()),
        (Some(1.0), "it was ended at its time limit")
    );
    let mut ports =
        [awkward, "endless"].map(|map| left_behind(&served, &format!("{map}.port")).unwrap());
    ports.sort();
    assert_eq!(ports, ["27000\n", "27001\n"]);
    let players: serde_json::Value =
        serde_json::from_str(&left_behind(&served, "endless.players").unwrap()).unwrap();
    assert_eq!(players[1]["name"], played[1].seats[1].alias);
    assert!(
        left_behind(&served, "hosts").unwrap().contains("lab-2")
            && !served.folder.path().join("hacked").exists()
    );
    assert_all_ended(&served, "endless");
}

#[test]
fn a_killed_study_leaves_no_process_and_plays_the_match_again() {
    let mut served = serve(&["endless"], 600, "");
    served.pages::<2>()[0].consent();
    for _ in 0..2 {
        let [page, _] = served.pages();
        let bot = eventually("a bot", || (page.view(), left_behind(&served, "endless.bot")).1);
        assert!(
            is_running(&bot) && page.view()["url"].as_str().unwrap().starts_with("http://{host}:")
        );
        served.kill();
        assert_all_ended(&served, "endless");
        fs::remove_file(served.folder.path().join("endless.bot")).unwrap();
        served.restart();
    }
}
