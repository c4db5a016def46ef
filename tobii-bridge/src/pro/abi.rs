//! The Pro SDK's binary interface: its functions, structs and status codes.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use crate::library::{Library, Product};
use crate::{Error, ErrorKind, Version};

static PRODUCT: Product = Product {
    name: "the Tobii Pro SDK",
    files: if cfg!(windows) {
        &["tobii_research.dll"]
    } else if cfg!(target_os = "macos") {
        &["libtobii_research.dylib", "libtobii_research.2.dylib", "libtobii_research.1.dylib"]
    } else {
        &["libtobii_research.so", "libtobii_research.so.2", "libtobii_research.so.1"]
    },
    folders: if cfg!(windows) { &[] } else { &["/usr/local/lib"] },
    remedy: "Get the Pro SDK's C binding from Tobii and give the path of its tobii_research \
             library; the Python package will not do.",
};

pub type Handle = *mut c_void;
/// Gaze, notifications and stream errors all arrive as a struct and the user pointer.
pub type Callback = unsafe extern "C" fn(*const c_void, *mut c_void);
pub type GetText = unsafe extern "C" fn(Handle, *mut *mut c_char) -> i32;
pub type Get<T> = unsafe extern "C" fn(Handle, *mut T) -> i32;

#[derive(Debug)]
pub struct Stream {
    pub subscribe: unsafe extern "C" fn(Handle, Callback, *mut c_void) -> i32,
    pub unsubscribe: unsafe extern "C" fn(Handle, Callback) -> i32,
}

#[derive(Debug)]
pub struct Api {
    pub version: Version,
    pub system_time: unsafe extern "C" fn(*mut i64) -> i32,
    pub find_all: unsafe extern "C" fn(*mut *mut List) -> i32,
    pub free_list: unsafe extern "C" fn(*mut List),
    pub get_tracker: unsafe extern "C" fn(*const c_char, *mut Handle) -> i32,
    pub address: GetText,
    pub serial_number: GetText,
    pub name: GetText,
    pub model: GetText,
    pub firmware: GetText,
    pub free_text: unsafe extern "C" fn(*mut c_char),
    pub capabilities: Get<i32>,
    pub frequency: Get<f32>,
    pub display_area: Get<DisplayArea>,
    pub apply_licences:
        unsafe extern "C" fn(Handle, *const *const c_void, *const usize, *mut i32, usize) -> i32,
    pub errors: Stream,
    pub notifications: Stream,
    pub gaze: Stream,
}

impl Api {
    pub fn load(place: Option<&Path>) -> Result<Self, Error> {
        let library = Library::load(&PRODUCT, place)?;
        let mut version = Version::default();
        // SAFETY: every version has this function, which fills four integers.
        check("read the SDK's version", unsafe {
            library.function::<unsafe extern "C" fn(*mut Version) -> i32>(
                "tobii_research_get_sdk_version",
            )?(&mut version)
        })?;
        if !matches!(version.major, 1 | 2) {
            return Err(library.unknown_version(version, "Use version 1.x or 2.x."));
        }
        // SAFETY: each field's type is that function's signature in both 1.x and 2.x.
        unsafe {
            let stream = |name: &str| {
                Ok::<_, Error>(Stream {
                    subscribe: library.function(&format!("tobii_research_subscribe_to_{name}"))?,
                    unsubscribe: library
                        .function(&format!("tobii_research_unsubscribe_from_{name}"))?,
                })
            };
            Ok(Self {
                version,
                system_time: library.function("tobii_research_get_system_time_stamp")?,
                find_all: library.function("tobii_research_find_all_eyetrackers")?,
                free_list: library.function("tobii_research_free_eyetrackers")?,
                get_tracker: library.function("tobii_research_get_eyetracker")?,
                address: library.function("tobii_research_get_address")?,
                serial_number: library.function("tobii_research_get_serial_number")?,
                name: library.function("tobii_research_get_device_name")?,
                model: library.function("tobii_research_get_model")?,
                firmware: library.function("tobii_research_get_firmware_version")?,
                free_text: library.function("tobii_research_free_string")?,
                capabilities: library.function("tobii_research_get_capabilities")?,
                frequency: library.function("tobii_research_get_gaze_output_frequency")?,
                display_area: library.function("tobii_research_get_display_area")?,
                apply_licences: library.function("tobii_research_apply_licenses")?,
                errors: stream("stream_errors")?,
                notifications: stream("notifications")?,
                gaze: stream("gaze_data")?,
            })
        }
    }
}

#[repr(C)]
pub struct List {
    pub trackers: *const Handle,
    pub count: usize,
}

/// `TRACK_BOX` is 3 in 1.x. 2.x dropped those floats, which moves everything after them.
#[repr(C)]
pub struct Eye<const TRACK_BOX: usize> {
    pub on_display: [f32; 2],
    pub in_space: [f32; 3],
    pub point_validity: i32,
    pub pupil: f32,
    pub pupil_validity: i32,
    pub origin: [f32; 3],
    _in_track_box: [f32; TRACK_BOX],
    pub origin_validity: i32,
}

#[repr(C)]
pub struct Gaze<const TRACK_BOX: usize> {
    pub left: Eye<TRACK_BOX>,
    pub right: Eye<TRACK_BOX>,
    pub device_time: i64,
    pub system_time: i64,
}

#[derive(Default)]
#[repr(C)]
pub struct DisplayArea {
    pub bottom_left: [f32; 3],
    pub bottom_right: [f32; 3],
    pub height: f32,
    pub top_left: [f32; 3],
    pub top_right: [f32; 3],
    pub width: f32,
}

#[repr(C)]
pub struct Notification {
    _system_time: i64,
    pub kind: i32,
    /// A union, of which only the text is read. Other kinds may leave it uninitialised.
    pub value: MaybeUninit<[u8; 512]>,
}

#[repr(C)]
pub struct StreamError {
    _system_time: i64,
    pub error: i32,
    _source: i32,
    pub message: *const c_char,
}

const _: () = assert!(size_of::<Gaze<3>>() == 136 && size_of::<Gaze<0>>() == 112);
const _: () = assert!(size_of::<DisplayArea>() == 56 && size_of::<Notification>() == 528);

pub fn check(doing: &str, status: i32) -> Result<(), Error> {
    let (kind, meaning) = match status {
        0 => return Ok(()),
        2 => (ErrorKind::Other, "the SDK did not start"),
        4..=9 => (ErrorKind::Connection, "the search for trackers failed"),
        10 | 209 => (ErrorKind::Other, "a parameter is not valid"),
        14 => (ErrorKind::Other, "the display area is not set up"),
        18 => (ErrorKind::Licence, "a saved licence could not be applied"),
        201 => (ErrorKind::Licence, "the tracker's licence does not allow it"),
        202 => (ErrorKind::Other, "the tracker does not support it"),
        203 => (ErrorKind::Connection, "the tracker is not available"),
        204 => (ErrorKind::Connection, "the connection failed"),
        205 => (ErrorKind::Connection, "the tracker did not answer in time"),
        212 | 218 => (ErrorKind::Other, "the tracker already has all the subscribers it takes"),
        400..=410 => (ErrorKind::Connection, "the tracker's firmware is being upgraded"),
        _ => (ErrorKind::Other, "the SDK reported a failure"),
    };
    Err(Error::call(kind, doing, meaning, status))
}
