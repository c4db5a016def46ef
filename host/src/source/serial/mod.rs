//! Trackers on a serial port: lines of text, or ISCAN's frames.

mod decoder;
mod iscan;
mod options;
mod text;

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serialport::{ErrorKind, SerialPort, SerialPortType};

use super::driver::{Connection, Driver, READ_TIMEOUT, is_idle};
use super::name::bad_name;
use super::queue::Queue;
use super::{Device, Problem, ProblemKind};
pub use decoder::Decoder;
pub use options::Options;

/// An ISCAN that is switched on after the port was opened has missed the start byte.
const START_AGAIN: Duration = Duration::from_secs(1);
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
        Ok(Box::new(Stream { port, decoder: Decoder::new(options, queue), last_start: None }))
    }
}

struct Stream {
    port: Box<dyn SerialPort>,
    decoder: Decoder,
    /// When the start byte was last sent, or a sample last showed that it was heard.
    last_start: Option<Instant>,
}

impl Stream {
    fn exchange(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(iscan) = self.decoder.options.iscan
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
            Ok(count) => {
                if self.decoder.feed(&buffer[..count], queue) {
                    self.last_start = Some(Instant::now());
                }
            }
            Err(error) if is_idle(&error) => {}
            Err(error) => {
                let message =
                    format!("lost the serial port {}: {error}", self.decoder.options.port);
                return Err(Problem::new(ProblemKind::Lost, message, "Check its cable."));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, garbled: bool) -> Option<Problem> {
        let Options { port, baud, iscan, .. } = &self.decoder.options;
        let (expected, otherwise) = match iscan {
            Some(_) => {
                ("ISCAN frames", "choose binary output on the tracker, and check words, x and y")
            }
            None => ("lines of the form G,TIME,X,Y", "for an ISCAN, add ,protocol=iscan"),
        };
        Some(if self.decoder.off_scale {
            let remedy =
                "State the values at the screen's edges, as in serial:PORT,size=1920x1080.";
            Problem::new(
                ProblemKind::Garbled,
                format!("{port} sends points far off the screen"),
                remedy,
            )
        } else if garbled || self.decoder.unexplained {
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
        if let Some(iscan) = self.decoder.options.iscan {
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
