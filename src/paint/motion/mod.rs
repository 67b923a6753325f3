//! The movements that the styles share.

pub mod animator;
pub mod fades;
pub mod heights;
pub mod passages;
pub mod pulse;
pub mod rhythm;
pub mod wipe;
