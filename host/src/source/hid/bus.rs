//! The system's HID devices, behind traits, because a test cannot plug in a device.

use std::ffi::CString;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, mpsc};

use hidapi::{DeviceInfo, HidApi, HidDevice, HidError};

use super::descriptor::{EYE_TRACKER_PAGE, MAX_DESCRIPTOR_BYTES};
use crate::source::Device;
use crate::source::driver::READ_TIMEOUT;

const EYE_TRACKER: u16 = 0x01;

/// An eye tracker that the system lists.
pub struct Listing {
    pub path: String,
    pub vendor_id: u16,
    pub device: Device,
}

/// Errors are the system's words.
pub trait Bus: Send {
    fn trackers(&mut self) -> Result<Vec<Listing>, String>;
    fn open(&mut self, path: &str) -> Result<Box<dyn Port>, String>;
}

/// A feature report starts with its number, or 0. An input report does so only if it has one.
pub trait Port {
    fn descriptor(&mut self) -> Result<Vec<u8>, String>;
    fn get_feature(&mut self, report: &mut [u8]) -> Result<usize, String>;
    fn set_feature(&mut self, report: &[u8]) -> Result<(), String>;
    /// Gives 0 if nothing came in time.
    fn input(&mut self, report: &mut [u8]) -> Result<usize, String>;
}

pub struct System;

/// A denial is spelt out, since the system's own words may be in any language.
pub fn words(error: HidError) -> String {
    match error {
        HidError::IoError { error } if error.kind() == ErrorKind::PermissionDenied => {
            format!("access is denied ({error})")
        }
        other => other.to_string().trim_start_matches("hidapi error: ").into(),
    }
}

/// Runs `job` on a thread that lasts as long as the process. On macOS, hidapi binds itself to the
/// first thread that calls it, and crashes if it lists devices after that thread has ended.
pub fn on_hid_thread<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    type Job = Box<dyn FnOnce() + Send>;
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        let work = || jobs.into_iter().for_each(|job| _ = catch_unwind(AssertUnwindSafe(job)));
        _ = std::thread::Builder::new().name("hidapi".into()).spawn(work);
        sender
    });
    // A job that panics, or has no thread, drops its end of this channel.
    let (sender, outcome) = mpsc::channel();
    _ = JOBS.send(Box::new(move || _ = sender.send(job())));
    outcome.recv().map_err(|_| "the HID library failed")?
}

fn listing(info: &DeviceInfo) -> Listing {
    let path = info.path().to_string_lossy().into_owned();
    let name = info.product_string().unwrap_or("HID eye tracker");
    let device = Device::new(format!("hid:{path}"), name, info.serial_number().unwrap_or(""));
    Listing { path, vendor_id: info.vendor_id(), device }
}

impl Bus for System {
    fn trackers(&mut self) -> Result<Vec<Listing>, String> {
        on_hid_thread(|| {
            let is_tracker =
                |it: &&DeviceInfo| (it.usage_page(), it.usage()) == (EYE_TRACKER_PAGE, EYE_TRACKER);
            let api = HidApi::new().map_err(words)?;
            Ok(api.device_list().filter(is_tracker).map(listing).collect())
        })
    }

    fn open(&mut self, path: &str) -> Result<Box<dyn Port>, String> {
        let path = CString::new(path).map_err(|error| error.to_string())?;
        let open = move || HidApi::new().and_then(|api| api.open_path(&path)).map_err(words);
        Ok(Box::new(on_hid_thread(open)?))
    }
}

impl Port for HidDevice {
    fn descriptor(&mut self) -> Result<Vec<u8>, String> {
        // One more than the limit, so that a longer one is refused and not cut short.
        let mut bytes = vec![0; MAX_DESCRIPTOR_BYTES + 1];
        let length = self.get_report_descriptor(&mut bytes).map_err(words)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    fn get_feature(&mut self, report: &mut [u8]) -> Result<usize, String> {
        self.get_feature_report(report).map_err(words)
    }

    fn set_feature(&mut self, report: &[u8]) -> Result<(), String> {
        self.send_feature_report(report).map_err(words)
    }

    fn input(&mut self, report: &mut [u8]) -> Result<usize, String> {
        self.read_timeout(report, READ_TIMEOUT.as_millis() as i32).map_err(words)
    }
}
