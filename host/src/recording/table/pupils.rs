//! The columns that give the size of the pupils.

use tacit_files::{Header, Row, TextError};

use super::columns::{find_named, find_with_unit};
use crate::recording::units::mean_of_pupils;
use crate::recording::{Format, Units};

/// Column keys, best first, with `@` for the side. Each may be followed by a unit.
const SIZES: &[&str] = &[
    "pupildiameter@",
    "@pupildiameter",
    "diameterpupil@",
    "@mappeddiameter",
    "@pupildm",
    "@pmm",
    "pupilsize@",
    "@pupilsize",
    "pupil@diameter",
    "pupil@size",
    "pupil@",
    "@pupil",
    "pupilarea@",
    "@pupilarea",
    "pupilsize@x",
    "@diax",
    "@psize",
    "@pd",
];
const LOSS_MARKS: [f64; 2] = [9_999.0, 99_999.0];
const SIDES: [[&str; 3]; 2] = [["left", "l", "lefteye"], ["right", "r", "righteye"]];
const BOTH: [&str; 3] = ["", "average", "mean"];

#[derive(Clone, Debug, Default)]
pub struct Pupils {
    /// For each eye, its size and any column that is 0 while that is not measured.
    eyes: Vec<(usize, Option<usize>)>,
    pub unit: Option<&'static str>,
}

impl Pupils {
    pub fn named(header: &Header, name: &str) -> Option<Self> {
        let (column, unit) = find_named(header, name, unit_named)?;
        Some(Self { eyes: vec![(column, None)], unit })
    }

    /// Both eyes come from columns of one kind, so that their mean has a unit.
    pub fn find(header: &Header, format: Format) -> Self {
        let of_kind = |size: &&str| {
            let eye = |sides: &[&str]| eye(header, size, sides);
            let mut found: Vec<_> = SIDES.iter().filter_map(|sides| eye(sides)).collect();
            // Without a side, `pd` could be anything.
            if found.is_empty() && *size != "@pd" {
                found.extend(eye(&BOTH));
            }
            let unit = found.first()?.1.or_else(|| usual_unit(size, format));
            Some(Self { eyes: found.into_iter().map(|(eye, _)| eye).collect(), unit })
        };
        SIZES.iter().find_map(of_kind).unwrap_or_default()
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.eyes.iter().map(|&(size, _)| size)
    }

    /// 0 if neither was measured.
    #[inline]
    pub fn read(&self, row: Row) -> Result<f64, TextError> {
        self.eyes.iter().try_fold(0.0, |other, &(size, valid)| {
            let is_invalid = valid.is_some_and(|valid| {
                let cell = row.bytes(valid);
                cell.eq_ignore_ascii_case(b"false") || tacit_files::parse_number(cell) == Some(0.0)
            });
            let size = if is_invalid { None } else { row.number(size)? };
            Ok(mean_of_pupils(other, size.filter(|it| !LOSS_MARKS.contains(it)).unwrap_or(0.0)))
        })
    }
}

type Eye = ((usize, Option<usize>), Option<&'static str>);

fn eye(header: &Header, size: &str, sides: &[&str]) -> Option<Eye> {
    sides.iter().find_map(|side| {
        let (column, unit) = find_with_unit(header, &[size.replace('@', side)], unit_named)?;
        let flags = match size {
            "@pmm" => &["@pmmv"][..],
            "@pd" => &["@pv"],
            _ => &["@pupilvalidity", "pupilvalidity@", "@pupilvalid", "@valid", "valid@"],
        };
        let valid = flags.iter().find_map(|flag| header.find(&[&flag.replace('@', side)]));
        Some(((column, valid), unit))
    })
}

fn unit_named(name: &str) -> Option<&'static str> {
    Units::named(name)
        .filter(|unit| matches!(unit, Units::Millimetres | Units::Pixels))
        .map(Units::name)
}

fn usual_unit(size: &str, format: Format) -> Option<&'static str> {
    match format {
        _ if size == "@pmm" => Some("mm"),
        Format::Gazepoint => Some("px"),
        Format::TobiiProLab | Format::TobiiStudio | Format::TobiiSdk => Some("mm"),
        Format::PyGaze | Format::EPrime => Some("mm"),
        _ => None,
    }
}
