//! The columns of any table with a time, an x and a y.

use tacit_files::Header;

use super::layout::{Eye, Eyes, Layout, Validity, find_with_unit, unit_after};
use super::units::Axes;
use super::{Format, Options, TimeUnit, Units};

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
const RECORDINGS: [&[&str]; 2] = [
    &["participant", "participant_id", "participant_name", "subject", "subject_id"],
    &["recording", "recording_id", "recording_name"],
];

pub(super) fn recognise(header: &Header, options: &Options) -> Option<Layout> {
    let (time, time_unit) = time(header, options)?;
    let (eyes, units) = match eye(header, options, &[""]) {
        Some((eye, units)) => (Eyes::One(eye), units),
        None if options.x_column.is_some() || options.y_column.is_some() => return None,
        None => {
            let [left, right] =
                [["left", "l"], ["right", "r"]].map(|side| eye(header, options, &side));
            let units = left.as_ref().or(right.as_ref())?.1;
            (Eyes::either(left.map(|(eye, _)| eye), right.map(|(eye, _)| eye))?, units)
        }
    };
    let mut layout = Layout::new(Format::Table, time, time_unit, eyes, units.map(Axes::of));
    layout.names = RECORDINGS.iter().filter_map(|names| header.find(names)).collect();
    Some(layout)
}

/// What a header lacks to be a plain table.
pub(super) fn missing(header: &Header, options: &Options) -> Vec<&'static str> {
    let on = |axis, named| {
        ["", "left", "l", "right", "r"]
            .iter()
            .any(|side| !positions(header, named, axis, &[side]).is_empty())
    };
    let found = [
        ("time", time(header, options).is_some()),
        ("x", on("x", &options.x_column)),
        ("y", on("y", &options.y_column)),
    ];
    found.into_iter().filter(|(_, found)| !found).map(|(name, _)| name).collect()
}

/// A column that the user has named, and the unit that its name ends in.
pub(super) fn named<U>(
    header: &Header,
    name: &str,
    unit_named: impl Fn(&str) -> Option<U>,
) -> Option<(usize, Option<U>)> {
    let column = header.find(&[name])?;
    let mut words = header.names()[column].rsplit(|c: char| !c.is_alphanumeric());
    Some((column, words.find(|word| !word.is_empty()).and_then(unit_named)))
}

fn time(header: &Header, options: &Options) -> Option<(usize, Option<TimeUnit>)> {
    if let Some(name) = &options.time_column {
        return named(header, name, TimeUnit::named);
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
    let column = |word: &str| {
        let spellings = |side| [format!("{side}{word}"), format!("{word}{side}")];
        sides.iter().chain(&[""]).flat_map(spellings).find_map(|name| header.find(&[&name]))
    };
    let eye = Eye { x, y: Some(y), validity: Vec::new() };
    let eye = match column("valid").or_else(|| column("isvalid")) {
        None => eye.valid_by(column("validity"), Validity::FlagOrCode),
        flag => eye.valid_by(flag, Validity::Flag),
    };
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
        return named(header, name, Units::named).into_iter().collect();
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
        let rest = order.iter().try_fold(key, |rest, &word| rest.strip_prefix(word))?;
        unit_after(rest, Units::named)
    })
}
