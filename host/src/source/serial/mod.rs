//! Trackers on a serial port: lines of text, or ISCAN's frames.

mod iscan;
mod options;
mod text;

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serialport::{ErrorKind, SerialPort, SerialPortType};
use tacit_core::gaze::Point;

use super::driver::{Connection, Driver, READ_TIMEOUT, is_idle};
use super::lines::{self, Lines};
use super::name::bad_name;
use super::queue::Queue;
use super::{Device, Problem, ProblemKind};
use iscan::{Frames, Piece};
use options::Options;
use text::Line;

/// An ISCAN that is switched on after the port was opened has missed the start byte.
const START_AGAIN: Duration = Duration::from_secs(1);
/// The longest time between two samples that arrived together: that of a 30 Hz camera.
const WIDEST_SPREAD_US: i64 = 33_333;
const DENIED_REMEDY: &str = if cfg!(target_os = "linux") {
    "Join the group that owns it (often `sudo usermod -aG dialout $USER`), and log in again."
} else {
    "Close any other program that has the port open."
};

pub struct Serial {
    name: String,
    options: Options,
}

impl Serial {
    pub fn new(text: &str) -> Result<Self, Problem> {
        Ok(Self { name: format!("serial:{text}"), options: Options::parse(text)? })
    }

    fn device(&self) -> Device {
        let name = if self.options.iscan.is_some() { "ISCAN" } else { "serial tracker" };
        Device::new(&self.name, name, "")
    }
}

fn cannot_open(port: &str, error: &serialport::Error) -> Problem {
    let (kind, remedy) = match error.kind() {
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => (ProblemKind::Denied, DENIED_REMEDY),
        ErrorKind::Io(io::ErrorKind::NotFound) => {
            (ProblemKind::NotFound, "Plug the tracker in; `tacit gaze devices` lists the ports.")
        }
        ErrorKind::NoDevice => {
            (ProblemKind::NotFound, "Plug the tracker in, and close any program that has it open.")
        }
        _ => (ProblemKind::Other, "Check that it is a serial port and takes this baud rate."),
    };
    Problem::new(kind, format!("cannot open the serial port {port}: {error}"), remedy)
}

/// Every port. They are not opened, since that resets some boards.
fn ports() -> Result<Vec<Device>, Problem> {
    // The library panics on a Linux without this folder, as in some containers.
    let listable = !cfg!(target_os = "linux") || Path::new("/sys/class/tty").is_dir();
    let ports = if listable { serialport::available_ports().unwrap_or_default() } else { vec![] };
    let describe = |port: serialport::SerialPortInfo| {
        let (product, serial_number) = match port.port_type {
            SerialPortType::UsbPort(usb) => (usb.product, usb.serial_number),
            _ => (None, None),
        };
        let name =
            format!("{}, not known to be a tracker", product.as_deref().unwrap_or("serial port"));
        Device::new(format!("serial:{}", port.port_name), &name, &serial_number.unwrap_or_default())
    };
    let remedy = "Plug the tracker in, or name its port as serial:PORT.";
    let none = || Problem::new(ProblemKind::NotFound, "there is no serial port", remedy);
    if ports.is_empty() { Err(none()) } else { Ok(ports.into_iter().map(describe).collect()) }
}

impl Driver for Serial {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        let port = &self.options.port;
        if port.is_empty() {
            return ports();
        }
        if cfg!(unix) {
            std::fs::metadata(port).map_err(|error| cannot_open(port, &error.into()))?;
        }
        Ok(vec![self.device()])
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let options = self.options.clone();
        if options.port.is_empty() {
            let remedy = "Write serial:PORT; `tacit gaze devices` lists the ports.";
            return Err(bad_name("the serial source has no port".into(), remedy));
        }
        let port = serialport::new(&options.port, options.baud).timeout(READ_TIMEOUT).open();
        let mut port = port.map_err(|error| cannot_open(&options.port, &error))?;
        // Boards with native USB send nothing until this is raised. Not every port has it.
        let _ = port.write_data_terminal_ready(true);
        queue.describe(self.device());
        Ok(Box::new(Stream {
            port,
            lines: Lines::default(),
            frames: Frames::new(options.iscan.and_then(|iscan| iscan.words)),
            options,
            batch: Vec::new(),
            last_batch_us: queue.now_us(),
            last_start: None,
            unexplained: false,
            off_scale: false,
        }))
    }
}

struct Stream {
    port: Box<dyn SerialPort>,
    options: Options,
    lines: Lines,
    frames: Frames,
    /// The readings of one read: the tracker's time, and the point.
    batch: Vec<(Option<i64>, Option<Point>)>,
    last_batch_us: i64,
    /// When the start byte was last sent, or a sample last showed that it was heard.
    last_start: Option<Instant>,
    /// Whether bytes have come since the last sample or comment.
    unexplained: bool,
    /// Whether the last reading was far off the screen.
    off_scale: bool,
}

impl Stream {
    fn decode(&mut self, bytes: &[u8], queue: &Queue) {
        let Self { options, batch, off_scale, unexplained, .. } = self;
        *unexplained |= !bytes.is_empty();
        let mut reading = |time, position: Option<[f64; 2]>| {
            let point = position.and_then(|position| options.point(position));
            *off_scale = position.is_some() && point.is_none();
            if *off_scale { queue.garbled() } else { batch.push((time, point)) }
        };
        match options.iscan {
            Some(iscan) => self.frames.feed(bytes, |piece| match piece {
                Piece::Frame(frame) => match iscan.axes.map(|word| frame.value(word)) {
                    // With no flag for lost eyes in the frame, the very corner is taken for one.
                    [Some(x), Some(y)] => reading(None, Some([x, y]).filter(|&at| at != [0.0; 2])),
                    _ => queue.garbled(),
                },
                Piece::Noise => queue.garbled(),
            }),
            None => self.lines.feed(bytes, |line| match line.map(text::parse) {
                Ok(Some(Line::Gaze { time_us, position })) => reading(time_us, position),
                Ok(Some(Line::Comment)) => *unexplained = false,
                Ok(None) => queue.garbled(),
                Err(_) => lines::refuse(&options.port, "Check the baud rate and protocol.", queue),
            }),
        }
    }

    /// USB adapters hand over several samples at once. Those without a time of their own are
    /// spread over the wait for them, or they would seem to move infinitely fast.
    fn deliver(&mut self, queue: &Queue) {
        let (now, count) = (queue.now_us(), self.batch.len() as i64);
        let step = ((now - self.last_batch_us) / count).min(WIDEST_SPREAD_US);
        for ((time, point), later) in self.batch.drain(..).zip((0..count).rev()) {
            queue.sample_at(now - later * step, time, point);
        }
        (self.last_batch_us, self.last_start, self.unexplained) =
            (now, Some(Instant::now()), false);
    }

    fn exchange(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(iscan) = self.options.iscan
            && self.last_start.is_none_or(|then| then.elapsed() > START_AGAIN)
        {
            self.last_start = Some(Instant::now());
            self.port.write_all(&[iscan.start])?;
        }
        match self.port.read(buffer)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

impl Connection for Stream {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        let mut buffer = [0; 4096];
        match self.exchange(&mut buffer) {
            Ok(count) => self.decode(&buffer[..count], queue),
            Err(error) if is_idle(&error) => {}
            Err(error) => {
                let message = format!("lost the serial port {}: {error}", self.options.port);
                return Err(Problem::new(ProblemKind::Lost, message, "Check its cable."));
            }
        }
        if !self.batch.is_empty() {
            self.deliver(queue);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, garbled: bool) -> Option<Problem> {
        let Options { port, baud, iscan, .. } = &self.options;
        let (expected, otherwise) = match iscan {
            Some(_) => {
                ("ISCAN frames", "choose binary output on the tracker, and check words, x and y")
            }
            None => ("lines of the form G,TIME,X,Y", "for an ISCAN, add ,protocol=iscan"),
        };
        Some(if self.off_scale {
            let remedy =
                "State the values at the screen's edges, as in serial:PORT,size=1920x1080.";
            Problem::new(
                ProblemKind::Garbled,
                format!("{port} sends points far off the screen"),
                remedy,
            )
        } else if garbled || self.unexplained {
            let message = format!("{port} sends bytes, but no {expected} at {baud} baud");
            let remedy = format!(
                "The baud rate is probably wrong: give the tracker's, as in serial:PORT,baud=9600; \
                 {otherwise}."
            );
            Problem::new(ProblemKind::Garbled, message, remedy)
        } else {
            let remedy = format!("Check that the tracker is on and uses this port; {otherwise}.");
            Problem::new(ProblemKind::Silent, format!("{port} is open, but nothing comes"), remedy)
        })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Some(iscan) = self.options.iscan {
            // If this fails the port has gone, and there is nothing to stop.
            let _ = self.port.write_all(&[iscan.stop]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // A test cannot count on being denied anything, since it may be run by root.
    #[test]
    fn a_denied_port_has_its_own_remedy() {
        let problem = cannot_open("COM9", &io::Error::from(io::ErrorKind::PermissionDenied).into());
        assert_eq!((problem.kind(), problem.remedy()), (ProblemKind::Denied, DENIED_REMEDY));
    }
}
