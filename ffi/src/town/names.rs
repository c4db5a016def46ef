//! The names in a town's file, kept after the town's own memory so that a save has them too.

use tacit_core::town::{Activity, NameList, NameSource, Need, News, PlaceKind, Task, Trait};

use super::tacit_town_index;
use crate::object::items_mut;
use crate::status::{Result, TacitStatus};

/// Each list, and its first index or code. The names of built-in words are not stored.
const LISTS: [(NameList, u8); 8] = [
    (NameList::Citizens, 0),
    (NameList::Places, 0),
    (NameList::Activities, *Activity::OWN.start()),
    (NameList::PlaceKinds, *PlaceKind::OWN.start()),
    (NameList::Tasks, *Task::OWN.start()),
    (NameList::Traits, *Trait::OWN.start()),
    (NameList::Needs, *Need::OWN.start()),
    (NameList::News, *News::OWN.start()),
];

/// Where a name starts and ends in the text.
type Span = [u32; 2];

/// The `name_at` of a stored town, or of a patch.
pub(super) type NameAt<'a> = &'a dyn Fn(NameList, usize) -> Option<&'a str>;

fn each<'a>(name_at: NameAt<'a>, (list, first): (NameList, u8)) -> impl Iterator<Item = &'a str> {
    (first.into()..).map_while(move |index| name_at(list, index))
}

fn all<'a>(name_at: NameAt<'a>) -> impl Iterator<Item = &'a str> {
    LISTS.into_iter().flat_map(move |list| each(name_at, list))
}

/// How long each list is. In memory, a span for each name is followed by the text of them all.
#[derive(Clone, Copy, Default)]
pub(crate) struct NameSizes {
    counts: [usize; LISTS.len()],
    text_len: u32,
}

impl NameSizes {
    pub(super) fn measure(name_at: NameAt<'_>) -> Result<Self> {
        let text_len: usize = all(name_at).map(str::len).sum();
        let text_len = text_len.try_into().map_err(|_| TacitStatus::TooLarge)?;
        Ok(Self { counts: LISTS.map(|list| each(name_at, list).count()), text_len })
    }

    fn spans_len(self) -> u64 {
        self.counts.iter().sum::<usize>() as u64 * size_of::<Span>() as u64
    }

    pub(super) fn memory_len(self) -> u64 {
        self.spans_len() + u64::from(self.text_len)
    }

    /// Splits a town object's tail into the town's own memory and the names.
    pub(super) fn split(self, tail: &mut [u8]) -> Result<(&mut [u8], Names<'_>)> {
        let town_len = tail.len().checked_sub(self.memory_len() as usize);
        let (town, names) = tail.split_at_mut(town_len.ok_or(TacitStatus::Damaged)?);
        let (spans, text) = names.split_at_mut(self.spans_len() as usize);
        Ok((town, Names { counts: self.counts, spans: items_mut(spans)?, text }))
    }
}

pub(super) struct Names<'a> {
    counts: [usize; LISTS.len()],
    spans: &'a mut [Span],
    text: &'a mut [u8],
}

impl Names<'_> {
    /// Copies the names that the sizes were measured for.
    pub(super) fn fill(&mut self, name_at: NameAt<'_>) {
        let mut end = 0;
        for (span, name) in self.spans.iter_mut().zip(all(name_at)) {
            let start = end;
            end += name.len();
            *span = [start as u32, end as u32];
            self.text[start..end].copy_from_slice(name.as_bytes());
        }
    }

    /// Empties a name, so that whatever next has this index does not inherit it.
    pub(super) fn forget(&mut self, list: NameList, id: u32) {
        if let Some(at) = self.position(list, id) {
            self.spans[at] = [0, 0];
        }
    }

    fn position(&self, list: NameList, id: u32) -> Option<usize> {
        let list = LISTS.iter().position(|it| it.0 == list)?;
        let index = tacit_town_index(id).checked_sub(LISTS[list].1.into())? as usize;
        (index < self.counts[list]).then(|| self.counts[..list].iter().sum::<usize>() + index)
    }
}

impl NameSource for Names<'_> {
    fn name(&self, list: NameList, id: u32) -> Option<&str> {
        let [start, end] = self.spans[self.position(list, id)?];
        str::from_utf8(self.text.get(start as usize..end as usize)?).ok()
    }
}
