//! A report of tests, as text, TAP or JUnit XML.

use std::collections::HashMap;

use clap::ValueEnum;

use crate::cli::terminal::{Stdout, complain, indented, printable};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Style {
    Text,
    Tap,
    Junit,
}

pub struct Report<'a> {
    style: Style,
    stdout: &'a Stdout,
    passed: u64,
    failed: u64,
    /// JUnit states its totals first, so its cases wait here.
    cases: String,
    /// JUnit readers merge cases of one name, and records may share a line.
    names: HashMap<String, usize>,
}

impl<'a> Report<'a> {
    pub fn new(style: Style, stdout: &'a Stdout) -> Self {
        if style == Style::Tap {
            // `prove` fails version 14.
            stdout.print("TAP version 13\n");
        }
        Self { style, stdout, passed: 0, failed: 0, cases: String::new(), names: HashMap::new() }
    }

    /// `failure` is lines that are safe to print.
    pub fn add(&mut self, name: &str, failure: Option<&str>) {
        match failure {
            Some(_) => self.failed += 1,
            None => self.passed += 1,
        }
        let name = printable(name);
        let number = self.passed + self.failed;
        let why = unindented(failure.unwrap_or_default());
        match self.style {
            Style::Text if failure.is_none() => {}
            Style::Text => self.stdout.print(&format!("FAIL {name}\n{}\n", indented(&why, "  "))),
            Style::Tap => {
                // An unescaped `# TODO` in a name would excuse its failure.
                let name = name.replace('\\', "\\\\").replace('#', "\\#");
                let result = if failure.is_some() { "not ok" } else { "ok" };
                self.stdout.print(&format!("{result} {number} - {name}\n{}", indented(&why, "# ")));
            }
            Style::Junit => self.junit_case(name, failure.map(|_| xml(&why))),
        }
    }

    /// Counts a failure that is one too many to spell out. Only the other styles name it.
    pub fn add_in_brief(&mut self, name: &str) {
        match self.style {
            Style::Text => self.failed += 1,
            _ => self.add(name, Some("see the first failures of this fixture")),
        }
    }

    fn junit_case(&mut self, name: String, failure: Option<String>) {
        let uses = self.names.entry(name.clone()).or_default();
        *uses += 1;
        let name = xml(&if *uses > 1 { format!("{name} ({uses})") } else { name });
        let end = failure.map_or("/>".to_owned(), |why| {
            let message = why.lines().next().unwrap_or_default();
            format!(">\n      <failure message=\"{message}\">{why}</failure>\n    </testcase>")
        });
        self.cases += &format!("    <testcase classname=\"boardstate\" name=\"{name}\"{end}\n");
    }

    /// Says something that is no test.
    pub fn note(&mut self, text: &str) {
        let text = printable(text);
        match self.style {
            Style::Text => self.stdout.print(&format!("{text}\n")),
            Style::Tap => self.stdout.print(&format!("# {text}\n")),
            Style::Junit => complain(&text),
        }
        self.stdout.flush()
    }

    /// Ends a report that cannot be finished, with no totals that could pass for a result.
    pub fn abort(&self) {
        if self.style == Style::Tap {
            self.stdout.print("Bail out!\n");
        }
        self.stdout.flush()
    }

    /// Prints the totals, and tells whether every test passed.
    pub fn finish(self) -> bool {
        let Self { passed, failed, ref cases, .. } = self;
        let tests = passed + failed;
        let totals = format!("{passed} passed, {failed} failed");
        let suite = format!(r#"name="boardstate" tests="{tests}" failures="{failed}" errors="0""#);
        self.stdout.print(&match self.style {
            Style::Text => format!("{totals}\n"),
            // Strict readers take the plan only as the first line or the last.
            Style::Tap => format!("# {totals}\n1..{tests}\n"),
            Style::Junit => format!(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {suite}>\n  \
                 <testsuite {suite}>\n{cases}  </testsuite>\n</testsuites>\n"
            ),
        });
        self.stdout.flush();
        failed == 0
    }
}

/// The text, moved left as far as its first line is indented.
fn unindented(text: &str) -> String {
    let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
    lines.join("\n")
}

fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
