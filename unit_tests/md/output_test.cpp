#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "md/systems.hpp"
#include "output/formats.hpp"
#include "output/whole_file.hpp"

namespace {

namespace fs = std::filesystem;

std::string saved(const md::Configuration& configuration, const std::string& backend,
                  std::vector<std::string> arguments) {
  arguments.emplace_back("--write=unused");
  std::ostringstream out;
  md::write_data(out, md_test::simulate(configuration, backend, arguments).state, 7);
  return out.str();
}

md::Configuration read(const std::string& text) {
  std::istringstream in(text);
  return md::read_data(in, "f", text.size());
}

TEST(DataOutput, KeepsIdsTypesLabelsAndImages) {
  const auto given =
      md_test::small(2,
                     "70 2 9.75 -4 5 0 2 0\n3 1 5 1 1 -1 0 0\nVelocities\n70 100 0 0\n3 0 0 0.1\n"
                     "Atom Type Labels\n1 Ar\n2 Xe\n");
  for (const std::string& backend : md::backend_names()) {
    EXPECT_EQ(
        saved(given, backend, {"--steps=1"}),
        "LAMMPS data file via teamprim_md, timestep = 7, units = lj\n\n2 atoms\n2 atom types\n\n"
        "0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\n\nAtom Type Labels\n\n1 Ar\n2 Xe\n\nMasses\n\n1 "
        "1\n2 3\n\n"
        "Atoms # atomic\n\n3 1 5 1 1.0004999999999999 -1 0 0\n70 2 0.25 6 5 1 1 0\n\n"
        "Velocities\n\n3 0 0 0.10000000000000001\n70 100 0 0\n");
  }
}

TEST(DataOutput, NumbersAndUnwrapsCopiesAsLammpsDoes) {
  const auto atoms = read(saved(md_test::small(1, "5 1 1 2 3 1 0 -1\n"),
                                md::backend_names().front(), {"--steps=0", "--replicate=2"}))
                         .atoms;
  ASSERT_EQ(atoms.size(), 8U);
  EXPECT_EQ(atoms[1].id, 10);
  EXPECT_EQ(atoms[1].position, (std::array{1.0, 2.0, 13.0}));
  EXPECT_EQ(atoms[1].image, (std::array{1, 0, -1}));
}

TEST(DataOutput, IsTheSameInEveryRunAndReadsBackWhole) {
  const md::Configuration droplet = md_test::shipped("droplet.data");
  for (const std::string& backend : md::backend_names()) {
    const std::string text = saved(droplet, backend, {"--steps=23"});
    EXPECT_TRUE(saved(droplet, backend, {"--steps=23"}) == text) << backend;
    EXPECT_TRUE(saved(read(text), backend, {"--steps=0"}) == text) << backend;
  }
}

TEST(DataOutput, RefusesLabelsThatLammpsDoes) {
  const std::string backend = md::backend_names().front();
  const std::vector<std::array<std::string, 2>> cases{
      {"2 4He", "'4He' starts with a digit or *"},
      {"2 *x", "'*x' starts with a digit or *"},
      {"2 C\xce\xb1", "'C\\xce\\xb1' is not ASCII"},
      {"1 Xe", "'Xe' is a second one for atom type 1"}};
  for (const auto& [row, fault] : cases) {
    const md::Configuration given =
        md_test::small(1, "1 1 1 1 1\nAtom Type Labels\n1 He-4*\n" + row);
    const std::string wanted =
        "f:14: --write would make a file that LAMMPS refuses: the label " + fault;
    EXPECT_EQ(md_test::error_of(given, backend, {"--write=unused"}).substr(0, wanted.size()),
              wanted);
    EXPECT_EQ(md_test::error_of(given, backend), "no error");
  }
}

// See data/README.md.
TEST(SavedRuns, OpenWhole) {
  for (const std::string name : {"isotope_label.data", "two_labels.data"}) {
    const md::Configuration configuration = md::read_data_file(SAVED_RUNS + name);
    std::ostringstream again;
    md::write_data(again, configuration, 7);
    EXPECT_EQ(again.str(),
              (std::ostringstream() << std::ifstream(SAVED_RUNS + name).rdbuf()).str());
    // The last row of the run that wrote it.
    const md::Thermo thermo =
        md_test::simulate(configuration, md::backend_names().front(), {"--steps=0"}).thermo;
    EXPECT_NEAR(thermo.temperature, 14.4396091281, 1e-9);
    EXPECT_NEAR(thermo.pair_energy, 0.879167831472, 1e-11);
  }
}

// The figures are those of LAMMPS's compute rdf.
TEST(RdfOutput, MatchesLammps) {
  for (const std::string& backend : md::backend_names()) {
    std::stringstream text;
    md::write_rdf(
        text,
        md_test::simulate(md_test::shipped("liquid.data"), backend, {"--steps=5", "--rdf=unused"}),
        2.5);
    std::string comment;
    std::getline(std::getline(text, comment), comment);
    const std::vector<double> numbers(std::istream_iterator<double>(text), {});
    ASSERT_EQ(numbers.size(), 300U);
    const std::array<std::array<double, 4>, 3> rows{{{0, 0.0125, 0, 0},
                                                     {43, 1.0875, 3.04322343296, 3.12890625},
                                                     {99, 2.4875, 0.78946089415, 54.958984375}}};
    for (const auto& [bin, r, g, coordination] : rows) {
      const auto first = static_cast<std::size_t>(3 * bin);
      EXPECT_NEAR(numbers[first], r, 1e-12);
      EXPECT_NEAR(numbers[first + 1], g, 1e-10);
      EXPECT_NEAR(numbers[first + 2], coordination, 1e-9);
    }
  }
}

class WholeFile : public testing::Test {
 protected:
  WholeFile() {
    fs::create_directory(folder);
    std::ofstream(file) << "old";
  }
  ~WholeFile() override { fs::remove_all(folder); }

  std::string text() const { return (std::ostringstream() << std::ifstream(file).rdbuf()).str(); }
  auto files() const { return std::distance(fs::directory_iterator(folder), {}); }

  const fs::path folder = fs::temp_directory_path() / ("teamprim test " + std::to_string(getpid()));
  const std::string file = folder / "it's $x.data";
};

TEST_F(WholeFile, ReplacesTheOldOneOnlyWhenComplete) {
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  md::require_writable(file);
  md::write_whole_file(file, [&](std::ostream& out) {
    out << "new" << std::flush;
    EXPECT_EQ(text(), "old");
  });
  EXPECT_EQ(text(), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(files(), 1);
}

TEST_F(WholeFile, GivesANewOneThePermissionsThatTheUmaskLeaves) {
  const mode_t before = umask(027);
  md::write_whole_file(folder / "new", [](std::ostream& out) { out << "new"; });
  EXPECT_EQ(umask(before), 027U);
  EXPECT_EQ(fs::status(folder / "new").permissions(), static_cast<fs::perms>(0640));
}

TEST_F(WholeFile, LeavesTheOldOneAfterAFailure) {
  EXPECT_THROW(md::write_whole_file(
                   file, [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); }),
               std::runtime_error);
  EXPECT_EQ(text(), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(WholeFile, WritesThroughALink) {
  fs::create_symlink(fs::path(file).filename(), folder / "link");
  md::write_whole_file(folder / "link", [](std::ostream& out) { out << "new"; });
  EXPECT_EQ(text(), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
}

TEST_F(WholeFile, RefusesWhatCannotBeWritten) {
  fs::create_symlink("loop", folder / "loop");
  for (const fs::path& path :
       {folder, folder / "missing" / "file", fs::path(file) / "file", folder / "loop"}) {
    EXPECT_THROW(md::require_writable(path), std::runtime_error) << path;
  }
}

}  // namespace
