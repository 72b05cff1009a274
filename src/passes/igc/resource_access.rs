//! `igc-upgrade-resource-access`: calls that name a texture and a sampler by index are
//! given pointers instead, whose address space says what is bound where.

use super::binding::{Abi, Resource};
use super::calls::{declarations, directly_called};
use super::targets::{Coordinates, PREFIX, Target};
use super::type_code::write_type_code;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{self, Cursor};
use crate::grammar::{AttributeKind, TailKind};
use crate::ir::{
    Attributes, Body, ConstantKind, Convention, GlobalId, HashMap, HashSet, IndexMap, InstId,
    Module, TypeId, Value,
};
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};

pub struct UpgradeResourceAccess(Abi);

impl UpgradeResourceAccess {
    pub fn new(parameters: &mut Parameters) -> Result<Self, Diagnostic> {
        Ok(Self(parameters.optional("abi")?.unwrap_or_default()))
    }
}

impl Pass for UpgradeResourceAccess {
    fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
        let mut upgrade = Upgrade { abi: self.0, declared: IndexMap::default(), lookups: 0 };
        let mut obsolete: HashSet<_> = declarations(module)
            .filter(|&function| Target::succeeding(module.global_name(function)).is_some())
            .collect();
        let calls = outdated_calls(module);
        for of_one_function in calls.chunk_by(|a, b| a.caller == b.caller) {
            let mut cursor = Cursor::new(module, of_one_function[0].caller);
            for call in of_one_function {
                upgrade.call(&mut cursor, call).map_err(|reason| call.refusal(&cursor, reason))?;
                obsolete.insert(call.callee);
            }
        }
        describe_effects(module, &upgrade.declared);
        report.count("calls upgraded", calls.len());
        report.count("indices looked up at run time", upgrade.lookups);
        report.count(
            "declarations removed",
            edit::remove_if_unused(module, Vec::from_iter(obsolete)),
        );
        Ok(())
    }
}

/// A direct call that is to call `target`.
struct OutdatedCall {
    caller: GlobalId,
    inst: InstId,
    callee: GlobalId,
    target: &'static Target,
}

/// Why a call has no upgrade, and what to do about it.
struct Reason {
    problem: String,
    help: String,
}

fn refuse<T>(problem: String, help: impl Into<String>) -> Result<T, Reason> {
    Err(Reason { problem, help: help.into() })
}

impl OutdatedCall {
    fn refusal(&self, cursor: &Cursor, Reason { problem, help }: Reason) -> Diagnostic {
        let callee = cursor.module.global_text(self.callee);
        Diagnostic::error(format!("cannot upgrade this call of `{callee}`: {problem}"))
            .at(cursor.module.span(cursor.body[self.inst].location).narrow(&callee))
            .help(help)
    }
}

fn outdated_calls(module: &Module) -> Vec<OutdatedCall> {
    let by_name = |find: fn(&[u8]) -> Option<&'static Target>| -> HashMap<_, _> {
        declarations(module)
            .filter_map(|function| Some((function, find(module.global_name(function))?)))
            .collect()
    };
    let legacy = by_name(Target::succeeding);
    let current = by_name(Target::once_indexed);
    let outdated = |caller, body: &Body, inst| {
        let callee = directly_called(module, body, inst)?;
        let indexed = || {
            current.get(&callee).filter(|target| !has_pointer_texture(module, body, inst, target))
        };
        Some(OutdatedCall { caller, inst, callee, target: legacy.get(&callee).or_else(indexed)? })
    };
    let of_function =
        |(caller, body)| Body::insts(body).filter_map(move |inst| outdated(caller, body, inst));
    module.definitions().flat_map(of_function).collect()
}

/// The texture is counted from the end, since later releases of IGC put more before it.
fn has_pointer_texture(module: &Module, body: &Body, call: InstId, target: &Target) -> bool {
    let texture = module
        .call_site(body, call)
        .and_then(|site| site.arguments.iter().nth_back(target.tail() - 1));
    texture.is_some_and(|&texture| module.address_space(module.type_of(body, texture)).is_some())
}

struct Upgrade {
    abi: Abi,
    /// The intrinsics that the new calls call, and whether each reads memory.
    declared: IndexMap<GlobalId, bool>,
    lookups: usize,
}

impl Upgrade {
    fn call(
        &mut self,
        cursor: &mut Cursor,
        &OutdatedCall { inst, target, .. }: &OutdatedCall,
    ) -> Result<(), Reason> {
        let mut arguments = cursor.before(inst).arguments(inst);
        check_arguments(cursor, target, &arguments)?;

        let texture = target.texture();
        let mut resources = texture..texture + 1 + usize::from(target.has_sampler);
        for (argument, resource) in
            arguments[resources.clone()].iter_mut().zip([Resource::Texture, Resource::Sampler])
        {
            if let Some(pointer) = self.pointer_for(cursor, resource, argument.0)? {
                *argument = (pointer, Attributes::EMPTY);
            }
        }
        if self.abi == Abi::Of2024 && target.is_paired {
            let unpaired = cursor.undef(cursor.type_of(arguments[texture].0));
            arguments.insert(texture, (unpaired, Attributes::EMPTY));
            resources.end += 1;
        }

        let result = cursor.body[inst].ty;
        let params: Vec<_> = arguments.iter().map(|&(value, _)| cursor.type_of(value)).collect();
        let coordinate = match target.coordinates {
            Coordinates::Overloaded(_) => &params[..1],
            Coordinates::Int(_) => &[],
        };
        let suffixes = [&[result], coordinate, &params[resources]].concat();
        let callee = declare(cursor.module, target.name, &suffixes, result, &params)?;
        self.declared.insert(callee, target.reads_memory());

        cursor.redirect_call(inst, callee, &arguments);
        cursor.change_call(inst, |call| {
            call.convention = Convention::Default;
            call.forwards_varargs = false;
            if call.tail == Some(TailKind::Musttail) {
                call.tail = Some(TailKind::Tail);
            }
        });
        Ok(())
    }

    /// The pointer that replaces the operand `index`, or `None` if that is kept.
    fn pointer_for(
        &mut self,
        cursor: &mut Cursor,
        resource: Resource,
        index: Value,
    ) -> Result<Option<Value>, Reason> {
        let ty = cursor.type_of(index);
        let is_number = cursor.module.big_value(index).is_some();
        match resource {
            _ if cursor.module.address_space(ty).is_some() => Ok(None),
            _ if ty == TypeId::I32 && !is_number => self.look_up(cursor, resource, index).map(Some),
            _ if ty == TypeId::I32 => self.bound_null(cursor.module, resource, index).map(Some),
            Resource::Sampler if is_number => {
                self.bound_null(cursor.module, resource, index).map(Some)
            }
            Resource::Texture if self.abi == Abi::Of2019 => Ok(None),
            _ => refuse(
                format!("its {resource} has the type `{}`", cursor.module.type_text(ty)),
                format!("pass the {resource} as an `i32` index or as a pointer"),
            ),
        }
    }

    /// `null`, in the space that says which resource a constant `index` selects.
    fn bound_null(
        &self,
        module: &mut Module,
        resource: Resource,
        index: Value,
    ) -> Result<Value, Reason> {
        let last = self.abi.last_index();
        let number = module.unsigned_value(index).and_then(|number| u32::try_from(number).ok());
        let Some(number) = number.filter(|&number| number <= last) else {
            return refuse(
                format!("the index of its {resource} is not from 0 to {last}"),
                format!(
                    "bind the {resource} to a lower index: an address space has no room for this one"
                ),
            );
        };
        let ty =
            module.pointer_to(module.constant_type(index), self.abi.direct_space(resource, number));
        Ok(module.constant(ty, ConstantKind::Null))
    }

    /// A new call that turns `index` into a pointer when the shader runs.
    fn look_up(
        &mut self,
        cursor: &mut Cursor,
        resource: Resource,
        index: Value,
    ) -> Result<Value, Reason> {
        let pointer = cursor.module.pointer_to(TypeId::I32, self.abi.indirect_space(resource));
        let function =
            declare(cursor.module, "GetBufferPtr", &[pointer], pointer, &[TypeId::I32; 2])?;
        self.declared.insert(function, false);
        self.lookups += 1;
        let kind = cursor.int(TypeId::I32, self.abi.kind(resource).into());
        Ok(cursor.named(resource.to_string()).call(function, &[index, kind]))
    }
}

/// Checks the number of arguments, and the types of all but the texture and the sampler.
fn check_arguments(
    cursor: &Cursor,
    target: &Target,
    arguments: &[(Value, Attributes)],
) -> Result<(), Reason> {
    let count = target.texture() + target.tail();
    if arguments.len() != count {
        return refuse(
            format!("it needs {count} arguments, and has {}", arguments.len()),
            target.usage(),
        );
    }
    let coordinate = match target.coordinates {
        Coordinates::Overloaded(_) => cursor.type_of(arguments[0].0),
        Coordinates::Int(_) => TypeId::I32,
    };
    let coordinates = (0..target.texture()).map(|position| (position, coordinate));
    let trailing = (count - target.trailing..count).map(|position| (position, TypeId::I32));
    for (position, expected) in coordinates.chain(trailing) {
        let found = cursor.type_of(arguments[position].0);
        if found != expected {
            let [found, expected] = [found, expected].map(|ty| cursor.module.type_text(ty));
            return refuse(
                format!("argument {} is `{found}`, and not `{expected}`", position + 1),
                target.usage(),
            );
        }
    }
    Ok(())
}

fn declare(
    module: &mut Module,
    stem: &str,
    suffixes: &[TypeId],
    result: TypeId,
    params: &[TypeId],
) -> Result<GlobalId, Reason> {
    let mut name = [PREFIX, stem].concat().into_bytes();
    for &suffix in suffixes {
        name.push(b'.');
        write_type_code(module, &mut name, suffix).or_else(|part| {
            let problem = format!("IGC has no `{stem}` for the type `{}`", module.type_text(part));
            refuse(
                problem,
                "use integers, `half`, `bfloat`, `float` or `double`, or vectors of them",
            )
        })?;
    }
    let ty = module.function_type(result, params, false);
    edit::declare_function(module, name, ty).or_else(|holder| {
        let problem =
            format!("`{}` is already the name of something else", module.global_text(holder));
        refuse(
            problem,
            format!("remove that, or make it a function of type `{}`", module.type_text(ty)),
        )
    })
}

/// Gives each intrinsic IGC's attributes, in place of all that it has.
fn describe_effects(module: &mut Module, reads_memory: &IndexMap<GlobalId, bool>) {
    use AttributeKind::{Argmemonly, Nounwind, Readnone, Readonly};
    for &function in reads_memory.keys() {
        let body = module.body_mut(function);
        for param in body.params() {
            body[param].attributes = Attributes::EMPTY;
        }
        if let Some(function) = module[function].function_mut() {
            function.result_attributes = Attributes::EMPTY;
        }
    }
    edit::change_function_attributes(
        module,
        reads_memory.keys().copied(),
        |function, attributes| {
            let kinds: &[_] = if reads_memory[&function] {
                &[Argmemonly, Nounwind, Readonly]
            } else {
                &[Nounwind, Readnone]
            };
            attributes.retain(|_| false);
            for &kind in kinds {
                attributes.insert(kind);
            }
        },
    );
}
