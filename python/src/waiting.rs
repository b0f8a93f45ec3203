//! Runs a job on threads of its own. The caller's thread waits without the GIL, and does all that needs Python:
//! it looks for Ctrl-C, issues the warnings, and puts questions to a cluster.

use gjcheck::binding::{AskBlocks, Hooks, Kind, Observer, Refusal, Remark, keyword, on_own_threads};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// How long a cancelled job is waited for. After that it is left to end by itself, at its next check.
const GRACE: Duration = Duration::from_secs(1);

pyo3::import_exception!(gjcheck._errors, LimitError);

enum Event<T> {
    Warning(Remark),
    Question(String, Sender<Vec<String>>),
    End(Result<T, Refusal>),
}

struct Caller<T> {
    events: Sender<Event<T>>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T: Send> Observer for Caller<T> {
    fn warn(&self, warning: Remark) {
        // Nobody listens once the caller has given up.
        let _ = self.events.send(Event::Warning(warning));
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

pub fn raised(refusal: Refusal) -> PyErr {
    let message = refusal.spelt(keyword);
    match refusal.kind() {
        Kind::Input => PyValueError::new_err(message),
        Kind::Limit { raised_by } => LimitError::new_err((message, raised_by.map(|option| option.name))),
        Kind::Cancelled => PyKeyboardInterrupt::new_err(message),
    }
}

pub fn wait_for<T: Send + 'static>(
    py: Python,
    ask: Option<&Bound<PyAny>>,
    job: impl FnOnce(&Hooks, &AskBlocks) -> Result<T, Refusal> + Send + 'static,
) -> PyResult<T> {
    let ((events, mut heard), is_cancelled) = (channel(), Arc::<AtomicBool>::default());
    let hooks = Hooks::new(Arc::new(Caller { events: events.clone(), is_cancelled: is_cancelled.clone() }));
    std::thread::Builder::new().spawn(move || {
        let ask = |question: &str| {
            let (reply, answers) = channel();
            let _ = events.send(Event::Question(question.into(), reply));
            answers.recv().map_err(|_| Refusal::cancelled())
        };
        let _ = events.send(Event::End(on_own_threads(|| job(&hooks, &ask))));
    })?;
    let ended = serve(py, ask, &mut heard).inspect_err(|_| {
        is_cancelled.store(true, Ordering::Relaxed);
        let deadline = Instant::now() + GRACE;
        py.detach(
            move || while heard.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {},
        );
    });
    ended?.map_err(raised)
}

/// It fails if Python raises, while the job may still be running.
fn serve<T: Send>(
    py: Python,
    ask: Option<&Bound<PyAny>>,
    heard: &mut Receiver<Event<T>>,
) -> PyResult<Result<T, Refusal>> {
    loop {
        py.check_signals()?;
        let heard = &mut *heard;
        match py.detach(move || heard.recv_timeout(BETWEEN_LOOKS)) {
            Ok(Event::End(result)) => return Ok(result),
            Ok(Event::Warning(remark)) => {
                py.import("gjcheck._errors")?.call_method1("warn", (remark.spelt(keyword),))?;
            }
            Ok(Event::Question(question, reply)) => {
                let ask = ask.ok_or_else(|| PyRuntimeError::new_err("this job has no blocks to ask"))?;
                let _ = reply.send(ask.call1((question,))?.extract()?);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("gjcheck panicked; this is a bug"));
            }
        }
    }
}
