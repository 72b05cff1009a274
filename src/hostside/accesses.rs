//! Which pointers of a device module lead to an access that the runtime would get wrong.
//!
//! This is Steensgaard's analysis, which takes nearly linear time. Pointers that flow into each
//! other form a class, and each class knows the class of the pointers that are stored behind it.
//! A struct or a vector of pointers counts as one pointer.

use super::misreading::{Misreading, Misreadings};
use crate::analysis::{DisjointSets, MemoryCall, Written, strip_constant_casts};
use crate::grammar::CastOp;
use crate::ir::{
    Body, ConstantKind, GlobalId, HashMap, InstId, Module, ParamId, RESERVED_PREFIX, Type, Value,
    View,
};

pub struct Accesses {
    pointers: HashMap<Pointer, usize>,
    sets: DisjointSets,
    classes: Vec<Class>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pointer {
    Local(GlobalId, Value),
    Global(GlobalId),
    Returned(GlobalId),
}

/// What is known of a class. Only the entry of its root counts.
#[derive(Clone, Copy, Default)]
struct Class {
    contents: Option<usize>,
    misreading: Option<Misreading>,
}

impl Accesses {
    pub fn find(device: &Module, misreadings: &mut Misreadings) -> Self {
        let mut accesses = Self {
            pointers: HashMap::default(),
            sets: DisjointSets::default(),
            classes: Vec::new(),
        };
        for (function, body) in device.definitions() {
            let mut scan = Scan { accesses: &mut accesses, misreadings, device, function, body };
            for inst in body.insts() {
                scan.instruction(inst);
            }
        }
        accesses
    }

    /// How an access through `param` would be misread.
    pub fn through(&mut self, kernel: GlobalId, param: ParamId) -> Option<Misreading> {
        let class = self.class(Pointer::Local(kernel, param.into()));
        self.classes[class].misreading
    }

    /// How an access through a pointer that is stored behind `param` would be misread.
    pub fn through_contents(&mut self, kernel: GlobalId, param: ParamId) -> Option<Misreading> {
        let class = self.class(Pointer::Local(kernel, param.into()));
        let contents = self.contents(class);
        self.classes[contents].misreading
    }

    fn class(&mut self, pointer: Pointer) -> usize {
        let class = match self.pointers.get(&pointer) {
            Some(&class) => class,
            None => self.add_class(),
        };
        self.pointers.insert(pointer, class);
        self.sets.root(class)
    }

    fn contents(&mut self, class: usize) -> usize {
        let root = self.sets.root(class);
        let contents = self.classes[root].contents.unwrap_or_else(|| self.add_class());
        self.classes[root].contents = Some(contents);
        self.sets.root(contents)
    }

    fn add_class(&mut self) -> usize {
        self.classes.push(Class::default());
        self.sets.add(1)
    }

    /// Makes two classes one, and so their contents too.
    fn join(&mut self, one: usize, other: usize) {
        let mut next = Some((one, other));
        while let Some((one, other)) = next {
            let (kept, merged) = (self.sets.root(one), self.sets.root(other));
            if kept == merged {
                return;
            }
            self.sets.merge(kept, merged);
            let Class { contents, misreading } = self.classes[merged];
            let kept = &mut self.classes[kept];
            next = kept.contents.zip(contents);
            kept.contents = kept.contents.or(contents);
            kept.misreading = kept.misreading.or(misreading);
        }
    }
}

/// The reading of one function.
struct Scan<'s, 'm> {
    accesses: &'s mut Accesses,
    misreadings: &'s mut Misreadings<'m>,
    device: &'s Module,
    function: GlobalId,
    body: &'s Body,
}

impl Scan<'_, '_> {
    fn instruction(&mut self, inst: InstId) -> Option<()> {
        let result = Value::Inst(inst);
        match self.body.view(inst) {
            View::Load { address } => self.access(address, result),
            View::Store { address, value } | View::AtomicRmw { address, value, .. } => {
                self.access(address, value)
            }
            View::GetElementPtr { source, base, .. } => {
                self.flow(base, result);
                let misreading = self.misreadings.of_elements(source);
                self.mark(base, misreading?)
            }
            View::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, .. }
            | View::Phi { .. }
            | View::Select { .. }
            | View::Freeze { .. }
            | View::ExtractValue { .. }
            | View::InsertValue { .. }
            | View::ExtractElement { .. }
            | View::InsertElement { .. }
            | View::ShuffleVector { .. } => {
                for &operand in self.body.operands(inst) {
                    self.flow(operand, result);
                }
                Some(())
            }
            View::Ret { value: Some(value) } => {
                self.flow_to(value, Pointer::Returned(self.function))
            }
            _ => self.call(inst),
        }
    }

    fn call(&mut self, inst: InstId) -> Option<()> {
        let site = self.device.call_site(self.body, inst)?;
        let callee = strip_constant_casts(self.device, site.callee).as_global()?;
        if self.device[callee].is_function_definition() {
            for (&argument, param) in site.arguments.iter().zip(self.device.body(callee).params()) {
                self.flow_to(argument, Pointer::Local(callee, param.into()));
            }
            return self.flow_to(inst.into(), Pointer::Returned(callee));
        }
        if let Some(copy) = MemoryCall::of(self.device, self.body, inst)
            && let Written::CopyOf(source) = copy.source
        {
            let (to, from) = (self.class(copy.destination)?, self.class(source)?);
            let [to, from] = [to, from].map(|class| self.accesses.contents(class));
            self.accesses.join(to, from);
            return Some(());
        }
        let name = self.device.global_name(callee).strip_prefix(RESERVED_PREFIX)?;
        let is = |families: &[&str]| families.iter().any(|it| name.starts_with(it.as_bytes()));
        match *site.arguments {
            [address, ..] if is(&["nvvm.ldg", "nvvm.ldu", "nvvm.atomic", "masked.load"]) => {
                self.access(address, inst.into())
            }
            [value, address, ..] if is(&["masked.store"]) => self.access(address, value),
            [pointer, ..] => self.flow(pointer, inst.into()),
            [] => None,
        }
    }

    /// `value` is loaded from `address`, or stored there.
    fn access(&mut self, address: Value, value: Value) -> Option<()> {
        let ty = self.device.type_of(self.body, value);
        if let Some(misreading) = self.misreadings.of_value(ty) {
            self.mark(address, misreading);
        }
        let (address, value) = (self.class(address)?, self.class(value)?);
        let contents = self.accesses.contents(address);
        self.accesses.join(contents, value);
        Some(())
    }

    fn mark(&mut self, address: Value, misreading: Misreading) -> Option<()> {
        let class = self.class(address)?;
        self.accesses.classes[class].misreading.get_or_insert(misreading);
        Some(())
    }

    fn flow(&mut self, from: Value, to: Value) -> Option<()> {
        self.flow_to(from, self.pointer(to)?)
    }

    fn flow_to(&mut self, from: Value, to: Pointer) -> Option<()> {
        let (from, to) = (self.class(from)?, self.accesses.class(to));
        self.accesses.join(from, to);
        Some(())
    }

    fn class(&mut self, value: Value) -> Option<usize> {
        Some(self.accesses.class(self.pointer(value)?))
    }

    /// `None` for a number, and for a constant such as `null`, which would join unrelated classes.
    fn pointer(&self, mut value: Value) -> Option<Pointer> {
        let device = self.device;
        let ty = device.scalar_type(device.type_of(self.body, value));
        if matches!(device[ty], Type::Int(_) | Type::Float(_) | Type::Special(_)) {
            return None;
        }
        while let Some(ConstantKind::Expr(expr)) = device.constant_kind(value) {
            value = *device[expr.operands].first()?;
        }
        match value {
            Value::Global(global) => Some(Pointer::Global(global)),
            Value::Inst(_) | Value::Param(_) => Some(Pointer::Local(self.function, value)),
            _ => None,
        }
    }
}
