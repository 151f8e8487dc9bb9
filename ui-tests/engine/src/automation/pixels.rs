//! The difference between two pictures of one size.

use crate::render::Picture;

const MARK: [u8; 4] = [255, 0, 64, 255];

#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    /// How far a channel may differ before its pixel counts.
    pub threshold: u8,
    /// How many pixels may count.
    pub pixels: usize,
}

#[derive(Debug)]
pub struct Difference {
    pub pixels: usize,
    /// Left, top, right and bottom of the pixels that differ, inclusive.
    pub bounds: [u32; 4],
    /// The actual picture, faded, with those pixels in red.
    pub picture: Picture,
}

/// `None` if the pictures agree within the tolerance.
pub fn compare(expected: &Picture, actual: &Picture, tolerance: Tolerance) -> Option<Difference> {
    if expected == actual {
        return None;
    }
    let mut found = Difference { pixels: 0, bounds: [u32::MAX, u32::MAX, 0, 0], picture: actual.clone() };
    let pairs = found.picture.rgba.as_chunks_mut::<4>().0.iter_mut().zip(expected.rgba.as_chunks::<4>().0);
    for (index, (pixel, wanted)) in (0..).zip(pairs) {
        if pixel == wanted || (0..4).all(|channel| pixel[channel].abs_diff(wanted[channel]) <= tolerance.threshold) {
            let grey = 192 + (pixel[0] / 16 + pixel[1] / 8 + pixel[2] / 16);
            *pixel = [grey, grey, grey, 255];
            continue;
        }
        let (x, y, [left, top, right, bottom]) = (index % actual.width, index / actual.width, found.bounds);
        found.bounds = [left.min(x), top.min(y), right.max(x), bottom.max(y)];
        found.pixels += 1;
        *pixel = MARK;
    }
    (found.pixels > tolerance.pixels).then_some(found)
}
