//! Single debug-info nodes: their tags, and which fields go together.

use super::CODE;
use crate::grammar::Change;
use crate::grammar::DiField::{self, *};
use crate::grammar::DiKind::{self, *};
use crate::grammar::DiWord::{self, *};
use crate::ir::{self, GlobalId, HashMap, Metadata, Node, NodeId};
use crate::release::debug_tag_change;
use crate::verify::report::Check;
use crate::verify::state::Verifier;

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
        let is_distinct = node.distinct || self.debug_info.is_old_form;
        if let Some(missing) = kind.fields().iter().find(|rule| rule.required && !has(rule.field)) {
            return Err(fault!("a `!{}` needs the field `{}`", kind.name(), missing.field.name()));
        }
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
            DIAssignID => ensure!(node.distinct, "a `!DIAssignID` must be `distinct`"),
            DISubprogram => ensure!(
                is_distinct || !self.module.is_subprogram_definition(node),
                "the `!DISubprogram` of a definition must be `distinct`"
            ),
            DIFile => ensure!(
                has(Checksum) == has(Checksumkind) || self.waives(Change::CheckedChecksum),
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
        self.fields(node, kind)?;
        match kind {
            DILocation => self.local_scope(node, kind),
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
        if let Some(&tag) = tags(kind).iter().find(|&word| is(word))
            && let Some(change) = debug_tag_change(tag)
        {
            self.allow(change, "tag")?;
        }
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
                    self.type_field(ExtraData, class)?;
                }
                if is(&DwTagSetType)
                    && let Some(base) = node.node_field(BaseType)
                {
                    let is_enumeration = self.number(&self.module[base], Tag)
                        == Some(DwTagEnumerationType.value().into());
                    ensure!(
                        is_enumeration
                            || self.is_node(base, DIBasicType)
                            || self.is_node(base, DISubrangeType),
                        at = "baseType",
                        "a set must be of a basic type, an enumeration or a subrange"
                    );
                }
                if [DwTagMember, DwTagInheritance, DwTagVariable].iter().any(is)
                    && let Some(Metadata::Node(data)) = node.field(ExtraData)
                {
                    let is_constant = matches!(&self.module[data].operands[..], [only] if only.value.as_value().is_some());
                    ensure!(
                        is_constant
                            || self.is_node(data, DIObjCProperty)
                            || self.waives(Change::CheckedExtraData),
                        at = "extraData",
                        "the `extraData` of a member must be a constant, a string or a property"
                    );
                }
                only_with(
                    &[DwarfAddressSpace],
                    &[DwTagPointerType, DwTagReferenceType, DwTagRvalueReferenceType],
                )
            }
            DICompositeType => {
                let has_element = !is(&DwTagArrayType) || is_set(node, BaseType);
                ensure!(
                    has_element || self.waives(Change::ArrayBaseType),
                    "an array type needs a `baseType`"
                );
                if [DwTagClassType, DwTagUnionType].iter().any(is) && !is_set(node, File) {
                    self.allow(Change::FilelessRecord, "tag")?;
                }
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
        let needs = |holds: bool, what: &str| {
            ensure!(holds, "this `!{}` needs {what}", kind.name());
            Ok(())
        };
        match kind {
            DISubrange | DIGenericSubrange => {
                needs(!(has(Count) && has(UpperBound)), "only one of `count` and `upperBound`")?;
                needs(
                    has(Count) || has(UpperBound) || self.waives(Change::BoundedSubrange),
                    "a `count` or an `upperBound`",
                )?;
                if kind == DIGenericSubrange {
                    return needs(has(LowerBound) && has(Stride), "a `lowerBound` and a `stride`");
                }
                if node.node_field(Count).is_some_and(|it| self.is_node(it, DIExpression)) {
                    self.allow(Change::SubrangeCountExpression, "count")?;
                }
                Ok(())
            }
            DICompositeType => {
                let elements = || self.list(node, Elements);
                needs(
                    elements().all(|it| it != Metadata::Null)
                        || self.waives(Change::PresentElements),
                    "`elements` without `null`",
                )?;
                needs(
                    !self.has_flag(node, DIFlagVector)
                        || elements().count() == 1
                        || self.waives(Change::VectorSubrange),
                    "one subrange, as it is a vector",
                )?;
                let flags = self.number(node, Flags).unwrap_or(0);
                needs(
                    flags & BLOCK_BYREF == 0 || self.waives(Change::RetiredBlockByref),
                    "`flags` without the retired bit 4",
                )?;
                self.debug_flags(node)
            }
            DISubroutineType | DIBasicType => self.debug_flags(node),
            DISubprogram => {
                let is_definition = self.module.is_subprogram_definition(node);
                let declaration = node.node_field(Declaration).map(|it| &self.module[it]);
                needs(
                    has(File)
                        || self.number(node, Line).unwrap_or(0) == 0
                        || self.waives(Change::LineNeedsFile),
                    "a `file` for its `line`",
                )?;
                needs(
                    !declaration.is_some_and(|it| self.module.is_subprogram_definition(it)),
                    "a `declaration` that is not a definition",
                )?;
                needs(
                    is_definition
                        || declaration.is_none()
                        || self.waives(Change::UndeclaredDeclaration),
                    "to be a definition, as it has a `declaration`",
                )?;
                needs(
                    has(Unit) == is_definition || self.waives(Change::SubprogramUnit),
                    "a `unit` exactly if it is a definition",
                )?;
                needs(
                    is_definition
                        || !self.has_flag(node, DIFlagAllCallsDescribed)
                        || self.waives(Change::DescribedCalls),
                    "to be a definition, as it has `DIFlagAllCallsDescribed`",
                )?;
                let embeds =
                    |node: &Node| Some(is_set(&self.module[node.node_field(File)?], Source));
                let unit_embeds = node.node_field(Unit).and_then(|unit| embeds(&self.module[unit]));
                needs(
                    embeds(node).zip(unit_embeds).is_none_or(|(own, unit)| own == unit)
                        || self.waives(Change::UniformEmbeddedSource),
                    "a `source` in its file exactly if its unit has one",
                )?;
                self.retained_nodes(id)
            }
            DILexicalBlock | DILexicalBlockFile => self.local_scope(node, kind),
            DICompileUnit => {
                needs(
                    self.debug_info.units.contains(&id)
                        || self.waives(Change::ListedUnits)
                        || self.is_left_over(id) && self.waives(Change::CheckedAttachedNodes),
                    "to be listed in `!llvm.dbg.cu`",
                )?;
                self.unit_lists(node)
            }
            DILocalVariable => {
                let is_function =
                    node.node_field(Type).is_some_and(|it| self.is_node(it, DISubroutineType));
                needs(
                    !is_function || self.waives(Change::VariableType),
                    "a `type` that is not a `!DISubroutineType`",
                )
            }
            DIGlobalVariable => {
                let is_declared = self.number(node, IsDefinition) == Some(0);
                needs(
                    has(Type)
                        || (is_declared && self.permits(Change::TypelessVariable))
                        || self.waives(Change::TypedGlobalVariable),
                    "a `type`",
                )
            }
            DIGlobalVariableExpression => {
                needs(has(Var), "a `var`")?;
                match node.node_field(Var).zip(node.node_field(Expr)) {
                    Some((variable, expression)) => self
                        .fragment(variable, expression)
                        .or_else(|fault| self.enforce(Change::GlobalFragments, fault)),
                    Option::None => Ok(()),
                }
            }
            DIModule => needs(!is_empty(Name), "a `name`"),
            DIMacro => {
                let defines = is_one_of(Type, &[DwMacinfoDefine, DwMacinfoUndef]);
                needs(defines && !is_empty(Name), "to define or undefine a name")
            }
            DIMacroFile => {
                needs(is_one_of(Type, &[DwMacinfoStartFile]), "the type `DW_MACINFO_start_file`")
            }
            DIFile => needs(
                self.has_valid_checksum(node) || self.waives(Change::CheckedChecksum),
                "a `checksum` of its kind",
            ),
            _ => Ok(()),
        }
    }

    /// Code cannot be in a subprogram that is only declared.
    fn local_scope(&self, node: &Node, kind: DiKind) -> Check {
        if let Some(scope) = node.node_field(Scope)
            && self.is_node(scope, DISubprogram)
            && !self.module[scope].distinct
            && !self.module.is_subprogram_definition(&self.module[scope])
        {
            let fault =
                fault!(at = "scope", "the subprogram of a `!{}` must be a definition", kind.name());
            return self.enforce(Change::DefinedScope, fault);
        }
        Ok(())
    }

    fn retained_nodes(&self, subprogram: NodeId) -> Check {
        let mut arguments = HashMap::default();
        for node in self.list(&self.module[subprogram], RetainedNodes).filter_map(Metadata::as_node)
        {
            if let Some(number @ 1..) = self.number(&self.module[node], Arg)
                && let Some(other) = arguments.insert(number, node)
                && !self.is_same(Metadata::Node(node), Metadata::Node(other))
            {
                let fault = fault!(
                    at = "retainedNodes",
                    "two retained variables describe argument {number}"
                );
                self.enforce(Change::UniqueRetainedArguments, fault)?;
            }
            if self.is_node(node, DIImportedEntity) {
                self.allow(Change::RetainedImports, "retainedNodes")?;
            } else if !self.is_node(node, DILocalVariable) && !self.is_node(node, DILabel) {
                self.allow(Change::RetainedStatics, "retainedNodes")?;
            }
            let home = self.debug_info.subprograms.home(self.module, node);
            if !home
                .is_some_and(|home| self.is_same(Metadata::Node(home), Metadata::Node(subprogram)))
            {
                let fault = fault!(
                    at = "retainedNodes",
                    "a subprogram cannot retain {}, which is not in it",
                    self.node_name(node)
                );
                self.enforce(Change::OwnRetainedNodes, fault)?;
            }
        }
        Ok(())
    }

    /// Whether `unit` describes nothing. Old releases leave one behind in `!llvm.loop` when they
    /// strip debug info, and do not look at it again.
    fn is_left_over(&self, unit: NodeId) -> bool {
        let module = self.module;
        let is_described =
            |global: GlobalId| module.attachment(module[global].attachments, "dbg").is_some();
        let is_named = module.named_metadata.values().any(|named| named.nodes.contains(&unit));
        !is_named && !module.globals().any(is_described)
    }

    fn unit_lists(&self, unit: &Node) -> Check {
        let subprograms = &self.debug_info.subprograms;
        for field in [Enums, Globals, Imports] {
            let mut members = self.list(unit, field).filter_map(Metadata::as_node);
            if let Some(local) =
                members.find(|&member| subprograms.home(self.module, member).is_some())
            {
                let fault = fault!(
                    at = field.name(),
                    "a compile unit cannot list {}, which is local to a function",
                    self.node_name(local)
                );
                self.enforce(Change::UnitWithoutLocals, fault)?;
            }
        }
        Ok(())
    }

    /// The elements of the tuple in `field`.
    fn list(&self, node: &Node, field: DiField) -> impl Iterator<Item = Metadata> {
        node.node_field(field).into_iter().flat_map(|list| self.module[list].values())
    }

    pub(super) fn has_flag(&self, node: &Node, flag: DiWord) -> bool {
        self.number(node, Flags).unwrap_or(0) & i128::from(flag.value()) != 0
    }

    pub(super) fn number(&self, node: &Node, field: DiField) -> Option<i128> {
        self.module.metadata_number(node.field(field)?)
    }

    fn debug_flags(&self, node: &Node) -> Check {
        let has = |flag| self.has_flag(node, flag);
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
