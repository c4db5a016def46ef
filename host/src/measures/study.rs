//! Joins the measures of many files, and says once what holds for several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tacit_files::listed;

use super::{Measures, Plan, RegionRow, TrialRow};

/// The tables of many files.
#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The rows for each trial and region, in the order of the files.
    pub regions: Vec<RegionRow>,
    /// Those for each trial.
    pub trials: Vec<TrialRow>,
    files: usize,
    /// Each note, with the first file that had it and the number that did.
    notes: BTreeMap<String, (String, usize)>,
    with_regions: BTreeSet<String>,
    without_regions: BTreeSet<String>,
}

impl Study {
    /// Adds the rows of the next file.
    pub fn add(&mut self, file: &Path, measures: Measures) {
        self.files += 1;
        self.regions.extend(measures.regions);
        self.trials.extend(measures.trials);
        for note in measures.notes {
            self.notes.entry(note).or_insert_with(|| (file.display().to_string(), 0)).1 += 1;
        }
        for (name, owner) in measures.shown {
            match owner {
                Some(owner) => self.with_regions.insert(owner),
                None => self.without_regions.insert(name),
            };
        }
    }

    /// What the user should know of the files, and of how they match the `plan`'s regions.
    pub fn notes(&self, plan: &Plan) -> Vec<String> {
        let of_files = self.notes.iter().map(|(note, (file, count))| match *count {
            all if all == self.files => note.clone(),
            1 => format!("{file}: {note}"),
            count => format!("{file} and {} more: {note}", count - 1),
        });
        let mut notes: Vec<_> = of_files.collect();
        let units: BTreeSet<_> =
            self.trials.iter().filter_map(|it| it.mean_pupil.and(Some(it.pupil_unit))).collect();
        if units.len() > 1 {
            notes.push(
                "the files give the pupil in different units; see the column pupil_unit".into(),
            );
        }
        if let unseen @ 1.. = self.trials.iter().filter(|trial| trial.loss == 1.0).count() {
            notes.push(format!(
                "trials in which no gaze was seen: {unseen}; leave out their rows, whose loss is 1, \
                 before you take a mean"
            ));
        }
        if let Some(areas) = plan.areas.filter(|it| it.are_divided() && plan.stimulus.is_none()) {
            let unshown = areas.owners().filter(|&owner| !self.with_regions.contains(owner));
            let lists = [
                ("stimuli or trials with no regions of their own", listed(&self.without_regions)),
                ("stimuli or trials that have regions but were never shown", listed(unshown)),
            ];
            let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
            notes.extend(lists.map(|(what, names)| format!("{what}: {names}")));
        }
        notes
    }
}
