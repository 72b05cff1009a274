//! The ends of the links, the heights of layers and channels, and from those the finished layout.

use super::blocks::{Block, Diagram, Kind, LABEL_INDENT, PIN_GAP};
use super::{Bend, Layout, Point, Rect, Route, Size};

const MARGIN: i64 = 18;
const ABOVE_LABEL: i64 = 9;
/// Leaves room for the arrowhead.
const BELOW_LABEL: i64 = 9;
/// A channel grows with the widest step that a link takes in it, between these heights.
const LOWEST_CHANNEL: i64 = 22;
const HIGHEST_CHANNEL: i64 = 160;

/// The heights at which the bands of a layer start and end.
#[derive(Clone, Copy)]
struct Layer {
    top: i64,
    boxes: i64,
    bottom: i64,
}

/// The x of both ends of each link.
struct Pins {
    starts: Vec<i64>,
    ends: Vec<i64>,
}

/// The first `parts` blocks are the cells.
pub(super) fn finish(diagram: &Diagram, centres: &[i64], parts: usize) -> Layout {
    let Diagram { blocks, links, paths, .. } = diagram;
    let leftmost = blocks.iter().zip(centres).map(|(block, x)| x - block.left()).min().unwrap_or(0);
    let centres: Vec<_> = centres.iter().map(|x| x - leftmost + MARGIN).collect();
    let rightmost =
        blocks.iter().zip(&centres).map(|(block, x)| x + block.right).max().unwrap_or(0);
    let pins = pins(diagram, &centres);
    let layers = layers(diagram, &pins);

    let boxes = blocks[..parts].iter().zip(&centres).map(|(cell, centre)| Rect {
        x: centre - cell.left(),
        y: layers[cell.top].boxes,
        size: cell.size,
    });
    let boxes: Vec<_> = boxes.collect();
    let routes = paths.iter().map(|path| {
        let (first, last) = (path.approach.unwrap_or(path.last), &links[path.last]);
        let top = boxes.get(links[first].from).map_or(0, |source| source.bottom());
        let bent = path.approach.into_iter().chain([path.last]);
        let bends = bent.filter(|&link| pins.starts[link] != pins.ends[link]).map(|link| Bend {
            top: layers[links[link].layer].bottom,
            end: Point { x: pins.ends[link], y: layers[links[link].layer + 1].top },
        });
        let tip = Point { x: pins.ends[path.last], y: layers[last.layer + 1].boxes };
        let label = Point { x: tip.x + LABEL_INDENT, y: tip.y - BELOW_LABEL - last.label.height };
        Route { start: Point { x: pins.starts[first], y: top }, bends: bends.collect(), tip, label }
    });
    let size = Size { width: rightmost + MARGIN, height: layers[layers.len() - 1].bottom };
    Layout { size, routes: routes.collect(), boxes }
}

/// Slides the ends of links along their boxes, to make as many as possible straight.
fn pins(diagram: &Diagram, centres: &[i64]) -> Pins {
    let Diagram { blocks, links, .. } = diagram;
    let mut starts: Vec<_> = links.iter().map(|link| centres[link.from]).collect();
    let mut ends: Vec<_> = links.iter().map(|link| centres[link.to] + link.pin).collect();
    let edge = |block: usize| {
        let half = (blocks[block].left() - PIN_GAP).max(0);
        (centres[block] - half, centres[block] + half)
    };
    for (index, cell) in blocks.iter().enumerate().filter(|(_, block)| block.kind == Kind::Cell) {
        let Some(&last) = cell.above.last() else { continue };
        let (left, right) = edge(index);
        let right = right.min(centres[index] + cell.right - links[last].reach());
        let wish = |link: usize| {
            let (from, to) = edge(links[link].from);
            ends[link].clamp(from, to)
        };
        let pins: Vec<_> =
            cell.above.iter().map(|&link| (wish(link), links[link].pitch())).collect();
        cell.above.iter().zip(fit(&pins, left, right)).for_each(|(&link, x)| ends[link] = x);
    }
    for (index, cell) in blocks.iter().enumerate().filter(|(_, block)| block.kind == Kind::Cell) {
        let (left, right) = edge(index);
        let pins: Vec<_> = cell.below.iter().map(|&link| (ends[link], PIN_GAP)).collect();
        cell.below.iter().zip(fit(&pins, left, right)).for_each(|(&link, x)| starts[link] = x);
    }
    Pins { starts, ends }
}

/// Places pins between `left` and `right`, where they have room. Each comes as the x that it wishes
/// for, and the least distance to the next.
fn fit(pins: &[(i64, i64)], left: i64, right: i64) -> Vec<i64> {
    // Less the distances before it, each pin need only be no further left than the last.
    let offsets =
        pins.iter().scan(0, |sum, &(_, pitch)| Some(std::mem::replace(sum, *sum + pitch)));
    let offsets: Vec<i64> = offsets.collect();
    let right = right - offsets.last().unwrap_or(&0);
    let wishes = pins.iter().zip(&offsets).map(|(&(x, _), offset)| (x - offset).clamp(left, right));
    let mut rightwards: Vec<_> = wishes.collect();
    let mut leftwards = rightwards.clone();
    for index in 1..pins.len() {
        let mirrored = pins.len() - 1 - index;
        rightwards[index] = rightwards[index].max(rightwards[index - 1]);
        leftwards[mirrored] = leftwards[mirrored].min(leftwards[mirrored + 1]);
    }
    (0..pins.len())
        .map(|pin| (leftwards[pin] + rightwards[pin]).div_euclid(2) + offsets[pin])
        .collect()
}

fn layers(diagram: &Diagram, pins: &Pins) -> Vec<Layer> {
    let [mut channels, mut labels, mut boxes] = [(); 3].map(|()| vec![0; diagram.layers]);
    for Block { top, size, .. } in &diagram.blocks {
        boxes[*top] = size.height.max(boxes[*top]);
    }
    for (index, link) in diagram.links.iter().enumerate() {
        let (layer, step) = (link.layer + 1, (pins.starts[index] - pins.ends[index]).abs());
        labels[layer] = labels[layer].max(ABOVE_LABEL + link.label.height + BELOW_LABEL);
        if step > 0 {
            channels[layer] = channels[layer].max((LOWEST_CHANNEL + step / 7).min(HIGHEST_CHANNEL));
        }
    }
    // Where no labels keep the boxes from the top or the bottom edge, a margin must.
    labels[0] = if boxes[0] > 0 { MARGIN } else { 0 };
    labels[diagram.layers - 1] = labels[diagram.layers - 1].max(MARGIN);

    let mut y = 0;
    let layers = (0..diagram.layers).map(|layer| {
        let top = y + channels[layer];
        y = top + labels[layer] + boxes[layer];
        Layer { top, boxes: top + labels[layer], bottom: y }
    });
    layers.collect()
}
