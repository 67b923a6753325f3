//! Running the program, and the tools around it.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{PATIENCE, wait_for, wait_until};

pub const MAZE: &str = env!("CARGO_BIN_EXE_maze");

/// A command that runs the program with these arguments, and with none of the user's environment.
pub fn maze(arguments: &str) -> Command {
    let mut command = Command::new(MAZE);
    command.args(arguments.split_whitespace()).env_clear().env("HOME", "/nonexistent");
    command
}

/// The names of one kind that `maze list` prints. It fails if there are none.
pub fn listed(kind: &str) -> Vec<String> {
    let list = Outcome::of(&mut maze("list")).text();
    let rows = list.lines().filter_map(|line| line.strip_prefix(kind));
    let names =
        Vec::from_iter(rows.filter_map(|row| row.split_whitespace().next()).map(String::from));
    assert!(!names.is_empty(), "`maze list` has no {kind}");
    names
}

/// Runs an outside program, which must succeed, and returns what it prints.
pub fn tool(program: &str, arguments: &[&str]) -> String {
    let outcome = Outcome::of(Command::new(program).args(arguments));
    assert_eq!(
        outcome.code,
        Some(0),
        "{program} {arguments:?}: {}{}",
        outcome.text(),
        outcome.stderr
    );
    outcome.text()
}

/// The processes that are running this program file.
pub fn running(program: &Path) -> Vec<PathBuf> {
    let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let runs_it = |process: &PathBuf| process.join("exe").read_link().is_ok_and(|it| it == program);
    processes.filter(runs_it).collect()
}

fn spawn(command: &mut Command) -> Child {
    // Under `nohup` or `&` these signals start out ignored, and children would inherit that.
    // Children do not inherit a handler, so installing one gives them the default behaviour.
    static HANDLE_SIGNALS: Once = Once::new();
    HANDLE_SIGNALS.call_once(|| {
        for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
            signal_hook::flag::register_conditional_default(signal.as_raw(), Arc::new(true.into()))
                .unwrap();
        }
    });
    command.spawn().unwrap_or_else(|cause| {
        panic!(
            "cannot run {:?} ({cause}); tests/run installs the packages that the tests need",
            command.get_program()
        )
    })
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        Self::fed(command, b"")
    }

    pub fn fed(command: &mut Command, input: &[u8]) -> Self {
        let mut child =
            spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    /// Returns standard output. Fails unless the run succeeded and wrote nothing to stderr.
    #[track_caller]
    pub fn ok(self) -> Vec<u8> {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Checks that the run ended with this status, and wrote one line to stderr that contains each
    /// of the words.
    #[track_caller]
    pub fn complains(&self, code: i32, words: &[&str]) {
        assert_eq!((self.code, self.stderr.lines().count()), (Some(code), 1), "{}", self.stderr);
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "{words:?} in {}",
            self.stderr
        );
    }
}

/// A running process, which is ended when this is dropped.
pub struct Process {
    pub child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

fn lines_of(stream: Option<impl std::io::Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = channel();
    if let Some(stream) = stream {
        std::thread::spawn(move || {
            BufReader::new(stream)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
    }
    receiver
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self::start_uncaptured(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    /// Starts the process without capturing its standard output.
    pub fn start_uncaptured(command: &mut Command) -> Self {
        let mut child = spawn(command.stdin(Stdio::null()));
        Self { stdout: lines_of(child.stdout.take()), stderr: lines_of(child.stderr.take()), child }
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.stdout
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("no output; stderr has {:?}", self.warnings()))
    }

    #[track_caller]
    pub fn stats(&self) -> Value {
        self.line().parse().unwrap()
    }

    #[track_caller]
    pub fn warning(&self) -> String {
        self.stderr.recv_timeout(PATIENCE).expect("no warning")
    }

    /// The lines that the process has written to stderr so far.
    pub fn warnings(&self) -> Vec<String> {
        self.stderr.try_iter().collect()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        wait_for("the program to exit", || self.child.try_wait().unwrap())
    }

    #[track_caller]
    pub fn outcome(&mut self) -> Outcome {
        let code = self.exit().code();
        let rest =
            |lines: &Receiver<String>| lines.iter().map(|line| line + "\n").collect::<String>();
        Outcome { code, stdout: rest(&self.stdout).into(), stderr: rest(&self.stderr) }
    }

    /// A line of `/proc/PID/status`.
    pub fn status(&self, field: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1))
            .unwrap()
            .into()
    }

    /// Returns once the process has slept for as long as many frames would take.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        let mut last = (Instant::now(), String::new());
        wait_until("the program to stop waking up", || {
            let wakes = self.status("voluntary_ctxt_switches");
            let mut threads =
                std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
            let asleep = threads.all(|thread| {
                std::fs::read_to_string(thread.path().join("stat"))
                    .is_ok_and(|stat| stat.contains(") S "))
            });
            if wakes != last.1 || !asleep {
                last = (Instant::now(), wakes);
            }
            last.0.elapsed() > Duration::from_millis(300)
        });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_running() {
            // SIGTERM lets an X server remove its socket, and lets a host stop its hack.
            self.signal(Signal::TERM);
            self.signal(Signal::CONT);
            let deadline = Instant::now() + Duration::from_secs(5);
            while self.is_running() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(2));
            }
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// A temporary directory that any user can work in.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::set_permissions(&folder, std::fs::Permissions::from_mode(0o777)).unwrap();
        Self(folder)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> String {
        self.root().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.root().join(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A command that runs the program in this directory.
    pub fn maze(&self, arguments: &str) -> Command {
        let mut command = maze(arguments);
        command.current_dir(self.root());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.maze(arguments))
    }

    /// Every file in the directory, sorted.
    pub fn files(&self) -> Vec<String> {
        fn under(path: PathBuf) -> Vec<PathBuf> {
            match std::fs::read_dir(&path) {
                Ok(entries) => entries.flat_map(|entry| under(entry.unwrap().path())).collect(),
                Err(_) => vec![path],
            }
        }
        let relative =
            |path: PathBuf| path.strip_prefix(self.root()).unwrap().to_str().unwrap().to_owned();
        let mut files: Vec<_> = under(self.root().into()).into_iter().map(relative).collect();
        files.sort();
        files
    }

    /// A command that does not run as root even if the tests do, with its home here.
    pub fn unprivileged(&self, program: &str) -> Command {
        const NOBODY: u32 = 65534;
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.root())
            .env("PATH", "/usr/bin:/bin")
            .current_dir(self.root());
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// A copy of the program that an unprivileged command can run. A separate process makes the
    /// copy. If this process had the file open for writing, another test's child could inherit it,
    /// and running the copy would fail as busy.
    pub fn copy_of_maze(&self) -> String {
        tool("cp", &[MAZE, &self.path("maze")]);
        self.path("maze")
    }
}

/// Runs ImageMagick in a scratch directory. A shell reads the arguments.
pub fn convert(scratch: &Scratch, arguments: &str) {
    tool("sh", &["-c", &format!("cd {} && convert {arguments}", scratch.path("."))]);
}
