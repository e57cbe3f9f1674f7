#include <KokkosSparse_CrsMatrix.hpp>

int main() {
  return KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace>().numRows();
}
