//! The whole session, for the few components that need more than its scenario.

use std::rc::Rc;

use yew::prelude::*;

use crate::session::{Action, Session};

#[derive(Clone)]
pub struct SessionHandle {
    pub session: Rc<Session>,
    pub dispatch: Callback<Action>,
}

impl PartialEq for SessionHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.session, &other.session)
    }
}

#[hook]
pub fn use_session() -> SessionHandle {
    use_context().expect("the shell provides the session")
}
