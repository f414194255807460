//! Where each board begins and ends among blank lines, prose and rules.
//!
//! The `pieces` ahead are values and lines. A value is a record, and so is a `line` that holds a
//! whole board. Other lines are gathered into a `run`, which is read as a grid. The `detector`
//! chooses between these by its `situation`, and puts what it finds in its `outbox`.

mod damage;
mod detector;
mod divider;
mod line;
mod outbox;
mod pieces;
mod role;
mod run;
mod side_by_side;
mod situation;

pub(crate) use self::detector::{Context, Detector};
