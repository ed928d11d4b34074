//! Marks a result that is out of date, and dims it if that lasts.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// A result that arrives sooner does not flicker.
const GRACE_MS: u32 = 150;

/// The classes of a result. A delayed CSS transition would look the same, but the browser would
/// make and drop a layer for it in each frame of a drag or a playback.
#[hook]
pub fn use_staleness(is_stale: bool) -> Classes {
    let has_lasted = use_state_eq(|| false);
    let lasted = has_lasted.setter();
    use_effect_with(is_stale, move |&is_stale| {
        lasted.set(false);
        let timer = is_stale.then(|| Timeout::new(GRACE_MS, move || lasted.set(true)));
        move || drop(timer)
    });
    classes!(
        is_stale.then_some("stale"),
        (is_stale && *has_lasted).then_some("dimmed")
    )
}
