//! Stand-ins for trackers, each on the real transport: a pseudo-terminal, a loopback server, and
//! shared libraries. They serve the tests and benchmarks of this crate and of the command.

// Each program uses its own part of this module.
#![allow(dead_code, unused_imports)]

#[path = "../../../tobii-bridge/tests/support/mod.rs"]
mod tobii;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};
pub use tobii::StandIn as TobiiLibrary;

pub const PATIENCE: Duration = Duration::from_secs(20);

/// A serial socket that a tracker can be plugged into, always under the same name.
pub struct SerialSocket {
    folder: tempfile::TempDir,
}

/// The tracker's end of the cable. Dropping it unplugs the tracker.
pub struct Cable {
    pub tracker: TTYPort,
    /// Held so that the terminal keeps its raw mode, and what is written, until it is opened.
    _computer: TTYPort,
    link: PathBuf,
}

impl SerialSocket {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn source(&self, options: &str) -> String {
        format!("serial:{}{options}", self.folder.path().join("tty").display())
    }

    pub fn plug(&self) -> Cable {
        let (mut tracker, computer) = TTYPort::pair().unwrap();
        tracker.set_timeout(PATIENCE).unwrap();
        let link = self.folder.path().join("tty");
        std::os::unix::fs::symlink(computer.name().unwrap(), &link).unwrap();
        Cable { tracker, _computer: computer, link }
    }
}

impl Cable {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.tracker.write_all(bytes.as_ref()).unwrap();
    }

    pub fn next_byte(&mut self) -> u8 {
        let mut byte = [0];
        self.tracker.read_exact(&mut byte).unwrap();
        byte[0]
    }
}

impl Drop for Cable {
    fn drop(&mut self) {
        // The system may give this terminal's name to another test next.
        std::fs::remove_file(&self.link).unwrap();
    }
}

/// Gazepoint Control, on a free loopback port.
pub struct GazepointServer(TcpListener);

impl GazepointServer {
    pub fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    pub fn source(&self) -> String {
        format!("gazepoint:{}", self.0.local_addr().unwrap())
    }

    /// Takes the next client, and answers it until it asks for data or leaves. Returns the
    /// connection and the settings and questions that it sent.
    pub fn accept(&self) -> (TcpStream, Vec<String>) {
        let (mut client, _) = self.0.accept().unwrap();
        client.set_nodelay(true).unwrap();
        client.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut asked = Vec::new();
        for line in BufReader::new(client.try_clone().unwrap()).lines().map_while(Result::ok) {
            let id = line.split('"').nth(1).unwrap();
            let answer = match id {
                "PRODUCT_ID" => r#"VALUE="Stand-in" BUS="USB3" RATE="150""#,
                "SERIAL_ID" => r#"VALUE="STAND-IN-3""#,
                "SCREEN_SIZE" => r#"X="0" Y="0" WIDTH="1600" HEIGHT="900""#,
                _ => r#"STATE="1""#,
            };
            write!(client, "<ACK ID=\"{id}\" {answer} />\r\n").unwrap();
            asked.push(id.to_string());
            if id == "ENABLE_SEND_DATA" {
                break;
            }
        }
        (client, asked)
    }
}

pub fn gazepoint_record(seconds: f64, x: f64, valid: bool) -> String {
    let valid = u8::from(valid);
    format!(
        "<REC TIME=\"{seconds:.5}\" BPOGX=\"{x:.5}\" BPOGY=\"0.75000\" BPOGV=\"{valid}\" />\r\n"
    )
}
