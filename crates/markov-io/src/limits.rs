//! The largest input that is read. A trajectory is exported no longer than this.

pub const MAX_FILE_BYTES: u64 = 50 * 1024 * 1024;
pub const MAX_SYMBOLS: usize = 10_000_000;
