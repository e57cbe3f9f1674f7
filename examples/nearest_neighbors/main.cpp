// The k nearest of all points to each query. A team computes a query's distances as it needs them,
// and top_k_copy keeps the least. The program fails if a plain sort finds others.

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

#include <teamprim/teamprim.hpp>

namespace tp = teamprim;
using Points = Kokkos::View<int* [3]>;
constexpr int k = 16;

template <class View>
KOKKOS_FUNCTION int squared_distance(const View& a, int i, const View& b, int j) {
  int sum = 0;
  for (int axis = 0; axis < 3; ++axis) sum += (a(i, axis) - b(j, axis)) * (a(i, axis) - b(j, axis));
  return sum;
}

// [nearest]
// Row q gets the k points nearest to query q, nearest first, and their squared distances.
void find_nearest(Points points, Points queries, Kokkos::View<int* [k]> neighbors,
                  Kokkos::View<int* [k]> distances) {
  Kokkos::TeamPolicy<> policy(queries.extent_int(0), Kokkos::AUTO);
  const auto plan = tp::reserve<tp::TopK<int, k>>(policy);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type& member) {
        const int q = member.league_rank();
        const auto to_point = [&](int p) { return squared_distance(queries, q, points, p); };
        tp::top_k_copy(plan.team(member), tp::generate(points.extent_int(0), to_point),
                       Kokkos::subview(distances, q, Kokkos::ALL),
                       Kokkos::subview(neighbors, q, Kokkos::ALL));
      });
}
// [nearest]

template <class View>
auto on_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
}

// On a coarse grid, so that many distances tie.
Points random_points(int count, std::mt19937& random) {
  const Points points("points", count);
  const auto drawn = Kokkos::create_mirror_view(points);
  std::generate_n(drawn.data(), drawn.span(), [&] { return static_cast<int>(random() % 40); });
  Kokkos::deep_copy(points, drawn);
  return points;
}

int wrong_rows(int point_count, int query_count) {
  std::mt19937 random(1);
  const Points points = random_points(point_count, random);
  const Points queries = random_points(query_count, random);
  const Kokkos::View<int* [k]> neighbors("neighbors", query_count);
  const Kokkos::View<int* [k]> distances("distances", query_count);
  find_nearest(points, queries, neighbors, distances);

  const auto all = on_host(points), asked = on_host(queries);
  const auto found = on_host(neighbors), apart = on_host(distances);
  int wrong = 0;
  for (int q = 0; q < query_count; ++q) {
    const auto distance = [&](int p) { return squared_distance(asked, q, all, p); };
    std::vector<int> order(point_count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return distance(a) < distance(b); });
    bool right = true;
    for (int i = 0; i < k; ++i)
      right = right && found(q, i) == order[i] && apart(q, i) == distance(order[i]);
    wrong += right ? 0 : 1;
  }
  return wrong;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  constexpr int queries = 20;
  const int wrong = wrong_rows(3000, queries);
  std::printf("%d of %d queries differ from a plain sort\n", wrong, queries);
  return wrong == 0 ? 0 : 1;
}
