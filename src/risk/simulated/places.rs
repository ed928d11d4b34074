//! Finding one byte in a slice, 64 bytes at a time, with no branch per byte to mispredict.

const BLOCK: usize = 64;

/// The places of `target` in `bytes`, last first.
#[inline]
pub(super) fn places_backwards(bytes: &[u8], target: u8) -> impl Iterator<Item = usize> {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last = [!target; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let (mut block, mut mask) = (blocks.len(), matches(&last, target));
    std::iter::from_fn(move || {
        while mask == 0 {
            block = block.checked_sub(1)?;
            mask = matches(&blocks[block], target);
        }
        let bit = mask.ilog2();
        mask ^= 1 << bit;
        Some(block * BLOCK + bit as usize)
    })
}

/// Bit b says whether byte b is `target`.
#[inline]
fn matches(block: &[u8; BLOCK], target: u8) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Multiplying by this moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let words = block.as_chunks::<8>().0.iter().rev();
    words.fold(0, |mask, &word| {
        let difference = u64::from_le_bytes(word) ^ u64::from_le_bytes([target; 8]);
        let is_zero = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS) >> 7;
        mask << 8 | is_zero.wrapping_mul(GATHER) >> 56
    })
}
