//! Making a bot's wanted direction into human-like movement.

use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::style::{Parameter, Settings, Style, Wish};

use crate::basics::TacitLayout;
use crate::convert::{at, finite, require, span, unused};
use crate::growing::Growing;
use crate::object::{items_mut, layout, tail_of};
use crate::status::{Result, TacitStatus};

/// For a number of characters, a filter between the way that each wants to go and the way it goes.
pub struct TacitStyle(());

object!(TacitStyle, b"styl", Xoshiro128PlusPlus);

/// A style of movement, by the names that `tacit believe tune` fits. At 0 a value has no effect.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitStyleConfig {
    /// Set by `tacit_style_defaults`.
    pub size: u32,
    /// The seconds before a new wish has any effect, up to 5.
    pub reaction: f32,
    /// The fastest turn in degrees a second, up to 10,000.
    pub turn_rate: f32,
    /// The seconds in which a turn covers about two thirds of what is left of it, up to 10.
    pub turn_ease: f32,
    /// The same for a change of speed.
    pub speed_ease: f32,
    /// The usual error of heading in degrees, up to 180.
    pub wobble: f32,
    /// The mean seconds for which one error is held, up to 60.
    pub wobble_time: f32,
    /// The largest share of the wanted speed that is lost to an uneven pace, up to 1.
    pub speed_wobble: f32,
    /// Pauses for each minute of moving, up to 600.
    pub pauses: f32,
    /// The mean seconds of a pause, up to 60.
    pub pause_time: f32,
    /// Glances for each minute of looking ahead, up to 600.
    pub glances: f32,
    /// The usual size of a glance in degrees, up to 180.
    pub glance_angle: f32,
    /// The mean seconds of a glance, up to 60.
    pub glance_time: f32,
}

growing!(TacitStyleConfig, glance_time);

/// Pairs each field with its parameter, once for both directions.
macro_rules! parameters {
    ($($field:ident $parameter:ident,)*) => {
        impl TacitStyleConfig {
            fn of(settings: &Settings) -> Self {
                Self { size: Self::SIZE, $($field: settings.get(Parameter::$parameter),)* }
            }

            fn check(&self) -> Result<Settings> {
                let mut settings = Settings::PLAIN;
                for (parameter, value) in [$((Parameter::$parameter, self.$field),)*] {
                    let changed = settings.with(parameter, finite(value)?);
                    settings = changed.map_err(|_| TacitStatus::OutOfRange)?;
                }
                Ok(settings)
            }
        }
    };
}

parameters! {
    reaction Reaction, turn_rate TurnRate, turn_ease TurnEase, speed_ease SpeedEase,
    wobble Wobble, wobble_time WobbleTime, speed_wobble SpeedWobble, pauses Pauses,
    pause_time PauseTime, glances Glances, glance_angle GlanceAngle, glance_time GlanceTime,
}

/// How a bot would move if it were perfect.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitWish {
    /// The way to go, in degrees from +x towards +y.
    pub heading_degrees: f32,
    /// The speed to go at, in any unit. Not negative.
    pub speed: f32,
    /// Whether there is no time for pauses and glances, as in a fight.
    pub urgent: u32,
    /// Zero.
    pub reserved: [u32; 3],
}

/// How to move on this frame. Angles are from -180 to 180 degrees.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitMovement {
    /// The way to go.
    pub heading_degrees: f32,
    /// The speed to go at, never above what has been wished for.
    pub speed: f32,
    /// The way to look.
    pub facing_degrees: f32,
    /// Zero.
    pub reserved: [u32; 3],
}

/// Fills in a mild style for someone on foot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_style_defaults(
    config: *mut TacitStyleConfig,
    size: usize,
) -> TacitStatus {
    enter!(|call| call.give_sized(config, size, TacitStyleConfig::of(&Settings::default())))
}

/// The memory that this many characters need: 120 bytes each, and a few more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_style_layout(characters: u32, out: *mut TacitLayout) -> TacitStatus {
    enter!(|call| call.give(out, layout::<TacitStyle>(tail_of::<Style>(characters))?))
}

/// Starts with every character at rest, facing +x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_style_init(
    style: *mut TacitStyle,
    size: usize,
    characters: u32,
    seed: u64,
) -> TacitStatus {
    let rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    enter!(|call| call.create(style, size, rng, tail_of::<Style>(characters)).map(drop))
}

/// Puts a character at rest, facing this way, as when it spawns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_style_face(
    style: *mut TacitStyle,
    character: u32,
    degrees: f32,
) -> TacitStatus {
    enter!(|call| {
        *at(items_mut(call.object_mut(style)?.1)?, character)? = Style::facing(finite(degrees)?);
        Ok(())
    })
}

/// Lets `seconds` pass for `count` characters from number `first` on, and writes how each moves.
/// Call it once for each group that shares a `config`. Any frame rate gives the same style.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_style_step(
    style: *mut TacitStyle,
    config: *const TacitStyleConfig,
    seconds: f32,
    first: u32,
    wishes: *const TacitWish,
    count: usize,
    movements: *mut TacitMovement,
) -> TacitStatus {
    enter!(|call| {
        let (rng, tail) = call.object_mut(style)?;
        let (styles, settings) = (items_mut::<Style>(tail)?, call.sized(config)?.check()?);
        let (wishes, movements) = (call.array(wishes, count)?, call.outputs(movements, count)?);
        let wanted = span(first, count, styles.len())?;
        require(finite(seconds)? >= 0.0)?;
        for wish in wishes {
            unused(wish.reserved)?;
            require(finite(wish.heading_degrees).and(finite(wish.speed))? >= 0.0)?;
        }
        for ((style, it), out) in styles[wanted].iter_mut().zip(wishes).zip(movements) {
            let mut wish = Wish::new(it.heading_degrees, it.speed);
            wish.urgent = it.urgent != 0;
            let made = style.update(seconds, wish, &settings, rng);
            let (heading_degrees, facing_degrees) = (made.heading_degrees, made.facing_degrees);
            out.write(TacitMovement {
                heading_degrees,
                speed: made.speed,
                facing_degrees,
                reserved: [0; 3],
            });
        }
        Ok(())
    })
}
