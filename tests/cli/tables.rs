//! Tables as spreadsheets and data frames save them.

use crate::{WON, read};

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
