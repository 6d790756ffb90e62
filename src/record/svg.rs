//! A diagram of the main line's last position, in black and white only, so that it prints well.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use unicode_width::UnicodeWidthStr;

use super::{Record, RecordError};
use crate::game::{Color, Point, Size, Stone};

/// The distance between lines, and the other lengths, in the drawing's units.
const PITCH: usize = 32;
const MARGIN: usize = 44;
const STONE_RADIUS: usize = 15;
const CAPTION_HEIGHT: usize = 24;

/// Stones bear their move numbers, unless the position has a label or a mark for their cell.
pub(super) fn write(record: &Record) -> Result<String, RecordError> {
    let (size, end) = (record.size, record.end());
    let position = record.position_at(end)?;
    let caption = record.caption();
    let [width, board_height] = [size.width(), size.height()].map(|side| 2 * MARGIN + PITCH * (side - 1));
    let height = board_height + if caption.is_some() { CAPTION_HEIGHT } else { 0 };
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    svg += &(grid(size) + &coordinates(size));
    let marks: BTreeMap<_, _> = record.marks(end).collect();
    let mut texts = move_numbers(record);
    texts.retain(|point, _| !marks.contains_key(point));
    texts.extend(record.labels(end).map(|(point, label)| (point, label.to_owned())));
    for point in size.points() {
        let is_marked = texts.contains_key(&point) || marks.contains_key(&point);
        let ink = if position.at(point) == Some(Stone::Live(Color::Black)) { "#fff" } else { "#000" };
        svg += &match position.at(point) {
            Some(Stone::Live(Color::White)) => {
                disc(point, STONE_RADIUS, "fill=\"#fff\" stroke=\"#000\" stroke-width=\"1.5\"")
            }
            Some(_) => disc(point, STONE_RADIUS, "stroke=\"#000\" stroke-width=\"1.5\""),
            // A patch keeps the lines from crossing what is drawn next.
            None if is_marked => disc(point, STONE_RADIUS - 3, "fill=\"#fff\""),
            None => continue,
        };
        svg.extend(marks.get(&point).map(|name| mark(point, name, ink)));
        svg.extend(texts.get(&point).map(|words| text(centre(point), words, 16, 2 * STONE_RADIUS - 4, ink)));
    }
    svg.extend(caption.map(|caption| text((width / 2, board_height + 4), &caption, 15, width - PITCH, "#000")));
    Ok(svg + "</svg>\n")
}

/// The number of each stone on the board that was played and not set up.
fn move_numbers(record: &Record) -> BTreeMap<Point, String> {
    let (mut numbers, mut count) = (BTreeMap::new(), 0);
    for node in record.main_line() {
        for (point, _) in record.set_up(node) {
            numbers.remove(point);
        }
        if let Some(played) = record.move_at(node) {
            count += 1;
            numbers.extend(played.point.map(|point| (point, count.to_string())));
        }
    }
    numbers
}

fn centre(point: Point) -> (usize, usize) {
    (MARGIN + PITCH * usize::from(point.x), MARGIN + PITCH * usize::from(point.y))
}

fn grid(size: Size) -> String {
    let [across, down] = [size.width(), size.height()].map(|side| PITCH * (side - 1));
    let columns = (1..size.width() - 1).map(|x| format!("M{} {MARGIN}v{down}", MARGIN + PITCH * x));
    let rows = (1..size.height() - 1).map(|y| format!("M{MARGIN} {}h{across}", MARGIN + PITCH * y));
    let mut grid = format!(
        "<path d=\"{}\" stroke=\"#000\" stroke-width=\"0.75\"/>\n\
         <path d=\"M{MARGIN} {MARGIN}h{across}v{down}h-{across}z\" fill=\"none\" stroke=\"#000\" stroke-width=\"2\"/>\n",
        columns.chain(rows).collect::<String>()
    );
    let is_star = |at: u8, side: usize| side >= 13 && [3, side - 4].contains(&usize::from(at));
    let has_centre = size.area() % 2 == 1;
    let stars = size.points().filter(|&point| {
        is_star(point.x, size.width()) && is_star(point.y, size.height()) || has_centre && point == size.centre()
    });
    grid.extend(stars.map(|point| disc(point, 3, "")));
    grid
}

/// Columns are named below the board and rows to its left, as cells are.
fn coordinates(size: Size) -> String {
    let has_letters = !Point::new(0, 0).name(size).contains(',');
    let bottom = MARGIN + PITCH * size.height() - 4;
    let columns = (0..size.width() as u8).map(|x| {
        let name = if has_letters { char::from(b'a' + x).to_string() } else { x.to_string() };
        ((centre(Point::new(x, 0)).0, bottom), name)
    });
    let rows = (0..size.height() as u8).map(|y| {
        let number = if has_letters { size.height() as u8 - y } else { y };
        ((MARGIN - PITCH + 4, centre(Point::new(0, y)).1), number.to_string())
    });
    columns.chain(rows).map(|(at, name)| text(at, &name, 13, PITCH, "#000")).collect()
}

fn disc(point: Point, radius: usize, style: &str) -> String {
    let (x, y) = centre(point);
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>\n")
}

fn mark(point: Point, name: &str, ink: &str) -> String {
    let (x, y) = centre(point);
    let shape = match name {
        "TR" => "m0 -9l8 14h-16z",
        "SQ" => "m-7 -7h14v14h-14z",
        "CR" => "m-8 0a8 8 0 0 0 16 0a8 8 0 0 0 -16 0",
        _ => "m-7 -7l14 14m0 -14l-14 14",
    };
    format!("<path d=\"M{x} {y}{shape}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2\"/>\n")
}

/// Text centred on a spot, made smaller if it would not fit `room`.
fn text((x, y): (usize, usize), words: &str, largest: usize, room: usize, ink: &str) -> String {
    // XML has no way to hold these characters.
    let words = words.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    // A column of text is a little over half as wide as the font is high.
    let font = (room * 7 / 4 / words.width().max(1)).clamp(7, largest);
    let baseline = y as f64 + 0.35 * font as f64;
    format!("<text x=\"{x}\" y=\"{baseline:.1}\" font-size=\"{font}\" fill=\"{ink}\">{}</text>\n", escape(words))
}
