//! Stream Engine's binary interface: its functions, structs and error codes.

use std::ffi::{c_char, c_int, c_void};
use std::path::Path;

use crate::library::{Library, Product, owned_text};
use crate::{Error, ErrorKind, Version};

static PRODUCT: Product = Product {
    name: "Tobii Stream Engine",
    files: if cfg!(windows) {
        &["tobii_stream_engine.dll"]
    } else if cfg!(target_os = "macos") {
        &["libtobii_stream_engine.dylib"]
    } else {
        &["libtobii_stream_engine.so"]
    },
    folders: if cfg!(windows) {
        &[]
    } else if cfg!(target_os = "macos") {
        &["/Library/Application Support/Tobii"]
    } else {
        &["/usr/lib/tobii", "/usr/local/lib64/tobii"]
    },
    remedy: "Get Stream Engine from Tobii and give the path of its tobii_stream_engine library.",
};

pub const TIMED_OUT: i32 = 6;
pub const ALREADY_SUBSCRIBED: i32 = 11;

pub type Handle = *mut c_void;
pub type OnUrl = unsafe extern "C" fn(*const c_char, *mut c_void);
pub type OnGaze = unsafe extern "C" fn(*const GazePoint, *mut c_void);
pub type Act = unsafe extern "C" fn(Handle) -> i32;

/// One symbol with two signatures: 4.x put the field of use before the out pointer.
#[derive(Debug)]
pub enum CreateDevice {
    V3(unsafe extern "C" fn(Handle, *const c_char, *mut Handle) -> i32),
    V4(unsafe extern "C" fn(Handle, *const c_char, c_int, *mut Handle) -> i32),
}

#[derive(Debug)]
pub struct Api {
    pub version: Version,
    error_message: unsafe extern "C" fn(i32) -> *const c_char,
    pub create: unsafe extern "C" fn(*mut Handle, *const c_void, *const c_void) -> i32,
    pub destroy: Act,
    pub system_clock: unsafe extern "C" fn(Handle, *mut i64) -> i32,
    pub enumerate: unsafe extern "C" fn(Handle, OnUrl, *mut c_void) -> i32,
    pub create_device: CreateDevice,
    pub destroy_device: Act,
    pub device_info: unsafe extern "C" fn(Handle, *mut DeviceInfo) -> i32,
    pub subscribe: unsafe extern "C" fn(Handle, OnGaze, *mut c_void) -> i32,
    pub unsubscribe: Act,
    pub wait: unsafe extern "C" fn(c_int, *const Handle) -> i32,
    pub process: Act,
    pub reconnect: Act,
}

impl Api {
    pub fn load(place: Option<&Path>, accept_newer: bool) -> Result<Self, Error> {
        let library = Library::load(&PRODUCT, place)?;
        let mut version = Version::default();
        // SAFETY: every version has this function, which fills four integers. Should it fail,
        // the version stays 0 and is refused.
        unsafe {
            library
                .function::<unsafe extern "C" fn(*mut Version) -> i32>("tobii_get_api_version")?(
                &mut version,
            )
        };
        if version.major < 3 || version.major > 4 && !accept_newer {
            return Err(library.unknown_version(version, "Use version 3.x or 4.x."));
        }
        // SAFETY: each field's type is that function's signature in 3.x and 4.x. For a newer
        // version, the caller has taken on the risk.
        unsafe {
            Ok(Self {
                version,
                error_message: library.function("tobii_error_message")?,
                create: library.function("tobii_api_create")?,
                destroy: library.function("tobii_api_destroy")?,
                system_clock: library.function("tobii_system_clock")?,
                enumerate: library.function("tobii_enumerate_local_device_urls")?,
                create_device: match version.major {
                    3 => CreateDevice::V3(library.function("tobii_device_create")?),
                    _ => CreateDevice::V4(library.function("tobii_device_create")?),
                },
                destroy_device: library.function("tobii_device_destroy")?,
                device_info: library.function("tobii_get_device_info")?,
                subscribe: library.function("tobii_gaze_point_subscribe")?,
                unsubscribe: library.function("tobii_gaze_point_unsubscribe")?,
                wait: library.function("tobii_wait_for_callbacks")?,
                process: library.function("tobii_device_process_callbacks")?,
                reconnect: library.function("tobii_device_reconnect")?,
            })
        }
    }

    pub fn check(&self, doing: &str, code: i32) -> Result<(), Error> {
        let kind = match code {
            0 => return Ok(()),
            2 | 19 => ErrorKind::Licence,
            4 | 5 | TIMED_OUT | 18 | 20 => ErrorKind::Connection,
            _ => ErrorKind::Other,
        };
        // SAFETY: the function takes any code, and returns a static C string.
        let meaning = unsafe { owned_text((self.error_message)(code)) };
        Err(Error::call(kind, doing, &meaning, code))
    }
}

#[repr(C)]
pub struct GazePoint {
    pub time: i64,
    pub validity: i32,
    pub position: [f32; 2],
}

/// Serial number, model, generation and firmware come first, in 256 bytes each. 3.x and 4.x write
/// 2048 bytes in all; the rest is room for a newer version to write more.
#[repr(C, align(8))]
pub struct DeviceInfo(pub [[u8; 256]; 32]);
