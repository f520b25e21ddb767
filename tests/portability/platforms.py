"""The platforms that must agree. `dev` lists their packages, for an x86-64 machine."""

from __future__ import annotations

import shlex
from dataclasses import dataclass
from pathlib import Path

# With fast calls, node crashes in programs that open many files (nodejs/node#53087).
NODE_FLAGS = "--no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1"
NODE = f"node {NODE_FLAGS} {shlex.quote(str(Path(__file__).with_name('wasi.mjs')))}"


@dataclass(frozen=True)
class Platform:
    name: str
    compiler: str
    runner: str = ""
    # Flags for compiling, but not for linking.
    language: str = ""
    suffix: str = ""
    # Whether it runs a second time, under a locale with a decimal comma.
    with_locale: bool = False
    # Whether it also builds a program from `ggc bundle`.
    with_bundle: bool = False
    # Whether the random conformance cases are optimised too.
    optimises_all: bool = False


# Without -std, gcc at -O2 fuses multiply-adds where the processor has them.
PLATFORMS = [
    Platform("gcc-O0", "gcc -O0 -std=c99", with_locale=True),
    Platform("gcc-native", "gcc -O3 -march=native", optimises_all=True),
    Platform("clang-O0", "clang -O0 -std=c11"),
    Platform("clang-native", "clang -O3 -march=native", optimises_all=True),
    Platform("tcc", "tcc", with_bundle=True),
    Platform("g++", "g++ -O0 -std=c++17", language="-x c++"),
    Platform("portable", "gcc -O1 -DGGRT_PORTABLE"),
    Platform("i686", "i686-linux-gnu-gcc -O1 -msse2 -mfpmath=sse -static", "qemu-i386"),
    Platform("aarch64", "aarch64-linux-gnu-gcc -O2 -static", "qemu-aarch64"),
    Platform("s390x", "s390x-linux-gnu-gcc -O2 -static", "qemu-s390x"),
    Platform("windows", "x86_64-w64-mingw32-gcc -O1", "wine", suffix=".exe", with_bundle=True),
    Platform("wasi", "clang --target=wasm32-wasi -O1", NODE, suffix=".wasm", with_bundle=True),
]

# Arithmetic that would change a graph, and what the refusal must name.
REFUSED = {
    "i686-linux-gnu-gcc": "x87",
    "gcc -mfpmath=387": "x87",
    "clang --target=i686-linux-gnu -mno-sse": "x87",
    "gcc -ffast-math": "-ffast-math",
    "gcc -Ofast": "-ffast-math",
    "gcc -funsafe-math-optimizations": "-ffast-math",
    "clang -ffast-math": "-ffast-math",
}
