#include "simulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>

#include "backends.hpp"
#include "checks.hpp"
#include "exact_system.hpp"
#include "input/line_reader.hpp"
#include "input/words.hpp"
#include "ranks/first_rank.hpp"
#include "replicate.hpp"

namespace md {
namespace {

Thermo thermo_of(std::int64_t step, const Sums& total, std::int64_t atoms, double volume) {
  const auto count = static_cast<double>(atoms);
  // The motion of the centre of mass takes three degrees of freedom. A lone atom has none left, and
  // so no heat.
  const double freedom = 3.0 * count - 3.0;
  const double kinetic = atoms > 1 ? total.kinetic : 0.0;
  return {step, atoms > 1 ? 2.0 * kinetic / freedom : 0.0, total.pairs.potential / count,
          (total.pairs.potential + kinetic) / count,
          (2.0 * kinetic + total.pairs.virial) / (3.0 * volume)};
}

std::int64_t greatest_over(const Ranks& ranks, std::int64_t own) {
  const std::vector<std::int64_t> all = ranks.gather(own);
  return *std::max_element(all.begin(), all.end());
}

[[noreturn]] void blow_up(std::int64_t step, const std::string& cause) {
  throw BlowUp("the run has blown up by step " + std::to_string(step) + ": " + cause +
               "; atoms of the data file may be too close, too fast or too light");
}

template <class Exec>
class Run {
 public:
  Run(System<Exec>& system, const Configuration& configuration, const Options& options)
      : ranks_(system.ranks), configuration_(configuration), options_(options), system_(system) {
    result_.backend = Exec::name();
    result_.atoms = replicated_count(configuration, options.replicate);
    result_.volume = system_.domain.box().volume();
  }

  Result run(const std::function<void(const Result&)>& report) && {
    // A rank starts with an equal share of the atoms, wherever they are.
    const auto edge = [&](int rank) { return result_.atoms * rank / ranks_.size(); };
    system_.add(replicated_atoms(configuration_, options_.replicate, edge(ranks_.rank()),
                                 edge(ranks_.rank() + 1)));
    book("set-up");

    for (std::int64_t step = 0; step <= options_.steps; ++step) {
      advance_to(step);
      if (step == 0 || step == options_.steps ||
          (options_.thermo > 0 && step % options_.thermo == 0)) {
        measure(step);
        report(result_);
      }
    }
    if (!options_.rdf.empty()) count_distances();
    if (!options_.write.empty()) collect_state();
    return std::move(result_);
  }

 private:
  void advance_to(std::int64_t step) {
    const bool due = step == 0 || begin_step(step);
    book("integration");
    if (due) {
      rebuild(step);
      if (step > 0) ++result_.rebuilds;
      result_.pairs =
          ranks_.sum(static_cast<std::int64_t>(system_.neighbors.entries.items().extent(0))) / 2;
    } else {
      system_.move_ghosts();
      book("ghosts");
    }
    system_.compute_forces(options_.cutoff);
    book("forces");
    if (step > 0) system_.end_step(time_step);
    book("integration");
  }

  // Returns whether the lists are due for a rebuild. A pair that they lack was a skin beyond the
  // cutoff, so it cannot be in range before one of its atoms has moved half the skin.
  bool begin_step(std::int64_t step) {
    if (options_.rebuild_every) {
      system_.begin_step(time_step);
      return step % *options_.rebuild_every == 0;
    }
    return ranks_.sum(system_.begin_step_and_count_far(time_step, skin / 2)) > 0;
  }

  void rebuild(std::int64_t step) {
    // The cells and the owners below take finite positions near the box.
    require_none_lost(step);
    last_rebuild_ = step;
    system_.migrate();
    result_.owned = ranks_.gather(system_.atoms.owned());
    book("migration");
    system_.bin_owned();
    book("binning");
    system_.reorder_owned();
    book("reordering");
    system_.renew_ghosts();
    book("ghosts");
    system_.find_neighbors();
    if (!options_.rebuild_every) system_.mark_positions();
    system_.settle();
    book("neighbour lists");
  }

  void measure(std::int64_t step) {
    if (step != last_rebuild_) require_none_lost(step);
    system_.compute_energies(options_.cutoff);
    result_.thermo = thermo_of(step, system_.sums(), result_.atoms, result_.volume);
    book("energy and pressure");
    if (std::isfinite(result_.thermo.pressure)) return;
    if (step > 0) blow_up(step, "the energy is not finite");
    const std::int64_t id = greatest_over(ranks_, system_.overlapping_atom());
    if (id != no_atom) report_overlap(configuration_, original_of(configuration_, id));
    throw InputError(configuration_.file,
                     "the energy is infinite; the velocities or masses are too large");
  }

  void require_none_lost(std::int64_t step) const {
    const std::int64_t id = greatest_over(ranks_, system_.lost_atom());
    if (id == no_atom) return;
    blow_up(step, "atom " + std::to_string(id) +
                      " is lost (its position is not finite, or a box length outside)");
  }

  // On a fixed schedule, old lists may miss a pair that has come close since.
  void count_distances() {
    if (options_.rebuild_every && last_rebuild_ != options_.steps) rebuild(options_.steps);
    std::array<std::int64_t, distance_bins> own{};
    std::copy_n(system_.distances(options_.cutoff, distance_bins).begin(), distance_bins,
                own.begin());
    result_.distances.assign(distance_bins, 0);
    for (const auto& part : ranks_.gather(own))
      std::transform(part.begin(), part.end(), result_.distances.begin(), result_.distances.begin(),
                     std::plus<>());
    book("pair distribution");
  }

  void collect_state() {
    system_.migrate();
    const std::vector<Atom> own = system_.download();
    Route route(ranks_.size());
    std::fill(route.send.begin() + 1, route.send.end(), static_cast<int>(own.size()));
    ranks_.complete(route);
    std::vector<Atom> all(static_cast<std::size_t>(route.receive.back()));
    ranks_.exchange(route, own.data(), all.data(), sizeof(Atom));
    result_.state = configuration_of(configuration_, system_.domain.box(), all);
    book("collecting the atoms");
  }

  // Adds the time since the last call to a phase.
  void book(const char* phase) {
    system_.exec().fence();
    auto timing = std::find_if(result_.timings.begin(), result_.timings.end(),
                               [&](const Timing& known) { return known.phase == phase; });
    if (timing == result_.timings.end()) timing = result_.timings.insert(timing, {phase, 0.0});
    timing->seconds += timer_.seconds();
    timer_.reset();
  }

  const Ranks& ranks_;
  const Configuration& configuration_;
  const Options& options_;
  Kokkos::Timer timer_;
  System<Exec>& system_;
  Result result_;
  std::int64_t last_rebuild_ = 0;
};

}  // namespace

std::vector<std::string> backend_names() {
  std::vector<std::string> names;
  for_each_backend([&](auto backend) {
    names.push_back(lower_case(decltype(backend)::execution_space::name()));
  });
  return names;
}

Result simulate(const Ranks& ranks, const Configuration& configuration, const Options& options,
                const std::function<void(const Result&)>& report) {
  on_first_rank(ranks, [&] {
    check_cutoff(configuration, options);
    if (!options.write.empty()) check_labels(configuration);
  });
  check_size(configuration, options);
  Result result;
  for_each_backend([&](auto backend) {
    using Exec = typename decltype(backend)::execution_space;
    if (lower_case(Exec::name()) != options.backend) return;
    // The ranks of a machine share its memory, but each may have a GPU of its own.
    const int sharing =
        std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace> ? ranks.local_size() : 1;
    on_first_rank(ranks, [&] {
      require_memory(typename Exec::memory_space{},
                     estimate_bytes(configuration, options) * sharing / ranks.size(),
                     "the atoms and their neighbour lists");
    });
    const Domain domain(replicated_box(configuration, options.replicate), options.cutoff + skin,
                        ranks.size(), ranks.rank());
    const auto system = options.exact ? std::make_unique<ExactSystem<Exec>>(ranks, domain)
                                      : std::make_unique<System<Exec>>(ranks, domain);
    result = Run<Exec>(*system, configuration, options).run(report);
  });
  if (result.backend.empty())
    throw UsageError("this build has no back end " + quote(options.backend));
  return result;
}

}  // namespace md
