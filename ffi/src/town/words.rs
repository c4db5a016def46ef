//! The words that towns and trees share. A test holds them to the core's.

/// A town's own kinds of place run from this to 31, in the order of its file.
pub const TACIT_OWN_PLACE_KINDS: u32 = 20;
/// A town's own activities run from this to 254, likewise.
pub const TACIT_OWN_ACTIVITIES: u32 = 128;
/// A town's own traits run from this to 15, likewise.
pub const TACIT_OWN_TRAITS: u32 = 4;
/// A town's own needs run from this to 7, likewise.
pub const TACIT_OWN_NEEDS: u32 = 4;
/// A town's own kinds of news run from this to 31, likewise.
pub const TACIT_OWN_NEWS: u32 = 16;

/// What a place is for.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitPlaceKind {
    Home = 0,
    Work = 1,
    Market = 2,
    Store = 3,
    Temple = 4,
    Tavern = 5,
    Grave = 6,
    Hideout = 7,
    View = 8,
    Herbs = 9,
    Quiet = 10,
    Secluded = 11,
    Training = 12,
    Hunting = 13,
    Well = 14,
    Trough = 15,
    Square = 16,
}

/// What a citizen is seen to do: pick an animation for each, and idle for any that you do not know.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitActivity {
    Idle = 0,
    Walk = 1,
    Run = 2,
    Sleep = 3,
    Work = 4,
    Rest = 5,
    Eat = 6,
    Drink = 7,
    Browse = 8,
    Pray = 9,
    Remember = 10,
    Mourn = 11,
    Hide = 12,
    Shelter = 13,
    Fill = 14,
    Carry = 15,
    Empty = 16,
    Admire = 17,
    Gather = 18,
    Visit = 19,
    Court = 20,
    Train = 21,
    Track = 22,
    Shoot = 23,
    Skin = 24,
    Butcher = 25,
    Heal = 26,
    Ward = 27,
    Sit = 28,
    Tidy = 29,
    Stroll = 30,
    Play = 31,
    Mingle = 32,
    Host = 33,
    Cheer = 34,
    Glance = 35,
    Greet = 36,
    Fidget = 37,
    Watch = 38,
    Offer = 39,
    Scowl = 40,
}

/// What may be true of a citizen: the number of a bit in `traits`.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitTrait {
    ImportantJob = 0,
    ForbiddenRomance = 1,
}

/// Something that a citizen comes to want.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitNeed {
    Hunger = 0,
    Rest = 1,
    Company = 2,
    Pleasure = 3,
}

/// A kind of thing that a citizen remembers, and may pass on.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitNews {
    Greeting = 1,
    Insult = 2,
    Death = 3,
    Raid = 4,
    Stare = 5,
    Victory = 6,
}

/// The weather over a whole town.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitWeather {
    Pleasant = 0,
    Cloudy = 1,
    Rainy = 2,
    Snowy = 3,
}
