//! `cargo downloads [windows] [linux] [web]` builds what users download, in `target/`.

mod manual;
mod web;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
/// Contents by path, with `/` between its parts.
type Files = BTreeMap<String, Vec<u8>>;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const NAME: &str = concat!("vscc-", env!("CARGO_PKG_VERSION"));
const CROSS_TARGET: &str = "x86_64-pc-windows-gnu";

fn main() -> ExitCode {
    let mut systems: Vec<String> = env::args().skip(1).collect();
    if systems.is_empty() {
        systems.extend(cfg!(target_os = "linux").then(|| "linux".into()));
        systems.push("windows".into());
    }
    match systems.iter().try_for_each(|system| build(system)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build(system: &str) -> Outcome {
    env::set_current_dir(CHECKOUT)?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    match system {
        "web" => web::build(&target).map(|path| println!("{}", path.display())),
        "windows" => zip(&target),
        "linux" if cfg!(target_os = "linux") => tarball(&target).and_then(|()| run("crates/app/package/make-deb", &[])),
        _ => Err(format!("{system} cannot be built here; give windows, web or, on Linux, linux").into()),
    }
}

fn zip(target: &Path) -> Outcome {
    let (built, architecture) = if cfg!(windows) {
        run("cargo", &["build", "--release", "--locked"])?;
        (target.join("release"), env::consts::ARCH)
    } else {
        run("cargo", &["build", "--release", "--locked", "--target", CROSS_TARGET]).map_err(|error| {
            format!("{error}; it needs the package gcc-mingw-w64-x86-64, and `rustup target add {CROSS_TARGET}`")
        })?;
        (target.join(CROSS_TARGET).join("release"), "x86_64")
    };
    let mut files = documents(target)?;
    for program in ["vscc.exe", "vscc-editor.exe"] {
        files.insert(program.into(), fs::read(built.join(program))?);
    }
    let path = target.join(format!("{NAME}-windows-{architecture}.zip"));
    let mut archive = zip::ZipWriter::new(fs::File::create(&path)?);
    // Explorer makes a folder for them as it extracts.
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    archive.finish()?;
    println!("{}", path.display());
    Ok(())
}

fn tarball(target: &Path) -> Outcome {
    run("cargo", &["build", "--release", "--locked", "--bin", "vscc"])?;
    let folder = target.join(NAME);
    let _ = fs::remove_dir_all(&folder);
    for (name, bytes) in documents(target)? {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, bytes)?;
    }
    fs::copy(target.join("release/vscc"), folder.join("vscc"))?;
    let path = format!("{}-linux-{}.tar.gz", folder.display(), env::consts::ARCH);
    run("tar", &["--owner=0", "--group=0", "-czf", &path, "-C", &target.to_string_lossy(), NAME])?;
    fs::remove_dir_all(folder)?;
    println!("{path}");
    Ok(())
}

/// All but the programs.
fn documents(target: &Path) -> Outcome<Files> {
    let mut files: Files =
        manual::pages()?.into_iter().map(|(name, bytes)| (format!("manual/{name}"), bytes)).collect();
    files.insert("LICENSE.txt".into(), fs::read("LICENSE")?);
    files.insert(web::FILE.into(), fs::read(web::build(target)?)?);
    files.insert("LICENSE-fonts.txt".into(), fs::read("fonts/LICENSE.txt")?);
    for entry in fs::read_dir("palettes")? {
        let entry = entry?;
        files.insert(format!("palettes/{}", entry.file_name().display()), fs::read(entry.path())?);
    }
    Ok(files)
}

fn run(program: &str, arguments: &[&str]) -> Outcome {
    let status = Command::new(program).args(arguments).status().map_err(|error| format!("{program}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{program} {}` failed", arguments.join(" ")).into()) }
}
