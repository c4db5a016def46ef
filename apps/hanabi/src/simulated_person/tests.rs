//! The simulated person against the recorded people whose numbers it has.

use super::natural::Manner;
use super::script::length_ms;
use super::tracker::Error;
use super::*;

fn quantiles<const N: usize>(mut values: Vec<f64>, at: [f64; N]) -> [f64; N] {
    values.sort_by(f64::total_cmp);
    at.map(|share| values[(share * (values.len() - 1) as f64) as usize])
}

fn assert_near(found: f64, recorded: f64, within: f64) {
    assert!((found - recorded).abs() <= within, "{found}, where people have {recorded}");
}

#[test]
fn natural_looks_are_those_of_people_who_choose_among_three() {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let (mut lengths, mut counts, mut last_looks) = ([vec![], vec![]], vec![], vec![]);
    for _ in 0..400 {
        let (manner, mut on_choice) = (Manner::draw(&mut rng), 0.0);
        for _ in 0..40 {
            let order = manner.order(3, &mut rng);
            counts.push(order.len() as f64);
            on_choice += f64::from(order[order.len() - 1].0 == 0) / 40.0;
            for (option, span) in order {
                lengths[option.min(1)].push(length_ms(span, &mut rng));
            }
        }
        last_looks.push(on_choice);
    }
    for (lengths, (median_ms, long)) in lengths.into_iter().zip([(379.0, 0.47), (319.0, 0.35)]) {
        let over_400 = lengths.iter().filter(|&&ms| ms >= 400.0).count();
        assert_near(over_400 as f64 / lengths.len() as f64, long, 0.04);
        assert_near(quantiles(lengths, [0.5])[0], median_ms, 20.0);
    }
    assert_eq!(quantiles(counts, [0.1, 0.5, 0.9]), [2.0, 4.0, 7.0]);
    let [lowest, median, highest] = quantiles(last_looks, [0.02, 0.5, 0.98]);
    [(lowest, 0.41), (median, 0.72), (highest, 0.97)]
        .iter()
        .for_each(|it| assert_near(it.0, it.1, 0.05));
}

#[test]
fn trackers_are_as_far_off_as_real_ones() {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut offsets = Vec::new();
    for _ in 0..1_000 {
        let error = Error::draw(&mut rng);
        let targets = (0..9).map(|at| [at % 3, at / 3].map(|it| f64::from(it) / 2.0));
        offsets.extend(targets.map(|at| error.deg(at)).map(|[x, y]| x.hypot(y)));
    }
    let [median, most, worst] = quantiles(offsets, [0.5, 0.9, 0.999]);
    assert_near(median, 0.69, 0.1);
    assert_near(most, 1.5, 0.2);
    assert_near(worst, 3.0, 0.4);
}
