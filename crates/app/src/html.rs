//! Text in a web page.

/// Fit for an element's content, and for an attribute in double quotes.
pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    let _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}
