//! Callbacks from the SDK's thread.
//!
//! Nothing promises that the SDK stops calling once `unsubscribe` has returned. So the user
//! pointer that it holds is no pointer, but a number that is looked up on each call and never
//! used twice: a late call finds nothing.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::abi::{self, Api, Callback, Stream, check};
use super::{Event, Tracker, data};
use crate::library::owned_text;
use crate::{Error, ErrorKind};

type Handler = Box<dyn FnMut(Event) + Send>;

struct Listener {
    /// The library, by the address of one of its functions, and the tracker's address in it.
    tracker: (usize, String),
    major: i32,
    /// Empty once the subscription has ended or the handler has panicked.
    handler: Mutex<Option<Handler>>,
}

static LISTENERS: Mutex<BTreeMap<usize, Arc<Listener>>> = Mutex::new(BTreeMap::new());
static NEXT_TOKEN: AtomicUsize = AtomicUsize::new(1);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running stream. Dropping it waits for a handler that is under way, and then drops the
/// handler; so the handler must not drop its own subscription.
#[derive(Debug)]
#[must_use = "the stream stops when this is dropped"]
pub struct Subscription {
    tracker: Tracker,
    token: usize,
    streams_started: usize,
}

/// Errors come first, or a refusal of the gaze stream would be missed.
fn streams(api: &Api) -> [(&Stream, Callback); 3] {
    [(&api.errors, on_error), (&api.notifications, on_notification), (&api.gaze, on_gaze)]
}

impl Subscription {
    pub(super) fn start(tracker: &Tracker, handler: Handler) -> Result<Self, Error> {
        let api = tracker.api();
        let key = (api.find_all as usize, tracker.info().address.clone());
        let token = NEXT_TOKEN.fetch_add(1, Ordering::Relaxed);
        let mut listeners = lock(&LISTENERS);
        // The SDK tells subscribers apart by their callback, and all of ours share one.
        if listeners.values().any(|listener| listener.tracker == key) {
            let message = format!("{} already has a subscription in this program", key.1);
            return Err(Error::new(ErrorKind::Other, message, "Drop that subscription first."));
        }
        let handler = Mutex::new(Some(handler));
        listeners
            .insert(token, Arc::new(Listener { tracker: key, major: api.version.major, handler }));
        drop(listeners);

        let mut subscription = Self { tracker: tracker.clone(), token, streams_started: 0 };
        for (stream, callback) in streams(api) {
            let user = std::ptr::without_provenance_mut(token);
            // SAFETY: the handle is live, the callback reads this stream's struct, and the user
            // pointer is never dereferenced.
            let status = unsafe { (stream.subscribe)(tracker.handle, callback, user) };
            check("subscribe to the tracker", status)?;
            subscription.streams_started += 1;
        }
        Ok(subscription)
    }

    /// Whether the handler panicked. It is not called again after that.
    pub fn handler_panicked(&self) -> bool {
        listener(self.token).is_some_and(|listener| lock(&listener.handler).is_none())
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        for (stream, callback) in streams(self.tracker.api())[..self.streams_started].iter().rev() {
            // SAFETY: the handle is live, and this is the callback that was subscribed.
            unsafe { (stream.unsubscribe)(self.tracker.handle, *callback) };
        }
        let listener = lock(&LISTENERS).remove(&self.token);
        drop(listener.and_then(|listener| lock(&listener.handler).take()));
    }
}

fn listener(token: usize) -> Option<Arc<Listener>> {
    lock(&LISTENERS).get(&token).cloned()
}

/// Hands the event that `read` makes of `data`, given the SDK's major version, to the handler.
fn deliver(data: *const c_void, user: *mut c_void, read: impl FnOnce(i32) -> Option<Event>) {
    let Some(listener) = listener(user.addr()).filter(|_| !data.is_null()) else { return };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut slot = lock(&listener.handler);
        // Taken out for the call, so that a panic drops it while still inside this guard.
        if let Some(mut handler) = slot.take() {
            read(listener.major).into_iter().for_each(&mut handler);
            *slot = Some(handler);
        }
    }));
    // Dropping a panic's payload could panic again.
    std::mem::forget(outcome);
}

unsafe extern "C" fn on_gaze(data: *const c_void, user: *mut c_void) {
    deliver(data, user, |major| {
        // SAFETY: during the call, `data` points to the gaze struct of this major version.
        Some(Event::Gaze(unsafe {
            if major == 1 { data::gaze::<3>(&*data.cast()) } else { data::gaze::<0>(&*data.cast()) }
        }))
    });
}

unsafe extern "C" fn on_notification(data: *const c_void, user: *mut c_void) {
    deliver(data, user, |major| {
        // SAFETY: during the call, `data` points to a notification.
        let raw = unsafe { &*data.cast::<abi::Notification>() };
        data::notification(raw.kind, major, || {
            let start = raw.value.as_ptr().cast::<u8>();
            // SAFETY: this kind has a text, which is set up to its first zero or the union's end.
            let bytes = (0..size_of_val(&raw.value)).map(|at| unsafe { start.add(at).read() });
            String::from_utf8_lossy(&Vec::from_iter(bytes.take_while(|&byte| byte != 0))).into()
        })
    });
}

unsafe extern "C" fn on_error(data: *const c_void, user: *mut c_void) {
    deliver(data, user, |_| {
        // SAFETY: during the call, `data` points to a stream error, whose message is a C string.
        let (code, text) = unsafe {
            let raw = &*data.cast::<abi::StreamError>();
            (raw.error, owned_text(raw.message))
        };
        let (kind, meaning) = match code {
            0 => (ErrorKind::Connection, "the connection was lost"),
            1 => (ErrorKind::Licence, "the tracker needs a licence to send gaze"),
            2 => (ErrorKind::Other, "the tracker does not support it"),
            3 => (ErrorKind::Other, "too many programs use the tracker"),
            _ => (ErrorKind::Other, "the SDK reported a failure"),
        };
        let meaning = if text.is_empty() { meaning.into() } else { format!("{meaning}: {text:?}") };
        Some(Event::StreamError(Error::call(kind, "stream gaze", &meaning, code)))
    });
}
