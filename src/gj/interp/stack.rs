//! A stack that holds the deepest nesting a program may have.

/// The deepest nesting that [`with_deep_stack`] has room for.
pub const DEEPEST: u64 = 10_000;
/// Untouched pages cost nothing.
pub const STACK_BYTES: usize = 128 << 20;

/// Does `work` on a thread of its own, or on this one where no thread can be had.
pub fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}
