//! Paths inside a source: text with `/` between folders, and `""` for the root.

use gix::bstr::ByteSlice;
use std::borrow::Cow;
use std::path::{Component, Path};

/// A path's bytes as text. A byte that is not UTF-8 becomes `\xNN`, as does a `\` that would read as such a one.
pub fn path_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(bytes)
        && !bytes.contains(&b'\\')
    {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for (at, letter) in chunk.valid().char_indices() {
            match escaped(&chunk.valid().as_bytes()[at..]) {
                Some(_) => text += r"\x5c",
                None => text.push(letter),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!(r"\x{byte:02x}")));
    }
    text.into()
}

/// The bytes that [`path_text`] spells as `path`.
pub fn bytes(path: &str) -> Cow<'_, [u8]> {
    let (mut bytes, mut rest) = (Vec::new(), path.as_bytes());
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    while let Some(&first) = rest.first() {
        let (byte, length) = escaped(rest).map_or((first, 1), |byte| (byte, r"\xNN".len()));
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.into()
}

/// The byte whose escape `text` starts with.
fn escaped(text: &[u8]) -> Option<u8> {
    let digits = text.strip_prefix(br"\x")?.get(..2)?.to_str().ok()?;
    u8::from_str_radix(digits, 16).ok().filter(|&byte| byte == b'\\' || !byte.is_ascii())
}

/// One of our paths as the operating system spells it.
pub fn native(path: &str) -> Cow<'_, Path> {
    match bytes(path) {
        Cow::Borrowed(_) => Path::new(path).into(),
        Cow::Owned(bytes) => bytes.to_path_lossy().into_owned().into(),
    }
}

/// A relative path of the operating system in our form.
pub fn from_native(path: &Path) -> String {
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
    let (whole, mut names) = (join(folder, relative), Vec::new());
    for component in Path::new(&whole).components() {
        match component {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => drop(names.pop()?),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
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
        assert_eq!(path_text(br"caf\xe9/a\x2db"), r"caf\x5cxe9/a\x2db");
    }

    #[test]
    fn every_name_is_found_again_from_its_text() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces: [&[u8]; 8] = [br"\", br"\x", b"e", b"9", b"5c", b"\xe9", "é".as_bytes(), b"/"];
        for _ in 0..5_000 {
            let name: Vec<_> = (0..6).flat_map(|_| pieces[random.usize(..pieces.len())].to_vec()).collect();
            assert_eq!(*bytes(&path_text(&name)), name);
        }
    }
}
