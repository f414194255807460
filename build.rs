//! Links the unwinder into the command on x86-64 Linux. Loading it as `libgcc_s.so` takes a
//! twelfth of the time of a call that judges one board.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let applies = env::var_os("CARGO_FEATURE_CLI").is_some()
        && [setting("HOST"), setting("TARGET")] == ["x86_64-unknown-linux-gnu"; 2]
        // A static build has the unwinder already.
        && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if applies && let Some(archive) = unwinder() {
        for argument in ["-Wl,--whole-archive", &archive, "-Wl,--no-whole-archive"] {
            println!("cargo::rustc-link-arg-bin=boardstate={argument}");
        }
    }
}

/// The path of GCC's static unwinder, if it is installed.
fn unwinder() -> Option<String> {
    let output = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then_some(path)
}
