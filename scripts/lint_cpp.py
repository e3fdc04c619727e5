"""Run clang-format, clang-tidy and the coroutine rule on the C++ files under the given paths (default: all).

clang-tidy needs ten seconds or more for a file, so a pass is remembered under a hash of all that could change
the verdict: the file, the project headers that it reaches, the checks and the tool's version.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hustings" / "clang-tidy"
BUILD = os.environ.get("HUSTINGS_BUILD", "build")
INCLUDE = re.compile(r'^#\s*include "(.+)"', re.MULTILINE)

# g++ 12 frees twice what a lambda or braced temporary owns when it shares an expression with co_await.
COROUTINE_RULE = """match coawaitExpr(isExpansionInMainFile(), anyOf(
  hasDescendant(expr(isExpansionInMainFile(), anyOf(lambdaExpr(), initListExpr()))),
  hasAncestor(expr(anyOf(conditionalOperator(), initListExpr())))))""".replace("\n", "")


def tool(name: str) -> str:
    """Prefer version 16, since other versions lay code out differently."""
    return shutil.which(f"{name}-16") or name


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


@cache
def text_of(path: str) -> str:
    return (ROOT / path).read_text()


@cache
def tidy_settings() -> str:
    return run(tool("clang-tidy"), "--version").stdout.partition("Host CPU")[0] + text_of(".clang-tidy")


def fingerprint(source: str) -> str:
    reached = [source]
    for path in reached:
        reached += [name for name in INCLUDE.findall(text_of(path)) if name not in reached and (ROOT / name).exists()]
    return hashlib.sha256("\0".join([tidy_settings(), *map(text_of, reached)]).encode()).hexdigest()


def breaks_coroutine_rule(source: str, *compiler_flags: str) -> str:
    """Return what clang-query found, or nothing when the file keeps the rule."""
    found = run(tool("clang-query"), "-p", BUILD, "-c", COROUTINE_RULE, source, *compiler_flags).stdout
    return "" if found.strip() == "0 matches." else found


def problems_in(source: str) -> str:
    passed = PASSES / fingerprint(source)
    if passed.exists():
        return ""
    tidy = run(tool("clang-tidy"), "-p", BUILD, "--quiet", "--extra-arg=-Wno-unknown-warning-option", source)
    if tidy.returncode != 0:
        return tidy.stdout
    if "co_await" in text_of(source) and (found := breaks_coroutine_rule(source)):
        return f"{found}\nName the lambda or struct first, and give co_await a statement of its own.\n"
    passed.touch()
    return ""


def main(paths: list[str]) -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *paths).stdout.splitlines()
    files = [name for name in listed if name.endswith((".cpp", ".hpp")) and (ROOT / name).exists()]
    layout = run(tool("clang-format"), "--dry-run", "--Werror", *files)
    print(layout.stdout, end="")
    failed = layout.returncode != 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for problems in pool.map(problems_in, [name for name in files if name.endswith(".cpp")]):
            print(problems, end="", flush=True)
            failed |= bool(problems)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
