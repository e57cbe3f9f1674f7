#include <mpi.h>

#include <cstdio>

int main(int argc, char** argv) {
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Finalize();
  if (ranks == 2) return 0;
  std::printf(
      "This program sees %d of 2 ranks, so mpiexec belongs to another MPI than the compiler.\n",
      ranks);
  return 1;
}
