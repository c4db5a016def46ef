//! Reads a town's TOML, a part at a time.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::description::{Description, Name};
use super::parts::{LISTS, MAX_PART_BYTES, Part, cut};

/// What is wrong with a file. Of several, the least is the one to tell of.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complaint {
    /// A fault of syntax may be the cause of any other.
    pub(super) is_well_formed: bool,
    pub(super) line: u32,
    pub(super) message: String,
}

/// What has been read. With a complaint, only its `format` is to be trusted.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) town: Description,
    pub(super) complaint: Option<Complaint>,
}

pub(super) fn read(text: &str, part_bytes: usize) -> Reading {
    let mut reading = Reading::default();
    cut(text, part_bytes, |part| {
        let complaint = reading.add(&part).err();
        let complaint =
            if part.is_cut_short { Some(too_long(&part, complaint)) } else { complaint };
        let all = reading.complaint.take().into_iter().chain(complaint);
        reading.complaint = all.min_by_key(|it| (it.is_well_formed, it.line));
    });
    reading
}

/// A missing bracket or a misspelt list is the likelier cause, unless it was cutting that did the harm.
fn too_long(part: &Part, complaint: Option<Complaint>) -> Complaint {
    let complaint = complaint.filter(|it| !it.message.starts_with("missing field"));
    let line = part.line_at(part.text.len() - 1);
    complaint.filter(|it| it.is_well_formed || it.line < line).unwrap_or_else(|| {
        let what = if part.is_list { "this table is" } else { "the town's settings are" };
        let message = format!("{what} longer than the limit of {} MiB", MAX_PART_BYTES >> 20);
        Complaint { is_well_formed: true, line, message }
    })
}

impl Reading {
    fn add(&mut self, part: &Part) -> Result<(), Complaint> {
        let complain = |is_well_formed, error: toml::de::Error| Complaint {
            is_well_formed,
            line: error.span().map_or(0, |span| part.line_at(span.start)),
            message: error.message().into(),
        };
        let parse = || {
            let mut root = DeTable::parse(&part.text).map_err(|error| complain(false, error))?;
            for list in LISTS.into_iter().filter(|_| !part.is_list) {
                // The empty item that stands for the list.
                if root.get_ref().get(list).is_some_and(|it| it.get_ref().is_array()) {
                    root.get_mut().remove(list);
                }
            }
            Ok(root)
        };
        let with_lines = || {
            let mut root = parse()?;
            root.get_mut().iter_mut().for_each(|(_, value)| number_lines(value, part));
            Ok(Deserializer::from(root))
        };
        let Ok(mut read) = Description::deserialize(with_lines()?) else {
            // A later format may have other fields, and its version is then the better message.
            #[derive(Deserialize)]
            struct OnlyFormat {
                format: Name,
            }
            if let Ok(OnlyFormat { format }) = OnlyFormat::deserialize(with_lines()?) {
                self.town.format = Some(format);
            }
            let again = Description::deserialize(Deserializer::from(parse()?));
            return again.map(drop).map_err(|error| complain(true, error));
        };
        if !part.is_list {
            std::mem::swap(&mut self.town, &mut read);
        }
        self.town.districts.append(read.districts);
        self.town.places.append(read.places);
        self.town.citizens.append(read.citizens);
        self.town.relations.append(read.relations);
        Ok(())
    }
}

/// Has each value's span start at the number of its line in the file.
fn number_lines(value: &mut Spanned<DeValue<'_>>, part: &Part) {
    let line = part.line_at(value.span().start) as usize;
    let mut inner = std::mem::replace(value.get_mut(), DeValue::Boolean(false));
    match &mut inner {
        DeValue::Array(items) => items.iter_mut().for_each(|item| number_lines(item, part)),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, item)| number_lines(item, part)),
        _ => {}
    }
    *value = Spanned::new(line..line, inner);
}
