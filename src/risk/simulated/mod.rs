//! Risk by simulation, with error bars that hold.
