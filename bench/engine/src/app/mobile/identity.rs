//! Reads which app a `.app` or `.apk` is, so that the wrong one is never timed.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use timetrial::{Error, Result};

/// Real manifests have tens of kilobytes.
const MAX_MANIFEST_BYTES: u64 = 8 << 20;
const STRING_POOL: usize = 0x0001;
const START_ELEMENT: usize = 0x0102;
const UTF8_FLAG: usize = 0x100;

/// The bundle id of a simulator build.
pub(super) fn of_app(app: &Path) -> Result<String> {
    let path = app.join("Info.plist");
    let info =
        plist::Value::from_file(&path).map_err(|cause| Error::content(&path, format!("cannot be read: {cause}")))?;
    let text = |key: &str| info.as_dictionary()?.get(key)?.as_string();
    if let Some(platform) = text("DTPlatformName").filter(|platform| *platform != "iphonesimulator") {
        return Err(Error::content(app, format!("was built for {platform}, not for the iOS simulator")));
    }
    text("CFBundleIdentifier").map(str::to_owned).ok_or_else(|| Error::content(&path, "has no CFBundleIdentifier"))
}

/// The package name of an APK.
pub(super) fn of_apk(apk: &Path) -> Result<String> {
    let no_apk = |cause: zip::result::ZipError| Error::content(apk, format!("is no APK: {cause}"));
    let mut archive = zip::ZipArchive::new(File::open(apk).map_err(Error::io("read", apk))?).map_err(no_apk)?;
    let mut manifest = Vec::new();
    let entry = archive.by_name("AndroidManifest.xml").map_err(no_apk)?;
    entry.take(MAX_MANIFEST_BYTES).read_to_end(&mut manifest).map_err(Error::io("read", apk))?;
    package(&manifest).ok_or_else(|| Error::content(apk, "has an AndroidManifest.xml that names no package"))
}

/// The `package` attribute of the first element of Android's binary XML. The layout is that of `ResourceTypes.h`:
/// chunks that each start with a type, the length of their header and their whole length.
fn package(xml: &[u8]) -> Option<String> {
    let (mut rest, mut pool) = (xml.get(number(xml, 2, 2)?..)?, None);
    let element = loop {
        let (chunk, after) = rest.split_at_checked(number(rest, 4, 4)?.max(8))?;
        match number(chunk, 0, 2)? {
            STRING_POOL => pool = Some(chunk),
            START_ELEMENT => break chunk.get(number(chunk, 2, 2)?..)?,
            _ => {}
        }
        rest = after;
    };
    let (start, size, count) = (number(element, 8, 2)?, number(element, 10, 2)?, number(element, 12, 2)?);
    let text_at = |offset: usize| string(pool?, number(element, offset, 4)?);
    let attribute =
        (0..count).map(|index| start + index * size).find(|at| text_at(at + 4).as_deref() == Some("package"))?;
    text_at(attribute + 16)
}

/// One string of a pool. Lengths take a second unit when the first has its top bit set.
fn string(pool: &[u8], index: usize) -> Option<String> {
    let offset = number(pool, number(pool, 2, 2)? + index * 4, 4)?;
    let entry = pool.get(number(pool, 20, 4)? + offset..)?;
    if number(pool, 16, 4)? & UTF8_FLAG == 0 {
        let units = entry.get(2..2 + 2 * number(entry, 0, 2)?)?.as_chunks().0;
        return String::from_utf16(&units.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>()).ok();
    }
    let length_bytes = if entry.first()? & 0x80 == 0 { 2 } else { 4 };
    String::from_utf8(entry.get(length_bytes..)?.split(|byte| *byte == 0).next()?.to_vec()).ok()
}

/// A little-endian number of `width` bytes.
fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..at + width)?.iter().rev().fold(0, |sum, byte| sum << 8 | usize::from(*byte)))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    fn words(numbers: &[u32]) -> Vec<u8> {
        numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// `<manifest other="other" package="dev.a">`, with UTF-8 strings.
    fn manifest() -> Vec<u8> {
        let strings = b"\x05\x05other\0\x07\x07package\0\x05\x05dev.a\0\0\0";
        let pool = [words(&[0x001c_0001, 68, 3, 0, 0x100, 40, 0, 0, 8, 18]), strings.to_vec()].concat();
        let element = words(&[0x0010_0102, 76, 1, !0, !0, 0, 0x0014_0014, 2, 0]);
        let attributes = words(&[!0, 0, 0, 0x0300_0008, 0, !0, 1, 2, 0x0300_0008, 2]);
        [words(&[0x0008_0003, 152]), pool, element, attributes].concat()
    }

    #[test]
    fn the_package_is_found_among_other_attributes() {
        assert_eq!(super::package(&manifest()).as_deref(), Some("dev.a"));
    }

    #[test]
    fn a_cut_manifest_names_no_package_and_a_damaged_one_never_panics() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
        for length in 0..manifest().len() {
            assert_eq!(super::package(&manifest()[..length]), None);
            for _ in 0..20 {
                let mut damaged = manifest();
                damaged[length] = random.random();
                super::package(&damaged);
            }
        }
    }
}
