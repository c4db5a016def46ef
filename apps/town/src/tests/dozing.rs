//! Citizens who doze do just what they would if everyone were ticked at every turn.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use tacit_core::gaze::Regard;
use tacit_core::gesture::{Meaning, Moment, Watcher};
use tacit_core::town::{
    Body, Citizen, DistrictId, Game, Marker, Need, News, PlaceId, Position, Someone, Target,
    Weather,
};
use tacit_core::tree::{Control, Leaf, Status, Step};

use super::random_trees::random_trees;
use super::*;
use crate::loaded::save;
use crate::{GameTime, Raider, Simulation, generate, patch_town};

const CITIZENS: u32 = 6;
const TIDE_MS: u64 = 90_000;

/// A game that keeps its promises: the `Tide` turns on time, and whoever rings the `Bell` stirs.
#[derive(Debug, Default, PartialEq)]
struct Harbour {
    now_ms: u64,
    bell: bool,
    /// Whatever its nodes have done that a later tick would not do again.
    deeds: Vec<(&'static str, CitizenId, u64)>,
}

impl Harbour {
    fn is_high_tide(&self) -> bool {
        (self.now_ms / TIDE_MS).is_multiple_of(2)
    }
}

impl Game for Harbour {
    fn condition(&mut self, citizen: CitizenId, leaf: Leaf<'_>) -> bool {
        let fickle = (self.now_ms / 700 + u64::from(citizen.0)).is_multiple_of(9);
        [self.is_high_tide(), self.bell, fickle][usize::from(leaf.id())]
    }

    fn action(&mut self, citizen: CitizenId, leaf: Leaf<'_>, _: bool) -> Status {
        if leaf.id() == 4 {
            self.deeds.push(("knock", citizen, self.now_ms));
        }
        if leaf.id() == 4 || self.is_high_tide() { Status::Success } else { Status::Running }
    }

    fn control(&mut self, _: CitizenId, _: Leaf<'_>, control: &mut Control) -> Option<Step> {
        let Some((_, status)) = control.last else {
            return Some(Step::Tick(control.memory as u8 % 2));
        };
        control.memory += u64::from(status == Status::Success);
        Some(Step::Return(status))
    }

    fn steady_ms(&mut self, _: CitizenId, leaf: Leaf<'_>) -> u32 {
        match leaf.id() {
            0 | 3 => (TIDE_MS - self.now_ms % TIDE_MS) as u32,
            2 | 4 => 0,
            _ => u32::MAX,
        }
    }
}

fn compiled(seed: u64, edition: u64) -> Vec<u8> {
    let roles = ["'odd'", "'even'", "'odd', 'even'", "'hunter', 'odd'", "'wizard'", "'even'"];
    let person = |(n, roles)| {
        let fields = format!("roles = [{roles}]\nerrands = ['store', 'temple']\nwork = 'smithy'");
        resident(&format!("c{n}"), &fields)
    };
    let people: String = roles.into_iter().enumerate().map(person).collect();
    let relations = "[[relation]]\nkind = 'lovers'\ncitizens = ['c0', 'c1']\n\
        [[relation]]\nkind = 'friends'\ncitizens = ['c2', 'c3', 'c4']";
    compile_with(&random_trees(seed, edition), &format!("{people}{relations}"))
}

/// A town under random facts and edits. Two with one seed meet the same, for as long as they agree.
struct Trial {
    loaded: Loaded,
    game: Harbour,
    rng: SplitMix64,
    ticks_everyone: bool,
    cap: u32,
    walks: Vec<CitizenId>,
}

fn open(bytes: &[u8]) -> Loaded {
    let mut spare = Capacity::default();
    (spare.citizens, spare.places, spare.markers) = (2, 2, 4);
    Loaded::open(bytes, spare).unwrap()
}

fn random_fact(rng: &mut SplitMix64, town: &Town<'_>) -> Fact {
    let mut someone = || town.citizen_at(rng.random_range(0..CITIZENS)).unwrap_or(ADA);
    let (citizen, other) = (someone(), someone());
    let by = *[Someone::Citizen(other), Someone::Player(0)].choose(rng).unwrap();
    let (place, now) = (PlaceId(rng.random_range(0..12)), town.time());
    let mut body = Body::default();
    (body.health, body.mana) = (rng.random_range(1..=100), 60);
    let at = [Some(Target::Citizen(citizen)), Some(Target::Place(place)), None];
    let spot = |rng: &mut SplitMix64| Position::new(rng.random_range(-9000..9000), 500);
    match rng.random_range(0..100) {
        0..12 => Fact::Weather(*Weather::ALL.choose(rng).unwrap()),
        12..18 => Fact::Time((now + rng.random_range(0..400)).saturating_sub(100)),
        18..23 => Fact::Time((now + rng.random_range(0..9 * HOUR)).saturating_sub(HOUR)),
        23..27 => Fact::Blocked { citizen },
        27..30 => Fact::Threat { citizen, level: rng.random_range(1..4), impressive: rng.random() },
        30..48 => Fact::Safe { citizen },
        48..51 => Fact::Body { citizen, body },
        51..52 => Fact::Died { citizen },
        52..55 => Fact::Quarry { citizen },
        55..61 => Fact::Occasion {
            citizen,
            moment: Moment::MEETING,
            watcher: Some((by, Watcher::EXPERT)),
        },
        61..67 => Fact::Saw { citizen, by, meaning: *Meaning::ALL.choose(rng).unwrap(), view: 255 },
        67..79 => Fact::Look {
            player: rng.random_range(0..2),
            at: *at.choose(rng).unwrap(),
            regard: *Regard::ALL.choose(rng).unwrap(),
            metres: rng.random_range(1..20),
        },
        79..83 => Fact::SawLook { citizen, player: 0 },
        83..89 => Fact::News { citizen, news: News(rng.random_range(1..7)), about: Some(by) },
        89..94 => Fact::Need { citizen, need: Need(rng.random_range(0..4)), change: rng.random() },
        94..97 => Fact::Danger { citizen, at: spot(rng), own: spot(rng) },
        97..99 => Fact::Struck { citizen },
        _ => Fact::Buried { citizen, place },
    }
}

impl Trial {
    /// An edit may be refused, as when the town is full.
    fn edit(&mut self) -> Option<()> {
        let (mut town, rng) = (self.loaded.memory.town(), &mut self.rng);
        let id = town.citizen_at(rng.random_range(0..CITIZENS))?;
        let (mut citizen, place) = (town.citizen(id).ok()?, PlaceId(rng.random_range(0..24)));
        let marker = *town.markers().collect::<Vec<_>>().choose(rng)?;
        match rng.random_range(0..14) {
            0 => town.remove_citizen(id).ok(),
            1 | 2 => town.add_citizen(&Citizen::new(DistrictId(0))).ok().map(drop),
            3 => town.remove_place(place).ok(),
            4 => town.remove_marker(marker).ok(),
            5 => {
                let marker = Marker::new(place, town.place(place).ok()?.position, Activity::SIT);
                town.add_marker(&marker).ok().map(drop)
            }
            6 | 7 => {
                let mut changed = town.place(place).ok()?;
                (changed.sheltered, changed.position.x) = (rng.random(), rng.random_range(0..99));
                town.set_place(place, &changed).ok()
            }
            8 => {
                citizen.partner = town.citizen_at(rng.random_range(0..2 * CITIZENS));
                town.set_citizen(id, &citizen).ok()
            }
            9 => {
                let mut settings = town.settings();
                settings.clock_rate = *[0, 20, 60, 200].choose(rng)?;
                settings.reconsider_ms = *[500, 2000, 3000].choose(rng)?;
                town.set_settings(&settings).ok()
            }
            10 | 11 => {
                self.game.bell ^= true;
                town.stir_all();
                Some(())
            }
            _ => {
                let key = town.tree().key("a")?;
                town.blackboard(id).ok()?.set(key, rng.random_range(0..4)).ok()
            }
        }
    }

    fn frame(&mut self, edited: &[u8]) -> Vec<Intent> {
        match self.rng.random_range(0..1000) {
            0 => self.loaded = open(&save(&self.loaded.memory.town(), &())),
            1 => {
                let saved = save(&self.loaded.memory.town(), &());
                self.loaded = open(&patch_town(&saved, edited).unwrap().0);
            }
            2..10 => drop(self.edit()),
            _ => {}
        }
        let (mut town, rng) = (self.loaded.memory.town(), &mut self.rng);
        if self.ticks_everyone {
            town.tick_everyone();
        }
        if rng.random_ratio(1, 25) {
            let _ = town.tell(random_fact(rng, &town));
        }
        for citizen in self.walks.extract_if(.., |_| rng.random_ratio(1, 4)) {
            town.tell(Fact::Arrived { citizen }).unwrap();
        }
        let micros = *[0, 17_000, 700_000, 2_000_000, 2_000_000, 5_000_000].choose(rng).unwrap();
        self.game.now_ms += u64::from(micros / 1000);
        town.advance_capped(micros, self.cap);
        let intents: Vec<_> = std::iter::from_fn(|| town.poll_with(&mut self.game)).collect();
        let walking = intents.iter().filter(|it| matches!(it.order, Order::GoTo | Order::Flee));
        self.walks.extend(walking.map(|intent| intent.citizen));
        intents
    }

    /// All that a game can ask of its citizens.
    fn state(&mut self) -> Vec<String> {
        let mut town = self.loaded.memory.town();
        let keys = ["a", "b"].map(|key| town.tree().key(key));
        let ids = Vec::from_iter(town.citizens());
        let describe = |id| {
            let values = keys.map(|key| town.blackboard(id).unwrap().get(key?));
            let needs = [0, 1, 2, 3].map(|need| town.need(id, Need(need)));
            let tallies = [0, 1, 2].map(|task| town.tally(id, tacit_core::town::Task(task)));
            let mind = (Vec::from_iter(town.memories(id).unwrap()), town.opinion(id));
            format!("{:?}", (town.intent(id), town.feelings(id), values, needs, tallies, mind))
        };
        ids.into_iter().map(describe).collect()
    }
}

/// Returns the decisions that were made with dozing, and without.
fn compare(seed: u64) -> [u64; 2] {
    let (town, edited) = (compiled(seed, 0), compiled(seed, 1));
    let mut trials = [false, true].map(|ticks_everyone| {
        let (rng, cap) = (SplitMix64::seed_from_u64(seed), [0, 0, 2][seed as usize % 3]);
        let mut loaded = open(&town);
        loaded.memory.town().tell(Fact::Time(seed as u32 * 7 % 24 * HOUR)).unwrap();
        Trial { loaded, game: Harbour::default(), rng, ticks_everyone, cap, walks: Vec::new() }
    });
    for frame in 0..1500 {
        let [dozing, ticked] = trials.each_mut().map(|trial| trial.frame(&edited));
        assert_eq!(dozing, ticked, "seed {seed}, frame {frame}: {}", random_trees(seed, 0));
    }
    let [dozing, ticked] = &mut trials;
    assert_eq!(dozing.game, ticked.game, "seed {seed}");
    assert_eq!(dozing.state(), ticked.state(), "seed {seed}: {}", random_trees(seed, 0));
    trials.map(|mut trial| trial.loaded.memory.town().decisions())
}

#[test]
fn dozing_equals_ticking_everyone_under_random_trees_facts_edits_patches_and_saves() {
    let seeds = std::env::var("TACIT_DOZING_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let sum = |sum: [u64; 2], more: [u64; 2]| [sum[0] + more[0], sum[1] + more[1]];
    let [dozing, ticked] = (0..seeds).map(compare).fold([0; 2], sum);
    assert!(dozing < ticked * 2 / 3, "hardly anyone dozed: {dozing} decisions against {ticked}");
}

#[test]
fn a_raided_town_lives_the_same_days_in_a_tenth_of_the_decisions() {
    let town = compile(&TownFile::of(generate(40, 2), "generated")).unwrap();
    let [dozing, ticked] = [false, true].map(|ticks_everyone| {
        let mut simulation = Simulation::new(&town, None, None).unwrap();
        simulation.frames.ticks_everyone = ticks_everyone;
        simulation.plan_raid(GameTime(DAY + 14 * HOUR), Raider::Dragon);
        simulation.run_until(GameTime(3 * DAY), |_| true);
        (serde_json::to_value(&simulation.world).unwrap(), simulation.report().decisions)
    });
    assert!(dozing.0 == ticked.0);
    assert!(dozing.1 < ticked.1 / 10, "{} against {}", dozing.1, ticked.1);
}

/// The decisions of one citizen in 200 seconds under a main tree, after as long to settle.
fn decisions_under(node: &str) -> u64 {
    let points = SHIPPED_TREES.lines().filter(|it| it.trim().starts_with("<Point "));
    let trees = format!(
        "<root><BehaviorTree ID='Citizen'><ReactiveFallback>{node}<Do doing='sit'/>{}\
         </ReactiveFallback></BehaviorTree></root>",
        points.collect::<String>()
    );
    let mut stage = Stage::new(&trees, &resident("Ada", ""), 9);
    let before = stage.pass(4000).town().decisions();
    stage.pass(4000).town().decisions() - before
}

#[test]
fn a_citizen_dozes_under_timers_scripts_and_scores_but_not_while_a_script_counts() {
    for node in [
        "<Sleep msec='900000'/>",
        "<Timeout msec='900000'><Wet/></Timeout>",
        "<Cooldown msec='900000'><Tally task='work'/></Cooldown>",
        "<Sequence><Script code='x := 2'/><ScriptCondition code='x > 2'/></Sequence>",
        "<UtilitySelector scores='2; 1'><Wet/><Do doing='rest'/></UtilitySelector>",
        "<Visit place='trough' marker='sit'/>",
    ] {
        assert_eq!(decisions_under(node), 0, "{node}");
    }
    let counting = "<Sequence><RunOnce><Script code='x := 0'/></RunOnce><Script code='x += 1'/><Wet/></Sequence>";
    assert_eq!(decisions_under(counting), 100);
}

#[test]
fn under_a_cap_the_threatened_decide_first_and_nobody_is_forgotten() {
    let crowd: String = (0..40).map(|n| resident(&format!("c{n}"), "")).collect();
    let mut stage = Stage::new(SHIPPED_TREES, &crowd, 1);
    let mut town = stage.pass(HOUR).town();
    let threatened = [39, 3, 35].map(CitizenId);
    for citizen in (0..40).map(CitizenId) {
        town.tell(Fact::Quarry { citizen }).unwrap();
    }
    for citizen in threatened {
        town.tell(Fact::Threat { citizen, level: 1, impressive: false }).unwrap();
    }
    let mut frame = |cap| {
        let before = town.decisions();
        town.advance_capped(0, cap);
        let changed = distinct(std::iter::from_fn(|| town.poll()).map(|it| it.citizen.0));
        (town.decisions() - before, changed)
    };
    assert_eq!(frame(3), (3, vec![3, 35, 39]));
    assert_eq!([frame(30).0, frame(30).0, frame(30).0], [30, 7, 0]);
}

#[test]
fn a_run_has_the_same_figures_when_most_keep_no_diary() {
    let town = compile(&TownFile::of(generate(20, 3), "generated")).unwrap();
    let [whole, dropped] = [None, Some(2)].map(|max_diaries| {
        let mut simulation = Simulation::new(&town, None, Some(GameTime(20 * HOUR))).unwrap();
        simulation.world.record.max_diaries = max_diaries;
        simulation.run_until(GameTime(3 * DAY + 12 * HOUR), |_| true);
        let mut report = simulation.report();
        report.ns_per_decision = None;
        (serde_json::to_value(report).unwrap(), simulation.world.record.lives[5].diary.len())
    });
    assert_eq!(whole.0, dropped.0);
    assert!(whole.1 > 5 && dropped.1 == 1);
}
