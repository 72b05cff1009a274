"""Bad handles, small stacks, threads and forks."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from support import judged, refused, run_python

import llwright

TEXT = """\
define internal i32 @f(i32 %n) {
  %unused = add i32 %n, 1
  ret i32 %n
}

define void @main() {
  ret void
}
"""


def assert_is_dead(handle: object, message: str) -> None:
    for name in dir(handle):
        if not name.startswith("_") and not callable(getattr(type(handle), name)):
            with pytest.raises(llwright.Error, match=message):
                getattr(handle, name)
    with pytest.raises(llwright.Error, match=message):
        str(handle)
    assert repr(handle) == f"<{type(handle).__name__} that is gone>"


def test_a_handle_to_something_erased_raises() -> None:
    module = llwright.parse(TEXT)
    f = module.function("f")
    add, ret = f.instructions
    parts = [f, f.parameters[0], f.blocks[0], ret]
    attributes = f.attributes
    add.erase()
    assert_is_dead(add, "erased")
    with refused(module, "erased"):
        add.erase()
    with refused(module, "erased"):
        f.parameters[0].replace_uses(add)
    f.erase()
    for part in parts:
        assert_is_dead(part, "erased")
    with pytest.raises(llwright.Error, match="erased"):
        attributes["cold"] = True


def test_a_constant_goes_with_the_global_that_it_holds() -> None:
    module = llwright.parse("@a = global i8 0\n@b = global { ptr } { ptr @a }\n")
    initializer = module.variable("b").initializer
    module.variable("b").erase()
    module.variable("a").erase()
    assert_is_dead(initializer, "erased")


def test_only_the_handles_of_globals_outlast_a_transformation() -> None:
    module = llwright.parse(TEXT + "!n = !{!0}\n!0 = !{}")
    f, main = module.functions
    parts = [main.blocks[0], main.instructions[0], main.type, module.metadata["n"][0]]
    module.run("globaldce")
    assert_is_dead(f, "erased")
    for part in parts:
        assert_is_dead(part, "before `run`")
    module.retarget(14)
    assert main == module.function("main") and str(main.type) == "void ()*"


def test_a_handle_keeps_its_module_alive() -> None:
    assert llwright.parse(TEXT).function("f").instructions[0].name == "unused"


def test_wrong_arguments_raise_type_errors() -> None:
    module: Any = llwright.parse(TEXT)
    package: Any = llwright
    f = module.function("f")
    calls: list[Callable[[], object]] = [
        lambda: package.parse(7),
        lambda: package.link([f]),
        lambda: package.Function(),
        lambda: module.function(b"f"),
        lambda: f.instructions[0].insert_call("f"),
        lambda: f.instructions[0].insert_call(f, ["text"]),
        lambda: f.attributes.update(cold=None),
        lambda: package.Value.__new__(package.Value),
    ]
    for call in calls:
        with pytest.raises(TypeError):
            call()


def test_the_deepest_nesting_fits_the_smallest_stack() -> None:
    script = """
        import threading
        import llwright

        def work():
            ty = "[1 x " * 990 + "i8" + "]" * 990
            value = "ptr " + "getelementptr (i8, ptr " * 490 + "@a" + ", i8 1)" * 490
            text = f"@a = global {ty} poison\\n@b = global {value}\\n@c = global i8 0\\n"
            module = llwright.parse(text + "!0 = " + "!{" * 990 + "}" * 990 + "\\n!n = !{!0}")
            a, b, c = module.variables
            assert str(a.value_type) == ty and str(b.initializer) == value
            assert len(str(module.metadata["n"][0])) > 2000
            assert repr(module.declare("f", f"void ({ty})"))
            a.replace_uses(c)
            a.erase()
            module.retarget(14)
            assert llwright.diff(module, llwright.link([module]))
            try:
                llwright.parse("@a = global " + "[1 x " * 100_000)
            except llwright.Error as error:
                print(error.diagnostics[0].message)

        threading.stack_size(128 << 10)
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    """
    assert run_python(script) == "this is nested more than 1000 deep\n"


def test_no_thread_is_left_to_hang_the_child_of_a_fork() -> None:
    script = """
        import os
        import llwright

        def work():
            # This is large enough for every step to share its work.
            module = llwright.parse("".join(f"@g{n} = global i8 0\\n" for n in range(60_000)))
            first, second = module.variable("g0"), module.variable("g1")
            first.attributes["key"] = "value"
            first.replace_uses(second)
            first.erase()
            return str(module)

        text = work()
        if (child := os.fork()) == 0:
            os._exit(work() != text)
        print(os.waitpid(child, 0)[1])
    """
    assert run_python(script) == "0\n"


def test_whole_module_work_releases_the_gil(tmp_path: Path) -> None:
    # Each side of a pipe waits for the other, so this would hang if either held the GIL.
    script = f"""
        import os, threading
        import llwright

        pipe = {str(tmp_path / "pipe")!r}
        os.mkfifo(pipe)
        threading.Thread(target=llwright.parse("@a = global i8 0").write, args=[pipe]).start()
        print(llwright.read(pipe), end="")
    """
    assert run_python(script) == "@a = global i8 0\n"


def test_threads_that_share_a_module_lose_no_edit() -> None:
    module = llwright.parse(TEXT)
    start = threading.Barrier(4)

    def work(thread: int) -> None:
        start.wait()
        for step in range(20):
            module.declare(f"t{thread}.{step}", "void ()")
            module.run(f"set-function<name=t{thread}.{step};add=cold>")
            assert f"@t{thread}.{step}() #" in str(module)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sum("cold" in function.attributes for function in module.functions) == 80
    judged(module)
