// Fills a sparse matrix with the squared distances between points that lie within a cutoff, twice:
// in stock Kokkos and with teamprim. Each thread takes a row, and its vector lanes share the
// candidates. Fails if the results differ.

#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <teamprim/teamprim.hpp>

namespace tp = teamprim;

using Policy = Kokkos::TeamPolicy<>;
using Member = Policy::member_type;
using Points = Kokkos::View<double* [3]>;

constexpr int rows = 2000;
constexpr int row_capacity = 128;
constexpr int rows_per_team = 8;
constexpr int vector_length = 16;
constexpr double cutoff = 0.2;

// A row's count is its full length, even if the row holds only the first row_capacity entries.
struct Matrix {
  Kokkos::View<int*> counts{"counts", rows};
  Kokkos::View<int**, Kokkos::LayoutRight> columns{"columns", rows, row_capacity};
  Kokkos::View<double**, Kokkos::LayoutRight> values{"values", rows, row_capacity};
};

struct Entry {
  int column;
  double value;
};

KOKKOS_INLINE_FUNCTION Entry entry_of(const Points& x, int row, int column) {
  double sum = 0;
  for (int d = 0; d < 3; ++d) sum += (x(row, d) - x(column, d)) * (x(row, d) - x(column, d));
  return {column, sum};
}

KOKKOS_INLINE_FUNCTION bool is_near(const Entry& entry) { return entry.value < cutoff * cutoff; }

// A scan gives each entry its place. Its body may run twice, and the count takes a pass of its own.
Matrix filter_with_kokkos(const Points& x) {
  const Matrix a;
  const Policy policy(rows / rows_per_team, Kokkos::AUTO, vector_length);
  Kokkos::parallel_for(
      "row_filter::kokkos", policy, KOKKOS_LAMBDA(const Member& member) {
        const int first = member.league_rank() * rows_per_team;
        Kokkos::parallel_for(
            Kokkos::TeamThreadRange(member, first, first + rows_per_team), [&](int row) {
              Kokkos::parallel_scan(Kokkos::ThreadVectorRange(member, rows),
                                    [&](int column, int& place, bool is_final) {
                                      const Entry entry = entry_of(x, row, column);
                                      if (!is_near(entry)) return;
                                      if (is_final && place < row_capacity) {
                                        a.columns(row, place) = entry.column;
                                        a.values(row, place) = entry.value;
                                      }
                                      ++place;
                                    });
              int count = 0;
              Kokkos::parallel_reduce(
                  Kokkos::ThreadVectorRange(member, rows),
                  [&](int column, int& sum) { sum += is_near(entry_of(x, row, column)) ? 1 : 0; },
                  count);
              Kokkos::single(Kokkos::PerThread(member), [&] { a.counts(row) = count; });
            });
      });
  return a;
}

// One call filters the row: the entries are computed on the way in and split into two arrays on the
// way out.
Matrix filter_with_teamprim(const Points& x) {
  const Matrix a;
  Policy policy(rows / rows_per_team, Kokkos::AUTO, vector_length);
  const auto plan = tp::reserve_lanes<tp::Select<Entry>>(policy);
  Kokkos::parallel_for(
      "row_filter::teamprim", policy, KOKKOS_LAMBDA(const Member& member) {
        const auto lanes = plan.lanes(member);
        const int first = member.league_rank() * rows_per_team;
        Kokkos::parallel_for(
            Kokkos::TeamThreadRange(member, first, first + rows_per_team), [&](int row) {
              const auto entries =
                  tp::generate(rows, [&](int column) { return entry_of(x, row, column); });
              const auto matrix_row = tp::sink(row_capacity, [&](int place, const Entry& entry) {
                a.columns(row, place) = entry.column;
                a.values(row, place) = entry.value;
              });
              const int count = tp::copy_if(lanes, entries, matrix_row,
                                            [](const Entry& entry) { return is_near(entry); });
              Kokkos::single(Kokkos::PerThread(member), [&] { a.counts(row) = count; });
            });
      });
  return a;
}

// Spread evenly over the unit cube. With ten bits a coordinate, the distances are exact however
// they are compiled.
Points make_points() {
  const Points x("points", rows);
  const auto host = Kokkos::create_mirror_view(x);
  const double steps[3] = {std::sqrt(2.0), std::sqrt(3.0), std::sqrt(5.0)};
  for (int i = 0; i < rows; ++i) {
    for (int d = 0; d < 3; ++d) host(i, d) = std::floor(std::fmod(i * steps[d], 1.0) * 1024) / 1024;
  }
  Kokkos::deep_copy(x, host);
  return x;
}

bool report(const Matrix& a, const Matrix& b) {
  int entries = 0;
  int differences = 0;
  Kokkos::parallel_reduce(
      "row_filter::count", rows, KOKKOS_LAMBDA(int row, int& sum) { sum += b.counts(row); },
      entries);
  Kokkos::parallel_reduce(
      "row_filter::compare", rows,
      KOKKOS_LAMBDA(int row, int& sum) {
        bool same = a.counts(row) == b.counts(row);
        for (int k = 0; k < row_capacity; ++k) {
          same = same && a.columns(row, k) == b.columns(row, k) &&
                 a.values(row, k) == b.values(row, k);
        }
        sum += same ? 0 : 1;
      },
      differences);
  std::printf("%s: %d rows, %d entries, %d rows differ\n", Kokkos::DefaultExecutionSpace::name(),
              rows, entries, differences);
  return entries > rows && differences == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Points x = make_points();
  return report(filter_with_kokkos(x), filter_with_teamprim(x)) ? EXIT_SUCCESS : EXIT_FAILURE;
}
