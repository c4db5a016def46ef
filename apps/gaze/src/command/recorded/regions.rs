//! The flags that name a table of regions, and their matching with the trials of one recording.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tacit_command::terminal;
use tacit_command::values::thousandths;
use tacit_host::recording::{Areas, Events, PlacedAreas, Units};

#[derive(clap::Args)]
pub struct Regions {
    /// A table of regions in pixels: each has a name, and x, y, width and height, or x, y and radius, or a polygon's points. A stimulus or trial column gives each its own, and from_ms or from_trial_ms moves them
    #[arg(long = "regions", id = "regions", value_name = "FILE")]
    file: Option<PathBuf>,
    /// The unit of the regions [default: from their columns' names, or px]
    #[arg(long, value_enum, value_name = "UNIT", requires = "regions")]
    region_units: Option<RegionUnits>,
    /// Use only this stimulus of the regions' table; a file that names none is taken to show it throughout
    #[arg(long, value_name = "NAME", requires = "regions")]
    stimulus: Option<String>,
    /// How far a fixation may miss a region and still count, in degrees
    #[arg(long = "tolerance-deg", id = "tolerance", value_name = "DEG", default_value = "0",
        value_parser = thousandths(0.0, 180.0), requires = "regions")]
    pub tolerance_mdeg: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RegionUnits {
    /// Pixels from the top left
    Px,
    /// Fractions of the screen from the top left
    #[value(alias = "fractions", alias = "norm")]
    Fraction,
}

impl Regions {
    /// The table's file and some `recordings`: all that a command reads.
    pub fn with<'a>(&'a self, recordings: impl IntoIterator<Item = &'a PathBuf>) -> Vec<&'a Path> {
        recordings.into_iter().chain(&self.file).map(AsRef::as_ref).collect()
    }

    pub fn read(&self) -> anyhow::Result<Option<Areas>> {
        let units = self.region_units.map(|units| match units {
            RegionUnits::Px => Units::Pixels,
            RegionUnits::Fraction => Units::Fractions,
        });
        Ok(self.file.as_ref().map(|file| Areas::read_in(file, units)).transpose()?)
    }

    /// The stimulus that `--stimulus` names, as the table of regions has it.
    pub fn chosen<'a>(&self, areas: Option<&'a Areas>) -> anyhow::Result<Option<&'a str>> {
        let (Some(name), Some(areas)) = (&self.stimulus, areas) else { return Ok(None) };
        let file = areas.path().display();
        areas.owner_named(name).map(Some).with_context(|| {
            format!("{file}: no region has the stimulus {name:?}, so --stimulus can do nothing")
        })
    }
}

/// Gives each trial of a recording its regions.
pub struct Matching<'a> {
    pub areas: &'a Areas,
    pub chosen: Option<&'a str>,
    tolerance_mdeg: u32,
    has_matched: bool,
    unmatched: BTreeSet<String>,
    misfit: Option<String>,
}

impl<'a> Matching<'a> {
    pub fn new(flags: &Regions, areas: &'a Areas) -> anyhow::Result<Self> {
        Ok(Self {
            areas,
            chosen: flags.chosen(Some(areas))?,
            tolerance_mdeg: flags.tolerance_mdeg,
            has_matched: !areas.are_divided(),
            unmatched: BTreeSet::new(),
            misfit: None,
        })
    }

    /// The regions of the trial that `events` is in, and the stimulus or trial that they are for.
    pub fn place(&mut self, events: &Events) -> (PlacedAreas<'a>, Option<&'a str>) {
        let (areas, labels, screen) = (self.areas, events.labels(), events.screen());
        let owner = areas.owner_or(labels, self.chosen);
        self.has_matched |= owner.is_some() && self.chosen.is_none_or(|_| owner == self.chosen);
        if owner.is_none() && areas.are_divided() && self.chosen.is_none() {
            self.unmatched.extend(labels.showing().map(String::from));
        }
        if self.misfit.is_none() && labels.trial.as_deref() != Some("") {
            self.misfit = events.recording().check_fit(areas, owner).err().map(|it| it.to_string());
        }
        (areas.place(owner, screen, self.tolerance_mdeg, events.trial_start_us()), owner)
    }

    /// Refuses a recording that showed nothing which the regions are for.
    pub fn check(&self, events: &Events) -> anyhow::Result<()> {
        ensure!(
            self.has_matched,
            "{}: its regions are for stimuli or trials that {} does not name; give their column \
             with --stimulus-column or --trial-column, or the one that it shows with --stimulus",
            self.areas.path().display(),
            events.recording().path().display()
        );
        Ok(())
    }

    pub fn tell(&self) {
        terminal::notes(&self.misfit);
        if let count @ 1.. = self.unmatched.len() {
            let names = tacit_files::listed(&self.unmatched);
            terminal::note(format_args!(
                "trials or stimuli with no regions of their own: {count} ({names})"
            ));
        }
    }
}
