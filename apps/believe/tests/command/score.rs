//! Scoring and reporting, on simulated traces.

use tacit_believe::{Options, Pose, Scoring, Trace, Traces};

use super::scene::{HEADER, Row, Scene, changed, distances, humans, number, rows};
use crate::support::{in_checkout, json, refusal, stdout, tacit};

fn bots() -> Vec<Row> {
    rows("b", "styled,wobble=25", 2, 40.0, 1)
}

#[test]
fn a_bot_is_given_away_by_what_is_wrong_with_it() {
    let scene = Scene::new();
    let backwards = changed(&rows("backwards", "styled", 1, 40.0, 2), |row| row.yaw += 180.0);
    let slow = rows("slow", "styled,speed=2", 1, 40.0, 3);
    scene.write_bots(&[rows("alike", "styled", 1, 40.0, 1), backwards, slow].concat());
    let lines = scene.score("bots.csv");
    assert!(number(&lines[0]["percentile"]) < 1.0 && number(&lines[0]["distance"]) > 0.2);
    for (line, giveaway) in lines[1..].iter().zip(["aim", "speed"]) {
        assert_eq!((line["giveaway"].as_str(), number(&line["percentile"])), (Some(giveaway), 1.0));
    }
    assert!(stdout(&mut scene.believe("score", "bots.csv")).contains("Compared 30.0 s"));
}

#[test]
fn nobody_is_compared_with_themselves() {
    let scene = Scene::new();
    let lines = humans()
        .into_iter()
        .map(|row| format!("{},{},{},{},{}", row.trace, row.t, row.x, row.y, row.yaw));
    scene.write("bare.csv", "trace,t,x,y,yaw", lines);
    let again = humans().into_iter().map(|row| format!("again-{}", row.line("human")));
    scene.write("again.csv", HEADER, again);
    let own = distances(&scene.score("humans.csv"));
    assert!(own.iter().all(|&distance| distance > 0.2));
    assert_eq!(distances(&scene.score("bare.csv")), own);
    assert_eq!(distances(&scene.score("again.csv")), own);
}

#[test]
fn a_name_that_is_used_again_is_another_trace() {
    let (scene, mut bots) = (Scene::new(), bots());
    scene.write_bots(&bots);
    let clean = distances(&scene.score("bots.csv"));
    bots.sort_by(|a, b| a.t.total_cmp(&b.t));
    for column in ["match", "player_id"] {
        let header = format!("trace,{column},t,Location.X,Location.Y,Rotation.Yaw");
        let line = |r: &Row| format!("1,{},{},{},{},{}", r.trace, r.t, r.x, r.y, r.yaw);
        scene.write("reused.csv", &header, bots.iter().map(line));
        let lines = scene.score("reused.csv");
        assert_eq!([&lines[0]["trace"], &lines[1]["trace"]], ["1/b1", "1/b2"]);
        assert_eq!(distances(&lines), clean);
    }
    let line = |r: &Row| {
        let subject = if r.t == 0.0 { "guard" } else { "" };
        format!("{},{subject},{},{},{},{}", r.trace, r.t, r.x, r.y, r.yaw)
    };
    scene.write("once.csv", "trace,subject,t,x,y,yaw", bots.iter().map(line));
    assert_eq!(distances(&scene.score("once.csv")), clean);
}

#[test]
fn lost_samples_and_other_units_are_pointed_out() {
    let (scene, bots) = (Scene::new(), bots());
    let kept = bots.iter().enumerate().filter(|(at, _)| at % 20 != 7);
    scene.write("lossy.csv", HEADER, kept.map(|(_, row)| row.line("bot")));
    assert!(scene.score("lossy.csv")[0]["notes"][0].as_str().unwrap().starts_with("20 breaks"));
    type Change = (fn(&mut Row), &'static str);
    let changes: [Change; 2] = [
        (|row| row.t *= 1e3, "t_ms"),
        (|row| (row.x, row.y) = (row.x / 100.0, row.y / 100.0), "same units"),
    ];
    for (change, hint) in changes {
        scene.write_bots(&changed(&bots, change));
        assert!(refusal(&mut scene.believe("score", "bots.csv")).contains(hint));
    }
}

#[test]
fn the_same_movement_scores_the_same_however_it_is_written() {
    let (scene, bots) = (Scene::new(), bots());
    scene.write_bots(&bots);
    let clean = distances(&scene.score("bots.csv"));
    type Form = (&'static str, fn(&Row) -> String);
    let forms: [Form; 7] = [
        ("trace,t,x,y,z,yaw", |r| format!("{},{},{},3,{},{}", r.trace, r.t, r.x, r.y, r.yaw)),
        ("trace,t,x,y,z,yaw", |r| format!("{},{},{},3,{},{}", r.trace, r.t, r.x, -r.y, r.yaw)),
        // As Unity has it: yaw from +z towards +x.
        ("trace,t,x,y,z,yaw", |r| format!("{},{},{},3,{},{}", r.trace, r.t, r.y, r.x, r.yaw)),
        ("trace,t,x,y,yaw", |r| {
            format!("{},{},{},{},{:.4}", r.trace, r.t, r.x, r.y, r.yaw.to_radians())
        }),
        ("trace,t,x,y,yaw", |r| {
            format!("{},{},{},{},{}", r.trace, r.t, r.x, r.y, (r.yaw + 720.0).to_radians())
        }),
        ("Trace,Time (ms),X,Y,Yaw", |r| {
            format!("{},{:.0},{},{},{}", r.trace, 1.7e12 + r.t * 1e3, r.x + 1e7, r.y, r.yaw - 360.0)
        }),
        ("\u{feff}Run 7\n\ntrace;t;x;y;yaw", |r| {
            format!("{};{};{};{};{}\r", r.trace, r.t, r.x, r.y, r.yaw).replace('.', ",")
        }),
    ];
    let agrees = |within: f64| {
        let found = distances(&scene.score("other.csv"));
        found.len() == 2 && found.iter().zip(&clean).all(|(a, b)| (a - b).abs() <= within)
    };
    for (index, (header, line)) in forms.into_iter().enumerate() {
        scene.write("other.csv", header, bots.iter().map(line));
        assert!(agrees(0.005), "form {index}");
    }

    let mut mixed = bots.clone();
    mixed.sort_by(|a, b| b.t.total_cmp(&a.t));
    scene.write("other.csv", HEADER, mixed.iter().map(|row| row.line("bot")));
    assert!(agrees(0.0), "interleaved and backwards");

    let at_50_hz = bots.windows(2).filter(|pair| pair[0].trace == pair[1].trace).flat_map(|pair| {
        let [a, b] = [&pair[0], &pair[1]];
        (0..=5).map(move |frame| {
            let along = |from: f64, by: f64| from + by * f64::from(frame) / 5.0;
            let yaw = along(a.yaw, (b.yaw - a.yaw + 540.0) % 360.0 - 180.0);
            let (t, x, y) = (along(a.t, 0.1), along(a.x, b.x - a.x), along(a.y, b.y - a.y));
            Row { trace: a.trace.clone(), t, x, y, yaw }.line("bot")
        })
    });
    scene.write("other.csv", HEADER, at_50_hz);
    assert!(agrees(0.005), "50 Hz");
}

#[test]
fn jitter_in_the_stamps_changes_no_score_and_is_pointed_out() {
    let (scene, mut bots) = (Scene::new(), bots());
    scene.write_bots(&bots);
    let clean = distances(&scene.score("bots.csv"));
    (0..).zip(&mut bots).for_each(|(at, row)| row.t += f64::from(at * at % 31) / 1e3);
    scene.write_bots(&bots);
    let lines = scene.score("bots.csv");
    assert_eq!(distances(&lines), clean);
    assert!(lines[0]["notes"][0].as_str().unwrap().ends_with("evened out"));
}

#[test]
fn uneven_samples_are_not_breaks_and_small_degrees_are_not_radians() {
    let scene = Scene::new();
    let mut t = 0.0;
    let row = |index: u32| {
        t += [0.04, 0.18, 0.1, 0.07, 0.11][index as usize % 5];
        format!(
            "{t:.2},{},0,{},{}",
            3.0 * t,
            f64::from(index % 2) * 0.02,
            f64::from(index % 7) - 3.0
        )
    };
    scene.write("uneven.csv", "t,x,y,z,yaw", (0..400).map(row));
    let line = scene.score("uneven.csv --seconds 40 --histograms").remove(0);
    assert!(number(&line["histograms"]["aim"][0]) == 1.0 && line["trace"] == "uneven", "{line}");
    assert_eq!(line["notes"], serde_json::json!([]));
}

#[test]
fn the_manual_runs_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let manual = std::fs::read_to_string(in_checkout("docs/believe.md")).unwrap();
    let commands: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("$ tacit ")).collect();
    assert!(commands.len() >= 6);
    for command in commands {
        // A whole search would take most of the tests' time.
        let brief = if command.starts_with("believe tune") { " --trials 3" } else { "" };
        let words = format!("{command}{brief}");
        tacit(&Vec::from_iter(words.split_whitespace()))
            .current_dir(folder.path())
            .assert()
            .success();
    }
}

#[test]
fn a_teleport_a_gap_and_a_restarted_clock_are_all_breaks() {
    let scene = Scene::new();
    let broken = |change: fn(&mut Row)| {
        let mut rows = rows("b", "styled", 1, 40.0, 1);
        rows[200..].iter_mut().for_each(change);
        scene.write_bots(&rows);
        scene.score("bots.csv --histograms").remove(0)
    };
    let (gap, teleport) = (broken(|row| row.t += 0.1), broken(|row| row.x += 500.0));
    for other in [&teleport, &broken(|row| row.t -= 15.0)] {
        assert!((number(&other["distance"]) - number(&gap["distance"])).abs() < 0.005);
    }
    assert_eq!(teleport["notes"][0], "teleports taken as breaks: 1");
    assert_eq!(gap["histograms"]["speed"].as_array().unwrap().len(), 20);
}

#[test]
fn a_trace_that_cannot_be_scored_says_why_and_spoils_no_other() {
    let scene = Scene::new();
    let changed = |name, change: fn(&mut Row)| changed(&rows(name, "styled", 1, 40.0, 1), change);
    let all = [
        changed("good", |_| {}),
        changed("faceless", |row| row.yaw = f64::NAN),
        rows("short", "styled", 1, 8.0, 1),
        changed("still", |row| (row.x, row.y) = (1.0, 1.0)),
        changed("sparse", |row| row.t *= 10.0),
        changed("fast", |row| row.x *= 1e3),
        changed("twice", |row| row.t = (row.t * 5.0).floor() / 10.0),
    ];
    scene.write_bots(&all.concat());
    let lines = scene.score("bots.csv");
    assert!(number(&lines[0]["seconds"]) == 30.0 && lines[0]["problem"].is_null());
    assert!(number(&lines[1]["distance"]) > 0.1 && lines[1]["facing"] == false);
    assert!(lines[1]["notes"][0].as_str().unwrap().contains("no facing"));
    let reasons = ["too short", "never moves", "--step", "same units", "its own name"];
    for (line, reason) in lines[2..].iter().zip(reasons) {
        assert!(
            line["distance"].is_null() && line["problem"].as_str().unwrap().contains(reason),
            "{line}"
        );
    }
    let by_aim = scene.score("bots.csv --signatures aim");
    assert!(by_aim[1]["problem"].as_str().unwrap().contains("no facing"));
    scene.write_bots(&all[3]);
    assert!(refusal(&mut scene.believe("score", "bots.csv")).contains("still1: never moves"));
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let scene = Scene::new();
    let cases = [
        ("trace,t,x,y\na,0,1,2\na,0.1,oops,2", "bad.csv, line 3"),
        ("trace,t,x,y\na,,1,2", "a time is needed"),
        ("trace,t,x,y\n,0,1,2", "name of its trace"),
        ("trace,x,y\na,1,2", "t, x and y"),
        ("t,x,x,y\n0,1,2,3", "two columns"),
        ("trace,t,x,y", "no rows"),
    ];
    for (text, cause) in cases {
        scene.write("bad.csv", text, []);
        let message = refusal(&mut scene.believe("score", "bad.csv"));
        assert!(message.contains("bad.csv") && message.contains(cause), "{message}");
    }
    scene.write_bots(&bots());
    assert!(refusal(&mut scene.believe("score", "bots.csv --seconds 41")).contains("too short"));
    for flags in ["--seconds NaN", "--seconds 0", "--step 0", "--signatures spin", "--threads 0"] {
        scene.believe("score", &format!("bots.csv {flags}")).assert().code(2);
    }
    scene.write_humans(&humans()[..400]);
    assert!(refusal(&mut scene.believe("score", "bots.csv")).contains("at least two people"));
}

/// Humans and a bot that is like them for 20 seconds of calm, then fights like a machine.
fn calm_then_combat() -> Scene {
    let scene = Scene::new();
    let header = format!("{HEADER},context");
    let line = |row: &Row, kind| {
        format!("{},{}", row.line(kind), if row.t < 20.0 { "calm" } else { "<combat>" })
    };
    scene.write("humans.csv", &header, humans().iter().map(|row| line(row, "human")));
    let [calm, combat] = ["styled", "plain"].map(|set| rows("<script>", set, 2, 40.0, 1));
    let mixed =
        calm.iter().zip(&combat).map(|(calm, combat)| if calm.t < 20.0 { calm } else { combat });
    scene.write("bots.csv", &header, mixed.map(|row| line(row, "bot")));
    scene
}

#[test]
fn contexts_and_time_show_where_a_bot_slips() {
    let scene = calm_then_combat();
    let [calm, combat] =
        ["calm", "<combat>"].map(|name| scene.score(&format!("bots.csv --context {name}")));
    assert!(distances(&combat)[0] > 1.5 * distances(&calm)[0]);
    assert_eq!(number(&calm[0]["seconds"]), 20.0);
    let over_time = &scene.score("bots.csv --seconds 20 --over-time")[0]["over_time"];
    assert!(number(&over_time[1]) > 1.5 * number(&over_time[0]));
    assert!(
        refusal(&mut scene.believe("score", "bots.csv --context rest")).contains("calm, <combat>")
    );
}

#[test]
fn the_report_is_one_page_in_which_names_stay_text() {
    let scene = calm_then_combat();
    let summary = json(&mut scene.believe("report", "bots.csv --seconds 20 --out page.html"));
    assert!(summary["auc_ci95"].is_array() && summary["scored"] == 2);
    let page = scene.read("page.html");
    for part in ["PCA", "MDS", "How the score settles", "AUC by length", "Over time", "Contexts"] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(page.matches("<svg").count(), 18);
    for unwanted in ["<script", "<combat", " src=", "NaN"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    scene.believe("report", "bots.csv --out ./bots.csv").assert().code(2);
}

#[test]
fn the_bot_writes_traces_that_a_seed_fixes() {
    let run = |seed| stdout(&mut tacit(&["believe", "bot", "--seconds", "5", "--seed", seed]));
    assert!(run("1") == run("1") && run("1") != run("2") && run("1").starts_with(HEADER));
    tacit(&["believe", "bot", "--set", "wobble=-1"]).assert().code(2);
}

#[test]
fn traces_made_in_memory_score_as_those_in_files_do() {
    let in_memory = |rows: Vec<Row>| {
        let pose = |row: &Row| Pose { seconds: row.t, x: row.x, y: row.y, yaw: Some(row.yaw) };
        let trace = |rows: &[Row]| Trace::new(rows[0].trace.clone(), None, rows.iter().map(pose));
        Traces::new("memory", rows.chunk_by(|a, b| a.trace == b.trace).map(trace).collect())
    };
    let (scene, traces) = (Scene::new(), in_memory(bots()));
    scene.write_bots(&bots());
    let scoring = Scoring::new(&in_memory(humans()), &traces, &Options::default()).unwrap();
    assert_eq!(scoring.traces[1].distance(), Some(distances(&scene.score("bots.csv"))[1]));
    assert!((traces.all[0].poses().nth(50).unwrap().x - bots()[50].x).abs() < 1e-5);
}
