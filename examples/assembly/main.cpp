// Assembles the stiffness matrix of the Laplacian on the unit square from bilinear elements, and
// hands it to KokkosSparse::spmv. The triplets are computed where they are needed, and never
// stored.

#include <teamprim/sparse.hpp>

// In Kokkos Kernels 3.4, this one relies on the headers before it.
#include <KokkosSparse_spmv.hpp>
#include <cmath>
#include <cstdio>

namespace assembly {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Matrix = KokkosSparse::CrsMatrix<double, int, Exec::device_type, void, int>;
using Vector = Kokkos::View<double*, Exec::device_type>;

constexpr int side = 200;  // elements along each axis
constexpr int nodes = (side + 1) * (side + 1);

// The corners of an element are numbered 0 and 1 along its lower edge, and 2 and 3 along its upper
// one.
KOKKOS_INLINE_FUNCTION int node_of(int element, int corner) {
  return (element / side + corner / 2) * (side + 1) + element % side + corner % 2;
}

// The same for squares of any size.
KOKKOS_INLINE_FUNCTION double stiffness(int a, int b) {
  return a == b ? 2.0 / 3 : a + b == 3 ? -1.0 / 3 : -1.0 / 6;
}

// [assemble]
// Triplet t joins the corners t / 4 % 4 and t % 4 of element t / 16.
Matrix assemble(const Exec& exec) {
  const int triplets = 16 * side * side;
  const auto row = KOKKOS_LAMBDA(int t) { return node_of(t / 16, t / 4 % 4); };
  const auto col = KOKKOS_LAMBDA(int t) { return node_of(t / 16, t % 4); };
  const auto value = KOKKOS_LAMBDA(int t) { return stiffness(t / 4 % 4, t % 4); };
  return tp::sparse::from_coo<Matrix>(exec, nodes, nodes, tp::generate(triplets, row),
                                      tp::generate(triplets, col), tp::generate(triplets, value));
}
// [assemble]

// The integral of |grad u|^2, which is u . (A u), for u = x y.
double energy_of_saddle(const Exec& exec, const Matrix& a) {
  const Vector u("u", nodes);
  const Vector au("A u", nodes);
  Kokkos::parallel_for(
      "saddle", Kokkos::RangePolicy<Exec>(exec, 0, nodes), KOKKOS_LAMBDA(int node) {
        const int y = node / (side + 1);
        u(node) = static_cast<double>(node % (side + 1) * y) / (side * side);
      });
  KokkosSparse::spmv("N", 1.0, a, u, 0.0, au);
  const auto product = KOKKOS_LAMBDA(int node) { return u(node) * au(node); };
  return tp::reduce(exec, tp::generate(nodes, product));
}

}  // namespace assembly

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const assembly::Exec exec;
  const assembly::Matrix a = assembly::assemble(exec);
  const double energy = assembly::energy_of_saddle(exec, a);
  std::printf("%d rows, %d entries\nThe energy of u = x y is %.12f; exactly it is 2/3\n",
              a.numRows(), static_cast<int>(a.nnz()), energy);
  return std::abs(energy - 2.0 / 3) < 1e-9 ? 0 : 1;
}
