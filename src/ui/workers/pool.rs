//! Hands each slot's newest request to a worker, and replaces workers that die.
//!
//! Worker 0 does exact work only, so that simulation never holds up a slider. A slot stays with its
//! worker, which may keep work from one request for the next.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::Callback;

use super::thread::{News, Thread};
use crate::job::{Order, Report, Slot, Urgency};
use crate::ui::browser::{document, window};

const MOST_WORKERS: usize = 4;
/// After this many deaths with no finished work between them, a worker is not replaced.
const MOST_DEATHS: u32 = 3;

thread_local! {
    static POOL: RefCell<Pool> = RefCell::new(Pool::new());
}

#[derive(Clone)]
pub struct Subscription {
    pub order: Rc<Order>,
    pub file: Option<Attachment>,
    pub on_report: Callback<Report>,
}

/// A file that goes with an order, to each worker that gets the order.
#[derive(Clone)]
pub struct Attachment {
    pub blob: Blob,
    /// Hears that the order is dropped, because worker after worker has died with this file.
    pub on_deadly: Callback<()>,
}

#[derive(Default)]
struct Lane {
    thread: Option<Thread>,
    /// Orders that the worker has not seen yet. `None` forgets the slot.
    outbox: BTreeMap<Slot, Option<Subscription>>,
    /// The orders that the worker is following, and so the ones that its reports answer.
    accepted: BTreeMap<Slot, Subscription>,
    has_work: bool,
    deaths: u32,
    failure: Option<&'static str>,
}

struct Pool {
    lanes: Vec<Lane>,
    slots_opened: Slot,
    on_failure: Callback<Option<&'static str>>,
}

/// A slot and the worker that serves it.
pub struct Seat {
    lane: usize,
    slot: Slot,
}

impl Pool {
    fn new() -> Self {
        let cores = window().navigator().hardware_concurrency() as usize;
        let lanes = (0..cores.saturating_sub(1).clamp(2, MOST_WORKERS))
            .map(|_| Lane::default())
            .collect();
        EventListener::new(&document(), "visibilitychange", |_| dispatch()).forget();
        Self {
            lanes,
            slots_opened: 0,
            on_failure: Callback::noop(),
        }
    }
}

impl Seat {
    pub fn new(urgency: Urgency) -> Self {
        POOL.with_borrow_mut(|pool| {
            pool.slots_opened += 1;
            let shared_lane = 1 + pool.slots_opened as usize % (pool.lanes.len() - 1);
            Self {
                lane: if urgency.is_exact() { 0 } else { shared_lane },
                slot: pool.slots_opened,
            }
        })
    }

    pub fn order(&self, subscription: Option<Subscription>) {
        POOL.with_borrow_mut(|pool| pool.lanes[self.lane].outbox.insert(self.slot, subscription));
        // Later, so that all the orders of one render go in one turn.
        spawn_local(async { dispatch() });
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.order(None);
    }
}

impl Lane {
    fn dispatch(&mut self, index: usize) {
        // A new order earns a worker that was given up another try.
        if self.thread.is_none() && self.outbox.values().any(Option::is_some) {
            self.respawn(index);
        }
        let wanted = !self.outbox.is_empty() || (self.has_work && !document().hidden());
        let Some(thread) = self
            .thread
            .as_mut()
            .filter(|thread| wanted && thread.is_free())
        else {
            return;
        };
        let files = js_sys::Map::new();
        for (&slot, subscription) in &self.outbox {
            if let Some(Subscription {
                file: Some(file), ..
            }) = subscription
            {
                files.set(&slot.into(), &file.blob);
            }
        }
        let turn = take(&mut self.outbox)
            .into_iter()
            .map(|(slot, subscription)| {
                self.accepted.remove(&slot);
                let order = subscription.as_ref().map_or(Order::Forget, |subscription| {
                    Order::clone(&subscription.order)
                });
                self.accepted
                    .extend(subscription.map(|subscription| (slot, subscription)));
                (slot, order)
            });
        thread.post(&turn.collect(), &files);
    }

    fn respawn(&mut self, index: usize) {
        for (slot, subscription) in take(&mut self.accepted) {
            self.outbox.entry(slot).or_insert(Some(subscription));
        }
        let on_news = Callback::from(move |news| receive(index, news));
        self.thread = Thread::spawn(on_news).ok();
        if self.thread.is_none() {
            self.give_up("this browser would not start it");
        }
    }

    fn give_up(&mut self, cause: &'static str) {
        self.thread = None;
        self.failure = Some(cause);
        for (slot, subscription) in take(&mut self.outbox) {
            self.accepted.remove(&slot);
            self.accepted
                .extend(subscription.map(|subscription| (slot, subscription)));
        }
    }

    /// Blames the deaths on the file that the worker had, and says whether it had one.
    fn drop_deadly_file(&mut self) -> bool {
        let mut orders = self.accepted.iter();
        let Some((slot, file)) = orders.find_map(|(&slot, it)| Some((slot, it.file.clone()?)))
        else {
            return false;
        };
        self.accepted.remove(&slot);
        self.deaths = 0;
        if !self.outbox.contains_key(&slot) {
            // Later, when the pool is free to take the next order.
            spawn_local(async move { file.on_deadly.emit(()) });
        }
        true
    }

    /// Returns the reports to hand out.
    fn receive(&mut self, index: usize, news: News) -> Vec<(Callback<Report>, Report)> {
        match news {
            News::Replied(reply) => {
                self.thread.iter_mut().for_each(Thread::mark_free);
                self.has_work = reply.has_work;
                if !reply.reports.is_empty() {
                    self.failure = None;
                    self.deaths = if reply.has_work { self.deaths } else { 0 };
                }
                let addressed = |report: Report| {
                    Some((self.accepted.get(&report.slot)?.on_report.clone(), report))
                };
                return reply.reports.into_iter().filter_map(addressed).collect();
            }
            News::Failed(cause) => {
                self.deaths += 1;
                match self.deaths < MOST_DEATHS || self.drop_deadly_file() {
                    true => self.respawn(index),
                    false => self.give_up(cause),
                }
            }
        }
        Vec::new()
    }
}

fn dispatch() {
    let (on_failure, failure) = POOL.with_borrow_mut(|pool| {
        pool.lanes
            .iter_mut()
            .enumerate()
            .for_each(|(index, lane)| lane.dispatch(index));
        (
            pool.on_failure.clone(),
            pool.lanes.iter().find_map(|lane| lane.failure),
        )
    });
    on_failure.emit(failure);
}

fn receive(index: usize, news: News) {
    let reports = POOL.with_borrow_mut(|pool| pool.lanes[index].receive(index, news));
    // The worker gets its next turn before the page draws this one.
    dispatch();
    for (on_report, report) in reports {
        on_report.emit(report);
    }
}

/// `on_failure` hears why the workers cannot run, or `None` while they can.
pub fn report_failures_to(on_failure: Callback<Option<&'static str>>) {
    POOL.with_borrow_mut(|pool| pool.on_failure = on_failure);
}
