"""Run the JavaScript that needs no page under Node."""

import json
import os
import shutil
import subprocess

import pytest

from linclass.widgets._modules import SCRIPTS

PROGRAM = """
import {{ readFileSync }} from "node:fs";
import * as module from "{module}";
const {{ default: figure, ...named }} = module;
const call = new Function(...Object.keys(named), "return " + {function});
const cases = JSON.parse(readFileSync(0, "utf8"));
const results = await Promise.all(cases.map((given) => call(...Object.values(named))(...given)));
console.log(JSON.stringify(results, (key, value) => {{
  if (Number.isNaN(value)) throw new Error(`NaN in "${{key}}"`);
  return value;
}}));
"""


@pytest.fixture(scope="session")
def javascript():
    """javascript(module, function, cases): the function's result for each tuple of arguments.

    The module is a whole path, or one inside the figures' scripts.
    The function is an exported name, or an arrow function that may use the module's exports.
    A NaN anywhere in a result fails the test. An infinity comes back as None.
    """
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on the PATH.")

    def run(module, function, cases):
        program = PROGRAM.format(module=(SCRIPTS / module).as_uri(), function=json.dumps(function))
        given = json.dumps(list(cases), default=lambda array: array.tolist())
        done = subprocess.run(
            [node, "--input-type=module", "--eval", program],
            input=given.replace("Infinity", "1e999"),
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
