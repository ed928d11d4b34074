//! Estimators, samplers and simulated risk.
