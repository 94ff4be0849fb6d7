#!/usr/bin/env python3
"""Asks the real Helm about each template in crates/render/tests/helm/templates.txt that has no answer yet.

A line is a template, in which `⏎` is a line break, then the arrow, and then the output or the error as a JSON string.
"""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

from common import run

FOLDER = Path(__file__).resolve().parents[2] / "crates/render/tests/helm"
ARROW = "  ==>  "


def answer(helm: str, chart: Path, template: str) -> str:
    (chart / "templates/NOTES.txt").write_text(template.replace("⏎", "\n"))
    done = run([helm, "install", "release-name", str(chart), "--dry-run=client", "--output=json"])
    if done.code:
        return "Error: " + done.stderr.partition("INSTALLATION FAILED: ")[2].strip()
    return str(json.loads(done.stdout)["info"].get("notes", ""))


def main() -> None:
    helm = sys.argv[1] if len(sys.argv) > 1 else "helm"
    lines = (FOLDER / "templates.txt").read_text().splitlines()
    with tempfile.TemporaryDirectory() as temporary:
        chart = shutil.copytree(FOLDER / "probe", Path(temporary) / "probe")
        for index, line in enumerate(lines):
            if line and not line.startswith("#") and ARROW not in line:
                lines[index] = line + ARROW + json.dumps(answer(helm, chart, line), ensure_ascii=False)
    (FOLDER / "templates.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
