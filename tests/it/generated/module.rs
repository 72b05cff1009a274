//! Whole modules, spelled as the printer spells them, with something in them for every pass.

use std::fmt::Write;

use llwright::grammar::{ArgumentKind, AttributeKind, Linkage, Release};

use super::body::Body;
use super::choices::Choices;
use super::types::Type;

#[derive(Clone)]
pub struct Callee {
    pub name: String,
    pub params: Vec<Type>,
    pub result: Option<Type>,
}

/// What a function can use of the items before it.
#[derive(Default)]
pub struct Interface {
    pub addresses: Vec<(Type, String)>,
    pub callees: Vec<Callee>,
}

struct Generator<'a> {
    choices: Choices<'a>,
    interface: Interface,
    text: String,
    /// The debug-info nodes, by number. Empty in a module without debug info.
    nodes: Vec<String>,
}

const SHARED_NODES: [&str; 6] = [
    "distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)",
    "!DIFile(filename: \"generated.c\", directory: \"/\")",
    "!{i32 2, !\"Debug Info Version\", i32 3}",
    "!DISubroutineType(types: !4)",
    "!{null}",
    "!DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)",
];

/// A module that `release` accepts. It defines `@main`.
pub fn generate(tape: &[u16], release: Release) -> String {
    let mut choices = Choices::new(tape, release);
    let nodes = if choices.one_in(2) { SHARED_NODES.map(String::from).into() } else { Vec::new() };
    let text = "%pair = type { i32, float }\n\n$group = comdat any\n\n".into();
    let mut generator = Generator { choices, interface: Interface::default(), text, nodes };
    generator.variables();
    generator.declarations();
    for name in ["@helper", "@\"odd name\"", "@runtime_step", "@kernel", "@parallel_struct_for"] {
        if generator.choices.one_in(2) {
            generator.function(name);
        }
    }
    generator.function("@main");
    generator.finish()
}

impl Generator<'_> {
    /// A linkage that any definition can have, with its blank.
    fn linkage(&mut self) -> String {
        let special = [
            Linkage::External,
            Linkage::ExternWeak,
            Linkage::Appending,
            Linkage::Common,
            Linkage::AvailableExternally,
        ];
        let linkage = self
            .choices
            .row(Linkage::ALL, |linkage| (!special.contains(&linkage)).then(|| linkage.releases()));
        self.choices.sometimes(2, format!("{} ", linkage.unwrap().name()))
    }

    fn variables(&mut self) {
        let mut numbers = 0..;
        for index in 0..=self.choices.below(4) {
            let name = if index > 0 && self.choices.one_in(3) {
                format!("@{}", numbers.next().unwrap())
            } else {
                format!("@g{index}")
            };
            let (ty, space, linkage) =
                (self.choices.ty(), self.choices.pick(&[0, 1, 3]), self.linkage());
            let earlier = self.interface.addresses.iter().find(|(known, _)| *known == ty);
            let initializer =
                earlier.map_or_else(|| self.choices.constant(&ty), |(_, address)| address.clone());
            let spelled_space =
                if space == 0 { String::new() } else { format!("addrspace({space}) ") };
            let comdat = if index == 0 {
                ", comdat($group)".into()
            } else {
                self.choices.sometimes(4, ", comdat($group)")
            };
            writeln!(
                self.text,
                "{name} = {linkage}{spelled_space}global {} {initializer}{comdat}, align 16",
                self.choices.spell(&ty)
            )
            .unwrap();
            let (own, flat) = (ty.clone().pointer(space), ty.pointer(0));
            if space != 0 {
                let cast = format!(
                    "addrspacecast ({} {name} to {})",
                    self.choices.spell(&own),
                    self.choices.spell(&flat)
                );
                self.interface.addresses.push((flat, cast));
            }
            self.interface.addresses.push((own, name));
        }
    }

    fn declarations(&mut self) {
        let texture_load = Callee {
            name: "@genx.GenISA.ld.f32".into(),
            params: vec![Type::Int(32); 8],
            result: Some(Type::Float),
        };
        let external = Callee {
            name: "@external".into(),
            params: vec![self.choices.pointer_type()],
            result: Some(self.choices.ty()),
        };
        let overload = if self.choices.is_opaque() { "p0" } else { "p0i8" };
        let umin = Callee {
            name: "@llvm.umin.i32".into(),
            params: vec![Type::Int(32); 2],
            result: Some(Type::Int(32)),
        };
        let va_end = if self.choices.release >= Release::major(19) {
            format!("@llvm.va_end.{overload}")
        } else {
            "@llvm.va_end".into()
        };
        let va_end = Callee { name: va_end, params: vec![Type::Int(8).pointer(0)], result: None };
        for callee in [external, texture_load, umin, va_end] {
            let params: Vec<_> = callee.params.iter().map(|ty| self.choices.spell(ty)).collect();
            let result = callee.result.as_ref().map_or("void".into(), |ty| self.choices.spell(ty));
            writeln!(self.text, "\ndeclare {result} {}({})", callee.name, params.join(", "))
                .unwrap();
            self.interface.callees.push(callee);
        }
        if !self.nodes.is_empty() && self.choices.release < Release::major(19) {
            self.text += "\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)\n";
        }
    }

    /// Adds a subprogram, a location and a variable, and returns the number of the first.
    fn subprogram(&mut self) -> Option<usize> {
        let scope = Some(self.nodes.len()).filter(|&count| count > 0)?;
        self.nodes.extend([
            format!("distinct !DISubprogram(name: \"f{scope}\", scope: !1, file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)"),
            format!("!DILocation(line: {scope}, scope: !{scope})"),
            format!("!DILocalVariable(name: \"p\", scope: !{scope}, type: !5)"),
        ]);
        Some(scope)
    }

    fn function(&mut self, name: &str) {
        let is_entry_point = matches!(name, "@kernel" | "@runtime_step" | "@main");
        let opening = if name == "@kernel" {
            "amdgpu_kernel ".into()
        } else if is_entry_point {
            String::new()
        } else {
            self.linkage()
        };
        let result = (!is_entry_point).then(|| self.choices.ty());
        let params: Vec<_> = (0..self.choices.below(4)).map(|_| self.choices.ty()).collect();
        let subprogram = self.subprogram();
        let mut body = Body {
            choices: &mut self.choices,
            interface: &self.interface,
            text: String::new(),
            values: self.interface.addresses.clone(),
            location: subprogram.map(|scope| scope + 1),
            next_number: 0,
            next_name: 0,
            block: "%entry".into(),
        };
        let mut spelled_params = Vec::new();
        for ty in &params {
            let (attribute, name) = (body.choices.parameter_attribute(ty), body.fresh_name());
            spelled_params.push(format!("{}{attribute} {name}", body.choices.spell(ty)));
            body.values.push((ty.clone(), name));
        }
        body.emit("%buffer = alloca [1 x i8], align 8");
        body.emit(&format!(
            "%bytes = getelementptr [1 x i8], {} %buffer, i64 0, i64 0",
            body.choices.spell_pointer("[1 x i8]", 0)
        ));
        body.values.push((Type::Int(8).pointer(0), "%bytes".into()));
        body.statements(0);
        let returned = result.as_ref().map_or("void".into(), |ty| body.typed(ty));
        body.emit(&format!("ret {returned}"));
        let code = body.text;

        let spelled_result = result.as_ref().map_or("void".into(), |ty| self.choices.spell(ty));
        let properties =
            self.choices.sometimes(2, " #0") + &self.choices.sometimes(4, " comdat($group)");
        let attachment = subprogram.map_or(String::new(), |scope| format!(" !dbg !{scope}"));
        let header = format!(
            "define {opening}{spelled_result} {name}({}){properties}{attachment}",
            spelled_params.join(", ")
        );
        writeln!(self.text, "\n{header} {{\nentry:\n{code}}}").unwrap();
        if !is_entry_point {
            self.interface.callees.push(Callee { name: name.into(), params, result });
        }
    }

    fn finish(mut self) -> String {
        let is_plain_hint = |kind: AttributeKind| {
            kind.on_function()
                && !kind.on_parameter()
                && kind.is_hint()
                && kind.argument() == ArgumentKind::None
        };
        let hint = self.choices.row(AttributeKind::ALL, |kind| {
            (is_plain_hint(kind) && kind != AttributeKind::Optnone).then(|| kind.releases())
        });
        writeln!(
            self.text,
            "\nattributes #0 = {{ {} \"target-features\"=\"+sse\" }}",
            hint.unwrap().name()
        )
        .unwrap();
        if !self.nodes.is_empty() {
            self.text += "\n!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n\n";
        }
        for (number, node) in self.nodes.iter().enumerate() {
            writeln!(self.text, "!{number} = {node}").unwrap();
        }
        self.text
    }
}
