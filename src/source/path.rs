//! Paths inside a source: text with `/` between folders, and `""` for the root.

use std::borrow::Cow;
use std::fmt::Write;

/// A path's bytes as text. A byte that is not UTF-8 becomes `\xNN`, so that names stay distinct.
pub fn path_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text.into()
}

/// A relative path of the operating system in our form.
pub fn from_native(path: &std::path::Path) -> String {
    path.iter().map(|name| path_text(name.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

pub fn join(folder: &str, name: &str) -> String {
    [folder, if folder.is_empty() || name.is_empty() { "" } else { "/" }, name].concat()
}

/// The folder and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.bytes()
        .rposition(|byte| byte == b'/')
        .map_or(("", path), |slash| (&path[..slash], &path[slash + 1..]))
}

/// A name's stem and its last extension.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.bytes().rposition(|byte| byte == b'.').map_or((name, ""), |dot| (&name[..dot], &name[dot + 1..]))
}

/// The folders that hold `path`, from the nearest to the root.
pub fn ancestors(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash]).chain((!path.is_empty()).then_some(""))
}

/// The rest of `path`, if it is `folder` or lies in it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

/// Where `relative` leads from `folder`, unless that is outside the source.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    Some(super::inside(&join(folder, relative))?.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_holds_whole_names_only() {
        assert_eq!(["a/b", "a", "ab/c"].map(|path| below(path, "a")), [Some("b"), Some(""), None]);
        assert_eq!(ancestors("a/b/c").collect::<Vec<_>>(), ["a/b", "a", ""]);
    }

    #[test]
    fn bytes_that_are_not_utf8_stay_distinct() {
        assert_eq!(path_text(b"caf\xe9/\xff.c"), "caf\\xe9/\\xff.c");
    }
}
