#!/usr/bin/env python3
"""Builds the game of docs/building.md in each way that the page shows, from the last commit.

Most of these compile ggc again, so they are apart from `./dev test`:

    ./dev builds
    ./dev builds -k meson
"""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Sequence

import harness
from harness import ROOT, Argument

PAGE = (ROOT / "docs" / "building.md").read_text()
BLOCKS: list[str] = re.findall(r"^```\w*\n(.*?)^```$", PAGE, re.M | re.S)
FIND_PACKAGE = "find_package(ggc 0.1 REQUIRED)\n"
COMMIT = harness.succeed("git", "-C", ROOT, "rev-parse", "HEAD").strip()

TOOLCHAIN_FILE = """
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
"""
CROSS_FILE = """
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
"""
EMULATOR = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]


def block(beginning: str) -> str:
    """The page's example that starts so, pointed at this repository."""
    text = next(text for text in BLOCKS if text.startswith(beginning))
    return text.replace("<url>", ROOT.as_uri()).replace("<commit>", COMMIT)


def succeed(*command: Argument, cwd: Path, **env: str) -> str:
    done = harness.run(*command, cwd=cwd, env=env, timeout=900)
    if done.returncode != 0:
        raise AssertionError(f"{done.args}:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout


class Release:
    """The tarball, and installations that have been moved away from their sources."""

    def __init__(self) -> None:
        self.temporary = tempfile.TemporaryDirectory(prefix="ggc-release-")
        self.folder = Path(self.temporary.name)
        succeed(ROOT / "dev", "dist", ".", cwd=self.folder)
        (self.tarball,) = self.folder.glob("ggc-*.tar.gz")

    def unpack(self, into: Path) -> None:
        into.mkdir()
        succeed("tar", "-xf", self.tarball, "--strip-components=1", cwd=into)

    def installed_from(self, origin: str) -> Path:
        source, first, prefix = (self.folder / f"{origin}-{n}" for n in ["source", "first", "moved"])
        if not prefix.exists():
            if origin == "git":
                succeed("git", "clone", ROOT.as_uri(), source, cwd=self.folder)
            else:
                self.unpack(source)
            succeed("./dev", "install", first, cwd=source)
            shutil.rmtree(source)
            first.rename(prefix)
        return prefix


release: Release


def setUpModule() -> None:
    global release
    del os.environ["CC"]  # each build chooses its own
    os.environ["CFLAGS"] = os.environ["CFLAGS_FOR_BUILD"] = "-O0"  # only to save time
    release = Release()
    unittest.addModuleCleanup(release.temporary.cleanup)


class Project(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.folder /= "my game"
        for name in ["sizes.gg", "cave.gg", "game.c"]:
            self.write(name, block(f"// {name}"))

    def succeed(self, *command: Argument, **env: str) -> str:
        return succeed(*command, cwd=self.folder, **env)

    def check_game(self, build: Sequence[str], game: Sequence[str], **env: str) -> None:
        """It works, is made again when a used file changes, and not otherwise."""
        self.succeed(*build, **env)
        self.assertEqual(self.succeed(*game), "4 nodes\n")
        self.write("sizes.gg", "const rooms = 5;\n")
        self.succeed(*build, **env)
        self.assertEqual(self.succeed(*game), "6 nodes\n")
        built = (self.folder / game[-1]).stat().st_mtime_ns
        self.succeed(*build, **env)
        self.assertEqual((self.folder / game[-1]).stat().st_mtime_ns, built)


class PkgConfig(Project):
    def check(self, origin: str) -> None:
        self.write("Makefile", block("# Makefile"))
        modules = release.installed_from(origin) / "lib" / "pkgconfig"
        self.check_game(["make"], ["./game"], PKG_CONFIG_PATH=str(modules))

    def test_installed_from_a_tarball(self) -> None:
        self.check("tarball")

    def test_installed_from_git(self) -> None:
        self.check("git")


class CMake(Project):
    def check(self, lists: str, *options: str, runner: Sequence[str] = ()) -> None:
        self.write("CMakeLists.txt", lists)
        self.succeed("cmake", "-B", "build", "-Werror=dev", *options)
        self.check_game(["cmake", "--build", "build", "-j2"], [*runner, "build/game"])

    def lists(self, finding: str = FIND_PACKAGE) -> str:
        self.assertIn(FIND_PACKAGE, block("# CMakeLists.txt"))
        return block("# CMakeLists.txt").replace(FIND_PACKAGE, finding)

    def prefix(self, origin: str = "tarball") -> str:
        return f"-DCMAKE_PREFIX_PATH={release.installed_from(origin)}"

    def toolchain(self) -> str:
        return f"-DCMAKE_TOOLCHAIN_FILE={self.write('arm.cmake', TOOLCHAIN_FILE)}"

    def test_installed_from_a_tarball_with_make(self) -> None:
        self.check(self.lists(), self.prefix())

    def test_installed_from_git_with_ninja(self) -> None:
        self.check(self.lists(), self.prefix("git"), "-GNinja")

    def test_installed_for_another_machine(self) -> None:
        package = release.installed_from("tarball") / "lib" / "cmake" / "ggc"
        self.check(self.lists(), f"-Dggc_DIR={package}", self.toolchain(), runner=EMULATOR)

    def test_an_engine_in_cxx_with_a_library_and_a_tool(self) -> None:
        self.write("game.cpp", block("// game.c"))
        self.write("pit.gg", "start #pit;\n")
        lists = f"""
            cmake_minimum_required(VERSION 3.10)
            project(game CXX)
            set(CMAKE_UNITY_BUILD ON)
            add_compile_options(-ffast-math)
            {FIND_PACKAGE}{FIND_PACKAGE}
            ggc_add_grammar(levels cave.gg pit.gg)
            ggc_add_grammar(tool pit.gg MAIN)
            add_executable(game game.cpp)
            target_link_libraries(game levels)
        """
        self.check(lists, self.prefix(), "-GNinja")
        self.assertEqual(len(json.loads(self.succeed("build/tool", "-s", 1))["nodes"]), 1)

    def test_versions(self) -> None:
        verdicts = {"": 1, "0.1": 1, "0.1.0 EXACT": 1, "0.0...<1": 1, "0.0.9": 0, "0.2": 0, "1": 0}
        for index, (wanted, found) in enumerate(verdicts.items()):
            finding = f"find_package(ggc {wanted} QUIET)\nmessage(STATUS found=${{ggc_FOUND}})\n"
            self.write("CMakeLists.txt", self.lists(finding).split("add_executable")[0])
            output = self.succeed("cmake", "-B", f"build{index}", self.prefix())
            self.assertIn(f"found={found}", output, wanted)

    def test_fetched_as_a_tarball(self) -> None:
        origin = f"URL {release.tarball.as_uri()} DOWNLOAD_EXTRACT_TIMESTAMP OFF)"
        self.check(self.lists(re.sub(r"GIT_REPOSITORY.*", origin, block("include(FetchContent)"))))

    def test_fetched_from_git_for_another_machine(self) -> None:
        lists = self.lists(block("include(FetchContent)"))
        self.check(lists, "-GNinja", self.toolchain(), runner=EMULATOR)

    def test_a_subdirectory_with_a_given_ggc(self) -> None:
        release.unpack(self.folder / "ggc")
        given = f"-DGGC_EXECUTABLE={release.installed_from('tarball')}/bin/ggc"
        self.check(self.lists("add_subdirectory(ggc)\n"), given, "-DCMAKE_C_FLAGS=-ffast-math")
        self.assertFalse((self.folder / "build" / "ggc" / "meson").exists())


class Meson(Project):
    def check(self, *options: Argument, runner: Sequence[str] = (), **env: str) -> None:
        self.write("meson.build", block("# meson.build"))
        self.succeed("meson", "setup", "build", *options, **env)
        self.check_game(["ninja", "-C", "build"], [*runner, "build/game"])

    def test_installed(self) -> None:
        prefix = release.installed_from("tarball")
        path = f"{prefix}/bin:{os.environ['PATH']}"
        self.check(PATH=path, PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")

    def test_a_wrapped_tarball(self) -> None:
        wraps = self.write("subprojects/ggc.wrap", (release.folder / "ggc.wrap").read_text()).parent
        (wraps / "packagefiles").mkdir()
        shutil.copy(release.tarball, wraps / "packagefiles")
        self.check("--force-fallback-for=ggc", "--fatal-meson-warnings")
        self.assertEqual(json.loads(self.succeed("meson", "introspect", "build", "--installed")), {})

    def test_wrapped_git_for_another_machine(self) -> None:
        self.write("subprojects/ggc.wrap", block("[wrap-git]"))
        self.check("--cross-file", self.write("arm.ini", CROSS_FILE), runner=EMULATOR)


if __name__ == "__main__":
    unittest.main()
