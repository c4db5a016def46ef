//! Talking to one open HID eye tracker, by the fields that its descriptor declares.

use std::ops::ControlFlow;

use tacit_core::gaze::Point;

use super::bus::Port;
use super::denial::denial;
use super::descriptor::{Descriptor, Field, Kind, MAX_REPORT_BYTES};
use crate::source::driver::Connection;
use crate::source::queue::Queue;
use crate::source::{Device, Problem, ProblemKind, event};

const TIMESTAMP: u16 = 0x20;
const POSITION: [u16; 2] = [0x21, 0x22];
const GAZE_POINT: u16 = 0x24;
const SCREEN_SIZE: [u16; 2] = [0x204, 0x205];
const FREQUENCY: u16 = 0x300;
const STATUS: u16 = 0x301;
const MODE_REQUEST: u16 = 0x400;

const READY: i64 = 1;
const CONFIGURING: i64 = 2;
const SCREEN_SETUP_NEEDED: i64 = 3;
const CALIBRATION_NEEDED: i64 = 4;

pub struct Session {
    pub device: Device,
    port: Box<dyn Port>,
    descriptor: Descriptor,
    numbered: bool,
    /// Both are in one report, as is the time.
    gaze: [Field; 2],
    time: Option<Field>,
    status_input: Option<Field>,
    status: Option<i64>,
    screen_um: Option<[f64; 2]>,
    /// When the feature reports were last read.
    refreshed_us: i64,
    started: bool,
    buffer: Vec<u8>,
}

impl Session {
    pub fn new(mut port: Box<dyn Port>, device: Device) -> Result<Self, Problem> {
        let unusable = |fault: String| {
            let message = format!("the report descriptor of {device} {fault}");
            Problem::new(ProblemKind::Garbled, message, "Ask its maker for newer firmware.")
        };
        let bytes = port.descriptor().map_err(|cause| {
            denial(&device, &cause).unwrap_or_else(|| unusable(format!("is unreadable: {cause}")))
        })?;
        let descriptor = Descriptor::parse(&bytes).map_err(unusable)?;
        let inputs = || descriptor.fields.iter().filter(|field| field.kind == Kind::Input);
        // The eyes' positions use the same usages: only the collection tells them from gaze.
        let gaze = POSITION.map(|usage| {
            inputs().find(|field| (field.usage, field.within) == (usage, Some(GAZE_POINT))).cloned()
        });
        let gaze = match gaze {
            [Some(x), Some(y)] if x.report == y.report => [x, y],
            _ => return Err(unusable("declares no gaze point".into())),
        };
        let time =
            inputs().find(|field| (field.usage, field.report) == (TIMESTAMP, gaze[0].report));
        let mut session = Self {
            time: time.cloned(),
            status_input: descriptor.find(Kind::Input, STATUS).cloned(),
            numbered: descriptor.numbers_its_reports(),
            device,
            port,
            descriptor,
            gaze,
            status: None,
            screen_um: None,
            refreshed_us: 0,
            started: false,
            buffer: vec![0; MAX_REPORT_BYTES + 1],
        };
        session.refresh();
        Ok(session)
    }

    /// An empty feature report that holds `usage`, with its number in front.
    fn blank_feature(&self, usage: u16) -> Option<(Field, Vec<u8>)> {
        let field = self.descriptor.find(Kind::Feature, usage)?;
        let mut report = vec![0; 1 + self.descriptor.report_bytes(Kind::Feature, field.report)];
        report[0] = field.report;
        Some((field.clone(), report))
    }

    fn feature<T>(&mut self, usage: u16, read: fn(&Field, &[u8]) -> Option<T>) -> Option<T> {
        let (field, mut report) = self.blank_feature(usage)?;
        let length = self.port.get_feature(&mut report).ok()?;
        read(&field, report.get(1..length.min(report.len()))?)
    }

    fn refresh(&mut self) {
        let sides = SCREEN_SIZE.map(|usage| self.feature(usage, Field::read_micro).unwrap_or(0.0));
        self.device.screen_mm = event::size(sides.map(|side| side / 1e3));
        self.screen_um = self.device.screen_mm.map(|_| sides);
        self.device.rate_hz =
            self.feature(FREQUENCY, Field::read).and_then(|hz| event::rate(hz as f64));
        self.status = self.feature(STATUS, Field::read).or(self.status);
    }

    /// A device without the control report streams all the time.
    fn request_gaze(&mut self, on: bool) -> Result<(), String> {
        let Some((field, mut report)) = self.blank_feature(MODE_REQUEST) else { return Ok(()) };
        if on {
            field.set_lowest_bit(&mut report[1..]);
        }
        self.port.set_feature(&report)
    }

    pub fn start(&mut self, queue: &Queue) -> Result<(), Problem> {
        self.request_gaze(true).map_err(|cause| self.lost(&cause))?;
        self.started = true;
        self.report(queue);
        Ok(())
    }

    fn report(&mut self, queue: &Queue) {
        self.refreshed_us = queue.now_us();
        queue.describe(self.device.clone());
        queue.notice(self.setup_problem());
    }

    fn setup_problem(&self) -> Option<Problem> {
        let (state, remedy) = match (self.status, self.screen_um) {
            (Some(CONFIGURING), _) => ("is being set up", "Wait for its maker's tool to finish."),
            (Some(CALIBRATION_NEEDED), _) => {
                ("needs calibration", "Calibrate it in its maker's tool.")
            }
            (Some(SCREEN_SETUP_NEEDED), _) | (_, None) => {
                ("does not know its screen", "Run the screen set-up in its maker's tool.")
            }
            _ => return None,
        };
        Some(Problem::new(ProblemKind::Calibration, format!("{} {state}", self.device), remedy))
    }

    fn lost(&self, cause: &str) -> Problem {
        denial(&self.device, cause).unwrap_or_else(|| {
            let message = format!("lost {}: {cause}", self.device);
            Problem::new(ProblemKind::Lost, message, "Check its cable.")
        })
    }

    fn take_gaze(&self, body: &[u8], queue: &Queue) {
        // Micrometres mean nothing without the screen's size, and the user has been told so.
        let Some([width, height]) = self.screen_um else { return };
        // There is no validity field: a value outside its range is how a device says "none".
        let [x, y] = self.gaze.each_ref().map(|field| field.read_micro(body));
        let point = x.zip(y).and_then(|(x, y)| Point::from_fractions(x / width, y / height));
        let time = self.time.as_ref().and_then(|field| field.read_micro(body));
        queue.sample(time.map(|time| time.round() as i64), point);
    }
}

impl Connection for Session {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        let length = self.port.input(&mut self.buffer).map_err(|cause| self.lost(&cause))?;
        let (number, body) = match &self.buffer[..length] {
            [number, body @ ..] if self.numbered => (*number, body),
            body => (0, body),
        };
        let mut status = self.status;
        if length > 0 && body.len() < self.descriptor.report_bytes(Kind::Input, number).max(1) {
            queue.garbled();
        } else if length > 0 {
            if number == self.gaze[0].report {
                self.take_gaze(body, queue);
            }
            let field = self.status_input.as_ref().filter(|field| field.report == number);
            status = field.and_then(|field| field.read(body)).or(status);
        }
        // Not every device announces that its set-up is done, so one that is not ready is asked.
        let ready = self.screen_um.is_some() && self.status.is_none_or(|status| status <= READY);
        let changed = status != self.status;
        if changed || !ready && queue.now_us() - self.refreshed_us > 1_000_000 {
            self.refresh();
            self.status = if changed { status } else { self.status };
            self.report(queue);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, garbled: bool) -> Option<Problem> {
        let (kind, state, remedy) = if garbled {
            (
                ProblemKind::Garbled,
                "sends reports that do not fit its descriptor",
                "Plug it in again.",
            )
        } else {
            (ProblemKind::Silent, "sends no gaze", "Sit in front of it: it is silent without eyes.")
        };
        self.setup_problem()
            .or_else(|| Some(Problem::new(kind, format!("{} {state}", self.device), remedy)))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.started {
            // If this fails the device has gone, and there is nothing to stop.
            let _ = self.request_gaze(false);
        }
    }
}
