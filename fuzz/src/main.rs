//! Every fuzz target, in one binary. `GJCHECK_FUZZ` names the one to run; without it, they are listed.

#![no_main]

use gjcheck::fuzz::Target;
use std::sync::LazyLock;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let asked = std::env::var("GJCHECK_FUZZ").ok();
    Target::all().find(|target| Some(target.name()) == asked.as_deref()).unwrap_or_else(|| {
        Target::all().for_each(|target| println!("{}", target.name()));
        std::process::exit(if asked.is_some() { 2 } else { 0 })
    })
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |bytes: &[u8]| TARGET.run(bytes));
