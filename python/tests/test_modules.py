"""Work on whole modules."""

import copy
import pickle
import warnings
from pathlib import Path

import pytest
from support import CORPUS, judged, llvm, output_of, refused

import llwright

USER = """\
define i32 @main() {
  %n = call i32 @zero()
  ret i32 %n
}

declare i32 @zero()
"""

LIBRARY = """\
define i32 @zero() {
  %n = call i32 @same(i32 0)
  ret i32 %n
}

define i32 @same(i32 %n) {
  ret i32 %n
}

define void @other() {
  ret void
}
"""

INVALID = "define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n"

BROKEN_DEBUG_INFO = """\
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{}
"""


def definitions(module: llwright.Module) -> list[str]:
    return [function.name for function in module.functions if not function.is_declaration]


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*.ll")), ids=lambda path: path.name)
def test_text_comes_back_as_it_was(path: Path) -> None:
    assert str(llwright.read(path)) == path.read_text()
    assert str(llwright.parse(path.read_bytes())) == path.read_text()


@pytest.mark.parametrize("release", [14, 22])
def test_bitcode_is_read_from_a_file_and_from_bytes(release: int, tmp_path: Path) -> None:
    original = llwright.read(CORPUS / f"words.{release}.ll")
    bitcode = llvm(release, "llvm-as", input=str(original))
    (tmp_path / "in.bc").write_bytes(bitcode)
    for module in [llwright.read(str(tmp_path / "in.bc")), llwright.parse(bitcode)]:
        assert output_of(module, release) == output_of(original, release)


@pytest.mark.parametrize("release", [14, 22])
def test_bitcode_is_written_to_a_file_named_so(release: int, tmp_path: Path) -> None:
    module = llwright.read(CORPUS / f"words.{release}.ll")
    module.write(tmp_path / "out.bc")
    bitcode = (tmp_path / "out.bc").read_bytes()
    assert bitcode.startswith(b"BC\xc0\xde") and bitcode == module.to_bitcode()
    assert llvm(release, "lli", input=bitcode).decode() == output_of(module, release)


def test_an_archive_is_not_replaced_by_its_module(tmp_path: Path) -> None:
    member, archive = tmp_path / "library.bc", tmp_path / "library.a"
    llwright.parse(LIBRARY).write(member)
    llvm(22, "llvm-ar", "rc", str(archive), str(member), input="")
    module = llwright.read(archive)
    with refused(module, "archive"):
        module.write(archive)
    assert archive.read_bytes().startswith(b"!<arch>")


def test_a_program_prints_the_same_after_passes_and_retargeting() -> None:
    module = llwright.read(CORPUS / "words.22.ll")
    printed = output_of(module)
    module.run("strip-debug,simplify")
    module.retarget(14)
    assert "!dbg" not in judged(module, 14)
    assert output_of(module, 14) == printed


def test_a_kernel_is_retargeted_to_nvvm() -> None:
    module = llwright.parse("""
        target triple = "nvptx64-nvidia-cuda"
        define ptx_kernel void @clear(ptr %p) {
          store i32 0, ptr %p
          ret void
        }""")
    kernel = module.function("clear")
    module.retarget("nvvm")
    assert module.metadata["nvvm.annotations"][0].operands[:2] == [kernel, "kernel"]
    assert "nvvmir.version" in module.metadata
    assert b".entry clear" in llvm(14, "llc", input=module.to_bitcode())


def test_an_error_carries_its_diagnostics_as_data() -> None:
    with pytest.raises(llwright.Error) as caught:
        llwright.parse("@p = global ptr @q\n", name="in.ll")
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.severity == "error" and "`@q`" in diagnostic.message
    place = diagnostic.labels[0]
    assert (place.file, place.line, place.column, place.length) == ("in.ll", 1, 17, 2)
    assert "@p = global ptr @q" in str(caught.value)


def test_an_error_can_be_sent_to_another_process() -> None:
    with pytest.raises(llwright.Error) as caught:
        llwright.parse(INVALID)
    received = pickle.loads(pickle.dumps(caught.value))
    assert (str(received), received.diagnostics) == (str(caught.value), caught.value.diagnostics)


def test_damaged_bitcode_is_refused() -> None:
    bitcode = llvm(22, "llvm-as", input=USER)
    with pytest.raises(llwright.Error):
        llwright.parse(bitcode[: len(bitcode) // 2])


def test_trouble_with_a_file_raises_as_open_does(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError) as caught:
        llwright.read(tmp_path / "missing.ll")
    assert caught.value.filename == str(tmp_path / "missing.ll")
    with pytest.raises(IsADirectoryError):
        llwright.read(tmp_path)
    with pytest.raises(FileNotFoundError):
        llwright.parse(USER).write(tmp_path / "missing" / "out.ll")


def test_an_unverified_module_can_be_looked_at_but_not_written(tmp_path: Path) -> None:
    module = llwright.parse(INVALID, verify=False)
    assert [inst.opcode for inst in module.function("f").instructions] == ["add", "ret"]
    with pytest.raises(llwright.Error):
        module.write(tmp_path / "out.ll")
    assert list(tmp_path.iterdir()) == []


def test_verify_tells_whether_a_release_reads_the_module() -> None:
    module = llwright.parse("declare void @f() memory(none)")
    module.verify(llvm=22)
    with refused(module, "memory"):
        module.verify(llvm=14)
    with refused(module, "release"):
        module.verify(llvm="2.9")
    with pytest.raises(llwright.Error):
        llwright.parse(str(module), llvm=14)


def test_a_pipeline_that_fails_half_way_changes_nothing() -> None:
    module = llwright.parse(LIBRARY)
    call = module.function("zero").instructions[0]
    with refused(module, "no-such-pass"):
        module.run("no-such-pass")
    with refused(module, "noinline"):
        module.run("internalize<keep=zero>,set-function<name=same;add=noinline;add=alwaysinline>")
    assert call.opcode == "call"


def test_a_refused_retargeting_changes_nothing() -> None:
    module = llwright.parse("declare void @f(ptr noundef, <vscale x 4 x i32>)")
    with refused(module, "vscale|scalable"):
        module.retarget(7)
    with refused(module, "expected"):
        module.retarget(99)


def test_warnings_go_through_the_warnings_module() -> None:
    with pytest.warns(llwright.Warning) as issued:
        llwright.parse(BROKEN_DEBUG_INFO)
    assert isinstance(issued[0].message, llwright.Warning)
    assert issued[0].message.diagnostics[0].severity == "warning"
    assert issued[0].filename == __file__


def test_a_warning_that_is_made_an_error_changes_nothing() -> None:
    module = llwright.parse(LIBRARY)
    with warnings.catch_warnings(), pytest.raises(llwright.Warning):
        warnings.simplefilter("error")
        module.run("internalize<keep=zero>,set-function<name=absent;add=cold>")
    assert str(module) == LIBRARY


def test_link_makes_a_new_module() -> None:
    user, library = llwright.parse(USER), llwright.parse(LIBRARY)
    assert definitions(llwright.link([user, library])) == ["main", "zero", "same", "other"]
    linked = llwright.link([user, library], only_needed=True, internalize=True)
    assert definitions(linked) == ["main", "zero", "same"]
    assert linked.function("zero").linkage == "internal"
    assert output_of(linked) == ""
    assert (str(user), str(library)) == (USER, LIBRARY)
    with refused(library, "defined twice"):
        llwright.link([library, library])
    assert str(llwright.link([])) == ""


def test_extract_makes_a_new_module() -> None:
    module = llwright.parse(LIBRARY)
    zero = [module.function("zero")]
    assert "declare i32 @same(i32)" in judged(module.extract(zero))
    assert definitions(module.extract(zero, recursive=True)) == ["zero", "same"]
    assert definitions(module.extract(zero, delete=True)) == ["same", "other"]
    assert str(module) == LIBRARY
    with refused(module, "another module"):
        module.copy().extract(zero)


def test_diff_lists_the_items_that_differ() -> None:
    old = llwright.parse(LIBRARY)
    new = copy.deepcopy(old)
    new.function("same").parameters[0].name = "renamed"
    assert llwright.diff(old, new) == []
    new.function("other").attributes["cold"] = True
    (difference,) = llwright.diff(old, new)
    assert (difference.change, difference.item) == ("changed", "@other")
    assert "+define void @other() cold" in str(difference)
    assert llwright.diff(old, new, ignore=["attributes"]) == []


def test_write_replaces_a_file_and_keeps_its_permissions(tmp_path: Path) -> None:
    path = tmp_path / "out.ll"
    path.write_text(USER)
    path.chmod(0o600)
    llwright.parse(LIBRARY).write(path)
    assert (path.read_text(), path.stat().st_mode & 0o777) == (LIBRARY, 0o600)
    assert list(tmp_path.iterdir()) == [path]
