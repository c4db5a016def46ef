//! The things that a signature measures.

/// The number of bins in a histogram.
pub const BINS: usize = 20;
/// The number of lags, in steps, in an autocorrelation.
pub const LAGS: usize = 10;

/// One measure of movement. Angles are in the ground plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Feature {
    /// The change of heading from one step to the next, in bins of 18 degrees.
    Turn = 0,
    /// The heading less the direction faced, in bins of 18 degrees.
    Aim = 1,
    /// Speed, in twentieths of top speed.
    Speed = 2,
    /// Time spent moving (bin 0), and in pauses of 1 to 19 or more steps.
    Pause = 3,
    /// The autocorrelation of [`Turn`](Self::Turn).
    TurnRhythm = 4,
    /// How fast the facing turns, in bins of 18 degrees a second.
    YawRate = 5,
    /// The change of yaw rate in one step. Bin n starts at 2 × (√2ⁿ − 1) degrees a second.
    YawChange = 6,
    /// The autocorrelation of the signed yaw rate.
    YawRhythm = 7,
    /// The autocorrelation of the size of the yaw rate.
    YawBursts = 8,
    /// How many steps a turn of the facing to one side lasts, from 1 to 20 or more.
    Steering = 9,
    /// How many steps the facing stays steady, from 1 to 20 or more.
    Steady = 10,
    /// The change of speed over ten steps, in thirtieths of top speed.
    Surge = 11,
}

pub(super) const FEATURES: usize = Feature::ALL.len();

/// What the values of a feature are, and so how two are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Shares of [`BINS`] angles, compared by circular earth mover's distance.
    Circular,
    /// Shares of [`BINS`] sizes, compared by linear earth mover's distance.
    Linear,
    /// Correlations at [`LAGS`] lags, compared by mean absolute difference.
    Correlation,
}

impl Feature {
    /// Every feature, in the order of their codes. Later releases may add more.
    pub const ALL: &'static [Self] = &[
        Self::Turn,
        Self::Aim,
        Self::Speed,
        Self::Pause,
        Self::TurnRhythm,
        Self::YawRate,
        Self::YawChange,
        Self::YawRhythm,
        Self::YawBursts,
        Self::Steering,
        Self::Steady,
        Self::Surge,
    ];

    /// The feature for which `feature as u8` is `code`.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    /// The feature with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|feature| feature.name() == name)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Aim => "aim",
            Self::Speed => "speed",
            Self::Pause => "pause",
            Self::TurnRhythm => "acf",
            Self::YawRate => "yawrate",
            Self::YawChange => "yawchange",
            Self::YawRhythm => "yawacf",
            Self::YawBursts => "yawbursts",
            Self::Steering => "steering",
            Self::Steady => "steady",
            Self::Surge => "surge",
        }
    }

    /// What its values are.
    pub const fn form(self) -> Form {
        match self {
            Self::Turn | Self::Aim => Form::Circular,
            Self::TurnRhythm | Self::YawRhythm | Self::YawBursts => Form::Correlation,
            _ => Form::Linear,
        }
    }

    /// Whether it can be measured only from samples that say which way they face.
    pub const fn needs_facing(self) -> bool {
        !matches!(self, Self::Turn | Self::Speed | Self::Pause | Self::TurnRhythm | Self::Surge)
    }
}
