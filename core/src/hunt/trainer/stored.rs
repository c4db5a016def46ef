//! A trainer as stored bytes: its rules, how it learns, its generator, then its episodes under way.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{LANES, RATE_PERIOD, Trainer};
use crate::format::{self, HEADER_LEN, Kind, Reader};
use crate::hunt::settings::LABEL_LEN;
use crate::hunt::{Error, Rules, Settings, Tally};
use crate::learn::{self, Fraction, Schedule};

const KIND: Kind = Kind::new(*b"HTRS", 1);
/// The discount, the exploration and the schedule's two numbers.
const LEARNING_LEN: usize = 4 * 4;
const RNG_LEN: usize = 32;
/// What `each_value` visits: 29 values a lane, two sets of lanes, and four counts in halves.
const VALUES_LEN: usize = 4 * (29 * LANES + 2 + 8);

impl Trainer {
    /// The bytes that [`save`](Self::save) writes: about 2 KiB.
    pub const fn save_len(&self) -> usize {
        HEADER_LEN + LABEL_LEN + LEARNING_LEN + RNG_LEN + VALUES_LEN
    }

    /// Writes the whole trainer to the start of `out`, and returns how many bytes that took. Store
    /// them with the table, and [`load`](Self::load) goes on as if training had never stopped.
    pub fn save(&self, out: &mut [u8]) -> Result<usize, Error> {
        let blob = out.get_mut(..self.save_len()).ok_or(format::Error::NoRoom)?;
        let mut slots = blob.iter_mut().skip(HEADER_LEN);
        let mut put = |bytes: &[u8]| bytes.iter().zip(&mut slots).for_each(|(&b, slot)| *slot = b);
        let learn::Settings { discount, exploration, schedule } = self.learning;
        put(&self.rules.settings.label());
        for fraction in [discount, exploration, schedule.start] {
            put(&fraction.to_bits().to_le_bytes());
        }
        put(&schedule.half_life.to_le_bytes());
        put(&self.rng.state());
        self.clone().each_value(&mut |value| {
            put(&value.to_le_bytes());
            value
        });
        format::seal(KIND, blob)?;
        Ok(blob.len())
    }

    /// Checks what [`save`](Self::save) wrote, and returns the trainer.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(format::open(KIND, bytes)?.1);
        let rules = Rules::new(Settings::read_label(&mut reader)?).map_err(|_| Error::Malformed)?;
        let mut fraction = || Fraction::from_bits(reader.u32()?).ok_or(Error::Malformed);
        let (discount, exploration, start) = (fraction()?, fraction()?, fraction()?);
        let schedule = Schedule::new(start, reader.u32()?);
        let mut trainer = Self::new(&rules, learn::Settings { discount, exploration, schedule }, 0);
        trainer.rng = Xoshiro256PlusPlus::from_seed(reader.array()?);
        if reader.rest.len() != VALUES_LEN {
            return Err(Error::Malformed);
        }
        trainer.each_value(&mut |_| reader.u32().unwrap_or(0));
        trainer.step = trainer.learning.step(trainer.tally.episodes / RATE_PERIOD * RATE_PERIOD);
        Ok(trainer)
    }

    /// Replaces each value that changes in training with what `visit` makes of it.
    fn each_value(&mut self, visit: &mut impl FnMut(u32) -> u32) {
        self.lanes.each_value(visit);
        for action in self.actions.as_flattened_mut() {
            *action = visit(u32::from(*action)) as u8;
        }
        let sets = [&mut self.idle, &mut self.unused];
        self.slots.iter_mut().flatten().chain(sets).for_each(|word| *word = visit(*word));
        let Tally { episodes, successes, talked, turns } = &mut self.tally;
        for count in [episodes, successes, talked, turns] {
            *count =
                u64::from(visit(*count as u32)) | u64::from(visit((*count >> 32) as u32)) << 32;
        }
    }
}
