//! The code of one generated function: straight runs, diamonds and loops over a pool of values.

use std::fmt::Write;

use llwright::grammar::{BinaryOp, Flag, FloatPredicate, IntPredicate, Opcode, Release, RmwOp};

use super::choices::Choices;
use super::module::Interface;
use super::types::Type;

pub struct Body<'a, 'b> {
    pub choices: &'a mut Choices<'b>,
    pub interface: &'a Interface,
    pub text: String,
    /// What dominates the next instruction.
    pub values: Vec<(Type, String)>,
    /// The `!DILocation` of every instruction, which the function's variable follows.
    pub location: Option<usize>,
    pub next_number: usize,
    pub next_name: usize,
    pub block: String,
}

impl Body<'_, '_> {
    pub fn fresh_name(&mut self) -> String {
        if self.choices.one_in(2) {
            self.next_number += 1;
            return format!("%{}", self.next_number - 1);
        }
        self.fresh_word()
    }

    fn fresh_word(&mut self) -> String {
        self.next_name += 1;
        if self.choices.one_in(8) {
            format!("%\"v {}\\22\"", self.next_name)
        } else {
            format!("%v{}", self.next_name)
        }
    }

    pub fn emit(&mut self, instruction: &str) {
        let before = self.choices.sometimes(16, "  ; before\n");
        let location = self.location.map_or(String::new(), |node| format!(", !dbg !{node}"));
        let after = self.choices.sometimes(16, " ; after");
        writeln!(self.text, "{before}  {instruction}{location}{after}").unwrap();
    }

    fn define(&mut self, ty: Type, operation: &str) -> String {
        let name = self.fresh_name();
        self.emit(&format!("{name} = {operation}"));
        self.values.push((ty, name.clone()));
        name
    }

    fn value(&mut self, ty: &Type) -> String {
        let known: Vec<_> = self.values.iter().rev().filter(|(known, _)| known == ty).collect();
        if known.is_empty() || self.choices.one_in(6) {
            self.choices.constant(ty)
        } else {
            self.choices.pick(&known).1.clone()
        }
    }

    pub fn typed(&mut self, ty: &Type) -> String {
        format!("{} {}", self.choices.spell(ty), self.value(ty))
    }

    /// The type of a pointer at hand, with its pointee and its address space.
    fn some_pointer(&mut self) -> (Type, Type, u32) {
        let known: Vec<_> = self
            .values
            .iter()
            .rev()
            .map(|(ty, _)| ty)
            .filter(|ty| matches!(ty, Type::Pointer(..)))
            .collect();
        let ty = if known.is_empty() {
            self.choices.pointer_type()
        } else {
            self.choices.pick(&known).clone()
        };
        let Type::Pointer(pointee, space) = ty.clone() else { unreachable!() };
        (ty, *pointee, space)
    }

    fn opcode_and_flag(&mut self, opcode: Opcode) -> String {
        let flag = self.choices.row(Flag::ALL, |flag| flag.releases_on(opcode));
        opcode.name().to_owned()
            + &self
                .choices
                .sometimes(2, flag.map_or(String::new(), |flag| format!(" {}", flag.name())))
    }

    pub fn statements(&mut self, depth: usize) {
        for _ in 0..self.choices.below(10) {
            match self.choices.below(12) {
                0 | 1 => self.arithmetic(),
                2..=4 => self.memory(),
                5..=7 => self.address(),
                8 => self.call(),
                9 => self.describe_variable(),
                10 if depth < 2 => self.diamond(depth),
                _ if depth < 2 => self.pointer_loop(depth),
                _ => self.comparison(),
            }
        }
    }

    fn arithmetic(&mut self) {
        let opcode = self.choices.pick(BinaryOp::ALL).opcode();
        let ty = match Flag::Fast.releases_on(opcode) {
            Some(_) => Type::Float,
            None => self.choices.pick(&[Type::Int(32), Type::Int(64), Type::Vector]),
        };
        let operation =
            format!("{} {}, {}", self.opcode_and_flag(opcode), self.typed(&ty), self.value(&ty));
        self.define(ty, &operation);
    }

    fn comparison(&mut self) {
        let (opcode, predicate, ty) = match self.choices.below(3) {
            0 => (Opcode::ICmp, self.choices.pick(IntPredicate::ALL).name(), Type::Int(32)),
            1 => (Opcode::ICmp, "eq", self.some_pointer().0),
            _ => (Opcode::FCmp, self.choices.pick(FloatPredicate::ALL).name(), Type::Float),
        };
        let operation = format!(
            "{} {predicate} {}, {}",
            self.opcode_and_flag(opcode),
            self.typed(&ty),
            self.value(&ty)
        );
        self.define(Type::Int(1), &operation);
    }

    fn memory(&mut self) {
        let (pointer, pointee, _) = self.some_pointer();
        let (address, volatile) = (self.typed(&pointer), self.choices.sometimes(8, "volatile "));
        match (self.choices.below(4), &pointee) {
            (0, _) => {
                let ty = self.choices.ty();
                self.define(
                    ty.clone().pointer(0),
                    &format!("alloca {}, align 16", self.choices.spell(&ty)),
                );
            }
            (1, _) => {
                let stored = self.typed(&pointee);
                self.emit(&format!("store {volatile}{stored}, {address}, align 4"));
            }
            (2, Type::Int(32) | Type::Float) => {
                let suits = |op: RmwOp| op.name().starts_with('f') == (pointee == Type::Float);
                let op =
                    self.choices.row(RmwOp::ALL, |op| suits(op).then(|| op.releases())).unwrap();
                let operand = self.typed(&pointee);
                self.define(pointee, &format!("atomicrmw {volatile}{} {address}, {operand} syncscope(\"agent\") acq_rel, align 4", op.name()));
            }
            _ => {
                _ = self.define(
                    pointee.clone(),
                    &format!("load {volatile}{}, {address}, align 4", self.choices.spell(&pointee)),
                )
            }
        }
    }

    fn address(&mut self) {
        let (pointer, pointee, space) = self.some_pointer();
        let (address, element) = (self.typed(&pointer), self.choices.spell(&pointee));
        let (ty, operation) = match self.choices.below(5) {
            0 if pointee == Type::Pair => (
                Type::Float.pointer(space),
                format!("getelementptr {element}, {address}, i32 0, i32 1"),
            ),
            0 | 1 => {
                let opcode = self.opcode_and_flag(Opcode::GetElementPtr);
                (pointer, format!("{opcode} {element}, {address}, {}", self.typed(&Type::Int(64))))
            }
            2 => {
                let ty = pointee.pointer(if space == 0 { self.choices.pick(&[1, 3]) } else { 0 });
                (ty.clone(), format!("addrspacecast {address} to {}", self.choices.spell(&ty)))
            }
            3 => {
                let ty = self.choices.ty().pointer(space);
                (ty.clone(), format!("bitcast {address} to {}", self.choices.spell(&ty)))
            }
            _ => (
                pointer.clone(),
                format!(
                    "select {}, {address}, {}",
                    self.typed(&Type::Int(1)),
                    self.typed(&pointer)
                ),
            ),
        };
        self.define(ty, &operation);
    }

    fn call(&mut self) {
        let callee = self.choices.pick(&self.interface.callees);
        let arguments: Vec<_> = callee.params.iter().map(|ty| self.typed(ty)).collect();
        let result = callee.result.as_ref().map_or("void".into(), |ty| self.choices.spell(ty));
        let call = format!(
            "{}call {result} {}({})",
            self.choices.sometimes(4, "tail "),
            callee.name,
            arguments.join(", ")
        );
        match callee.result {
            Some(ty) => _ = self.define(ty, &call),
            None => self.emit(&call),
        }
    }

    fn describe_variable(&mut self) {
        let Some(location) = self.location else { return self.comparison() };
        let (ty, variable) = (self.some_pointer().0, location + 1);
        let value = self.typed(&ty);
        if self.choices.release >= Release::major(19) {
            writeln!(
                self.text,
                "    #dbg_value({value}, !{variable}, !DIExpression(), !{location})"
            )
            .unwrap();
        } else {
            self.emit(&format!("call void @llvm.dbg.value(metadata {value}, metadata !{variable}, metadata !DIExpression())"));
        }
    }

    /// Starts the block `label`, and returns the one that ends.
    fn start_block(&mut self, label: &str) -> String {
        writeln!(self.text, "\n{}:", &label[1..]).unwrap();
        std::mem::replace(&mut self.block, label.to_owned())
    }

    fn diamond(&mut self, depth: usize) {
        let (arm, join, ty) = (self.fresh_word(), self.fresh_word(), self.some_pointer().0);
        let (condition, bypassing, dominating) =
            (self.typed(&Type::Int(1)), self.value(&ty), self.values.len());
        self.emit(&format!("br {condition}, label {arm}, label {join}"));
        let head = self.start_block(&arm);
        self.statements(depth + 1);
        let computed = self.value(&ty);
        self.emit(&format!("br label {join}"));
        let arm_end = self.start_block(&join);
        self.values.truncate(dominating);
        self.define(
            ty.clone(),
            &format!(
                "phi {} [ {bypassing}, {head} ], [ {computed}, {arm_end} ]",
                self.choices.spell(&ty)
            ),
        );
    }

    fn pointer_loop(&mut self, depth: usize) {
        let [header, latch, exit, next] = [(); 4].map(|()| self.fresh_word());
        let (ty, pointee, _) = self.some_pointer();
        let (first, spelled) = (self.value(&ty), self.choices.spell(&ty));
        self.emit(&format!("br label {header}"));
        let head = self.start_block(&header);
        let current =
            self.define(ty, &format!("phi {spelled} [ {first}, {head} ], [ {next}, {latch} ]"));
        self.statements(depth + 1);
        self.emit(&format!("br label {latch}"));
        self.start_block(&latch);
        self.emit(&format!(
            "{next} = getelementptr {}, {spelled} {current}, i64 1",
            self.choices.spell(&pointee)
        ));
        let again = self.typed(&Type::Int(1));
        self.emit(&format!("br {again}, label {header}, label {exit}"));
        self.start_block(&exit);
    }
}
