#include "simulation.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <sstream>
#include <string>

#include "default_data.hpp"
#include "input/data_file.hpp"

namespace {

md::Configuration shipped(const char* name) {
  return md::read_data_file(std::filesystem::path(md::default_data).replace_filename(name).string());
}

// In a cube of side 10, with masses 1 and 3; the first atom is on line 11.
md::Configuration small(int count, const std::string& sections) {
  std::stringstream in;
  in << "\n"
     << count << " atoms\n2 atom types\n0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\nMasses\n1 1\n2 3\nAtoms\n"
     << sections;
  return md::read_data(in, "f", std::nullopt);
}

// The lattice of LAMMPS's Lennard-Jones benchmark, at rest.
md::Configuration fcc_cell() {
  const double side = std::cbrt(4.0 / 0.8442);
  const double half = side / 2;
  md::Configuration cell;
  cell.box.fill({0.0, side, 1});
  for (const auto& position : {std::array{0.0, 0.0, 0.0}, {half, half, 0.0}, {half, 0.0, half}, {0.0, half, half}}) {
    cell.atoms.push_back({static_cast<std::int64_t>(cell.atoms.size()) + 1, 1, 1, 1.0, position, {}});
  }
  return cell;
}

md::Result simulate(const md::Configuration& configuration, const std::string& backend, double cutoff = 2.5,
                    int replicate = 1) {
  md::Options options;
  options.backend = backend;
  options.cutoff = cutoff;
  options.replicate = replicate;
  return md::simulate(configuration, options);
}

std::array<double, 4> row_of(const md::Thermo& thermo) {
  return {thermo.temperature, thermo.pair_energy, thermo.total_energy, thermo.pressure};
}

void expect_row(const md::Result& result, const std::array<double, 4>& row, std::int64_t pairs) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    EXPECT_NEAR(row_of(result.thermo)[i], row[i], 1e-10 * std::abs(row[i])) << result.backend << ", column " << i;
  }
  EXPECT_EQ(result.pairs, pairs) << result.backend;
}

std::string error_of(const md::Configuration& configuration, const std::string& backend, double cutoff = 2.5) {
  try {
    simulate(configuration, backend, cutoff);
  } catch (const md::InputError& error) {
    return error.what();
  }
  return "no error";
}

// All rows in this test were printed by LAMMPS.
TEST(Simulation, MatchesLammps) {
  const md::Configuration liquid = shipped("liquid.data");
  const md::Configuration droplet = shipped("droplet.data");
  for (const std::string& backend : md::backend_names()) {
    expect_row(simulate(liquid, backend), {0.724915539587, -5.70936934237, -4.62252697699, 0.483362984888}, 76660);
    expect_row(simulate(droplet, backend), {0.626934036588, -4.28834077222, -3.34869688405, 0.00403069783496}, 32198);
    expect_row(simulate(liquid, backend, 6.4), {0.724915539587, -6.12515112793, -5.03830876255, -0.21766980809},
               1086404);
    expect_row(simulate(droplet, backend, 3.1, 2), {0.626492311549, -4.4199785437, -3.48033465553, -0.008021976356},
               448144);
  }
}

TEST(Simulation, MatchesTheBenchmarkLattice) {
  // LAMMPS's pressure, less the part that its temperature of 1.44 makes.
  const double pressure = -5.01970725909 - 1.44 * 0.8442 * 31999 / 32000;
  for (const std::string& backend : md::backend_names()) {
    const md::Result result = simulate(fcc_cell(), backend, 2.5, 20);
    EXPECT_EQ(result.atoms, 32000);
    expect_row(result, {0.0, -6.77336805323, -6.77336805323, pressure}, 1248000);
  }
}

TEST(Simulation, FollowsTheFormulasForFewAtoms) {
  for (const std::string& backend : md::backend_names()) {
    // At distance 1, across a face: no energy, a virial of 24, and m v^2 = 1 * 1 + 3 * 4.
    expect_row(simulate(small(2, "1 1 0.5 1 1\n2 2 9.5 1 1\nVelocities\n1 1 0 0\n2 0 0 2\n"), backend),
               {13.0 / 3, 0.0, 13.0 / 4, (13.0 + 24.0) / 3000}, 1);
    // At the cutoff: listed, but without energy.
    expect_row(simulate(small(2, "1 1 1 1 1\n2 1 3.5 1 1\n"), backend), {}, 1);
    expect_row(simulate(small(1, "1 1 1 1 1\nVelocities\n1 1 2 3\n"), backend), {}, 0);
  }
}

TEST(Simulation, GivesTheSameBitsEveryTime) {
  const md::Configuration liquid = shipped("liquid.data");
  for (const std::string& backend : md::backend_names()) {
    const auto first = row_of(simulate(liquid, backend).thermo);
    for (int run = 0; run < 5; ++run) EXPECT_EQ(row_of(simulate(liquid, backend).thermo), first) << backend;
  }
}

TEST(Simulation, ExplainsWhatItCannotEvaluate) {
  for (const std::string& backend : md::backend_names()) {
    EXPECT_EQ(error_of(small(3, "5 1 0 1 1\n6 1 1 1 1\n7 1 10 1 1\n"), backend),
              "f:13: atom 7 lies on atom 5 of line 11, or on a periodic image of it, so the energy is infinite");
    EXPECT_EQ(error_of(small(2, "1 1 1 1 1\n2 1 3 1 1\nVelocities\n1 1e200 0 0\n2 0 0 0\n"), backend),
              "f: the energy is infinite; the velocities or masses are too large");
    EXPECT_EQ(error_of(small(1, "1 1 1 1 1\n"), backend, 4.75),
              "f:4: the box is too small for the cutoff: this side is 10 long and needs 2 * (cutoff + skin) = 10.1; "
              "lower --cutoff or use --replicate 2");
    EXPECT_EQ(error_of(small(1, "1 1 1 1 1\n"), backend, 4.7), "no error");
  }
}

}  // namespace
