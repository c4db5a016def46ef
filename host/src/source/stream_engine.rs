//! Tobii trackers, through Stream Engine, and the one place where its licence is enforced.

use std::ops::ControlFlow;
use std::sync::Arc;

use tobii_bridge::stream_engine::{self, Engine, FieldOfUse};
use tobii_bridge::{Error, ErrorKind};

use super::driver::{Connection, Driver};
use super::queue::Queue;
use super::{Device, Problem, ProblemKind, Purpose, Settings, tobii};

struct StreamEngine {
    engine: Engine,
    url: Option<String>,
    field_of_use: FieldOfUse,
}

fn field_of_use(purpose: Purpose, settings: &Settings) -> Result<FieldOfUse, Problem> {
    let forbidden = match purpose {
        Purpose::Live => return Ok(FieldOfUse::Interactive),
        _ if settings.analytical_licence => return Ok(FieldOfUse::Analytical),
        Purpose::Store => "storing gaze",
        Purpose::PassOn => "passing gaze to a file, another program or another device",
    };
    let message = format!("Tobii Stream Engine's ordinary licence forbids {forbidden}");
    let remedy = "Use the Pro SDK (--source tobii) or, if you hold Tobii's licence for analytical \
                  use, state so with --analytical-licence.";
    Err(Problem::new(ProblemKind::Licence, message, remedy))
}

pub fn driver(
    url: Option<&str>,
    purpose: Purpose,
    settings: &Settings,
) -> Result<Box<dyn Driver>, Problem> {
    let field_of_use = field_of_use(purpose, settings)?;
    let engine = load(settings).map_err(problem)?;
    Ok(Box::new(StreamEngine { engine, url: url.map(String::from), field_of_use }))
}

#[allow(unsafe_code)]
fn load(settings: &Settings) -> Result<Engine, Error> {
    let place = settings.stream_engine_library.as_deref();
    if settings.allow_unknown_version {
        // SAFETY: by this setting the user vouches for the library, as they do for any that they
        // have this process load.
        unsafe { Engine::load_unverified(place) }
    } else {
        Engine::load(place)
    }
}

fn problem(error: Error) -> Problem {
    let flag = match error.kind() {
        ErrorKind::Version => {
            "A newer one can be tried with --allow-unknown-version, and may crash."
        }
        _ => "The flag is --stream-engine-library PATH.",
    };
    tobii::problem(&error, flag, "Ask Tobii whether this tracker is licensed for this use.")
}

impl StreamEngine {
    /// At least one address.
    fn urls(&self) -> Result<Vec<String>, Problem> {
        let urls = match &self.url {
            Some(url) => vec![url.clone()],
            None => self.engine.device_urls().map_err(problem)?,
        };
        if urls.is_empty() { Err(tobii::not_found()) } else { Ok(urls) }
    }

    fn open(&self, url: &str) -> Result<(stream_engine::Device, Device), Problem> {
        let tracker = self.engine.open(url, self.field_of_use).map_err(problem)?;
        let info = tracker.info().unwrap_or_default();
        Ok((tracker, Device::new(format!("stream-engine:{url}"), &info.model, &info.serial_number)))
    }
}

impl Driver for StreamEngine {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        self.urls()?.iter().map(|url| Ok(self.open(url)?.1)).collect()
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        let (tracker, device) = self.open(&self.urls()?[0])?;
        queue.describe(device);
        Ok(Box::new(tracker))
    }
}

impl Connection for stream_engine::Device {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        for gaze in stream_engine::Device::read(self).map_err(problem)? {
            queue.sample(Some(gaze.time_us), tobii::point(gaze.point));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, _: bool) -> Option<Problem> {
        Some(tobii::silent())
    }

    fn reopens_after_silence(&self) -> bool {
        true
    }
}
