//! Eigenvalues. No other file uses faer, whose generic code is large.

use faer::diag::DiagMut;
use faer::dyn_stack::{MemBuffer, MemStack, StackReq};
use faer::linalg::evd::hessenberg::hessenberg_in_place;
use faer::linalg::evd::{
    ComputeEigenvectors, EvdParams, evd_real, evd_scratch, tridiagonal_self_adjoint_evd,
};
use faer::{Auto, MatMut, MatRef, Par};
use num_complex::Complex64;

use super::SquareMatrix;

/// The eigenvalues in no order, or `None` if the iteration does not converge.
pub fn eigenvalues(matrix: &SquareMatrix) -> Option<Vec<Complex64>> {
    let size = matrix.size();
    // faer reports success even when it gives up, but writes only the eigenvalues that it found.
    let (mut re, mut im) = (vec![f64::NAN; size], vec![f64::NAN; size]);
    evd_real(
        MatRef::from_row_major_slice(matrix.entries(), size, size),
        DiagMut::from_slice_mut(&mut re),
        DiagMut::from_slice_mut(&mut im),
        None,
        None,
        Par::Seq,
        MemStack::new(&mut MemBuffer::new(scratch(size))),
        unblocked().into(),
    )
    .ok()?;
    let value = |i| Some(Complex64::new(re[i], im[i])).filter(|value| value.is_finite());
    (0..size).map(value).collect()
}

/// The eigenvalues of a symmetric matrix, or `None` if the iteration does not converge.
///
/// Its Hessenberg form is tridiagonal, so faer's second reduction stays out of the download.
pub fn symmetric_eigenvalues(matrix: &SquareMatrix) -> Option<Vec<f64>> {
    let size = matrix.size();
    let (mut entries, mut reflections) = (matrix.entries().to_vec(), vec![0.0; size - 1]);
    let mut reduced = MatMut::from_column_major_slice_mut(&mut entries, size, size);
    let mut buffer = MemBuffer::new(scratch(size));
    let stack = MemStack::new(&mut buffer);
    hessenberg_in_place(
        reduced.as_mut(),
        MatMut::from_column_major_slice_mut(&mut reflections, 1, size - 1),
        Par::Seq,
        stack,
        unblocked().hessenberg.into(),
    );
    let mut values = vec![0.0; size];
    tridiagonal_self_adjoint_evd(
        reduced.as_ref().diagonal(),
        reduced.as_ref().subrows(1, size - 1).diagonal(),
        DiagMut::from_slice_mut(&mut values),
        None,
        Par::Seq,
        stack,
        Default::default(),
    )
    .ok()?;
    Some(values)
}

/// At a few hundred rows, the plain methods are quicker than the blocked ones.
fn unblocked() -> EvdParams {
    let mut params: EvdParams = Auto::<f64>::auto();
    params.hessenberg.blocking_threshold = usize::MAX;
    params.schur.blocking_threshold = usize::MAX;
    params
}

fn scratch(size: usize) -> StackReq {
    let no = ComputeEigenvectors::No;
    evd_scratch::<f64>(size, no, no, Par::Seq, unblocked().into())
}
