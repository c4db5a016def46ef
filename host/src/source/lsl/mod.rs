//! Any tracker that has a connector for the Lab Streaming Layer.

mod description;
mod layout;
mod library;
mod options;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use tacit_files::Header;

use super::driver::{Connection, Driver, READ_TIMEOUT};
use super::name::bad_name;
use super::queue::Queue;
use super::{Device, Problem, ProblemKind, Settings};
pub(super) use description::Description;
pub(super) use layout::Layout;
use library::{Inlet, Library, Lost, Stream};
pub(super) use options::Options;

/// How long streams have to answer. liblsl asks every half second.
const SEARCH: Duration = Duration::from_millis(700);
const DESCRIBE: Duration = Duration::from_secs(2);

pub struct Lsl {
    library: Library,
    options: Options,
}

impl Lsl {
    pub fn new(text: &str, settings: &Settings) -> Result<Self, Problem> {
        let options = Options::parse(text)?;
        Ok(Self { library: Library::load(settings.lsl_library.as_deref())?, options })
    }

    /// At least one stream that the options allow.
    fn streams(&self) -> Result<Vec<(Stream, Description)>, Problem> {
        let Options { name, id, host, .. } = &self.options;
        let described =
            |stream: Stream| Description::parse(&stream.xml()).ok().map(|it| (stream, it));
        let all = self.library.streams(SEARCH).into_iter().filter_map(described);
        let (mut found, others): (Vec<_>, Vec<_>) = all.partition(|(_, it)| {
            (name.is_empty() || *name == it.name)
                && id.as_ref().is_none_or(|id| *id == it.source_id)
                && host.as_ref().is_none_or(|host| *host == it.host)
        });
        found.sort_by(|(_, a), (_, b)| (&a.name, &a.source_id).cmp(&(&b.name, &b.source_id)));
        if !found.is_empty() {
            return Ok(found);
        }
        let message = match others.is_empty() {
            true => "no LSL stream was found".into(),
            false => format!(
                "no such LSL stream was found, only {}",
                list(&others, |it| it.name.clone())
            ),
        };
        let remedy = "Start the tracker's LSL connector, and let it through any firewall.";
        Err(Problem::new(ProblemKind::NotFound, message, remedy))
    }
}

fn list(streams: &[(Stream, Description)], word: impl Fn(&Description) -> String) -> String {
    let mut words: Vec<_> = streams.iter().map(|(_, it)| word(it)).collect();
    words.sort();
    Header::new(words).summary()
}

fn lost(_: Lost) -> Problem {
    Problem::new(ProblemKind::Lost, "the LSL stream has gone", "Start its connector again.")
}

impl Driver for Lsl {
    fn list(&mut self) -> Result<Vec<Device>, Problem> {
        Ok(self.streams()?.iter().map(|(_, it)| it.device()).collect())
    }

    fn connect(&mut self, queue: &Arc<Queue>) -> Result<Box<dyn Connection>, Problem> {
        // Any stream on the network may be another person's, so none is picked for the user.
        if self.options.name.is_empty() {
            let remedy = "Write lsl:NAME; `tacit gaze devices lsl` lists the names.";
            return Err(bad_name("the source lsl needs a stream's name".into(), remedy));
        }
        let streams = self.streams()?;
        let [(stream, found)] = &streams[..] else {
            let each = list(&streams, |it| format!("{} on {}", it.source_id, it.host));
            let remedy = "Choose one, as in lsl:NAME,id=ID or lsl:NAME,host=HOST.";
            let message = format!("several LSL streams have that name: {each}");
            return Err(Problem::new(ProblemKind::Other, message, remedy));
        };
        let mut inlet = stream.open(description::MAX_CHANNELS).map_err(lost)?;
        let description = Description::parse(&inlet.describe(DESCRIBE).map_err(lost)?)?;
        let layout = Layout::find(&description, &self.options)?;
        // If this one stops, a stream of its name on another machine must not take its place.
        self.options.host = Some(found.host.clone());
        queue.describe(layout.device.clone());
        queue.notice(Some(Problem::new(ProblemKind::Other, &layout.summary, "")));
        Ok(Box::new(Reader { inlet, layout }))
    }
}

struct Reader {
    inlet: Inlet,
    layout: Layout,
}

impl Connection for Reader {
    fn read(&mut self, queue: &Queue) -> Result<ControlFlow<()>, Problem> {
        if let Some((seconds, values)) = self.inlet.pull(READ_TIMEOUT).map_err(lost)? {
            match self.layout.point(values) {
                Ok(point) => queue.sample(Some((seconds * 1e6).round() as i64), point),
                Err(_) => queue.garbled(),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn silence(&self, garbled: bool) -> Option<Problem> {
        Some(if garbled {
            let remedy = "Give the values at its far edges, as in lsl:NAME,size=1920x1080.";
            Problem::new(
                ProblemKind::Garbled,
                "the LSL stream's gaze is far off the screen",
                remedy,
            )
        } else {
            let remedy = "Check that the tracker is running, and linked in its connector.";
            Problem::new(ProblemKind::Silent, "the LSL stream sends nothing", remedy)
        })
    }

    fn reopens_after_silence(&self) -> bool {
        true
    }
}
