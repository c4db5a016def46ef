use super::*;

fn x_after(smoother: &mut Smoother, time_us: i64, x: f64) -> f64 {
    smoother.push(Sample::seen(time_us, at(x, 0.0))).point.unwrap().to_fractions().0
}

#[test]
fn one_pole_halves_the_power_at_its_cutoff() {
    let mut smoother = Smoother::new(Filter::OnePole { cutoff_mhz: 5_000 });
    let wave = |ms: i64| (ms as f64 / 200.0 * core::f64::consts::TAU).sin();
    let out: Vec<f64> = (0..2000).map(|ms| x_after(&mut smoother, ms * 1000, wave(ms))).collect();
    let peak = out[1000..].iter().copied().fold(0.0, f64::max);
    assert!((peak - 0.5f64.sqrt()).abs() < 0.01, "{peak}");
}

#[test]
fn one_euro_follows_a_saccade_sooner_than_one_pole_at_its_resting_cutoff() {
    let one_euro = Filter::OneEuro { min_cutoff_mhz: 1_000, beta_mhz: 10_000 };
    let reached = [one_euro, Filter::OnePole { cutoff_mhz: 1_000 }].map(|filter| {
        let mut smoother = Smoother::new(filter);
        (0..5)
            .map(|tick| x_after(&mut smoother, tick * 16_667, tick.min(1) as f64 * 0.5))
            .fold(0.0, f64::max)
    });
    assert!(reached[0] > 0.49 && reached[1] < 0.2, "{reached:?}");
}

#[test]
fn a_loss_stays_lost_and_a_long_one_starts_afresh() {
    let mut smoother = Smoother::new(Filter::OnePole { cutoff_mhz: 1_000 });
    x_after(&mut smoother, 0, 0.25);
    assert_eq!(x_after(&mut smoother, 0, 0.5), 0.25);
    assert_eq!(smoother.push(Sample::lost(10_000)), Sample::lost(10_000));
    assert_eq!(x_after(&mut smoother, 300_000, 0.75), 0.75);
}
