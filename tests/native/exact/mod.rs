//! Exact risks, floors and ceilings.
