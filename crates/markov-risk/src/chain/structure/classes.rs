//! Communicating classes. They follow from which entries are zero, never from a tolerance.

use itertools::iproduct;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use serde::{Deserialize, Serialize};

use super::steps::transition_matrix;
use crate::chain::Chain;
use crate::math::SquareMatrix;

/// How far the logarithms of two opposite flows may differ. Each is a sum of up to 512 rounded
/// logarithms as large as 700.
const BALANCE_NOISE: f64 = 1e-9;

/// A largest set of contexts that can all reach each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// In increasing order.
    pub members: Vec<usize>,
    /// Whether the chain never leaves it.
    pub is_closed: bool,
    /// The greatest common divisor of its cycles' lengths; `None` for a context on no cycle.
    pub period: Option<usize>,
    /// Whether each of its cycles is as likely backwards as forwards (Kolmogorov's criterion). Its
    /// block P of the matrix then has the eigenvalues of the symmetric √P_ij·√P_ji.
    pub is_reversible: bool,
}

/// All classes of a chain, ordered by their first members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Classes(Vec<Class>);

impl Classes {
    pub fn of(chain: &Chain) -> Self {
        Self::of_matrix(&transition_matrix(chain))
    }

    pub(crate) fn of_matrix(matrix: &SquareMatrix) -> Self {
        let all: Vec<usize> = (0..matrix.size()).collect();
        // Every context has a step, so every context becomes a node.
        let edges = steps(matrix, &all);
        let graph = DiGraph::<(), ()>::from_edges(edges.map(|(i, j)| (i as u32, j as u32)));
        let mut classes: Vec<Class> = kosaraju_scc(&graph)
            .iter()
            .map(|nodes| Class::new(matrix, nodes.iter().map(|node| node.index()).collect()))
            .collect();
        classes.sort_by_key(|class| class.members[0]);
        Self(classes)
    }

    pub fn all(&self) -> &[Class] {
        &self.0
    }

    /// There is at least one. With two or more, the stationary distribution is not unique.
    pub fn closed(&self) -> impl Iterator<Item = &Class> {
        self.0.iter().filter(|class| class.is_closed)
    }

    pub fn is_irreducible(&self) -> bool {
        self.0.len() == 1
    }

    /// Whether the distribution of the context tends to one limit from every start.
    pub fn mixes(&self) -> bool {
        self.closed().map(|class| class.period).eq([Some(1)])
    }
}

/// Whether π_i·M_ij = π_j·M_ji for all contexts. Transient contexts have π = 0 and play no part.
pub fn is_reversible(chain: &Chain) -> bool {
    Classes::of(chain).closed().all(|class| class.is_reversible)
}

impl Class {
    fn new(matrix: &SquareMatrix, mut members: Vec<usize>) -> Self {
        members.sort_unstable();
        let mut is_member = vec![false; matrix.size()];
        members.iter().for_each(|&i| is_member[i] = true);
        let log_ratio = |i, j| matrix[(i, j)].ln() - matrix[(j, i)].ln();

        // Along a spanning tree: each member's depth, and the ln π that detailed balance gives it.
        let mut depth = vec![0_usize; matrix.size()];
        let mut log_distribution = vec![0.0; matrix.size()];
        let mut unreached = members[1..].to_vec();
        let mut frontier = vec![members[0]];
        while let Some(i) = frontier.pop() {
            for j in unreached.extract_if(.., |&mut j| matrix[(i, j)] > 0.0) {
                depth[j] = depth[i] + 1;
                log_distribution[j] = log_distribution[i] + log_ratio(i, j);
                frontier.push(j);
            }
        }

        let (mut is_closed, mut period, mut is_reversible) = (true, None, true);
        for (i, j) in steps(matrix, &members) {
            if !is_member[j] {
                is_closed = false;
                continue;
            }
            let lap = (depth[i] + 1).abs_diff(depth[j]);
            period = Some(num_integer::gcd(period.unwrap_or(0), lap));
            is_reversible = is_reversible
                && (log_distribution[i] + log_ratio(i, j) - log_distribution[j]).abs()
                    <= BALANCE_NOISE;
        }
        Self {
            members,
            is_closed,
            period,
            is_reversible,
        }
    }
}

/// The possible steps out of `sources`.
fn steps(matrix: &SquareMatrix, sources: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    iproduct!(sources.iter().copied(), 0..matrix.size()).filter(|&step| matrix[step] > 0.0)
}
