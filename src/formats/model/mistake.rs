//! Where in a text file something is wrong.

use anyhow::{Error, anyhow};

/// `NAME:LINE:COLUMN: message`, for the byte at `offset`. A line ends in LF, CR LF or CR.
pub(crate) fn at(name: &str, bytes: &[u8], offset: usize, message: impl std::fmt::Display) -> Error {
    let before = &bytes[..offset.min(bytes.len())];
    let ends = memchr::memchr2_iter(b'\n', b'\r', before).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
    let (line, start) = ends.fold((1, 0), |(line, _), end| (line + 1, end + 1));
    let column = before[start..].iter().filter(|&&byte| byte & 0xc0 != 0x80).count() + 1;
    anyhow!("{name}:{line}:{column}: {message}")
}
