//! A screen's one timer.

use gloo_timers::callback::Timeout;

use crate::web::environment::clock;

#[derive(Default)]
pub struct Timer {
    /// The time that it is set for, on the steady clock.
    set: Option<(f64, Timeout)>,
}

impl Timer {
    /// Has `wake` called by `time`. A timer that is already set for sooner is left, since the screen asks again then.
    pub fn wake_by(&mut self, time: f64, wake: impl FnOnce() + 'static) {
        if self.set.as_ref().is_none_or(|(set, _)| time + 1.0 < *set) {
            self.set = Some((time, Timeout::new((time - clock().now).ceil() as u32, wake)));
        }
    }

    pub fn on_fired(&mut self) {
        self.set = None;
    }
}
