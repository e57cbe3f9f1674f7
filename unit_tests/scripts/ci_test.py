"""A check that cannot run fails."""

import shutil
import unittest

from sandbox import SOURCE, Sandbox

STEP = "source .ci/lib/step.sh; "


class Runner(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(SOURCE / ".ci", self.root / ".ci")

    def test_every_status_but_zero_fails_the_run(self) -> None:
        self.write(".ci/steps/format.sh", "exit 0")
        self.write(".ci/steps/cuda.sh", "exit 77")
        self.assertIn("1 passed, 0 failed", self.bash('bash "$root/.ci/run" format'))
        self.assertIn("1 passed, 1 failed", self.bash('bash "$root/.ci/run" cuda format', status=1))

    def test_each_queue_is_awaited_and_a_failed_install_stops_both(self) -> None:
        self.write(".ci/steps/format.sh", "sleep 0.3; echo late; exit 1")
        self.write(".ci/steps/cuda.sh", "echo early")
        self.assertRegex(self.bash('bash "$root/.ci/run" format cuda', status=1), "(?s)late.*1 passed, 1 failed")
        self.write(".ci/steps/install.sh", "exit 1")
        self.assertNotIn("early", self.bash('bash "$root/.ci/run" install cuda', status=1))

    def test_no_step_is_forgotten(self) -> None:
        self.write(".ci/steps/new.sh", "exit 0")
        self.assertIn("does not list .ci/steps/new.sh", self.bash('bash "$root/.ci/run" new', status=2))


class Steps(Sandbox):
    def test_a_failed_download_fails_each_step_that_needs_it(self) -> None:
        cuda_steps = (file.stem for file in SOURCE.glob(".ci/steps/cuda*.sh"))
        for step in ("kokkos5", "tidy-cuda", "hip", "sycl", *cuda_steps):
            with self.subTest(step):
                self.assertIn("could not download Kokkos", self.bash(f"bash .ci/steps/{step}.sh", status=1))

    def test_kokkos_without_its_libraries_is_refused(self) -> None:
        self.assertIn("no libkokkoscore.so", self.bash(STEP + "debian_unpack() { :; }; provide_kokkos5", status=1))

    def test_an_empty_list_of_files_fails(self) -> None:
        self.mock("git", "exit 0")
        self.mock("clang-format-14", "exit 0")
        self.assertIn("git lists no files", self.bash("bash .ci/steps/format.sh", status=1))

    def test_each_folder_to_compile_must_have_sources(self) -> None:
        self.write("compile_commands.json", f'  "file": "{SOURCE}/examples/a.cpp",\n')
        files = STEP + "step_build=$root; compiled_files examples"
        self.assertEqual(self.bash(files), f"{SOURCE}/examples/a.cpp\n")
        self.assertIn("nothing to compile in gone", self.bash(files + " gone", status=1))

    def test_a_joined_file_stands_once_for_its_sources(self) -> None:
        self.write("Unity/0.cxx", f'#include "{SOURCE}/examples/a.cpp"\n#include "{SOURCE}/examples/b.cpp"\n')
        self.write("Unity/1.cxx", f'#include "{SOURCE}/perf_tests/c.cpp"\n')
        self.write("compile_commands.json", "".join(f'  "file": "{self.root}/Unity/{i}.cxx",\n' for i in (0, 1)))
        files = STEP + "step_build=$root; compiled_files examples/a.cpp examples/b.cpp"
        self.assertEqual(self.bash(files), f"{self.root}/Unity/0.cxx\n")

    def test_a_step_leaves_nothing_out(self) -> None:
        self.assertIn("forbids leaving out this", self.bash(STEP + "leave_out this", status=1))

    def test_architectures_are_those_that_both_know_in_order_of_age(self) -> None:
        names = ("VOLTA70", "BLACKWELL120", "TURING75", "HOPPER90", "LATER900")
        header = "".join(f"#elif defined(KOKKOS_ARCH_{name})\n" for name in names)
        self.write("impl/Kokkos_NvidiaGpuArchitectures.hpp", header)
        common = STEP + 'architectures nvcc "$root"'
        self.mock("nvcc", "printf 'sm_%s\\n' 90 75 121 120")
        self.assertEqual(self.bash(common), "75 TURING\n90 HOPPER\n120 BLACKWELL\n")
        self.mock("nvcc", "echo sm_130")
        self.assertIn("no architecture in common", self.bash(common, status=1))


if __name__ == "__main__":
    unittest.main()
