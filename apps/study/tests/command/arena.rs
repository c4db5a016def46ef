//! The example outside game, on its own.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tacit_study::client::Client;

use super::served::{eventually, status};

/// A start that waited for a slow page would tell the others that it belongs to a person.
#[test]
fn play_starts_by_the_clock_whoever_has_joined() {
    let roster = r#"[{"name":"Elm","key":"a"},{"name":"Wren","key":"b"}]"#;
    // Another test may take the port first.
    let (mut server, port) = eventually("a free port", || {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
        command.args(["study", "arena", "serve", "--countdown", "0", "--roster", roster]);
        command.args(["--port", &port.to_string()]).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        if BufReader::new(server.stdout.as_mut().unwrap()).lines().next().is_none() {
            server.wait().unwrap();
            return None;
        }
        Some((server, port))
    });
    // Each call is one look, answered at once. The second player never comes.
    let arena = Client::at(format!("http://127.0.0.1:{port}"));
    let look = |key| {
        thread::sleep(Duration::from_millis(20));
        arena.exchange::<Value>("step", json!({ "key": key, "input": {}, "seen": null }))
    };
    let (frames, keyless) = (["a"; 3].map(look), look(""));
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(status(keyless), 404);
    let [.., last] = frames.map(Result::unwrap);
    assert!(last["tick"].as_u64().unwrap() > 0, "{last}");
}
