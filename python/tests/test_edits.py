"""The everyday edits, and their refusals."""

import random
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest
from support import CORPUS, judged, named, output_of, refused

import llwright

TEXT = """\
@count = global i32 0
@spare = global i32 0

define i32 @f(i32 %n, i1 %c) #0 {
entry:
  %twice = add i32 %n, %n ; wraps
  %unused = mul i32 %n, 3
  br i1 %c, label %then, label %done

then:
  %more = call i32 @g(i32 %twice) #0
  store i32 %more, ptr @count
  br label %done

done:
  %v = phi i32 [ %more, %then ], [ %twice, %entry ]
  ret i32 %v
}

define i32 @g(i32 %x) #0 {
  ret i32 %x
}

attributes #0 = { noinline }
"""


@pytest.fixture
def module() -> llwright.Module:
    return llwright.parse(TEXT)


@pytest.fixture
def f(module: llwright.Module) -> llwright.Function:
    return module.function("f")


def test_rename(module: llwright.Module, f: llwright.Function) -> None:
    module.function("g").name = "helper"
    named(f, "twice").name = "a name"
    f.blocks[1].name = "taken"
    f.parameters[1].name = ""
    wanted = TEXT.replace("@g(", "@helper(").replace("%twice", '%"a name"').replace("then", "taken")
    assert judged(module) == wanted.replace("i1 %c)", "i1)").replace("%c", "%0")


def test_rename_refuses_what_llvm_cannot_hold(
    module: llwright.Module, f: llwright.Function
) -> None:
    for name, message in [("count", "taken"), ("", "empty"), ("a\0b", "NUL")]:
        with refused(module, message):
            f.name = name
    for name, message in [("n", "taken"), ("x" * 1025, "1024")]:
        with refused(module, message):
            named(f, "twice").name = name
    with refused(module, "can have a name"):
        f.instructions[-1].name = "ret"


def test_names_need_not_be_utf8() -> None:
    module = llwright.parse(b'@"a\\FF" = global i8 0 ; \xfe\n')
    assert module.variables[0].name == "a\udcff"
    module.variable("a\udcff").name = "\udc80é"
    assert judged(module).startswith('@"\\80\\C3\\A9" = global')


def test_replace_uses(module: llwright.Module, f: llwright.Function) -> None:
    named(f, "more").replace_uses(named(f, "unused"))
    f.parameters[0].replace_uses(7)
    module.variable("count").replace_uses(module.variable("spare"))
    text = judged(module)
    assert "store i32 %unused, ptr @spare" in text and "add i32 7, 7 ; wraps" in text
    assert named(f, "more").users == [] and module.variable("count").users == []
    assert module.variable("spare").users == [f.blocks[1].instructions[1]]


def test_a_value_can_be_replaced_by_a_call_on_it(
    module: llwright.Module, f: llwright.Function
) -> None:
    twice = named(f, "twice")
    call = twice.insert_call(module.function("g"), [twice], after=True)
    twice.replace_uses(call)
    assert twice.users == [call]
    assert "[ %call, %entry ]" in judged(module)


def test_replace_uses_refuses(module: llwright.Module, f: llwright.Function) -> None:
    twice = named(f, "twice")
    cases: list[tuple[llwright.Value, llwright.Value | int, str]] = [
        (twice, f.parameters[1], "type `i32`"),
        (twice, 2**32, "type `i32`"),
        (twice, named(f, "more"), "dominate"),
        (twice, module.function("g").parameters[0], "is in `@g`"),
        (f.blocks[1], f.blocks[2], "only the uses"),
        (module.function("g"), f, "their types differ"),
        (module.variable("count"), module.constant("ptr inttoptr (i64 1 to ptr)"), "expression"),
    ]
    for old, new, message in cases:
        with refused(module, message):
            old.replace_uses(new)


def test_erase(module: llwright.Module, f: llwright.Function) -> None:
    named(f, "unused").erase()
    module.variable("spare").erase()
    gone = ["  %unused = mul i32 %n, 3", "@spare = global i32 0"]
    assert judged(module).splitlines() == [line for line in TEXT.splitlines() if line not in gone]
    f.erase()
    module.function("g").erase()
    assert module.functions == []


def test_erase_refuses_what_is_needed(module: llwright.Module, f: llwright.Function) -> None:
    with refused(module, "still used"):
        named(f, "twice").erase()
    with refused(module, "still used"):
        module.function("g").erase()
    with refused(module, "terminator"):
        f.instructions[-1].erase()


def test_set_attributes(module: llwright.Module, f: llwright.Function) -> None:
    f.attributes.update({"memory": "readwrite", "alignstack": 16, "key": 'a "b"', "bare": ""})
    del f.attributes["noinline"]
    f.result_attributes["noundef"] = True
    f.parameters[0].attributes["range"] = "i32 0, 10"
    call = named(f, "more")
    call.attributes["cold"] = True
    call.argument_attributes[0]["noundef"] = True
    module.variable("count").attributes["bss-section"] = "b"
    text = judged(module)
    assert "define noundef i32 @f(i32 range(i32 0, 10) %n, i1 %c) #" in text
    assert "call i32 @g(i32 noundef %twice) cold noinline" in text
    assert r'{ memory(readwrite) alignstack=16 "bare" "key"="a \22b\22" }' in text
    assert module.function("g").attributes == {"noinline": True}
    assert llwright.parse(text).function("f").attributes == f.attributes


def test_set_attributes_refuses(module: llwright.Module, f: llwright.Function) -> None:
    cases: list[tuple[str, bool | int | str, str]] = [
        ("noinlien", True, "no attribute"),
        ("nonnull", True, "not an attribute of a function"),
        ("cold", False, "`False`"),
        ("memory", "sometimes", "expected"),
        ("memory", "read) cold memory(read", "one attribute"),
    ]
    for name, value, message in cases:
        with refused(module, message):
            f.attributes[name] = value
    with refused(module, "only a call"):
        named(f, "twice").attributes["cold"] = True
    with pytest.raises(KeyError):
        del f.attributes["cold"]


def test_an_intrinsic_that_is_only_called_is_declared_once_it_is_edited() -> None:
    text = "define void @f() {\n  call void @llvm.trap()\n  ret void\n}\n"
    module = llwright.parse(text)
    module.function("llvm.trap").name = "stop"
    assert "declare void @stop()" in judged(module)
    module = llwright.parse(text)
    module.function("llvm.trap").attributes["cold"] = True
    assert "declare void @llvm.trap() #0" in judged(module)


def test_declare(module: llwright.Module) -> None:
    trace = module.declare("trace", "void (i8*, ...)")
    assert module.declare("trace", "void (ptr, ...)") == trace
    assert "declare void @trace(ptr, ...)" in judged(module)
    for name, type, message in [
        ("trace", "void ()", "needed as a function"),
        ("new", "i32", "not a function type"),
        ("new", "void (%absent)", "absent"),
    ]:
        with refused(module, message):
            module.declare(name, type)


@pytest.mark.parametrize("release", [14, 22])
def test_inserted_calls_run(release: int) -> None:
    module = llwright.read(CORPUS / f"words.{release}.ll")
    printed = output_of(module, release)
    main = module.function("main")
    arguments: list[bytes | float] = [b"%s %d %.1f\n", b"main", -3, 0.5]
    main.instructions[0].insert_call(module.function("printf"), arguments)
    judged(module, release)
    assert output_of(module, release) == "main -3 0.5\n" + printed


@pytest.mark.parametrize("release", [14, 22])
def test_a_call_that_could_be_inlined_gets_a_location(release: int) -> None:
    module = llwright.read(CORPUS / f"words.{release}.ll")
    slot = module.function("main").instructions[0]
    assert slot.source_location is None
    call = slot.insert_call(module.function("share"), [None, 0])
    assert call.source_location and call.source_location.line == 0
    judged(module, release)


def test_inserted_calls_are_named_as_they_are_printed(
    module: llwright.Module, f: llwright.Function
) -> None:
    calls = [named(f, "v").insert_call(module.function("g"), [n], after=True) for n in range(2)]
    assert [call.name for call in calls] == ["call", "call.1"]
    assert f"  {calls[1]}\n  {calls[0]}\n  ret i32 %v" in judged(module)
    assert len(module.function("g").users) == 3


def test_insert_call_refuses(module: llwright.Module, f: llwright.Function) -> None:
    g, twice = module.function("g"), named(f, "twice")
    cases: list[tuple[Callable[[], object], str]] = [
        (lambda: twice.insert_call(g), "number of arguments"),
        (lambda: twice.insert_call(g, [0.5]), "type `i32`"),
        (lambda: twice.insert_call(g, [b"text"]), "type `i32`"),
        (lambda: twice.insert_call(g, [twice]), "dominate"),
        (lambda: named(f, "v").insert_call(g, [0]), "before a phi"),
        (lambda: f.instructions[-1].insert_call(g, [0], after=True), "terminator"),
        (lambda: twice.insert_call(module.copy().function("g"), [0]), "another module"),
        (lambda: twice.insert_call(g, [module.copy().constant("i32 0")]), "another module"),
    ]
    for edit, message in cases:
        with refused(module, message):
            edit()


def test_a_call_in_a_funclet_names_its_pad() -> None:
    module = llwright.parse("""
        declare void @g()
        declare i32 @__CxxFrameHandler3(...)
        define void @f() personality ptr @__CxxFrameHandler3 {
          invoke void @g() to label %done unwind label %dispatch
        dispatch:
          %switch = catchswitch within none [label %handler] unwind to caller
        handler:
          %pad = catchpad within %switch [ptr null, i32 64, ptr null]
          catchret from %pad to label %caught
        caught:
          ret void
        done:
          ret void
        }""")
    f, g = module.function("f"), module.function("g")
    inside = named(f, "pad").insert_call(g, after=True)
    outside = f.blocks[3].instructions[0].insert_call(g)
    assert str(inside) == 'call void @g() [ "funclet"(token %pad) ]'
    assert str(outside) == "call void @g()"
    assert str(inside) in judged(module)


def test_a_replaced_function_takes_its_promises_along() -> None:
    module = llwright.parse("""
        declare i32 @pure(i32)
        declare i32 @narrow(i32 zeroext)
        define i32 @wrapper(i32 %x) {
          %y = call i32 @pure(i32 %x)
          ret i32 %y
        }
        define void @user() {
          %unused = call i32 @pure(i32 1) memory(none)
          ret void
        }""")
    with refused(module, "passed differently"):
        module.function("pure").replace_uses(module.function("narrow"))
    module.function("pure").replace_uses(module.function("wrapper"))
    text = judged(module)
    assert "call i32 @wrapper(i32 1)\n" in text and "call i32 @pure(i32 %x)" in text


def test_edits_drop_the_use_orders_that_they_disturb() -> None:
    module = llwright.parse(TEXT.replace("%v\n}", "%v\n  uselistorder i32 %n, { 2, 1, 0 }\n}"))
    named(module.function("f"), "unused").erase()
    assert "uselistorder" not in judged(module)


def test_invalid_ir_is_never_written(
    module: llwright.Module, f: llwright.Function, tmp_path: Path
) -> None:
    f.attributes["alwaysinline"] = True
    outlets: list[Callable[[], object]] = [
        module.verify,
        module.to_bitcode,
        lambda: str(module),
        lambda: f"{module.copy()}",
        lambda: module.write(tmp_path / "out.ll"),
        lambda: module.write(tmp_path / "out.bc"),
        lambda: module.run("strip-debug"),
        lambda: module.retarget(14),
        lambda: module.extract([f]),
        lambda: llwright.link([module]),
    ]
    for outlet in outlets:
        with pytest.raises(llwright.Error, match="alwaysinline"):
            outlet()
    assert list(tmp_path.iterdir()) == []
    del f.attributes["noinline"]
    judged(module)


def test_an_edit_must_suit_the_release_of_the_module() -> None:
    module = llwright.read(CORPUS / "words.14.ll")
    module.declare("pure", "void ()").attributes["memory"] = "none"
    with pytest.raises(llwright.Error, match="LLVM 14"):
        str(module)


@pytest.mark.parametrize("name", ["shapes.14.ll", "shapes.22.ll", "words.14.ll", "words.22.ll"])
def test_random_edits_give_what_llvm_accepts_or_are_refused(name: str) -> None:
    choice = random.Random(name).choice
    original = llwright.read(CORPUS / name)
    written = 0
    for _ in range(12):
        module = original.copy()
        trace = module.declare("trace", "void (...)")
        function = choice([it for it in module.functions if it.blocks])
        for _ in range(40):
            inst, other = choice(function.instructions), choice(function.instructions)
            operand = choice(other.operands or [other])
            try:
                match choice(range(5)):
                    case 0:
                        inst.erase()
                    case 1:
                        inst.replace_uses(choice([operand, other]))
                    case 2:
                        inst.insert_call(trace, [operand], after=choice([False, True]))
                    case 3:
                        operand.name = choice(["", "x", "7", "call.1"])
                    case 4:
                        choice([it for it in module.globals if it not in (function, trace)]).erase()
            except llwright.Error as error:
                assert error.diagnostics[0].code != "bug"
        with suppress(llwright.Error):
            judged(module, int(name.split(".")[1]))
            written += 1
    assert written > 0
