//! Finds the games in a file: one, one a line, one after another, or a JSON list of them.

use serde_json::Value;

use super::read::without_position;
use super::{Record, RecordError};

/// About 300,000 games.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// A game takes about 3 KB.
const MAX_GAME_BYTES: usize = 1 << 20;

/// Between games, a line that starts like this is a comment or a Markdown fence.
const REMARKS: [&str; 3] = ["//", "#", "```"];

/// A game of a file, or what stands in its place.
#[derive(Debug)]
pub struct Entry {
    /// Counting from 1.
    pub number: usize,
    /// The line on which it starts, counting from 1.
    pub line: usize,
    pub record: Result<Record, RecordError>,
}

/// Reads every game of `text`. After broken JSON it goes on from the next line that can start one.
pub fn games_in(text: &str) -> impl Iterator<Item = Entry> + '_ {
    let mut cursor = Cursor { rest: text, line: 1, indent: 0 };
    (1..).map_while(move |number| {
        cursor.skip_separators();
        let line = cursor.line;
        Some(Entry { number, line, record: cursor.game()? })
    })
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
    /// What comes before the game on its line.
    indent: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_separators(&mut self) {
        let between = |c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']' | '\u{feff}');
        loop {
            let skipped = self.take(self.rest.len() - self.rest.trim_start_matches(between).len());
            self.indent = skipped.rsplit('\n').next().map_or(0, str::len);
            if !REMARKS.iter().any(|start| self.rest.starts_with(start)) {
                return;
            }
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn game(&mut self) -> Option<Result<Record, RecordError>> {
        if self.rest.is_empty() {
            return None;
        }
        let error = match self.length_of_game() {
            Ok(len) => return Some(Record::from_json(self.take(len))),
            Err(error) => error,
        };
        self.take(self.next_start());
        Some(Err(error))
    }

    fn length_of_game(&self) -> Result<usize, RecordError> {
        if !self.rest.starts_with('{') {
            let start: String = self.rest.chars().take(20).take_while(|&c| c != '\n').collect();
            return Err(RecordError::Shape(format!("a game starts with `{{`, not {start:?}")));
        }
        let within = &self.rest[..self.rest.floor_char_boundary(MAX_GAME_BYTES)];
        // `Value` limits nesting, without which many unclosed games would take quadratic time.
        let mut values = serde_json::Deserializer::from_str(within).into_iter::<Value>();
        let Some(Err(error)) = values.next() else { return Ok(values.byte_offset()) };
        let own_lines = self.rest[..self.next_start()].lines().count();
        Err(if error.is_eof() && within.len() < self.rest.len() {
            RecordError::TooLarge(MAX_GAME_BYTES)
        } else if error.is_eof() || error.line() > own_lines {
            RecordError::Syntax("the game is cut short".into())
        } else {
            let (cause, line) = (without_position(&error), self.line + error.line() - 1);
            RecordError::Syntax(format!("{cause} at line {line}, column {}", error.column()))
        })
    }

    /// The offset of the next line that opens an object, and is indented no more than this game.
    fn next_start(&self) -> usize {
        let opens = |&at: &usize| {
            self.rest[at..].bytes().take(self.indent + 1).find(|&b| b != b' ' && b != b'\t')
                == Some(b'{')
        };
        let mut lines = self.rest.match_indices('\n').map(|(at, _)| at + 1);
        lines.find(opens).unwrap_or(self.rest.len())
    }
}
