//! Tobii Stream Engine, versions 3.x and 4.x: the library for consumer trackers.
//!
//! **Its ordinary licence forbids storing gaze, passing it to another device, and exposing it
//! through an API.** Read the agreement that came with your copy before you use this module.

mod abi;

use std::ffi::{c_char, c_void};
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use crate::library::{c_address, measured, owned_text};
use crate::{Error, Version};
use abi::{Api, CreateDevice, Handle};

/// What the gaze is for. Version 4 is told; the licence binds with version 3 all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldOfUse {
    /// Live input, neither stored nor passed on.
    Interactive = 1,
    /// Storing or analysing gaze, which needs a separate licence from Tobii.
    Analytical = 2,
}

/// One sample, for both eyes together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gaze {
    /// Microseconds on the clock of [`Engine::system_time_us`].
    pub time_us: i64,
    /// (0, 0) is the top left of the screen and (1, 1) the bottom right. Finite if present.
    pub point: Option<[f32; 2]>,
}

/// What a tracker says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// The serial number.
    pub serial_number: String,
    /// The model's name.
    pub model: String,
    /// The hardware's generation.
    pub generation: String,
    /// The firmware's version.
    pub firmware: String,
}

#[derive(Debug)]
struct Instance {
    api: Api,
    handle: Handle,
}

// SAFETY: Stream Engine's functions are thread-safe, except those that destroy, and these run
// only when the last owner is dropped.
unsafe impl Send for Instance {}
// SAFETY: as above.
unsafe impl Sync for Instance {}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: each device holds this instance, so none is left.
        unsafe { (self.api.destroy)(self.handle) };
    }
}

/// The loaded library.
#[derive(Clone, Debug)]
pub struct Engine(Arc<Instance>);

impl Engine {
    /// Loads the library from `place`, a file or its folder, or else from where the system keeps
    /// libraries. This runs the library's code, so name only a file that you trust.
    pub fn load(place: Option<&Path>) -> Result<Self, Error> {
        Self::start(Api::load(place, false)?)
    }

    /// As [`Engine::load`], but calls a version above 4 as if it were 4.x.
    ///
    /// # Safety
    ///
    /// The library's functions and structs must be those of 4.x. Nothing can check that, and if one
    /// has changed, any later call may corrupt memory. So safe code cannot make this call:
    ///
    /// ```compile_fail,E0133
    /// let engine = tobii_bridge::stream_engine::Engine::load_unverified(None);
    /// ```
    pub unsafe fn load_unverified(place: Option<&Path>) -> Result<Self, Error> {
        Self::start(Api::load(place, true)?)
    }

    fn start(api: Api) -> Result<Self, Error> {
        let mut handle = ptr::null_mut();
        // SAFETY: the function writes one pointer. The allocator and the logger may be null.
        let code = unsafe { (api.create)(&mut handle, ptr::null(), ptr::null()) };
        api.check("start Stream Engine", code)?;
        Ok(Self(Arc::new(Instance { api, handle })))
    }

    /// The library's version.
    pub fn version(&self) -> Version {
        self.0.api.version
    }

    /// The time now, in microseconds on the clock of [`Gaze::time_us`].
    pub fn system_time_us(&self) -> Result<i64, Error> {
        let (Instance { api, handle }, mut time) = (&*self.0, 0);
        // SAFETY: the handle is live, and the function writes one i64.
        api.check("read the clock", unsafe { (api.system_clock)(*handle, &mut time) })?;
        Ok(time)
    }

    /// The addresses of the trackers on this machine.
    pub fn device_urls(&self) -> Result<Vec<String>, Error> {
        unsafe extern "C" fn on_url(url: *const c_char, urls: *mut c_void) {
            // SAFETY: this runs only inside the call below, which lends out `urls`.
            unsafe { (*urls.cast::<Vec<String>>()).push(owned_text(url)) }
        }
        let (Instance { api, handle }, mut urls) = (&*self.0, Vec::<String>::new());
        // SAFETY: the handle is live, and `urls` outlives the call.
        let code = unsafe { (api.enumerate)(*handle, on_url, (&raw mut urls).cast()) };
        api.check("list the trackers", code).map(|()| urls)
    }

    /// Connects to a tracker. Its gaze starts with the first [`Device::read`].
    pub fn open(&self, url: &str, field_of_use: FieldOfUse) -> Result<Device, Error> {
        let (Instance { api, handle: engine }, mut handle) = (&*self.0, ptr::null_mut());
        let text = c_address(url)?;
        // SAFETY: the signature was chosen by version. It reads a C string and writes one pointer.
        let code = unsafe {
            match api.create_device {
                CreateDevice::V3(create) => create(*engine, text.as_ptr(), &mut handle),
                CreateDevice::V4(create) => {
                    create(*engine, text.as_ptr(), field_of_use as i32, &mut handle)
                }
            }
        };
        api.check(&format!("open the tracker at {url}"), code)?;
        let inbox = Box::into_raw(Box::default());
        Ok(Device { engine: self.0.clone(), handle, inbox, subscribed: false })
    }
}

/// A connected tracker.
#[derive(Debug)]
pub struct Device {
    engine: Arc<Instance>,
    handle: Handle,
    /// Owned. The callback fills it, so that none of the user's code runs inside the library.
    inbox: *mut Vec<Gaze>,
    subscribed: bool,
}

// SAFETY: the library is thread-safe, and the inbox is reached only through `&mut self`.
unsafe impl Send for Device {}

impl Device {
    /// Its model, serial number and so on.
    pub fn info(&self) -> Result<DeviceInfo, Error> {
        let (api, mut raw) = (&self.engine.api, abi::DeviceInfo([[0; 256]; 32]));
        // SAFETY: the handle is live, and the buffer is larger than the library's struct.
        api.check("read the tracker's name", unsafe { (api.device_info)(self.handle, &mut raw) })?;
        let [serial_number, model, generation, firmware] = [0, 1, 2, 3].map(|field| {
            let text = raw.0[field].split(|&byte| byte == 0).next().unwrap_or_default();
            String::from_utf8_lossy(text).into_owned()
        });
        Ok(DeviceInfo { serial_number, model, generation, firmware })
    }

    /// Waits up to some hundreds of milliseconds, and returns the samples that came, if any.
    /// Call it again promptly, or the tracker drops the connection. After an error of
    /// [`ErrorKind::Connection`](crate::ErrorKind::Connection), call [`Device::reconnect`].
    pub fn read(&mut self) -> Result<&[Gaze], Error> {
        let api = &self.engine.api;
        if !self.subscribed {
            // SAFETY: the handle is live, and the inbox is freed only after it is destroyed.
            let code = unsafe { (api.subscribe)(self.handle, on_gaze, self.inbox.cast()) };
            if code != abi::ALREADY_SUBSCRIBED {
                api.check("subscribe to gaze", code)?;
            }
            self.subscribed = true;
        }
        // SAFETY: the handle is live. The callback runs only inside `process`, on this thread,
        // while no reference to the inbox exists.
        unsafe {
            (*self.inbox).clear();
            let waited = (api.wait)(1, &self.handle);
            // Only this call reports a lost connection, so it follows a timeout too.
            api.check("read gaze", (api.process)(self.handle))?;
            if waited != abi::TIMED_OUT {
                api.check("wait for gaze", waited)?;
            }
            Ok(&*self.inbox)
        }
    }

    /// Makes one attempt to reach a tracker that was lost.
    pub fn reconnect(&mut self) -> Result<(), Error> {
        let api = &self.engine.api;
        // SAFETY: the handle is live.
        api.check("reconnect", unsafe { (api.reconnect)(self.handle) })?;
        // Nothing says whether a subscription survives, so the next read asks again.
        self.subscribed = false;
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is live until destroyed here, and after that no callback can come.
        // Unsubscribing without a subscription only returns an error.
        unsafe {
            (self.engine.api.unsubscribe)(self.handle);
            (self.engine.api.destroy_device)(self.handle);
            drop(Box::from_raw(self.inbox));
        }
    }
}

unsafe extern "C" fn on_gaze(raw: *const abi::GazePoint, inbox: *mut c_void) {
    // SAFETY: `raw` is null or valid during the call, and `Device::read` has lent out its inbox.
    unsafe {
        if let Some(raw) = raw.as_ref() {
            let gaze = Gaze { time_us: raw.time, point: measured(raw.position, raw.validity) };
            (*inbox.cast::<Vec<Gaze>>()).push(gaze);
        }
    }
}
