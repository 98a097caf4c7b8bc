//! The manual's `cargo` and packaging commands. They build everything again, which takes minutes.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use vscc_widgets::Size;

use crate::commands::Shell;
use crate::manual::pages;
use crate::xvfb::Desktop;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// As words, from blocks and from code within a line. `cargo install` alone is only a mention.
fn build_commands() -> BTreeSet<Vec<String>> {
    let texts: Vec<String> = pages().into_iter().map(|(_, text)| text).collect();
    let code = texts.iter().flat_map(|text| text.split('`').skip(1).step_by(2)).flat_map(str::lines);
    let lines = code.filter_map(shlex::split).map(|words| words.into_iter().skip_while(|word| word.contains('=')));
    let is_one = |words: &Vec<String>| match &words[..] {
        [cargo, verb, rest @ ..] if cargo == "cargo" => !rest.is_empty() || verb == "bench" || verb == "downloads",
        [script] => script.starts_with("crates/app/package/"),
        _ => false,
    };
    lines.map(Iterator::collect).filter(is_one).collect()
}

fn in_checkout(words: &[String]) -> Command {
    let words = words.iter().map(|word| if word == "URL" { format!("file://{CHECKOUT}") } else { word.clone() });
    let mut command = Command::new("env");
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
    command.args(words).current_dir(CHECKOUT).env("CARGO_TARGET_DIR", target).stderr(Stdio::inherit());
    command
}

fn printed_by(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_opens_the_editor(command: &mut Command, shell: &Shell) {
    let desktop = Desktop::new(Size::new(640, 480));
    let _running =
        desktop.start(command.env("XDG_CONFIG_HOME", shell.path("c")).env("XDG_STATE_HOME", shell.path("s")));
    desktop.wait_for_title("VSCC");
}

/// Outside the checkout.
fn assert_does_the_main_job(vscc: &Path, shell: &Shell) {
    for line in ["new Art", "import Hero Art", "compile Hero", "export Hero/Hero.VSC chars/hero"] {
        printed_by(&mut shell.command(vscc, line));
    }
    assert!(shell.path("chars/hero/hero.def").is_file());
    assert_opens_the_editor(&mut shell.command(vscc, "Hero"), shell);
}

#[test]
fn the_manual_gives_every_way_to_install() {
    let lines: Vec<String> = build_commands().iter().map(|words| words.join(" ")).collect();
    for way in ["cargo run", "--path .", "--git URL", "install-crates", "make-deb", "cargo downloads"] {
        assert!(lines.iter().any(|line| line.contains(way)), "{way} is not among {lines:?}");
    }
}

#[test]
#[ignore = "takes minutes, and needs Xvfb, git, dpkg-deb and the tools that build for Windows"]
fn soak_every_build_command_in_the_manual_works() {
    for words in build_commands() {
        let (shell, mut command) = (Shell::new(), in_checkout(&words));
        match words.get(1).unwrap_or(&words[0]).as_str() {
            "run" => {
                printed_by(in_checkout(&words).args(["--", "--version"]));
                assert_opens_the_editor(&mut command, &shell);
            }
            // Running them would run this test again.
            "test" | "bench" => {
                let listed = printed_by(command.args((!words.contains(&"--".into())).then_some("--")).arg("--list"));
                assert!(listed.contains(": test") || listed.contains(": benchmark"), "{words:?} selects nothing");
            }
            "downloads" => {
                let made = printed_by(&mut command);
                assert!(made.lines().count() > 0 && made.lines().all(|path| Path::new(path).is_file()), "{made}");
                for tarball in made.lines().filter(|path| path.ends_with(".tar.gz")) {
                    printed_by(shell.command("tar", "--strip-components=1 -xf").arg(tarball));
                    assert!(shell.path("manual/tutorial.html").is_file());
                    assert_does_the_main_job(&shell.path("vscc"), &shell);
                }
            }
            "crates/app/package/make-deb" => {
                let package = printed_by(&mut command);
                printed_by(shell.command("dpkg-deb", "--extract").args([package.trim(), "."]));
                for file in ["applications/vscc.desktop", "man/man1/vscc.1.gz", "bash-completion/completions/vscc"] {
                    assert!(shell.path("usr/share").join(file).is_file(), "{file}");
                }
                assert_does_the_main_job(&shell.path("usr/bin/vscc"), &shell);
            }
            "install" | "crates/app/package/install-crates" => {
                if words.contains(&"--git".into()) {
                    command.arg("--config").arg(Path::new(CHECKOUT).join(".cargo/config.toml"));
                }
                printed_by(command.arg("--root").arg(shell.path("installed")));
                assert_does_the_main_job(&shell.path("installed/bin/vscc"), &shell);
            }
            _ => panic!("{words:?} has no test"),
        }
    }
}
