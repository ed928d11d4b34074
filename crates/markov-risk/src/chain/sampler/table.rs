//! Walker's alias method on words of several steps, with 16 random bits a look-up.
//!
//! Each word gets a whole number of tickets, rounded down. The tickets left over go to a second,
//! 53-bit draw among the parts that were rounded off. The distribution is therefore exact to about
//! 10⁻¹⁸ a word, and a probability of 10⁻¹⁵ is honoured.

use rand::Rng;

use super::categorical::{Categorical, Generator};
use crate::chain::Chain;
use crate::chain::structure::steps_from;

/// A word's number and the second draw's mark must fit one byte.
const MAX_WORDS: usize = 255;
const SECOND_DRAW: u8 = u8::MAX;
const TICKETS_PER_SLOT: u32 = 256;
/// Rounds tickets down by more than a row's sum can be off, so that some are always left over.
const ROUNDING_MARGIN: f64 = 1.0 - 1e-9;
const LOOKUPS_PER_ROUND: usize = 4;
/// A word is stored as 8 bytes, whatever its length.
const WORD_BYTES: usize = 8;
/// No round takes more steps.
const ROUND_BYTES: usize = LOOKUPS_PER_ROUND * WORD_BYTES;

/// Bytes from the lowest: the tickets of the slot's own word, the context after that word, the
/// alias, and the context after the alias.
type Slot = u32;

/// The alias tables of all contexts of a chain.
#[derive(Clone, Debug)]
pub struct StepTable {
    steps_per_word: usize,
    /// Each context has 2^`slot_bits` slots, and as many places for words.
    slot_bits: u32,
    slots: Vec<Slot>,
    /// The contexts that each word passes through.
    words: Vec<[u8; WORD_BYTES]>,
    second_draws: Vec<Categorical>,
}

impl StepTable {
    /// The fastest table.
    pub fn new(chain: &Chain) -> Self {
        Self::with_word_limit(chain, MAX_WORDS)
    }

    /// A table that is quicker to build, with at most `limit` words a context unless k is more.
    pub fn with_word_limit(chain: &Chain, limit: usize) -> Self {
        let states = chain.states();
        let steps_per_word = limit.clamp(states, MAX_WORDS).ilog(states) as usize;
        let slots_per_context = (states.pow(steps_per_word as u32) + 1).next_power_of_two();
        let mut table = Self {
            steps_per_word,
            slot_bits: slots_per_context.ilog2(),
            slots: Vec::with_capacity(chain.contexts() * slots_per_context),
            words: Vec::with_capacity(chain.contexts() * slots_per_context),
            second_draws: Vec::with_capacity(chain.contexts()),
        };
        for context in 0..chain.contexts() {
            table.add_context(&words_from(chain, context, steps_per_word));
        }
        table
    }

    fn add_context(&mut self, words: &[([u8; WORD_BYTES], f64)]) {
        let slots = 1 << self.slot_bits;
        let all_tickets = slots as u32 * TICKETS_PER_SLOT;
        let shares = words.iter().map(|word| word.1 * f64::from(all_tickets));
        let whole = |share: f64| (share * ROUNDING_MARGIN) as u32;
        let rounded_off = shares.clone().map(|share| share - f64::from(whole(share)));
        self.second_draws.push(Categorical::new(rounded_off));

        // The last slot is the second draw's own.
        let mut tickets: Vec<u32> = shares.map(whole).collect();
        tickets.resize(slots, 0);
        tickets[slots - 1] = all_tickets - tickets.iter().sum::<u32>();
        let end = |word: usize| words.get(word).map_or(0, |w| w.0[self.steps_per_word - 1]);
        let name = |word: usize| words.get(word).map_or(SECOND_DRAW, |_| word as u8);
        let packed = aliases(tickets).enumerate().map(|(own, (kept, alias))| {
            // A word that fills its slot is its own alias, so 256 may wrap to 0.
            Slot::from_le_bytes([kept as u8, end(own), name(alias), end(alias)])
        });
        self.slots.extend(packed);
        self.words.extend(words.iter().map(|word| word.0));
        self.words.resize(self.slots.len(), [0; WORD_BYTES]);
    }

    /// The steps that one random number pays for.
    pub(super) fn steps_per_round(&self) -> usize {
        LOOKUPS_PER_ROUND * self.steps_per_word
    }

    /// The steps that one look-up takes.
    pub fn steps_per_word(&self) -> usize {
        self.steps_per_word
    }

    /// Fills `out` with the contexts after `context`. What is left of the last round is dropped.
    pub fn fill(&self, context: u8, generator: &mut Generator, out: &mut [u8]) {
        let rounds = out.len().saturating_sub(WORD_BYTES) / self.steps_per_round();
        let context = self.write(context, generator, rounds, out);
        let rest = &mut out[rounds * self.steps_per_round()..];
        let mut room = [0; 3 * ROUND_BYTES];
        let rounds = rest.len().div_ceil(self.steps_per_round());
        self.write(context, generator, rounds, &mut room);
        rest.copy_from_slice(&room[..rest.len()]);
    }

    /// Takes the `steps` steps that [`fill`](Self::fill) would, and returns the last. Each adds 1
    /// to `moves`, a square table by origin and destination. Only whole words are counted on the
    /// way.
    pub fn count(
        &self,
        context: u8,
        generator: &mut Generator,
        steps: usize,
        moves: &mut [u32],
    ) -> u8 {
        let draws: &mut [u32] = &mut vec![0; self.slots.len()];
        let context = self.count_words(context, generator, steps / self.steps_per_round(), draws);
        let mut rest = vec![0; steps % self.steps_per_round()];
        self.fill(context, generator, &mut rest);

        let (contexts, words) = (self.second_draws.len(), self.words.as_slice());
        for (word, &times) in draws.iter().enumerate().filter(|&(_, &times)| times > 0) {
            let mut from = word >> self.slot_bits;
            for &to in &words[word][..self.steps_per_word] {
                let to = usize::from(to);
                moves[from * contexts + to] += times;
                from = to;
            }
        }
        rest.into_iter().fold(context, |from, to| {
            moves[usize::from(from) * contexts + usize::from(to)] += 1;
            to
        })
    }

    /// Inside a larger function, the loop loses its registers.
    #[inline(never)]
    fn count_words(
        &self,
        context: u8,
        generator: &mut Generator,
        rounds: usize,
        draws: &mut [u32],
    ) -> u8 {
        self.draw(context, generator, rounds, |word, _| draws[word] += 1)
    }

    /// `out` needs room for a word more than the rounds take.
    fn write(&self, context: u8, generator: &mut Generator, rounds: usize, out: &mut [u8]) -> u8 {
        let (words, steps, mut done) = (self.words.as_slice(), self.steps_per_word, 0);
        self.draw(context, generator, rounds, |word, last| {
            // Words of one step are not read, which leaves the cache to a large chain's slots.
            if steps == 1 {
                out[done] = last;
            } else {
                out[done..done + WORD_BYTES].copy_from_slice(&words[word]);
            }
            done += steps;
        })
    }

    /// Hands `take` the place of each word drawn and the context after it, and returns the last.
    #[inline]
    fn draw(
        &self,
        mut context: u8,
        generator: &mut Generator,
        rounds: usize,
        mut take: impl FnMut(usize, u8),
    ) -> u8 {
        let (slots, slot_bits) = (self.slots.as_slice(), self.slot_bits);
        let last_slot = (1 << slot_bits) - 1;
        let mut bits = 0;
        for lookup in 0..rounds * LOOKUPS_PER_ROUND {
            if lookup % LOOKUPS_PER_ROUND == 0 {
                bits = generator.next_u64();
            }
            let (own, ticket) = (bits as usize & last_slot, (bits >> 8) as u8);
            bits >>= 16;
            let base = usize::from(context) << slot_bits;
            let slot = slots[base + own];
            // Both halves are (word, context after it).
            let chosen = std::hint::select_unpredictable(
                ticket < slot as u8,
                (slot & 0xff00) | own as u32,
                slot >> 16,
            );
            let mut word = chosen as usize & last_slot;
            context = (chosen >> 8) as u8;
            if word == last_slot {
                (word, context) = self.second_draw(base, generator);
            }
            take(base + word, context);
        }
        context
    }

    /// A word of the context whose slots begin at `base`, and the context after it.
    #[cold]
    #[inline(never)]
    fn second_draw(&self, base: usize, generator: &mut Generator) -> (usize, u8) {
        let word = self.second_draws[base >> self.slot_bits].draw(generator);
        (word, self.words[base + word][self.steps_per_word - 1])
    }
}

/// Each possible way to take `steps` steps from `context`, with its probability.
fn words_from(chain: &Chain, context: usize, steps: usize) -> Vec<([u8; WORD_BYTES], f64)> {
    let mut words = vec![([context as u8; WORD_BYTES], 1.0)];
    for step in 0..steps {
        let mut longer = Vec::with_capacity(words.len() * chain.states());
        for (mut word, probability) in words {
            let from = usize::from(word[step.saturating_sub(1)]);
            for (next, step_probability) in steps_from(chain, from) {
                word[step] = next as u8;
                longer.push((word, probability * step_probability));
            }
        }
        words = longer;
    }
    words
}

/// Vose's construction. For each slot: the tickets that its own word keeps, and who gets the rest.
fn aliases(mut tickets: Vec<u32>) -> impl Iterator<Item = (u32, usize)> {
    let mut alias: Vec<usize> = (0..tickets.len()).collect();
    let (mut poor, mut rich): (Vec<usize>, Vec<usize>) =
        alias.iter().partition(|&&w| tickets[w] < TICKETS_PER_SLOT);
    while let Some(taker) = poor.pop() {
        let giver = *rich.last().expect("the tickets fill the slots exactly");
        alias[taker] = giver;
        tickets[giver] -= TICKETS_PER_SLOT - tickets[taker];
        if tickets[giver] < TICKETS_PER_SLOT {
            poor.extend(rich.pop());
        }
    }
    tickets.into_iter().zip(alias)
}
