//! One simulated path of contexts, which can be read at any place in bounded memory.
//!
//! Position p is the context after p transitions. The path is cut into chunks. The first ones are
//! kept, and later ones are drawn again from a bookmark when they are needed.

use std::ops::Range;

use super::places::places_backwards;
use crate::chain::Chain;
use crate::chain::sampler::{Cursor, Generator, StepTable};

const KEPT_STEPS: usize = 16 << 20;
/// Short chunks make look-ups cheap, and long ones make the index small.
const CHUNKS_PER_WINDOW: u32 = 32;
const CHUNK_STEPS: Range<u32> = 128..1 << 15;
/// Building a word of a table costs about as much as this many steps.
pub(super) const STEPS_PER_WORD_BUILT: usize = 32;
/// A look-up in a table takes about as long as reading this many steps.
const WORK_PER_LOOKUP: usize = 3;

/// A step from one context to another.
pub(super) type Move = (u8, u8);

/// How a path has used one move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Takes {
    pub count: u32,
    /// The transitions up to and including the first take; 0 if there is none.
    pub first: u32,
}

/// How a path begins.
pub(super) struct Departure {
    pub context: u8,
    /// The chain to follow instead of the true one.
    pub detour: Option<Chain>,
    /// The move that ends the detour.
    pub aim: Option<Move>,
}

#[derive(Clone, Debug)]
struct Bookmark {
    context: u8,
    cursor: Cursor,
    is_on_detour: bool,
}

#[derive(Clone, Debug)]
struct Tables {
    plain: StepTable,
    detour: Option<StepTable>,
    aim: Option<Move>,
}

impl Tables {
    /// Writes the bookmark's context and then `steps` more, and moves the bookmark on.
    fn draw(&self, bookmark: &mut Bookmark, steps: usize, out: &mut Vec<u8>) {
        out.resize(steps + 1, 0);
        out[0] = bookmark.context;
        let mut done = 0;
        if let Some(table) = self.detour.as_ref().filter(|_| bookmark.is_on_detour) {
            bookmark.cursor.fill(table, &mut out[1..]);
            let take = |(from, to): Move| out.windows(2).position(|pair| pair == [from, to]);
            let hit = self.aim.and_then(take);
            done = hit.map_or(steps, |place| place + 1);
            if hit.is_some() {
                bookmark.cursor.restart_at(out[done]);
                bookmark.is_on_detour = false;
            }
        }
        bookmark.cursor.fill(&self.plain, &mut out[done + 1..]);
        bookmark.context = out[steps];
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tape {
    contexts: usize,
    chunk_steps: u32,
    word_limit: usize,
    tables: Tables,
    steps: u32,
    /// At the start of each chunk drawn, and at the end of the last.
    bookmarks: Vec<Bookmark>,
    /// For each bookmark, the visits to each context before it.
    visits: Vec<u32>,
    /// The kept chunks, then one buffer that the others share.
    buffers: Vec<Vec<u8>>,
    in_shared_buffer: usize,
    /// By origin and destination. Empty when nobody asks.
    takes: Vec<Takes>,
    work: u64,
}

impl Tape {
    pub fn new(chain: &Chain, window_steps: u32, notes_takes: bool) -> Self {
        let contexts = chain.contexts();
        let chunk_steps = window_steps / CHUNKS_PER_WINDOW;
        Self {
            contexts,
            chunk_steps: chunk_steps.clamp(CHUNK_STEPS.start, CHUNK_STEPS.end),
            word_limit: window_steps as usize / (contexts * STEPS_PER_WORD_BUILT),
            tables: Tables {
                plain: StepTable::new(chain),
                detour: None,
                aim: None,
            },
            steps: 0,
            bookmarks: Vec::new(),
            visits: Vec::new(),
            buffers: Vec::new(),
            in_shared_buffer: 0,
            takes: vec![Takes::default(); usize::from(notes_takes) * contexts * contexts],
            work: 0,
        }
    }

    /// Forgets the path, and begins one of `steps` transitions.
    pub fn begin(&mut self, departure: Departure, steps: u32, generator: Generator) {
        let table = |chain| StepTable::with_word_limit(&chain, self.word_limit);
        self.tables.detour = departure.detour.map(table);
        self.tables.aim = departure.aim;
        self.steps = steps;
        self.bookmarks.clear();
        self.bookmarks.push(Bookmark {
            context: departure.context,
            cursor: Cursor::new(departure.context, generator),
            is_on_detour: true,
        });
        self.visits.clear();
        self.visits.resize(self.contexts, 0);
        self.takes.fill(Takes::default());
    }

    /// The work of all drawing so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn chunk_steps(&self) -> u32 {
        self.chunk_steps
    }

    pub fn is_complete(&self) -> bool {
        self.span(self.bookmarks.len() - 1).is_empty()
    }

    /// The number of transitions, and the last context.
    pub fn end(&self) -> (u32, u8) {
        (self.steps, self.bookmarks[self.bookmarks.len() - 1].context)
    }

    pub fn takes(&self, (from, to): Move) -> Takes {
        self.takes[usize::from(from) * self.contexts + usize::from(to)]
    }

    /// Draws the next chunk.
    pub fn extend(&mut self) {
        let chunk = self.bookmarks.len() - 1;
        let bookmark = self.draw(chunk);
        self.bookmarks.push(bookmark);
        let span = self.span(chunk);
        let path = &self.buffers[self.buffer_of(chunk)];
        self.visits.extend_from_within(chunk * self.contexts..);
        let visits = &mut self.visits[(chunk + 1) * self.contexts..];
        count_visits(&path[..span.len()], visits);
        if !self.takes.is_empty() {
            for (pair, time) in path.windows(2).zip(span.start + 1..) {
                let cell = usize::from(pair[0]) * self.contexts + usize::from(pair[1]);
                let takes = &mut self.takes[cell];
                takes.count += 1;
                if takes.first == 0 {
                    takes.first = time;
                }
            }
        }
        self.work += span.len() as u64;
    }

    /// The last of these positions that lie in one chunk, and the position after them.
    pub fn last_stretch(&mut self, Range { start, end }: Range<u32>) -> &[u8] {
        let chunk = self.chunk_of(end - 1);
        let first = self.span(chunk).start;
        &self.read(chunk)[start.saturating_sub(first) as usize..=(end - first) as usize]
    }

    pub fn context_at(&mut self, position: u32) -> u8 {
        let offset = position % self.chunk_steps;
        self.read(self.chunk_of(position))[offset as usize]
    }

    /// The visits to each context at positions below `position`.
    pub fn visits_before(&mut self, position: u32) -> Vec<u32> {
        let chunk = self.chunk_of(position);
        let mut visits = self.visits[chunk * self.contexts..][..self.contexts].to_vec();
        let offset = (position % self.chunk_steps) as usize;
        if offset > 0 {
            count_visits(&self.read(chunk)[..offset], &mut visits);
        }
        visits
    }

    /// The position of the visit to `context` that has `earlier` visits before it.
    pub fn position_of_visit(&mut self, context: u8, earlier: u32) -> u32 {
        let mut before = self.visits[usize::from(context)..]
            .iter()
            .step_by(self.contexts);
        let (chunks, &through) = (before.by_ref().enumerate())
            .find(|&(_, &visits)| visits > earlier)
            .expect("the visit is on the tape");
        let span = self.span(chunks - 1);
        let path = &self.read(chunks - 1)[..span.len()];
        let place = places_backwards(path, context).nth((through - earlier - 1) as usize);
        span.start + place.expect("the visit is in this chunk") as u32
    }

    fn chunk_of(&self, position: u32) -> usize {
        (position / self.chunk_steps) as usize
    }

    /// The positions that the chunk's transitions leave.
    fn span(&self, chunk: usize) -> Range<u32> {
        let start = chunk as u32 * self.chunk_steps;
        start..self.steps.min(start + self.chunk_steps)
    }

    fn shared_buffer(&self) -> usize {
        KEPT_STEPS / self.chunk_steps as usize
    }

    fn buffer_of(&self, chunk: usize) -> usize {
        chunk.min(self.shared_buffer())
    }

    fn read(&mut self, chunk: usize) -> &[u8] {
        if chunk >= self.shared_buffer() && chunk != self.in_shared_buffer {
            self.draw(chunk);
        }
        &self.buffers[self.buffer_of(chunk)]
    }

    /// Fills the chunk's buffer, and returns the bookmark at its end.
    fn draw(&mut self, chunk: usize) -> Bookmark {
        let (buffer, steps) = (self.buffer_of(chunk), self.span(chunk).len());
        if buffer == self.buffers.len() {
            self.buffers.push(Vec::new());
        }
        let mut bookmark = self.bookmarks[chunk].clone();
        self.tables
            .draw(&mut bookmark, steps, &mut self.buffers[buffer]);
        self.in_shared_buffer = chunk;
        self.work += (WORK_PER_LOOKUP * steps / self.tables.plain.steps_per_word()) as u64;
        bookmark
    }
}

/// Adds the visits in `path` to `visits`.
fn count_visits(path: &[u8], visits: &mut [u32]) {
    /// Up to here, a pass of vector comparisons for each context beats a counter for each step.
    const FEW_CONTEXTS: usize = 12;
    /// Few enough for a byte to count.
    const BLOCK: usize = 224;
    if visits.len() > FEW_CONTEXTS {
        for &context in path {
            visits[usize::from(context)] += 1;
        }
        return;
    }
    for (context, visits) in (0..).zip(visits) {
        let count = |block: &[u8]| block.iter().map(|&c| u8::from(c == context)).sum::<u8>();
        *visits += path.chunks(BLOCK).map(count).map(u32::from).sum::<u32>();
    }
}
