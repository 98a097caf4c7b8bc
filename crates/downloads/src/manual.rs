//! The manual as web pages, which open with a double click as Markdown does not.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use crate::{CHECKOUT, Files, Outcome};

const HEAD: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>vscc</title>\n<style>
body { max-width: 52em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 sans-serif }
table { border-collapse: collapse }
td, th { border: 1px solid #bbb; padding: .3em .6em; text-align: left; vertical-align: top }
pre { background: #eee; padding: .6em; overflow: auto }
img { max-width: 100%; image-rendering: pixelated }
</style>\n";

/// The README as `index.html`, the changelog, and every page and picture that they lead to, all for one folder.
pub fn pages() -> Outcome<Files> {
    let mut files = Files::new();
    let mut pending = ["README.md", "CHANGELOG.md"].map(|name| Path::new(CHECKOUT).join(name)).to_vec();
    while let Some(path) = pending.pop() {
        let name = name_for(&path);
        if files.contains_key(&name) {
            continue;
        }
        let mut bytes = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        if name.ends_with(".html") {
            bytes = page(str::from_utf8(&bytes)?, &path, &mut pending).into();
        }
        files.insert(name, bytes);
    }
    Ok(files)
}

fn name_for(path: &Path) -> String {
    match path.file_name().unwrap_or_default().to_string_lossy() {
        name if name == "README.md" => "index.html".into(),
        name => name.strip_suffix(".md").map_or(name.to_string(), |stem| format!("{stem}.html")),
    }
}

/// Adds the files that it links to to `linked`.
fn page(markdown: &str, path: &Path, linked: &mut Vec<PathBuf>) -> String {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for index in 0..events.len() {
        let (event, later) = events.split_at_mut(index + 1);
        match &mut event[index] {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(later).into()),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let (file, fragment) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
                if !file.is_empty() && !file.contains("://") {
                    linked.push(path.with_file_name("").join(file));
                    *dest_url = format!("{}{fragment}", name_for(Path::new(file))).into();
                }
            }
            _ => {}
        }
    }
    let mut page = HEAD.to_owned();
    html::push_html(&mut page, events.into_iter());
    page
}

/// As GitHub names the heading that these events begin with.
fn anchor(events: &[Event]) -> String {
    let mut title = String::new();
    for event in events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))) {
        if let Event::Text(text) | Event::Code(text) = event {
            title += &text.to_lowercase().replace(' ', "-");
        }
    }
    title.replace(|symbol: char| !symbol.is_alphanumeric() && !matches!(symbol, '-' | '_'), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_holds_the_tutorial_with_its_pictures_and_links_within_itself() {
        let files = pages().unwrap();
        let text = |name: &str| str::from_utf8(&files[name]).unwrap();
        assert!(text("index.html").contains(r#"<a href="tutorial.html">"#) && text("index.html").contains("<table>"));
        assert!(text("tutorial.html").contains(r#"<img src="tutorial-move-640.png""#));
        assert!(files["tutorial-move-640.png"].starts_with(b"\x89PNG"));
        assert!(text("CHANGELOG.html").contains(r#"href="files.html#earlier-versions""#));
        assert!(text("files.html").contains(r#"<h2 id="earlier-versions">"#));
    }
}
