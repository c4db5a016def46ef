//! What a program tells a source before opening it.

use std::path::PathBuf;

/// What the program will do with the gaze. Tobii Stream Engine's ordinary licence allows only
/// [`Purpose::Live`]; other sources allow all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Used as it comes, on this machine, and then forgotten.
    Live,
    /// Written down, as samples or as anything made from them.
    Store,
    /// Sent to another program, machine or board.
    PassOn,
}

/// Settings that are not part of a source's name. Start from the default and change fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The Tobii Pro SDK's library, or its folder. Otherwise the system's folders are searched.
    /// Naming it lets `auto` look for Tobii trackers, on the network too.
    pub tobii_library: Option<PathBuf>,
    /// A licence file to apply to a Tobii tracker each time that it connects.
    pub tobii_licence: Option<PathBuf>,
    /// Tobii Stream Engine's library, or its folder.
    pub stream_engine_library: Option<PathBuf>,
    /// The user has stated that they hold Tobii's licence for analytical use of Stream Engine.
    /// Set it only on their word.
    pub analytical_licence: bool,
    /// Call a Stream Engine newer than 4.x as if it were 4.x. If its functions have changed, this
    /// corrupts memory, so set it only on the word of a user who has checked its header.
    pub allow_unknown_version: bool,
    /// Where Gazepoint Control is looked for when no host is named: `127.0.0.1:4242`.
    pub gazepoint_address: String,
    /// The most samples that wait to be received: 16,384, which is 13 seconds at 1200 Hz.
    pub queue_samples: usize,
    /// liblsl, or its folder. Otherwise the system's folders are searched. Only `lsl` loads it.
    pub lsl_library: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tobii_library: None,
            tobii_licence: None,
            stream_engine_library: None,
            analytical_licence: false,
            allow_unknown_version: false,
            gazepoint_address: "127.0.0.1:4242".into(),
            queue_samples: 16_384,
            lsl_library: None,
        }
    }
}
