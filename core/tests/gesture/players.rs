//! Simulated players. They are written from how people play, and take no pattern or timing from
//! the reader or the performer.

use tacit_core::gesture::Action::{self, Crouch, Jump, Move, Ping, Stop, Strike};
use tacit_core::gesture::{Direction, Meaning, Moment};
use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

pub struct Player {
    rng: Xoshiro128PlusPlus,
    /// This player's own slowness, as a factor on every wait.
    slowness: f64,
    /// The spread of the logarithm of each wait.
    sloppiness: f64,
    heading: u8,
    moment: Moment,
    pub seconds: f64,
    pub actions: Vec<(u32, Action, Moment)>,
}

impl Player {
    pub fn new(seed: u64, sloppiness: f64) -> Self {
        let mut player = Self {
            rng: Xoshiro128PlusPlus::seed_from_u64(seed),
            slowness: 1.0,
            sloppiness,
            heading: 0,
            moment: Moment::NONE,
            seconds: 0.0,
            actions: Vec::new(),
        };
        player.slowness = (0.18 * player.normal()).exp();
        player
    }

    fn unit(&mut self) -> f64 {
        (f64::from(self.rng.next_u32()) + 0.5) / 2f64.powi(32)
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * self.unit().ln()).sqrt() * (std::f64::consts::TAU * self.unit()).cos()
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.rng.next_u32() % (most - least + 1)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.next_u32() as usize % items.len()]
    }

    fn log(&mut self, after: f64, action: Action) {
        self.actions.push((((self.seconds + after) * 1000.0) as u32, action, self.moment));
    }

    /// Acts, then waits for about `usual` seconds. Keys sometimes bounce.
    fn act(&mut self, action: Action, usual: f64) {
        self.log(0.0, action);
        let wait = usual * self.slowness * (self.sloppiness * self.normal()).exp();
        if self.chance(0.02) {
            self.log(wait.min(0.025), action);
        }
        self.seconds += wait;
    }

    fn steer(&mut self, eighths: u8, usual: f64) {
        self.heading = (self.heading + eighths) % 8;
        self.act(Move(Direction::new(self.heading)), usual);
    }

    /// Presses a key several times on purpose, with the odd wrong key or nudge of the stick.
    fn repeat(&mut self, key: Action, usual: f64) {
        for _ in 0..self.between(3, 6) {
            self.act(key, usual);
            if self.chance(0.03) {
                let wrong = self.pick(&[Jump, Crouch, Strike]);
                self.act(wrong, 0.1);
            } else if self.chance(0.04) {
                self.steer(1, 0.06);
                self.act(Stop, 0.04);
            }
        }
    }

    /// Makes a gesture in one of the ways that people do.
    pub fn gesture(&mut self, meaning: Meaning) {
        self.moment = match meaning {
            Meaning::Danger => Moment::THREAT,
            Meaning::LookHere => Moment::ITEM,
            Meaning::ThisWay => Moment::DOOR,
            Meaning::Hurry => Moment::WAITING,
            Meaning::Resign => Moment::HOPELESS | Moment::FIGHTING,
            Meaning::Taunt => Moment::VICTORY,
            Meaning::Hello => self.pick(&[Moment::MEETING, Moment::NONE]),
            Meaning::Thanks => Moment::GIFT,
            Meaning::Sorry => Moment::BLUNDER,
            Meaning::WatchMe => self.pick(&[Moment::FIGHTING, Moment::NONE]),
            Meaning::JustForFun => Moment::PERCH | Moment::ALONE,
            _ => Moment::NONE,
        };
        self.act(Stop, 0.25);
        let other_way = self.chance(0.4);
        match meaning {
            Meaning::Danger | Meaning::JoinIn | Meaning::Taunt if other_way => {
                self.repeat(Strike, 0.42);
            }
            Meaning::Danger | Meaning::Hurry => self.repeat(Ping, 0.27),
            Meaning::LookHere | Meaning::JoinIn => self.repeat(Jump, 0.68),
            Meaning::ThisWay => self.repeat(Strike, 0.45),
            Meaning::Taunt => {
                let turn = self.pick(&[1, 2, 6, 7]);
                for _ in 0..self.between(0, 9) {
                    self.steer(turn, 0.23);
                }
                self.act(Stop, 0.1);
                self.repeat(Crouch, 0.3);
            }
            Meaning::WatchMe => {
                for key in [Jump, Strike, Crouch, Jump, Strike] {
                    let fumbled = self.chance(0.015);
                    self.act(if fumbled { Ping } else { key }, 0.31);
                }
            }
            Meaning::JustForFun => {
                for _ in 0..self.between(3, 8) {
                    let turn = self.pick(&[0, 0, 1, 7]);
                    self.steer(turn, 0.2);
                    self.act(Jump, 0.45);
                    self.act(Stop, 0.75);
                }
            }
            _ => self.repeat(Crouch, 0.41),
        }
    }

    /// Plays a few seconds with no wish to say anything. The cues for gestures come up all the
    /// same, and the game misses one fight or target in fifty.
    pub fn play(&mut self) {
        let cue = Moment::from_bits(1 << self.between(0, 11));
        self.moment = cue.when(self.chance(0.5)) | Moment::ALONE.when(self.chance(0.25));
        let noticed = !self.chance(0.02);
        match self.between(0, 11) {
            0..=3 => self.travel(),
            4..=6 => self.fight(noticed),
            7 => {
                // Chopping wood, or breaking crates.
                self.moment |= Moment::TARGET.when(noticed);
                self.act(Stop, 0.3);
                (0..self.between(2, 12)).for_each(|_| self.act(Strike, 0.55));
            }
            8 => {
                // Sneaking, with a look over cover now and then.
                for _ in 0..self.between(1, 4) {
                    self.act(Crouch, 0.9);
                    self.steer(1, 1.6);
                    self.act(Stop, 0.8);
                }
            }
            9 => {
                // Getting over a fence, not always at the first try.
                for _ in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
                    self.steer(0, 0.4);
                    self.act(Jump, 0.7);
                    self.act(Stop, 0.6);
                }
            }
            10 => {
                // Marking a place, and perhaps putting the mark right.
                (0..self.pick(&[1, 1, 1, 2])).for_each(|_| self.act(Ping, 1.3));
            }
            _ => {
                // Sorting the inventory, with a fidget.
                self.act(Stop, 4.0);
                let key = self.pick(&[Jump, Strike, Crouch]);
                (0..self.pick(&[0, 1, 1, 2])).for_each(|_| self.act(key, 1.0));
            }
        }
        self.travel_a_leg();
    }

    fn travel_a_leg(&mut self) {
        let turn = self.pick(&[0, 1, 1, 2, 4, 6, 7, 7]);
        self.steer(turn, 1.1);
    }

    fn travel(&mut self) {
        for _ in 0..self.between(2, 8) {
            self.travel_a_leg();
            if self.chance(0.2) {
                // Bunny hopping.
                (0..self.between(1, 7)).for_each(|_| self.act(Jump, 0.65));
            } else if self.chance(0.1) {
                let slide_or_swing = self.pick(&[Crouch, Strike]);
                self.act(slide_or_swing, 0.8);
            }
        }
    }

    fn fight(&mut self, noticed: bool) {
        self.moment |= Moment::FIGHTING.when(noticed);
        for _ in 0..self.between(6, 30) {
            match self.between(0, 19) {
                0..=9 => self.act(Strike, 0.3),
                10..=14 => {
                    let strafe = self.pick(&[1, 1, 2, 4, 4, 7]);
                    self.steer(strafe, 0.3);
                }
                15 | 16 => self.act(Jump, 0.35),
                17 | 18 => self.act(Crouch, 0.35),
                _ => self.act(Stop, 0.3),
            }
        }
    }
}
