"""The Spack recipe. See docs/installing.md."""

import shutil
from pathlib import Path
from typing import List

from spack.package import conflicts, depends_on, run_after, variant, version, which, working_dir

try:
    from spack_repo.builtin.build_systems.cmake import CMakePackage
    from spack_repo.builtin.build_systems.cuda import CudaPackage
    from spack_repo.builtin.build_systems.rocm import ROCmPackage
except ImportError:  # before Spack 1.0
    from spack.package import CMakePackage, CudaPackage, ROCmPackage

OUTSIDE_PROJECT = "unit_tests/package/outside"


class Teamprim(CMakePackage, CudaPackage, ROCmPackage):
    """Parallel primitives for Kokkos teams: load, store, reduce, scan, sort, select and histogram,
    on CUDA, HIP, SYCL, OpenMP, Threads and Serial."""

    # The checkout that holds this recipe. A site sets another in packages.yaml, under package_attributes.
    git = "file://" + str(Path(__file__).resolve().parents[3])

    test_requires_compiler = True

    version("main", branch="main")
    version("0.2.0", commit="cfa6aaf39ad0161e9e1a1d1d9b7e75f48867969b")
    version("0.1.0", commit="5a6a1ff2ce01955841380e5bc3d36292ed90c6be")

    variant("sycl", default=False, description="Use a Kokkos with SYCL")
    variant("threads", default=False, description="Use a Kokkos with Threads")
    variant("openmp", default=True, description="Use a Kokkos with OpenMP")
    variant("kernels", default=False, description="Provide teamprim::sparse, on Kokkos Kernels")
    variant("examples", default=False, description="Build and install the example programs")

    depends_on("cxx", type="build")
    depends_on("cmake@3.21:", type=("build", "test"))
    depends_on("iconv", when="+examples")

    # Users compile against these, so a module of teamprim has to load them.
    depends_on("kokkos@3.4:", type=("build", "link", "run"))
    depends_on("kokkos-kernels@3.4:", when="+kernels", type=("build", "link", "run"))
    depends_on("cuda", when="+cuda", type=("build", "link", "run"))
    depends_on("hip", when="+rocm", type=("build", "link", "run"))
    for host in ("openmp", "threads"):
        depends_on(f"kokkos+{host}", when=f"+{host}")
    for gpu in ("cuda", "rocm", "sycl"):
        depends_on(f"kokkos+{gpu}", when=f"+{gpu}")
        depends_on(f"kokkos~{gpu}", when=f"~{gpu}")
    depends_on("kokkos@4:", when="+rocm")
    depends_on("kokkos@4.5:", when="+sycl")
    depends_on("kokkos+cuda_lambda", when="+cuda ^kokkos@:4")
    depends_on("kokkos+wrapper", when="+cuda%gcc")
    for arch in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
        depends_on(f"kokkos-kernels+cuda cuda_arch={arch}", when=f"+kernels+cuda cuda_arch={arch}")
    for arch in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={arch}", when=f"+rocm amdgpu_target={arch}")

    for later in ("rocm", "sycl", "threads"):
        conflicts(f"+{later}", when="@0.1", msg="teamprim 0.1 runs on CUDA, OpenMP and Serial")
    conflicts("cuda_arch=none", when="+cuda", msg="+cuda needs an architecture, such as cuda_arch=90")
    conflicts("+openmp", when="+threads", msg="Kokkos takes only one of OpenMP and Threads")
    for first, second in (("cuda", "rocm"), ("cuda", "sycl"), ("rocm", "sycl")):
        conflicts(f"+{first}", when=f"+{second}", msg="Kokkos takes only one GPU back end")

    def compiler_args(self) -> List[str]:
        """Code that includes a HIP Kokkos has to go through hipcc, and a CUDA one through its compiler wrapper."""
        if self.spec.satisfies("+rocm"):
            return [self.define("CMAKE_CXX_COMPILER", self.spec["hip"].hipcc)]
        if not self.spec.satisfies("^kokkos+wrapper"):
            return []
        # An external Kokkos has no dependencies in Spack, but every Kokkos installs the wrapper too.
        owner = "kokkos" if self.spec["kokkos"].external else "kokkos-nvcc-wrapper"
        return [self.define("CMAKE_CXX_COMPILER", self.spec[owner].prefix.bin.nvcc_wrapper)]

    def dependency_args(self) -> List[str]:
        args = [self.define("Kokkos_ROOT", self.spec["kokkos"].prefix)]
        if self.spec.satisfies("+kernels"):
            return [*args, self.define("KokkosKernels_ROOT", self.spec["kokkos-kernels"].prefix)]
        return [*args, self.define("CMAKE_DISABLE_FIND_PACKAGE_KokkosKernels", True)]

    def cmake_args(self) -> List[str]:
        examples = self.define_from_variant("teamprim_ENABLE_EXAMPLES", "examples")
        return [examples, *self.compiler_args(), *self.dependency_args()]

    @run_after("install")
    def keep_outside_project(self) -> None:
        shutil.copytree(Path(self.stage.source_path) / OUTSIDE_PROJECT, self.prefix.share.teamprim.outside)

    def test_outside_project(self) -> None:
        """build and run a team kernel against the installed package"""
        cmake = which(self.spec["cmake"].prefix.bin.cmake, required=True)
        args = [self.define("teamprim_ROOT", self.prefix), *self.compiler_args(), *self.dependency_args()]
        if self.spec.satisfies("+kernels"):
            args.append(self.define("components", "sparse"))
        with working_dir("outside", create=True):
            cmake(self.prefix.share.teamprim.outside, *args)
            cmake("--build", ".")
            output = which("./outside", required=True)(output=str)
        if "Sorted rows: 0 2 4 1 3 5" not in output:
            raise RuntimeError(f"the outside project printed: {output}")
