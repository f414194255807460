//! Boards in one-hot form.

use crate::with_input;

#[test]
fn planes_and_channels_are_read_in_any_nesting() {
    for (options, input) in [
        ("--planes x,o", "[[[1,0],[0,0]],[[0,1],[0,0]]]"),
        ("--planes x,o", "[[[[1,0],[0,0]],[[0,1],[0,0]]]]"),
        ("--planes -,O,X", "[[9,9,9,9],[False,True,False,False],[True,False,False,False]]"),
        ("--planes empty,x,o", "[0,0,1,1, 1,0,0,0, 0,1,0,0]"),
        ("--channels x,o --bottom-up", "[[[0. 0.]\n [0. 0.]]\n\n [[1. 0.]\n [0. 1.]]]"),
        ("--channels o,x --csv", "board\n\"[[[0,1],[1,0]],[[0,0],[0,0]]]\""),
    ] {
        with_input(&format!("--size 2 -f matrix {options}"), input).gives(0, "[[1,2],[0,0]]");
    }
    for (options, input, kind) in [
        ("--planes x,o", "[[[1,0],[0,0]],[[1,0],[0,0]]]", "mark"),
        ("--planes x,o", "[[[2,0],[0,0]],[[0,0],[0,0]]]", "mark"),
        ("--planes x,o,empty", "[[[1,0],[0,0]],[[0,1],[0,0]],[[0,0],[1,0]]]", "mark"),
        ("--planes x,o", "[[[1,0],[0,0]],[[0,1],[0]]]", "shape"),
        ("--planes x,o", "XO/..", "shape"),
    ] {
        with_input(&format!("--size 2 {options} --expect {kind}"), input).gives(0, "invalid");
    }
}
