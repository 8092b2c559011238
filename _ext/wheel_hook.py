"""Put a teacher's course.toml into the wheel. pyproject.toml can name only a file that exists."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout's own.
        if version == "standard" and (path := Path(self.root, "course.toml")).exists():
            build_data["force_include"][str(path)] = "linclass_course/book/course.toml"
