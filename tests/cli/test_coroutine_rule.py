import shutil

import pytest

from scripts.lint_cpp import breaks_coroutine_rule, tool

PROGRAM = """#include <coroutine>
struct Task { struct promise_type { Task get_return_object(); std::suspend_never initial_suspend();
  std::suspend_never final_suspend() noexcept; void unhandled_exception(); void return_void(); }; };
struct Vote { int axis; };
template <class Work> std::suspend_never run(Work) { return {}; }
Task f() { BODY }
"""


@pytest.mark.skipif(not shutil.which(tool("clang-query")), reason="clang-query comes with scripts/lint")
@pytest.mark.parametrize(
    ("body", "breaks"),
    [
        ("co_await run([] {});", True),
        ("co_await run(Vote{1});", True),
        ("auto named = [] {}; co_await run(named);", False),
    ],
)
def test_the_check_finds_what_gcc_12_miscompiles(tmp_path, body, breaks):
    source = tmp_path / "sample.cpp"
    source.write_text(PROGRAM.replace("BODY", body))
    found = breaks_coroutine_rule(str(source), "--", "-std=c++20")
    assert "1 match." in found if breaks else found == ""
