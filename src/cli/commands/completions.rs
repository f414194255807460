//! `completions`: clap's scripts, mended for a command whose first word is a file or a command.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::args::Cli;
use crate::cli::terminal::{Status, Stdout};

pub fn main(shell: Shell, stdout: &Stdout) -> Status {
    let mut definition = Cli::command();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition, "boardstate", &mut script);
    let script = String::from_utf8_lossy(&script);
    let commands: Vec<_> = definition.get_subcommands().map(clap::Command::get_name).collect();
    stdout.print(&match shell {
        // With no reply, Bash completes names itself, with their slashes and quotes.
        Shell::Bash => script.replace(r#"($(compgen -f "${cur}"))"#, "()"),
        Shell::Zsh => for_zsh(&script, &commands),
        Shell::Fish => for_fish(&script, &commands),
        _ => script.into_owned(),
    });
    Status::Success
}

/// clap's script looks for the command after a FILE, and so never finds it.
fn for_zsh(script: &str, commands: &[&str]) -> String {
    let commands = commands.join("|");
    let choice = format!(
        r#"    local -a operands=('*:file:_files')
    if (( CURRENT == 2 )); then
        operands=(': : _alternative commands:command:_boardstate_commands files:file:_files')
    elif [[ $words[2] == ({commands}) ]]; then
        operands=(':command:' '*::: :->boardstate')
    fi
"#
    );
    let mut mended = String::new();
    let mut has_operands = false;
    for line in script.lines() {
        if line.starts_with("    local context") {
            mended += &choice;
        }
        if !has_operands && line.starts_with("'::files")
            || line.starts_with("\":: :_boardstate_commands")
        {
            continue;
        }
        if line.starts_with("\"*::: :->boardstate\"") {
            has_operands = true;
            mended += "\"${operands[@]}\" \\\n";
        } else {
            // After an operand with two colons, zsh takes every word for another operand.
            let line = line.replace("'*::files", "'*:files").replace("'*::paths", "'*:paths");
            mended += &(line.replace("$line[2]", "$line[1]") + "\n");
        }
    }
    mended
}

/// clap's script parses the options to find the command, which fails while one lacks its value. A
/// command's name always comes first.
fn for_fish(script: &str, commands: &[&str]) -> String {
    let commands = commands.join(" ");
    format!(
        r#"{script}
function __fish_boardstate_needs_command
    set -l words (commandline -opc)
    contains -- "$words[2]" {commands}
    or return 0
    echo $words[2]
    return 1
end

complete -c boardstate -n __fish_boardstate_needs_command -F
"#
    )
}
