//! The real window: its start, and its cost at rest. It needs an X display with no window manager, such as Xvfb.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use vscc_project::Directory;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

use crate::generate;
use crate::measure::{Times, scratch};

const REST: Duration = Duration::from_secs(10);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn start_and_rest() {
    let Ok((display, screen)) = x11rb::connect(None) else { return println!("not run: there is no X display") };
    let root = display.setup().roots[screen].root;
    // The title is set once the first picture has been sent.
    let is_shown = || {
        let windows = display.query_tree(root).unwrap().reply().unwrap().children;
        let title =
            |window| display.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 1).ok()?.reply().ok();
        windows.into_iter().filter_map(title).any(|title| title.value == b"VSCC")
    };
    let wait_until = |shown: bool| {
        let began = Instant::now();
        while is_shown() != shown {
            assert!(began.elapsed() < REST, "no window came or went; is a window manager running?");
            std::thread::sleep(Duration::from_micros(300));
        }
    };
    println!("at scale 2{:>24}{:>14}{:>14}", "first screen", "idle", "resident");
    for (size, character) in [
        ("sample", vscc_sample::fighter()),
        ("1,000", generate::character(1_000, 10_000)),
        ("10,000", generate::character(10_000, 100_000)),
    ] {
        let folder = scratch();
        Directory::create(&folder.path().join("HERO"), &character).unwrap();
        let start = |()| {
            let running = start_in(folder.path());
            wait_until(true);
            running
        };
        let starting = Times::after(11, || wait_until(false), start);
        wait_until(false);
        let running = start(());
        std::thread::sleep(Duration::from_secs(1));
        let before = nanos_on_cpu(&running);
        std::thread::sleep(REST);
        let share = 100.0 * (nanos_on_cpu(&running) - before) / REST.as_nanos() as f64;
        println!("{size:20}{starting:>14}{share:>13.2}%{:>10.1} MiB", resident_kib(&running) / 1024.0);
    }
}

fn start_in(folder: &Path) -> Running {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vscc"));
    command
        .arg(folder.join("HERO"))
        .args(["--scale", "2"])
        .env("XDG_CONFIG_HOME", folder)
        .env("XDG_STATE_HOME", folder);
    Running(command.spawn().unwrap())
}

fn nanos_on_cpu(running: &Running) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", running.0.id())).unwrap();
    threads
        .map(|thread| first_number(&std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap()))
        .sum()
}

fn resident_kib(running: &Running) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", running.0.id())).unwrap();
    first_number(status.split_once("VmRSS:").unwrap().1)
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}
