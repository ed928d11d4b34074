//! Classes, periods and the stationary law.
