#include "simulation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "md/systems.hpp"
#include "support/tools.hpp"

namespace {

using md_test::error_of;
using md_test::shipped;
using md_test::simulate;
using md_test::small;

// The lattice of LAMMPS's Lennard-Jones benchmark, at rest.
md::Configuration fcc_cell() {
  const double side = std::cbrt(4.0 / 0.8442);
  const double half = side / 2;
  md::Configuration cell;
  cell.masses = {1.0};
  cell.box.fill({0.0, side, 1});
  for (const auto& position :
       {std::array{0.0, 0.0, 0.0}, {half, half, 0.0}, {half, 0.0, half}, {0.0, half, half}}) {
    cell.atoms.push_back(
        {static_cast<std::int64_t>(cell.atoms.size()) + 1, 1, 1, 1.0, position, {}});
  }
  return cell;
}

std::array<double, 4> row_of(const md::Thermo& thermo) {
  return {thermo.temperature, thermo.pair_energy, thermo.total_energy, thermo.pressure};
}

void expect_row(const md::Result& result, const std::array<double, 4>& row, std::int64_t pairs) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    EXPECT_NEAR(row_of(result.thermo)[i], row[i], 1e-10 * std::abs(row[i]))
        << result.backend << ", column " << i;
  }
  EXPECT_EQ(result.pairs, pairs) << result.backend;
}

// All rows in this test were printed by LAMMPS.
TEST(Simulation, MatchesLammpsAtStep0) {
  const md::Configuration liquid = shipped("liquid.data");
  const md::Configuration droplet = shipped("droplet.data");
  for (const std::string& backend : md::backend_names()) {
    expect_row(simulate(liquid, backend, {"--steps=0"}),
               {0.724915539587, -5.70936934237, -4.62252697699, 0.483362984888}, 76660);
    expect_row(simulate(droplet, backend, {"--steps=0"}),
               {0.626934036588, -4.28834077222, -3.34869688405, 0.00403069783496}, 32198);
    expect_row(simulate(liquid, backend, {"--steps=0", "--cutoff=6.4"}),
               {0.724915539587, -6.12515112793, -5.03830876255, -0.21766980809}, 1086404);
    expect_row(simulate(droplet, backend, {"--steps=0", "--cutoff=3.1", "--replicate=2"}),
               {0.626492311549, -4.4199785437, -3.48033465553, -0.008021976356}, 448144);
  }
}

TEST(Simulation, MatchesTheBenchmarkLattice) {
  // LAMMPS's pressure, less the part that its temperature of 1.44 makes.
  const double pressure = -5.01970725909 - 1.44 * 0.8442 * 31999 / 32000;
  for (const std::string& backend : md::backend_names()) {
    const md::Result result = simulate(fcc_cell(), backend, {"--steps=0", "--replicate=20"});
    EXPECT_EQ(result.atoms, 32000);
    expect_row(result, {0.0, -6.77336805323, -6.77336805323, pressure}, 1248000);
  }
}

TEST(Simulation, FollowsTheFormulasForFewAtoms) {
  for (const std::string& backend : md::backend_names()) {
    // At distance 1, across a face: no energy, a virial of 24, and m v^2 = 1 * 1 + 3 * 4.
    expect_row(simulate(small(2, "1 1 0.5 1 1\n2 2 9.5 1 1\nVelocities\n1 1 0 0\n2 0 0 2\n"),
                        backend, {"--steps=0"}),
               {13.0 / 3, 0.0, 13.0 / 4, (13.0 + 24.0) / 3000}, 1);
    // At the cutoff: listed, but without energy.
    expect_row(simulate(small(2, "1 1 1 1 1\n2 1 3.5 1 1\n"), backend, {}), {}, 1);
    expect_row(simulate(small(1, "1 1 1 1 1\nVelocities\n1 1 2 3\n"), backend, {}), {}, 0);
  }
}

// These rows too, with `neigh_modify delay 0 every 1 check yes`.
TEST(Simulation, MatchesLammpsAtStep100) {
  for (const std::string& backend : md::backend_names()) {
    const md::Result liquid = simulate(shipped("liquid.data"), backend, {});
    expect_row(liquid, {0.707598474533, -5.68312345938, -4.62224400818, 0.627680667418}, 76630);
    EXPECT_EQ(liquid.rebuilds, 11);
    const md::Result droplet = simulate(shipped("droplet.data"), backend, {});
    expect_row(droplet, {0.665299674419, -4.35128006364, -3.35413405403, 0.00633009327733}, 32613);
    EXPECT_EQ(droplet.rebuilds, 10);
  }
}

// And with `every 20 check no`.
TEST(Simulation, MatchesLammpsOnAFixedSchedule) {
  for (const std::string& backend : md::backend_names()) {
    const md::Result liquid = simulate(shipped("liquid.data"), backend, {"--rebuild-every=20"});
    expect_row(liquid, {0.707590194788, -5.68314303547, -4.62227599783, 0.627629090963}, 76655);
    EXPECT_EQ(liquid.rebuilds, 5);
    const md::Result droplet = simulate(shipped("droplet.data"), backend, {"--rebuild-every=20"});
    expect_row(droplet, {0.665292886263, -4.3512688663, -3.35413303073, 0.00633064850482}, 32613);
    EXPECT_EQ(droplet.rebuilds, 5);
  }
}

TEST(Simulation, RebuildsOnceAnAtomHasMovedHalfTheSkin) {
  // 0.04 a step, so every fourth step passes 0.15. The atom leaves through a face meanwhile.
  const md::Configuration one = small(1, "1 1 9.9 1 1\nVelocities\n1 8 0 0\n");
  for (const std::string& backend : md::backend_names()) {
    EXPECT_EQ(simulate(one, backend, {"--steps=3"}).rebuilds, 0);
    EXPECT_EQ(simulate(one, backend, {"--steps=4"}).rebuilds, 1);
    EXPECT_EQ(simulate(one, backend, {"--steps=43", "--rdf=unused"}).rebuilds, 10);
    EXPECT_EQ(simulate(one, backend, {"--steps=43", "--rdf=unused", "--rebuild-every=7"}).rebuilds,
              6);
  }
}

TEST(Simulation, MissesNoPairOfFastAtoms) {
  // They start beyond the lists' reach, and are about 1.5 apart at step 15.
  const md::Configuration pair =
      small(2, "1 1 1 1 1\n2 1 4.01 1 1\nVelocities\n1 10 0 0\n2 -10 0 0\n");
  for (const std::string& backend : md::backend_names()) {
    const md::Result always =
        simulate(pair, backend, {"--steps=15", "--rebuild-every=1", "--rdf=unused"});
    const md::Result result = simulate(pair, backend, {"--steps=15", "--rdf=unused"});
    EXPECT_LT(always.thermo.pair_energy, -0.15);
    expect_row(result, row_of(always.thermo), 1);
    EXPECT_EQ(result.distances, always.distances);
    EXPECT_EQ(simulate(pair, backend, {"--steps=15", "--rebuild-every=20", "--rdf=unused"})
                  .distances.at(60),
              2);
  }
}

TEST(Simulation, TakesAFilesCutoffOnlyIfItIsItsOwn) {
  const md::Configuration pair =
      small(2, "1 1 1 1 1\n2 2 3.75 1 1\nPairIJ Coeffs\n1 1 1 1 3\n1 2 1 1 3.0\n2 2 1 1\n");
  const std::string backend = md::backend_names().front();
  EXPECT_EQ(error_of(pair, backend),
            "f:14: the pair coefficients have the cutoff 3, and the run has 2.5; use --cutoff 3");
  EXPECT_NEAR(simulate(pair, backend, {"--steps=0", "--cutoff=3"}).thermo.pair_energy,
              2 * (std::pow(2.75, -12) - std::pow(2.75, -6)), 1e-15);
}

TEST(Simulation, KeepsMomentumWithUnequalMasses) {
  const md::Configuration pair = small(2, "1 1 9.5 1 1\n2 2 0.5 1 1\n");
  for (const std::string& backend : md::backend_names()) {
    const auto atoms = simulate(pair, backend, {"--steps=30", "--write=unused"}).state.atoms;
    EXPECT_LT(atoms.at(0).velocity[0], -0.5);
    EXPECT_NEAR(atoms.at(0).velocity[0], -3.0 * atoms.at(1).velocity[0], 1e-12);
  }
}

TEST(Simulation, ReportsTheFirstTheLastAndEveryNthStep) {
  std::vector<std::int64_t> steps;
  md::simulate(md::Ranks(), small(1, "1 1 1 1 1\n"),
               md::parse_options({"--steps=25", "--thermo=10"}, md::backend_names()),
               [&](const md::Result& result) { steps.push_back(result.thermo.step); });
  EXPECT_EQ(steps, (std::vector<std::int64_t>{0, 10, 20, 25}));
}

TEST(Simulation, AllocatesNothingInSteadySteps) {
  // Threads replaces its own scratch whenever a team launch and a reduction take turns. SYCL makes
  // its own at the first parallel_reduce, which is in step 1.
  const auto counts = [](const std::string& label, bool is_early) {
    return label != "Kokkos::thread_scratch" &&
           !(is_early && label.rfind("Kokkos::SYCL::InternalScratch", 0) == 0);
  };
  for (const std::string& backend : md::backend_names()) {
    const md::Options options =
        md::parse_options({"--steps=61", "--thermo=20", "--backend", backend}, md::backend_names());
    const support::Listener heard(support::Listener::For::fences);
    std::vector<std::size_t> allocations;
    md::simulate(md::Ranks(), shipped("droplet.data"), options, [&](const md::Result& /*so_far*/) {
      allocations.push_back(heard.allocations.size());
    });
    EXPECT_GT(allocations.at(0), 0U);
    for (std::size_t i = allocations.at(0); i < allocations.back(); ++i) {
      EXPECT_FALSE(counts(heard.allocations[i], i < allocations.at(1)))
          << backend << ": " << heard.allocations[i];
    }
  }
}

TEST(Simulation, ExplainsWhatItCannotEvaluate) {
  for (const std::string& backend : md::backend_names()) {
    EXPECT_EQ(error_of(small(3, "5 1 0 1 1\n6 1 1 1 1\n7 1 10 1 1\n"), backend),
              "f:13: atom 7 lies on atom 5 of line 11, or on a periodic image of it, so the energy "
              "is infinite");
    EXPECT_EQ(
        error_of(small(2, "1 1 1 1 1\n2 1 3 1 1\nVelocities\n1 1e200 0 0\n2 0 0 0\n"), backend),
        "f: the energy is infinite; the velocities or masses are too large");
    EXPECT_EQ(error_of(small(1, "1 1 1 1 1\n"), backend, {"--cutoff=4.75"}),
              "f:4: the box is too small for the cutoff: this side is 10 long and needs 2 * "
              "(cutoff + skin) = 10.1; "
              "lower --cutoff or use --replicate 2");
    EXPECT_EQ(error_of(small(1, "1 1 1 1 1\n"), backend, {"--cutoff=4.7"}), "no error");
    EXPECT_EQ(
        error_of(small(2, "3 1 1 1 1\n9 1 1 1 1\n"), backend, {"--replicate=2"}).substr(0, 27),
        "f:12: atom 9 lies on atom 3");
    EXPECT_EQ(error_of(small(1, "4000000000000000000 1 1 1 1\n"), backend, {"--replicate=2"}),
              "f:11: the id 4000000000000000000 is too large to number the copies that --replicate "
              "makes");
  }
}

TEST(Simulation, StopsWhenItBlowsUp) {
  const auto start = [](const std::string& text) { return text.substr(0, text.find('(')); };
  const md::Configuration close = small(2, "1 1 1 1 1\n2 1 1.01 1 1\n");
  // The first step puts both atoms onto one point.
  const md::Configuration meeting =
      small(2, "1 1 2 1 1\n2 1 4.5 1 1\nVelocities\n1 0 0 0\n2 -500 0 0\n");
  for (const std::string& backend : md::backend_names()) {
    EXPECT_EQ(start(error_of(close, backend, {})),
              "the run has blown up by step 1: atom 2 is lost ");
    EXPECT_EQ(start(error_of(close, backend, {"--rebuild-every=20"})),
              "the run has blown up by step 20: atom 2 is lost ");
    EXPECT_EQ(start(error_of(close, backend,
                             {"--rebuild-every=20", "--steps=3", "--write=unused", "--rdf=other"})),
              "the run has blown up by step 3: atom 2 is lost ");
    EXPECT_EQ(error_of(meeting, backend, {"--steps=1"}).substr(0, 56),
              "the run has blown up by step 1: the energy is not finite");
    EXPECT_EQ(start(error_of(meeting, backend, {"--steps=2"})),
              "the run has blown up by step 2: atom 2 is lost ");
    // Positions that are no numbers call for a rebuild too.
    EXPECT_EQ(start(error_of(meeting, backend, {})),
              "the run has blown up by step 2: atom 2 is lost ");
  }
}

}  // namespace
