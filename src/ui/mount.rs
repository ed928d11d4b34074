//! Yew compiles a whole life cycle again for each type of component. One that has only a place or
//! two on the page shares a single copy: it is put there with [`mount`], and not as a tag.

use std::any::Any;
use std::rc::Rc;

use yew::functional::{FunctionProvider, Hook, HookContext};
use yew::prelude::*;

/// As `<Component />`.
pub fn mount<Component: FunctionProvider<Properties = ()>>() -> Html {
    mount_with::<Component>(())
}

/// As `<Component ..props />`.
pub fn mount_with<Component>(props: Component::Properties) -> Html
where
    Component: FunctionProvider<Properties: 'static>,
{
    let run = |context: &mut HookContext, props: &dyn Any| Component::run(context, typed(props));
    mount_erased(Rc::new(props), are_equal::<Component::Properties>, run)
}

fn typed<Props: 'static>(props: &dyn Any) -> &Props {
    props.downcast_ref().expect("a component has its own props")
}

fn are_equal<Props: PartialEq + 'static>(a: &dyn Any, b: &dyn Any) -> bool {
    a.downcast_ref::<Props>() == b.downcast_ref()
}

type AreEqual = fn(&dyn Any, &dyn Any) -> bool;
type Run = fn(&mut HookContext, &dyn Any) -> HtmlResult;

fn mount_erased(props: Rc<dyn Any>, are_equal: AreEqual, run: Run) -> Html {
    // The key gives another component in the same place a fresh state. The fragment keeps it from
    // clashing with a sibling's.
    html! { <><Mounted key={run as usize} {props} {are_equal} {run} /></> }
}

#[derive(Properties)]
struct Erased {
    props: Rc<dyn Any>,
    are_equal: AreEqual,
    run: Run,
}

impl PartialEq for Erased {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.run, other.run) && (self.are_equal)(&*self.props, &*other.props)
    }
}

impl Hook for &Erased {
    type Output = HtmlResult;

    fn run(self, context: &mut HookContext) -> HtmlResult {
        (self.run)(context, &*self.props)
    }
}

/// Yew knows a hook by its name.
fn use_erased(erased: &Erased) -> impl Hook<Output = HtmlResult> {
    erased
}

#[component]
fn Mounted(erased: &Erased) -> HtmlResult {
    use_erased(erased)
}
