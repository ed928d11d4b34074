//! Hands each slot's newest request to a worker, and replaces workers that die.
//!
//! Worker 0 does exact work only, so that simulation never holds up a slider. A slot stays with its
//! worker, which may keep work from one request for the next.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::Callback;

use super::thread::{Thread, WorkerEvent};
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

impl Subscription {
    pub fn pause() -> Self {
        Self {
            order: Rc::new(Order::Pause),
            file: None,
            on_report: Callback::noop(),
        }
    }
}

/// A file that goes with an order, to each worker that gets the order.
#[derive(Clone)]
pub struct Attachment {
    pub blob: Blob,
    /// Hears that the order is dropped, because worker after worker has died with this file.
    pub on_deadly: Callback<()>,
}

/// What one slot wants of its worker.
#[derive(Default)]
struct Assignment {
    /// `None` forgets the slot.
    newest: Option<Subscription>,
    /// The worker has yet to see `newest`.
    is_due: bool,
    /// The order that the worker is following, and so the one that its reports answer.
    accepted: Option<Subscription>,
}

/// A place in the pool, which outlives the threads that die in it.
#[derive(Default)]
struct Worker {
    thread: Option<Thread>,
    assignments: BTreeMap<Slot, Assignment>,
    has_work: bool,
    deaths: u32,
    failure: Option<&'static str>,
}

struct Pool {
    workers: Vec<Worker>,
    slots_opened: Slot,
    on_failure: Callback<Option<&'static str>>,
}

/// A slot and the worker that serves it.
pub struct WorkerHandle {
    worker: usize,
    slot: Slot,
}

impl Pool {
    fn new() -> Self {
        let cores = window().navigator().hardware_concurrency() as usize;
        let workers = (0..cores.saturating_sub(1).clamp(2, MOST_WORKERS))
            .map(|_| Worker::default())
            .collect();
        EventListener::new(&document(), "visibilitychange", |_| dispatch()).forget();
        Self {
            workers,
            slots_opened: 0,
            on_failure: Callback::noop(),
        }
    }
}

impl WorkerHandle {
    pub fn new(urgency: Urgency) -> Self {
        POOL.with_borrow_mut(|pool| {
            pool.slots_opened += 1;
            let shared_worker = 1 + pool.slots_opened as usize % (pool.workers.len() - 1);
            Self {
                worker: if urgency.is_exact() { 0 } else { shared_worker },
                slot: pool.slots_opened,
            }
        })
    }

    pub fn order(&self, subscription: Option<Subscription>) {
        POOL.with_borrow_mut(|pool| pool.workers[self.worker].order(self.slot, subscription));
        // Later, so that all the orders of one render go in one turn.
        spawn_local(async { dispatch() });
    }
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.order(None);
    }
}

impl Worker {
    fn order(&mut self, slot: Slot, subscription: Option<Subscription>) {
        let assignment = self.assignments.entry(slot).or_default();
        (assignment.newest, assignment.is_due) = (subscription, true);
    }

    fn dispatch(&mut self, index: usize) {
        // A new order earns a worker that was given up another try.
        let is_new = |assignment: &Assignment| assignment.is_due && assignment.newest.is_some();
        if self.thread.is_none() && self.assignments.values().any(is_new) {
            self.respawn(index);
        }
        let wanted = self
            .assignments
            .values()
            .any(|assignment| assignment.is_due)
            || (self.has_work && !document().hidden());
        let Some(thread) = self
            .thread
            .as_mut()
            .filter(|thread| wanted && thread.is_free())
        else {
            return;
        };
        let (mut turn, files) = (Vec::new(), js_sys::Map::new());
        for (&slot, assignment) in self
            .assignments
            .iter_mut()
            .filter(|(_, assignment)| assignment.is_due)
        {
            let newest = assignment.newest.as_ref();
            turn.push((
                slot,
                newest.map_or(Rc::new(Order::Forget), |it| it.order.clone()),
            ));
            if let Some(file) = newest.and_then(|it| it.file.as_ref()) {
                files.set(&slot.into(), &file.blob);
            }
            (assignment.accepted, assignment.is_due) = (newest.cloned(), false);
        }
        self.assignments
            .retain(|_, assignment| assignment.newest.is_some());
        thread.post(&turn, &files);
    }

    fn respawn(&mut self, index: usize) {
        self.start_afresh(true);
        let on_event = Callback::from(move |worker_event| receive(index, worker_event));
        self.thread = Thread::spawn(on_event).ok();
        if self.thread.is_none() {
            self.give_up("this browser would not start it");
        }
    }

    fn give_up(&mut self, cause: &'static str) {
        self.thread = None;
        self.failure = Some(cause);
        self.start_afresh(false);
    }

    /// The worker is gone, with all that it had accepted.
    fn start_afresh(&mut self, is_due: bool) {
        self.assignments
            .retain(|_, assignment| assignment.newest.is_some());
        for assignment in self.assignments.values_mut() {
            (assignment.accepted, assignment.is_due) = (None, is_due);
        }
    }

    /// Blames the deaths on the file that the worker had, and says whether it had one.
    fn drop_deadly_file(&mut self) -> bool {
        let mut assignments = self.assignments.values_mut();
        let Some((file, assignment)) =
            assignments.find_map(|it| Some((it.accepted.as_ref()?.file.clone()?, it)))
        else {
            return false;
        };
        self.deaths = 0;
        if !assignment.is_due {
            assignment.newest = None;
            // Later, when the pool is free to take the next order.
            spawn_local(async move { file.on_deadly.emit(()) });
        }
        true
    }

    /// Returns the reports to hand out.
    fn receive(
        &mut self,
        index: usize,
        worker_event: WorkerEvent,
    ) -> Vec<(Callback<Report>, Report)> {
        match worker_event {
            WorkerEvent::Replied(reply) => {
                self.thread.iter_mut().for_each(Thread::mark_free);
                self.has_work = reply.has_work;
                if !reply.reports.is_empty() {
                    self.failure = None;
                    self.deaths = if reply.has_work { self.deaths } else { 0 };
                }
                let addressed = |report: Report| {
                    let assignment = self.assignments.get(&report.slot)?;
                    Some((assignment.accepted.as_ref()?.on_report.clone(), report))
                };
                return reply.reports.into_iter().filter_map(addressed).collect();
            }
            WorkerEvent::Failed(cause) => {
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
        pool.workers
            .iter_mut()
            .enumerate()
            .for_each(|(index, worker)| worker.dispatch(index));
        (
            pool.on_failure.clone(),
            pool.workers.iter().find_map(|worker| worker.failure),
        )
    });
    on_failure.emit(failure);
}

fn receive(index: usize, worker_event: WorkerEvent) {
    let reports = POOL.with_borrow_mut(|pool| pool.workers[index].receive(index, worker_event));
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
