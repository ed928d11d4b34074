//! `use_job`: a component names what it wants, and gets the newest answer and whether it is current.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::pool::{Attachment, Seat, Subscription};
use crate::job::{Job, Order, Report, Urgency};
use crate::ui::browser::element;

/// Simulation waits for this long a pause in the input, which leaves the cores to a drag.
const BACKGROUND_DELAY_MS: u32 = 120;

/// An output, with the request that it answers. Draw from this request, never from the scenario:
/// the scenario may have moved on.
pub struct Answer<J: Job> {
    pub request: Rc<J::Request>,
    pub output: Rc<J::Output>,
    pub is_final: bool,
}

impl<J: Job> Clone for Answer<J> {
    fn clone(&self) -> Self {
        Self {
            request: self.request.clone(),
            output: self.output.clone(),
            is_final: self.is_final,
        }
    }
}

impl<J: Job> PartialEq for Answer<J> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.output, &other.output)
    }
}

pub struct Latest<J: Job> {
    pub answer: Option<Answer<J>>,
    /// The request has changed since `answer`.
    pub is_stale: bool,
}

impl<J: Job> Latest<J> {
    /// The answer, unless it is stale.
    pub fn current(&self) -> Option<Answer<J>> {
        self.answer.clone().filter(|_| !self.is_stale)
    }
}

impl<J: Job> Clone for Latest<J> {
    fn clone(&self) -> Self {
        Self {
            answer: self.answer.clone(),
            is_stale: self.is_stale,
        }
    }
}

impl<J: Job> PartialEq for Latest<J> {
    fn eq(&self, other: &Self) -> bool {
        (&self.answer, self.is_stale) == (&other.answer, other.is_stale)
    }
}

/// Runs `request` in a worker, again whenever it changes. `None` runs nothing and has no answer.
#[hook]
pub fn use_job<J: Job>(request: Option<J::Request>) -> Latest<J> {
    use_job_on::<J>(request, None)
}

/// The same for a request about a file. Another file needs another request.
#[hook]
pub fn use_job_on<J: Job>(request: Option<J::Request>, file: Option<Attachment>) -> Latest<J> {
    let seat = use_memo((), |()| Seat::new(J::URGENCY));
    // The last request that was reported on, even if it had no output.
    let heard = use_state(|| None::<(Rc<J::Request>, Option<Rc<J::Output>>, bool)>);
    let request = request.map(Rc::new);

    let sent = use_mut_ref(|| None);
    let mut sent = sent.borrow_mut();
    let is_awaited = sent.is_some() && heard.as_ref().map(|(asked, ..)| asked) != sent.as_ref();
    if !(J::IS_SEEN_THROUGH && is_awaited && request.is_some()) {
        sent.clone_from(&request);
    }

    let hear = heard.setter();
    use_effect_with(sent.clone(), move |request| {
        let pause = Subscription {
            order: Rc::new(Order::Pause),
            file: None,
            on_report: Callback::noop(),
        };
        let start = request.clone().map(|request| Subscription {
            order: Rc::new(Order::start::<J>(&request)),
            file,
            on_report: Callback::from(move |report: Report| {
                let output = report.output::<J>();
                if output.is_some() || report.is_final {
                    hear.set(Some((
                        request.clone(),
                        output.map(Rc::new),
                        report.is_final,
                    )));
                }
            }),
        });
        let delayed = match start {
            Some(start) if J::URGENCY == Urgency::Background => {
                seat.order(Some(pause));
                Some(Timeout::new(BACKGROUND_DELAY_MS, move || {
                    seat.order(Some(start))
                }))
            }
            start => {
                seat.order(start.or(Some(pause)));
                None
            }
        };
        || drop(delayed)
    });

    let heard = heard.as_ref().filter(|_| request.is_some());
    let is_stale = heard.map(|(asked, ..)| asked) != request.as_ref();
    use_busy(J::URGENCY.is_exact() && (is_stale || heard.is_some_and(|(.., is_final)| !is_final)));
    let answer = heard.cloned().and_then(|(request, output, is_final)| {
        Some(Answer {
            request,
            output: output?,
            is_final,
        })
    });
    Latest { answer, is_stale }
}

/// `<main>` is marked as busy while one of these exists.
struct Busy;

impl Busy {
    fn new() -> Self {
        Self::count(1);
        Self
    }

    fn count(change: i32) {
        thread_local! {
            static BUSY_COMPONENTS: Cell<i32> = const { Cell::new(0) };
        }
        BUSY_COMPONENTS.set(BUSY_COMPONENTS.get() + change);
        // Later, when `<main>` exists and the other components of this render have had their say.
        spawn_local(async {
            let is_busy = BUSY_COMPONENTS.get() > 0;
            element("main").map(|main| main.set_attribute("aria-busy", &is_busy.to_string()));
        });
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        Self::count(-1);
    }
}

/// Not an effect: Yew may hand the browser a turn between a render and its effects, and the page
/// would look settled with stale numbers on it.
#[hook]
pub fn use_busy(is_busy: bool) {
    use_memo(is_busy, |is_busy| is_busy.then(Busy::new));
    // A page that is never busy, such as the game's slide, must say so too.
    use_effect_with((), |()| Busy::count(0));
}
