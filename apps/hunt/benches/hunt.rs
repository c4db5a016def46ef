//! Training speed on one core, beside a plain `f32` loop that plays the same hunt.
//!
//! `cargo bench -p tacit-hunt --bench hunt [-- EPISODES]`. Times are CPU time.

#[path = "../../../core/tests/support/timing.rs"]
mod timing;

use tacit_core::hunt::{Rules, Settings, Tally, Trainer, evaluate_random};
use tacit_core::learn;
use timing::timed;

/// The two learners take turns of this many slices, so that a busy machine slows both alike.
const SLICES: u64 = 10;

/// Dense `f32` tables and one episode at a time: the loop that anyone would write first.
mod plain {
    use tacit_core::rand_core::{Rng, SeedableRng};
    use tacit_core::rand_xoshiro::Xoshiro256PlusPlus;

    const SIZE: i32 = 15;
    const MOVES: [(i32, i32); 5] = [(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)];
    const STAY: usize = 4;

    type Cell = (i32, i32);

    pub struct Learner<const HISTORIES: usize> {
        tables: [Vec<[f32; 5]>; 2],
        rng: Xoshiro256PlusPlus,
        episodes: u64,
    }

    fn offset(from: Cell, to: Cell) -> Cell {
        let shortest = |d: i32| (d + SIZE / 2).rem_euclid(SIZE) - SIZE / 2;
        (shortest(to.0 - from.0), shortest(to.1 - from.1))
    }

    impl<const HISTORIES: usize> Learner<HISTORIES> {
        pub fn new() -> Self {
            let table = || vec![[0.0; 5]; 49 * 225 * HISTORIES];
            let rng = Xoshiro256PlusPlus::seed_from_u64(1);
            Self { tables: [table(), table()], rng, episodes: 0 }
        }

        fn below(&mut self, bound: usize) -> usize {
            ((u64::from(self.rng.next_u32()) * bound as u64) >> 32) as usize
        }

        fn state(me: Cell, partner: Cell, target: Cell, history: usize) -> usize {
            let (x, y) = offset(me, target);
            let seen = if x.abs() <= 3 && y.abs() <= 3 { (y + 3) * 7 + x + 3 } else { 24 };
            let (x, y) = offset(me, partner);
            (seen * 225 + (y + 7) * SIZE + x + 7) as usize * HISTORIES + history
        }

        fn choose(&mut self, hunter: usize, state: usize) -> usize {
            if self.below(10) == 0 {
                return self.below(5);
            }
            let row = self.tables[hunter][state];
            let (mut best, mut ties) = (0, 1);
            for action in 1..5 {
                if row[action] > row[best] {
                    (best, ties) = (action, 1);
                } else if row[action] == row[best] {
                    ties += 1;
                    if self.below(ties) == 0 {
                        best = action;
                    }
                }
            }
            best
        }

        /// Plays an episode, and returns whether it succeeded and its turns.
        pub fn episode(&mut self) -> (bool, u64) {
            let rate = 0.1 * 1e6 / (1e6 + self.episodes as f32);
            self.episodes += 1;
            let (mut at, target) = loop {
                let [a, b, c] = [(); 3].map(|()| (self.below(15) as i32, self.below(15) as i32));
                if a != b && a != c && b != c {
                    break ([a, b], c);
                }
            };
            let mut trails = [HISTORIES - 1; 2];
            let mut states = [0, 1].map(|h| Self::state(at[h], at[1 - h], target, trails[1 - h]));
            for turn in 1..=100 {
                let actions = [0, 1].map(|h| self.choose(h, states[h]));
                for h in 0..2 {
                    let (dx, dy) = MOVES[actions[h]];
                    let to = ((at[h].0 + dx).rem_euclid(SIZE), (at[h].1 + dy).rem_euclid(SIZE));
                    let blocked = to == target || to == at[1 - h];
                    if !blocked {
                        at[h] = to;
                    }
                    let shown = if blocked { STAY } else { actions[h] };
                    trails[h] = (trails[h] * 5 + shown) % HISTORIES;
                }
                let caught = at.iter().all(|&hunter| {
                    let (x, y) = offset(hunter, target);
                    x.abs() + y.abs() == 1
                });
                for h in 0..2 {
                    let next = Self::state(at[h], at[1 - h], target, trails[1 - h]);
                    let later = self.tables[h][next].into_iter().fold(0.0, f32::max);
                    let goal = if caught { 100.0 } else { 0.8 * later };
                    let value = &mut self.tables[h][states[h]][actions[h]];
                    *value += rate * (goal - *value);
                    states[h] = next;
                }
                if caught {
                    return (true, turn);
                }
            }
            (false, 100)
        }
    }
}

#[derive(Default)]
struct Timing {
    seconds: f64,
    turns: u64,
    last_slice: (u64, u64),
}

impl Timing {
    /// Times a slice of training, which returns its successes and its turns.
    fn add(&mut self, slice: impl FnOnce() -> (u64, u64)) {
        let (counts, took) = timed(slice);
        self.last_slice = counts;
        self.seconds += took.as_secs_f64();
        self.turns += self.last_slice.1;
    }

    fn speed(&self) -> f64 {
        self.turns as f64 / self.seconds
    }

    fn print(&self, name: &str, slice: u64) {
        let [success, turns] =
            [self.last_slice.0, self.last_slice.1].map(|n| n as f64 / slice as f64);
        println!(
            "  {name:<10} {:6.1} million turns/s {:6.2} s   last tenth: success {success:.4}, {turns:.1} turns",
            self.speed() / 1e6,
            self.seconds,
        );
    }
}

fn compare<const HISTORIES: usize>(episodes: u64) {
    let mut settings = Settings::default();
    settings.history = HISTORIES.ilog(5);
    let rules = Rules::new(settings).unwrap();
    let mut table = vec![0; rules.table_len()];
    let mut trainer = Trainer::new(&rules, learn::Settings::DEFAULT, 1);
    let mut learner = plain::Learner::<HISTORIES>::new();
    let (mut ours, mut theirs) = (Timing::default(), Timing::default());
    let slice = episodes.div_ceil(SLICES).max(1);
    for _ in 0..SLICES {
        ours.add(|| {
            let tally = trainer.train(&mut table, slice).unwrap();
            (tally.successes, tally.turns)
        });
        theirs.add(|| {
            let outcomes = (0..slice).map(|_| learner.episode());
            outcomes.fold((0, 0), |sum, (caught, turns)| (sum.0 + u64::from(caught), sum.1 + turns))
        });
    }
    println!("history {}, {} episodes", settings.history, slice * SLICES);
    ours.print("tacit", slice);
    theirs.print("plain f32", slice);
    println!("  ratio      {:6.2}", ours.speed() / theirs.speed());
}

/// The arena that a microcontroller learns, against hunters that move at random.
fn small_arena() {
    let rules = Rules::SMALL;
    let mut table = vec![0; rules.table_len()];
    let mut trainer = Trainer::new(&rules, learn::Settings::DEFAULT, 1);
    println!("5 x 5 arena, {} bytes of table", 4 * table.len());
    let show = |name: &str, tally: Tally| {
        println!(
            "  {name:<24} success {:.4}, {:.1} turns",
            tally.success_rate(),
            tally.mean_turns()
        );
    };
    show("random hunters", evaluate_random(&rules, 1, 0..20_000));
    for end in (2000..=12_000).step_by(2000) {
        show(
            &format!("episodes {} to {end}", end - 2000),
            trainer.train(&mut table, 2000).unwrap(),
        );
    }
}

fn main() {
    let episodes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(3_000_000);
    compare::<1>(episodes);
    compare::<25>(episodes);
    small_arena();
}
