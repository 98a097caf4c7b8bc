//! `file:` addresses, which browsers and file managers give in place of paths.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

/// `None` if it is no such address.
pub fn to_path(url: &str) -> Option<PathBuf> {
    let bytes: Vec<u8> = percent_decode_str(&encoded_path(url, cfg!(windows))?).collect();
    cfg_select! {
        unix => Some(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()),
        _ => Some(String::from_utf8_lossy(&bytes).into_owned().into()),
    }
}

fn encoded_path(url: &str, on_windows: bool) -> Option<String> {
    let (_, rest) = url.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let path = match (host, path.as_bytes()) {
        // A Linux file manager may give this computer's name as the host.
        _ if !on_windows => return path.starts_with('/').then(|| path.to_owned()),
        ("" | "localhost", [b'/', _, b':', ..]) => path[1..].to_owned(),
        ("" | "localhost", _) => path.to_owned(),
        _ if host.ends_with(':') => format!("{host}{path}"),
        _ => format!("//{host}{path}"),
    };
    Some(path.replace('/', "\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_address_names_a_drive_or_a_share() {
        for url in
            ["file:///C:/art/a.png", "FILE://localhost/C:/art/a.png", "file://C:/art/a.png", "file:/C:/art/a.png"]
        {
            assert_eq!(encoded_path(url, true).unwrap(), r"C:\art\a.png", "{url}");
        }
        assert_eq!(encoded_path("file://nas/art/a.png", true).unwrap(), r"\\nas\art\a.png");
        assert_eq!(encoded_path(r"C:\art", true), None);
    }

    #[test]
    fn any_other_names_a_path_from_the_root() {
        for url in ["file:///art/a.png", "file://laptop/art/a.png", "file:/art/a.png"] {
            assert_eq!(encoded_path(url, false).unwrap(), "/art/a.png", "{url}");
        }
        assert_eq!(["https://example.org/a.png", "file:a.png"].map(|url| encoded_path(url, false)), [None, None]);
        assert!(to_path("file:///%E6%8B%B3%201.png").unwrap().ends_with("拳 1.png"));
    }
}
