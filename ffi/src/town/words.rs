//! The words that towns and trees share. A test holds them to the core's.

/// What a place is for. A town's own kinds are 20 to 31, in the order of its file.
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

/// What a citizen is seen to do: pick an animation for each. A town's own are 128 to 254.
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
}

/// What may be true of a citizen: the number of a bit in `traits`. A town's own are 4 to 15.
#[allow(missing_docs)]
#[repr(u32)]
pub enum TacitTrait {
    ImportantJob = 0,
    ForbiddenRomance = 1,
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
