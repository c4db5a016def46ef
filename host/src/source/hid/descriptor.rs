//! Reads a HID report descriptor into a flat list of fields.
//!
//! Written here because the input comes from any device that is plugged in: `hidparser` needs
//! memory exponential in the nesting and does not restore state on Pop, and `hidreport` drops the
//! usages of constant fields, which is how Microsoft's sample marks its gaze.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The most that HID allows.
pub const MAX_DESCRIPTOR_BYTES: usize = 4096;
pub const MAX_REPORT_BYTES: usize = 16384;
const MAX_NESTING: usize = 32;
/// Usages of other pages are skipped.
pub const EYE_TRACKER_PAGE: u16 = 0x12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Input,
    Feature,
}

/// A value on the eye tracker page. Neighbours that repeat a usage are its further bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub kind: Kind,
    /// 0 if the device does not number its reports.
    pub report: u8,
    pub usage: u16,
    /// The nearest enclosing collection that has a usage on the page.
    pub within: Option<u16>,
    /// Counted from after the report's number.
    pub offset: usize,
    pub bits: usize,
    pub logical: RangeInclusive<i64>,
    pub physical: RangeInclusive<i64>,
    pub unit: u32,
    pub exponent: i32,
}

#[derive(Debug, Default)]
pub struct Descriptor {
    pub fields: Vec<Field>,
    report_bits: BTreeMap<(Kind, u8), usize>,
}

/// An item's data. Whether a maximum is signed depends on the sign of its minimum.
#[derive(Clone, Copy, Default)]
struct Data {
    unsigned: u32,
    signed: i32,
    bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct Globals {
    page: u32,
    /// The logical minimum and maximum, then the physical.
    limits: [Data; 4],
    exponent: i32,
    unit: u32,
    size: usize,
    report: u8,
    count: usize,
}

impl Data {
    fn new(bytes: &[u8]) -> Self {
        let unsigned = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
        let spare = (32 - 8 * bytes.len() as u32) % 32;
        Self { unsigned, signed: (unsigned << spare) as i32 >> spare, bytes: bytes.len() }
    }

    fn up_to(self, maximum: Self) -> RangeInclusive<i64> {
        let top = if self.signed < 0 { maximum.signed.into() } else { maximum.unsigned.into() };
        self.signed.into()..=top
    }

    /// A usage with its page, which a four-byte item carries itself.
    fn usage(self, page: u32) -> u32 {
        if self.bytes == 4 { self.unsigned } else { page << 16 | self.unsigned }
    }
}

fn on_our_page(usage: u32) -> Option<u16> {
    (usage >> 16 == u32::from(EYE_TRACKER_PAGE) && usage as u16 != 0).then_some(usage as u16)
}

impl Descriptor {
    /// The error completes the sentence "its report descriptor ...".
    pub fn parse(mut bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_DESCRIPTOR_BYTES {
            return Err(format!("is longer than the limit of {MAX_DESCRIPTOR_BYTES} bytes"));
        }
        let mut descriptor = Self::default();
        let (mut globals, mut saved) = (Globals::default(), Vec::new());
        let (mut usages, mut first_usage) = (Vec::new(), Data::default());
        let mut collections: Vec<Option<u16>> = Vec::new();
        while let [prefix, rest @ ..] = bytes {
            let length = match (prefix, rest.first()) {
                (0xFE, Some(&long)) => usize::from(long) + 2,
                _ => [0, 1, 2, 4][usize::from(prefix & 3)],
            };
            let (data, next) = rest.split_at_checked(length).ok_or("ends inside an item")?;
            let data = Data::new(&data[..length.min(4)]);
            bytes = next;
            let tag = prefix & 0xFC;
            let expand =
                |(from, to): &(Data, Data)| from.usage(globals.page)..=to.usage(globals.page);
            let mut listed = usages.iter().flat_map(expand);
            match tag {
                0x80 | 0xB0 => {
                    let kind = if tag == 0x80 { Kind::Input } else { Kind::Feature };
                    let within = collections.iter().rev().find_map(|&usage| usage);
                    descriptor.add(kind, &globals, listed, within)?;
                }
                0xA0 => collections.push(listed.next().and_then(on_our_page)),
                0xC0 => drop(collections.pop()),
                0x04 => globals.page = data.unsigned & 0xFFFF,
                0x14 | 0x24 | 0x34 | 0x44 => globals.limits[usize::from(tag >> 4) - 1] = data,
                // Four bits by the standard, though some devices write a whole signed byte.
                0x54 => globals.exponent = data.signed << 28 >> 28,
                0x64 => globals.unit = data.unsigned,
                0x74 => globals.size = data.unsigned as usize,
                0x84 => globals.report = data.unsigned as u8,
                0x94 => globals.count = data.unsigned as usize,
                0xA4 => saved.push(globals),
                0xB4 => globals = saved.pop().ok_or("has a Pop without a Push")?,
                0x08 => usages.push((data, data)),
                0x18 => first_usage = data,
                0x28 => usages.push((first_usage, data)),
                _ => {}
            }
            if tag & 0x0C == 0 {
                usages.clear();
            }
            if collections.len().max(saved.len()) > MAX_NESTING {
                return Err(format!("nests deeper than the limit of {MAX_NESTING}"));
            }
        }
        Ok(descriptor)
    }

    fn add(
        &mut self,
        kind: Kind,
        globals: &Globals,
        usages: impl Iterator<Item = u32>,
        within: Option<u16>,
    ) -> Result<(), String> {
        let &Globals { report, size, count, unit, exponent, limits, .. } = globals;
        let end = self.report_bits.entry((kind, report)).or_default();
        let start = *end;
        *end = start.saturating_add(size.saturating_mul(count));
        if *end > 8 * MAX_REPORT_BYTES {
            return Err(format!("has a report longer than the limit of {MAX_REPORT_BYTES} bytes"));
        }
        let mut usages = usages.take(if size == 0 { 0 } else { count }).enumerate().peekable();
        while let Some((index, usage)) = usages.next() {
            let Some(usage) = on_our_page(usage) else { continue };
            // The last usage covers what is left of the count.
            let bits = if usages.peek().is_some() { size } else { size * (count - index) };
            let offset = start + index * size;
            let same = |field: &&mut Field| {
                (field.kind, field.report, field.usage, field.within)
                    == (kind, report, usage, within)
            };
            let full = self.fields.len() >= MAX_DESCRIPTOR_BYTES;
            match self.fields.last_mut().filter(same) {
                Some(last) if last.offset + last.bits == offset => {
                    last.bits += bits;
                    last.logical = 0..=0;
                }
                _ if full => {
                    return Err(format!(
                        "has more than the limit of {MAX_DESCRIPTOR_BYTES} fields"
                    ));
                }
                _ => self.fields.push(Field {
                    kind,
                    report,
                    usage,
                    within,
                    offset,
                    bits,
                    // The limits of one byte say nothing about the whole.
                    logical: if bits == size { limits[0].up_to(limits[1]) } else { 0..=0 },
                    physical: limits[2].up_to(limits[3]),
                    unit,
                    exponent,
                }),
            }
        }
        Ok(())
    }

    /// The length of a report, without its number.
    pub fn report_bytes(&self, kind: Kind, report: u8) -> usize {
        self.report_bits.get(&(kind, report)).map_or(0, |bits| bits.div_ceil(8))
    }

    pub fn numbers_its_reports(&self) -> bool {
        self.report_bits.keys().any(|&(_, report)| report != 0)
    }

    pub fn find(&self, kind: Kind, usage: u16) -> Option<&Field> {
        self.fields.iter().find(|field| (field.kind, field.usage) == (kind, usage))
    }
}

impl Field {
    /// The value in a report's body, unless the body is too short or the value is out of range.
    pub fn read(&self, body: &[u8]) -> Option<i64> {
        let bits = self.bits.min(64);
        let bytes = body.get(self.offset / 8..(self.offset + bits).div_ceil(8))?;
        let all = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte));
        let top = ((all >> (self.offset % 8)) as u64) << (64 - bits);
        let signed = *self.logical.start() < 0;
        let value = if signed { top as i64 >> (64 - bits) } else { (top >> (64 - bits)) as i64 };
        // Limits cannot describe more than 32 bits.
        let unlimited = bits > 32 || self.logical.start() >= self.logical.end();
        (unlimited || self.logical.contains(&value)).then_some(value)
    }

    /// Sets the field's lowest bit, in a body that is long enough and otherwise zero.
    pub fn set_lowest_bit(&self, body: &mut [u8]) {
        body[self.offset / 8] |= 1 << (self.offset % 8);
    }

    /// A length in micrometres or a time in microseconds, which are also the units assumed when
    /// the descriptor states none.
    pub fn read_micro(&self, body: &[u8]) -> Option<f64> {
        let mut value = self.read(body)? as f64;
        let ends = |range: &RangeInclusive<i64>| (*range.start() as f64, *range.end() as f64);
        let ((low, high), (from, to)) = (ends(&self.logical), ends(&self.physical));
        if from < to && low < high {
            value = from + (value - low) * (to - from) / (high - low);
        }
        let (factor, exponent) = match self.unit {
            0x11 => (1.0, self.exponent + 4),
            0x13 => (2.54, self.exponent + 4),
            0x1001 | 0x1003 => (1.0, self.exponent + 6),
            _ => (1.0, 0),
        };
        Some(value * factor * 10_f64.powi(exponent))
    }
}
