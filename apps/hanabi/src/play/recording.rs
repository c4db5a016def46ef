//! A game's gaze, layout and moves in one file of JSON lines. `docs/play.md` gives the format.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use tacit_core::gaze::{Point, Rect, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Trust};
use tacit_core::hanabi::{Card, Deck};

use super::{Action, Layout, Setup};

const KIND: &str = "tacit-play-recording";
const VERSION: u32 = 3;
/// Over an hour at 1200 Hz.
pub(super) const MAX_ENTRIES: usize = 5_000_000;
const MAX_BYTES: u64 = 1 << 30;

/// Something that happened at the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Sample(Sample),
    Layout(Layout),
    UseGaze(bool),
    /// Where the person clicked, in the coordinates of the samples.
    Click(Point),
    Move(Action),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recording<'a> {
    pub setup: Setup,
    pub entries: Cow<'a, [Entry]>,
}

#[derive(Serialize, Deserialize)]
struct Signature {
    kind: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    signature: Signature,
    /// Only in version 1, whose files were written whole.
    #[serde(skip_serializing)]
    entries: Option<usize>,
    agent: Option<String>,
    /// Before version 3 there were always two.
    players: Option<u8>,
    /// As text, since not every reader of JSON keeps 64 bits.
    seed: String,
    partner_first: bool,
    uses_gaze: bool,
    source: String,
    screen_px: [u32; 2],
    screen_mm: [u32; 2],
    distance_mm: u32,
    deck: Vec<Card>,
    trust: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Gaze(i64, i32, i32),
    Lost(i64),
    Layout {
        board: [i32; 4],
        places: Vec<(u8, [i32; 4])>,
    },
    UseGaze(bool),
    Click(i32, i32),
    Move(Action),
    /// Replaces the header's.
    Source(String),
}

/// A recording's file, which grows as its game goes on.
#[derive(Default)]
pub(super) struct Text {
    bytes: Vec<u8>,
    entries: usize,
    source: String,
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Adds the lines for whatever `recording` has gained since the last call.
    pub fn catch_up(&mut self, Recording { setup, entries }: &Recording) {
        if self.bytes.is_empty() {
            self.push(&Header::of(setup));
        } else if self.source != setup.source {
            self.push(&Line::Source(setup.source.clone()));
        }
        self.source.clone_from(&setup.source);
        entries.iter().skip(self.entries).for_each(|entry| self.push(&Line::of(entry)));
        self.entries = entries.len();
    }

    fn push(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.bytes, line).expect("a line has only plain fields");
        self.bytes.push(b'\n');
    }
}

impl Recording<'_> {
    pub fn read(path: &Path) -> Result<Self> {
        let text = tacit_files::read_text(path, MAX_BYTES)?;
        Self::parse(&text).map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let lines = (1..).zip(without_cut_line(text).lines());
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        let (line, first) = lines.next().unwrap_or_default();
        match serde_json::from_str(first).ok().filter(|it: &Signature| it.kind == KIND) {
            Some(Signature { version: 1..=VERSION, .. }) => {}
            Some(Signature { version: newer @ 1.., .. }) => bail!(
                "format version {newer} is newer than this release reads ({VERSION}); upgrade Tacit"
            ),
            _ => bail!("not a recording; `tacit play --record` makes one"),
        }
        let at = |line: usize| move |cause| anyhow!("line {line}: {cause:#}");
        let header: Header = from_json(first).map_err(at(line))?;
        let setup = header.setup().map_err(at(line))?;
        let mut recording = Self { setup, entries: Cow::default() };
        for (line, text) in lines {
            from_json(text).and_then(|it: Line| it.add_to(&mut recording)).map_err(at(line))?;
        }
        let found = recording.entries.len();
        let stated = header.entries.unwrap_or(found);
        ensure!(
            stated == found,
            "cut short or altered: it should have {stated} entries, but has {found}"
        );
        Ok(recording)
    }

    pub fn to_text(&self) -> String {
        let mut text = Text::default();
        text.catch_up(self);
        String::from_utf8(text.bytes).expect("JSON is text")
    }
}

/// Leaves out a last line that a kill or a full disk has cut short.
fn without_cut_line(text: &str) -> &str {
    let is_cut = |last| serde_json::from_str::<Line>(last).is_err_and(|error| error.is_eof());
    text.rsplit_once('\n').filter(|(_, last)| is_cut(last)).map_or(text, |(whole, _)| whole)
}

fn from_json<T: serde::de::DeserializeOwned>(line: &str) -> Result<T> {
    serde_json::from_str(line).map_err(|error| anyhow!(error.to_string().replace(" line 1 ", " ")))
}

impl Header {
    fn of(setup: &Setup) -> Self {
        Self {
            signature: Signature { kind: KIND.into(), version: VERSION },
            entries: None,
            agent: setup.agent.clone(),
            players: Some(setup.players),
            seed: setup.seed.to_string(),
            partner_first: setup.partner_first,
            uses_gaze: setup.uses_gaze,
            source: setup.source.clone(),
            screen_px: setup.screen.size_px(),
            screen_mm: setup.screen.size_mm(),
            distance_mm: setup.screen.distance_mm(),
            deck: setup.deck.cards().to_vec(),
            trust: setup.trust.to_bytes().to_vec(),
        }
    }

    fn setup(&self) -> Result<Setup> {
        let players = self.players.unwrap_or(2);
        ensure!((2..=5).contains(&players), "a table has 2 to 5 players, not {players}");
        Ok(Setup {
            agent: self.agent.clone(),
            players,
            seed: self.seed.parse().context("seed")?,
            deck: Deck::new(&self.deck).context("deck")?,
            partner_first: self.partner_first,
            screen: Screen::new(self.screen_px, self.screen_mm, self.distance_mm)?,
            trust: Trust::from_bytes(&self.trust).context("trust")?,
            uses_gaze: self.uses_gaze,
            source: self.source.clone(),
        })
    }
}

impl Line {
    fn of(entry: &Entry) -> Self {
        let edges = |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
        match *entry {
            Entry::Sample(Sample { time_us, point: Some(at), .. }) => {
                Self::Gaze(time_us, at.x, at.y)
            }
            Entry::Sample(sample) => Self::Lost(sample.time_us),
            Entry::Layout(Layout { board, ref places }) => Self::Layout {
                board: edges(board),
                places: places
                    .iter()
                    .filter_map(|&(place, rect)| Some((place.index()?, edges(rect))))
                    .collect(),
            },
            Entry::UseGaze(on) => Self::UseGaze(on),
            Entry::Click(at) => Self::Click(at.x, at.y),
            Entry::Move(action) => Self::Move(action),
        }
    }

    fn add_to(self, Recording { setup, entries }: &mut Recording) -> Result<()> {
        let rect = |[left, top, right, bottom]: [i32; 4]| {
            Rect::new(Point::new(left, top), Point::new(right, bottom))
        };
        let place = |(index, edges)| {
            let place = Place::from_index(index).map(|place| (place, rect(edges)));
            place.with_context(|| format!("there is no place {index}"))
        };
        entries.to_mut().push(match self {
            Self::Gaze(time_us, x, y) => Entry::Sample(Sample::seen(time_us, Point::new(x, y))),
            Self::Lost(time_us) => Entry::Sample(Sample::lost(time_us)),
            Self::Layout { board, places } => Entry::Layout(Layout {
                board: rect(board),
                places: places.into_iter().map(place).collect::<Result<_>>()?,
            }),
            Self::UseGaze(on) => Entry::UseGaze(on),
            Self::Click(x, y) => Entry::Click(Point::new(x, y)),
            Self::Move(action) => Entry::Move(action),
            Self::Source(source) => {
                setup.source = source;
                return Ok(());
            }
        });
        Ok(())
    }
}
