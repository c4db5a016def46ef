//! `tacit play --record`, under a file-size limit that makes the system refuse its writes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};
use serde_json::{Value, json};
use tacit_hanabi::play::{Entry, Recording};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

struct Served {
    server: Child,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    url: String,
    folder: tempfile::TempDir,
}

impl Served {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags = "play --port 0 --no-open --seed 4 --pause-ms 0 --record game.jsonl --trust t";
        let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
        command.args(flags.split(' ')).current_dir(&folder);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (socket, _) = tungstenite::connect(url.replace("http", "ws") + "play/socket").unwrap();
        Self { server, socket, url, folder }
    }

    fn limit_files(&self, bytes: Option<u64>) {
        let maximum = getrlimit(Resource::Fsize).maximum;
        let limit = Rlimit { current: bytes.or(maximum), maximum };
        prlimit(Some(Pid::from_child(&self.server)), Resource::Fsize, limit).unwrap();
    }

    fn state_where(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let news: Value = self.socket.read().unwrap().to_text().unwrap().parse().unwrap();
            if news["type"] == "state" && holds(&news) {
                return news;
            }
        }
    }

    /// Plays the oldest card on this turn, and returns the state after the agent's answer.
    fn play(&mut self, game: u32, turn: u8) -> Value {
        let request = json!({ "type": "move", "game": game, "turn": turn, "move": { "play": 0 } });
        self.socket.send(Message::text(request.to_string())).unwrap();
        self.state_where(|state| state["game"] == game && state["position"]["turn"] == turn + 2)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn moves_in(&self, name: &str) -> usize {
        let recording = Recording::read(&self.file(name)).unwrap();
        recording.entries.iter().filter(|entry| matches!(entry, Entry::Move(_))).count()
    }

    /// Plays a round, and another for which there is only room for part of a line.
    fn fill_the_disk(&mut self) {
        assert_eq!(self.play(1, 0)["notice"], Value::Null);
        self.limit_files(Some(self.file("game.jsonl").metadata().unwrap().len() + 5));
        assert!(self.play(1, 2)["notice"].as_str().unwrap().starts_with("Saving has failed"));
        assert_eq!(self.moves_in("game.jsonl"), 2);
    }

    fn interrupt(&mut self) -> (Option<i32>, String) {
        kill_process(Pid::from_child(&self.server), Signal::INT).unwrap();
        let messages = std::io::read_to_string(self.server.stderr.take().unwrap()).unwrap();
        (self.server.wait().unwrap().code(), messages)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[test]
fn every_game_is_saved_once_there_is_room_without_another_move() {
    let mut served = Served::start();
    served.fill_the_disk();
    served.limit_files(Some(0));
    ureq::post(format!("{}play/new", served.url)).send_json(json!({ "agent": "tacit" })).unwrap();
    served.play(2, 0);
    served.limit_files(None);
    served.state_where(|state| state["notice"].is_null());
    assert_eq!([served.moves_in("game.jsonl"), served.moves_in("game-2.jsonl")], [4, 2]);
    assert_eq!(served.interrupt().0, Some(0));
}

#[test]
fn moves_that_could_not_be_saved_fail_the_command() {
    let mut served = Served::start();
    served.fill_the_disk();
    let (status, messages) = served.interrupt();
    assert_eq!(status, Some(1));
    assert!(messages.contains("error: the latest moves were not saved: game.jsonl"), "{messages}");
}

#[test]
fn a_recording_is_private_and_each_byte_is_written_once() {
    let mut served = Served::start();
    served.play(1, 0);
    let (mut early, path) =
        (fs::File::open(served.file("game.jsonl")).unwrap(), served.file("game.jsonl"));
    let before = std::io::read_to_string(&mut early).unwrap();
    assert_eq!(served.file("t").metadata().unwrap().permissions().mode() & 0o77, 0);
    served.play(1, 2);
    let added = std::io::read_to_string(&mut early).unwrap();
    assert_eq!(before + &added, fs::read_to_string(&path).unwrap());
    assert_eq!(
        (added.lines().count(), path.metadata().unwrap().permissions().mode() & 0o77),
        (2, 0)
    );
}
