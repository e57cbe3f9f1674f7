"""test.sh, demo.sh and report.sh where something is found but does not work."""

import os
import shlex
import shutil
import unittest

from sandbox import Sandbox

LIBRARY = "source scripts/lib/project.sh; "
LOST_FILE = 'message(FATAL_ERROR "The imported target references a file that does not exist.")\n'


class Setup(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.environment["CXX"] = os.environ["TEST_COMPILER"]
        self.environment["Kokkos_DIR"] = os.environ["TEST_KOKKOS"]
        self.environment["GTest_DIR"] = os.environ["TEST_GOOGLETEST"]

    def mock_mpi(self, ranks: int | None, launch: str = 'shift 2; exec "$@"') -> None:
        """An MPI whose programs see so many ranks. With None it has no header, like Debian's openmpi-bin alone."""
        self.write(
            "mpi/mpi.h" if ranks else "mpi/empty",
            "#define MPI_VERSION 3\n#define MPI_SUBVERSION 1\n#define MPI_COMM_WORLD 0\n"
            "inline int MPI_Init(int*, char***) { return 0; }\ninline int MPI_Finalize() { return 0; }\n"
            f"inline int MPI_Comm_size(int, int* size) {{ *size = {ranks}; return 0; }}\n",
        )
        for name in ("mpicxx", "mpiCC", "mpic++"):
            self.mock(name, f'case $1 in -showme:compile) echo "-I{self.root}/mpi" ;; -showme:link) echo -lm ;; esac')
        self.mock("mpiexec", launch)

    def skip_building_teamprim(self) -> None:
        cmake = shlex.quote(shutil.which("cmake") or "")
        self.mock("cmake", f'case "$1 $2" in --build*/build/teamprim-*) exit ;; esac; exec {cmake} "$@"')

    def break_kokkos_kernels(self) -> None:
        self.write("site/lib/cmake/KokkosKernels/KokkosKernelsConfig.cmake", LOST_FILE)
        self.environment["CMAKE_PREFIX_PATH"] = str(self.root / "site")

    def test_the_other_tests_remain_and_each_gap_is_explained(self) -> None:
        self.mock_mpi(None)
        self.break_kokkos_kernels()
        self.mock("git", "exit 1")
        self.write("python/matplotlib/__init__.py", "")
        self.skip_building_teamprim()
        output = self.bash("scripts/test.sh --show-only", PYTHONPATH=str(self.root / "python"))
        self.assertIn("Leaving out the tests on several ranks: mpicxx is on PATH, but no MPI program builds", output)
        self.assertIn("Leaving out the sparse tests and benchmarks: no program builds with the Kokkos Kernels", output)
        self.assertIn("Leaving out the test of FetchContent: there is no git that works", output)
        self.assertIn("Leaving out the test of the benchmarks' plots", output)
        self.assertNotIn("CMake Error", output)
        self.assertRegex(output, r"(?s): md\.command_line.*: package\.moved.*: scripts\.ci")
        self.assertNotRegex(output, r"#\d+: (md\.on_|.*sparse|package\.fetched|scripts\.plots)")
        (log,) = (self.root / "build/probes").glob("mpi-*.log")
        self.assertIn(str(log), output)
        self.assertIn("Could NOT find MPI", log.read_text())

        self.mock("python3", "exit 127")
        output = self.bash("scripts/test.sh --show-only")
        self.assertIn("Leaving out the tests of the scripts: there is no Python", output)
        self.assertNotRegex(output, r"#\d+: scripts\.")

    def test_mpi_counts_only_if_two_ranks_see_each_other(self) -> None:
        choose = LIBRARY + 'provide_tools; choose_mpi; echo "mpi=$mpi"'
        refused = "(?s)mpiexec cannot run a program on two ranks.*mpi=OFF"
        self.mock_mpi(2)
        self.assertEqual(self.bash(choose), "mpi=ON\n")
        self.mock_mpi(2, launch="exit 1")
        self.assertRegex(self.bash(choose), refused)
        self.mock_mpi(1)
        self.assertRegex(self.bash(choose), refused)

    def test_the_demo_needs_mpi_only_under_mpiexec_and_kokkos_kernels_never(self) -> None:
        self.mock_mpi(None)
        self.break_kokkos_kernels()
        self.skip_building_teamprim()
        self.assertIn("Running the example", self.bash("scripts/demo.sh", status=127))  # it was not built
        output = self.bash("scripts/demo.sh", status=1, OMPI_COMM_WORLD_SIZE="2")
        self.assertIn("this runs under mpiexec, but no MPI program builds", output)
        self.assertNotIn("CMake Error", output)

    def test_a_broken_googletest_is_replaced_unless_the_user_named_it(self) -> None:
        self.write("usr/lib/cmake/GTest/GTestConfig.cmake", LOST_FILE)
        self.write("build/googletest/usr/lib/cmake/GTest/GTestConfig.cmake", "")
        self.write("build/googletest/.complete", "")
        provide = LIBRARY + 'provide_tools; googletest_prefixes=("$root/usr"); provide_googletest'
        self.assertRegex(self.bash(provide, GTest_DIR=""), "(?s)Passing over .*/usr/lib.*Using .*/build/googletest/")
        output = self.bash(provide, status=1, GTest_DIR=str(self.root / "usr"))
        self.assertIn("no program builds with the GoogleTest in", output)

    def test_a_broken_highway_is_kept_from_cmake(self) -> None:
        self.write("site/lib/cmake/hwy/hwy-config.cmake", LOST_FILE)
        choose = LIBRARY + 'provide_tools; choose_highway; echo "$highway_option"'
        output = self.bash(choose, CMAKE_PREFIX_PATH=str(self.root / "site"))
        self.assertRegex(output, "(?s)Leaving out the vqsort peer.*DISABLE_FIND_PACKAGE_hwy=ON")

    def test_broken_tools_are_passed_over(self) -> None:
        provide = LIBRARY + 'provide_tools; echo "$CMAKE_GENERATOR with $CXX"'
        for name, status in {"ninja": 1, "make": 0, "c++": 1, "g++": 0}.items():
            self.mock(name, f"exit {status}")
        output = self.bash(provide, CXX="")
        self.assertIn(f"Passing over {self.root}/bin/ninja", output)
        self.assertIn(f"Unix Makefiles with {self.root}/bin/g++\n", output)
        for name in ("ctest", "make", "g++", "clang++"):
            self.mock(name, "exit 1")
        self.assertIn("what this machine lacks: cmake ninja-build g++\n", self.bash(provide, status=1, CXX=""))

    def test_leaving_out_can_be_forbidden(self) -> None:
        self.mock("git", "exit 1")
        configure = LIBRARY + 'provide_kokkos; configure_project -Dteamprim_ENABLE_TESTS=ON -DGTest_DIR="$GTest_DIR"'
        output = self.bash(configure, status=1, TEAMPRIM_LEAVE_NOTHING_OUT="1")
        self.assertIn("forbids leaving out the test of FetchContent", output)


if __name__ == "__main__":
    unittest.main()
