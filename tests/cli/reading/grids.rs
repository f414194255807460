//! Boards as terminals, libraries and chat windows show them.

use crate::{WON, read};

#[test]
fn underscores_may_stand_above_a_last_row_with_blanks() {
    read(r"X|O|_\n_|X|_\n | | ", "").gives(0, "[[1,2,0],[0,1,0],[0,0,0]]");
    read(r"_|_|O\n_|X|_\n |X| ", "").gives(0, "[[0,0,2],[0,1,0],[0,1,0]]");
    read(r"O | O | X\n_ | X | O\n | O | O", "").gives(2, "");
    read(r"X|O|_\n_|X|_\n | | ", "--size any -k 3").gives(2, "").says(&["--size"]);
}

#[test]
fn spaces_between_all_the_marks_need_a_size() {
    let any = "--size any -k 3";
    for board in
        ["X O X/O X O/X O X", r#"["X O X ","O X O ","X O X "]"#, r#""X O X\\nO X O\\nX O X""#]
    {
        read(board, any).gives(2, "").says(&["[ambiguous]", "--size"]);
        read(board, "").gives(0, "[[1,2,1],[2,1,2],[1,2,1]]");
    }
    read("X O/O X/X O", "").gives(0, "[[1,0,2],[2,0,1],[1,0,2]]");
    read("X O X / O X O / X O X", any).gives(0, "[[1,2,1],[2,1,2],[1,2,1]]");
    read("X O/ O /X  ", any).gives(0, "[[1,0,2],[0,2,0],[1,0,0]]");
    read("X| |O/O| |X/X| |O", any).gives(0, "[[1,0,2],[2,0,1],[1,0,2]]");
}

#[test]
fn no_size_is_guessed_from_spaces_that_may_be_cells_or_gaps() {
    for board in [
        r#"["X  X  X","O  O  X","X  O  O"]"#,
        " X  X  X / O  O  X / X  O  O ",
        "X X X/O O  /     ",
        r"X   O\n  X O\nO   X",
    ] {
        read(board, "--size any -k 3").gives(2, "").says(&["[ambiguous]"]);
    }
    read(r"X X X\nO O  \nO    ", "--size any -k 3 --marks ' ,X,O'").gives(2, "");
    read("X   O/  X O/O   X", "").gives(2, "").says(&["write empty cells as `.`"]);
    read("X X X/O O  /     ", "").gives(2, "").says(&["write empty cells as `.`"]);
    read(r"X   O\n  X O\nO   X", "").gives(2, "").says(&["if spaces stand for empty cells"]);
    read(r"O\t \tX\n \t \t \n \tX\tO", "--size any").gives(0, "[[2,0,1],[0,0,0],[0,1,2]]");
    read("X  /   /  O", "--size any").gives(0, "[[1,0,0],[0,0,0],[0,0,2]]");
}

#[test]
fn rows_between_padded_slashes_may_have_blank_cells() {
    read("XX  / OX  / X O", "").gives(0, "[[1,1,0],[2,1,0],[1,0,2]]");
    read("XX O / OX   / X OO / X O ", "--size 4")
        .gives(0, "[[1,1,0,2],[2,1,0,0],[1,0,2,2],[1,0,2,0]]");
    // A bad board of this form must not pass for prose.
    read(r"X.../..../..../....\n\nXX O / OX X / X OO / XX O / X", "--size 4")
        .gives(2, "[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
}

#[test]
fn a_stream_of_one_form_does_not_settle_doubtful_spaces() {
    let [clear, doubtful] = [r#""XO /O X/X O"\n"#, r#""X O/O X/X O"\n"#];
    let stream = [clear.repeat(40), doubtful.to_owned(), clear.repeat(40)].concat();
    read(&stream, "--size any").says(&["-:41:", "[ambiguous]"]);
}

#[test]
fn what_draws_nothing_is_skipped() {
    for start in [r"\033(B\033[m\017", r"\033]0;Spiel – läuft\a", r"\001\033[1m\002", r"\177"] {
        read(&format!(r"{start}X X X\nO O .\n. . ."), "").gives(0, WON);
    }
}

#[test]
fn what_libraries_print_is_read() {
    read(r"~~~\nboard\nXXX/OO./...\n~~~", "--csv").gives(0, WON);
    read("[1, 1, 1, 2, 2, <NA>, <NA>, <NA>, <NA>]", "").gives(0, WON);
    read(r"<tf.Tensor: shape=(3, 3), dtype=int32, numpy=\narray([[1, 1, 1],\n [2, 2, 0],\n [0, 0, 0]], dtype=int32)>", "").gives(0, WON);
}

#[test]
fn an_error_beside_a_bold_cell_keeps_its_place() {
    read(r"| **X** | O | . |\n| . | X | . |\n| **O** | Q | O |", "")
        .says(&["-:3: `Q`", "| **O** | Q | O |\n              ^\n"]);
}

#[test]
fn spaces_may_stand_between_the_rows_of_a_board_on_one_line() {
    read(r"XXX OO. ...\n120 012 001\n000 000 000", "").gives(
        0,
        "[[1,1,1],[2,2,0],[0,0,0]]\n[[1,2,0],[0,1,2],[0,0,1]]\n[[0,0,0],[0,0,0],[0,0,0]]",
    );
    read(r"1.0 2.0 0.0\n0.0 1.0 0.0\n0.0 0.0 0.0", "").gives(0, "[[1,2,0],[0,1,0],[0,0,0]]");
    read(r" ___ ___ ___\n| X | O |   |\n|   |   |   |\n|   |   |   |", "")
        .gives(0, "[[1,2,0],[0,0,0],[0,0,0]]");
    read(r"___ ___ ___\nX__ ___ ___", "").gives(2, "").says(&["[ambiguous]", "--marks _,X,O"]);
    read(r"___ ___ ___", "--marks _,X,O").gives(0, "[[0,0,0],[0,0,0],[0,0,0]]");
}
