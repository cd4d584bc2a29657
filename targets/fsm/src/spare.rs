//! Scratch space that threads take turns with.

use std::sync::{Mutex, PoisonError};

/// Keeps a value for each thread of the rayon pool, so that threads seldom meet at a lock.
#[derive(Debug)]
pub(crate) struct Spares<T>([Slot<T>; 64]);

#[derive(Debug)]
#[repr(align(128))]
struct Slot<T>(Mutex<Option<Box<T>>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Slot(Mutex::new(None))))
    }
}

impl<T> Spares<T> {
    /// Lends a kept value, or a new one.
    pub(crate) fn with<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let slot = &self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()].0;
        let kept = slot.lock().unwrap_or_else(PoisonError::into_inner).take();
        let mut value = kept.unwrap_or_else(|| Box::new(new()));
        let result = work(&mut value);
        *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        result
    }
}
