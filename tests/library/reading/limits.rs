//! The limits on a side, on a record's length and on nesting.

use boardstate::ErrorKind;
use boardstate::input::{Boards, Options};

use super::read;

#[test]
fn past_a_limit_the_error_comes_even_if_the_input_never_ends() {
    use std::io::{Read, repeat};
    for (start, endless) in [("", b'['), ("", b'1'), ("{\"id\":\"", b'a')] {
        let mut boards = Boards::new(start.as_bytes().chain(repeat(endless)), Options::default());
        assert_eq!(
            boards.next_record().unwrap().unwrap().content.unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}

#[test]
fn the_limits_are_exact() {
    let kinds =
        |text: String| read(text.as_bytes(), 0, 0).into_iter().map(Result::err).collect::<Vec<_>>();
    for (side, kind) in [(4096, None), (4097, Some(ErrorKind::Limit))] {
        assert_eq!(kinds("X.\n".repeat(side)), [kind]);
        assert_eq!(kinds(format!("{}\n", "X".repeat(side)).repeat(2)), [kind]);
        assert_eq!(kinds(format!("[{}]", "[1,0],".repeat(side))), [kind]);
        assert_eq!(kinds(format!("[[{}]]", "1,".repeat(side))), [kind]);
    }
    for (depth, kind) in [(127, None), (128, Some(ErrorKind::Limit))] {
        assert_eq!(
            kinds(format!(
                r#"{{"board":[[1]],"deep":{}{}}}"#,
                "[".repeat(depth),
                "]".repeat(depth)
            )),
            [kind]
        );
    }
}
