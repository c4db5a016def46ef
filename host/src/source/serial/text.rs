//! The text line for home-made trackers: `G,TIME,X,Y`, then an optional checksum `*HH`.

#[derive(Debug, PartialEq)]
pub enum Line {
    Gaze { time_us: Option<i64>, position: Option<[f64; 2]> },
    Comment,
}

/// `None` if the line is damaged.
pub fn parse(line: &[u8]) -> Option<Line> {
    if line.starts_with(b"#") {
        return Some(Line::Comment);
    }
    // The marker tells a whole line from the tail of one, and finds a line after noise.
    let marker = line.iter().rposition(|byte| byte.eq_ignore_ascii_case(&b'G'))?;
    let mut text = str::from_utf8(&line[marker..]).ok()?.trim_end();
    if let Some((body, stated)) = text.split_once('*') {
        let sum = body.bytes().fold(0, |sum, byte| sum ^ byte);
        text = (u8::from_str_radix(stated, 16) == Ok(sum)).then_some(body)?;
    }
    let mut fields = text[1..].trim_start().strip_prefix(',')?.split(',').map(str::trim);
    let [time, x, y] = [(); 3].map(|()| match fields.next()? {
        "" => Some(f64::NAN),
        number => number.parse::<f64>().ok().filter(|number| !number.is_infinite()),
    });
    let (time, x, y) = (time?, x?, y?);
    fields.next().is_none().then(|| Line::Gaze {
        time_us: time.is_finite().then(|| (time * 1e3).round() as i64),
        position: (x.is_finite() && y.is_finite()).then_some([x, y]),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_documented_form_is_read() {
        let gaze = |time_us, position| Some(Line::Gaze { time_us, position });
        let whole = || gaze(Some(1_500_500), Some([0.25, 0.75]));
        assert_eq!(parse(b"G,1500.5,0.25,0.75"), whole());
        assert_eq!(parse(b"\xff\x00G,9,0g , 1500.5 , .25, 7.5e-1 "), whole());
        assert_eq!(parse(b"G,1500.5,0.25,0.75*71"), whole());
        assert_eq!(parse(b"G,,0.25,0.75"), gaze(None, Some([0.25, 0.75])));
        assert_eq!(parse(b"G,2,,"), gaze(Some(2000), None));
        assert_eq!(parse(b"G,2,nan,NaN"), gaze(Some(2000), None));
        assert_eq!(parse(b"# Going to start"), Some(Line::Comment));
        for damaged in ["5,0.25,0.75", "G,2,0.25", "G,2,0,25,0,75", "G,2,inf,1", "G,2,0.2x,1", "G"]
        {
            assert_eq!(parse(damaged.as_bytes()), None, "{damaged}");
        }
    }

    proptest! {
        #![proptest_config(crate::test_support::seeded(512))]

        #[test]
        fn the_checksum_catches_any_changed_byte(at in 0..18_usize, change in 1..=255_u8) {
            let mut line = *b"G,1500.5,0.25,0.75*71";
            line[at] ^= change;
            prop_assert!(matches!(parse(&line), None | Some(Line::Comment)));
        }
    }
}
