//! The variant of the hunt to play, and how it is stored.

use super::Error;
use crate::format::Reader;

/// The variant of the hunt to play. The defaults are the published game with no history.
///
/// The fields from `shared` on settle what the paper leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Settings {
    /// The side of the board, from 3 to 100. 15.
    pub size: u32,
    /// The side of the square that a hunter sees: odd, from 3 to `size`. 7.
    pub view: u32,
    /// The turns that an episode may take, from 1 to 65,535. 100.
    pub turn_limit: u32,
    /// How many of its partner's last moves a hunter remembers (the paper's MaxH). 0.
    pub history: u32,
    /// Up to how many turns a hunter counts since it saw the target (the paper's MaxT). 0.
    pub memory: u32,
    /// Whether a hunter can talk, which tells its partner where the target is.
    pub talk: bool,
    /// For how many turns after talking the talker cannot move, up to 255. 4.
    pub talk_pause: u32,
    /// Whether the target runs away.
    pub escaping: bool,
    /// Whether both hunters learn in one table, and not one each.
    pub shared: bool,
    /// Whether a diagonal neighbour counts as next to the target.
    pub diagonal: bool,
    /// Whether the hunters move at once, and not the first before the second. Then neither can
    /// enter the cell that the other leaves, and two moves into one cell are both blocked.
    pub simultaneous: bool,
    /// Whether a learner takes the first of equally good actions, and not a random one.
    pub first_tie: bool,
    /// Whether a hunter that does not see the target may talk. It pauses, and tells nothing.
    pub blind_talk: bool,
    /// Whether a told cell counts as the nearest cell of the view, and not as its exact offset.
    /// The table is then no larger for talking.
    pub rough_telling: bool,
    /// Whether talking shows in the history as itself, and not as a stay.
    pub talk_in_history: bool,
    /// Whether the target runs to any free neighbour, and not the farthest from the nearer hunter.
    pub random_escape: bool,
    /// The target may run on every turn whose number is a multiple of this, from 1 to 255. 4.
    pub escape_every: u32,
    /// Whether the target also runs when no hunter sees it.
    pub escape_unseen: bool,
}

const LABEL_TAG: [u8; 4] = *b"HUNT";

/// Lists the stored fields once, in their stored order.
macro_rules! stored {
    (numbers: $($number:ident)*; switches: $($switch:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($number),)* $(stringify!($switch),)*];

        impl Settings {
            fn words(&self) -> [u32; NAMES.len()] {
                [$(self.$number,)* $(u32::from(self.$switch),)*]
            }

            pub(super) fn read_label(reader: &mut Reader) -> Result<Self, Error> {
                if reader.array() != Ok(LABEL_TAG) {
                    return Err(Error::OtherGame);
                }
                Ok(Self {
                    $($number: reader.u32()?,)*
                    $($switch: reader.u32()? != 0,)*
                })
            }
        }
    };
}

stored! {
    numbers: size view turn_limit history memory talk_pause escape_every;
    switches: talk escaping shared diagonal simultaneous first_tie blind_talk rough_telling
        talk_in_history random_escape escape_unseen
}

pub(super) const LABEL_LEN: usize = LABEL_TAG.len() + 4 * NAMES.len();

impl Settings {
    /// The defaults, for use in a constant.
    pub const DEFAULT: Self = Self {
        size: 15,
        view: 7,
        turn_limit: 100,
        history: 0,
        memory: 0,
        talk: false,
        talk_pause: 4,
        escaping: false,
        shared: false,
        diagonal: false,
        simultaneous: false,
        first_tie: false,
        blind_talk: false,
        rough_telling: false,
        talk_in_history: false,
        random_escape: false,
        escape_every: 4,
        escape_unseen: false,
    };

    /// Checks that these settings, read from a policy, are the `wanted` ones.
    pub fn require(&self, wanted: &Self) -> Result<(), Error> {
        let mut fields = NAMES.iter().zip(self.words().into_iter().zip(wanted.words()));
        match fields.find(|(_, (found, wanted))| found != wanted) {
            Some((name, (found, wanted))) => Err(Error::OtherRules { name, found, wanted }),
            None => Ok(()),
        }
    }

    pub(super) fn label(&self) -> [u8; LABEL_LEN] {
        let mut label = [0; LABEL_LEN];
        let words = [LABEL_TAG].into_iter().chain(self.words().map(u32::to_le_bytes));
        label.as_chunks_mut().0.iter_mut().zip(words).for_each(|(slot, word)| *slot = word);
        label
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
