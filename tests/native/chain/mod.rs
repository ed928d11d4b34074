//! Formulas, the gallery, spectra and mixing.
