//! A tracker's steady offset, learned in use.

use tacit_core::gaze::{Following, Offset, Point, Screen};

use super::{TacitGazeConfig, TacitGazeSample, read_samples};
use crate::basics::TacitLayout;
use crate::growing::Growing;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

/// Learns how far a tracker is off, from moments when the game knows where the eyes are.
pub struct TacitOffset(());

object!(TacitOffset, b"ofst", (Screen, Offset, Following));

/// What has been learned. Subtract `x` and `y` from each sample before you push it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitOffsetInfo {
    /// Set by `tacit_offset_info`.
    pub size: u32,
    /// How many misses agreed on it: 0 until something has been learned, and then 3 to 12.
    pub support: u32,
    /// How far right of the eyes the tracker is, in pixels.
    pub x: f64,
    /// How far below them, in pixels.
    pub y: f64,
    /// The same two, in thousandths of a degree.
    pub mdeg: [i32; 2],
}

growing!(TacitOffsetInfo, mdeg);

fn point(screen: Screen, x: f64, y: f64) -> Result<Point> {
    screen.point_at(x, y).ok_or(TacitStatus::NotFinite)
}

/// The memory that an offset needs: about 220 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_offset_layout(out: *mut TacitLayout) -> TacitStatus {
    enter!(|call| call.give(out, layout::<TacitOffset>(0)?))
}

/// Starts with no offset, on the screen of `config`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_offset_init(
    offset: *mut TacitOffset,
    size: usize,
    config: *const TacitGazeConfig,
) -> TacitStatus {
    enter!(|call| {
        let screen = call.sized(config)?.check()?.0;
        call.create(offset, size, (screen, Offset::new(screen), Following::new()), 0).map(drop)
    })
}

/// Learns that the tracker, uncorrected, said `gaze_x` and `gaze_y` at a click on `x` and `y`. All
/// are pixels. Clicks that are made without looking do no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_offset_click(
    offset: *mut TacitOffset,
    gaze_x: f64,
    gaze_y: f64,
    x: f64,
    y: f64,
) -> TacitStatus {
    enter!(|call| {
        let ((screen, offset, _), _) = call.object_mut(offset)?;
        offset.learn(point(*screen, gaze_x, gaze_y)?, point(*screen, x, y)?);
        Ok(())
    })
}

/// Takes a frame's uncorrected samples, and the pixels at which one moving target is drawn. It
/// learns only while the eyes keep pace with that target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_offset_follow(
    offset: *mut TacitOffset,
    samples: *const TacitGazeSample,
    count: usize,
    x: f64,
    y: f64,
) -> TacitStatus {
    enter!(|call| {
        let ((screen, offset, following), _) = call.object_mut(offset)?;
        let target = point(*screen, x, y)?;
        for sample in read_samples(call.array(samples, count)?, *screen)? {
            following.push(sample, target, offset);
        }
        Ok(())
    })
}

/// What has been learned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_offset_info(
    offset: *const TacitOffset,
    out: *mut TacitOffsetInfo,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let ((screen, offset, _), _) = call.object(offset)?;
        let ((x, y), mdeg) = (screen.pixels_of(offset.shift()), offset.shift_mdeg());
        let info =
            TacitOffsetInfo { size: TacitOffsetInfo::SIZE, support: offset.support(), x, y, mdeg };
        call.give_sized(out, size, info)
    })
}
