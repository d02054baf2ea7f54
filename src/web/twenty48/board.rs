//! Paints the 2048 board as a table. The table always holds the present board, and CSS animates from where the tiles
//! came, so input never waits: a new move simply replaces the animations.

use web_sys::Element;

use crate::app::twenty48::GameScreen;
use crate::app::twenty48::editor::EditorCommand;
use crate::app::twenty48::markup::Id;
use crate::app::ui::RowCommands;
use crate::twenty48::exercise::Exercise;
use crate::twenty48::{Board, Turn};
use crate::web::dom;
use crate::web::dom::{append, set_attribute, set_variable};
use crate::web::surface::dress_tile;

pub struct BoardPainter {
    root: Element,
    /// Each cell and the tile in it.
    cells: Vec<(Element, Element)>,
    shown: Option<(Board, Option<usize>, Option<Exercise>)>,
    /// An animation restarts only if its name changes, so moves take turns between two names.
    is_odd_move: bool,
}

impl BoardPainter {
    pub fn new(root: Element) -> Self {
        Self { root, cells: Vec::new(), shown: None, is_odd_move: false }
    }

    pub fn paint(&mut self, screen: &GameScreen) {
        let board = screen.board();
        let edited = screen.shown.editor().map(|editor| editor.cell);
        let exercise = screen.shown.exercise().map(|open| *open.attempt.exercise());
        if self.shown == Some((*board, edited, exercise)) {
            return;
        }
        self.shown = Some((*board, edited, exercise));
        if self.cells.len() != board.exponents().len() {
            self.build(board.size());
        }
        let table: Element = dom::find(&self.root, Id::Board);
        let ghosts: Element = dom::find(&self.root, Id::Ghosts);
        set_variable(&table, "--widest", &(board.top_tile().max(1000).ilog10() + 1).to_string());
        ghosts.set_text_content(None);
        for (index, (cell, tile)) in self.cells.iter().enumerate() {
            let face = board.value(index);
            let (command, value) = EditorCommand::EditCell(index).button();
            dress_tile(tile, board.exponents()[index]);
            tile.set_text_content(Some(&if face > 0 { face.to_string() } else { String::new() }));
            set_attribute(tile, "data-motion", "");
            set_attribute(cell, "data-do", if edited.is_some() { command } else { "" });
            set_attribute(cell, "data-repeats", "true");
            set_attribute(cell, "data-value", &value);
            let locked = if exercise.is_some_and(|exercise| exercise.is_locked(index)) { "locked" } else { "" };
            set_attribute(cell, "class", if edited == Some(index) { "chosen" } else { locked });
        }
        if let Some(turn) = &screen.shown.turn {
            self.is_odd_move = !self.is_odd_move;
            set_attribute(&table, "data-beat", if self.is_odd_move { "odd" } else { "even" });
            self.animate(turn, board, &ghosts);
        }
    }

    fn build(&mut self, size: usize) {
        let body: Element = dom::find(&self.root, Id::BoardRows);
        body.set_text_content(None);
        self.cells.clear();
        for _ in 0..size {
            let row = append(&body, "tr", "");
            for _ in 0..size {
                let cell = append(&row, "td", "");
                let tile = append(&cell, "span", "tile");
                self.cells.push((cell, tile));
            }
        }
    }

    fn animate(&self, turn: &Turn, board: &Board, ghosts: &Element) {
        let place = |cell: usize| [cell % board.size(), cell / board.size()].map(|at| at as i32);
        set_attribute(&self.cells[turn.new_cell].1, "data-motion", "appear");
        for travel in &turn.travels {
            let [from_x, from_y] = place(travel.from);
            let [x, y] = place(travel.to);
            let tile = &self.cells[travel.to].1;
            let mover = if turn.travels.iter().any(|other| other.merges && other.to == travel.to) {
                // The two halves of a merge are no longer on the board, so stand-ins slide for them.
                let ghost = append(ghosts, "span", "tile");
                let exponent = board.exponents()[travel.to] - 1;
                dress_tile(&ghost, exponent);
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
