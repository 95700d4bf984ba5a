//! Order-keeping parallel map, which runs on the calling thread where there are no threads (wasm).

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// As much as a main thread gets, so that a nesting limit holds on any thread.
const STACK_BYTES: usize = 8 << 20;

/// Enough for threads to finish at about the same time when some parts take longer.
const PARTS_PER_THREAD: usize = 8;

fn threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs of neighbours, for work that is too small to hand out item by item.
pub(crate) fn parts<T>(items: &[T]) -> Vec<&[T]> {
    items.chunks(items.len().div_ceil(threads() * PARTS_PER_THREAD).max(1)).collect()
}

/// The result of `work` for each item.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let threads = threads().min(items.len());
    if threads <= 1 {
        return items.into_iter().map(work).collect();
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || -> Vec<(usize, R)> {
        std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| {
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain).ok()
            })
            .collect();
        let mut results = drain();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
