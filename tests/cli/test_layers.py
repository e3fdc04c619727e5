"""scripts/check_layers.py finds each kind of breach. scripts/lint runs it on the project."""

import pytest

from scripts.check_layers import breaches


@pytest.mark.parametrize(
    "files, complaint",
    [
        ({"server/domain/a.cpp": '#include "server/storage/b.hpp"'}, "not below server/domain"),
        ({"rating/a.cpp": '#include "llm_clients/client.hpp"'}, "not below rating"),
        ({"server/api/a.cpp": '#include "server/http/server.hpp"'}, "not below server/api"),
        ({"server/cli/a.cpp": '#include "../../tests/b.hpp"'}, "not below server/cli"),
        ({"server/services/a.cpp": '#include "server/storage/sql.hpp"'}, "only server/storage may"),
        ({"server/api/a.cpp": "#include <SQLiteCpp/Database.h>"}, "only server/storage may"),
        ({"server/extra/a.cpp": "#include <string>"}, "in no layer"),
        ({"web/participant/a.tsx": 'import { b } from "../admin/b";'}, "not below web/participant"),
        (
            {
                "server/services/a/x.cpp": '#include "server/services/b/y.hpp"',
                "server/services/b/y.cpp": '#include "server/services/a/x.hpp"',
            },
            "in a circle",
        ),
    ],
)
def test_a_breach_is_found(tmp_path, files, complaint):
    for name, text in {"server/services/fine.cpp": '#include "server/storage/b.hpp"', **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (found,) = breaches(tmp_path)
    assert complaint in found
