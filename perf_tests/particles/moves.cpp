// Moves structs into the order of their cells, beside a plain kernel and beside a copy of them.

#include <teamprim/view/gather.hpp>
#include <teamprim/view/sort.hpp>

#include "particles/cases.hpp"

namespace perf::particles {

template <int Doubles>
struct Moves {
  struct Particle {
    double numbers[Doubles];
  };

  explicit Moves(int count) : order("order", count), from("from", count), to("to", count) {
    teamprim::argsort(Exec(), cells_after(count, 1), order);
    number();
  }

  void number() const {
    const auto all = from;
    Kokkos::parallel_for(
        "perf::number", Range(0, all.extent_int(0)), KOKKOS_LAMBDA(int i) {
          for (int k = 0; k < Doubles; ++k) all(i).numbers[k] = i + 0.0625 * k;
        });
  }

  void by_plain_kernel() const {
    const Moves moves = *this;
    Kokkos::parallel_for(
        "stock::gather", Range(0, order.extent_int(0)),
        KOKKOS_LAMBDA(int i) { moves.to(i) = moves.from(moves.order(i)); });
  }

  // A copy has left the particles in their old order.
  void digest(const Job& job, bool copied) const {
    const Moves moves = *this;
    Kokkos::parallel_for(
        "perf::digest_moves", Range(0, order.extent_int(0)), KOKKOS_LAMBDA(int i) {
          Word digest = 0;
          for (const double x : moves.to(copied ? moves.order(i) : i).numbers)
            digest = mixed(digest, x);
          job.out[i] = digest;
        });
  }

  Items<int> order;
  Items<Particle> from, to;
};

template <int Doubles>
void append_gather(std::vector<Case>& cases, const std::string& size, int items, double of_copy) {
  cases.push_back(
      particle_case("gather_" + std::to_string(8 * Doubles) + "B_" + size, items,
                    {{"teamprim/", "copy/", on_gpu ? of_copy : 0}, {"teamprim/", "Kokkos/"}}));
  using Data = Moves<Doubles>;
  using Workspace = teamprim::Workspace<Exec>;
  const auto side = [&](const std::string& who, const char* how, auto run) {
    add_prepared(cases.back().name, who, how, [=](const Job& job) {
      const Data data(items);
      return Attempt{[=, s = Workspace()] { run(s, data); },
                     [=] { data.digest(job, who == "copy"); }};
    });
  };
  side("copy", "deep_copy",
       [](const Workspace& /*s*/, const Data& d) { Kokkos::deep_copy(Exec(), d.to, d.from); });
  side("Kokkos", "plain", [](const Workspace& /*s*/, const Data& d) { d.by_plain_kernel(); });
  side("teamprim", "workspace",
       [](const Workspace& s, const Data& d) { teamprim::gather(s, d.order, d.from, d.to); });
}

void append_moves(std::vector<Case>& cases) {
  constexpr int most = on_gpu ? 10000000 : 1000000;
  const std::string size = std::to_string(most / 1000) + "K";
  append_gather<12>(cases, size, most, 0.8);
  append_gather<3>(cases, size, most, 0);
  append_gather<3>(cases, "32K", 32000, 0);
}

}  // namespace perf::particles
