//! The columns of any table with a time, an x and a y.

use tacit_files::Header;

use super::layout::{Eye, Eyes, Layout, Validity, find_with_unit};
use super::units::Axes;
use super::{Format, Options, TimeUnit, Units};

const TIMES: [&str; 11] = [
    "t",
    "time",
    "timestamp",
    "ts",
    "gazetimestamp",
    "gazetime",
    "sampletime",
    "recordingtimestamp",
    "timestamps",
    "elapsed",
    "",
];
/// `#` stands for the axis, and `@` for the eye.
const POSITIONS: [&str; 17] = [
    "@#",
    "#@",
    "@gaze#",
    "gaze@#",
    "gaze#@",
    "@gazepoint#",
    "gazepoint@#",
    "gazepoint#@",
    "@#pos",
    "@pos#",
    "@#position",
    "@position#",
    "@#coordinate",
    "@eye#",
    "@screen#",
    "@por#",
    "@#gaze",
];
const RECORDINGS: [&[&str]; 2] = [
    &["participant", "participant_id", "participant_name", "subject", "subject_id"],
    &["recording", "recording_id", "recording_name"],
];

pub(super) fn recognise(header: &Header, options: &Options) -> Option<Layout> {
    let (time, time_unit) = time(header, options)?;
    let (eyes, units) = match eye(header, options, &[""]) {
        Some((eye, units)) => {
            let valid = header.find(&["valid", "is_valid"]);
            (Eyes::One(eye.valid_by(valid, Validity::Flag)), units)
        }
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
            .any(|side| position(header, named, axis, &[side]).is_some())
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
    let (column, unit) = find_with_unit(header, &TIMES, TimeUnit::named)?;
    let name = header.names()[column].to_lowercase();
    // These end in an s that is not a unit.
    let unit = unit.filter(|_| !["ts", "times", "timestamps"].contains(&name.as_str()));
    (!header.keys()[column].is_empty()).then_some((column, unit))
}

fn eye(header: &Header, options: &Options, sides: &[&str]) -> Option<(Eye, Option<Units>)> {
    let (x, units) = position(header, &options.x_column, "x", sides)?;
    let (y, _) = position(header, &options.y_column, "y", sides)?;
    Some((Eye { x, y: Some(y), validity: Vec::new() }, units))
}

fn position(
    header: &Header,
    name: &Option<String>,
    axis: &str,
    sides: &[&str],
) -> Option<(usize, Option<Units>)> {
    if let Some(name) = name {
        return named(header, name, Units::named);
    }
    let spelled =
        |side: &&str| POSITIONS.map(|pattern| pattern.replace('#', axis).replace('@', side));
    find_with_unit(header, &sides.iter().flat_map(spelled).collect::<Vec<_>>(), Units::named)
}
