//! A report of tests, as text, TAP or JUnit XML.

use std::collections::HashMap;

use clap::ValueEnum;

use super::console::{self, Stdout};
use super::escape::{indented, printable};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Style {
    Text,
    Tap,
    Junit,
}

pub struct Test {
    pub name: String,
    /// Lines that are safe to print.
    pub failure: Option<String>,
}

impl Test {
    pub fn failed(name: String, why: String) -> Self {
        Self { name, failure: Some(why) }
    }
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

    pub fn add(&mut self, test: Test) {
        match test.failure {
            Some(_) => self.failed += 1,
            None => self.passed += 1,
        }
        let (name, number) = (printable(&test.name), self.passed + self.failed);
        let failure = test.failure.map(|text| unindented(&text));
        match (self.style, failure) {
            (Style::Text, None) => {}
            (Style::Text, Some(why)) => {
                self.stdout.print(&format!("FAIL {name}\n{}\n", indented(&why, "  ")))
            }
            (Style::Tap, failure) => {
                // An unescaped `# TODO` in a name would excuse its failure.
                let name = name.replace('\\', "\\\\").replace('#', "\\#");
                let (result, why) =
                    failure.map_or(("ok", String::new()), |why| ("not ok", indented(&why, "# ")));
                self.stdout.print(&format!("{result} {number} - {name}\n{why}"))
            }
            (Style::Junit, failure) => {
                self.junit_case(name, failure);
            }
        }
    }

    /// Counts a failure that is one too many to spell out. Only the other styles name it.
    pub fn add_in_brief(&mut self, name: String) {
        match self.style {
            Style::Text => self.failed += 1,
            _ => self.add(Test::failed(name, "see the first failures of this fixture".to_owned())),
        }
    }

    fn junit_case(&mut self, name: String, failure: Option<String>) {
        let uses = self.names.entry(name.clone()).or_default();
        *uses += 1;
        let name = xml(&if *uses > 1 { format!("{name} ({uses})") } else { name });
        self.cases += &format!(r#"    <testcase classname="boardstate" name="{name}""#);
        self.cases += &match failure {
            None => "/>\n".to_owned(),
            Some(why) => {
                let (message, body) = (xml(why.lines().next().unwrap_or_default()), xml(&why));
                format!(
                    ">\n      <failure message=\"{message}\">{body}</failure>\n    </testcase>\n"
                )
            }
        };
    }

    /// Says something that is no test.
    pub fn note(&mut self, text: &str) {
        let text = printable(text);
        match self.style {
            Style::Text => self.stdout.print(&format!("{text}\n")),
            Style::Tap => self.stdout.print(&format!("# {text}\n")),
            Style::Junit => console::complain(&text),
        }
        self.stdout.flush()
    }

    /// Ends a report that cannot be finished, with no totals that could pass for a result.
    pub fn abort(self) {
        if self.style == Style::Tap {
            self.stdout.print("Bail out!\n");
        }
        self.stdout.flush()
    }

    /// Prints the totals, and tells whether every test passed.
    pub fn finish(self) -> bool {
        let Self { passed, failed, ref cases, .. } = self;
        let (tests, totals) = (passed + failed, format!("{passed} passed, {failed} failed"));
        self.stdout.print(&match self.style {
            Style::Text => format!("{totals}\n"),
            Style::Tap => format!("1..{tests}\n# {totals}\n"),
            Style::Junit => {
                let counts = format!(r#"tests="{tests}" failures="{failed}" errors="0""#);
                format!(
                    r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="boardstate" {counts}>
  <testsuite name="boardstate" {counts}>
{cases}  </testsuite>
</testsuites>
"#
                )
            }
        });
        self.stdout.flush();
        failed == 0
    }
}

/// The text, moved left as far as its first line is indented.
fn unindented(text: &str) -> String {
    let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
    text.lines()
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n")
}

fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
