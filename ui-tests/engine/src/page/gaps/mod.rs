//! What Blitz and its build of Stylo lack, corrected from outside. Each file says what is missing, and so when it
//! can go.

pub mod containers;
pub mod faces;
pub mod has;
pub mod invalidation;
pub mod rewrite;
pub mod scopes;
mod tokens;
