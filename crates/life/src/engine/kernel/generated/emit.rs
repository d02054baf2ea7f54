//! Writes a rule's gates as a WebAssembly module that works in the host's memory.
//!
//! It exports three functions:
//!
//! | Name | Arguments | Steps |
//! |---|---|---|
//! | `alone` | block, next | A block with nothing around it |
//! | `batch` | now, next, links, tiles, end | At least one tile, as a `TileBatch` has them |
//! | `watched` | Those of `batch`, and reached | A batch, and writes where each one's changes reach |

use rustc_hash::FxHashMap;
use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink,
    MemArg, MemoryType, Module, TypeSection, ValType,
};

use super::gates::{ALL_LIVE, FIRST_GATE, GATES_IN_A_ROW, Gate, Gates, Operation, Signal};
use crate::engine::kernel::batch::{ROUND, TileLinks};
use crate::engine::kernel::block::Block;

// The arguments, and then the other locals.
const NOW: u32 = 0;
const NEXT: u32 = 1;
const LINKS: u32 = 2;
const TILES: u32 = 3;
const END: u32 = 4;
const REACHED: u32 = 5;
const OWN_LINKS: u32 = 6;
const RESULT: u32 = 7;
/// The first of nine locals that hold the addresses of the blocks.
const FIRST_ADDRESS: u32 = 8;
const FIRST_VECTOR: u32 = FIRST_ADDRESS + 9;

/// Writes the module. If the rule is the same upside down, every other row is flipped, so two rows share a pair's sum.
pub fn module(gates: &Gates, is_mirrored: bool) -> Vec<u8> {
    let (mut types, mut functions) = (TypeSection::new(), FunctionSection::new());
    let (mut exports, mut code) = (ExportSection::new(), CodeSection::new());
    for (index, name, arguments) in [(0, "alone", 2), (1, "batch", 5), (2, "watched", 6)] {
        types.ty().function(vec![ValType::I32; arguments], []);
        functions.function(index);
        exports.export(name, ExportKind::Func, index);
        code.function(&FunctionWriter::function(gates, is_mirrored, arguments as u32));
    }
    let mut imports = ImportSection::new();
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import("host", "memory", memory);
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}

/// A local that holds a vector.
type Local = u32;

/// What a vector is made of. Equal ones are made once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum VectorSource {
    /// A vector in memory, named by its block in reading order and its place in that block.
    Load(u32, u32),
    /// What the result is about to replace.
    Earlier(u32),
    AllLive,
    Leftwards(Local, i32),
    Rightwards(Local, i32),
    /// Lanes of two vectors, numbered through both.
    Lanes(Local, Local, [u8; 4]),
    Gate(Operation, Local, Local),
}

/// Four rows, one in each lane.
#[derive(Clone, Copy)]
enum Rows {
    Inner(u32),
    /// The row below the block in the first lane, and the row above it in the last.
    Outer,
    Above,
    Below,
}

struct FunctionWriter<'a> {
    gates: &'a Gates,
    is_surrounded: bool,
    code: Vec<u8>,
    locals: FxHashMap<VectorSource, Local>,
}

impl FunctionWriter<'_> {
    fn function(gates: &Gates, is_mirrored: bool, arguments: u32) -> Function {
        let (is_surrounded, is_watched) = (arguments > LINKS, arguments > REACHED);
        let mut writer = FunctionWriter { gates, is_surrounded, code: Vec::new(), locals: FxHashMap::default() };
        writer.find_blocks();
        let mut halves = [None; 2];
        for at in 0..8 {
            let above = if at == 0 { Rows::Above } else { Rows::Inner(at - 1) };
            let below = if at == 7 { Rows::Below } else { Rows::Inner(at + 1) };
            let mut rows = [above, Rows::Inner(at), below];
            if is_mirrored && at % 2 == 1 {
                rows.reverse();
            }
            let next = writer.signal(gates.output, &rows, &mut vec![None; FIRST_GATE + gates.list.len()]);
            if is_watched {
                let (earlier, half) = (writer.local(VectorSource::Earlier(at)), &mut halves[at as usize / 4]);
                let changes = writer.gate(Operation::Xor, earlier, next);
                *half = Some(half.map_or(changes, |others| writer.gate(Operation::Or, others, changes)));
            }
            writer.sink().local_get(RESULT).local_get(next).v128_store(place(16 * at, 4));
        }
        if let [Some(upper), Some(lower)] = halves {
            writer.write_reached(upper, lower);
        }
        if is_surrounded {
            writer
                .sink()
                .local_get(TILES)
                .i32_const(4)
                .i32_add()
                .local_tee(TILES)
                .local_get(END)
                .i32_ne()
                .br_if(0)
                .end();
        }
        let mut function =
            Function::new([(FIRST_VECTOR - arguments, ValType::I32), (writer.locals.len() as u32, ValType::V128)]);
        function.raw(writer.code).instructions().end();
        function
    }

    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    /// Opens the loop over the tiles, if there is one.
    fn find_blocks(&mut self) {
        if !self.is_surrounded {
            self.sink().local_get(NOW).local_set(FIRST_ADDRESS + 4).local_get(NEXT).local_set(RESULT);
            return;
        }
        let mut code = self.sink();
        code.loop_(BlockType::Empty);
        for (array, size, element) in [(LINKS, size_of::<TileLinks>(), OWN_LINKS), (NEXT, size_of::<Block>(), RESULT)] {
            code.local_get(TILES).i32_load(place(0, 2)).i32_const(size as i32).i32_mul();
            code.local_get(array).i32_add().local_set(element);
        }
        for block in 0..9 {
            code.local_get(OWN_LINKS).i32_load(place(4 * block, 2));
            code.local_get(NOW).i32_add().local_set(FIRST_ADDRESS + block);
        }
    }

    /// Writes the same steps as `Directions::reached_from`.
    fn write_reached(&mut self, upper: Local, lower: Local) {
        let mut all = self.gate(Operation::Or, upper, lower);
        for lanes in [[1, 0, 3, 2], [2, 3, 0, 1]] {
            let others = self.local(VectorSource::Lanes(all, all, lanes));
            all = self.gate(Operation::Or, all, others);
        }
        let top = self.local(VectorSource::Lanes(upper, all, [0, 5, 6, 7]));
        let rows = self.local(VectorSource::Lanes(top, lower, [0, 1, 2, 7]));
        let [left, right] = [VectorSource::Rightwards, VectorSource::Leftwards]
            .map(|method| self.local(method(rows, 32 - ROUND as i32)));
        let mut code = self.sink();
        code.local_get(REACHED).local_get(left).local_get(rows).i16x8_narrow_i32x4_s();
        code.local_get(right).local_get(right).i16x8_narrow_i32x4_s().i8x16_narrow_i16x8_s();
        code.v128_const(0).i8x16_eq().i8x16_bitmask().i32_const(-1).i32_xor().i32_store(place(0, 2));
        code.local_get(REACHED).i32_const(4).i32_add().local_set(REACHED);
    }

    fn signal(&mut self, signal: Signal, rows: &[Rows; 3], known: &mut [Option<Local>]) -> Local {
        if let Some(local) = known[signal] {
            return local;
        }
        let local = match signal.checked_sub(FIRST_GATE) {
            None if signal == ALL_LIVE => self.local(VectorSource::AllLive),
            None => self.of_rows(signal % 3, rows[signal / 3]),
            Some(gate) if gate < 3 * GATES_IN_A_ROW => {
                self.of_rows(FIRST_GATE + gate % GATES_IN_A_ROW, rows[gate / GATES_IN_A_ROW])
            }
            Some(gate) => {
                let Gate(operation, a, b) = self.gates.list[gate];
                let (a, b) = (self.signal(a, rows, known), self.signal(b, rows, known));
                self.gate(operation, a, b)
            }
        };
        *known[signal].insert(local)
    }

    /// `signal` is one of a 3×3 block's top row.
    fn of_rows(&mut self, signal: Signal, rows: Rows) -> Local {
        match rows {
            // These are the last and first vectors moved by a lane, so their sums are mostly known.
            Rows::Above | Rows::Below => {
                let (inner, lanes) = if let Rows::Above = rows { (7, [7, 0, 1, 2]) } else { (0, [1, 2, 3, 4]) };
                let inner = self.of_rows(signal, Rows::Inner(inner));
                let outer = if self.is_surrounded { self.of_rows(signal, Rows::Outer) } else { inner };
                self.local(VectorSource::Lanes(inner, outer, lanes))
            }
            _ if signal >= FIRST_GATE => {
                let Gate(operation, a, b) = self.gates.list[signal - FIRST_GATE];
                let (a, b) = (self.of_rows(a, rows), self.of_rows(b, rows));
                self.gate(operation, a, b)
            }
            _ if signal == 1 => self.cells(1, rows),
            _ => {
                let [inwards, outwards]: [fn(Local, i32) -> VectorSource; 2] = if signal == 0 {
                    [VectorSource::Rightwards, VectorSource::Leftwards]
                } else {
                    [VectorSource::Leftwards, VectorSource::Rightwards]
                };
                let centre = self.cells(1, rows);
                let moved = self.local(inwards(centre, 1));
                if !self.is_surrounded {
                    return moved;
                }
                let beside = self.cells(signal as u32, rows);
                let edge = self.local(outwards(beside, 31));
                self.gate(Operation::Or, moved, edge)
            }
        }
    }

    /// Loads some rows of the left, middle or right column of blocks.
    fn cells(&mut self, column: u32, rows: Rows) -> Local {
        if let Rows::Inner(at) = rows {
            return self.local(VectorSource::Load(3 + column, at));
        }
        let (above, below) = (self.local(VectorSource::Load(column, 7)), self.local(VectorSource::Load(6 + column, 0)));
        self.local(VectorSource::Lanes(above, below, [4, 1, 2, 3]))
    }

    fn gate(&mut self, operation: Operation, a: Local, b: Local) -> Local {
        let (a, b) = if operation == Operation::AndNot { (a, b) } else { (a.min(b), a.max(b)) };
        self.local(VectorSource::Gate(operation, a, b))
    }

    fn local(&mut self, value: VectorSource) -> Local {
        let fresh = FIRST_VECTOR + self.locals.len() as u32;
        let local = *self.locals.entry(value).or_insert(fresh);
        if local == fresh {
            let mut code = self.sink();
            match value {
                VectorSource::Load(block, at) => code.local_get(FIRST_ADDRESS + block).v128_load(place(16 * at, 4)),
                VectorSource::Earlier(at) => code.local_get(RESULT).v128_load(place(16 * at, 4)),
                VectorSource::AllLive => code.v128_const(-1),
                VectorSource::Leftwards(cells, count) => code.local_get(cells).i32_const(count).i32x4_shr_u(),
                VectorSource::Rightwards(cells, count) => code.local_get(cells).i32_const(count).i32x4_shl(),
                VectorSource::Lanes(a, b, lanes) => code
                    .local_get(a)
                    .local_get(b)
                    .i8x16_shuffle(std::array::from_fn(|at| 4 * lanes[at / 4] + at as u8 % 4)),
                VectorSource::Gate(operation, a, b) => {
                    code.local_get(a).local_get(b);
                    match operation {
                        Operation::And => code.v128_and(),
                        Operation::Or => code.v128_or(),
                        Operation::Xor => code.v128_xor(),
                        Operation::AndNot => code.v128_andnot(),
                    }
                }
            }
            .local_set(local);
        }
        local
    }
}

fn place(offset: u32, align: u32) -> MemArg {
    MemArg { offset: offset.into(), align, target: Default::default(), ordering: None }
}
