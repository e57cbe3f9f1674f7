// The entry point of every test program.

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <string>

int main(int argc, char** argv) {
  // A forked child has no OpenMP threads and no CUDA context, so death tests start the program
  // anew.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  testing::InitGoogleTest(&argc, argv);

  // The tests want teams of four host threads however few cores there are, which Kokkos would warn
  // about. Threads takes OpenMP's number too.
  const char* const threads = std::getenv("OMP_NUM_THREADS");
  setenv("KOKKOS_NUM_THREADS", std::to_string(threads != nullptr ? std::stoi(threads) : 4).c_str(),
         /*replace=*/0);
  setenv("KOKKOS_DISABLE_WARNINGS", "true", /*replace=*/0);

  const Kokkos::ScopeGuard kokkos(argc, argv);
  return RUN_ALL_TESTS();
}
