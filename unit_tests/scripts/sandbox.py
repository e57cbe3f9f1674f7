"""Runs the project's shell code in a folder of its own, with mock programs first on PATH."""

import os
import subprocess
from pathlib import Path

from scripts_test import InFolder

SOURCE = Path(__file__).resolve().parents[2]
SETTINGS = ("TEAMPRIM_", "KOKKOS", "GTEST_", "CMAKE_PREFIX_PATH", "MPI_", "I_MPI_", "CXX", "LDFLAGS")


class Sandbox(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(SETTINGS)}
        self.environment["PATH"] = f"{self.root}/bin:{os.environ['PATH']}"
        self.environment["TEAMPRIM_BUILD_DIR"] = str(self.root / "build")
        self.environment["CMAKE_BUILD_PARALLEL_LEVEL"] = "1"
        # Nothing here may download.
        self.mock("apt-get", "exit 100")

    def write(self, name: str, text: str) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def mock(self, name: str, body: str) -> None:
        self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)

    def bash(self, code: str, status: int = 0, **variables: str) -> str:
        """Expects that exit status, and returns all output."""
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", code],
            cwd=SOURCE,
            env={**self.environment, "root": str(self.root), **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout
