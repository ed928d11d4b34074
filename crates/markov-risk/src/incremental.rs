//! Long computations, done a piece at a time.

/// A computation that can be stopped between short pieces of work, to show its best result so far
/// or to give way to a newer request.
pub trait Incremental {
    /// Does a few milliseconds of work, if any remains.
    fn advance(&mut self);

    fn is_done(&self) -> bool;

    /// Does all the work that remains.
    fn run_to_end(&mut self) {
        while !self.is_done() {
            self.advance();
        }
    }
}

/// `None` has no work to do.
impl<Work: Incremental> Incremental for Option<Work> {
    fn advance(&mut self) {
        if let Some(work) = self {
            work.advance();
        }
    }

    fn is_done(&self) -> bool {
        self.as_ref().is_none_or(Work::is_done)
    }
}
