//! Compiled towns and saved ones. They are the same format: a compiled town has not yet begun.

use super::memory::{Front, state_len};
use super::{Activity, Capacity, CitizenId, Error, PlaceId, Town, leaves};
use crate::format::{self, HEADER_LEN, Kind, Reader};
use crate::tree::Tree;

/// The kind and format version of a compiled or saved town.
pub const KIND: Kind = Kind::new(*b"TOWN", 1);

/// Names to store with a town, by index. A running town keeps none.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Names<'a> {
    /// Of citizens.
    pub citizens: &'a [&'a str],
    /// Of places.
    pub places: &'a [&'a str],
    /// Of the town's own activities, from the first of [`Activity::OWN`].
    pub activities: &'a [&'a str],
}

/// Stored names: where each ends, and their text.
#[derive(Clone, Copy, Debug)]
struct NameTable<'a> {
    ends: &'a [[u8; 4]],
    text: &'a [u8],
}

impl<'a> NameTable<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self, format::Error> {
        let count = reader.u32()? as usize;
        let (ends, _) = reader.take(count.saturating_mul(4))?.as_chunks();
        let len = ends.last().map_or(0, |end| u32::from_le_bytes(*end));
        Ok(Self { ends, text: reader.take(len as usize)? })
    }

    fn get(&self, index: usize) -> Option<&'a str> {
        let end_of = |index| self.ends.get(index).map(|end| u32::from_le_bytes(*end) as usize);
        let start = index.checked_sub(1).map_or(Some(0), end_of)?;
        core::str::from_utf8(self.text.get(start..end_of(index)?)?).ok()
    }
}

/// The checked bytes of a compiled or saved town.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'a> {
    front: Front,
    sections: [&'a [u8]; 7],
    citizen_names: NameTable<'a>,
    place_names: NameTable<'a>,
    activity_names: NameTable<'a>,
}

impl<'a> Stored<'a> {
    /// Checks bytes from `tacit town compile` or [`Town::save`]. They need no alignment.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(format::open(KIND, bytes)?.1);
        let malformed = |_| Error::Malformed;
        let front = reader.take(size_of::<Front>()).map_err(malformed)?;
        let front: Front = bytemuck::pod_read_unaligned(front);
        front.check()?;
        let mut sections = [&[][..]; 7];
        for (section, len) in sections.iter_mut().zip(front.sections(|head| head.used)) {
            *section = reader.take(len.try_into().unwrap_or(usize::MAX)).map_err(malformed)?;
        }
        let citizen_names = NameTable::read(&mut reader).map_err(malformed)?;
        let place_names = NameTable::read(&mut reader).map_err(malformed)?;
        let activity_names = NameTable::read(&mut reader).map_err(malformed)?;
        let tree = Tree::open(sections[6])?;
        leaves::check(&tree)?;
        if !reader.rest.is_empty() || front.header.state_len != state_len(&tree)? {
            return Err(Error::Malformed);
        }
        Ok(Self { front, sections, citizen_names, place_names, activity_names })
    }

    fn with_spare(&self, spare: Capacity) -> Front {
        let mut front = self.front;
        for (head, spare) in front.heads.iter_mut().zip(spare.to_array()) {
            head.capacity = head.used.saturating_add(spare);
        }
        front
    }

    /// The bytes that [`Stored::load`] needs for this town and `spare` more of each thing.
    pub fn memory_len(&self, spare: Capacity) -> Result<usize, Error> {
        self.with_spare(spare).memory_len()
    }

    /// Copies the town into `memory`. It does not need the stored bytes afterwards.
    ///
    /// Intents given before a save are not given again: read them with [`Town::intent`].
    pub fn load<'m>(&self, spare: Capacity, memory: &'m mut [u8]) -> Result<Town<'m>, Error> {
        self.with_spare(spare).write(self.sections, memory)?;
        Town::attach(memory)
    }

    /// The name that was stored for a citizen.
    pub fn citizen_name(&self, citizen: CitizenId) -> Option<&'a str> {
        self.citizen_names.get(citizen.index())
    }

    /// The name that was stored for a place.
    pub fn place_name(&self, place: PlaceId) -> Option<&'a str> {
        self.place_names.get(place.index())
    }

    /// The name of a built-in activity, or the one that was stored for the town's own.
    pub fn activity_name(&self, activity: Activity) -> Option<&'a str> {
        match activity.0.checked_sub(*Activity::OWN.start()) {
            Some(own) => self.activity_names.get(own.into()),
            None => activity.name(),
        }
    }
}

impl Town<'_> {
    /// The bytes that [`Town::save`] writes.
    pub fn save_len(&self, names: &Names<'_>) -> usize {
        let mut len = HEADER_LEN;
        self.payload(names, &mut |piece| len = len.saturating_add(piece.len()));
        len
    }

    /// Writes the whole town to the start of `out`, and returns how many bytes that took.
    pub fn save(&self, names: &Names<'_>, out: &mut [u8]) -> Result<usize, Error> {
        let blob = out.get_mut(..self.save_len(names)).ok_or(format::Error::NoRoom)?;
        let mut rest = blob.get_mut(HEADER_LEN..).unwrap_or_default();
        self.payload(names, &mut |piece| {
            if let Some(room) = rest.split_off_mut(..piece.len()) {
                room.copy_from_slice(piece);
            }
        });
        format::seal(KIND, blob)?;
        Ok(blob.len())
    }

    fn payload(&self, names: &Names<'_>, put: &mut dyn FnMut(&[u8])) {
        let parts = &self.parts;
        let mut front = Front { header: *parts.header, heads: parts.heads() };
        for head in &mut front.heads {
            head.capacity = head.used;
        }
        put(bytemuck::bytes_of(&front));
        put(bytemuck::cast_slice(parts.citizens.used()));
        put(bytemuck::cast_slice(parts.places.used()));
        put(bytemuck::cast_slice(parts.markers.used()));
        put(bytemuck::cast_slice(parts.ties.used()));
        put(bytemuck::cast_slice(parts.districts.used()));
        put(self.states.get(..front.sections(|head| head.used)[5] as usize).unwrap_or_default());
        put(self.tree_bytes);
        for table in [names.citizens, names.places, names.activities] {
            put(&(table.len() as u32).to_le_bytes());
            let mut end = 0u32;
            for name in table {
                end = end.wrapping_add(name.len() as u32);
                put(&end.to_le_bytes());
            }
            table.iter().for_each(|name| put(name.as_bytes()));
        }
    }
}
