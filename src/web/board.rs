//! Paints the 2048 board as a table. The table always holds the present board, and CSS animates from where the tiles
//! came, so input never waits: a new move simply replaces the animations.

use web_sys::Element;

use super::dom::{append, by_id, set_attribute, set_variable};
use crate::app::twenty48::GameScreen;
use crate::twenty48::{Board, Turn};

#[derive(Default)]
pub struct BoardView {
    /// Each cell and the tile in it.
    cells: Vec<(Element, Element)>,
    shown: Option<(Board, Option<usize>)>,
    /// An animation restarts only if its name changes, so moves take turns between two names.
    is_odd_move: bool,
}

impl BoardView {
    pub fn show(&mut self, screen: &mut GameScreen) {
        let (turn, board, edited) = (screen.take_turn(), *screen.board(), screen.edited_cell());
        if self.shown.replace((board, edited)) == Some((board, edited)) {
            return;
        }
        if self.cells.len() != board.exponents().len() {
            self.build(board.size());
        }
        let (table, ghosts): (Element, Element) = (by_id("board"), by_id("ghosts"));
        set_variable(&table, "--widest", &(board.top_tile().max(1000).ilog10() + 1).to_string());
        ghosts.set_text_content(None);
        for (index, (cell, tile)) in self.cells.iter().enumerate() {
            dress(tile, board.exponents()[index]);
            tile.set_text_content(
                Some(board.value(index)).filter(|&value| value > 0).map(|value| value.to_string()).as_deref(),
            );
            set_attribute(tile, "data-motion", "");
            set_attribute(cell, "data-do", if edited.is_some() { "2048.edit-cell" } else { "" });
            set_attribute(cell, "class", if edited == Some(index) { "chosen" } else { "" });
        }
        if let Some(turn) = turn {
            self.is_odd_move = !self.is_odd_move;
            set_attribute(&table, "data-beat", if self.is_odd_move { "odd" } else { "even" });
            self.animate(&turn, &board, &ghosts);
        }
    }

    fn build(&mut self, size: usize) {
        let body: Element = by_id("board-rows");
        body.set_text_content(None);
        self.cells.clear();
        for _ in 0..size {
            let row = append(&body, "tr", "");
            for _ in 0..size {
                let cell = append(&row, "td", "");
                set_attribute(&cell, "data-value", &self.cells.len().to_string());
                let tile = append(&cell, "span", "tile");
                self.cells.push((cell, tile));
            }
        }
    }

    fn animate(&self, turn: &Turn, board: &Board, ghosts: &Element) {
        let place = |cell: usize| [cell % board.size(), cell / board.size()].map(|at| at as i32);
        set_attribute(&self.cells[turn.new_cell].1, "data-motion", "appear");
        for travel in &turn.travels {
            let ([from_x, from_y], [x, y], tile) = (place(travel.from), place(travel.to), &self.cells[travel.to].1);
            let mover = if turn.travels.iter().any(|other| other.merges && other.to == travel.to) {
                // The two halves of a merge are no longer on the board, so stand-ins slide for them.
                let (ghost, exponent) = (append(ghosts, "span", "tile"), board.exponents()[travel.to] - 1);
                dress(&ghost, exponent);
                set_attribute(&ghost, "data-face", &(1u64 << exponent).to_string());
                set_attribute(tile, "data-motion", "merge");
                ghost
            } else {
                set_attribute(tile, "data-motion", if travel.from == travel.to { "" } else { "slide" });
                tile.clone()
            };
            for (name, cells) in [("--x", x), ("--y", y), ("--dx", from_x - x), ("--dy", from_y - y)] {
                set_variable(&mover, name, &cells.to_string());
            }
        }
    }
}

/// The original's cycle of six colours, which stays red above 2048.
fn dress(tile: &Element, exponent: u8) {
    const CYCLE: [&str; 6] = ["yellow", "green", "cyan", "blue", "magenta", "red"];
    let class = match usize::from(exponent) {
        0 => "tile".to_owned(),
        exponent @ 1..=6 => format!("tile {}", CYCLE[exponent - 1]),
        exponent => format!("tile high {}", CYCLE[(exponent - 7).min(5)]),
    };
    set_attribute(tile, "class", &class);
    set_variable(tile, "--digits", &((1u64 << exponent).ilog10() + 1).to_string());
}
