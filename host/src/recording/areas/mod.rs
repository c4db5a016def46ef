//! Named areas of the screen, read from a table.

mod columns;
mod fit;
mod placed;
mod reading;
mod shape;
#[cfg(test)]
mod tests;
mod thousands;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use placed::PlacedAreas;
use shape::Shape;

use super::{Error, Labels, Units};

/// Named areas of the screen that may move, from a table with a `name` and a shape in pixels:
///
/// - a rectangle has `x`, `y`, `width` and `height`;
/// - an ellipse has the same, and `ellipse` in a column `shape`;
/// - a circle has `x`, `y` and `radius`;
/// - a polygon has `points`, or a row with an `x` and a `y` for each corner.
///
/// With a `from_ms` or `from_trial_ms` column, each row places its area from that time on, and a
/// width or radius of 0 hides it. With a `stimulus` or `trial` column, an area belongs to that one
/// alone, or to all if its cell is empty.
#[derive(Clone, Debug)]
pub struct Areas {
    path: PathBuf,
    /// By the stimulus or trial. Those for all have the empty name.
    groups: HashMap<String, Group>,
    /// `None` where several have one stem.
    owners_by_stem: HashMap<String, Option<String>>,
    /// The screen that the table says that it is for.
    screen_px: Option<[u32; 2]>,
    are_fractions: bool,
    are_by_stimulus: bool,
    are_timed_by_trial: bool,
}

#[derive(Clone, Debug, Default)]
struct Group {
    names: Vec<String>,
    /// In order of time.
    moves: Vec<Move>,
}

#[derive(Clone, Debug)]
struct Move {
    from_us: i64,
    area: usize,
    shape: Shape,
    line: u64,
}

impl Areas {
    /// Reads the table: at most 10,000 areas for one stimulus, and five million rows and corners.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_in(path, None)
    }

    /// The same, in pixels or fractions of the screen whatever the columns' names say.
    pub fn read_in(path: impl AsRef<Path>, units: Option<Units>) -> Result<Self, Error> {
        reading::read(path.as_ref(), units).map_err(Error)
    }

    /// The table's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The stimuli or trials that have areas of their own, in no order.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.groups.keys().map(String::as_str).filter(|owner| !owner.is_empty())
    }

    /// Whether any area belongs to one stimulus or trial alone.
    pub fn are_divided(&self) -> bool {
        self.owners().next().is_some()
    }

    /// Whether those belong to stimuli, which [`Options`](super::Options) must then ask for.
    pub fn need_stimuli(&self) -> bool {
        self.are_by_stimulus && self.are_divided()
    }

    /// The stimulus or trial in the table that has areas for samples with these labels. A trial may
    /// be named after its stimulus, but its number says nothing of that.
    pub fn owner_for(&self, labels: &Labels) -> Option<&str> {
        let stimulus = labels.stimulus.as_deref().filter(|_| self.are_by_stimulus);
        let trial = labels.trial.as_deref();
        let trial = trial.filter(|it| !self.are_by_stimulus || it.parse::<f64>().is_err());
        stimulus.into_iter().chain(trial).find_map(|name| self.owner_named(name))
    }

    /// The same, or else `assumed` if the labels name no stimulus.
    pub fn owner_or<'a>(&'a self, labels: &Labels, assumed: Option<&'a str>) -> Option<&'a str> {
        self.owner_for(labels).or(assumed.filter(|_| labels.stimulus.is_none()))
    }

    /// The stimulus or trial in the table with this name, or else the only one that differs from it
    /// just in case, or in a file's folder and extension.
    pub fn owner_named(&self, name: &str) -> Option<&str> {
        let exact = self.groups.get_key_value(name).filter(|_| !name.is_empty());
        exact
            .map(|(owner, _)| &**owner)
            .or_else(|| self.owners_by_stem.get(&stem(name))?.as_deref())
    }

    /// The groups that an `owner` has, its own first.
    fn groups_of(&self, owner: Option<&str>) -> impl Iterator<Item = &Group> {
        let owners = [owner.filter(|owner| !owner.is_empty()), Some("")];
        owners.into_iter().flatten().filter_map(|owner| self.groups.get(owner))
    }
}

/// `dog`, of `stimuli/Dog.PNG`. The label `2 / 7` has no folder, and `1.5` no extension.
fn stem(name: &str) -> String {
    let is_extension =
        |it: &str| it.len() <= 5 && it.starts_with(|c: char| c.is_ascii_alphabetic());
    let file = name.rsplit_once('.').filter(|(_, extension)| is_extension(extension));
    file.and_then(|(path, _)| path.rsplit(['/', '\\']).next()).unwrap_or(name).to_lowercase()
}
