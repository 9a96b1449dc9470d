"""The example in docs/browser-tests.md, run as it is written there."""

import re

from tests.serving import ROOT

PAGE = (ROOT / "docs" / "browser-tests.md").read_text(encoding="utf-8")


def test_the_example_passes(serve, visit):
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], example)
    server = serve("--stack", re.search(r'--stack "(.*)"', PAGE)[1])
    example["URL"] = server.url
    example["test_splitting_eights"](visit(server, path=None).page)
