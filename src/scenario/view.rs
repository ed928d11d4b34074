//! Choices of what the page shows.

/// One of a fixed list of choices, with a name for links and a name for people.
pub trait Named: Copy + PartialEq + 'static {
    /// Each choice, its key and its label.
    const ALL: &'static [(Self, &'static str, &'static str)];

    fn key(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|entry| entry.0 == self)
            .map_or("", |entry| entry.1)
    }

    fn label(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|entry| entry.0 == self)
            .map_or("", |entry| entry.2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Explore,
    Minimax,
    Lecture,
    Data,
}

impl Named for View {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Explore, "explore", "Explore"),
        (Self::Minimax, "gap", "Two against three"),
        (Self::Lecture, "lecture", "Lecture"),
        (Self::Data, "data", "Your data"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// n × risk, on which a rate of log n / n is a rising line.
    Scaled,
    /// Plain risk on log-log axes.
    Plain,
}

impl Named for Axes {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Scaled, "scaled", "n × risk"),
        (Self::Plain, "plain", "risk"),
    ];
}
