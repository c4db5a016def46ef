use super::*;
use crate::{DAY, GameTime, Simulation, compile};

const TOWN: &str = r#"
trees = ["role.xml"]
words = { places = ["library", "reading room"], activities = ["read"], tasks = ["study"], traits = ["bookish"] }
place = [
  { name = "House", kind = "home", at = [0, 0], beds = 1 },
  { name = "Cellar", kind = "hideout", at = [15, 0] },
  { name = "Library", kind = "library", at = [0, 15], sheltered = true, markers = [{ activity = "read" }] },
]
citizen = [{ name = "Ada", home = "House", roles = ["scholar"] }]
"#;

const READ: &str = "<Visit place='library' marker='read'/>";

/// Checks a town whose one citizen has a role of one branch, and runs it. Returns the findings, and
/// the hours a day that were spent on reading and, after the first night, on sleep.
fn tried(point: &str, branch: &str) -> (Vec<Finding>, [f64; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let role = format!(
        "<root><BehaviorTree ID='scholar'><Layer><Branch point='{point}'>{branch}</Branch></Layer></BehaviorTree>
         <TreeNodesModel><Condition ID='HasBook'/><Condition ID='Opinion'/></TreeNodesModel></root>"
    );
    std::fs::write(folder.path().join("role.xml"), role).unwrap();
    std::fs::write(folder.path().join("town.toml"), TOWN).unwrap();
    let file = TownFile::read(&folder.path().join("town.toml")).unwrap();
    let mut simulation =
        Simulation::new(&compile(&file).unwrap(), None, Some(GameTime(0))).unwrap();
    simulation.hold_weather(tacit_core::town::Weather::Pleasant);
    let mut seconds = [0.0; 2];
    simulation.run_watching(GameTime(2 * DAY), |scene| {
        let doing = scene.names.activity(scene.intent(0).unwrap().activity);
        seconds[0] += f64::from(doing == "read");
        seconds[1] += 2.0 * f64::from(doing == "sleep" && scene.town.time() >= DAY);
        true
    });
    (check(&file).unwrap().findings, seconds.map(|seconds| seconds / 3600.0))
}

fn during(hours: &str, action: &str) -> String {
    let (from, to) = hours.split_once('-').unwrap();
    format!("<ReactiveSequence><Time from='{from}' to='{to}'/>{action}</ReactiveSequence>")
}

#[test]
fn a_role_that_is_said_never_to_work_never_does() {
    for (branch, lacks, words) in [
        (
            "<Visit place='Reading Room' doing='read' crowd='true'/>".into(),
            "place",
            "kind \"reading room\"",
        ),
        ("<Visit place='work' doing='read' crowd='true'/>".into(), "place", "a place of `work`"),
        ("<Visit place='library' pick='neighbour'/>".into(), "place", "a neighbouring district"),
        (
            "<Visit place='library' marker='pray' doing='read'/>".into(),
            "marker",
            "marker for \"pray\"",
        ),
        ("<Visit place='hideout' doing='read'/>".into(), "marker", "or crowd=\"true\""),
        (
            format!(
                "<Sequence><Do doing='sit' minutes='5'/><Visit place='well'/>{READ}</Sequence>"
            ),
            "place",
            "\"well\"",
        ),
        (format!("<Sequence><HasBook/>{READ}</Sequence>"), "game", "HasBook is your game's own"),
        (
            format!("<Sequence><Is trait='bookish'/>{READ}</Sequence>"),
            "condition",
            "`Is trait=bookish`",
        ),
        (format!("<Sequence><Opinion/>{READ}</Sequence>"), "game", "Opinion is your game's own"),
        ("<Visit place='library' except='read'/>".into(), "marker", "marker"),
        (during("23:00-05:00", READ), "turn", "an earlier branch"),
    ] {
        let (findings, [read, _]) = tried("day", &branch);
        let [Finding { lacks: found, serious: false, message, .. }] = &findings[..] else {
            panic!("{branch}: {findings:?}");
        };
        assert!(message.contains("Ada has the role scholar, which can never work"), "{message}");
        assert!(*found == lacks && message.contains(words) && read == 0.0, "{message}: {read} h");
    }
}

#[test]
fn a_citizen_who_is_said_never_to_sleep_never_does() {
    let for_an_hour = "<Visit place='library' minutes='60'/>";
    for (branch, serious) in [
        (READ.into(), true),
        (for_an_hour.into(), true),
        (format!("<Sequence><Time from='09:00' to='17:00'/>{READ}</Sequence>"), true),
        (format!("<Sequence><Due task='study'/>{for_an_hour}</Sequence>"), true),
        (
            format!("<ReactiveSequence><Dry/>{}</ReactiveSequence>", during("21:00-19:00", READ)),
            true,
        ),
        (
            format!("<ReactiveSequence><Inverter><HasBook/></Inverter>{READ}</ReactiveSequence>"),
            false,
        ),
    ] {
        let (findings, [_, slept]) = tried("urgent", &branch);
        let [found] = &findings[..] else { panic!("{branch}: {findings:?}") };
        assert!(found.message.contains("Ada never sleeps: the role scholar"), "{found:?}");
        assert_eq!((found.lacks, found.serious, slept), ("sleep", serious, 0.0), "{branch}");
    }
}

#[test]
fn a_role_that_works_raises_no_alarm() {
    let once = "<Sequence><Due task='study'/><Visit place='library' minutes='60'/><Tally task='study'/></Sequence>";
    for (point, branch) in [
        ("day", READ.into()),
        ("urgent", once.into()),
        ("urgent", during("21:00-08:00", READ)),
        ("day", format!("<Fallback><Visit place='temple'/><HasBook/>{READ}</Fallback>")),
        ("day", format!("<Fallback>{READ}<Visit place='temple'/></Fallback>")),
        (
            "day",
            format!(
                "<Sequence><ForceSuccess><Visit place='well'/></ForceSuccess>{READ}</Sequence>"
            ),
        ),
        (
            "day",
            format!(
                "<Sequence><Time from='09:00' to='10:00'/>{}</Sequence>",
                during("09:30-17:00", READ)
            ),
        ),
    ] {
        let (findings, [read, slept]) = tried(point, &branch);
        assert!(
            findings.is_empty() && read > 0.3 && slept > 5.0,
            "{branch}: {findings:?}, {read}, {slept}"
        );
    }
}

#[test]
fn an_errand_needs_a_marker_that_the_trees_errands_take() {
    let folder = tempfile::tempdir().unwrap();
    let town = TOWN.replace(r#"roles = ["scholar"]"#, r#"errands = ["library"]"#);
    std::fs::write(folder.path().join("town.toml"), town).unwrap();
    let lacks = |except: &str| {
        let trees = crate::SHIPPED_TREES.replace(r#"except="drink""#, except);
        std::fs::write(folder.path().join("role.xml"), trees).unwrap();
        let checked = check(&TownFile::read(&folder.path().join("town.toml")).unwrap()).unwrap();
        Vec::from_iter(checked.findings.iter().map(|it| it.lacks))
    };
    assert_eq!((lacks(""), lacks("except='read'")), (vec![], vec!["errand"]));
}
