//! Made-up names for generated towns.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::file::description::{Name, name};

const GIVEN: [&str; 2] = [
    "Ad Al Bel Bram Cor Dag Ed El Fen Gar Hal Id Jor Kel Lis Mar Nor Od Per Ran Sel Tor Ul Wyn",
    "a an en ia ic in is o ra ric rin wen",
];
const FAMILY: [&str; 2] = [
    "Ash Barley Black Bright Cold Crow Fair Flint Green Hart Hay Iron Long Marsh Oak Red Salt Stone Thorn Wool",
    "bank brook by combe dale field ford gate hill ley mere ridge ton wick wood worth",
];
const SETTLEMENT: [&str; 2] = [
    "Alder Amber Birch Cinder Elm Fern Gull Hazel Heron Larch Mill Otter Pine Raven Rush Willow",
    "bridge burgh cross fall haven holm hollow moor reach stead vale watch",
];

const TAVERN: [&str; 2] = [
    "Black Blue Drowsy Golden Green Jolly Laughing Lazy Old Red Silver Singing Three-Legged White",
    "Anchor Badger Boar Crown Fox Goose Hare Hart Heron Kettle Lantern Otter Plough Swan",
];
const QUARTERS: &str = "East Great High Little Long Low Nether New North Old South Upper West";
const HOUSES: &str = "cottage croft lodge place end rest";
/// For a settlement's second cellar or field, and so on.
const OTHERS: [&str; 7] = ["old", "new", "little", "great", "long", "far", "low"];

type Rng = Xoshiro128PlusPlus;

/// Hands out names, never the same twice. When the plain ones run short, they grow longer.
#[derive(Default)]
pub(super) struct UniqueNames {
    hashes: HashSet<u64>,
}

fn pick(words: &'static str, rng: &mut Rng) -> &'static str {
    let count = words.split(' ').count() as u32;
    words.split(' ').nth(rng.random_range(0..count) as usize).unwrap_or_default()
}

fn join(parts: [&'static str; 2], rng: &mut Rng) -> String {
    [pick(parts[0], rng), pick(parts[1], rng)].concat()
}

pub(super) fn family(rng: &mut Rng) -> String {
    join(FAMILY, rng)
}

impl UniqueNames {
    /// The first new name that `attempt` gives for 0, 1, 2 and so on.
    fn first_new(&mut self, attempt: impl FnMut(usize) -> String) -> Name {
        let is_new = |wanted: &String| {
            let mut hasher = DefaultHasher::new();
            wanted.hash(&mut hasher);
            self.hashes.insert(hasher.finish())
        };
        name((0..).map(attempt).find(is_new).unwrap_or_default())
    }

    pub(super) fn citizen(&mut self, family: &str, rng: &mut Rng) -> Name {
        self.first_new(|nth| match nth {
            0..3 => format!("{} {family}", join(GIVEN, rng)),
            _ => format!("{} {} {family}", join(GIVEN, rng), join(GIVEN, rng)),
        })
    }

    pub(super) fn settlement(&mut self, rng: &mut Rng) -> Name {
        self.first_new(|nth| match nth {
            0..3 => join(SETTLEMENT, rng),
            3..6 => format!("{} {}", pick(QUARTERS, rng), join(SETTLEMENT, rng)),
            _ => format!("{}-on-{}", join(SETTLEMENT, rng), join(GIVEN, rng)),
        })
    }

    pub(super) fn house(&mut self, settlement: &Name, family: &str, rng: &mut Rng) -> Name {
        self.first_new(|nth| match nth {
            0 => format!("{family} house"),
            1 => format!("{family} {}", pick(HOUSES, rng)),
            2..6 => format!("{family} {}, {settlement}", pick(HOUSES, rng)),
            _ => format!("{} {family} {}, {settlement}", pick(QUARTERS, rng), pick(HOUSES, rng)),
        })
    }

    pub(super) fn tavern(&mut self, settlement: &Name, rng: &mut Rng) -> Name {
        self.first_new(|nth| {
            let sign = format!("The {} {}", pick(TAVERN[0], rng), pick(TAVERN[1], rng));
            if nth < 2 { sign } else { format!("{sign}, {settlement}") }
        })
    }

    pub(super) fn place(&mut self, settlement: &Name, label: &str) -> Name {
        self.first_new(|nth| {
            // The words count in base seven, so that they never run out.
            let rests = std::iter::successors(nth.checked_sub(1), |it| (it / 7).checked_sub(1));
            let others: String = rests.map(|rest| format!("{} ", OTHERS[rest % 7])).collect();
            format!("{settlement} {others}{label}")
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    /// One family, and all the settlements, have as many names to find as in a town of a million.
    #[test]
    fn names_never_repeat_and_have_no_numbers() {
        let (mut namer, mut rng) = (UniqueNames::default(), Rng::seed_from_u64(1));
        let mut names: Vec<Name> = (0..8400).map(|_| namer.settlement(&mut rng)).collect();
        let first = names[0].clone();
        names.extend((0..3500).map(|_| namer.citizen("Ashby", &mut rng)));
        for _ in 0..60 {
            names.push(namer.house(&first, "Ashby", &mut rng));
            names.extend([namer.tavern(&first, &mut rng), namer.place(&first, "cellar")]);
        }
        let folded: HashSet<String> = names.iter().map(|it| it.get_ref().to_lowercase()).collect();
        assert_eq!(folded.len(), names.len());
        assert!(!folded.iter().any(|name| name.contains(|it: char| it.is_ascii_digit())));
    }
}
