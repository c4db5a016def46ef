//! A network of one hidden layer, in integers. Its scores are base-2 logarithms of odds.

/// The units of the hidden layer.
pub const HIDDEN: usize = 32;
/// An input of 1.
pub const INPUT_ONE: i8 = 16;
/// A weight of 1.
pub const WEIGHT_ONE: i8 = 32;
/// A score of 1, which doubles a move's odds.
const SCORE_ONE: i32 = INPUT_ONE as i32 * WEIGHT_ONE as i32 * WEIGHT_ONE as i32;

type Row = [i8; HIDDEN];
type Sums = [i16; HIDDEN];

/// Scores one of several things to choose from, in `OUTPUTS` ways.
pub(super) struct Network<const OUTPUTS: usize> {
    /// A row for each input that all the things share.
    pub context: &'static [Row],
    /// A row for each input of the thing itself.
    pub own: &'static [Row],
    pub outputs: [Row; OUTPUTS],
}

impl<const OUTPUTS: usize> Network<OUTPUTS> {
    /// The part of the work that is the same for every thing.
    pub fn start(&self, context: &[i8]) -> Sums {
        add([0; HIDDEN], self.context, context)
    }

    pub fn finish(&self, started: Sums, own: &[i8]) -> [i32; OUTPUTS] {
        let hidden = add(started, self.own, own).map(|sum| sum.max(0));
        self.outputs
            .map(|row| hidden.iter().zip(row).map(|(&h, w)| i32::from(h) * i32::from(w)).sum())
    }
}

fn add(mut sums: Sums, rows: &[Row], inputs: &[i8]) -> Sums {
    for (row, &input) in rows.iter().zip(inputs).filter(|&(_, &input)| input != 0) {
        for (sum, &weight) in sums.iter_mut().zip(row) {
            *sum = sum.saturating_add(i16::from(weight) * i16::from(input));
        }
    }
    sums
}

/// 65,536 halved once for each unit by which a score falls `short` of the best.
pub(super) fn weight(short: i32) -> u32 {
    let (halvings, part) =
        ((short / SCORE_ONE) as u32, (short % SCORE_ONE * 256 / SCORE_ONE) as u32);
    // A parabola through 2⁰, 2^-½ and 2⁻¹.
    (65_536 - part * (172 * 256 - 44 * part) / 256).checked_shr(halvings).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_the_power_of_two_within_one_percent() {
        for short in (0..8 * SCORE_ONE).step_by(97) {
            let exact = 65_536.0 * (-f64::from(short) / f64::from(SCORE_ONE)).exp2();
            assert!((f64::from(weight(short)) / exact - 1.0).abs() < 0.01, "{short}");
        }
        assert_eq!([0, i32::MAX].map(weight), [65_536, 0]);
    }
}
