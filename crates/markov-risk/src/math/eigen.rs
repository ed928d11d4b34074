//! Eigenvalues and the Hessenberg form, from faer.

use faer::diag::DiagMut;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::hessenberg::{hessenberg_in_place, hessenberg_in_place_scratch};
use faer::linalg::evd::{ComputeEigenvectors, EvdParams, evd_real, evd_scratch};
use faer::{Auto, Mat, MatRef, Par, Side};
use num_complex::Complex64;

use super::square::SquareMatrix;

/// The eigenvalues in no order, or `None` if the iteration does not converge.
pub fn eigenvalues(matrix: &SquareMatrix) -> Option<Vec<Complex64>> {
    let (size, no) = (matrix.size(), ComputeEigenvectors::No);
    let scratch = evd_scratch::<f64>(size, no, no, Par::Seq, unblocked().into());
    // faer reports success even when it gives up, but writes only the eigenvalues that it found.
    let (mut re, mut im) = (vec![f64::NAN; size], vec![f64::NAN; size]);
    evd_real(
        view(matrix),
        DiagMut::from_slice_mut(&mut re),
        DiagMut::from_slice_mut(&mut im),
        None,
        None,
        Par::Seq,
        MemStack::new(&mut MemBuffer::new(scratch)),
        unblocked().into(),
    )
    .ok()?;
    let value = |(re, im)| Some(Complex64::new(re, im)).filter(|value| value.is_finite());
    re.into_iter().zip(im).map(value).collect()
}

/// The eigenvalues of a symmetric matrix, or `None` if the iteration does not converge.
pub fn symmetric_eigenvalues(matrix: &SquareMatrix) -> Option<Vec<f64>> {
    view(matrix).self_adjoint_eigenvalues(Side::Lower).ok()
}

/// QᵀAQ for an orthogonal Q that makes it zero below its first subdiagonal.
pub fn hessenberg_form(matrix: &SquareMatrix) -> SquareMatrix {
    let (size, params) = (matrix.size(), unblocked().hessenberg);
    let scratch = hessenberg_in_place_scratch::<f64>(size, 1, Par::Seq, params.into());
    let mut reduced = view(matrix).to_owned();
    hessenberg_in_place(
        reduced.as_mut(),
        Mat::zeros(1, size - 1).as_mut(),
        Par::Seq,
        MemStack::new(&mut MemBuffer::new(scratch)),
        params.into(),
    );
    // faer keeps its reflections where the zeros belong.
    SquareMatrix::from_fn(size, |i, j| if i > j + 1 { 0.0 } else { reduced[(i, j)] })
}

fn view(matrix: &SquareMatrix) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(matrix.entries(), matrix.size(), matrix.size())
}

/// At a few hundred rows, the plain methods are quicker than the blocked ones.
fn unblocked() -> EvdParams {
    let mut params: EvdParams = Auto::<f64>::auto();
    params.hessenberg.blocking_threshold = usize::MAX;
    params.schur.blocking_threshold = usize::MAX;
    params
}
