//! A deck's prose as elements of the page.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::deck::Node;

pub fn prose(nodes: &[Node]) -> Html {
    let mut shown = Vec::new();
    let mut nodes = nodes.iter().peekable();
    while let Some(current) = nodes.next() {
        match (current, nodes.peek()) {
            // A browser would break the line between a formula and its full stop.
            (Node::Formula(_), Some(Node::Text(text))) if !text.starts_with(' ') => {
                let (joined, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
                shown.push(html! { <><span class="unbroken">{ node(current) }{ joined }</span>{ rest }</> });
                nodes.next();
            }
            _ => shown.push(node(current)),
        }
    }
    shown.into_iter().collect()
}

fn node(node: &Node) -> Html {
    match node {
        Node::Text(text) => text.as_str().into(),
        Node::Formula(mathml) => Html::from_html_unchecked(mathml.clone().into()),
        Node::Element {
            tag,
            attribute,
            children,
        } => {
            let mut element = VTag::new(*tag);
            if let Some((name, value)) = attribute {
                element.add_attribute(name, value.clone());
            }
            if *tag == "a" {
                element.add_attribute("target", "_blank");
                element.add_attribute("rel", "noreferrer");
            }
            element.add_child(prose(children));
            element.into()
        }
    }
}
