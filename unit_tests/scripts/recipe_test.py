"""The Spack recipe's own logic, on a stand-in for Spack."""

import re
import runpy
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock, patch

RECIPE = Path(__file__).resolve().parents[2] / "spack/packages/teamprim/package.py"


class Prefix(str):
    def __getattr__(self, name: str) -> "Prefix":
        return Prefix(f"{self}/{name}")


class Spec:
    """As in Spack, asking for a package that is not among the dependencies raises KeyError."""

    def __init__(self, holds: set[str], packages: set[str], external: bool) -> None:
        self.holds = holds
        self.packages = {name: MagicMock(prefix=Prefix(f"/{name}"), external=external) for name in packages}

    def satisfies(self, condition: str) -> bool:
        return condition in self.holds

    def __getitem__(self, name: str) -> MagicMock:
        return self.packages[name]


class CMakePackage:
    test_requires_compiler = False

    def define(self, name: str, value: object) -> str:
        return f"-D{name}={value}"

    def define_from_variant(self, name: str, variant: str) -> str:
        return self.define(name, variant)


class CudaPackage:
    cuda_arch_values = ("90",)


class ROCmPackage:
    amdgpu_targets = ("gfx942",)


def recipe(spec: Spec) -> Any:
    spack = MagicMock(CMakePackage=CMakePackage, CudaPackage=CudaPackage, ROCmPackage=ROCmPackage)
    with patch.dict(sys.modules, {"spack": spack, "spack.package": spack, "spack_repo": None}):
        package = runpy.run_path(str(RECIPE))["Teamprim"]()
    package.spec = spec
    return package


class Recipe(unittest.TestCase):
    def test_an_external_cuda_kokkos_brings_its_own_wrapper(self) -> None:
        package = recipe(Spec({"^kokkos+wrapper"}, {"kokkos"}, external=True))
        self.assertIn("-DCMAKE_CXX_COMPILER=/kokkos/bin/nvcc_wrapper", package.cmake_args())

    def test_a_kokkos_that_spack_built_uses_the_wrapper_package(self) -> None:
        package = recipe(Spec({"^kokkos+wrapper"}, {"kokkos", "kokkos-nvcc-wrapper"}, external=False))
        self.assertIn("-DCMAKE_CXX_COMPILER=/kokkos-nvcc-wrapper/bin/nvcc_wrapper", package.cmake_args())

    def test_a_hip_kokkos_is_compiled_by_hipcc(self) -> None:
        spec = Spec({"+rocm"}, {"kokkos", "hip"}, external=True)
        spec["hip"].hipcc = "/hip/bin/hipcc"
        self.assertIn("-DCMAKE_CXX_COMPILER=/hip/bin/hipcc", recipe(spec).cmake_args())

    def test_a_host_kokkos_keeps_the_compiler_and_the_test_asks_for_it(self) -> None:
        package = recipe(Spec(set(), {"kokkos"}, external=True))
        self.assertNotIn("CMAKE_CXX_COMPILER", " ".join(package.cmake_args()))
        self.assertTrue(package.test_requires_compiler)

    def test_each_numbered_version_is_that_of_its_commit(self) -> None:
        pinned = re.findall(r'version\("([\d.]+)", commit="(\w{40})"\)', RECIPE.read_text())
        self.assertTrue(pinned)
        for number, commit in pinned:
            command = ["git", "-C", str(RECIPE.parent), "show", f"{commit}:src/teamprim/core/version.hpp"]
            try:
                header = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            except (OSError, subprocess.CalledProcessError):
                self.skipTest("this copy has no git history")
            self.assertEqual(".".join(re.findall(r"#define TEAMPRIM_VERSION_\w+ (\d+)", header)), number)


if __name__ == "__main__":
    unittest.main()
