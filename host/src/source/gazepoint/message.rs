//! One line of Gazepoint's Open Gaze protocol.
//!
//! It looks like XML, but the server is known to leave out the spaces between attributes, so it
//! is scanned leniently.

use tacit_core::gaze::Point;

pub struct Message<'a> {
    pub tag: &'a str,
    attributes: &'a str,
}

impl<'a> Message<'a> {
    /// The message that ends this line. Noise before it is skipped.
    pub fn parse(line: &'a str) -> Option<Self> {
        let inside = line.trim_end().strip_suffix("/>")?;
        let starts = inside.rmatch_indices('<').map(|(at, _)| &inside[at + 1..]);
        let mut messages = starts.filter_map(|start| start.split_at_checked(start.find(' ')?));
        let (tag, attributes) =
            messages.find(|(tag, _)| ["REC", "ACK", "NACK", "CAL"].contains(tag))?;
        Some(Self { tag, attributes })
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        let mut pieces = self.attributes.split('"');
        loop {
            let (key, value) = (pieces.next()?, pieces.next()?);
            if key.trim_matches([' ', '\t', '=']) == name {
                return Some(value.trim());
            }
        }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        // Windows may have written it with a decimal comma.
        tacit_files::parse_number(self.text(name)?.as_bytes())
    }

    /// The time in microseconds and the gaze of a record, unless it is damaged.
    pub fn reading(&self) -> Option<(Option<i64>, Option<Point>)> {
        // An invalid record still has plausible numbers: only the flag tells.
        let point = match self.text("BPOGV")? {
            "1" => Point::from_fractions(self.number("BPOGX")?, self.number("BPOGY")?),
            "0" => None,
            _ => return None,
        };
        Some((self.number("TIME").map(|seconds| (seconds * 1e6).round() as i64), point))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn reading(line: &str) -> Option<(Option<i64>, Option<Point>)> {
        Message::parse(line)?.reading()
    }

    #[test]
    fn records_read_the_same_however_they_are_written() {
        for line in [
            r#"<REC CNT="7" TIME="12.5" BPOGX="0.25" BPOGY="-0.5" BPOGV="1" />"#,
            r#"<REC TIME_TICK="9"TIME="12,5"BPOGV="1"BPOGX="0,25"BPOGY="-0,5"/> "#,
            r#"<REC BPOGX="0.<REC USER="<b BPOGV=" TIME="12.5" BPOGX=".25" BPOGY="-.5" BPOGV="1" />"#,
        ] {
            assert_eq!(reading(line), Some((Some(12_500_000), Point::from_fractions(0.25, -0.5))));
        }
        assert_eq!(reading(r#"<REC BPOGX="0.5" BPOGY="0.5" BPOGV="0" />"#), Some((None, None)));
        assert_eq!(reading(r#"<REC BPOGX="nan" BPOGY="0.5" BPOGV="1" />"#), None);
        assert_eq!(reading(r#"<REC BPOGV="1" BPOGX="0.5" BPOGY="0.5"#), None);
    }

    proptest! {
        #![proptest_config(crate::test_support::seeded(256))]

        #[test]
        fn noise_before_a_record_does_not_change_it(noise in "[<>/ =\"RECé0-9]{0,30}") {
            let record = r#"<REC TIME="1" BPOGX="0.5" BPOGY="0.25" BPOGV="1" />"#;
            prop_assert_eq!(reading(&format!("{noise}{record}")), reading(record));
            prop_assert_eq!(reading(&noise), None);
        }
    }
}
