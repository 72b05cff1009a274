"""Looking at what a module holds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import CORPUS, llvm, named

import llwright

TEXT = r"""target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, [2 x <4 x float>] }

@wide = internal constant i128 -170141183460469231731687303715884105728, section "s", align 16
@text = constant [3 x i8] c"hi\00"
@table = global { ptr, double, i1 } { ptr getelementptr (i8, ptr @text, i64 1), double 0.5, i1 true }
@other = alias i32 (i32, ptr addrspace(1)), ptr @f

define noundef i32 @f(i32 %n, ptr addrspace(1) align 8 %p) #0 {
entry:
  %slot = alloca %pair, align 16
  %small = icmp slt i32 %n, 10
  br i1 %small, label %then, label %done

then:
  %0 = add nuw nsw i32 %n, %n
  %r = call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %0) nounwind, !note !0
  br label %done

done:
  %v = phi i32 [ %r, %then ], [ 0, %entry ]
  ret i32 %v
}

declare i32 @printf(ptr, ...)

attributes #0 = { nounwind memory(argmem: read) "target-cpu"="x86-64" "bare" }

!notes = !{!0}
!0 = distinct !{!"text", i32 7, null, !0, ptr @f}
"""


@pytest.fixture
def module() -> llwright.Module:
    return llwright.parse(TEXT, name="in.ll")


def test_globals(module: llwright.Module) -> None:
    assert [it.name for it in module.globals] == ["wide", "text", "table", "other", "f", "printf"]
    assert module.functions == [module.function("f"), module.function("printf")]
    assert [it.is_constant for it in module.variables] == [True, True, False]
    wide, alias = module.variable("wide"), module.globals[3]
    assert (wide.linkage, wide.section, wide.align) == ("internal", "s", 16)
    assert (str(wide.type), str(wide.value_type)) == ("ptr", "i128")
    assert isinstance(alias, llwright.Alias) and alias.target == module.function("f")
    assert (module.triple, module.data_layout) == ("x86_64-unknown-linux-gnu", "")
    with pytest.raises(KeyError):
        module.function("wide")


def test_blocks(module: llwright.Module) -> None:
    entry, then, done = module.function("f").blocks
    assert entry.successors == [then, done]
    assert done.predecessors == [entry, then]
    assert then.instructions[0].block == then and then.function == module.function("f")
    assert str(done) == "done:\n  %v = phi i32 [ %r, %then ], [ 0, %entry ]\n  ret i32 %v"


def test_instructions(module: llwright.Module) -> None:
    f = module.function("f")
    slot, small, add, call = named(f, "slot"), named(f, "small"), f.instructions[3], named(f, "r")
    assert (slot.align, slot.element_type) == (16, module.types[0])
    assert (small.predicate, small.callee, small.arguments) == ("slt", None, [])
    assert (add.name, add.flags, add.operands) == ("", ["nuw", "nsw"], [f.parameters[0]] * 2)
    assert call.callee == module.function("printf")
    assert call.arguments == [module.variable("text"), add]
    assert call.source_location is None


def test_users(module: llwright.Module) -> None:
    f = module.function("f")
    assert f.parameters[0].users == [named(f, "small"), f.instructions[3]]
    assert f.parameters[1].users == []
    assert module.variable("text").users == [module.variable("table"), named(f, "r")]
    assert module.constant("i32 10").users == [named(f, "small")]
    assert [user.name for user in f.users] == ["other"]


def test_types(module: llwright.Module) -> None:
    (pair,) = module.types
    assert (pair.kind, pair.name) == ("struct", "pair") and pair.fields
    number, array = pair.fields
    assert (number.width, array.length, str(array.element)) == (32, 2, "<4 x float>")
    signature = module.function("f").value_type
    assert signature.result == number and not signature.is_variadic
    assert [it.address_space for it in signature.parameters or []] == [None, 1]


def test_constants(module: llwright.Module) -> None:
    def initializer(name: str) -> llwright.Constant:
        value = module.variable(name).initializer
        assert isinstance(value, llwright.Constant)
        return value

    assert initializer("wide").value == -(2**127)
    assert initializer("text").value == b"hi\0"
    parts = [it for it in initializer("table").operands if isinstance(it, llwright.Constant)]
    assert [(it.kind, it.value) for it in parts] == [
        ("getelementptr", None),
        ("float", 0.5),
        ("integer", True),
    ]
    assert parts[0].operands == [module.variable("text"), module.constant("i64 1")]


def test_attributes(module: llwright.Module) -> None:
    f = module.function("f")
    whole = {"nounwind": True, "memory": "argmem: read", "target-cpu": "x86-64", "bare": ""}
    assert f.attributes == whole
    assert f.result_attributes == {"noundef": True}
    assert f.parameters[1].attributes == {"align": 8}
    assert named(f, "r").attributes == {"nounwind": True}
    assert named(f, "r").argument_attributes == [{"nonnull": True}, {}]
    assert named(f, "slot").attributes == {}


def test_metadata(module: llwright.Module) -> None:
    (node,) = module.metadata["notes"]
    assert named(module.function("f"), "r").metadata == {"note": node}
    assert (node.kind, node.is_distinct, node.fields) == ("tuple", True, {})
    assert node.operands == ["text", module.constant("i32 7"), None, node, module.function("f")]


def test_reprs(module: llwright.Module) -> None:
    f = module.function("f")
    things = [module, f, f.parameters[0], f.blocks[0], named(f, "small"), module.types[0]]
    things += [module.variable("text"), module.constant("i8 1"), module.metadata["notes"][0]]
    assert [repr(thing) for thing in things] == [
        '<Module "in.ll" functions=2 variables=3>',
        "<Function @f: i32 (i32, ptr addrspace(1))>",
        "<Parameter i32 %n>",
        "<Block label %entry>",
        "<Instruction %small = icmp slt i32 %n, 10>",
        "<Type %pair>",
        "<Variable @text: [3 x i8]>",
        "<Constant i8 1>",
        '<Node !0 = distinct !{!"text", i32 7, null, !0, ptr @f}>',
    ]


@pytest.mark.parametrize("release", [14, 22])
def test_source_locations_lead_to_the_source(release: int) -> None:
    module = llwright.read(CORPUS / f"words.{release}.ll")
    lines = (CORPUS / "sources/words.c").read_text().splitlines()
    call = module.function("printf").users[0]
    place = call.source_location
    assert place and Path(place.file).name == "words.c"
    assert lines[place.line - 1][place.column - 1 :].startswith("printf(")
    assert call.metadata["dbg"].fields["line"] == place.line
    place = module.function("share").source_location
    assert place and "share(" in lines[place.line - 1]


def test_a_metadata_operand_gives_what_it_wraps() -> None:
    call = llwright.read(CORPUS / "words.14.ll").function("llvm.dbg.value").users[0]
    assert isinstance(call, llwright.Instruction)
    value, variable, _ = (it.value for it in call.arguments if hasattr(it, "value"))
    assert isinstance(value, llwright.Value)
    assert isinstance(variable, llwright.Node) and variable.kind == "DILocalVariable"


def test_a_function_shows_its_control_flow(module: llwright.Module) -> None:
    picture = ElementTree.fromstring(module.function("f")._repr_svg_() or "")
    assert picture.tag.endswith("svg")
    assert all(name in "".join(picture.itertext()) for name in ["entry", "then", "done"])
    assert module.function("printf")._repr_svg_() is None


@pytest.mark.parametrize("name", ["shapes.22.ll", "stack.22.ll", "words.22.ll"])
def test_opcodes_are_counted_as_llvm_prints_them(name: str) -> None:
    module = llwright.read(CORPUS / name)
    counts = Counter(inst.opcode for it in module.functions for inst in it.instructions)
    lines = llvm(22, "opt", "-S", input=str(module)).decode().splitlines()
    code = [line.split() for line in lines if line.startswith("  ") and line[2] not in " ]"]
    words = [words[2:] if words[0].startswith("%") else words for words in code]
    assert counts == Counter(it[1] if it[0] == "tail" else it[0] for it in words)


def neighbours(thing: object) -> Iterator[object]:
    """The objects of llwright that the properties of `thing` give."""
    properties = [name for name in dir(thing) if not name.startswith("_")]
    pending = [getattr(thing, name) for name in properties]
    while pending:
        value = pending.pop()
        if isinstance(value, list | Mapping):
            pending.extend(value.values() if isinstance(value, Mapping) else value)
        elif isinstance(value, llwright.Value | llwright.Type | llwright.Node):
            yield value


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*.ll")), ids=lambda path: path.name)
def test_every_property_of_everything_answers(path: Path) -> None:
    pending: list[object] = [llwright.read(path)]
    seen: set[object] = set()
    while pending:
        thing = pending.pop()
        assert repr(thing).startswith(f"<{type(thing).__name__} ") and str(thing)
        new = set(neighbours(thing)) - seen
        seen |= new
        pending.extend(new)
    assert {llwright.Instruction, llwright.Node, llwright.Type} <= {type(it) for it in seen}
