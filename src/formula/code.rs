//! Postfix code: `2*sin(t)` is "2, t, sin, multiply".

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Number(f64),
    /// Pushes the value of this slot.
    Load(usize),
    /// Pops a value into this slot.
    Store(usize),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

/// Code that leaves one value, with the stack that it runs on.
#[derive(Clone, Debug)]
pub(super) struct Program {
    code: Vec<Instruction>,
    stack: Vec<f64>,
}

impl Program {
    pub(super) fn new(code: Vec<Instruction>) -> Self {
        // No instruction pushes more than one value.
        Self { stack: vec![f64::NAN; code.len()], code }
    }

    pub(super) fn loaded_slots(&self) -> impl Iterator<Item = usize> + '_ {
        self.code
            .iter()
            .filter_map(|instruction| if let Instruction::Load(slot) = instruction { Some(*slot) } else { None })
    }

    pub(super) fn run(&mut self, slots: &mut [f64]) -> f64 {
        let (stack, mut height) = (&mut self.stack, 0);
        for instruction in &self.code {
            match *instruction {
                Instruction::Number(value) => (stack[height], height) = (value, height + 1),
                Instruction::Load(slot) => (stack[height], height) = (slots[slot], height + 1),
                Instruction::Store(slot) => (slots[slot], height) = (stack[height - 1], height - 1),
                Instruction::Unary(apply) => stack[height - 1] = apply(stack[height - 1]),
                Instruction::Binary(apply) => {
                    height -= 1;
                    stack[height - 1] = apply(stack[height - 1], stack[height]);
                }
            }
        }
        stack[0]
    }
}
