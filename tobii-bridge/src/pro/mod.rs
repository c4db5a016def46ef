//! The Tobii Pro SDK, versions 1.x and 2.x: the library for research trackers.

mod abi;
mod data;
mod subscription;

use std::path::Path;
use std::ptr;
use std::sync::Arc;

pub use data::{DisplayArea, Event, Eye, Gaze};
pub use subscription::Subscription;

use crate::library::{c_address, owned_text};
use crate::{Error, ErrorKind, Version};
use abi::{Api, Handle, check};

/// The loaded SDK.
#[derive(Clone, Debug)]
pub struct Sdk {
    api: Arc<Api>,
}

impl Sdk {
    /// Loads the library from `place`, a file or its folder, or else from where the system keeps
    /// libraries. This runs the library's code, so name only a file that you trust.
    pub fn load(place: Option<&Path>) -> Result<Self, Error> {
        Ok(Self { api: Arc::new(Api::load(place)?) })
    }

    /// The library's version.
    pub fn version(&self) -> Version {
        self.api.version
    }

    /// The time now, in microseconds on the clock of [`Gaze::system_time_us`].
    pub fn system_time_us(&self) -> Result<i64, Error> {
        let mut time = 0;
        // SAFETY: the function writes one i64.
        check("read the SDK's clock", unsafe { (self.api.system_time)(&mut time) })?;
        Ok(time)
    }

    /// Lists the trackers. The SDK searches **the local network** as well as this machine.
    pub fn find_trackers(&self) -> Result<Vec<Tracker>, Error> {
        let mut list = ptr::null_mut();
        // SAFETY: the function writes one pointer.
        check("search for trackers", unsafe { (self.api.find_all)(&mut list) })?;
        let owner = Arc::new(TrackerList { api: self.api.clone(), list });
        // SAFETY: the list is null or live, and holds `count` handles, until `owner` frees it.
        let handles = unsafe {
            match list.as_ref().filter(|list| !list.trackers.is_null()) {
                Some(list) => std::slice::from_raw_parts(list.trackers, list.count),
                None => &[],
            }
        };
        // One that leaves while it is being asked its name does not hide the others.
        Ok(handles.iter().filter_map(|&handle| Tracker::new(owner.clone(), handle).ok()).collect())
    }

    /// Reaches the tracker at a known [`TrackerInfo::address`], without any search.
    pub fn tracker_at(&self, address: &str) -> Result<Tracker, Error> {
        let (text, mut handle) = (c_address(address)?, ptr::null_mut());
        // SAFETY: the function reads a C string and writes one pointer.
        let status = unsafe { (self.api.get_tracker)(text.as_ptr(), &mut handle) };
        check(&format!("reach the tracker at {address}"), status)?;
        Tracker::new(Arc::new(TrackerList { api: self.api.clone(), list: ptr::null_mut() }), handle)
    }
}

/// Keeps a list of trackers allocated, since their handles may not outlive it.
#[derive(Debug)]
struct TrackerList {
    api: Arc<Api>,
    list: *mut abi::List,
}

// SAFETY: the list is only read, and freed once. The SDK works across threads of its own, and
// ties nothing to the thread that called it.
unsafe impl Send for TrackerList {}
// SAFETY: as above.
unsafe impl Sync for TrackerList {}

impl Drop for TrackerList {
    fn drop(&mut self) {
        if !self.list.is_null() {
            // SAFETY: the SDK allocated the list, and no tracker from it is left.
            unsafe { (self.api.free_list)(self.list) }
        }
    }
}

/// What a tracker says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrackerInfo {
    /// For [`Sdk::tracker_at`].
    pub address: String,
    /// The number that a licence is issued for.
    pub serial_number: String,
    /// The name that its owner gave it, which is often empty.
    pub name: String,
    /// The model's name.
    pub model: String,
    /// The firmware's version.
    pub firmware: String,
}

/// One tracker.
#[derive(Clone, Debug)]
pub struct Tracker {
    owner: Arc<TrackerList>,
    handle: Handle,
    info: TrackerInfo,
}

// SAFETY: the handle is opaque, lives as long as `owner`, and is tied to no thread.
unsafe impl Send for Tracker {}

impl Tracker {
    fn new(owner: Arc<TrackerList>, handle: Handle) -> Result<Self, Error> {
        if handle.is_null() {
            let remedy = "Check the address and the tracker's cable.";
            return Err(Error::new(ErrorKind::Connection, "the SDK found no tracker", remedy));
        }
        let api = &owner.api;
        let text = |get: abi::GetText| {
            let mut text = ptr::null_mut();
            // SAFETY: the handle is live. The string is the SDK's, so it is copied and given back.
            unsafe {
                check("read the tracker's name", get(handle, &mut text))?;
                let copy = owned_text(text);
                if !text.is_null() {
                    (api.free_text)(text);
                }
                Ok::<_, Error>(copy)
            }
        };
        let info = TrackerInfo {
            address: text(api.address)?,
            serial_number: text(api.serial_number).unwrap_or_default(),
            name: text(api.name).unwrap_or_default(),
            model: text(api.model).unwrap_or_default(),
            firmware: text(api.firmware).unwrap_or_default(),
        };
        Ok(Self { owner, handle, info })
    }

    fn api(&self) -> &Api {
        &self.owner.api
    }

    fn get<T: Default>(&self, doing: &str, get: abi::Get<T>) -> Result<T, Error> {
        let mut value = T::default();
        // SAFETY: the handle is live, and the function writes one `T`.
        check(doing, unsafe { get(self.handle, &mut value) })?;
        Ok(value)
    }

    /// Its address, model and so on.
    pub fn info(&self) -> &TrackerInfo {
        &self.info
    }

    /// Whether it offers gaze on a screen. A headset, for one, does not.
    pub fn has_gaze(&self) -> Result<bool, Error> {
        const HAS_GAZE_DATA: i32 = 8;
        Ok(self.get("read the capabilities", self.api().capabilities)? & HAS_GAZE_DATA != 0)
    }

    /// Samples a second.
    pub fn frequency_hz(&self) -> Result<f32, Error> {
        self.get("read the sampling rate", self.api().frequency)
    }

    /// The screen that it was set up for.
    pub fn display_area(&self) -> Result<DisplayArea, Error> {
        let raw = self.get("read the display area", self.api().display_area)?;
        let corners_mm = [raw.top_left, raw.top_right, raw.bottom_right, raw.bottom_left];
        Ok(DisplayArea { width_mm: raw.width, height_mm: raw.height, corners_mm })
    }

    /// Applies the bytes of a licence file, exactly as Tobii sent them. Do this before subscribing.
    pub fn apply_licence(&self, licence: &[u8]) -> Result<(), Error> {
        let (bytes, size, mut verdict) = (licence.as_ptr().cast(), licence.len(), 0);
        // SAFETY: the handle is live, and each of the three arrays has the one element stated.
        let status =
            unsafe { (self.api().apply_licences)(self.handle, &bytes, &size, &mut verdict, 1) };
        let meaning = match (verdict, self.api().version.major) {
            (0, _) => return check("apply the licence", status),
            (1, 2) => "the file has been altered",
            (2 | 3 | 6, 2) => "it was issued for another program",
            (4, 2) => "it has expired",
            (5, 2) => "it is not valid yet",
            (7, 2) => "it was issued for another serial number",
            (8, 2) => "it was issued for another model",
            // What the numbers mean in 1.x is not known.
            _ => "the tracker rejected it",
        };
        Err(Error::call(ErrorKind::Licence, "apply the licence", meaning, verdict))
    }

    /// Starts the stream. `handler` runs on the SDK's thread, so it should return quickly. If it
    /// panics, the panic stops there and it is not called again. A tracker takes one subscription
    /// at a time.
    pub fn subscribe(
        &self,
        handler: impl FnMut(Event) + Send + 'static,
    ) -> Result<Subscription, Error> {
        Subscription::start(self, Box::new(handler))
    }
}
