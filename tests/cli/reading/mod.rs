//! How the command finds boards in its input, a subject in each file.

mod grids;
mod hints;
mod keys;
mod planes;
mod tables;

const BOARD: &str = "[[1,2,0],[0,1,2],[0,0,1]]";
