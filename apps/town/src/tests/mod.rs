//! Tests of the core's town with the shipped trees. The stage has no world: whoever sets out
//! arrives at once, unless a test says otherwise.

mod days;
mod dozing;
mod editing;
mod files;
mod gestures;
mod keys;
mod looks;
mod migration;
mod needs;
mod patching;
mod raids;
mod random_trees;
mod reading;
mod survival;
mod watching;

use tacit_core::town::{Activity, Capacity, CitizenId, Fact, Intent, Order, Town};

use super::{DAY, HOUR, Loaded, SHIPPED_TREES, TownFile, compile};

const PLACES: &str = r#"
district = [{ name = "here", neighbours = ["there"] }, { name = "there" }]
place = [
  { district = "here", name = "house", kind = "home", at = [0, 0], beds = 12 },
  { district = "here", name = "field", kind = "work", at = [90, 0], sheltered = false },
  { district = "here", name = "smithy", kind = "work", at = [9, 0], markers = [{ activity = "work" }] },
  { district = "here", name = "near tavern", kind = "tavern", at = [80, 0], beds = 1, markers = [{ activity = "drink", count = 2 }] },
  { district = "here", name = "far tavern", kind = "tavern", at = [-80, 0] },
  { district = "here", name = "market", kind = "market", at = [0, 9], markers = [{ activity = "browse", count = 2 }] },
  { district = "here", name = "temple", kind = "temple", at = [0, 20], markers = [{ activity = "pray", count = 2 }] },
  { district = "here", name = "store", kind = "store", at = [0, 30], markers = [{ activity = "browse" }] },
  { district = "here", name = "square", kind = "square", at = [9, 9] },
  { district = "here", name = "cellar", kind = "hideout", at = [20, 20] },
  { district = "here", name = "cave", kind = "hideout", at = [30, 20] },
  { district = "here", name = "keep", kind = "hideout", at = [40, 20] },
  { district = "here", name = "graveyard", kind = "grave", at = [50, 20] },
  { district = "here", name = "well", kind = "well", at = [60, 20] },
  { district = "here", name = "trough", kind = "trough", at = [70, 20] },
  { district = "here", name = "cliff", kind = "view", at = [0, 90] },
  { district = "here", name = "meadow", kind = "herbs", at = [20, 90] },
  { district = "here", name = "garden", kind = "quiet", at = [0, -9] },
  { district = "here", name = "orchard", kind = "quiet", at = [9, -9] },
  { district = "here", name = "ruin", kind = "secluded", at = [0, -90] },
  { district = "here", name = "yard", kind = "training", at = [-9, 0] },
  { district = "here", name = "wood", kind = "hunting", at = [90, 90] },
  { district = "here", name = "heath", kind = "hunting", at = [-90, 90] },
  { district = "there", name = "foreign market", kind = "market", at = [300, 0] },
]
"#;

const ADA: CitizenId = CitizenId(0);
const BO: CitizenId = CitizenId(1);

/// One citizen with a home, and these other fields.
fn resident(name: &str, fields: &str) -> String {
    format!("[[citizen]]\nname = '{name}'\nhome = 'house'\n{fields}\n")
}

/// Checks that `behaves` holds with the shipped trees, and no longer once one piece of their text
/// has been replaced with another.
#[track_caller]
fn scenario((piece, replacement): (&str, &str), behaves: impl Fn(&str) -> bool) {
    assert!(behaves(SHIPPED_TREES), "the shipped trees do not behave so");
    assert!(SHIPPED_TREES.contains(piece), "the shipped trees have no {piece}");
    assert!(
        !behaves(&SHIPPED_TREES.replace(piece, replacement)),
        "the test passes without {piece}"
    );
}

const NEVER: &str = "<AlwaysFailure/>";

/// A town of `PLACES` and these `people`.
fn compile_with(trees: &str, people: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("trees.xml"), trees).unwrap();
    std::fs::write(
        folder.path().join("town.toml"),
        format!("trees = ['trees.xml']\n{PLACES}{people}"),
    )
    .unwrap();
    compile(&TownFile::read(&folder.path().join("town.toml")).unwrap()).unwrap()
}

struct Stage {
    loaded: Loaded,
    /// Every intent so far, with its time.
    log: Vec<(u32, Intent)>,
    arrivals: bool,
}

impl Stage {
    /// A town of `PLACES` and these `people`, at an hour of its first day.
    fn new(trees: &str, people: &str, hour: u32) -> Self {
        let bytes = compile_with(trees, people);
        let mut spare = Capacity::default();
        (spare.citizens, spare.places, spare.markers, spare.ties) = (8, 8, 16, 16);
        let mut stage =
            Self { loaded: Loaded::open(&bytes, spare).unwrap(), log: Vec::new(), arrivals: true };
        stage.tell(Fact::Time(hour * HOUR));
        stage
    }

    fn town(&mut self) -> Town<'_> {
        self.loaded.memory.town()
    }

    /// Tells a fact, and lets those concerned decide, with no time passing.
    fn tell(&mut self, fact: Fact) {
        self.town().tell(fact).unwrap();
        self.step(0);
    }

    fn step(&mut self, micros: u32) {
        let mut town = self.loaded.memory.town();
        town.advance(micros);
        while let Some(intent) = town.poll() {
            self.log.push((town.time(), intent));
            if self.arrivals && matches!(intent.order, Order::GoTo | Order::Flee) {
                town.tell(Fact::Arrived { citizen: intent.citizen }).unwrap();
            }
        }
    }

    /// Lets game seconds pass, a round of decisions at a time.
    fn pass(&mut self, seconds: u32) -> &mut Self {
        (0..seconds.div_ceil(40)).for_each(|_| self.step(2_000_000));
        self
    }

    fn days(&mut self, days: u32) -> &mut Self {
        self.pass(days * DAY)
    }

    fn intent(&mut self, citizen: CitizenId) -> Intent {
        self.town().intent(citizen).unwrap()
    }

    fn place_of(&self, intent: &Intent) -> &str {
        intent.place.map_or("", |place| self.loaded.names.place(place.index()))
    }

    /// What a citizen is doing, and where.
    fn now(&mut self, citizen: CitizenId) -> (Activity, &str) {
        let intent = self.intent(citizen);
        (intent.activity, self.place_of(&intent))
    }

    /// When and where a citizen has settled down to an activity.
    fn stays(&self, citizen: CitizenId, activity: Activity) -> Vec<(u32, &str)> {
        let own: Vec<_> = self.log.iter().filter(|(_, intent)| intent.citizen == citizen).collect();
        let runs = own.chunk_by(|(_, a), (_, b)| {
            (a.order, a.activity, a.place) == (b.order, b.activity, b.place)
        });
        let firsts = runs
            .map(|run| run[0])
            .filter(|(_, intent)| intent.order == Order::Do && intent.activity == activity);
        firsts.map(|(at, intent)| (*at, self.place_of(intent))).collect()
    }
}

/// The different values, in order.
fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}
