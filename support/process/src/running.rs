//! Starting a filled-in command, reading what it prints, and ending it.

use std::collections::VecDeque;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use super::{ProcessError, Template};

/// How much of the end of each stream is kept.
const MAX_STDOUT_BYTES: usize = 64 << 20;
const MAX_STDERR_BYTES: usize = 16 << 10;
/// How long a program gets to end by itself once asked.
const GRACE: Duration = Duration::from_secs(1);
/// The status with which `ssh` tells of a failure of its own.
const SSH_FAILED: i32 = 255;
/// Runs its arguments on the far machine, and kills all that they started once the connection
/// closes. Without it, `ssh` leaves a remote program running when its client is killed.
const REMOTE_WATCHDOG: &str =
    r#"exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-"#;

/// A command that is ready to start.
#[derive(Clone, Debug)]
pub struct Invocation {
    words: Vec<String>,
    /// What messages call it: the user's program, even behind a launcher.
    program: String,
    folder: Option<PathBuf>,
    remote: bool,
}

impl Invocation {
    pub(super) fn new(words: Vec<String>) -> Self {
        Self { program: words[0].clone(), words, folder: None, remote: false }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Starts it in `folder`, where a program given by a relative path is also looked for.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Runs it through a launcher such as `ssh lab-2`, which hands its last argument to a POSIX
    /// shell elsewhere. Each word is quoted for that shell.
    pub fn through(self, launcher: &Template) -> Self {
        let remote = ["exec", "sh", "-c", REMOTE_WATCHDOG, "sh"].into_iter();
        let quoted: Vec<String> = remote
            .chain(self.words.iter().map(String::as_str))
            .map(|word| shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned())
            .collect();
        let words = launcher.words().iter().cloned().chain([quoted.join(" ")]).collect();
        Self { words, remote: true, ..self }
    }

    /// Starts it and returns at once.
    pub fn start(&self) -> Result<Running, ProcessError> {
        let failed = |cause| ProcessError::Start { program: self.words[0].clone(), cause };
        let mut program = PathBuf::from(&self.words[0]);
        if let Some(folder) = self.folder.as_ref().filter(|_| program.components().count() > 1) {
            program = std::path::absolute(folder.join(program)).map_err(failed)?;
        }
        let mut command = Command::new(program);
        let ssh = ssh_in(&self.words);
        let (before, after) = self.words.split_at(ssh.map_or(1, |at| at + 1));
        // Otherwise it asks the terminal about a new host or a password, and waits unseen.
        let batch_mode = ssh.map(|_| ["-o", "BatchMode=yes"]).into_iter().flatten();
        command.args(&before[1..]).args(batch_mode).args(after);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.stdin(if self.remote { Stdio::piped() } else { Stdio::null() });
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let (group, mut child) = Group::start(&mut command).map_err(failed)?;
        let stdout = Tail::follow(child.stdout.take(), MAX_STDOUT_BYTES);
        let stderr = Tail::follow(child.stderr.take(), MAX_STDERR_BYTES);
        let (program, uses_ssh) = (self.program.clone(), ssh.is_some());
        Ok(Running { program, uses_ssh, group: Some(group), child, stdout, stderr })
    }
}

/// Which word starts `ssh`: the first, or one after a program that only runs another.
fn ssh_in(words: &[String]) -> Option<usize> {
    let is = |word: &String, name: &str| Path::new(word).file_name().is_some_and(|it| it == name);
    let wrappers = ["env", "sudo", "nice", "timeout"];
    let searched =
        if wrappers.iter().any(|name| is(&words[0], name)) { words } else { &words[..1] };
    searched.iter().position(|word| is(word, "ssh") || is(word, "ssh.exe"))
}

/// A started program. Dropping it ends the program and all that it started.
pub struct Running {
    program: String,
    uses_ssh: bool,
    group: Option<Group>,
    child: Child,
    stdout: Tail,
    stderr: Tail,
}

impl Running {
    /// Whether it succeeded, once it has ended.
    pub fn succeeded(&mut self) -> Option<bool> {
        Some(self.child.try_wait().ok()??.success())
    }

    /// Waits at most `limit`, and says whether it ended.
    pub fn ends_within(&mut self, limit: Duration) -> bool {
        let started = Instant::now();
        while self.succeeded().is_none() {
            let waited = started.elapsed();
            if waited >= limit {
                return false;
            }
            thread::sleep((waited / 10).clamp(Duration::from_millis(1), Duration::from_millis(50)));
        }
        true
    }

    /// Up to `max_bytes` of the end of what it has printed on stdout so far.
    pub fn printed(&self, max_bytes: usize) -> String {
        String::from_utf8_lossy(&self.stdout.last(max_bytes)).into_owned()
    }

    /// Ends whatever is left of it, and returns the last 64 MiB that it printed if it succeeded.
    pub fn finish(&mut self) -> Result<Vec<u8>, ProcessError> {
        let status = self.end();
        if status.is_some_and(|status| status.success()) {
            return Ok(self.stdout.whole());
        }
        let stderr = String::from_utf8_lossy(&self.stderr.whole()).into_owned();
        let reason = cause_in(&stderr).chars().take(300).collect();
        if self.uses_ssh && status.and_then(|status| status.code()) == Some(SSH_FAILED) {
            return Err(ProcessError::Ssh { program: self.program.clone(), reason });
        }
        Err(ProcessError::Failed {
            program: self.program.clone(),
            status: status.map_or("status unknown".into(), |status| status.to_string()),
            reason,
        })
    }

    /// Ends it and all that it started, which can take a second.
    pub fn end(&mut self) -> Option<ExitStatus> {
        if let Some(group) = self.group.take() {
            group.ask_to_end();
            self.ends_within(GRACE);
        }
        // It may have left its group; one that has ended ignores this.
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

/// The last line, unless one just before it names an error: advice on usage often follows that.
fn cause_in(stderr: &str) -> &str {
    let mut latest = stderr.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(6);
    let error = latest.clone().find(|line| line.to_lowercase().contains("error"));
    error.or(latest.next()).unwrap_or_default()
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

/// The end of a stream, read on its own thread so that the program never blocks on a full pipe.
struct Tail {
    kept: Arc<Mutex<VecDeque<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Tail {
    fn follow(stream: Option<impl Read + Send + 'static>, limit: usize) -> Self {
        let (open, closed) = mpsc::channel();
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        if let Some(mut stream) = stream {
            let kept = Arc::clone(&kept);
            thread::spawn(move || {
                let _open = open;
                let mut chunk = [0; 16 << 10];
                while let Ok(count @ 1..) = stream.read(&mut chunk) {
                    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                    let excess = (kept.len() + count).saturating_sub(limit);
                    kept.drain(..excess);
                    kept.extend(&chunk[..count]);
                }
            });
        }
        Self { kept, closed }
    }

    fn last(&self, max_bytes: usize) -> Vec<u8> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = kept.make_contiguous();
        kept[kept.len().saturating_sub(max_bytes)..].to_vec()
    }

    /// The wait is bounded because a daemon that left the group may hold the pipe for ever.
    fn whole(&self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(5 * GRACE);
        self.last(usize::MAX)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(60);
    const AWKWARD: &str = "a b; $(echo c) 'd' \"e\" \\ *";

    fn script(text: &str, value: &str) -> Invocation {
        let words = ["sh", "-c", text, "sh", "{value}"].map(String::from).to_vec();
        Template::from_words(words).unwrap().fill(&[("value", value)]).unwrap()
    }

    fn run(invocation: Invocation) -> Result<Vec<u8>, ProcessError> {
        let mut running = invocation.start()?;
        assert!(running.ends_within(TIMEOUT));
        running.finish()
    }

    fn eventually(mut holds: impl FnMut() -> bool) {
        let started = Instant::now();
        while !holds() {
            assert!(started.elapsed() < TIMEOUT);
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn assert_grandchild_ends_with(invocation: Invocation) {
        let running = invocation.start().unwrap();
        eventually(|| running.printed(99).ends_with('\n'));
        let pid = running.printed(99).trim().to_owned();
        let alive = || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", &pid]).output().unwrap();
            state.stdout.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
        };
        assert!(alive());
        drop(running);
        eventually(|| !alive());
    }

    #[test]
    fn a_value_arrives_as_it_is_here_and_through_a_launcher() {
        let here = script(r#"printf %s "$1""#, AWKWARD);
        let far = here.clone().through(&Template::parse("sh -c").unwrap());
        for invocation in [here, far] {
            assert_eq!(run(invocation).unwrap(), AWKWARD.as_bytes());
        }
    }

    #[test]
    fn failures_name_the_program_and_the_cause() {
        let failed = run(script("echo first >&2; echo why >&2; exit 3", ""));
        assert_eq!(failed.unwrap_err().to_string(), "`sh` failed (exit status: 3): why");
        assert_eq!(cause_in("error: no such map\n\nTry --help.\n"), "error: no such map");
        let missing = run(Invocation::new(vec!["./no-such-program".into()]));
        assert!(missing.unwrap_err().to_string().starts_with("cannot start `./no-such-program`"));
    }

    #[test]
    fn ssh_is_told_to_ask_nothing_and_its_reason_is_shown() {
        let folder = tempfile::tempdir().unwrap();
        // Written by another process: a file that this one has had open may be too busy to run.
        let stand_in = folder.path().join("ssh");
        let text = "#!/bin/sh\necho \"Host key verification failed: $1 $2 $3\" >&2; exit 255\n";
        run(script(&format!("printf %s \"$1\" >{0}; chmod +x {0}", stand_in.display()), text))
            .unwrap();
        for wrapper in ["", "env A=b "] {
            let launcher = Template::parse(&format!("{wrapper}{} lab-1", stand_in.display()));
            let failed = run(script("true", "").through(&launcher.unwrap())).unwrap_err();
            let message = failed.to_string();
            assert!(message.contains("verification failed: -o BatchMode=yes lab-1"), "{message}");
            assert!(message.contains("log in there once"), "{message}");
        }
    }

    #[test]
    fn a_grandchild_that_ignores_requests_is_ended() {
        assert_grandchild_ends_with(script("trap '' TERM; sleep 600 & echo $!; wait", ""));
    }

    /// Like `ssh`, this launcher runs the command in a session that our signals do not reach.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_far_program_ends_when_its_connection_closes() {
        let launcher = Template::parse("setsid --fork --wait sh -c").unwrap();
        assert_grandchild_ends_with(script("sleep 600 & echo $!; wait", "").through(&launcher));
    }
}
