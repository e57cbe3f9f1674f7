// A breadth-first search with no queue of atomics, whose work is balanced whatever the degrees. The
// program fails if a plain loop finds other depths.

#include <cstdio>
#include <queue>
#include <random>
#include <vector>

#include <teamprim/teamprim.hpp>

namespace tp = teamprim;
using Ints = Kokkos::View<int*>;

Ints first(const Ints& view, int count) { return Kokkos::subview(view, std::make_pair(0, count)); }

// The edges of vertex v lead to targets(starts(v) .. starts(v + 1)). Returns each vertex's number
// of edges from `source`, or -1.
Ints depths_from(int source, Ints starts, Ints targets) {
  const int vertices = starts.extent_int(0) - 1;
  const Ints depths("depths", vertices), frontier("frontier", vertices);
  const Ints offsets("offsets", vertices + 1), reached("reached", targets.size());
  Kokkos::deep_copy(depths, -1);
  Kokkos::deep_copy(first(frontier, 1), source);
  const tp::Workspace<> s;
  for (int size = 1, depth = 0; size > 0; ++depth) {
    Kokkos::parallel_for(
        size, KOKKOS_LAMBDA(int i) { depths(frontier(i)) = depth; });
    const auto degree = KOKKOS_LAMBDA(int i) {
      return starts(frontier(i) + 1) - starts(frontier(i));
    };
    const int edges = tp::counts_to_offsets(s, tp::generate(size, degree), offsets);
    tp::for_each_in_segments(
        s, first(offsets, size + 1), KOKKOS_LAMBDA(int at, int i, int edge) {
          reached(at) = targets(starts(frontier(i)) + edge);
        });
    const auto is_new = KOKKOS_LAMBDA(int vertex) { return depths(vertex) < 0; };
    const auto count = tp::copy_if(s, first(reached, edges), reached, is_new);
    const Ints fresh = first(reached, static_cast<int>(count));
    tp::sort(s, fresh, tp::Below{vertices});
    size = static_cast<int>(tp::unique_copy(s, fresh, frontier));
  }
  return depths;
}

std::vector<int> plain_depths(const std::vector<int>& starts, const std::vector<int>& targets) {
  std::vector<int> depths(starts.size() - 1, -1);
  depths[0] = 0;
  for (std::queue<int> queue({0}); !queue.empty(); queue.pop()) {
    const int vertex = queue.front();
    for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge) {
      if (depths[targets[edge]] >= 0) continue;
      depths[targets[edge]] = depths[vertex] + 1;
      queue.push(targets[edge]);
    }
  }
  return depths;
}

using OnHost = Kokkos::View<int*, Kokkos::HostSpace>;

Ints view_of(std::vector<int>& items) {
  const Ints view("graph", items.size());
  Kokkos::deep_copy(view, OnHost(items.data(), items.size()));
  return view;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  // A few hubs among vertices of up to three edges.
  constexpr int vertices = 50000;
  std::mt19937 random(1);
  std::vector<int> starts{0}, targets;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (auto edges = vertex % 10000 == 0 ? 3000 : random() % 4; edges > 0; --edges)
      targets.push_back(static_cast<int>(random() % vertices));
    starts.push_back(static_cast<int>(targets.size()));
  }
  std::vector<int> depths(vertices);
  Kokkos::deep_copy(OnHost(depths.data(), vertices),
                    depths_from(0, view_of(starts), view_of(targets)));
  const bool same = depths == plain_depths(starts, targets);
  std::printf("The depths of %d vertices %s a plain loop\n", vertices,
              same ? "match" : "differ from");
  return same ? 0 : 1;
}
