//! The borders of the regions that some classes' discs cover in the plane.

use crate::figure::Point;
use std::f64::consts::{PI, TAU};

/// The longest part of an arc that is drawn straight.
const STRAIGHT_ANGLE: f64 = PI / 14.0;

/// A stretch of one class's border.
struct Arc {
    class: usize,
    /// How many other classes cover it.
    depth: usize,
    /// Anticlockwise around the disc's centre.
    points: Vec<Point>,
}

pub struct Cover(Vec<Arc>);

impl Cover {
    /// No two centres coincide.
    pub fn new(clouds: &[Vec<[f64; 2]>], radius: f64) -> Self {
        let discs = clouds.iter().enumerate().flat_map(|(class, cloud)| cloud.iter().map(move |&at| (class, at)));
        Self(discs.filter(|_| radius > 0.0).flat_map(|(class, centre)| arcs(clouds, class, centre, radius)).collect())
    }

    pub fn of_class(&self, class: usize) -> Vec<Vec<Point>> {
        chained(self.0.iter().filter(|arc| arc.class == class))
    }

    /// The region that at least so many classes cover.
    pub fn floor(&self, level: usize) -> Vec<Vec<Point>> {
        chained(self.0.iter().filter(|arc| arc.depth + 1 == level))
    }
}

/// The arcs of one circle that no other disc of its class covers.
fn arcs(clouds: &[Vec<[f64; 2]>], class: usize, [x, y]: [f64; 2], radius: f64) -> Vec<Arc> {
    let (mut covering, mut crossings) = (vec![0; clouds.len()], Vec::new());
    for (other, cloud) in clouds.iter().enumerate() {
        for (across, up) in cloud.iter().map(|centre| (centre[0] - x, centre[1] - y)) {
            let reach = (across * across + up * up).sqrt() / (2.0 * radius);
            if reach > 0.0 && reach < 1.0 {
                let (towards, half) = (up.atan2(across), reach.acos());
                let [enter, leave] = [towards - half, towards + half].map(|angle| angle.rem_euclid(TAU));
                covering[other] += i32::from(enter > leave);
                crossings.extend([(enter, other, 1), (leave, other, -1)]);
            }
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut arcs, mut from) = (Vec::new(), 0.0);
    for (to, other, change) in crossings.into_iter().chain([(TAU, class, 0)]) {
        if covering[class] == 0 {
            let parts = ((to - from) / STRAIGHT_ANGLE).ceil().max(2.0);
            let angles = (0..=parts as usize).map(|part| from + (to - from) * part as f64 / parts);
            let points = angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect();
            arcs.push(Arc { class, depth: covering.iter().filter(|&&discs| discs > 0).count(), points });
        }
        covering[other] += change;
        from = to;
    }
    arcs
}

/// Joins arcs into closed borders. Each goes on with the one that starts nearest to its end.
fn chained<'a>(arcs: impl Iterator<Item = &'a Arc>) -> Vec<Vec<Point>> {
    let (mut left, mut borders): (Vec<_>, _) = (arcs.map(|arc| &arc.points).collect(), Vec::new());
    while let Some(mut border) = left.pop().cloned() {
        loop {
            let end = border[border.len() - 1];
            let gap = |arc: &[Point]| (arc[0].0 - end.0).abs() + (arc[0].1 - end.1).abs();
            let nearest = left.iter().map(|arc| gap(arc)).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((next, _)) = nearest.filter(|&(_, least)| least < gap(&border)) else { break };
            border.extend(&left.swap_remove(next)[1..]);
        }
        borders.push(border);
    }
    borders
}

/// The pieces of a region, and the holes in them.
pub fn pieces_and_holes(borders: &[Vec<Point>]) -> (usize, usize) {
    let doubled_area = |border: &[Point]| {
        let from_start = |point: Point| (point.0 - border[0].0, point.1 - border[0].1);
        let sides = border.windows(2).map(|side| (from_start(side[0]), from_start(side[1])));
        sides.map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>()
    };
    let pieces = borders.iter().filter(|border| doubled_area(border) > 0.0).count();
    (pieces, borders.len() - pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring(radius: f64, turn: f64) -> Vec<[f64; 2]> {
        let angles = (0..24).map(|place| turn + TAU * f64::from(place) / 24.0);
        angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect()
    }

    #[test]
    fn two_rings_meet_in_lenses_then_in_a_ring_then_in_a_disc() {
        let clouds = [ring(2.0, 0.1), ring(3.0, 0.1)];
        let overlap = |radius| pieces_and_holes(&Cover::new(&clouds, radius).floor(2));
        assert_eq!([0.0, 0.49, 0.51, 0.8, 3.1].map(overlap), [(0, 0), (0, 0), (24, 0), (1, 1), (1, 0)]);
        assert_eq!(pieces_and_holes(&Cover::new(&clouds, 0.3).of_class(0)), (1, 1));
        assert_eq!(pieces_and_holes(&Cover::new(&clouds, 0.3).of_class(1)), (24, 0));
    }

    #[test]
    fn three_discs_meet_in_pairs_before_they_all_meet() {
        let clouds = [[0.0, 0.0], [2.0, 0.01], [1.0, 1.7]].map(|centre| vec![centre]);
        let floors = |radius| [1, 2, 3].map(|level| pieces_and_holes(&Cover::new(&clouds, radius).floor(level)));
        assert_eq!(floors(1.05), [(1, 1), (3, 0), (0, 0)]);
        assert_eq!(floors(1.3), [(1, 0), (1, 0), (1, 0)]);
    }
}
