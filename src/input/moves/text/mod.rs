//! Moves as text: from an `atom` such as `b2`, through `tokens`, to the `sequence` of a whole game.

// Each group uses only those above it.
pub(super) mod atom;

pub(super) mod bracketed;

pub(super) mod tokens;

pub(super) mod element;
pub(super) mod header;
pub(super) mod numbering;
pub(super) mod numbers;

pub(super) mod line;
pub(super) mod reply;
pub(super) mod sequence;
