//! A file or a folder for each command.

pub mod audit;
pub mod check;
pub mod completions;
pub mod generate;
pub mod manual;
pub mod review;
pub mod solve;
