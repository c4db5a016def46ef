//! A long list of a town's things, in no more memory than their text took.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

/// Items that lie one after another as bytes. They are unpacked each time they are gone through.
#[derive(Clone, Debug)]
pub struct Packed<T> {
    /// It grows by pieces, so that nothing large is copied or left unused.
    pieces: Vec<Vec<u8>>,
    len: usize,
    item: PhantomData<T>,
}

const PIECE_BYTES: usize = 1 << 16;

impl<T> Default for Packed<T> {
    fn default() -> Self {
        Self { pieces: Vec::new(), len: 0, item: PhantomData }
    }
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, item: &T) {
        let piece = self.pieces.pop_if(|piece| piece.len() < PIECE_BYTES).unwrap_or_default();
        let mut piece = postcard::to_extend(item, piece).expect("a vector takes any bytes");
        if piece.len() >= PIECE_BYTES {
            piece.shrink_to_fit();
        }
        self.pieces.push(piece);
        self.len += 1;
    }

    pub fn append(&mut self, mut more: Self) {
        more.pieces.iter_mut().for_each(Vec::shrink_to_fit);
        self.pieces.append(&mut more.pieces);
        self.len += more.len;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        let (mut pieces, mut rest) = (self.pieces.iter(), &[][..]);
        (0..self.len).map(move |_| {
            if rest.is_empty() {
                rest = pieces.next().map_or(rest, Vec::as_slice);
            }
            let item;
            (item, rest) = postcard::take_from_bytes(rest).expect("it was packed by `push`");
            item
        })
    }
}

impl<T: Serialize + DeserializeOwned> Extend<T> for Packed<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(&item));
    }
}

impl<'de, T: Serialize + DeserializeOwned> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut packed = Self::default();
        packed.extend(Vec::deserialize(deserializer)?);
        Ok(packed)
    }
}
