//! Paints cells as pixels, each with the number of its state, and writes them as a PNG.

use super::protocol::PictureForm;
use crate::app::life::problems::{errors, typed_number};
use crate::app::ui::{Text, grouped, text};
use crate::life::{Life, Rect, Rule};

const GROUND: [u8; 3] = [0x0b, 0x0f, 0x14];
const LIVE: [u8; 3] = [0x3d, 0xdc, 0x6a];
const MAX_CELL: u64 = 64;
const MAX_SIDE: i128 = 8192;
/// Cells this large have a line between them.
const SMALLEST_SPACED: i128 = 6;

/// A part of the plane, in pixels.
pub struct PixelArea {
    area: Rect,
    cell: i128,
}

impl PixelArea {
    pub fn new(area: Rect, cell: i128) -> Result<Self, Text> {
        if area.width().max(area.height()) <= MAX_SIDE {
            return Ok(Self { area, cell });
        }
        let [width, height, most] = [area.width(), area.height(), MAX_SIDE].map(grouped);
        Err(text!(
            "The picture would be {width}×{height} pixels, and a side can have {most}. Use smaller cells, or select less.",
            "画像が{width}×{height}ピクセルになります（1辺の上限は{most}）。セルを小さくするか、一部を選択してください。"
        ))
    }

    pub fn size(&self) -> [u16; 2] {
        [self.area.width() as u16, self.area.height() as u16]
    }

    /// Paints the area row by row, after moving it by this many pixels. The moved area must hold all of the cells.
    pub fn paint(&self, life: &Life, (dx, dy): (i128, i128)) -> Result<Vec<u8>, Text> {
        let (area, width) = (self.area.moved(dx, dy), self.area.width() as usize);
        let mut pixels = vec![0; width * area.height() as usize];
        let Some(cells) = bounds(life) else { return Ok(pixels) };
        let side = (self.cell - i128::from(self.cell >= SMALLEST_SPACED)) as usize;
        let states = life.region(cells).map_err(errors::failure)?;
        for (y, row) in (cells.top..).zip(states.chunks(cells.width() as usize)) {
            for (x, &state) in (cells.left..).zip(row).filter(|&(_, &state)| state > 0) {
                let (left, top) = ((x * self.cell - area.left) as usize, (y * self.cell - area.top) as usize);
                pixels.chunks_mut(width).skip(top).take(side).for_each(|line| line[left..left + side].fill(state));
            }
        }
        Ok(pixels)
    }
}

/// A pattern that is out of reach gets bounds that are too large for any picture.
pub fn bounds(life: &Life) -> Option<Rect> {
    life.bounds().map(|bounds| bounds.rect().unwrap_or(Rect::ALL))
}

pub fn scaled(cells: Rect, cell: i128) -> Rect {
    Rect::new(cells.left * cell, cells.top * cell, cells.width() * cell, cells.height() * cell)
}

pub fn cell_size(form: &PictureForm) -> Result<i128, Text> {
    let typed = if form.cell.is_empty() { "0" } else { &form.cell };
    Ok(typed_number(typed, 1..=MAX_CELL, text!("Pixels to a cell", "1セルのピクセル数"))?.unwrap_or(1).into())
}

/// Returns red, green and blue for each state.
pub fn palette(rule: &Rule) -> Vec<u8> {
    let looks = rule.palette().into_iter().enumerate();
    looks.flat_map(|(state, look)| look.colour.unwrap_or(if state == 0 { GROUND } else { LIVE })).collect()
}

pub fn no_cells() -> Text {
    text!("There are no live cells to make a picture of.", "画像にする生きたセルがありません。")
}

pub fn not_written(why: impl std::fmt::Display) -> Text {
    text!("Could not write the picture: {why}.", "画像を書き出せませんでした：{why}")
}

/// `life` has no cell outside `area`.
pub fn png(life: &Life, form: &PictureForm, area: Option<Rect>) -> Result<Vec<u8>, Text> {
    let cell = cell_size(form)?;
    let cells = bounds(life).ok_or_else(no_cells)?;
    let canvas = PixelArea::new(scaled(area.unwrap_or(cells), cell), cell)?;
    let (pixels, [width, height], mut file) = (canvas.paint(life, (0, 0))?, canvas.size(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(life.rule()));
    let mut writer = encoder.write_header().map_err(not_written)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(not_written)?;
    Ok(file)
}
