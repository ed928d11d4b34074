//! Risk without simulation, at a cost that does not depend on n.
