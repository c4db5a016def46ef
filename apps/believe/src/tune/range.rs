//! The values that one parameter may take.

use std::str::FromStr;

/// Names that the command's own placeholders have.
pub(super) const RESERVED: [&str; 3] = ["out", "seed", "params"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spacing {
    Even,
    Logarithmic,
    Whole,
}

/// A parameter of the tuned program: `NAME=LOW..HIGH`, then perhaps `:log` or `:int`, then
/// perhaps `@START`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub name: String,
    low: f64,
    high: f64,
    spacing: Spacing,
    start: Option<f64>,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape =
            || format!("{text:?} is not NAME=LOW..HIGH[:log|:int][@START], such as delay=0..0.5");
        let number = |text: &str| {
            text.trim().parse().ok().filter(|n: &f64| n.abs() <= 1e15).ok_or_else(shape)
        };
        let (name, rest) = text.split_once('=').ok_or_else(shape)?;
        let (rest, start) =
            rest.split_once('@').map_or((rest, None), |(rest, start)| (rest, Some(start)));
        let (span, spacing) = match rest.split_once(':') {
            None => (rest, Spacing::Even),
            Some((span, "log")) => (span, Spacing::Logarithmic),
            Some((span, "int")) => (span, Spacing::Whole),
            Some(_) => return Err(shape()),
        };
        let (low, high) = span.split_once("..").ok_or_else(shape)?;
        let (low, high, start) = (number(low)?, number(high)?, start.map(number).transpose()?);
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        if !is_word || RESERVED.contains(&name) {
            Err(format!(
                "{name:?} cannot name a parameter; use a word other than out, seed and params"
            ))
        } else if low >= high {
            Err(format!("the range of {name} must run from low to high"))
        } else if spacing == Spacing::Logarithmic && low < 1e-15 {
            Err(format!("the range of {name} must be above 0 to be :log"))
        } else if spacing == Spacing::Whole && (low.fract() != 0.0 || high.fract() != 0.0) {
            Err(format!("the range of {name} must have whole ends to be :int"))
        } else {
            Ok(Self { name: name.into(), low, high, spacing, start })
        }
    }
}

impl Range {
    /// The value of the first trial, which may lie outside the range.
    pub(super) fn start(&self) -> f64 {
        self.start.unwrap_or_else(|| self.at(0.5))
    }

    /// The value that is `part` of the way along, to a ten-thousandth of the range or better.
    pub(super) fn at(&self, part: f64) -> f64 {
        let span = self.high - self.low;
        let (value, size) = match self.spacing {
            Spacing::Whole => return (self.low + part * (span + 1.0)).floor().min(self.high),
            Spacing::Even => (self.low + part * span, span),
            Spacing::Logarithmic => {
                let value = self.low * (self.high / self.low).powf(part);
                (value, value.min(span))
            }
        };
        let decimals = (4.0 - size.log10().floor()).clamp(0.0, 40.0) as usize;
        format!("{value:.decimals$}").parse().unwrap_or(value).clamp(self.low, self.high)
    }

    /// How far along the start is.
    pub(super) fn start_part(&self) -> f64 {
        let start = self.start().clamp(self.low, self.high);
        match self.spacing {
            Spacing::Even => (start - self.low) / (self.high - self.low),
            Spacing::Whole => (start + 0.5 - self.low) / (self.high + 1.0 - self.low),
            Spacing::Logarithmic => (start / self.low).ln() / (self.high / self.low).ln(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spacing_spans_its_range() {
        let along =
            |text: &str| [0.0, 0.5, 1.0].map(|part| text.parse::<Range>().unwrap().at(part));
        assert_eq!(along("a=-1..2"), [-1.0, 0.5, 2.0]);
        assert_eq!(along("a=0.01..100:log@5"), [0.01, 1.0, 100.0]);
        assert_eq!(along("a=1..3:int"), [1.0, 2.0, 3.0]);
    }

    #[test]
    fn a_range_that_cannot_be_searched_is_refused() {
        for bad in
            ["a", "a=1", "a=2..1", "a=0..1:log", "a=0..inf", "a=0..1.5:int", "out=0..1", "=0..1"]
        {
            assert!(bad.parse::<Range>().is_err(), "{bad}");
        }
    }
}
