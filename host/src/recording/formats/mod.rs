//! The kinds of file, one to a module, and how each is told from the others.
//!
//! A format that is a table has a function `recognise`, which gives its columns only if the header
//! has names that no other program uses. To add one, write that function and list it in `EXPORTS`.

mod bids;
mod eprime;
mod eyelink;
mod eyelink_report;
mod eyetribe;
mod gazepoint;
mod numbered;
mod plain;
mod pupil;
mod pygaze;
mod smi;
pub mod tacit;
mod tobii;

use tacit_files::{Header, Lines, Table, TextError, excerpt};

use super::metadata::Metadata;
use super::table::{Layout, Rows};
use super::units::RawSample;
use super::{Format, Options};
use eyelink::EyeLink;

/// In order: PyGaze borrows the names of Tobii Studio's columns.
const EXPORTS: [fn(&Header) -> Option<Layout>; 8] = [
    pygaze::recognise,
    tobii::recognise,
    gazepoint::recognise,
    pupil::recognise,
    eprime::recognise,
    eyetribe::recognise,
    smi::recognise,
    eyelink_report::recognise,
];

pub enum Parser {
    Table(Box<Rows>),
    EyeLink(Box<EyeLink>),
}

impl Parser {
    pub fn recognise(mut lines: Lines, options: &Options) -> Result<(Self, Metadata), TextError> {
        check_rate(options).map_err(|problem| TextError::new(lines.path(), None, problem))?;
        if eyelink::recognise(lines.peek()?, options) {
            let mut metadata = Metadata::new(Format::EyeLink, options);
            let parser = EyeLink::new(lines, options, &mut metadata)?;
            return Ok((Self::EyeLink(Box::new(parser)), metadata));
        }
        let (table, layout, mut metadata) = match bids::description(&mut lines)? {
            Some(description) => bids::open(lines, &description, options)?,
            None => find_table(lines, options)?,
        };
        let rows = Rows::new(table, layout, &mut metadata, options)?;
        Ok((Self::Table(Box::new(rows)), metadata))
    }

    #[inline]
    pub fn next(&mut self, metadata: &mut Metadata) -> Result<Option<RawSample>, TextError> {
        match self {
            Self::Table(rows) => rows.next(metadata),
            Self::EyeLink(eyelink) => eyelink.next(metadata),
        }
    }
}

fn check_rate(options: &Options) -> Result<(), &'static str> {
    match options.rate_hz {
        Some(_) if options.time_column.is_some() || options.time_unit.is_some() => {
            Err("--rate-hz replaces the times, so --time-column and --time-unit can do nothing")
        }
        Some(rate) if !(1.0..=1e4).contains(&rate) => Err("--rate-hz must be from 1 to 10,000"),
        _ => Ok(()),
    }
}

/// Finds the header, and tells the format from it.
fn find_table(mut lines: Lines, options: &Options) -> Result<(Table, Layout, Metadata), TextError> {
    let own_geometry = tacit::read_first_line(&mut lines)?;
    let names_position = options.x_column.is_some() || options.y_column.is_some();
    let mut least_missing = vec!["time", "x", "y"];
    let mut numbered_width = None;
    let found = Table::find(lines, "a time, an x and a y column", |header| {
        if header.is_numbered() {
            numbered_width = Some(header.names().len());
            return numbered::recognise(header, options);
        } else if numbered_width.is_some() && names_position {
            // A row of numbers must not pass for the names of columns given by number.
            return None;
        }
        let missing = plain::missing(header, options);
        if missing.len() < least_missing.len() {
            least_missing = missing;
        }
        match EXPORTS.iter().find_map(|recognise| recognise(header)) {
            Some(export) if names_position => plain::with_named_position(export, header, options),
            export => export.or_else(|| plain::recognise(header, options)),
        }
    });
    let (mut table, layout) = found.map_err(|error| match numbered_width {
        Some(width) => TextError::new(&error.path, Some(1), numbered::problem(width)),
        None => with_remedy(error, &least_missing, options),
    })?;
    let format = if names_position { Format::Table } else { layout.format };
    let mut metadata = Metadata::new(own_geometry.map_or(format, |_| Format::Tacit), options);
    metadata.edit_context().geometry = own_geometry.unwrap_or_default();
    if table.header().is_numbered() {
        numbered::check_guess(&mut table, options, &mut metadata)?;
    }
    Ok((table, layout, metadata))
}

fn with_remedy(mut error: TextError, missing: &[&str], options: &Options) -> TextError {
    if !error.problem.starts_with("the columns are") {
        return error;
    }
    for &role in missing {
        let (named, or_else) = match role {
            "time" => (&options.time_column, ", or give the rate with --rate-hz"),
            "x" => (&options.x_column, ""),
            _ => (&options.y_column, ""),
        };
        error.problem += &match named {
            Some(name) => format!("; there is no column {}", excerpt(name.as_bytes())),
            None => {
                format!("; the {role} column is missing: name it with --{role}-column{or_else}")
            }
        };
    }
    if missing.len() > 1 {
        error.problem += ". It is no known export either: export samples of gaze on the screen, not \
                          fixations, or directions of the eyes or head";
    }
    error
}
