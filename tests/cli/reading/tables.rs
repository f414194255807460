//! Tables as spreadsheets and data frames save them.

use super::BOARD;
use crate::{WON, read, with_input};

#[test]
fn the_header_is_the_line_that_names_the_column() {
    for table in [
        r"board\tresult (x,o,draw)\nXXX/OO./...\tx",
        r"sep=;\nboard;result\nXXX/OO./...;x",
        r"```csv\nboard,result\nXXX/OO./...,x\n```",
        r"Club games, 2026\n\nboard,result\nXXX/OO./...,x",
    ] {
        read(table, "--csv").gives(0, WON);
    }
}

#[test]
fn a_table_loses_no_row() {
    read(r#"board,note\nXXX/OO./...,"oops\nOOO/XX./X..,a\nX../.../...,"fine""#, "--csv")
        .gives(2, "")
        .says(&["-:2:", "stray quote"]);
    read(r#"note,board\n"a ""b""\nc" ,XXX/OO./..."#, "--csv").gives(0, WON);
    read(r#"board,note\n"         ",\n ,"#, "--csv").gives(0, "[[0,0,0],[0,0,0],[0,0,0]]");
}

#[test]
fn fields_are_read_as_spreadsheets_write_them() {
    read(r"board\nX|X|X\\nO|O|.\\n.|.|.", "--csv").gives(0, WON);
    read(r"board;r\nXXX/OO./...;1,0", "--csv --expect-key r --answers x=1,o=-1").gives(0, WON);
    read(r"board,won,won\nXXX/OO./...,x,o", "--csv --expect-key won").gives(2, "").says(&["`won`"]);
}

#[test]
fn a_row_of_a_table_is_whole_or_refused() {
    read(r#"board\n""\nXXX/OO./..."#, "--csv --keep-going").gives(2, &format!("null\n{WON}"));
    read(r"board,note\nXXX/OO./...,,", "--csv").gives(2, "").says(&["3 fields", "row names"]);
    read(r"id,board\nZo\353,XXX/OO./...", "--csv").gives(2, "").says(&["not UTF-8"]);
    read(r"note,board\nZo\353,XXX/OO./...", "--csv").gives(0, WON);
}

#[test]
fn each_row_of_a_table_is_a_record_with_its_own_line() {
    let table = format!(
        "\n ID ;Board;note\n\ng1;\"X O .\n. X O\n. . X\";\"a \"\"b\"\"\"\n;;\ng2;{BOARD};\ng3;XX;\ng4;{BOARD}\n\ng5;{BOARD};\"open\ng6;{BOARD};"
    );
    let outcome = with_input("--csv --json --keep-going", &table).shows(2, &[]);
    let summary = outcome.out.lines().map(|line| {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", answer["id"], answer["winner"], answer["error"]["line"])
            .replace('"', "")
    });
    assert!(
        summary.eq(["g1 x null", "g2 x null", "g3 null 9", "g4 null 10", "g5 null 12"]),
        "{outcome:?}"
    );
    outcome.says(&["2 fields, but the header has 3", "never closed"]);
}

#[test]
fn a_run_of_columns_has_a_cell_in_each() {
    let options = "--csv --size 2 -f matrix --board-key a..d";
    with_input(options, "a,b,c,d\n,,,\nx,,,o").gives(0, "[[0,0],[0,0]]\n[[1,0],[0,2]]");
    with_input(options, "n\tA\tB\tC\tD\n\t\t\t\t\n1\t\tx\t\t").gives(0, "[[0,1],[0,0]]");
    with_input(options, "w,x,y,z\n1,1,1,1").gives(2, "").says(&["`a`", "`w`, `x`", "--board-key"]);
    with_input(options, "a,b,a,d\n1,1,1,1").gives(2, "").says(&["two columns"]);
}
