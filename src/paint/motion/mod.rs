//! The movements that the styles share.

pub mod fades;
pub mod passages;
pub mod pulse;
pub mod wipe;
