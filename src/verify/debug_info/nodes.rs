//! Single debug-info nodes: what each field may name, and which fields go together.

use crate::grammar::DiField::{self, *};
use crate::grammar::DiKind::{self, *};
use crate::grammar::DiWord::{self, *};
use crate::ir::{self, Metadata, Node, NodeId, NodeKind};
use crate::verify::Verifier;
use crate::verify::report::Check;

/// A set of kinds of node, and its name in a message.
#[derive(Clone, Copy)]
struct Class {
    kinds: u64,
    name: &'static str,
}

impl Class {
    const fn of(name: &'static str, mut kinds: &[DiKind]) -> Self {
        let mut class = Self { kinds: 0, name };
        while let [kind, rest @ ..] = kinds {
            class.kinds |= 1 << *kind as u32;
            kinds = rest;
        }
        class
    }

    const fn or(self, other: Self) -> Self {
        Self { kinds: self.kinds | other.kinds, ..self }
    }
}

const TYPE: Class = Class::of(
    "a type",
    &[
        DIBasicType,
        DIFixedPointType,
        DIStringType,
        DIDerivedType,
        DISubrangeType,
        DICompositeType,
        DISubroutineType,
    ],
);
const LOCAL_SCOPE: Class = Class::of(
    "a subprogram or a lexical block",
    &[DISubprogram, DILexicalBlock, DILexicalBlockFile],
);
const SCOPE: Class =
    Class::of("a scope", &[DIFile, DICompileUnit, DINamespace, DIModule, DICommonBlock])
        .or(TYPE)
        .or(LOCAL_SCOPE);
const BOUND: Class = Class::of(
    "an integer, a variable or an expression",
    &[DILocalVariable, DIGlobalVariable, DIExpression],
);
const TEMPLATE_PARAMETER: Class =
    Class::of("a template parameter", &[DITemplateTypeParameter, DITemplateValueParameter]);
const MACRO: Class = Class::of("a macro", &[DIMacro, DIMacroFile]);

/// What a field may hold, apart from `null`.
#[derive(Clone, Copy)]
enum Content {
    Anything,
    One(Class),
    /// A node of the class, or an integer.
    Number(Class),
    Tuple,
    ListOf(Class),
}

const fn content(kind: DiKind, field: DiField) -> Content {
    use Content::{Anything, ListOf, Number, One, Tuple};
    match (kind, field) {
        (DILocation | DILexicalBlock | DILexicalBlockFile | DILocalVariable | DILabel, Scope) => {
            One(LOCAL_SCOPE)
        }
        (DIModule, _) | (DILexicalBlock | DILexicalBlockFile | DICommonBlock, File) => Anything,
        (_, Scope) => One(SCOPE),
        (_, File) => One(Class::of("a `!DIFile`", &[DIFile])),
        (_, InlinedAt) => One(Class::of("a `!DILocation`", &[DILocation])),
        (DISubprogram, Type) => One(Class::of("a `!DISubroutineType`", &[DISubroutineType])),
        (DIMacro | DIMacroFile, Type) => Anything,
        (_, Type | BaseType | ContainingType | VtableHolder) => One(TYPE),
        (_, Unit) => One(Class::of("a `!DICompileUnit`", &[DICompileUnit])),
        (DISubprogram, Declaration) => One(Class::of("a `!DISubprogram`", &[DISubprogram])),
        (DIGlobalVariable, Declaration) => One(Class::of("a `!DIDerivedType`", &[DIDerivedType])),
        (DICommonBlock, Declaration) | (_, Var) => {
            One(Class::of("a `!DIGlobalVariable`", &[DIGlobalVariable]))
        }
        (_, Expr) => One(Class::of("a `!DIExpression`", &[DIExpression])),
        (DICompositeType, Discriminator) => One(Class::of("a `!DIDerivedType`", &[DIDerivedType])),
        (DISubrangeType, LowerBound | UpperBound | Stride | Bias) => Number(BOUND.or(TYPE)),
        (_, Count | LowerBound | UpperBound | Stride) => Number(BOUND),
        (_, Elements) => Tuple,
        (_, Types | ThrownTypes) => ListOf(TYPE),
        (_, TemplateParams) => ListOf(TEMPLATE_PARAMETER),
        (_, Enums) => ListOf(Class::of("an enumeration", &[DICompositeType])),
        (_, RetainedTypes) => ListOf(TYPE.or(Class::of("", &[DISubprogram]))),
        (_, Globals) => {
            ListOf(Class::of("a global variable", &[DIGlobalVariableExpression, DIGlobalVariable]))
        }
        (_, Imports) => ListOf(Class::of("a `!DIImportedEntity`", &[DIImportedEntity])),
        (_, Macros | Nodes) => ListOf(MACRO),
        (_, RetainedNodes | Variables) => ListOf(
            Class::of("something local", &[DILocalVariable, DILabel, DIImportedEntity]).or(TYPE),
        ),
        _ => Anything,
    }
}

/// The tags that a kind of node may have; empty if it may have any.
fn tags(kind: DiKind) -> &'static [DiWord] {
    match kind {
        DIBasicType => &[DwTagBaseType, DwTagUnspecifiedType, DwTagStringType],
        DIFixedPointType => &[DwTagBaseType],
        DIStringType => &[DwTagStringType],
        DIDerivedType => &[
            DwTagMember,
            DwTagPointerType,
            DwTagTypedef,
            DwTagConstType,
            DwTagReferenceType,
            DwTagRvalueReferenceType,
            DwTagPtrToMemberType,
            DwTagImmutableType,
            DwTagVolatileType,
            DwTagRestrictType,
            DwTagAtomicType,
            DwTagLlvmPtrauthType,
            DwTagVariable,
            DwTagInheritance,
            DwTagFriend,
            DwTagSetType,
            DwTagTemplateAlias,
        ],
        DICompositeType => &[
            DwTagStructureType,
            DwTagArrayType,
            DwTagUnionType,
            DwTagEnumerationType,
            DwTagClassType,
            DwTagVariantPart,
            DwTagVariant,
            DwTagNamelist,
        ],
        DITemplateValueParameter => &[
            DwTagTemplateValueParameter,
            DwTagGnuTemplateTemplateParam,
            DwTagGnuTemplateParameterPack,
        ],
        DIImportedEntity => &[DwTagImportedModule, DwTagImportedDeclaration],
        _ => &[],
    }
}

impl Verifier<'_> {
    /// What LLVM asks even of a node that it goes on to drop.
    pub(super) fn readable(&self, node: &Node, kind: DiKind) -> Check {
        let has = |field| node.field(field).is_some();
        let is_distinct = node.distinct || self.debug_info.is_early;
        match kind {
            DICompileUnit => {
                ensure!(is_distinct, "a `!DICompileUnit` must be `distinct`");
                ensure!(
                    has(Language) != has(SourceLanguageName),
                    "a `!DICompileUnit` needs either `language` or `sourceLanguageName`"
                );
                ensure!(
                    has(SourceLanguageName) || !has(SourceLanguageVersion),
                    at = "sourceLanguageVersion",
                    "`sourceLanguageVersion` needs `sourceLanguageName`"
                );
            }
            DISubprogram => ensure!(
                is_distinct || !self.is_definition(node),
                "the `!DISubprogram` of a definition must be `distinct`"
            ),
            DIFile => ensure!(
                has(Checksum) == has(Checksumkind) || self.predates(7),
                "`checksum` and `checksumkind` must be given together"
            ),
            DISubrange => ensure!(
                self.number(node, Count).is_none_or(|count| count >= -1),
                at = "count",
                "`count` cannot be below -1"
            ),
            DIEnumerator => ensure!(
                self.number(node, IsUnsigned) != Some(1)
                    || self.number(node, Value).is_none_or(|it| it >= 0),
                at = "value",
                "an unsigned enumerator cannot be negative"
            ),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn debug_node(&self, id: NodeId, kind: DiKind) -> Check {
        let node = &self.module[id];
        for operand in &node.operands {
            if let (Some(field), Metadata::Node(_) | Metadata::String(_) | Metadata::Value(_)) =
                (operand.field, operand.value)
            {
                self.field(field, content(kind, field), operand.value)?;
            }
        }
        match kind {
            DILocation => Ok(()),
            DIExpression => self.expression(node),
            _ => self.tagged_fields(node, kind).and_then(|()| self.related_fields(id, kind)),
        }
    }

    /// The tag, and the fields that go only with some tags.
    fn tagged_fields(&self, node: &Node, kind: DiKind) -> Check {
        let tag = self.number(node, Tag);
        let is = |word: &DiWord| tag == Some(word.value().into());
        ensure!(
            tag.is_none() || tags(kind).is_empty() || tags(kind).iter().any(is),
            at = "tag",
            "a `!{}` cannot have this tag",
            kind.name()
        );
        let only_with =
            |fields: &[DiField], tags: &[DiWord]| match fields.iter().find(|&&it| is_set(node, it))
            {
                Some(field) if !tags.iter().any(is) => {
                    let tags: Vec<_> = tags.iter().map(|tag| tag.name()).collect();
                    Err(fault!(
                        at = field.name(),
                        "`{}` needs the tag `{}`",
                        field.name(),
                        tags.join("` or `")
                    ))
                }
                _ => Ok(()),
            };
        match kind {
            DIDerivedType => {
                if is(&DwTagPtrToMemberType)
                    && let Some(class @ Metadata::Node(_)) = node.field(ExtraData)
                {
                    self.field(ExtraData, Content::One(TYPE), class)?;
                }
                only_with(
                    &[DwarfAddressSpace],
                    &[DwTagPointerType, DwTagReferenceType, DwTagRvalueReferenceType],
                )
            }
            DICompositeType => {
                let has_element = !is(&DwTagArrayType) || is_set(node, BaseType);
                ensure!(has_element || self.predates(17), "an array type needs a `baseType`");
                only_with(&[DataLocation, Associated, Allocated, Rank], &[DwTagArrayType])?;
                only_with(&[Discriminator], &[DwTagVariantPart])
            }
            GenericDINode => {
                ensure!(tag != Some(0), at = "tag", "a tag cannot be 0");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// What one field asks of another.
    fn related_fields(&self, id: NodeId, kind: DiKind) -> Check {
        /// `DIFlagBlockByrefStruct`, which LLVM 10 retired.
        const BLOCK_BYREF: i128 = 1 << 4;
        let node = &self.module[id];
        let has = |field| is_set(node, field);
        let is_empty = |field| node.field(field) == Some(Metadata::String(ir::Symbol::EMPTY));
        let is_one_of = |field, words: &[DiWord]| {
            self.number(node, field)
                .is_none_or(|it| words.iter().any(|word| it == word.value().into()))
        };
        let needs = |holds: bool, since, what: &str| {
            ensure!(holds || self.predates(since), "this `!{}` needs {what}", kind.name());
            Ok(())
        };
        match kind {
            DISubrange | DIGenericSubrange => {
                needs(!(has(Count) && has(UpperBound)), 0, "only one of `count` and `upperBound`")?;
                needs(
                    kind == DISubrange || has(LowerBound) && has(Stride),
                    0,
                    "a `lowerBound` and a `stride`",
                )
            }
            DICompositeType => {
                let flags = self.number(node, Flags).unwrap_or(0);
                let elements = || {
                    node.node_field(Elements).into_iter().flat_map(|it| self.module[it].values())
                };
                needs(elements().all(|it| it != Metadata::Null), 21, "`elements` without `null`")?;
                let is_vector = flags & i128::from(DIFlagVector.value()) != 0;
                needs(!is_vector || elements().count() == 1, 7, "one subrange, as it is a vector")?;
                needs(flags & BLOCK_BYREF == 0, 10, "`flags` without the retired bit 4")?;
                self.debug_flags(node)
            }
            DISubroutineType | DIBasicType => self.debug_flags(node),
            DISubprogram => {
                let declaration = node.node_field(Declaration).map(|it| &self.module[it]);
                needs(
                    has(File) || self.number(node, Line).unwrap_or(0) == 0,
                    5,
                    "a `file` for its `line`",
                )?;
                needs(
                    !declaration.is_some_and(|it| self.is_definition(it)),
                    0,
                    "a `declaration` that is no definition",
                )?;
                needs(
                    has(Unit) == self.is_definition(node),
                    4,
                    "a `unit` exactly if it is a definition",
                )
            }
            DICompileUnit => {
                needs(self.debug_info.units.contains(&id), 4, "to be listed in `!llvm.dbg.cu`")
            }
            DILocalVariable => {
                let is_function =
                    node.node_field(Type).is_some_and(|it| self.is_node(it, DISubroutineType));
                needs(!is_function, 8, "a `type` that is no `!DISubroutineType`")
            }
            DIGlobalVariable => {
                needs(has(Type) || self.number(node, IsDefinition) == Some(0), 5, "a `type`")
            }
            DIGlobalVariableExpression => needs(has(Var), 0, "a `var`"),
            DIModule => needs(!is_empty(Name), 0, "a `name`"),
            DIMacro => {
                let defines = is_one_of(Type, &[DwMacinfoDefine, DwMacinfoUndef]);
                needs(defines && !is_empty(Name), 0, "to define or undefine a name")
            }
            DIMacroFile => {
                needs(is_one_of(Type, &[DwMacinfoStartFile]), 0, "the type `DW_MACINFO_start_file`")
            }
            DIFile => needs(self.has_valid_checksum(node), 7, "a `checksum` of its kind"),
            _ => Ok(()),
        }
    }

    #[inline]
    fn field(&self, field: DiField, content: Content, value: Metadata) -> Check {
        let kind_of = |value: Metadata| Some(self.node_kinds[value.as_node()?.index()]);
        let is_in = |class: Class, value| matches!(kind_of(value), Some(NodeKind::Debug(kind)) if class.kinds >> kind as u32 & 1 != 0);
        let is_tuple = || kind_of(value) == Some(NodeKind::Tuple);
        let (fits, wanted, article) = match content {
            Content::Anything => return Ok(()),
            Content::One(class) => (is_in(class, value), class.name, ""),
            Content::Number(class) => (
                is_in(class, value) || matches!(value, Metadata::Value(ir::Value::Constant(_))),
                class.name,
                "",
            ),
            Content::Tuple => (is_tuple(), "a tuple", ""),
            Content::ListOf(class) => {
                let is_member = |it| is_in(class, it) || it == Metadata::Null && field == Types;
                let members = |list: NodeId| self.module[list].values().all(is_member);
                (
                    is_tuple() && value.as_node().is_some_and(members),
                    class.name,
                    "a tuple, with each element ",
                )
            }
        };
        if fits {
            return Ok(());
        }
        let fault = fault!(at = field.name(), "`{}` must be {article}{wanted}", field.name());
        Err(fault.label(
            value.as_node().map(|it| self.node_span(it)).unwrap_or_default(),
            "it names this",
        ))
    }

    fn number(&self, node: &Node, field: DiField) -> Option<i128> {
        self.module.metadata_number(node.field(field)?)
    }

    pub(super) fn is_definition(&self, subprogram: &Node) -> bool {
        match self.number(subprogram, SpFlags) {
            Some(flags) => flags & i128::from(DISPFlagDefinition.value()) != 0,
            _ => self.number(subprogram, IsDefinition) != Some(0),
        }
    }

    fn debug_flags(&self, node: &Node) -> Check {
        let flags = self.number(node, Flags).unwrap_or(0);
        let has = |flag: DiWord| flags & i128::from(flag.value()) != 0;
        for (one, other) in
            [(DIFlagLValueReference, DIFlagRValueReference), (DIFlagBigEndian, DIFlagLittleEndian)]
        {
            ensure!(
                !(has(one) && has(other)),
                at = "flags",
                "`{}` and `{}` exclude each other",
                one.name(),
                other.name()
            );
        }
        Ok(())
    }

    fn has_valid_checksum(&self, file: &Node) -> bool {
        let digits = match file.field(Checksumkind) {
            Some(Metadata::Word(CskMd5)) => 32,
            Some(Metadata::Word(CskSha1)) => 40,
            Some(Metadata::Word(CskSha256)) => 64,
            _ => return true,
        };
        let checksum =
            &self.module[file.field(Checksum).and_then(Metadata::as_string).unwrap_or_default()];
        checksum.len() == digits && checksum.iter().all(u8::is_ascii_hexdigit)
    }
}

fn is_set(node: &Node, field: DiField) -> bool {
    node.field(field).is_some_and(|value| value != Metadata::Null)
}
