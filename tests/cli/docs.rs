//! Runs the shell examples in the README and `docs/`, and compares what they print.
//!
//! In a `console` block, a line that begins with `$ ` is a command, one with `> ` goes on with it,
//! and the rest is its standard output and error. A block with `file=NAME` is saved for those after
//! it.

use std::fs;
use std::path::Path;

use crate::shell_in;

/// `cargo test` needs only Rust and a shell.
fn needs_tools(page: &Path, block: &str) -> bool {
    page.ends_with("recipes.md") || block.contains("python3")
}

/// Runs the blocks that need other tools, or else all the others, and returns how many it ran.
fn run_examples(page: &Path, with_tools: bool) -> usize {
    let folder = tempfile::tempdir().unwrap();
    shell_in(Path::new("."), &format!("cp -R fixtures docs '{}'", folder.path().display()))
        .gives(0, "");
    let (text, mut count) = (fs::read_to_string(page).unwrap(), 0);
    for (info, body) in
        text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        if let Some((_, name)) = info.split_once("file=") {
            fs::write(folder.path().join(name), format!("{body}\n")).unwrap();
        } else if info == "console" && needs_tools(page, body) == with_tools {
            let (commands, printed): (Vec<_>, Vec<_>) =
                body.lines().partition(|line| line.starts_with(['$', '>']));
            let script: Vec<_> = commands
                .iter()
                .map(|line| line.get(2..).unwrap_or("").replace("cargo run -q --", "boardstate"))
                .collect();
            let outcome = shell_in(folder.path(), &format!("exec 2>&1\n{}", script.join("\n")));
            assert_eq!(
                outcome.out.trim_end(),
                printed.join("\n"),
                "in {}:\n{body}",
                page.display()
            );
            count += 1;
        }
    }
    count
}

fn run_all_examples(with_tools: bool) {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    assert!(run_examples(Path::new("README.md"), with_tools) > 0);
    assert!(pages.map(|page| run_examples(&page, with_tools)).sum::<usize>() > 0);
}

#[test]
fn the_examples_print_what_they_show() {
    run_all_examples(false);
}

#[test]
#[ignore = "needs Python, pytest, PettingZoo, node, bats, jq and GNU parallel, which .ci/run installs"]
fn the_examples_that_need_other_tools_work() {
    run_all_examples(true);
}
