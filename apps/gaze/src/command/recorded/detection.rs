//! The flags that set up the fixation detector.

use tacit_command::terminal::BadUsage;
use tacit_command::values::thousandths;
use tacit_core::gaze::{Filter, Method, Settings};

#[derive(clap::Args)]
#[command(next_help_heading = "Detector")]
pub struct Detection {
    /// The rule that finds fixations
    #[arg(long, alias = "detector", alias = "algorithm", value_enum, default_value = "adaptive")]
    method: MethodName,
    /// The shortest fixation [default: 60]
    #[arg(long, value_name = "MS", value_parser = thousandths(0.0, 1e4))]
    min_duration_ms: Option<u32>,
    /// The longest loss of the eyes within a fixation [default: 70]
    #[arg(long, value_name = "MS", value_parser = thousandths(0.0, 1e4))]
    max_gap_ms: Option<u32>,
    /// How long a sample waits for later ones before it is labelled [default: 100]
    #[arg(long, value_name = "MS", value_parser = thousandths(0.0, 1e4))]
    look_ahead_ms: Option<u32>,
    /// I-VT's threshold, in degrees a second [default: 30]
    #[arg(long, value_name = "DEG_S", value_parser = thousandths(0.001, 1e4))]
    velocity: Option<u32>,
    /// I-DT's threshold: width plus height, in degrees [default: 1.5]
    #[arg(long, value_name = "DEG", value_parser = thousandths(0.001, 360.0))]
    dispersion: Option<u32>,
    /// A low-pass filter ahead of the rule
    #[arg(long, value_enum, default_value = "none")]
    filter: FilterName,
    /// The filter's cutoff [default: 15 for one-pole; 1 at rest for one-euro]
    #[arg(long, value_name = "HZ", value_parser = thousandths(0.001, 1e4))]
    cutoff_hz: Option<u32>,
    /// The hertz that one-euro's cutoff gains for each screen a second of speed [default: 10]
    #[arg(long, value_name = "N", value_parser = thousandths(0.0, 1e6))]
    beta: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MethodName {
    /// Sets its own thresholds from the tracker's noise
    Adaptive,
    /// I-VT, a threshold on velocity
    #[value(alias = "i-vt")]
    Ivt,
    /// I-DT, a threshold on dispersion
    #[value(alias = "i-dt")]
    Idt,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FilterName {
    None,
    OnePole,
    OneEuro,
}

impl Detection {
    pub fn settings(&self) -> Result<Settings, BadUsage> {
        let needs = [
            (
                self.velocity.is_some() && self.method != MethodName::Ivt,
                "--velocity needs --method ivt",
            ),
            (
                self.dispersion.is_some() && self.method != MethodName::Idt,
                "--dispersion needs --method idt",
            ),
            (
                self.cutoff_hz.is_some() && self.filter == FilterName::None,
                "--cutoff-hz needs --filter",
            ),
            (
                self.beta.is_some() && self.filter != FilterName::OneEuro,
                "--beta needs --filter one-euro",
            ),
        ];
        if let Some((_, problem)) = needs.into_iter().find(|(is_broken, _)| *is_broken) {
            return Err(BadUsage(problem.into()));
        }
        let mut settings = Settings::DEFAULT;
        settings.method = match self.method {
            MethodName::Adaptive => Method::Adaptive,
            MethodName::Ivt => Method::Velocity,
            MethodName::Idt => Method::Dispersion,
        };
        settings.filter = match self.filter {
            FilterName::None => Filter::None,
            FilterName::OnePole => Filter::OnePole { cutoff_mhz: self.cutoff_hz.unwrap_or(15_000) },
            FilterName::OneEuro => Filter::OneEuro {
                min_cutoff_mhz: self.cutoff_hz.unwrap_or(1_000),
                beta_mhz: self.beta.unwrap_or(10_000),
            },
        };
        settings.min_duration_us = self.min_duration_ms.unwrap_or(settings.min_duration_us);
        settings.max_gap_us = self.max_gap_ms.unwrap_or(settings.max_gap_us);
        settings.look_ahead_us = self.look_ahead_ms.unwrap_or(settings.look_ahead_us);
        settings.velocity_mdeg_per_s = self.velocity.unwrap_or(settings.velocity_mdeg_per_s);
        settings.dispersion_mdeg = self.dispersion.unwrap_or(settings.dispersion_mdeg);
        Ok(settings)
    }
}
