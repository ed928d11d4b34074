//! Prediction risk of Markov chains, after Han, Jana and Wu, "Optimal prediction of Markov chains
//! with and without spectral gap". Numbers in parentheses are that paper's equations.
//!
//! An estimator sees n symbols of a chain and guesses the distribution of the next. Its *risk* is
//! the mean KL divergence from the true distribution to the guess, in nats.
//!
//! ```
//! use markov_risk::chain::Chain;
//! use markov_risk::estimator::Estimator;
//! use markov_risk::risk::exact;
//!
//! // Each free parameter adds ½ to n × risk, and this chain has two.
//! let chain = Chain::from_rows(&[[0.9, 0.1], [0.2, 0.8]])?;
//! let n = 1_000_000_000;
//! let risk = exact::risk(&chain, n, Estimator::ADD_ONE).unwrap();
//! assert!((n as f64 * risk.nats() - 1.0).abs() < 1e-5);
//! # Ok::<(), markov_risk::chain::MatrixError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | A chain from numbers, or from formulas in n | [`chain::Chain`], [`chain::Table`], [`chain::gallery`] |
//! | Its classes, gaps and mixing time | [`chain::structure`], [`chain::spectrum`], [`chain::mixing`] |
//! | A seeded trajectory, and a guess from it | [`chain::sampler`], [`estimator::Estimator`] |
//! | An estimator's risk on one chain | [`risk::exact`], [`risk::simulated`] |
//! | Bounds on the risk on the worst chain | [`risk::minimax`] |
//! | A chain fitted to data | [`sequences`], [`fit`] |
//!
//! A chain has k *states* and an *order* m. Its last m symbols are its *context*, which at order 1
//! is the state. States and contexts are counted from 0.
//!
//! Long computations implement [`Incremental`]. Call [`run_to_end`](Incremental::run_to_end) for
//! the answer, or [`advance`](Incremental::advance) to take it in pieces.
//!
//! A chain can depend on n, as the paper's hard chain (34) does:
//!
//! ```
//! use markov_risk::chain::spectrum::Spectrum;
//! use markov_risk::chain::{Letters, Table};
//!
//! // `*` is the rest of its row.
//! let formulas = Table::from_text("*,1/n,1/n; 1/n,*,p; 1/n,p,*").parse().unwrap();
//! let chain = formulas.evaluate(1000, &Letters::from_iter([('p', 0.3)])).unwrap().chain;
//! assert_eq!(Spectrum::of(&chain).trusted_gap(), Some(0.003));
//! ```

pub mod chain;
pub mod estimator;
pub mod fit;
mod incremental;
pub mod math;
pub mod risk;
pub mod sequences;

pub use incremental::Incremental;
