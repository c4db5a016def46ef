//! The options in a source's name, as in `serial:COM3,baud=9600`.

use std::ops::RangeInclusive;

use super::{Problem, ProblemKind};

pub fn bad_name(message: String, remedy: impl Into<String>) -> Problem {
    Problem::new(ProblemKind::BadName, message, remedy)
}

/// One `key=value` after a comma.
pub struct NameOption<'a> {
    pub key: String,
    pub value: &'a str,
}

/// Splits `PLACE,key=value,...`. Options are taken from the end, so the place may hold commas.
pub fn split_options(mut text: &str) -> (&str, Vec<NameOption<'_>>) {
    let mut options = Vec::new();
    while let Some((place, option)) = text.rsplit_once(',')
        && let Some((key, value)) = option.trim().split_once('=')
        && key.bytes().all(|letter| letter.is_ascii_alphabetic())
    {
        options.push(NameOption { key: key.to_ascii_lowercase(), value });
        text = place;
    }
    options.reverse();
    (text, options)
}

impl NameOption<'_> {
    pub fn refuse(&self, remedy: impl Into<String>) -> Problem {
        bad_name(format!("the source's option {}={} is not valid", self.key, self.value), remedy)
    }

    /// A width and a height.
    pub fn size(&self) -> Result<[f64; 2], Problem> {
        let side = |text: &str| text.parse().ok().filter(|side| (1e-3..=1e9).contains(side));
        let sides = self.value.split_once(['x', 'X']);
        let size = sides.and_then(|(width, height)| Some([side(width)?, side(height)?]));
        size.ok_or_else(|| self.refuse("Give WIDTHxHEIGHT, such as 1920x1080."))
    }

    pub fn whole_number(&self, range: RangeInclusive<usize>) -> Result<usize, Problem> {
        self.value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.refuse(format!("Give a whole number from {} to {}.", range.start(), range.end()))
        })
    }
}
