//! The options in a serial source's name.

use tacit_core::gaze::Point;

use super::iscan::MAX_WORDS;
use crate::source::Problem;
use crate::source::name::{bad_name, split_options};

/// A point more than this many screens away is taken for a wrong scale, or for noise.
const MAX_SCREENS_AWAY: f64 = 10.0;
const REMEDY: &str = "Write options as in serial:PORT,baud=9600. They are baud, protocol and \
                      size, and with protocol=iscan also words, x, y, start and stop.";

#[derive(Clone, Debug)]
pub struct Options {
    pub port: String,
    pub baud: u32,
    /// The values at the right and the bottom edge of the screen.
    size: [f64; 2],
    pub iscan: Option<Iscan>,
}

#[derive(Clone, Copy, Debug)]
pub struct Iscan {
    pub words: Option<usize>,
    /// The words that hold x and y, counted from 1.
    pub axes: [usize; 2],
    pub start: u8,
    pub stop: u8,
}

impl Options {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (port, options) = split_options(text);
        if let Some((_, stray)) = port.split_once(',') {
            return Err(bad_name(format!("{stray:?} is not an option of a serial port"), REMEDY));
        }
        let protocol = options.iter().rfind(|option| option.key == "protocol");
        let is_iscan = protocol.is_some_and(|option| option.value.eq_ignore_ascii_case("iscan"));
        let mut iscan = Iscan { words: None, axes: [1, 2], start: 128, stop: 129 };
        let (mut baud, mut size) = (115_200, [if is_iscan { 512.0 } else { 1.0 }; 2]);
        for option in &options {
            match option.key.as_str() {
                "baud" => baud = option.whole_number(50..=20_000_000)? as u32,
                "protocol" if is_iscan || option.value.eq_ignore_ascii_case("text") => {}
                "protocol" => return Err(option.refuse("Use text or iscan.")),
                "size" => size = option.size()?,
                "words" if is_iscan => iscan.words = Some(option.whole_number(2..=MAX_WORDS)?),
                "x" if is_iscan => iscan.axes[0] = option.whole_number(1..=MAX_WORDS)?,
                "y" if is_iscan => iscan.axes[1] = option.whole_number(1..=MAX_WORDS)?,
                "start" if is_iscan => iscan.start = option.whole_number(0..=255)? as u8,
                "stop" if is_iscan => iscan.stop = option.whole_number(0..=255)? as u8,
                _ => return Err(option.refuse(REMEDY)),
            }
        }
        if let Some(words) =
            iscan.words.filter(|&words| iscan.axes.iter().any(|&axis| axis > words))
        {
            return Err(bad_name(format!("x or y lies outside a frame of {words} words"), REMEDY));
        }
        Ok(Self { port: port.into(), baud, size, iscan: is_iscan.then_some(iscan) })
    }

    /// `None` if the values are nowhere near the screen.
    pub fn point(&self, [x, y]: [f64; 2]) -> Option<Point> {
        let (x, y) = (x / self.size[0], y / self.size[1]);
        Point::from_fractions(x, y).filter(|_| x.abs().max(y.abs()) <= MAX_SCREENS_AWAY)
    }
}
