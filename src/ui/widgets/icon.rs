//! Small line icons, on a grid of 16.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Arrow,
    Close,
    Minus,
    More,
    Next,
    Pause,
    Play,
    Plus,
    Previous,
    Range,
    Redo,
    Theme,
    Undo,
}

impl Icon {
    fn outline(self) -> &'static str {
        match self {
            Self::Arrow => "M4.5 11.5l7-7M6 4.5h5.5V10",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Minus => "M3.5 8h9",
            Self::More => "M3 7.5a.5.5 0 1 0 .01 0M8 7.5a.5.5 0 1 0 .01 0M13 7.5a.5.5 0 1 0 .01 0",
            Self::Next => "M6 3l5 5-5 5",
            Self::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Self::Play => "M5 3v10l8-5z",
            Self::Plus => "M8 3.5v9M3.5 8h9",
            Self::Previous => "M10 3L5 8l5 5",
            Self::Range => "M3 5v6M13 5v6M3 8h10",
            Self::Redo => "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
            Self::Theme => "M8 2a6 6 0 1 0 .01 0M8 2v12M9.4 2.4v11.2M10.8 3v10M12.2 4v8",
            Self::Undo => "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
        }
    }

    pub fn view(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.outline()} /></svg> }
    }
}
