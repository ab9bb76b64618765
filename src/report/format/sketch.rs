//! A small chart in characters.

use crate::report::document::Sketch;
use crate::report::number::rough;

const HEIGHT: usize = 8;
const WIDTH: usize = 72;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MARK: char = '•';

/// Its lines, or none if there is nothing to draw.
pub fn lines(sketch: &Sketch) -> Vec<String> {
    let (bars, marks) = (&sketch.bars.1, &sketch.marks.1);
    let top = bars.iter().chain(marks.iter().flatten()).copied().fold(0.0, f64::max);
    if bars.len() < 2 || top <= 0.0 {
        return Vec::new();
    }
    let columns = bars.len().min(WIDTH);
    let pitch = (WIDTH / columns).min(4);
    let eighths = |value: f64| (value / top * (HEIGHT * 8) as f64).round().max(1.0) as usize;
    let column = |at: usize, row: usize| {
        let index = at * (bars.len() - 1) / (columns - 1);
        let filled = if bars[index] > 0.0 { eighths(bars[index]).saturating_sub(row * 8).min(8) } else { 0 };
        let marked = marks.get(index).copied().flatten().is_some_and(|mark| (eighths(mark) - 1) / 8 == row);
        // The mark has a column of its own where there is room, and else hides that much of the bar.
        let mut cells = vec![EIGHTHS[filled]; pitch];
        if marked || pitch > 1 {
            cells[pitch - 1] = if marked { MARK } else { ' ' };
        }
        cells
    };
    let scale = rough(top);
    let margin = scale.len();
    let row = |row: usize| {
        let (label, tick) = if row == HEIGHT - 1 { (scale.as_str(), '┤') } else { ("", '│') };
        let cells: String = (0..columns).flat_map(|at| column(at, row)).collect();
        format!("{label:>margin$} {tick}{cells}").trim_end().to_owned()
    };
    let mut lines: Vec<_> = (0..HEIGHT).rev().map(row).collect();
    let [first, last] = &sketch.ends;
    let room = (columns * pitch).saturating_sub(first.chars().count() + 1);
    lines.push(format!("{:>margin$} └{}", 0, "─".repeat(columns * pitch)));
    lines.push(format!("{:margin$}  {first} {last:>room$}", ""));
    let marked = marks.iter().any(Option::is_some).then(|| format!("   {MARK} {}", sketch.marks.0));
    lines.push(format!("{:margin$}  █ {}{}", "", sketch.bars.0, marked.unwrap_or_default()));
    lines.iter().map(|line| super::text::printable(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_and_marks_stand_at_their_heights() {
        let sketch = Sketch {
            bars: ("bars".into(), vec![1.5, 8.0]),
            marks: ("marks".into(), vec![Some(3.0), None]),
            ends: ["a".into(), "b".into()],
        };
        let lines = lines(&sketch);
        assert_eq!(lines[0], "8 ┤    ███");
        assert_eq!(
            lines[5..],
            ["  │   •███", "  │▄▄▄ ███", "  │███ ███", "0 └────────", "   a      b", "   █ bars   • marks"]
        );
    }
}
