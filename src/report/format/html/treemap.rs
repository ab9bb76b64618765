//! Groups of tiles, each with an area in proportion to its size.

use super::Share;
use crate::report::figures::Tile;
use crate::report::number::whole;

/// The frame that tiles are made square in. It lies between a wide screen's shape and a phone's.
const FRAME: [f64; 2] = [1.8, 1.0];
/// Groups and tiles below these shares of the whole are too small to see, and are drawn as one.
const LEAST_GROUP: f64 = 0.008;
const LEAST_TILE: f64 = 0.002;
/// The style sheet has this many colours for groups. The rest are grey.
const COLOURS: usize = 8;

#[derive(askama::Template)]
#[template(path = "treemap.html")]
pub struct Treemap {
    groups: Vec<Area>,
}

struct Area {
    tile: Tile,
    /// In its parent: left, top, width and height.
    place: [Share; 4],
    inner: Vec<Area>,
}

impl Treemap {
    pub fn of(groups: &[(Tile, Vec<Tile>)]) -> Option<Self> {
        let whole: f64 = groups.iter().map(|(group, _)| group.value).sum();
        let group = |(tile, inner): &(Tile, Vec<Tile>)| {
            Area::new(tile, visible(inner.iter().map(|tile| Area::new(tile, Vec::new())), LEAST_TILE * whole))
        };
        let mut groups = visible(groups.iter().map(group), LEAST_GROUP * whole);
        arrange(&mut groups, FRAME);
        (!groups.is_empty()).then_some(Self { groups })
    }
}

impl Area {
    fn new(tile: &Tile, inner: Vec<Self>) -> Self {
        Self { tile: tile.clone(), place: [Share(0.0); 4], inner }
    }

    /// Its label up to the last `/`, which a narrow area leaves out, and the rest.
    fn label(&self) -> (&str, &str) {
        self.tile.label.split_at(self.tile.label.rfind('/').map_or(0, |slash| slash + 1))
    }

    fn style(&self) -> String {
        let [left, top, width, height] = self.place;
        format!("left:{left};top:{top};width:{width};height:{height}")
    }
}

/// The largest first, and last of all one that stands for those below `least`.
fn visible(areas: impl Iterator<Item = Area>, least: f64) -> Vec<Area> {
    let mut areas: Vec<_> = areas.filter(|area| area.tile.value > 0.0).collect();
    areas.sort_by(|a, b| b.tile.value.total_cmp(&a.tile.value));
    let large = areas.partition_point(|area| area.tile.value >= least);
    if areas.len() > large + 1 {
        let small = areas.split_off(large);
        let value = small.iter().map(|area| area.tile.value).sum();
        let label = format!("{} smaller", whole(small.len() as f64));
        areas.push(Area::new(&Tile { label, text: String::new(), value }, Vec::new()));
    }
    areas
}

/// The squarified layout of Bruls, Huizing and van Wijk: strip after strip across the shorter side of what is left.
fn arrange(mut areas: &mut [Area], frame: [f64; 2]) {
    let sum = |areas: &[Area]| areas.iter().map(|area| area.tile.value).sum::<f64>();
    let scale = frame[0] * frame[1] / sum(areas);
    let mut corner = [0.0, 0.0];
    while !areas.is_empty() {
        let free = [frame[0] - corner[0], frame[1] - corner[1]];
        let (along, across) = if free[0] > free[1] { (1, 0) } else { (0, 1) };
        let thickness = |strip: &[Area]| sum(strip) * scale / free[along];
        let worst_aspect = |strip: &[Area]| {
            let aspects = strip.iter().map(|area| area.tile.value * scale / thickness(strip).powi(2));
            aspects.map(|aspect| aspect.max(aspect.recip())).fold(1.0, f64::max)
        };
        let best = (1..areas.len()).find(|&n| worst_aspect(&areas[..=n]) > worst_aspect(&areas[..n]));
        let (strip, rest) = areas.split_at_mut(best.unwrap_or(areas.len()));
        let (mut at, mut size) = (corner, [thickness(strip); 2]);
        for area in strip {
            size[along] = area.tile.value * scale / size[across];
            area.place =
                [at[0] / frame[0], at[1] / frame[1], size[0] / frame[0], size[1] / frame[1]].map(Share);
            arrange(&mut area.inner, size);
            at[along] += size[along];
        }
        corner[across] += size[across];
        areas = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_are_in_proportion_and_small_ones_are_joined() {
        let group = |value| (Tile { label: "a".into(), text: String::new(), value }, Vec::new());
        let map = Treemap::of(&[299.0, 1.0, 500.0, 0.0, 198.0, 2.0].map(group)).unwrap();
        let areas: Vec<_> =
            map.groups.iter().map(|area| (area.place[2].0 * area.place[3].0 * 1000.0).round()).collect();
        assert_eq!(areas, [500.0, 299.0, 198.0, 3.0]);
        assert_eq!(map.groups[3].tile.label, "2 smaller");
    }

    #[test]
    fn tiles_are_laid_in_strips_that_keep_them_square() {
        let area = |value| Area::new(&Tile { label: String::new(), text: String::new(), value }, Vec::new());
        let mut areas = [6.0, 6.0, 4.0, 3.0, 2.0, 2.0, 1.0].map(area);
        arrange(&mut areas, [6.0, 4.0]);
        // By hand: the two sixes fill the left half, and 4 and 3 share a strip 7/3 high beside them.
        assert_eq!(areas[1].style(), "left:0.00%;top:50.00%;width:50.00%;height:50.00%");
        assert_eq!(areas[3].style(), "left:78.57%;top:0.00%;width:21.43%;height:58.33%");
    }
}
