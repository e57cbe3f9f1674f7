// Calls that find a few items, beside the longer ways that users would take to the same ones.

#include <cstddef>
#include <cstdint>

#include <teamprim/team/reserve.hpp>
#include <teamprim/team/top_k.hpp>
#include <teamprim/view/find.hpp>
#include <teamprim/view/reduce.hpp>
#include <teamprim/view/segmented_sort.hpp>
#include <teamprim/view/segmented_top_k.hpp>

#include "harness/applications.hpp"
#include "harness/space.hpp"

namespace perf::shortcuts {

using Workspace = teamprim::Workspace<Exec>;
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
template <class T>
using Array = Kokkos::View<T, Exec::memory_space>;

void add_case(std::vector<Case>& cases, const char* name, int items, const char* peer,
              double target) {
  Case one{std::string("shortcuts/") + name, {{"teamprim/", peer, target}}};
  one.items = items;
  cases.push_back(one);
}

// The positions of the least keys of each segment.
struct Segments {
  static constexpr int length = 100;
  static constexpr int k = 12;

  explicit Segments(const Job& job)
      : rows(job.items / length),
        keys("keys", rows * std::size_t{length}),
        places("places", keys.size()),
        offsets("offsets", rows + 1),
        table("table", rows, k) {}

  void fill() const {
    const Segments all = *this;
    Kokkos::parallel_for(
        "perf::fill_segments", Range(0, keys.extent_int(0)), KOKKOS_LAMBDA(int i) {
          all.keys(i) = scramble(static_cast<Word>(i));
          all.places(i) = i;
          if (i % length == 0) all.offsets(i / length + 1) = i + length;
        });
  }

  void collect(const Job& job, bool sorted) const {
    const Segments all = *this;
    Kokkos::parallel_for(
        "perf::collect_segments", Range(0, rows * k), KOKKOS_LAMBDA(int i) {
          job.out[i] = sorted ? all.places(i / k * length + i % k) : all.table(i / k, i % k);
        });
  }

  int rows;
  Array<Word*> keys;
  Array<int*> places, offsets;
  Array<int**> table;
};

void append_segments(std::vector<Case>& cases) {
  add_case(cases, "segmented_top_k", on_gpu ? 1 << 26 : 1 << 22, "sort/", on_gpu ? 2 : 0);
  const auto side = [&](const char* who, const char* how, bool sorts) {
    add_prepared(cases.back().name, who, how, [=](const Job& job) {
      const Segments data(job);
      const auto run = [=, s = Workspace()] {
        if (sorts) return teamprim::segmented_sort_by_key(s, data.keys, data.places, data.offsets);
        teamprim::segmented_top_k(s, data.keys, data.offsets, data.table);
      };
      return Attempt{run, [=] { data.collect(job, sorts); }, [=] { data.fill(); }};
    });
  };
  side("sort", "segmented_sort_by_key", true);
  side("teamprim", "workspace", false);
}

// The only odd item, which is the last of the first hundredth.
struct EarlyHit {
  explicit EarlyHit(const Job& job) : items("items", job.items), found("found") {
    Kokkos::deep_copy(Kokkos::subview(items, job.items / 100 - 1), Word{1});
  }

  void by_full_pass(const Workspace& s) const {
    const auto all = items;
    const int count = all.extent_int(0);
    const auto place = KOKKOS_LAMBDA(int i) { return IsOdd{}(all(i)) ? i : count; };
    teamprim::reduce(s, teamprim::generate(count, place), teamprim::Min{}, teamprim::into(found));
  }

  void collect(const Job& job) const {
    const auto place = found;
    Kokkos::parallel_for(
        "perf::collect_hit", Range(0, 1), KOKKOS_LAMBDA(int i) { job.out[i] = place(); });
  }

  Array<Word*> items;
  Array<int> found;
};

void append_early_hit(std::vector<Case>& cases) {
  add_case(cases, "find_if", on_gpu ? 1 << 28 : 1 << 22, "full_pass/", on_gpu ? 10 : 0);
  const auto side = [&](const char* who, const char* how, bool stops) {
    add_prepared(cases.back().name, who, how, [=](const Job& job) {
      const EarlyHit data(job);
      const auto run = [=, s = Workspace()] {
        if (!stops) return data.by_full_pass(s);
        teamprim::find_if(s, data.items, IsOdd{}, teamprim::into(data.found));
      };
      return Attempt{run, [=] { data.collect(job); }};
    });
  };
  side("full_pass", "reduce", false);
  side("teamprim", "workspace", true);
}

// For each query, the nearest points and their squared distances, which are never stored.
struct Nearest {
  static constexpr int count = 10000;
  static constexpr int k = 16;
  struct Point {
    int x, y, z;
  };

  explicit Nearest(const Job& job)
      : points("points", count),
        neighbors("neighbors", job.items / count),
        distances("distances", job.items / count) {}

  KOKKOS_FUNCTION static Point point(int seed) {
    const auto bits = static_cast<int>(scramble(static_cast<Word>(seed)) >> 2);
    return {bits % 1024, bits / 1024 % 1024, bits / 1024 / 1024};
  }
  KOKKOS_FUNCTION int distance(const Point& a, int p) const {
    const Point b = points(p);
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
  }

  void fill() const {
    const auto all = points;
    Kokkos::parallel_for(
        "perf::fill_points", Range(0, count), KOKKOS_LAMBDA(int p) { all(p) = point(p); });
  }

  void by_insertion() const {
    const Nearest all = *this;
    Kokkos::parallel_for(
        "stock::nearest", Range(0, neighbors.extent_int(0)), KOKKOS_LAMBDA(int q) {
          const Point query = point(count + q);
          int best[k] = {};
          int where[k] = {};
          for (int& far : best) far = INT32_MAX;
          for (int p = 0, bound = INT32_MAX; p < count; ++p) {
            const int distance = all.distance(query, p);
            if (distance >= bound) continue;
            int at = k - 1;
            for (; at > 0 && distance < best[at - 1]; --at) {
              best[at] = best[at - 1];
              where[at] = where[at - 1];
            }
            best[at] = distance;
            where[at] = p;
            bound = best[k - 1];
          }
          for (int j = 0; j < k; ++j) {
            all.distances(q, j) = best[j];
            all.neighbors(q, j) = where[j];
          }
        });
  }

  void by_top_k(int team_size) const {
    using Policy = Kokkos::TeamPolicy<Exec>;
    const Nearest all = *this;
    Policy policy(neighbors.extent_int(0), team_size);
    const auto plan = teamprim::reserve<teamprim::TopK<int, k>>(policy);
    Kokkos::parallel_for(
        "perf::nearest", policy, KOKKOS_LAMBDA(const Policy::member_type& member) {
          const int q = member.league_rank();
          const Point query = point(count + q);
          const auto to_point = [&](int p) { return all.distance(query, p); };
          teamprim::top_k_copy(plan.team(member), teamprim::generate(count, to_point),
                               Kokkos::subview(all.distances, q, Kokkos::ALL),
                               Kokkos::subview(all.neighbors, q, Kokkos::ALL));
        });
  }

  void collect(const Job& job) const {
    const Nearest all = *this;
    Kokkos::parallel_for(
        "perf::collect_nearest", Range(0, neighbors.extent_int(0) * k), KOKKOS_LAMBDA(int i) {
          job.out[i] = scramble(all.distances(i / k, i % k)) + all.neighbors(i / k, i % k);
        });
  }

  Array<Point*> points;
  Array<int*[k]> neighbors, distances;
};

void append_nearest(std::vector<Case>& cases) {
  add_case(cases, "nearest_top_k", on_gpu ? 1 << 28 : 1 << 22, "Kokkos/", 1);
  const auto side = [&](const char* who, const std::string& how, auto run) {
    add_prepared(cases.back().name, who, how, [=](const Job& job) {
      const Nearest data(job);
      data.fill();
      return Attempt{[=] { run(data); }, [=] { data.collect(job); }};
    });
  };
  side("Kokkos", "insertion", [](const Nearest& data) { data.by_insertion(); });
  for (const int size : on_gpu ? std::vector{32, 64, 128} : std::vector{1})
    side("teamprim", std::to_string(size), [=](const Nearest& data) { data.by_top_k(size); });
}

}  // namespace perf::shortcuts

void perf::append_shortcut_cases(std::vector<Case>& cases) {
  shortcuts::append_segments(cases);
  shortcuts::append_early_hit(cases);
  shortcuts::append_nearest(cases);
}
