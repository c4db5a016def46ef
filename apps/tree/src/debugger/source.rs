//! Where a trace comes from: a file that may still grow, or games on this machine.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};

use super::{History, Reader};

const PIECE_LEN: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 8;
const POLL_EVERY: Duration = Duration::from_millis(50);
/// A game that buffers its writes leaves half a record for a moment, which is not yet a cut.
const CUT_AFTER: Duration = Duration::from_secs(1);

/// The history that sources add to and the page reads.
#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<History>>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, History> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file that is read as it grows, and from its start if it is written afresh.
pub(super) struct Follower {
    path: PathBuf,
    /// None once bad bytes have been met.
    reader: Option<Reader>,
    /// The last piece that was read, and its place. If the file has other bytes there, it is a new one.
    last: (u64, Vec<u8>),
    grew: Instant,
}

impl Follower {
    pub(super) fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            reader: Some(Reader::default()),
            last: (0, Vec::new()),
            grew: Instant::now(),
        }
    }

    /// Reads one more piece, and returns whether there may be another.
    pub(super) fn advance(&mut self, shared: &Shared) -> anyhow::Result<bool> {
        // Opening a pipe would wait for its writer.
        ensure!(self.path.metadata()?.is_file(), "it is not an ordinary file");
        let (mut file, mut bytes) = (File::open(&self.path)?, Vec::new());
        file.seek(SeekFrom::Start(self.last.0))?;
        file.take((self.last.1.len() + PIECE_LEN) as u64).read_to_end(&mut bytes)?;
        let mut history = shared.lock();
        let Some(piece) = bytes.strip_prefix(&self.last.1[..]) else {
            *self = Self::new(&self.path);
            history.clear();
            return Ok(true);
        };
        let Some(reader) = &mut self.reader else { return Ok(false) };
        if piece.is_empty() {
            history.problem = reader.cut_short().filter(|_| self.grew.elapsed() > CUT_AFTER);
            return Ok(false);
        }
        // A short piece keeps some of the one before it, so that there is enough to compare.
        let kept = bytes.len().saturating_sub(PIECE_LEN);
        self.last = (self.last.0 + kept as u64, bytes[kept..].to_vec());
        (self.grew, history.problem) = (Instant::now(), None);
        reader.feed(piece, &mut history).inspect_err(|_| self.reader = None)?;
        Ok(true)
    }
}

/// Follows a file until the command ends. One that does not even begin as a trace is an error.
pub fn follow(path: &Path) -> anyhow::Result<Shared> {
    let (shared, mut follower) = (Shared::default(), Follower::new(path));
    shared.lock().source = format!("Following {}", path.display());
    match follower.advance(&shared) {
        Err(error) if shared.lock().trees.is_empty() => {
            return Err(error.context(path.display().to_string()));
        }
        Err(error) => shared.lock().problem = Some(format!("{error:#}")),
        Ok(_) => {}
    }
    let history = shared.clone();
    thread::spawn(move || {
        loop {
            match follower.advance(&history) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => history.lock().problem = Some(format!("{error:#}")),
            }
            thread::sleep(POLL_EVERY);
        }
    });
    Ok(shared)
}

/// Takes traces from games on this machine until the command ends. Nothing is ever sent to them.
pub fn listen(port: u16) -> anyhow::Result<(Shared, SocketAddr)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot listen for a game on port {port}: {cause}; choose another with --listen")
    })?;
    let (shared, address) = (Shared::default(), listener.local_addr()?);
    let games =
        Arc::new(Games { history: shared.clone(), address, connected: AtomicUsize::new(0) });
    games.describe();
    thread::spawn(move || {
        loop {
            match listener.accept() {
                Ok((stream, _)) => games.clone().admit(stream),
                Err(_) => thread::sleep(POLL_EVERY),
            }
        }
    });
    Ok((shared, address))
}

struct Games {
    history: Shared,
    address: SocketAddr,
    connected: AtomicUsize,
}

impl Games {
    fn describe(&self) {
        let mut history = self.history.lock();
        history.source = match self.connected.load(Ordering::Relaxed) {
            0 => format!("Waiting for a game on {}", self.address),
            _ => format!("A game is connected on {}", self.address),
        };
    }

    fn admit(self: Arc<Self>, stream: TcpStream) {
        let is_full = self.connected.load(Ordering::Relaxed) >= MAX_CONNECTIONS;
        self.history.lock().problem = is_full
            .then(|| format!("a game was turned away, since {MAX_CONNECTIONS} are connected"));
        if is_full {
            return;
        }
        self.connected.fetch_add(1, Ordering::Relaxed);
        self.describe();
        thread::spawn(move || {
            if let Err(error) = self.receive(stream) {
                self.history.lock().problem = Some(format!("{error:#}"));
            }
            self.connected.fetch_sub(1, Ordering::Relaxed);
            self.describe();
        });
    }

    fn receive(&self, mut stream: TcpStream) -> anyhow::Result<()> {
        let (mut reader, mut piece) = (Reader::default(), vec![0; PIECE_LEN]);
        loop {
            match stream.read(&mut piece) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Ok(len @ 1..) => reader
                    .feed(&piece[..len], &mut self.history.lock())
                    .context("the game was disconnected")?,
                // A game that is stopped may reset its connection, and that is an ordinary end.
                _ => return reader.cut_short().map_or(Ok(()), |cut| Err(anyhow!(cut))),
            }
        }
    }
}
