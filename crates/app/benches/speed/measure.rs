//! Timing, for all modules.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The wall times of several runs. It prints as the median.
pub struct Times(Vec<Duration>);

impl Times {
    pub fn of(runs: usize, mut work: impl FnMut()) -> Self {
        Self::after(runs, || (), |()| work())
    }

    /// Neither `prepare` nor dropping what `work` gives is timed.
    pub fn after<Input, Output>(
        runs: usize,
        mut prepare: impl FnMut() -> Input,
        mut work: impl FnMut(Input) -> Output,
    ) -> Self {
        let run = |_| {
            let input = prepare();
            let start = Instant::now();
            let _output = std::hint::black_box(work(input));
            start.elapsed()
        };
        (0..runs).map(run).collect()
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[(self.0.len() * percent / 100).min(self.0.len() - 1)]
    }

    pub fn median(&self) -> Duration {
        self.percentile(50)
    }

    /// How many times as long as `other` this takes.
    pub fn over(&self, other: &Self) -> f64 {
        self.median().div_duration_f64(other.median())
    }
}

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times: Vec<Duration> = times.into_iter().collect();
        times.sort_unstable();
        Self(times)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&millis(self.median()))
    }
}

pub fn millis(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1000.0;
    format!("{millis:.*} ms", if millis < 10.0 { 2 } else { 1 })
}

/// The real program, with one command.
pub fn vscc(command: &str) -> Command {
    let mut vscc = Command::new(env!("CARGO_BIN_EXE_vscc"));
    vscc.arg(command);
    vscc
}

/// Runs it to its end, which must be success.
pub fn run(command: &mut Command) {
    let output = command.stdout(Stdio::null()).output().expect("the command starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// What earlier steps wrote must not be charged to the next one's flush.
pub fn settle() {
    let _ = Command::new("sync").status();
}

/// The most memory that the command holds, in MiB, where GNU time is there to tell.
pub fn peak_memory(command: &Command) -> Option<f64> {
    let mut timed = Command::new("time");
    let output = timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).output().ok()?;
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    output.status.success().then_some(kibibytes / 1024.0)
}

/// A folder that is removed when it is dropped. It is under target/, as /tmp may be held in memory.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder")
}
