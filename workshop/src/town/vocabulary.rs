//! The shipped trees, and the words that a town and its trees may use.

use serde::Deserialize;
use tacit_core::gesture::{Meaning, Moment};
use tacit_core::town::{Activity, FIRST_LEAF_ID, LEAF_NAMES, PlaceKind, Task, Trait, Weather};

use super::file::Name;
use crate::tree::{self, Compiled, Host, Problem, Source, Words, same_word};

/// The trees that every town starts from.
pub const SHIPPED_TREES: &str = include_str!("citizen.xml");

/// The words that a town adds to the built-in ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnWords {
    pub places: Vec<Name>,
    pub activities: Vec<Name>,
    pub tasks: Vec<Name>,
    pub traits: Vec<Name>,
}

/// Every word of each sort, with its code.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(super) places: Words,
    pub(super) activities: Words,
    pub(super) traits: Words,
    tasks: Words,
}

fn numbered<'a>(names: impl IntoIterator<Item = &'a str>, first: i32) -> Words {
    names.into_iter().map(String::from).zip(first..).collect()
}

impl Default for Vocabulary {
    fn default() -> Self {
        let built_in = |names: &[&str]| numbered(names.iter().copied(), 0);
        Self {
            places: built_in(PlaceKind::NAMES),
            activities: built_in(Activity::NAMES),
            traits: built_in(Trait::NAMES),
            tasks: built_in(Task::NAMES),
        }
    }
}

impl Vocabulary {
    /// Adds a town's own words. They come first, so that one stays its own if a later release
    /// builds it in. The error is a word too many, and why.
    pub(super) fn with(own: &OwnWords) -> Result<Self, (&Name, String)> {
        let mut all = Self::default();
        let sorts = [
            (&mut all.places, &own.places, PlaceKind::OWN),
            (&mut all.activities, &own.activities, Activity::OWN),
            (&mut all.tasks, &own.tasks, Task::OWN),
            (&mut all.traits, &own.traits, Trait::OWN),
        ];
        for (words, own, codes) in sorts {
            if let Some(extra) = own.get(codes.len()) {
                return Err((extra, format!("a town may add {} words of this sort", codes.len())));
            }
            let added =
                numbered(own.iter().map(|name| name.get_ref().as_str()), (*codes.start()).into());
            words.retain(|(word, _)| !added.iter().any(|(new, _)| same_word(word, new)));
            words.splice(0..0, added);
        }
        Ok(all)
    }

    fn host(&self) -> Host {
        let or = |words: &Words, more: Words| [words.clone(), more].concat();
        let occasions = [
            ("noticed", Moment::NONE),
            ("threat", Moment::THREAT),
            ("item", Moment::ITEM),
            ("door", Moment::DOOR),
            ("waiting", Moment::WAITING),
            ("hopeless", Moment::HOPELESS),
            ("victory", Moment::VICTORY),
            ("meeting", Moment::MEETING),
            ("gift", Moment::GIFT),
            ("blunder", Moment::BLUNDER),
            ("leisure", Moment::LEISURE),
            ("opening", Moment::OPENING),
            ("perch", Moment::PERCH),
        ];
        // The numbers are those that the core's conditions and actions read.
        let words = [
            ("Destination", or(&self.places, numbered(["bed", "errand"], 32))),
            ("Pick", numbered(["random", "same", "nearest", "neighbour", "partner"], 0)),
            ("Activity", self.activities.clone()),
            ("ActivityOrAny", or(&self.activities, numbered(["any"], 255))),
            ("Task", self.tasks.clone()),
            ("Trait", self.traits.clone()),
            ("Belonging", numbered(["home", "bed", "work", "partner"], 0)),
            ("Weather", numbered(Weather::ALL.iter().map(|weather| weather.name()), 0)),
            ("Meaning", numbered(Meaning::ALL.iter().map(|meaning| meaning.name()), 1)),
            (
                "Occasion",
                occasions.map(|(name, cue)| (name.into(), cue.bits().cast_signed())).into(),
            ),
        ];
        Host {
            model: Some(shipped()),
            leaves: LEAF_NAMES,
            first_id: FIRST_LEAF_ID,
            words: words.into(),
        }
    }

    /// Compiles the shipped trees with `sources` laid over them.
    pub fn compile(&self, sources: &[Source], main: Option<&str>) -> Result<Compiled, Problem> {
        tree::compile(&[&[shipped()], sources].concat(), &self.host(), main)
    }
}

fn shipped() -> Source {
    Source::new("the shipped citizen.xml", SHIPPED_TREES)
}
