//! The system's HID devices, behind traits, because a test cannot plug in a device.

use std::ffi::CString;

use hidapi::{HidApi, HidDevice};

use super::descriptor::{EYE_TRACKER_PAGE, MAX_DESCRIPTOR_BYTES};
use crate::source::Device;
use crate::source::driver::READ_TIMEOUT;

const EYE_TRACKER: u16 = 0x01;

/// Errors are the system's words.
pub trait Bus: Send {
    /// The eye trackers, each with its path.
    fn trackers(&mut self) -> Result<Vec<(String, Device)>, String>;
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

fn words(error: impl ToString) -> String {
    error.to_string().trim_start_matches("hidapi error: ").into()
}

impl Bus for System {
    fn trackers(&mut self) -> Result<Vec<(String, Device)>, String> {
        let api = HidApi::new().map_err(words)?;
        let trackers = api
            .device_list()
            .filter(|info| (info.usage_page(), info.usage()) == (EYE_TRACKER_PAGE, EYE_TRACKER));
        let describe = |info: &hidapi::DeviceInfo| {
            let path = info.path().to_string_lossy().into_owned();
            let name = info.product_string().unwrap_or("HID eye tracker");
            let device =
                Device::new(format!("hid:{path}"), name, info.serial_number().unwrap_or(""));
            (path, device)
        };
        Ok(trackers.map(describe).collect())
    }

    fn open(&mut self, path: &str) -> Result<Box<dyn Port>, String> {
        let path = CString::new(path).map_err(words)?;
        Ok(Box::new(HidApi::new().and_then(|api| api.open_path(&path)).map_err(words)?))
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
