//! The fuzzy half of NFFPB (Wong, Ho and Capretz): from a language level to lines per point.

/// The number of fuzzy levels.
pub const LEVELS: usize = 19;

/// Lines per point at each fuzzy level.
pub type Weights = [f64; LEVELS];

/// The language level at which each fuzzy level peaks: the top of its range in the paper's table 2.
pub const PEAKS: [f64; LEVELS] =
    [2.5, 3., 3.5, 4., 5., 6., 7., 8., 8.5, 9., 9.5, 11., 14., 16., 20., 23., 25., 27., 50.];

/// The untrained weights, from the same table.
pub const AVERAGES: Weights =
    [128., 107., 91., 81., 67., 53., 46., 40., 38., 36., 34., 29., 23., 20., 16., 14., 13., 12., 6.];

/// An output triangle reaches this share of its weight to either side. The paper gives no width.
/// A symmetric one makes a language at a peak get exactly that peak's weight.
const HALF_WIDTH: f64 = 0.25;

/// The two neighbouring fuzzy levels that `level` belongs to, with its membership of each.
///
/// Each input triangle falls to 0 at its neighbours' peaks. The first and last stay at 1 beyond their own.
pub fn memberships(level: f64) -> [(usize, f64); 2] {
    let upper = PEAKS.partition_point(|&peak| peak < level).clamp(1, LEVELS - 1);
    let rise = ((level - PEAKS[upper - 1]) / (PEAKS[upper] - PEAKS[upper - 1])).clamp(0.0, 1.0);
    [(upper - 1, 1.0 - rise), (upper, rise)]
}

/// Lines per point at `level`: each rule clips its output triangle (min), the clipped triangles are
/// joined (max), and the result is the centre of gravity of that shape.
pub fn infer(level: f64, weights: &Weights) -> f64 {
    let [first, second] = memberships(level).map(|(rule, height)| Clipped { peak: weights[rule], height });
    let outline = |x| first.at(x).max(second.at(x));
    let gap = |x| first.at(x) - second.at(x);
    let mut corners = [first.corners(), second.corners()];
    let corners = corners.as_flattened_mut();
    corners.sort_by(f64::total_cmp);

    // Between corners both shapes are straight, so their outline bends only where they cross.
    let (mut area, mut moment) = (0.0, 0.0);
    for (&from, &to) in corners.iter().zip(&corners[1..]) {
        let crosses = gap(from) * gap(to) < 0.0;
        let bend = if crosses { from + (to - from) * gap(from) / (gap(from) - gap(to)) } else { to };
        for (left, right) in [(from, bend), (bend, to)] {
            let (at_left, at_right, width) = (outline(left), outline(right), right - left);
            area += width * (at_left + at_right) / 2.0;
            moment += width * (at_left * (2.0 * left + right) + at_right * (left + 2.0 * right)) / 6.0;
        }
    }
    moment / area
}

/// An output triangle, cut off at its rule's strength.
#[derive(Clone, Copy)]
struct Clipped {
    peak: f64,
    height: f64,
}

impl Clipped {
    fn at(self, x: f64) -> f64 {
        (1.0 - (x - self.peak).abs() / (HALF_WIDTH * self.peak)).clamp(0.0, self.height)
    }

    fn corners(self) -> [f64; 4] {
        [-1.0, self.height - 1.0, 1.0 - self.height, 1.0].map(|side| self.peak * (1.0 + side * HALF_WIDTH))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    }

    #[test]
    fn a_peak_gives_its_own_weight_and_the_ends_hold() {
        // C, COBOL, C++, Java and SQL in the paper's table 1, then levels past both ends.
        for (level, ratio) in
            [(2.5, 128.), (3., 107.), (6., 53.), (9., 36.), (25., 13.), (1., 128.), (80., 6.)]
        {
            assert_close(infer(level, &AVERAGES), ratio);
        }
    }

    #[test]
    fn worked_example_with_separate_outputs() {
        // Level 32.75 is a quarter of the way from 27 to 50. Triangle 9-12-15 cut at 3/4 has area
        // (6 + 1.5) / 2 × 3/4 = 45/16. Triangle 4.5-6-7.5 cut at 1/4 has area (3 + 2.25) / 2 × 1/4 = 21/32.
        assert_eq!(memberships(32.75), [(17, 0.75), (18, 0.25)]);
        assert_close(infer(32.75, &AVERAGES), (90.0 * 12.0 + 21.0 * 6.0) / 111.0);
    }

    #[test]
    fn worked_example_with_overlapping_outputs() {
        // Level 18 cuts triangles 12-16-20 and 15-20-25 at 1/2. Their sides cross at 160/9, at height 5/9,
        // above the cut. So the outline is a ramp from 12 to 14, a flat to 22.5, and a ramp to 25.
        let pieces = [(0.5, 12.0 + 4.0 / 3.0), (4.25, 18.25), (0.625, 22.5 + 2.5 / 3.0)];
        let moment: f64 = pieces.iter().map(|(area, centre)| area * centre).sum();
        assert_close(infer(18.0, &AVERAGES), moment / 5.375);
    }

    #[test]
    fn any_weights_agree_with_a_centre_of_gravity_summed_in_slices() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let (low, high, rise) = (10.0 + 10.0 * random.f64(), 10.0 + 10.0 * random.f64(), random.f64());
            let mut weights = AVERAGES;
            (weights[5], weights[6]) = (low, high);
            let triangle = |x: f64, peak: f64| (x / peak * 4.0 - 3.0).min(5.0 - x / peak * 4.0).max(0.0);
            let height = |x| triangle(x, low).min(1.0 - rise).max(triangle(x, high).min(rise));
            let slices = (0..3000).map(|slice| f64::from(slice) / 100.0);
            let expected =
                slices.clone().map(|x| x * height(x)).sum::<f64>() / slices.map(height).sum::<f64>();
            assert!((infer(6.0 + rise, &weights) - expected).abs() < 1e-3);
        }
    }

    #[test]
    fn the_untrained_curve_never_rises() {
        let curve: Vec<f64> = (10..600).map(|tenths| infer(f64::from(tenths) / 10.0, &AVERAGES)).collect();
        assert!(curve.windows(2).all(|pair| pair[1] <= pair[0] + 1e-9));
    }
}
