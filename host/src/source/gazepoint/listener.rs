//! From a Gazepoint server's bytes to samples, notices and a description of its tracker.

use tacit_files::printable;

use super::message::Message;
use crate::source::lines::{self, Lines};
use crate::source::queue::Queue;
use crate::source::{Device, Problem, ProblemKind, event};

pub const WRONG_PORT_REMEDY: &str = "Check the port in Gazepoint Control.";

pub struct Listener {
    pub address: String,
    pub device: Device,
    /// How many messages other than gaze have come.
    pub answers: usize,
    lines: Lines,
}

impl Listener {
    pub fn new(address: &str) -> Self {
        let device = Device::new(format!("gazepoint:{address}"), "Gazepoint", "");
        Self { address: address.into(), device, answers: 0, lines: Lines::default() }
    }

    pub fn feed(&mut self, bytes: &[u8], queue: &Queue) {
        let mut lines = std::mem::take(&mut self.lines);
        lines.feed(bytes, |line| match line {
            Ok(line) => self.handle(line, queue),
            Err(_) => lines::refuse(&self.address, WRONG_PORT_REMEDY, queue),
        });
        self.lines = lines;
    }

    fn handle(&mut self, line: &[u8], queue: &Queue) {
        let line = String::from_utf8_lossy(line);
        let Some(message) = Message::parse(&line) else { return queue.garbled() };
        if message.tag == "REC" {
            return match message.reading() {
                Some((time, point)) => queue.sample(time, point),
                None => queue.garbled(),
            };
        }
        self.answers += 1;
        let (device, value) = (&mut self.device, message.text("VALUE").unwrap_or_default());
        match (message.tag, message.text("ID").unwrap_or_default()) {
            ("ACK", "PRODUCT_ID") => {
                device.name = printable(format!("Gazepoint {value}").trim_end());
                device.rate_hz = message.number("RATE").and_then(event::rate);
            }
            ("ACK", "SERIAL_ID") => {
                device.serial_number = (!value.is_empty()).then(|| printable(value))
            }
            ("ACK", "SCREEN_SIZE") => {
                let sides = ["WIDTH", "HEIGHT"].map(|side| message.number(side).unwrap_or(0.0));
                device.screen_px = event::size(sides);
            }
            ("NACK", id @ ("ENABLE_SEND_DATA" | "ENABLE_SEND_POG_BEST")) => {
                let message = format!("the Gazepoint server at {} refused {id}", self.address);
                let remedy = "Restart Gazepoint Control.";
                queue.notice(Some(Problem::new(ProblemKind::Other, message, remedy)));
            }
            ("CAL", "CALIB_RESULT") => queue.notice(None),
            ("CAL", _) => {
                let (message, remedy) = ("Gazepoint is calibrating", "Do not trust the gaze yet.");
                queue.notice(Some(Problem::new(ProblemKind::Calibration, message, remedy)));
            }
            _ => {}
        }
        queue.describe(self.device.clone());
    }
}
