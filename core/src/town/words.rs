//! The words that towns and trees share. A town may add its own to each list.

macro_rules! words {
    (
        $(#[$doc:meta])* $type:ident, own $first:literal ..= $last:literal;
        $($constant:ident = $code:literal, $name:literal;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[expect(clippy::exhaustive_structs, reason = "a word is its code")]
        pub struct $type(pub u8);

        impl $type {
            $(#[doc = concat!("`", $name, "`.")] pub const $constant: Self = Self($code);)*

            /// The built-in words. A later release may add more, before or after [`Self::OWN`].
            pub const ALL: &[Self] = &[$(Self::$constant),*];

            /// The codes of a town's own words, in the order that its file lists them.
            pub const OWN: core::ops::RangeInclusive<u8> = $first..=$last;

            /// Its name, if it is built in.
            pub fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($code => Some($name),)*
                    _ => None,
                }
            }
        }
    };
}

words! {
    /// What a place is for.
    PlaceKind, own 20..=31;
    HOME = 0, "home";
    WORK = 1, "work";
    MARKET = 2, "market";
    STORE = 3, "store";
    TEMPLE = 4, "temple";
    TAVERN = 5, "tavern";
    GRAVE = 6, "grave";
    HIDEOUT = 7, "hideout";
    VIEW = 8, "view";
    HERBS = 9, "herbs";
    QUIET = 10, "quiet";
    SECLUDED = 11, "secluded";
    TRAINING = 12, "training";
    HUNTING = 13, "hunting";
    WELL = 14, "well";
    TROUGH = 15, "trough";
    SQUARE = 16, "square";
}

words! {
    /// What a citizen is seen to do: the game picks an animation for each.
    Activity, own 128..=254;
    IDLE = 0, "idle";
    WALK = 1, "walk";
    RUN = 2, "run";
    SLEEP = 3, "sleep";
    WORK = 4, "work";
    REST = 5, "rest";
    EAT = 6, "eat";
    DRINK = 7, "drink";
    BROWSE = 8, "browse";
    PRAY = 9, "pray";
    REMEMBER = 10, "remember";
    MOURN = 11, "mourn";
    HIDE = 12, "hide";
    SHELTER = 13, "shelter";
    FILL = 14, "fill";
    CARRY = 15, "carry";
    EMPTY = 16, "empty";
    ADMIRE = 17, "admire";
    GATHER = 18, "gather";
    VISIT = 19, "visit";
    COURT = 20, "court";
    TRAIN = 21, "train";
    TRACK = 22, "track";
    SHOOT = 23, "shoot";
    SKIN = 24, "skin";
    BUTCHER = 25, "butcher";
    HEAL = 26, "heal";
    WARD = 27, "ward";
    SIT = 28, "sit";
    TIDY = 29, "tidy";
    STROLL = 30, "stroll";
    PLAY = 31, "play";
    MINGLE = 32, "mingle";
    HOST = 33, "host";
    CHEER = 34, "cheer";
    GLANCE = 35, "glance";
    GREET = 36, "greet";
    FIDGET = 37, "fidget";
    WATCH = 38, "watch";
    OFFER = 39, "offer";
    SCOWL = 40, "scowl";
}

words! {
    /// Something that a citizen counts during a day, up to 15 times.
    Task, own 8..=15;
    ERRAND = 0, "errand";
    CHORE = 1, "chore";
    HUNT = 2, "hunt";
    RAMBLE = 3, "ramble";
    TRYST = 4, "tryst";
    TRAINING = 5, "training";
    MOURNING = 6, "mourning";
    WORK = 7, "work";
}

words! {
    /// Something that is true of a citizen or not.
    Trait, own 4..=15;
    IMPORTANT_JOB = 0, "important-job";
    FORBIDDEN_ROMANCE = 1, "forbidden-romance";
}

words! {
    /// Something that a citizen comes to want, from 0 (not at all) to 100.
    Need, own 4..=7;
    HUNGER = 0, "hunger";
    REST = 1, "rest";
    COMPANY = 2, "company";
    PLEASURE = 3, "pleasure";
}

words! {
    /// A kind of thing that a citizen remembers, and may pass on.
    News, own 16..=31;
    GREETING = 1, "greeting";
    INSULT = 2, "insult";
    DEATH = 3, "death";
    RAID = 4, "raid";
    STARE = 5, "stare";
    VICTORY = 6, "victory";
}

const fn bit(code: u8) -> u64 {
    if (code as u32) < u64::BITS { 1 << code } else { 0 }
}

impl Activity {
    /// Whether any visitor may take a marker for it.
    #[inline]
    pub(super) fn is_public(self) -> bool {
        self != Self::SLEEP && self != Self::WORK
    }
}

impl PlaceKind {
    /// Its bit in [`Citizen::errands`](super::Citizen::errands).
    pub const fn bit(self) -> u64 {
        bit(self.0)
    }
}

impl Trait {
    /// Its bit in [`Citizen::traits`](super::Citizen::traits).
    pub const fn bit(self) -> u64 {
        bit(self.0)
    }
}
