//! The flags that choose and open a gaze source, for every command that reads one.

use std::path::PathBuf;

use tacit_host::source::{Problem, ProblemKind, Purpose, Settings, Source};

use crate::terminal::BadUsage;

const HEADING: &str = "Tracker";

/// Which tracker to read.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct SourceArgs {
    /// The tracker: auto, tobii, stream-engine, hid, serial:PORT, gazepoint:HOST, lsl:NAME or file:PATH
    #[arg(help_heading = HEADING, long, value_name = "SOURCE", env = "TACIT_SOURCE")]
    pub source: Option<String>,
    /// A licence file to apply to a Tobii tracker
    #[arg(help_heading = HEADING, long, alias = "tobii-license", value_name = "FILE", env = "TACIT_TOBII_LICENCE")]
    tobii_licence: Option<PathBuf>,
    /// State that you hold Tobii's licence for analytical use of Stream Engine, which recording
    /// or passing on its gaze needs
    #[arg(help_heading = HEADING, long, alias = "analytical-license")]
    analytical_licence: bool,
    #[command(flatten)]
    back_ends: BackEndArgs,
}

/// Where the vendors' software is.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct BackEndArgs {
    /// The Tobii Pro SDK's library, or its folder
    #[arg(help_heading = HEADING, long, value_name = "PATH", env = "TACIT_TOBII_LIBRARY")]
    tobii_library: Option<PathBuf>,
    /// Tobii Stream Engine's library, or its folder
    #[arg(help_heading = HEADING, long, value_name = "PATH", env = "TACIT_STREAM_ENGINE_LIBRARY")]
    stream_engine_library: Option<PathBuf>,
    /// Call a Stream Engine newer than 4.x as if it were 4.x, which may crash
    #[arg(help_heading = HEADING, long)]
    allow_unknown_version: bool,
    /// Where to look for Gazepoint Control when no host is named [default: 127.0.0.1:4242]
    #[arg(help_heading = HEADING, long, value_name = "HOST:PORT", env = "TACIT_GAZEPOINT_ADDRESS")]
    gazepoint_address: Option<String>,
    /// The Lab Streaming Layer's library, or its folder
    #[arg(help_heading = HEADING, long, value_name = "PATH", env = "TACIT_LSL_LIBRARY")]
    lsl_library: Option<PathBuf>,
}

impl BackEndArgs {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.tobii_library.clone_from(&self.tobii_library);
        settings.stream_engine_library.clone_from(&self.stream_engine_library);
        settings.lsl_library.clone_from(&self.lsl_library);
        settings.allow_unknown_version = self.allow_unknown_version;
        if let Some(address) = &self.gazepoint_address {
            settings.gazepoint_address.clone_from(address);
        }
        settings
    }
}

impl SourceArgs {
    /// The files that it reads. The name of a played one may have options after a comma.
    pub fn files(&self) -> Vec<PathBuf> {
        let played = self.source.iter().filter_map(|name| name.strip_prefix("file:"));
        let played = played.flat_map(|rest| [rest, rest.split(',').next().unwrap_or(rest)]);
        played.map(PathBuf::from).chain(self.tobii_licence.clone()).collect()
    }

    /// Opens the source that `--source` names, or `auto` if it names none.
    pub fn open(&self, purpose: Purpose) -> anyhow::Result<Source> {
        let mut settings = self.back_ends.settings();
        settings.tobii_licence.clone_from(&self.tobii_licence);
        settings.analytical_licence = self.analytical_licence;
        Source::open(self.source.as_deref().unwrap_or("auto"), purpose, &settings).map_err(failure)
    }
}

/// A wrong name is bad usage; any other problem is a failure.
pub fn failure(problem: Problem) -> anyhow::Error {
    match problem.kind() {
        ProblemKind::BadName => BadUsage(problem.to_string()).into(),
        _ => problem.into(),
    }
}
