//! Gazepoint trackers, through the TCP server in Gazepoint Control.

mod listener;
mod message;

use std::io::{self, Read, Write};
use std::net::{Ipv6Addr, TcpStream, ToSocketAddrs};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::driver::{Connection, Driver, READ_TIMEOUT, is_idle};
use super::name::bad_name;
use super::queue::Queue;
use super::{Device, Problem, ProblemKind};
pub use listener::Listener;
use listener::WRONG_PORT_REMEDY;

const DEFAULT_PORT: u16 = 4242;
const ANSWER_TIME: Duration = Duration::from_secs(2);
const QUESTIONS: &str =
    "<GET ID=\"PRODUCT_ID\" />\r\n<GET ID=\"SERIAL_ID\" />\r\n<GET ID=\"SCREEN_SIZE\" />\r\n";
const START: &str = "<SET ID=\"ENABLE_SEND_TIME\" STATE=\"1\" />\r\n\
                     <SET ID=\"ENABLE_SEND_POG_BEST\" STATE=\"1\" />\r\n\
                     <SET ID=\"ENABLE_SEND_DATA\" STATE=\"1\" />\r\n";
const STOP: &str = "<SET ID=\"ENABLE_SEND_DATA\" STATE=\"0\" />\r\n";

pub struct Gazepoint {
    /// With its port.
    address: String,
}

impl Gazepoint {
    pub fn new(host: &str) -> Result<Self, Problem> {
        let address = if host.parse::<Ipv6Addr>().is_ok() {
            format!("[{host}]:{DEFAULT_PORT}")
        } else if host.ends_with(']') || !host.contains(':') {
            format!("{host}:{DEFAULT_PORT}")
        } else {
            host.into()
        };
        match address.rsplit_once(':').map(|(name, port)| (name, port.parse::<u16>())) {
            Some((name, Ok(1..))) if !name.is_empty() && !name.contains(['/', ' ', ',']) => {
                Ok(Self { address })
            }
            _ => Err(bad_name(
                format!("{host:?} is not the address of a Gazepoint server"),
                "Give HOST or HOST:PORT, such as 127.0.0.1:4242.",
            )),
        }
    }

    fn dial(&self, start: bool) -> Result<Stream, Problem> {
        let attempt = || {
            let mut socket = Err(io::ErrorKind::NotFound.into());
            for address in self.address.to_socket_addrs()? {
                socket = socket.or_else(|_| TcpStream::connect_timeout(&address, ANSWER_TIME));
            }
            let mut socket = socket?;
            socket.set_nodelay(true)?;
            socket.set_read_timeout(Some(READ_TIMEOUT))?;
            socket.set_write_timeout(Some(ANSWER_TIME))?;
            socket.write_all([QUESTIONS, if start { START } else { "" }].concat().as_bytes())?;
            Ok(socket)
        };
        let socket = attempt().map_err(|error: io::Error| {
            let message = format!("no Gazepoint server answers at {}: {error}", self.address);
            let remedy = "Start Gazepoint Control; if it runs elsewhere, use gazepoint:HOST:PORT.";
            Problem::new(ProblemKind::NotFound, message, remedy)
        })?;
        Ok(Stream { socket, listener: Listener::new(&self.address), started: start })
    }
}

impl Driver for Gazepoint {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        let (mut stream, asked, unused) = (self.dial(false)?, Instant::now(), Queue::new(1));
        while stream.listener.answers < QUESTIONS.lines().count() && asked.elapsed() < ANSWER_TIME {
            if stream.read(&unused).is_err() {
                break;
            }
        }
        if stream.listener.answers == 0 {
            Err(stream.wrong_protocol())
        } else {
            Ok(vec![stream.listener.device.clone()])
        }
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let stream = self.dial(true)?;
        queue.describe(stream.listener.device.clone());
        Ok(Box::new(stream))
    }
}

struct Stream {
    socket: TcpStream,
    listener: Listener,
    started: bool,
}

impl Stream {
    fn wrong_protocol(&self) -> Problem {
        let message =
            format!("the program at {} does not speak Gazepoint's protocol", self.listener.address);
        Problem::new(ProblemKind::Garbled, message, WRONG_PORT_REMEDY)
    }

    fn lost(&self, cause: impl std::fmt::Display) -> Problem {
        let message = format!("lost the Gazepoint server at {}: {cause}", self.listener.address);
        Problem::new(ProblemKind::Lost, message, "Check that Gazepoint Control still runs.")
    }
}

impl Connection for Stream {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        let mut buffer = [0; 8192];
        let count = match self.socket.read(&mut buffer) {
            Ok(0) => return Err(self.lost("it closed the connection")),
            Ok(count) => count,
            Err(error) if is_idle(&error) => 0,
            Err(error) => return Err(self.lost(error)),
        };
        self.listener.feed(&buffer[..count], queue);
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, garbled: bool) -> Option<Problem> {
        let message = format!("the Gazepoint server at {} sends no gaze", self.listener.address);
        let remedy =
            "Check that the tracker is plugged in and that Gazepoint Control shows the eyes.";
        Some(if garbled {
            self.wrong_protocol()
        } else {
            Problem::new(ProblemKind::Silent, message, remedy)
        })
    }

    fn reopens_after_silence(&self) -> bool {
        true
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.started {
            // If this fails the connection has gone, which stops the stream too.
            let _ = self.socket.write_all(STOP.as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_port_is_added_and_a_wrong_address_refused() {
        let address = |host| Gazepoint::new(host).map(|driver| driver.address).ok();
        for (host, full) in
            [("pc", "pc:4242"), ("pc:9", "pc:9"), ("::1", "[::1]:4242"), ("[::1]", "[::1]:4242")]
        {
            assert_eq!(address(host).as_deref(), Some(full));
        }
        for host in ["", ":9", "pc:0", "pc:99999", "pc:x", "http://pc:9"] {
            assert_eq!(address(host), None);
        }
    }
}
