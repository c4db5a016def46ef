//! Makes up a town of any size: a grid of settlements, each of which can be crossed in about half
//! an hour of the game's time.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::file::description::{
    Citizen, Description, District, Markers, Metres, Name, Place, Relation, name,
};
use crate::land::meander;
mod names;

use self::names::UniqueNames;

const MAX_DISTRICT_CITIZENS: u32 = 120;
const DISTRICT_METRES: f64 = 300.0;
const LOT_METRES: f64 = 13.0;
/// The streets through the square are this many metres wider on each side.
const SQUARE_ROOM: f64 = 2.0;
/// All that would lie south of this many metres lies a lot farther, and leaves room for a river.
const RIVER_NORTH: f64 = -1.5 * LOT_METRES;

/// A sort of place: its label and kind, the smallest settlement that has one, how many more
/// citizens bring another, and the activity and number of its visitors' markers.
struct PlaceTemplate(&'static str, &'static str, u32, u32, &'static str, u16);

const ONLY_ONE: u32 = u32::MAX;

const IN_TOWN: [PlaceTemplate; 9] = [
    PlaceTemplate("square", "square", 0, ONLY_ONE, "", 0),
    PlaceTemplate("market", "market", 0, ONLY_ONE, "browse", 16),
    PlaceTemplate("tavern", "tavern", 0, 70, "drink", 10),
    PlaceTemplate("well", "well", 0, ONLY_ONE, "fill", 1),
    PlaceTemplate("store", "store", 12, 60, "browse", 4),
    PlaceTemplate("temple", "temple", 25, ONLY_ONE, "pray", 10),
    PlaceTemplate("trough", "trough", 0, ONLY_ONE, "empty", 1),
    PlaceTemplate("yard", "training", 0, ONLY_ONE, "train", 2),
    PlaceTemplate("garden", "quiet", 0, ONLY_ONE, "court", 2),
];

const OUT_OF_TOWN: [PlaceTemplate; 7] = [
    PlaceTemplate("graveyard", "grave", 0, ONLY_ONE, "remember", 4),
    PlaceTemplate("lookout", "view", 0, ONLY_ONE, "", 0),
    PlaceTemplate("meadow", "herbs", 0, ONLY_ONE, "", 0),
    PlaceTemplate("old ruin", "secluded", 0, ONLY_ONE, "court", 2),
    PlaceTemplate("wood", "hunting", 0, ONLY_ONE, "", 0),
    PlaceTemplate("heath", "hunting", 0, ONLY_ONE, "", 0),
    PlaceTemplate("marsh", "hunting", 40, ONLY_ONE, "", 0),
];

const HIDEOUTS: PlaceTemplate = PlaceTemplate("cellar", "hideout", 0, 30, "", 0);

/// A town of `citizens`, the same for the same seed.
pub fn generate(citizens: u32, seed: u64) -> Description {
    // TOML's integers are signed.
    let mut town = Description { seed: seed & i64::MAX.cast_unsigned(), ..Description::default() };
    let mut generator = Generator {
        town: Draft::default(),
        rng: Xoshiro128PlusPlus::seed_from_u64(seed),
        namer: UniqueNames::default(),
    };
    let count = citizens.div_ceil(MAX_DISTRICT_CITIZENS).max(1);
    let across = (count - 1).isqrt() + 1;
    let labels: Vec<Name> =
        (0..count).map(|_| generator.namer.settlement(&mut generator.rng)).collect();
    for (number, label) in (0..count).zip(&labels) {
        let (column, row) = (number % across, number / across);
        let beside = [
            (column > 0).then(|| number - 1),
            (column + 1 < across).then_some(number + 1),
            number.checked_sub(across),
            Some(number + across),
        ];
        let neighbours =
            beside.into_iter().filter_map(|other| labels.get(other? as usize).cloned());
        town.districts.push(&District { name: label.clone(), neighbours: neighbours.collect() });
        let size = citizens / count + u32::from(number < citizens % count);
        let middle = [column, row].map(|step| f64::from(step) * DISTRICT_METRES);
        Settlement::new(&mut generator, label, middle, size).build();
        town.places.extend(generator.town.places.drain(..));
        town.citizens.extend(generator.town.citizens.drain(..));
        town.relations.extend(generator.town.relations.drain(..));
    }
    town
}

/// The settlement that is being made.
#[derive(Default)]
struct Draft {
    places: Vec<Place>,
    citizens: Vec<Citizen>,
    relations: Vec<Relation>,
}

struct Generator {
    town: Draft,
    rng: Xoshiro128PlusPlus,
    namer: UniqueNames,
}

struct Settlement<'a> {
    generator: &'a mut Generator,
    label: &'a Name,
    middle: [f64; 2],
    size: u32,
    /// Vacant lots, the nearest to the middle last.
    lots: Vec<[i32; 2]>,
    first_place: usize,
}

impl<'a> Settlement<'a> {
    fn new(generator: &'a mut Generator, label: &'a Name, middle: [f64; 2], size: u32) -> Self {
        let mut lots: Vec<[i32; 2]> =
            (-7..=7).flat_map(|x| (-7..=7).map(move |y| [x, y])).collect();
        lots.shuffle(&mut generator.rng);
        lots.sort_by_key(|[x, y]| -(x * x + y * y));
        Self { first_place: generator.town.places.len(), generator, label, middle, size, lots }
    }

    fn build(mut self) {
        IN_TOWN.iter().for_each(|template| self.add_from(template, Self::next_lot));
        let mut jobs = vec![self.workplace("smithy", true, 2), self.workplace("mill", true, 3)];
        jobs.extend((0..self.size / 40).map(|_| self.workplace("workshop", true, 4)));
        for place in &mut self.generator.town.places[self.first_place..] {
            if ["market", "store", "temple", "tavern"].contains(&place.kind.get_ref().as_str()) {
                place.markers.push(markers("work", 2));
                jobs.extend([place.name.clone(), place.name.clone()]);
            }
        }
        let workshops = jobs.iter().filter(|job| job.get_ref().contains("workshop")).cloned();
        jobs.extend(
            workshops
                .chain(jobs[..2].iter().cloned())
                .flat_map(|job| vec![job; 2])
                .collect::<Vec<_>>(),
        );
        jobs.shuffle(&mut self.generator.rng);
        let first_citizen = self.generator.town.citizens.len();
        let mut left = self.size;
        while left > 0 {
            left -= self.household(left);
        }
        self.add_from(&HIDEOUTS, |this| {
            let outermost = this.lots.len().saturating_sub(12);
            let lot = this
                .lots
                .remove(this.generator.rng.random_range(outermost as u32..this.lots.len() as u32)
                    as usize);
            lot.map(|step| f64::from(step) * LOT_METRES)
        });
        let gate = self.workplace("gate", false, 0);
        let fields = self.fields();
        self.outskirts();
        for nth in 0..self.size as usize {
            let field = fields[nth % fields.len()].clone();
            self.occupy(first_citizen + nth, nth, &gate, || jobs.pop().unwrap_or(field));
        }
        self.couples(first_citizen);
        self.friends(first_citizen);
    }

    fn next_lot(&mut self) -> [f64; 2] {
        let lot = self.lots.pop().unwrap_or_default();
        lot.map(|step| {
            f64::from(step) * LOT_METRES + f64::from(self.generator.rng.random_range(-1..=1))
        })
    }

    /// Streets wind as the river does.
    fn add(&mut self, label: Name, kind: &str, [x, y]: [f64; 2]) -> &mut Place {
        let [x, y] = [x, y].map(|part| part + (part / 4.0).trunc().clamp(-1.0, 1.0) * SQUARE_ROOM);
        let y = if y < RIVER_NORTH { y - LOT_METRES - 2.0 } else { y };
        let x = x + 0.7 * f64::from(meander(y as f32));
        let y = y + f64::from(meander(x as f32));
        self.generator.town.places.push_mut(Place {
            name: label,
            kind: name(kind),
            district: Some(self.label.clone()),
            at: Metres([self.middle[0] + x.round(), self.middle[1] + y.round()]),
            sheltered: None,
            beds: 0,
            markers: Vec::new(),
        })
    }

    fn add_from(&mut self, template: &PlaceTemplate, mut site: impl FnMut(&mut Self) -> [f64; 2]) {
        let &PlaceTemplate(label, kind, smallest, another_per, activity, count) = template;
        for _ in 0..if self.size < smallest { 0 } else { 1 + self.size / another_per } {
            let at = site(self);
            let Generator { rng, namer, .. } = &mut *self.generator;
            let label = match kind {
                "tavern" => namer.tavern(self.label, rng),
                _ => namer.place(self.label, label),
            };
            let place = self.add(label, kind, at);
            place.markers.extend((count > 0).then(|| markers(activity, count)));
        }
    }

    fn workplace(&mut self, label: &str, sheltered: bool, posts: u16) -> Name {
        let at = self.next_lot();
        self.workplace_at(at, label, sheltered, posts)
    }

    fn workplace_at(&mut self, at: [f64; 2], label: &str, sheltered: bool, posts: u16) -> Name {
        let label = self.generator.namer.place(self.label, label);
        let place = self.add(label, "work", at);
        place.sheltered = (!sheltered).then_some(false);
        place.markers.extend((posts > 0).then(|| markers("work", posts)));
        place.name.clone()
    }

    /// Metres from the middle to the first vacant lots.
    fn edge(&self) -> f64 {
        let lots = self.lots.last().map_or(0, |[x, y]| x * x + y * y);
        f64::from(lots).sqrt() * LOT_METRES
    }

    fn fields(&mut self) -> Vec<Name> {
        const BEARINGS: [[f64; 2]; 4] = [[0.92, 0.38], [-0.92, 0.38], [0.38, 0.92], [-0.38, 0.92]];
        let metres = self.edge() + 20.0;
        let sites = BEARINGS.iter().take(1 + self.size as usize / 40);
        sites.map(|it| self.workplace_at(it.map(|part| part * metres), "field", false, 0)).collect()
    }

    fn outskirts(&mut self) {
        const BEARINGS: [[f64; 2]; 8] = [
            [1., 0.],
            [0.7, 0.7],
            [0., 1.],
            [-0.7, 0.7],
            [-1., 0.],
            [-0.7, -0.7],
            [0., -1.],
            [0.7, -0.7],
        ];
        let edge = self.edge();
        let turn = self.generator.rng.random_range(0..8u32) as usize;
        for (template, bearing) in OUT_OF_TOWN.iter().zip(BEARINGS.iter().cycle().skip(turn)) {
            // The river's far bank has no fields, and is farther already.
            let beyond = if bearing[1] < 0.0 { 14..20 } else { 22..32 };
            let metres = edge + f64::from(self.generator.rng.random_range(beyond));
            self.add_from(template, |_| bearing.map(|part| part * metres));
        }
    }

    /// Adds a family and its house, or a lodger with a bed at the tavern, and returns how many.
    fn household(&mut self, most: u32) -> u32 {
        let family = names::family(&mut self.generator.rng);
        let lodger = self.generator.rng.random_ratio(1, 12);
        let size = if lodger {
            1
        } else {
            most.min(*[2, 2, 2, 3, 3, 4].choose(&mut self.generator.rng).unwrap_or(&2))
        };
        let (mut home, mut bed) = (None, None);
        if lodger {
            let mut places = self.generator.town.places[self.first_place..].iter_mut();
            if let Some(tavern) = places.find(|place| place.kind.get_ref() == "tavern") {
                tavern.beds += 1;
                bed = Some(tavern.name.clone());
            }
        } else {
            let at = self.next_lot();
            let Generator { rng, namer, .. } = &mut *self.generator;
            let label = namer.house(self.label, &family, rng);
            let house = self.add(label, "home", at);
            house.beds = size as u16;
            home = Some(house.name.clone());
        }
        let Generator { town, rng, namer } = &mut *self.generator;
        let members: Vec<Name> = (0..size).map(|_| namer.citizen(&family, rng)).collect();
        town.citizens.extend(members.iter().map(|member| Citizen {
            name: member.clone(),
            district: None,
            home: home.clone(),
            bed: bed.clone(),
            work: None,
            roles: Vec::new(),
            errands: Vec::new(),
            traits: Vec::new(),
            level: Some(rng.random_range(1..=8)),
            mana: 0,
            resistance: 0,
            armoured: false,
            skill: None,
            temperament: None,
        }));
        if size > 1 {
            town.relations.push(Relation {
                kind: name("family"),
                citizens: members,
                forbidden: false,
            });
        }
        size
    }

    /// Gives the `nth` citizen work or a role. Roles are dealt in turn, so a hamlet has most of them.
    fn occupy(&mut self, index: usize, nth: usize, gate: &Name, job: impl FnOnce() -> Name) {
        let Generator { town, rng, .. } = &mut *self.generator;
        let citizen = &mut town.citizens[index];
        let mut roles = Vec::new();
        match nth % 20 {
            1 | 11 => {
                roles.push("hunter");
                citizen.level = Some(rng.random_range(8..=16));
            }
            3 | 7 => {
                (citizen.armoured, citizen.resistance) = (true, 40);
                citizen.level = Some(rng.random_range(14..=26));
                roles.push("guard");
                if nth % 20 == 3 {
                    citizen.work = Some(gate.clone());
                    citizen.traits.push(name("important-job"));
                } else {
                    roles.push("mercenary");
                }
            }
            5 => {
                roles.push("wizard");
                (citizen.level, citizen.mana) = (Some(rng.random_range(24..=36)), 100);
            }
            9 | 15 | 19 => {}
            _ => citizen.work = Some(job()),
        }
        let hobbies = [
            ("chores", nth % 10 == 2),
            ("rambler", nth % 8 == 4),
            ("cautious", nth.is_multiple_of(3) && !roles.contains(&"guard")),
        ];
        roles.extend(hobbies.into_iter().filter_map(|(role, has)| has.then_some(role)));
        citizen.roles = roles.into_iter().map(name).collect();
        let offered = IN_TOWN.iter().chain(&OUT_OF_TOWN).filter(|template| self.size >= template.2);
        let mut errands: Vec<&str> = offered.map(|template| template.1).collect();
        errands.retain(|kind| ["market", "store", "temple", "tavern", "grave"].contains(kind));
        errands.shuffle(rng);
        citizen.errands =
            errands.into_iter().take(rng.random_range(2..=4u32) as usize).map(name).collect();
    }

    /// Gives half the citizens a friend in another house.
    fn friends(&mut self, first_citizen: usize) {
        let Draft { citizens, relations, .. } = &mut self.generator.town;
        for group in citizens[first_citizen..].chunks(20) {
            for (one, other) in [(1, 9), (5, 15), (7, 19), (4, 11), (2, 13)] {
                let Some((one, other)) = group.get(one).zip(group.get(other)) else { continue };
                let citizens = vec![one.name.clone(), other.name.clone()];
                relations.push(Relation { kind: name("friends"), citizens, forbidden: false });
            }
        }
    }

    /// Pairs off a few citizens of different houses.
    fn couples(&mut self, first_citizen: usize) {
        let Draft { citizens, relations, .. } = &mut self.generator.town;
        for (nth, group) in citizens[first_citizen..].chunks(24).enumerate() {
            if let [one, _, _, _, _, _, other, ..] = group {
                let citizens = vec![one.name.clone(), other.name.clone()];
                relations.push(Relation {
                    kind: name("lovers"),
                    citizens,
                    forbidden: nth % 3 == 1,
                });
            }
        }
    }
}

fn markers(activity: &str, count: u16) -> Markers {
    Markers { activity: name(activity), at: None, count: Some(count) }
}
