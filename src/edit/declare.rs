//! Adding functions and constants.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Linkage, Release, UnnamedAddr};
use crate::intrinsic::{Intrinsic, Overload, overloaded_name};
use crate::ir::{Global, GlobalId, GlobalKind, Module, Name, TypeId, Value, Variable};

/// The function `name` of type `ty`: the one that the module has, or else a new declaration.
///
/// # Errors
/// The global that has the name, if it is anything else.
pub fn declare_function(
    module: &mut Module,
    name: impl AsRef<[u8]>,
    ty: TypeId,
) -> Result<GlobalId, GlobalId> {
    let name = Name::Text(module.symbol(name));
    match module.global_named(name) {
        Some(found) if module[found].function().is_some() && module[found].value_type() == ty => {
            Ok(found)
        }
        Some(holder) => Err(holder),
        None => {
            let space = module.layout_address_space(b'P');
            let kind = GlobalKind::Function(Box::default());
            let declaration = Global::new(module, name, ty, space, kind);
            module.add_global(declaration)
        }
    }
}

/// As [`declare_function`], under the [`overloaded_name`]. LLVM supplies an intrinsic's attributes.
///
/// # Errors
/// The global that has the name, if it is not a function of type `ty`.
pub fn declare_intrinsic(
    module: &mut Module,
    base: &str,
    overloads: &[TypeId],
    ty: TypeId,
) -> Result<GlobalId, GlobalId> {
    declare_function(module, overloaded_name(module, base, overloads), ty)
}

/// The declaration of the intrinsic `llvm.STEM` with the function type `ty`, if `release` has that.
pub(crate) fn declare_in_release(
    module: &mut Module,
    release: Release,
    stem: &str,
    ty: TypeId,
) -> Option<GlobalId> {
    let intrinsic = Intrinsic::with_stem(stem.as_bytes())?;
    let name = Overload::find(module, intrinsic, release, ty)?.name(module);
    declare_function(module, name, ty).ok()
}

/// As [`declare_function`], with an error that can be shown to the user.
///
/// # Errors
/// If the name belongs to anything but a function of type `ty`.
pub fn require_function(
    module: &mut Module,
    name: impl AsRef<[u8]>,
    ty: TypeId,
) -> Result<GlobalId, Diagnostic> {
    declare_function(module, name, ty).map_err(|holder| {
        let name = module.global_text(holder);
        let ty = module.type_text(ty);
        Diagnostic::error(format!("`{name}` is needed as a function of type `{ty}`"))
            .at(module.global_span(holder))
    })
}

/// As [`declare_intrinsic`], with an error that can be shown to the user.
///
/// # Errors
/// If the name belongs to anything but a function of type `ty`.
pub fn require_intrinsic(
    module: &mut Module,
    base: &str,
    overloads: &[TypeId],
    ty: TypeId,
) -> Result<GlobalId, Diagnostic> {
    require_function(module, overloaded_name(module, base, overloads), ty)
}

/// As [`Module::add_global`], with an error that can be shown to the user.
///
/// # Errors
/// If another global has the name.
pub fn define_global(module: &mut Module, global: Global) -> Result<GlobalId, Diagnostic> {
    module.add_global(global).map_err(|holder| {
        Diagnostic::error(format!("the name `{}` is taken", module.global_text(holder)))
            .at(module.global_span(holder))
    })
}

/// A new private constant that holds `value`. Its name gets a number if it is taken.
///
/// # Panics
/// If `value` is local to a function.
pub fn add_constant(module: &mut Module, name: impl AsRef<[u8]>, value: Value) -> GlobalId {
    let variable = Variable { constant: true, initializer: Some(value), ..Variable::default() };
    let name = module.unused_global_name(name);
    let ty = module.constant_type(value);
    let mut global = Global::new(module, name, ty, 0, GlobalKind::Variable(variable));
    global.linkage = Linkage::Private;
    global.unnamed_addr = Some(UnnamedAddr::UnnamedAddr);
    module.add_global(global).expect("the name is unused")
}

/// As [`add_constant`], for `text` and a NUL after it.
pub fn add_c_string(module: &mut Module, name: impl AsRef<[u8]>, text: &[u8]) -> GlobalId {
    let bytes = module.byte_array(&[text, b"\0"].concat());
    add_constant(module, name, bytes)
}
