//! A pickle's instructions, turned into a graph of plain descriptions. A call is recorded and never made.
//!
//! The opcodes are those of Python's `pickletools`, from protocol 2 on.

use crate::bytes::{Blob, Cursor, little_endian};
use crate::error::Fault;
use crate::limits;
use std::cell::Cell;
use std::collections::HashMap;

/// Longer runs of bytes stay in the file.
const HELD_BYTES: u64 = 256;
/// A pickle can refer to one value many times, so a few bytes can unfold without bound. It is allowed this much work,
/// in values visited and bytes copied, and so much more for each of its bytes.
const FREE_WORK: u64 = 500_000;
const WORK_PER_BYTE: u64 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// An index into the graph, so that cycles and deep nesting need no care when it is dropped.
    Object(usize),
}

pub enum Object {
    Text(String),
    Bytes(Vec<u8>),
    LongBytes(Blob),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    /// Keys and values in turn.
    Dict(Vec<Value>),
    /// As `module.name`.
    Global(String),
    Call(Box<Call>),
    /// A reference to something outside the pickle, such as a tensor's storage.
    Persistent(Value),
}

pub struct Call {
    pub callee: Value,
    pub arguments: Value,
    pub state: Value,
    pub items: Vec<Value>,
}

pub struct Graph {
    pub objects: Vec<Object>,
    pub root: Value,
    /// How many it took to read it.
    pub values: u64,
    work_left: Cell<u64>,
}

impl Graph {
    /// Leaves the cursor after the pickle.
    pub fn read(cursor: &mut Cursor) -> Result<Self, Fault> {
        let (mut machine, start) = (Machine::default(), cursor.position());
        let mut values = 0;
        loop {
            let opcode = cursor.next_number(1)? as u8;
            if opcode == b'.' {
                let work_left = Cell::new(FREE_WORK + WORK_PER_BYTE * (cursor.position() - start));
                return Ok(Self { root: machine.pop()?, objects: machine.objects, values, work_left });
            }
            machine.step(opcode, cursor)?;
            values +=
                u64::from(!matches!(opcode, 0x94 | b'q' | b'r')).max(u64::from(machine.memo.len() as u64 > values));
            limits::PICKLED_VALUES.check(values)?;
        }
    }

    pub fn spend(&self, work: u64) {
        self.work_left.update(|left| left.saturating_sub(work));
    }

    pub fn check_work(&self) -> Result<(), Fault> {
        let endless = || Fault::Unsupported("a pickle that repeats a few values very many times".into());
        if self.work_left.get() > 0 { Ok(()) } else { Err(endless()) }
    }

    pub fn object(&self, value: Value) -> Option<&Object> {
        if let Value::Object(index) = value { self.objects.get(index) } else { None }
    }

    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        if let Object::Tuple(items) | Object::List(items) = self.object(value)? { Some(items) } else { None }
    }

    pub fn field(&self, dict: Value, name: &str) -> Option<Value> {
        let Object::Dict(items) = self.object(dict)? else { return None };
        self.spend(items.len() as u64);
        items.as_chunks().0.iter().find(|&&[key, _]| self.text(key) == Some(name)).map(|&[_, value]| value)
    }

    /// Python 2 wrote its strings as bytes.
    pub fn text(&self, value: Value) -> Option<&str> {
        match self.object(value)? {
            Object::Text(text) => Some(text),
            Object::Bytes(bytes) => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    pub fn global(&self, value: Value) -> Option<&str> {
        if let Object::Global(name) = self.object(value)? { Some(name) } else { None }
    }

    /// The callee's full name, the arguments, and the rest of a call.
    pub fn call(&self, value: Value) -> Option<(&str, &[Value], &Call)> {
        let Object::Call(call) = self.object(value)? else { return None };
        Some((self.global(call.callee)?, self.sequence(call.arguments)?, call))
    }

    pub fn lengths(&self, value: Value) -> Option<Vec<u64>> {
        let items = self.sequence(value).filter(|items| items.len() as u64 <= limits::AXES.most)?;
        items.iter().map(|item| item.count()).collect()
    }
}

impl Value {
    pub fn count(self) -> Option<u64> {
        if let Self::Int(number) = self { number.try_into().ok() } else { None }
    }
}

#[derive(Default)]
struct Machine {
    objects: Vec<Object>,
    stack: Vec<Value>,
    marks: Vec<usize>,
    memo: HashMap<u64, Value>,
    text_bytes: u64,
}

pub fn nonsense() -> Fault {
    Fault::damaged("its pickle makes no sense")
}

impl Machine {
    fn step(&mut self, opcode: u8, cursor: &mut Cursor) -> Result<(), Fault> {
        let operand_bytes = match opcode {
            0x80 | b'K' | 0x8a | 0x8c | b'C' | b'U' | b'q' | b'h' => 1,
            b'M' => 2,
            b'J' | 0x8b | b'X' | b'B' | b'T' | b'r' | b'j' => 4,
            0x95 | b'G' | 0x8d | 0x8e | 0x96 => 8,
            _ => 0,
        };
        let operand = if operand_bytes > 0 { cursor.next_number(operand_bytes)? } else { 0 };
        match opcode {
            // PROTO, FRAME and READONLY_BUFFER
            0x80 | 0x95 | 0x98 => {}
            b'(' => self.marks.push(self.stack.len()),
            b'0' => drop(self.pop()?),
            b'1' => drop(self.pop_to_mark()?),
            b'2' => self.stack.push(self.top()?),
            b'q' | b'r' => drop(self.memo.insert(operand, self.top()?)),
            0x94 => drop(self.memo.insert(self.memo.len() as u64, self.top()?)),
            b'h' | b'j' => self.stack.push(*self.memo.get(&operand).ok_or_else(nonsense)?),

            b'N' => self.stack.push(Value::None),
            0x88 | 0x89 => self.stack.push(Value::Bool(opcode == 0x88)),
            b'K' | b'M' | b'J' => self.stack.push(Value::Int((operand as i32).into())),
            b'G' => self.stack.push(Value::Float(f64::from_bits(operand.swap_bytes()))),
            // LONG1 and LONG4
            0x8a | 0x8b => self.stack.push(long(cursor.next_bytes(operand)?)),
            b'X' | 0x8c | 0x8d => {
                self.text_bytes = limits::PIECE_BYTES.check(self.text_bytes.saturating_add(operand))? as u64;
                self.push(Object::Text(String::from_utf8_lossy(cursor.next_bytes(operand)?).into_owned()));
            }
            b'C' | b'B' | b'U' | b'T' | 0x8e | 0x96 => self.push(match operand {
                ..=HELD_BYTES => Object::Bytes(cursor.next_bytes(operand)?.into()),
                _ => Object::LongBytes(cursor.next_blob(operand)?),
            }),

            b')' => self.push(Object::Tuple(Vec::new())),
            // EMPTY_LIST and EMPTY_SET
            b']' | 0x8f => self.push(Object::List(Vec::new())),
            b'}' => self.push(Object::Dict(Vec::new())),
            0x85..=0x87 => self.pop_last(usize::from(opcode - 0x84)).map(|items| self.push(Object::Tuple(items)))?,
            b't' => self.pop_to_mark().map(|items| self.push(Object::Tuple(items)))?,
            b'l' | 0x91 => self.pop_to_mark().map(|items| self.push(Object::List(items)))?,
            b'd' => self.pop_to_mark().map(|items| self.push(Object::Dict(items)))?,
            b'a' | b's' => self.pop_last(1 + usize::from(opcode == b's')).and_then(|items| self.extend(items))?,
            b'e' | b'u' | 0x90 => self.pop_to_mark().and_then(|items| self.extend(items))?,

            b'c' => self.push(Object::Global([line(cursor)?, line(cursor)?].join("."))),
            // STACK_GLOBAL
            0x93 => {
                let part = |value| match (value, &self.objects) {
                    (Value::Object(index), objects) => match &objects[index] {
                        Object::Text(text) if text.len() as u64 <= HELD_BYTES => Ok(text.clone()),
                        _ => Err(nonsense()),
                    },
                    _ => Err(nonsense()),
                };
                let [.., module, name] = self.stack[..] else { return Err(nonsense()) };
                let name = [part(module)?, part(name)?].join(".");
                self.pop_last(2)?;
                self.push(Object::Global(name));
            }
            // REDUCE, NEWOBJ and NEWOBJ_EX
            b'R' | 0x81 | 0x92 => {
                let parts = self.pop_last(2 + usize::from(opcode == 0x92))?;
                let call = Call { callee: parts[0], arguments: parts[1], state: Value::None, items: Vec::new() };
                self.push(Object::Call(call.into()));
            }
            b'b' => {
                let state = self.pop()?;
                let Object::Call(call) = self.top_object()? else { return Err(nonsense()) };
                call.state = state;
            }
            b'Q' => self.pop().map(|id| self.push(Object::Persistent(id)))?,
            _ => return Err(nonsense()),
        }
        Ok(())
    }

    fn push(&mut self, object: Object) {
        self.stack.push(Value::Object(self.objects.len()));
        self.objects.push(object);
    }

    fn top(&self) -> Result<Value, Fault> {
        self.stack.last().copied().ok_or_else(nonsense)
    }

    fn top_object(&mut self) -> Result<&mut Object, Fault> {
        if let Value::Object(index) = self.top()? { Ok(&mut self.objects[index]) } else { Err(nonsense()) }
    }

    fn pop(&mut self) -> Result<Value, Fault> {
        self.stack.pop().ok_or_else(nonsense)
    }

    fn pop_last(&mut self, count: usize) -> Result<Vec<Value>, Fault> {
        Ok(self.stack.split_off(self.stack.len().checked_sub(count).ok_or_else(nonsense)?))
    }

    fn pop_to_mark(&mut self) -> Result<Vec<Value>, Fault> {
        let count = self.marks.pop().and_then(|mark| self.stack.len().checked_sub(mark));
        self.pop_last(count.ok_or_else(nonsense)?)
    }

    fn extend(&mut self, new: Vec<Value>) -> Result<(), Fault> {
        match self.top_object()? {
            Object::List(items) | Object::Dict(items) => items.extend(new),
            Object::Call(call) => call.items.extend(new),
            _ => return Err(nonsense()),
        }
        Ok(())
    }
}

/// Numbers of more than 64 bits occur only as seeds and magic numbers.
fn long(bytes: &[u8]) -> Value {
    match bytes.len() {
        0 => Value::Int(0),
        len @ 1..=8 => Value::Int((little_endian(bytes) as i64) << (64 - 8 * len) >> (64 - 8 * len)),
        _ => Value::None,
    }
}

fn line(cursor: &mut Cursor) -> Result<String, Fault> {
    let mut line = String::new();
    for _ in 0..HELD_BYTES {
        match cursor.next_number(1)? as u8 {
            b'\n' => return Ok(line),
            byte => line.push(byte.into()),
        }
    }
    Err(nonsense())
}
