//! What installs packages and makes the app: `node`, `npm`, Expo, Gradle and `eas`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::flags::Flags;
use super::{Answer, State, fail, install, reject, world, write};
use crate::world::APP;

/// A simulator build.
pub fn make_app(dir: &Path, bundle_id: &str, platform: &str) -> PathBuf {
    let app = dir.join("Example.app");
    fs::create_dir_all(&app).unwrap();
    let info = plist::Dictionary::from_iter([("CFBundleIdentifier", bundle_id), ("DTPlatformName", platform)]);
    plist::Value::from(info).to_file_binary(app.join("Info.plist")).unwrap();
    app
}

/// An APK that holds only `<manifest package="…">`, in Android's binary XML with UTF-16 strings.
pub fn make_apk(dir: &Path, package: &str) -> PathBuf {
    let words = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let string = |text: &str| {
        [text.len() as u16]
            .into_iter()
            .chain(text.encode_utf16())
            .chain([0])
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let strings = [string("package"), string(package)].concat();
    let pool = [words(&[0x001c_0001, 36 + strings.len() as u32, 2, 0, 0, 36, 0, 0, 18]), strings].concat();
    let element = words(&[0x0010_0102, 56, 1, !0, !0, 0, 0x0014_0014, 1, 0, !0, 0, 1, 0x0300_0008, 1]);
    let manifest = [words(&[0x0008_0003, (8 + pool.len() + element.len()) as u32]), pool, element].concat();

    fs::create_dir_all(dir).unwrap();
    let apk = dir.join("app-release.apk");
    let mut archive = zip::ZipWriter::new(File::create(&apk).unwrap());
    archive.start_file("AndroidManifest.xml", SimpleFileOptions::default()).unwrap();
    archive.write_all(&manifest).unwrap();
    archive.set_comment(package).unwrap();
    archive.finish().unwrap();
    apk
}

/// From the comment that [`make_apk`] leaves, so that the device does not depend on the parser under test.
pub fn package_of(apk: &str) -> String {
    String::from_utf8(zip::ZipArchive::new(File::open(apk).unwrap()).unwrap().comment().to_vec()).unwrap()
}

pub(super) fn make(platform: &str, dir: &Path) -> PathBuf {
    if platform == "ios" { make_app(dir, APP, "iphonesimulator") } else { make_apk(dir, APP) }
}

pub(super) fn node(args: &[&str]) -> Answer {
    if args == ["--version"] { Ok("v24.8.0\n".to_owned()) } else { reject(args) }
}

pub(super) fn npm(args: &[&str]) -> Answer {
    match args {
        ["ci", rest @ ..] => {
            Flags::parse(rest, "--ignore-scripts --include= --no-audit --no-fund")?;
            install_locked();
        }
        ["exec", "--no", "--", "expo", "run:ios", rest @ ..] => {
            let flags = Flags::parse(rest, "--no-install --no-bundler --scheme= --configuration= --device= --output=")?;
            if State::has_quirk("build fails") {
                return fail(1, "error: no such module 'Expo'");
            }
            if (flags.need("--configuration")?, flags.need("--device")?) != ("Release", "generic") {
                return reject(args);
            }
            make("ios", flags.need("--output")?.as_ref());
        }
        ["exec", "--no", "--", "expo", "prebuild", rest @ ..] => {
            install(&Path::new(Flags::parse(rest, "--platform= --no-install")?.need("--platform")?).join("gradlew"));
        }
        _ => return reject(args),
    }
    Ok(String::new())
}

/// Gives each package of the lock file its version and its programs.
fn install_locked() {
    let lock: Value = timetrial::files::read_json("package-lock.json".as_ref()).unwrap();
    fs::create_dir_all("node_modules").unwrap();
    let wanted =
        ["dependencies", "devDependencies"].into_iter().filter_map(|key| lock["packages"][""][key].as_object());
    wanted.flatten().for_each(|(name, _)| fs::create_dir_all(format!("node_modules/{name}")).unwrap());
    for name in ["@swmansion/argent", "agent-device", "e2e", "@e2e-dev/mobile"] {
        if let Some(package) = lock["packages"].get(format!("node_modules/{name}")) {
            write(format!("node_modules/{name}/package.json"), json!({"version": package["version"]}).to_string());
            for program in package["bin"].as_object().into_iter().flat_map(|programs| programs.keys()) {
                install(&Path::new("node_modules/.bin").join(program));
            }
        }
    }
}

pub(super) fn gradlew(args: &[&str]) -> Answer {
    if Flags::parse(args, "--no-daemon")?.words != [":app:assembleRelease"] {
        return reject(args);
    }
    make("android", "app/build/outputs/apk/release".as_ref());
    Ok("BUILD SUCCESSFUL\n".to_owned())
}

pub(super) fn eas(args: &[&str]) -> Answer {
    let flags = |own: &str| Flags::parse(&args[1..], &format!("--json --non-interactive {own}"));
    let answer = match args[0] {
        "fingerprint:generate" => {
            json!({"hash": format!("e5-{}", flags("--platform= --build-profile=")?.need("--platform")?)})
        }
        "build:list" => {
            let flags = flags("--platform= --build-profile= --status= --fingerprint-hash= --limit=")?;
            // EAS has only the iOS build.
            json!(Vec::from_iter((flags.need("--fingerprint-hash")? == "e5-ios").then(|| json!({"id": "ios"}))))
        }
        "build:download" => json!({"path": make(flags("--build-id=")?.need("--build-id")?, &world().join("eas"))}),
        _ => return reject(args),
    };
    Ok(answer.to_string())
}
