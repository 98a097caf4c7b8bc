//! The README and docs/ say nothing that does not work.

use std::fs;
use std::path::{Path, PathBuf};

pub fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.with_file_name("").join(target).exists(), "{} links to {target}", page.display());
        }
    }
}

#[cfg(target_os = "linux")]
mod commands {
    use vscc_widgets::Size;

    use super::*;
    use crate::commands::{Shell, VSCC};
    use crate::xvfb::Desktop;

    /// The vscc lines of a page's `sh` blocks.
    fn of(text: &str) -> Vec<&str> {
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        blocks.flat_map(str::lines).filter(|line| line.split_whitespace().next() == Some("vscc")).collect()
    }

    /// A folder with whatever the examples take for granted.
    fn prepared(lines: &[&str]) -> Shell {
        let shell = Shell::new();
        let sample = vscc_sample::fighter();
        for (_, picture) in sample
            .pictures
            .iter()
            .filter(|(_, picture)| ["stand", "walk", "jab"].iter().any(|name| picture.file.starts_with(name)))
        {
            shell.write(&format!("some-folder/{}", picture.file), picture.contents.bytes().unwrap());
        }
        let pose = shell.read("some-folder/stand-1.png");
        ["sheet.png", "sheet2.png", "lamp.png"].into_iter().for_each(|name| shell.write(name, &pose));
        shell.write("pier.png", crate::stages::backdrop(9));
        shell.write("waves.wav", crate::commands::wav(900));
        shell.write("fonts/ASCII.txt", include_bytes!("../../fonts/ASCII.txt"));
        let mentions = |word: &str| lines.iter().any(|line| line.contains(word));
        for name in ["Ann", "Cid", "Kavi", "Hero"] {
            let is_made = mentions(&format!("new {name}")) || mentions(&format!("import {name}"));
            if mentions(name) && !is_made {
                shell.run(&format!("new {name}"));
            }
        }
        if mentions("Pier") && !mentions("stage Pier pier.png") {
            shell.run("stage Pier pier.png");
        }
        if mentions("kfm.def") {
            shell.run("new Source");
            fs::create_dir(shell.path("chars")).unwrap();
            shell.run("export Source chars/kfm");
        }
        if mentions("hero1.act") {
            shell.run("palette Hero -o hero1.act");
            shell.run("palette Hero --option 2 -o hero2.act");
            shell.run("palette Kavi --option 3 -o kavi3.gpl");
        }
        shell
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn every_command_in_the_manual_runs() {
        let mut count = 0;
        for (page, text) in pages() {
            let lines = of(&text);
            let shell = prepared(&lines);
            for line in lines {
                let words = shlex::split(line).unwrap();
                let mut command = shell.command(VSCC, "");
                command
                    .args(&words[1..])
                    .env("XDG_CONFIG_HOME", shell.path(".config"))
                    .env("XDG_STATE_HOME", shell.path(".state"));
                let output = command.output().unwrap();
                let complaint = String::from_utf8_lossy(&output.stderr);
                if complaint.contains("no display") {
                    let mut desktop = Desktop::new(Size::new(640, 480));
                    desktop.title_pattern = "^(VSCC|Dawn Fist|Big brawl)";
                    let _running = desktop.start(&mut command);
                    desktop.window();
                } else {
                    assert!(output.status.success(), "{}: {line}: {complaint}", page.display());
                }
                count += 1;
            }
        }
        assert!(count > 30, "only {count} commands were found");
    }
}
