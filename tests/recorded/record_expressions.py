#!/usr/bin/env python3
"""Asks real Terraform for the value of each expression in a file, and writes the answers back into it.

usage: record_expressions.py crates/terraform/tests/expressions.txt

A line is `EXPRESSION  ==>  JSON`, or `EXPRESSION  ==>  error`. Add a line with only an expression, and run this.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ARROW = "  ==>  "


def answer(expression: str, folder: str) -> str:
    done = subprocess.run(
        ["terraform", "console"],
        input=f"jsonencode({expression})",
        cwd=folder,
        env=os.environ | {"CHECKPOINT_DISABLE": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    return "error" if done.returncode else str(json.loads(done.stdout)).replace("$${", "${")


if __name__ == "__main__":
    path = Path(sys.argv[1])
    expressions = [line.split(ARROW)[0] for line in path.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as empty:
        path.write_text("".join(f"{each}{ARROW}{answer(each, empty)}\n" for each in expressions))
