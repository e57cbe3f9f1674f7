// Exact sums beside plain ones, and repeatable additions by index beside atomics.

#include <numeric>

#include <Kokkos_ScatterView.hpp>
#include <teamprim/view/histogram.hpp>
#include <teamprim/view/reduce.hpp>
#include <teamprim/view/scatter_add.hpp>

#include "harness/applications.hpp"
#include "harness/space.hpp"
#include "sums/data.hpp"

namespace perf::sums {

using Workspace = teamprim::Workspace<Exec>;
using Additions = Scattered<Exec>;

template <class T>
void sum_plainly(const Spread<Exec, T>& data) {
  const auto items = data.items;
  if constexpr (on_gpu) {
    teamprim::reduce(Exec(), items, teamprim::into(data.result));
  } else {
    // Columns vectorise. They are doubles, since a float would stall.
    constexpr std::size_t columns = 16;
    double sums[columns] = {};
    const std::size_t whole = items.size() / columns * columns;
    for (std::size_t i = 0; i < whole; i += columns) {
      for (std::size_t c = 0; c < columns; ++c) sums[c] += items(i + c);
    }
    for (std::size_t i = whole; i < items.size(); ++i) sums[0] += items(i);
    data.result() = static_cast<T>(std::accumulate(sums, sums + columns, 0.0));
  }
}

template <class T>
void append_spread(std::vector<Case>& cases, const SpreadCase& kind) {
  Case one{kind.name,
           {{"teamprim/exact", on_gpu ? vendor_peer : "plain/", on_gpu ? kind.target : 0}}};
  one.items = on_gpu ? 1 << 26 : 1 << 22;
  cases.push_back(one);
  const auto side = [&](const char* who, const char* how, auto run) {
    add_prepared(kind.name, who, how, [=](const Job& job) {
      const Spread<Exec, T> data(job.items, kind.binades);
      return Attempt{[=, s = Workspace()] { run(s, data); }, [=] { data.digest(job); }};
    });
  };
  side("plain", "sum", [](const Workspace& /*s*/, const auto& data) { sum_plainly(data); });
  side("teamprim", "exact", [](const Workspace& s, const auto& data) {
    teamprim::reduce(s, data.items, teamprim::ExactSum{}, teamprim::into(data.result));
  });
}

void add_by_atomics(const Additions& data) {
  Kokkos::parallel_for(
      "stock::atomics", Count<Exec>(0, data.values.extent_int(0)),
      KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&data.out(data.indices(i)), data.values(i)); });
}

using Scatter = Kokkos::Experimental::ScatterView<double*, Exec::array_layout, Exec>;

void add_by_scatter_view(const Additions& data, Scatter scatter) {
  scatter.reset_except(data.out);
  Kokkos::parallel_for(
      "stock::scatter_view", Count<Exec>(0, data.values.extent_int(0)), KOKKOS_LAMBDA(int i) {
        auto access = scatter.access();
        access(data.indices(i)) += data.values(i);
      });
  auto out = data.out;
  Kokkos::Experimental::contribute(out, scatter);
}

// prepare(data) gives what is timed.
template <class Prepare>
void add_side(const Case& one, int entries, int reach, const char* who, const char* how,
              const Prepare& prepare) {
  add_prepared(one.name, who, how, [=](const Job& job) {
    const Additions data(job.items, entries, reach);
    return Attempt{prepare(data), [=] { data.digest(job); }, [=] { data.clear(); }};
  });
}

void append_scatter_add(std::vector<Case>& cases, const ScatterCase& kind) {
  Case one{kind.name, {}};
  one.items = on_gpu ? 1 << 26 : 1 << 22;
  if (on_gpu) one.comparisons.push_back({"teamprim/Sum", vendor_peer, 1});
  const int entries = one.items / items_per_entry;
  add_side(one, entries, kind.reach, "Kokkos", "atomics",
           [](const Additions& data) { return [=] { add_by_atomics(data); }; });
  add_side(one, entries, kind.reach, "Kokkos", "ScatterView", [](const Additions& data) {
    return [=, scatter = Scatter(data.out)] { add_by_scatter_view(data, scatter); };
  });
  const auto ours = [&](const char* how, auto op) {
    for (const char* peer : {"Kokkos/atomics", "Kokkos/ScatterView"})
      one.comparisons.push_back({std::string("teamprim/") + how, peer});
    add_side(one, entries, kind.reach, "teamprim", how, [op](const Additions& data) {
      return [=, s = Workspace()] {
        teamprim::scatter_add(s, data.indices, data.values, data.out, op);
      };
    });
  };
  ours("Sum", teamprim::Sum{});
  ours("InOrder", teamprim::InOrder<teamprim::Sum>());
  ours("ExactSum", teamprim::ExactSum{});
  cases.push_back(one);
}

void append_histogram(std::vector<Case>& cases, int bins, const char* order, int reach) {
  Case one{"sums/histogram_" + std::to_string(bins) + order,
           {{"teamprim/repeatable", "atomics/"}, {"teamprim/ExactSum", "atomics/"}}};
  one.items = on_gpu ? 1 << 26 : 1 << 22;
  cases.push_back(one);
  const auto side = [&](const char* who, const char* how, auto... option) {
    add_side(one, bins, reach, who, how, [=](const Additions& data) {
      return [=, s = Workspace()] {
        teamprim::histogram(s, data.indices, data.out, teamprim::EvenBins(0, bins), data.values,
                            option...);
      };
    });
  };
  side("atomics", "AnyOrder", teamprim::AnyOrder{});
  side("teamprim", "repeatable");
  side("teamprim", "ExactSum", teamprim::ExactSum{});
}

}  // namespace perf::sums

void perf::append_sum_cases(std::vector<Case>& cases) {
  using namespace sums;
  for (const SpreadCase& kind : spread_cases)
    kind.bytes == 8 ? append_spread<double>(cases, kind) : append_spread<float>(cases, kind);
  for (const ScatterCase& kind : scatter_cases) append_scatter_add(cases, kind);
  for (const int bins : {256, 1 << 16}) {
    append_histogram(cases, bins, "_sorted", 0);
    append_histogram(cases, bins, "_nearly_sorted", 8);
    append_histogram(cases, bins, "_random", 1 << 30);
  }
}
