//! The columns of any table with a time, an x and a y.

use tacit_files::Header;

use crate::recording::table::{
    Eye, Eyes, Layout, MIN_CONFIDENCE, TimeColumn, Validity, find_named, find_with_unit, unit_after,
};
use crate::recording::units::Axes;
use crate::recording::{Format, Options, TimeUnit, Units};

/// Best first. Each may be followed by a unit, and the last is a unit alone.
const TIMES: &[&str] = &[
    "t",
    "time",
    "timestamp",
    "ts",
    "gazetimestamp",
    "gazetime",
    "sampletime",
    "recordingtimestamp",
    "recordingtime",
    "timestamps",
    "devicetimestamp",
    "devicetime",
    "trackertimestamp",
    "trackertime",
    "systemtimestamp",
    "systemtime",
    "unixtimestamp",
    "unixtime",
    "elapsed",
    "elapsedtime",
    "timeelapsed",
    "datetime",
    "",
];
/// The words that go with an axis and an eye to name a position, best first. Those for gaze come
/// before a bare `x`, which beside them is the mouse or the stimulus.
const POSITIONS: &[&str] = &[
    "gaze",
    "gazepoint",
    "gazepos",
    "gazeposition",
    "gaze2d",
    "averagegaze",
    "avggaze",
    "por",
    "pointofregard",
    "",
    "pos",
    "position",
    "coordinate",
    "coord",
    "eye",
    "screen",
    "average",
    "avg",
    "raw",
    "pixel",
    "norm",
    "g",
    "p",
];
const SIDES: [[&str; 2]; 2] = [["left", "l"], ["right", "r"]];

pub fn recognise(header: &Header, options: &Options) -> Option<Layout> {
    let time = time(header, options);
    if time.is_none() && options.rate_hz.is_none() {
        return None;
    }
    let (eyes, units): (Eyes, _) = match eye(header, options, &[""]) {
        Some((eye, units)) => (eye.into(), units),
        None if options.x_column.is_some() || options.y_column.is_some() => return None,
        None => {
            let [left, right] = SIDES.map(|side| eye(header, options, &side));
            let units = left.as_ref().or(right.as_ref())?.1;
            (Eyes::either(left.map(|(eye, _)| eye), right.map(|(eye, _)| eye))?, units)
        }
    };
    let layout = Layout::new(Format::Table, time, eyes, units);
    Some(Layout { has_loss_marks: true, ..layout })
}

/// An export, read by the position that the user has named. It keeps its clock and its kinds of
/// row, and the validity and axes of the position if that is one of its own.
pub fn with_named_position(export: Layout, header: &Header, options: &Options) -> Option<Layout> {
    let (named, units) = eye(header, options, &[""])?;
    Some(match export.eyes.0.iter().find(|own| (own.x, own.y) == (named.x, named.y)) {
        Some(own) => Layout { eyes: own.clone().into(), ..export },
        None => {
            let (eyes, axes) = (named.into(), units.map(Axes::of));
            Layout { eyes, axes, has_loss_marks: true, note: None, ..export }
        }
    })
}

/// What a header lacks to be a plain table.
pub fn missing(header: &Header, options: &Options) -> Vec<&'static str> {
    let on = |axis, named| {
        ["", "left", "l", "right", "r"]
            .iter()
            .any(|side| !positions(header, named, axis, &[side]).is_empty())
    };
    let found = [
        ("time", time(header, options).is_some() || options.rate_hz.is_some()),
        ("x", on("x", &options.x_column)),
        ("y", on("y", &options.y_column)),
    ];
    found.into_iter().filter(|(_, found)| !found).map(|(name, _)| name).collect()
}

fn time(header: &Header, options: &Options) -> Option<TimeColumn> {
    if let Some(name) = &options.time_column {
        return find_named(header, name, TimeUnit::named);
    }
    let (column, unit) = find_with_unit(header, TIMES, TimeUnit::named)?;
    let name = header.names()[column].to_lowercase();
    // These end in an s that is not a unit.
    let unit = unit.filter(|_| !["ts", "times", "timestamps"].contains(&name.as_str()));
    (!header.keys()[column].is_empty()).then_some((column, unit))
}

fn eye(header: &Header, options: &Options, sides: &[&str]) -> Option<(Eye, Option<Units>)> {
    let &(x, units) = positions(header, &options.x_column, "x", sides).first()?;
    let ys = positions(header, &options.y_column, "y", sides);
    // A file may give its positions in several units.
    let &(y, _) = ys.iter().find(|(_, other)| *other == units).or(ys.first())?;
    // The name of a column that the user has chosen may say which eye it is.
    let key = &header.keys()[x];
    let sides = SIDES.iter().find(|side| key.contains(side[0])).map_or(sides, |side| side);
    let column = |words: &[&str]| {
        let spellings = |side| {
            words.iter().flat_map(move |word| [format!("{side}{word}"), format!("{word}{side}")])
        };
        sides.iter().chain(&[""]).flat_map(spellings).find_map(|name| header.find(&[&name]))
    };
    let of_gazepoint = key.strip_suffix("pogx").and_then(|it| header.find(&[&format!("{it}pogv")]));
    let eye = match of_gazepoint.or_else(|| column(&["valid", "is_valid", "gaze_valid"])) {
        None => Eye::new(x, Some(y)).valid_by(column(&["validity"]), Validity::BitOrCode),
        flag => Eye::new(x, Some(y)).valid_by(flag, Validity::Flag),
    };
    let confidence = column(&["confidence", "conf", "gaze_confidence"]);
    let eye = eye
        .valid_by(confidence, Validity::Confidence(MIN_CONFIDENCE))
        .valid_by(
            column(&["blink", "is_blink", "in_blink", "blinking", "is_blinking"]),
            Validity::Blink,
        )
        .valid_by(column(&["blink_id"]), Validity::BlinkId);
    Some((eye, units))
}

/// The columns that could hold one axis of one eye, best first, each with its unit.
fn positions(
    header: &Header,
    name: &Option<String>,
    axis: &str,
    sides: &[&str],
) -> Vec<(usize, Option<Units>)> {
    if let Some(name) = name {
        return find_named(header, name, Units::named).into_iter().collect();
    }
    let rank = |(column, key): (usize, &String)| {
        POSITIONS.iter().enumerate().find_map(|(rank, word)| {
            let unit = sides.iter().find_map(|side| unit_of_position(key, [axis, word, side]))?;
            Some((rank, column, unit.or_else(|| Units::named(word))))
        })
    };
    let keys = header.keys().iter().enumerate().filter(|(_, key)| key.contains(axis));
    let mut found: Vec<_> = keys.filter_map(rank).collect();
    found.sort_by_key(|&(rank, ..)| rank);
    found.into_iter().map(|(_, column, unit)| (column, unit)).collect()
}

/// If `key` is these words in any order and then perhaps a unit, that unit.
fn unit_of_position(key: &str, [a, b, c]: [&str; 3]) -> Option<Option<Units>> {
    [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]].iter().find_map(|order| {
        // `xpl` is a position, but `p_rx` is how a face tracker names the head's rotation.
        if b.len() == 1 && c.len() == 1 && *order == [b, c, a] {
            return None;
        }
        let rest = order.iter().try_fold(key, |rest, &word| rest.strip_prefix(word))?;
        unit_after(rest, Units::named)
    })
}
