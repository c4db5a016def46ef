//! Tacit's own CSV: a line that gives its kind, version and screen, and then a plain table.

use std::borrow::Cow;

use tacit_files::{Lines, TextError, excerpt};

use crate::recording::Geometry;
use crate::recording::geometry::parse_size;

pub const KIND: &str = "tacit-gaze";
/// Version 2 adds the columns `trial`, `stimulus` and `segment`.
pub const VERSION: u32 = 2;
const LINES_SEARCHED: usize = 2;

/// The screen in the first line, if the file is Tacit's.
pub fn read_first_line(lines: &mut Lines) -> Result<Option<Geometry>, TextError> {
    let head = lines.peek()?.split(|byte| matches!(byte, b'\n' | b'\r'));
    // A spreadsheet that saves the file again may quote this line, split it, pad it, or put
    // another above it.
    let is_gap = |c: char| c.is_whitespace() || "#\",;|".contains(c);
    let mut head =
        head.filter(|line| !line.is_empty()).take(LINES_SEARCHED).map(String::from_utf8_lossy);
    let own = |line: Cow<str>| Some(line.trim_start_matches(is_gap).strip_prefix(KIND)?.to_owned());
    let Some(line) =
        head.find_map(|line| own(line).filter(|rest| rest.chars().next().is_none_or(is_gap)))
    else {
        return Ok(None);
    };
    let fields = line.split(is_gap).filter(|word| !word.is_empty());
    let error = |problem: String| TextError::new(lines.path(), Some(1), problem);
    let (mut version, mut geometry) = (None, Geometry::default());
    for field in fields {
        let (key, value) = field.split_once('=').unwrap_or((field, ""));
        let damaged = || error(format!("{} is damaged; correct it", excerpt(field.as_bytes())));
        match key {
            "version" => version = Some(value.parse::<u32>().map_err(|_| damaged())?),
            "screen_px" => geometry.size_px = Some(parse_size(value).ok_or_else(damaged)?),
            "screen_mm" => geometry.size_mm = Some(parse_size(value).ok_or_else(damaged)?),
            "distance_mm" => geometry.distance_mm = Some(value.parse().map_err(|_| damaged())?),
            _ => {}
        }
    }
    match version {
        Some(1..=VERSION) => Ok(Some(geometry)),
        Some(newer @ 1..) => Err(error(format!(
            "format version {newer} is newer than this release reads ({VERSION}); upgrade Tacit"
        ))),
        _ => Err(error(format!(
            "the format version is missing; the line should start `# {KIND} version=1`"
        ))),
    }
}
