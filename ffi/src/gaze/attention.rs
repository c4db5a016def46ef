//! What the player looks at in a 3D scene.

use core::ffi::c_char;

use tacit_core::bytemuck::{Pod, Zeroable, cast_slice};
use tacit_core::gaze::Screen;
use tacit_core::gaze::attention::{Attention, Camera, Error, Fault, Lens, Settings, Sight, Target};

use crate::basics::{TACIT_NONE, TacitLayout};
use crate::convert::{require, sentence};
use crate::growing::Growing;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

/// One player's attention: a view and targets go in each frame, and what is looked at comes out.
pub struct TacitAttention(());

object!(TacitAttention, b"attn", (Screen, Attention));

/// The screen, and how attention is judged.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitAttentionConfig {
    /// Set by `tacit_attention_defaults`.
    pub size: u32,
    /// The picture's width and height in pixels. A ray needs no screen. 1920 by 1080.
    pub screen_px: [u32; 2],
    /// Its width and height in millimetres. 531 by 299.
    pub screen_mm: [u32; 2],
    /// From the eyes to the screen. 650.
    pub distance_mm: u32,
    /// By how much the gaze may miss a target's edge, up to 30,000. With no tracker, give 1,000. 2,000.
    pub tolerance_mdeg: u32,
    /// After this long a glance is a look. 600.
    pub look_ms: u32,
    /// After this long it is a stare. 3,000.
    pub stare_ms: u32,
    /// A look outlasts a blink, or its target's passing behind something, for this long. 400.
    pub grace_ms: u32,
    /// Whether the tracker's offset is learned from pursued targets. With no tracker, give 0. 1.
    pub learns_offset: u32,
}

growing!(TacitAttentionConfig, learns_offset);

/// Where the line of sight comes from.
#[repr(u32)]
pub enum TacitViewpointKind {
    /// `position` and `forward` are a headset's gaze ray, or the middle of the view.
    Ray = 0,
    /// `x` and `y` are on the picture of a perspective camera.
    Perspective = 1,
    /// They are on that of an orthographic one, which must be above or before all that it shows.
    Orthographic = 2,
}

/// One frame's line of sight. The world may be of either hand, and no axis need be of unit length.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitViewpoint {
    /// A `TacitViewpointKind`.
    pub kind: u32,
    /// Whether the tracker has lost the eyes. The pose must still be given.
    pub lost: u32,
    /// The eye or the camera.
    pub position: [f32; 3],
    /// The ray, or the middle of the picture.
    pub forward: [f32; 3],
    /// Rightwards in the picture. A ray needs none.
    pub right: [f32; 3],
    /// Upwards in the picture, or the top of the head.
    pub up: [f32; 3],
    /// The vertical field of view in degrees or, for an orthographic camera, the height that it shows.
    pub view: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The tracker's point, or the pointer, in pixels from the left.
    pub x: f32,
    /// In pixels from the top.
    pub y: f32,
    /// Zero.
    pub reserved: [u32; 4],
}

/// A target's shape.
#[repr(u32)]
pub enum TacitShape {
    /// Its radius is `half_size[0]`.
    Sphere = 0,
    /// It reaches `half_size` each way from its centre.
    Box = 1,
}

/// The part that a target plays.
#[repr(u32)]
pub enum TacitRole {
    /// It can be looked at, and hides what is behind it.
    Solid = 0,
    /// It only hides, as a wall does.
    Scenery = 1,
    /// It can be looked at, and hides nothing.
    Clear = 2,
    /// It is not there for now.
    Absent = 3,
}

/// A sphere or a box, where it is in this frame. One that holds the eye is passed over.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[bytemuck(crate = "tacit_core::bytemuck")]
#[repr(C)]
pub struct TacitTarget {
    /// Any number of yours that it keeps, and that no other target has.
    pub id: u32,
    /// A `TacitShape`.
    pub shape: u32,
    /// A `TacitRole`.
    pub role: u32,
    /// Where it is.
    pub centre: [f32; 3],
    /// Not negative.
    pub half_size: [f32; 3],
    /// A quaternion: x, y, z and w. Zeroes are no turn.
    pub rotation: [f32; 4],
    /// Zero.
    pub reserved: [u32; 3],
}

/// What a look has become by its length.
#[repr(u32)]
pub enum TacitRegard {
    /// Nothing is looked at.
    None = 0,
    /// The eyes have only touched it.
    Glance = 1,
    /// They have stayed on it.
    Look = 2,
    /// They have stayed for longer than is polite.
    Stare = 3,
}

/// What is looked at.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitFocus {
    /// Set by `tacit_attention_update`.
    pub size: u32,
    /// A `TacitRegard`.
    pub regard: u32,
    /// The target's id, or `TACIT_NONE`.
    pub id: u32,
    /// Its place in this frame's array, or `TACIT_NONE`.
    pub index: u32,
    /// When the look began.
    pub since_us: i64,
    /// From the eye to its surface.
    pub distance: f32,
    /// By how many degrees the gaze misses the part of it that shows.
    pub miss_deg: f32,
    /// The tracker's offset as learned so far: rightwards and downwards.
    pub offset_mdeg: [i32; 2],
    /// Whether the eyes are moving along with it.
    pub pursued: u32,
    /// Zero.
    pub reserved: u32,
}

growing!(TacitFocus, reserved);

impl From<Error> for TacitStatus {
    fn from(error: Error) -> Self {
        match error.fault {
            _ if error.field == "reserved field" => Self::Reserved,
            Fault::NotFinite => Self::NotFinite,
            _ => Self::OutOfRange,
        }
    }
}

impl TacitViewpoint {
    fn read(&self, screen: Screen) -> core::result::Result<Sight, Error> {
        let refuse = |field, fault| Err(Error::new(field, fault));
        let lens = match self.kind {
            _ if self.reserved != [0; 4] => return refuse("reserved field", Fault::OutOfRange),
            0 => {
                let sight = Sight::ray(self.position, self.forward, self.up)?;
                return Ok(if self.lost == 0 { sight } else { sight.lost() });
            }
            1 => Lens::Perspective { vertical_fov_deg: self.view },
            2 => Lens::Orthographic { height: self.view },
            _ => return refuse("kind", Fault::OutOfRange),
        };
        let point = (self.lost == 0).then(|| screen.point_at(self.x.into(), self.y.into()));
        if point == Some(None) {
            return refuse("gaze point", Fault::NotFinite);
        }
        let axes = [self.forward, self.right, self.up];
        Sight::through(
            &Camera::new(self.position, axes, lens, self.aspect),
            screen,
            point.flatten(),
        )
    }
}

impl TacitAttentionConfig {
    fn check(&self) -> Result<(Screen, Attention)> {
        let screen = Screen::new(self.screen_px, self.screen_mm, self.distance_mm);
        require(self.tolerance_mdeg <= Settings::MAX_TOLERANCE_MDEG)?;
        let mut it = Settings::DEFAULT;
        (it.tolerance_mdeg, it.learns_offset) = (self.tolerance_mdeg, self.learns_offset != 0);
        (it.look_ms, it.stare_ms, it.grace_ms) = (self.look_ms, self.stare_ms, self.grace_ms);
        Ok((screen.map_err(|_| TacitStatus::OutOfRange)?, Attention::new(it)))
    }
}

/// Fills in the defaults, which suit an eye tracker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_defaults(
    config: *mut TacitAttentionConfig,
    size: usize,
) -> TacitStatus {
    let (screen, settings) = (Screen::DESK, Settings::DEFAULT);
    let defaults = TacitAttentionConfig {
        size: TacitAttentionConfig::SIZE,
        screen_px: screen.size_px(),
        screen_mm: screen.size_mm(),
        distance_mm: screen.distance_mm(),
        tolerance_mdeg: settings.tolerance_mdeg,
        look_ms: settings.look_ms,
        stare_ms: settings.stare_ms,
        grace_ms: settings.grace_ms,
        learns_offset: settings.learns_offset.into(),
    };
    enter!(|call| call.give_sized(config, size, defaults))
}

/// The memory that attention needs, for any number of targets: under 1 KiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_layout(out: *mut TacitLayout) -> TacitStatus {
    enter!(|call| call.give(out, layout::<TacitAttention>(0)?))
}

/// Starts with nothing looked at, and no offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_init(
    attention: *mut TacitAttention,
    size: usize,
    config: *const TacitAttentionConfig,
) -> TacitStatus {
    enter!(|call| {
        let state = call.sized(config)?.check()?;
        call.create(attention, size, state, 0).map(drop)
    })
}

/// Takes one frame, and gives what is looked at. If it refuses a pose, `tacit_attention_fault` says which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_update(
    attention: *mut TacitAttention,
    time_us: i64,
    sight: *const TacitViewpoint,
    targets: *const TacitTarget,
    count: usize,
    out: *mut TacitFocus,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let ((screen, attention), _) = call.object_mut(attention)?;
        let (sight, out) = (call.input(sight)?.read(*screen)?, call.slot(out, size)?);
        let focus = attention.update(time_us, &sight, cast_slice(call.array(targets, count)?))?;
        out.write(TacitFocus {
            size: TacitFocus::SIZE,
            regard: focus.map_or(0, |it| it.regard as u32),
            id: focus.map_or(TACIT_NONE, |it| it.id),
            index: focus.map_or(TACIT_NONE, |it| it.index as u32),
            since_us: focus.map_or(0, |it| it.since_us),
            distance: focus.map_or(0.0, |it| it.distance),
            miss_deg: focus.map_or(0.0, |it| it.miss_deg),
            offset_mdeg: attention.offset_mdeg(),
            pursued: focus.is_some_and(|it| it.is_pursued).into(),
            reserved: 0,
        });
        Ok(())
    })
}

/// Says in English which number of a frame cannot be used, as in "the centre of target 9 is NaN or
/// infinite". The text is empty if all can, and has at most 96 bytes with its zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_fault(
    sight: *const TacitViewpoint,
    targets: *const TacitTarget,
    count: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (sight, targets) = (call.input(sight)?, cast_slice(call.array(targets, count)?));
        let found =
            sight.read(Screen::DESK).and_then(|_| targets.iter().try_for_each(Target::check));
        let text: [c_char; 96] = found.err().map_or([0; 96], sentence);
        let letters = || text.into_iter().take_while(|&letter| letter != 0).chain([0]);
        call.give_all(out, capacity, length, letters)
    })
}

/// Learns the tracker's offset from a moment when the eyes should be on `point`, which is three
/// floats, as when the player clicks something small. A click that is made without looking does no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_confirm(
    attention: *mut TacitAttention,
    sight: *const TacitViewpoint,
    point: *const f32,
) -> TacitStatus {
    enter!(|call| {
        let ((screen, attention), _) = call.object_mut(attention)?;
        attention.confirm(&call.input(sight)?.read(*screen)?, call.peek(point.cast())?)?;
        Ok(())
    })
}

/// Ends the look in hand, as at a cut to another scene. The offset is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_attention_restart(attention: *mut TacitAttention) -> TacitStatus {
    enter!(|call| call.object_mut(attention).map(|((_, attention), _)| attention.restart()))
}

#[cfg(test)]
mod tests {
    use tacit_core::bytemuck::cast;
    use tacit_core::gaze::Regard;
    use tacit_core::gaze::attention::Role;

    use super::*;

    #[test]
    fn a_target_and_a_regard_are_the_cores() {
        let target = TacitTarget {
            id: 7,
            shape: TacitShape::Box as u32,
            role: TacitRole::Clear as u32,
            centre: [1.0, 2.0, 3.0],
            half_size: [4.0, 5.0, 6.0],
            rotation: [0.1, 0.2, 0.3, 0.4],
            reserved: [0; 3],
        };
        let wanted = Target::cuboid(7, target.centre, target.half_size).turned(target.rotation);
        assert_eq!(cast::<_, Target>(target), wanted.with_role(Role::Clear));
        let roles = [TacitRole::Solid, TacitRole::Scenery, TacitRole::Clear, TacitRole::Absent];
        assert!(roles.map(|it| it as u8).into_iter().eq(Role::ALL.iter().map(|&it| it as u8)));
        let regards = [TacitRegard::Glance, TacitRegard::Look, TacitRegard::Stare];
        assert!(regards.map(|it| it as u8).into_iter().eq(Regard::ALL.iter().map(|&it| it as u8)));
    }
}
