use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_complete::Shell;
use vscc_core::Problem;
use vscc_media::Bitmap;

use super::{Cli, Outcome, output};
use crate::files::{Home, outputs};
use crate::icon;

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/vscc"),
    (Shell::Zsh, "zsh/vendor-completions/_vscc"),
    (Shell::Fish, "fish/vendor_completions.d/vscc.fish"),
];

/// Write the desktop entry, icon, man pages and shell completions
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A "share" folder, such as ~/.local/share
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut files =
            vec![("applications/vscc.desktop".to_owned(), include_bytes!("../../package/vscc.desktop").to_vec())];
        for side in icon::SIDES {
            let png = Bitmap::from_rgba(side, side, icon::pixels(side)).to_png();
            files.push((format!("icons/hicolor/{side}x{side}/apps/vscc.png"), png));
        }
        for (shell, name) in COMPLETIONS {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "vscc", &mut script);
            files.push((name.to_owned(), script));
        }
        let mut all = Cli::command().disable_help_subcommand(true);
        all.build();
        for command in all.get_subcommands().chain([&all]) {
            let (manual, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
            manual.render(&mut page)?;
            files.push((format!("man/man1/{}", manual.get_filename()), page));
        }
        for (name, bytes) in &files {
            let path = self.dir.join(name);
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::create_dir_all(folder).map_err(|error| Problem::writing(&path, &error))?;
            outputs::write(Home::usual().as_ref(), &path, bytes)?.into_iter().for_each(output::warn);
        }
        output::print(format_args!("Wrote {} files under {}", files.len(), self.dir.display()))
    }
}
