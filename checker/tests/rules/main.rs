//! Each rule of the checker, on certificates that are written by hand or drawn at random.

mod binary;
mod bound;
mod cuts;
mod ideal;
mod shattering;

use gjcheck_checker::{Failure, verify};

#[test]
fn too_many_values_are_refused_unread() {
    let found = verify(&",".repeat(40_000_001), None).unwrap_err();
    assert!(matches!(found, Failure::Unreadable(cause) if cause.contains("JSON values")));
}
