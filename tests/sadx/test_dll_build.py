"""The file that ships: what it needs of Windows, and that anyone can build the same one."""

import shutil
import subprocess

import pytest
from driver import shipped_dll


def test_it_is_a_small_32_bit_dll_that_imports_only_kernel32(tmp_path):
    """Read by GNU objdump, which shares nothing with the linker."""
    if not shutil.which("i686-w64-mingw32-objdump"):
        pytest.skip("MinGW for i686 isn't installed")
    (tmp_path / "a.dll").write_bytes(shipped_dll())
    listing = subprocess.check_output(["i686-w64-mingw32-objdump", "-p", tmp_path / "a.dll"], text=True)
    lines = [line.strip() for line in listing.splitlines()]
    assert "file format pei-i386" in listing
    assert [line for line in lines if line.startswith("DLL Name")] == ["DLL Name: kernel32.dll"]
    exports = lines[lines.index("[Ordinal/Name Pointer] Table") + 1 :]
    assert [line.split()[-1] for line in exports[: exports.index("")]] == [
        "Init",
        "OnFrame",
        "OnInitEnd",
        "SADXModInfo",
    ]
    assert "HIGHLOW" in listing
    assert "relocations stripped" not in listing
    assert len(shipped_dll()) < 48 << 10


def test_its_declarations_agree_with_the_windows_headers(root):
    if not shutil.which("i686-w64-mingw32-g++"):
        pytest.skip("MinGW for i686 isn't installed")
    flags = ["-std=c++20", "-fsyntax-only", "-DWIN32_LEAN_AND_MEAN", f"-I{root}/apps"]
    subprocess.run(["i686-w64-mingw32-g++", *flags, root / "tests/sadx/windows_check.cpp"], check=True)


def test_another_folder_and_time_give_the_same_bytes(root, tmp_path):
    """The tool's copy was built earlier, from the checkout."""
    shutil.copytree(root / "apps/sadx", tmp_path / "a copy é")
    (tmp_path / "out").mkdir()
    subprocess.run(["cmake", "-P", "../a copy é/Build.cmake"], cwd=tmp_path / "out", check=True)
    assert (tmp_path / "out/troupe-dub.dll").read_bytes() == shipped_dll()


def test_a_build_without_its_compiler_leaves_it_out_and_says_so(root, tmp_path):
    (tmp_path / "main.cpp").write_text(
        '#include "sonic/mod/dub_dll.hpp"\nint main() { return troupe::sonic::dub_dll().empty() ? 0 : 1; }\n'
    )
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(without CXX)
        set(PROJECT_SOURCE_DIR "{root}")
        include("{root}/cmake/DubDll.cmake")
        add_executable(carrier main.cpp)
        target_compile_features(carrier PRIVATE cxx_std_20)
        target_include_directories(carrier PRIVATE "{root}/src" "{root}/include")
        troupe_carry_dub_dll(carrier)""")
    configure = ["cmake", "-G", "Ninja", "-B", "build", "-DTROUPE_DLL_LINKER=OFF"]
    said = subprocess.run(configure, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "this build leaves out the DLL" in " ".join(said.split())
    subprocess.run(["cmake", "--build", "build"], cwd=tmp_path, capture_output=True, check=True)
    subprocess.run([tmp_path / "build/carrier"], check=True)
