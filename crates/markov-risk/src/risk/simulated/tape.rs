//! One simulated path of contexts, which can be read at any place in bounded memory.
//!
//! Position p is the context after p transitions. The path is cut into chunks. The first ones are
//! kept, and later ones are drawn again from a bookmark when they are needed. A *long* tape keeps
//! each chunk's counts of moves instead, and writes out only the chunks that are asked for.

use std::ops::Range;

use super::moves::{Move, Moves};
use crate::chain::Chain;
use crate::chain::sampler::{Generator, StepTable, count_visits, place_of_visit};

const KEPT_STEPS: u32 = 16 << 20;
/// Short chunks make look-ups cheap, and long ones make the index small.
const CHUNKS_PER_WINDOW: u32 = 32;
const CHUNK_STEPS: Range<u32> = 128..1 << 15;
/// From here on, most chunks of a window can be skimmed.
const LONG_WINDOW_STEPS: u32 = 128 * CHUNK_STEPS.end;
/// A long tape's counts then take about 10 MB at n = 10⁸.
const MAX_CONTEXTS_IF_LONG: usize = 16;
/// Building a word of a table costs about as much as this many steps.
pub(super) const STEPS_PER_WORD_BUILT: usize = 32;
/// A look-up in a table takes about as long as reading this many steps.
const WORK_PER_LOOKUP: usize = 3;

/// How a path begins.
pub(super) struct PathStart {
    pub context: u8,
    /// The chain to follow instead of the true one.
    pub detour: Option<Chain>,
    /// The move that ends the detour.
    pub aim: Option<Move>,
    /// Whether [`Tape::moves`] will be asked for.
    pub needs_moves: bool,
}

/// All that is needed to draw a chunk again.
#[derive(Clone, Debug)]
struct Bookmark {
    context: u8,
    generator: Generator,
    is_on_detour: bool,
}

#[derive(Clone, Debug)]
struct StepTables {
    plain: StepTable,
    detour: Option<StepTable>,
    aim: Option<Move>,
}

impl StepTables {
    fn at(&self, bookmark: &Bookmark) -> &StepTable {
        let detour = self.detour.as_ref().filter(|_| bookmark.is_on_detour);
        detour.unwrap_or(&self.plain)
    }

    /// Fills `out` with the bookmark's context and those after it, and moves the bookmark on.
    fn draw(&self, bookmark: &mut Bookmark, out: &mut [u8]) {
        out[0] = bookmark.context;
        (self.at(bookmark)).fill(out[0], &mut bookmark.generator, &mut out[1..]);
        if let Some(aim) = self.aim.filter(|_| bookmark.is_on_detour)
            && let Some(hit) = (1..out.len()).find(|&step| (out[step - 1], out[step]) == aim)
        {
            bookmark.is_on_detour = false;
            (self.plain).fill(aim.1, &mut bookmark.generator, &mut out[hit + 1..]);
        }
        bookmark.context = out[out.len() - 1];
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tape {
    contexts: usize,
    chunk_steps: u32,
    is_long: bool,
    relative_reading_cost: f64,
    word_limit: usize,
    tables: StepTables,
    steps: u32,
    /// At the start of each chunk drawn, and at the end of the last.
    bookmarks: Vec<Bookmark>,
    /// For each bookmark, the visits to each context before it.
    visits: Vec<u32>,
    /// For each bookmark of a long tape, the counts of all moves before it.
    earlier_moves: Vec<u32>,
    moves: Moves,
    kept_chunks: usize,
    /// The kept chunks, then one buffer that the others share.
    buffers: Vec<Vec<u8>>,
    in_shared_buffer: Option<usize>,
    work: u64,
}

impl Tape {
    pub fn new(chain: &Chain, window_steps: u32) -> Self {
        let contexts = chain.contexts();
        let chunk_steps =
            (window_steps / CHUNKS_PER_WINDOW).clamp(CHUNK_STEPS.start, CHUNK_STEPS.end);
        let is_long = window_steps >= LONG_WINDOW_STEPS && contexts <= MAX_CONTEXTS_IF_LONG;
        Self {
            contexts,
            chunk_steps,
            is_long,
            relative_reading_cost: match is_long {
                true => f64::from(LONG_WINDOW_STEPS) / f64::from(window_steps),
                false => 1.0,
            },
            word_limit: window_steps as usize / (contexts * STEPS_PER_WORD_BUILT),
            tables: StepTables {
                plain: StepTable::new(chain),
                detour: None,
                aim: None,
            },
            steps: 0,
            bookmarks: Vec::new(),
            visits: Vec::new(),
            earlier_moves: Vec::new(),
            moves: Moves::default(),
            kept_chunks: if is_long { 0 } else { KEPT_STEPS / chunk_steps } as usize,
            buffers: Vec::new(),
            in_shared_buffer: None,
            work: 0,
        }
    }

    /// Forgets the path, and begins one of `steps` transitions.
    pub fn begin(&mut self, start: PathStart, steps: u32, generator: Generator) {
        let table = |chain| StepTable::with_word_limit(&chain, self.word_limit);
        self.tables.detour = start.detour.map(table);
        self.tables.aim = start.aim;
        self.steps = steps;
        self.bookmarks.clear();
        self.bookmarks.push(Bookmark {
            context: start.context,
            generator,
            is_on_detour: true,
        });
        self.visits.clear();
        self.visits.resize(self.contexts, 0);
        self.moves = match start.needs_moves || self.is_long {
            true => Moves::new(self.contexts),
            false => Moves::default(),
        };
        self.earlier_moves.clear();
        self.keep_moves();
        self.in_shared_buffer = None;
    }

    /// The work of all drawing so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn chunk_steps(&self) -> u32 {
        self.chunk_steps
    }

    /// What a window costs beside the drawing of its path, relative to a tape that is not long.
    pub fn relative_reading_cost(&self) -> f64 {
        self.relative_reading_cost
    }

    pub fn is_complete(&self) -> bool {
        self.span(self.bookmarks.len() - 1).is_empty()
    }

    /// The number of transitions, and the last context.
    pub fn end(&self) -> (u32, u8) {
        (self.steps, self.bookmarks[self.bookmarks.len() - 1].context)
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Draws the next chunk.
    pub fn extend(&mut self) {
        let chunk = self.bookmarks.len() - 1;
        let end = (self.count_chunk(chunk)).unwrap_or_else(|| self.write_chunk(chunk));
        self.bookmarks.push(end);
        self.keep_moves();
    }

    /// Adds a chunk to a long tape by its counts alone, unless it makes a new move. The move that
    /// ends a detour is one.
    fn count_chunk(&mut self, chunk: usize) -> Option<Bookmark> {
        let mut end = self.is_long.then(|| self.bookmarks[chunk].clone())?;
        self.spend_on_drawing(chunk);
        let (table, steps) = (self.tables.at(&end), self.span(chunk).len());
        end.context = (self.moves).note_unwritten(table, end.context, &mut end.generator, steps)?;
        for row in self.moves.counts().chunks(self.contexts) {
            self.visits.push(row.iter().sum());
        }
        Some(end)
    }

    fn write_chunk(&mut self, chunk: usize) -> Bookmark {
        let (end, span) = (self.draw(chunk), self.span(chunk));
        let path = &self.buffers[chunk.min(self.kept_chunks)];
        self.visits.extend_from_within(chunk * self.contexts..);
        let visits = &mut self.visits[(chunk + 1) * self.contexts..];
        count_visits(&path[..span.len()], visits);
        if !self.moves.counts().is_empty() {
            self.moves.note(path, span.start);
        }
        self.work += span.len() as u64;
        end
    }

    fn keep_moves(&mut self) {
        if self.is_long {
            self.earlier_moves.extend_from_slice(self.moves.counts());
        }
    }

    /// The last of these positions that lie in one chunk.
    pub fn last_stretch(&self, Range { start, end }: Range<u32>) -> Range<u32> {
        start.max(self.span(self.chunk_of(end - 1)).start)..end
    }

    /// The contexts of a stretch within one chunk, and the one after them.
    pub fn contexts_in(&mut self, stretch: Range<u32>) -> &[u8] {
        let offset = (stretch.start % self.chunk_steps) as usize;
        &self.read(self.chunk_of(stretch.start))[offset..offset + stretch.len() + 1]
    }

    pub fn context_at(&mut self, position: u32) -> u8 {
        self.contexts_in(position..position)[0]
    }

    /// The moves from `context` to each of `successors` in a stretch within one chunk, if they are
    /// known without reading it.
    pub fn moves_in(
        &self,
        stretch: Range<u32>,
        context: usize,
        successors: Range<usize>,
    ) -> Option<Vec<u32>> {
        let chunk = self.chunk_of(stretch.start);
        if self.visits_until(chunk, context) == self.visits_until(chunk + 1, context) {
            return Some(vec![0; successors.len()]);
        }
        let before = |chunk: usize, to: usize| {
            self.earlier_moves[(chunk * self.contexts + context) * self.contexts + to]
        };
        let inside = |to| before(chunk + 1, to) - before(chunk, to);
        (self.is_long && stretch == self.span(chunk)).then(|| successors.map(inside).collect())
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
        let until = |chunk| self.visits_until(chunk, context.into());
        let chunk = (0..).find(|chunk| until(chunk + 1) > earlier);
        let chunk = chunk.expect("the visit is on the tape");
        let (span, in_chunk) = (self.span(chunk), earlier - until(chunk));
        span.start + place_of_visit(&self.read(chunk)[..span.len()], context, in_chunk) as u32
    }

    /// The visits to `context` before the start of `chunk`.
    fn visits_until(&self, chunk: usize, context: usize) -> u32 {
        self.visits[chunk * self.contexts + context]
    }

    fn chunk_of(&self, position: u32) -> usize {
        (position / self.chunk_steps) as usize
    }

    /// The positions that the chunk's transitions leave.
    fn span(&self, chunk: usize) -> Range<u32> {
        let start = chunk as u32 * self.chunk_steps;
        start..self.steps.min(start + self.chunk_steps)
    }

    fn read(&mut self, chunk: usize) -> &[u8] {
        if chunk >= self.kept_chunks && self.in_shared_buffer != Some(chunk) {
            self.draw(chunk);
        }
        &self.buffers[chunk.min(self.kept_chunks)]
    }

    /// Fills the chunk's buffer, and returns the bookmark at its end.
    fn draw(&mut self, chunk: usize) -> Bookmark {
        let (buffer, steps) = (chunk.min(self.kept_chunks), self.span(chunk).len());
        if buffer == self.buffers.len() {
            self.buffers.push(Vec::new());
        }
        self.buffers[buffer].resize(steps + 1, 0);
        let mut bookmark = self.bookmarks[chunk].clone();
        self.tables.draw(&mut bookmark, &mut self.buffers[buffer]);
        self.in_shared_buffer = Some(chunk);
        self.spend_on_drawing(chunk);
        bookmark
    }

    fn spend_on_drawing(&mut self, chunk: usize) {
        let lookups = self.span(chunk).len() / self.tables.plain.steps_per_word();
        self.work += (WORK_PER_LOOKUP * lookups) as u64;
    }
}
