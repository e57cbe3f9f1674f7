#include "input/options.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace {

using Words = std::vector<std::string>;

md::Options parse(const Words& arguments) {
  return md::parse_options(arguments, {"openmp", "serial"});
}

TEST(Options, HaveDefaults) {
  const md::Options options = parse({});
  EXPECT_EQ(options.data.front(), '/');
  EXPECT_EQ(options.backend, "openmp");
  EXPECT_EQ(options.cutoff, 2.5);
  EXPECT_EQ(options.replicate, 1);
  EXPECT_EQ(options.steps, 100);
  EXPECT_FALSE(options.rebuild_every);
  EXPECT_FALSE(options.help);
}

TEST(Options, TakeValuesInBothForms) {
  const md::Options options =
      parse({"--data=a=b c.data", "--cutoff", "3.25", "--kokkos-num-threads=2", "--replicate=4",
             "--steps", "0", "--backend", "Serial", "--rebuild-every", "20"});
  EXPECT_EQ(options.data, "a=b c.data");
  EXPECT_EQ(options.cutoff, 3.25);
  EXPECT_EQ(options.replicate, 4);
  EXPECT_EQ(options.backend, "serial");
  EXPECT_EQ(options.rebuild_every, 20);
  EXPECT_EQ(options.for_kokkos, Words{"--kokkos-num-threads=2"});
}

TEST(Options, EndAtHelp) {
  EXPECT_TRUE(parse({"--steps=1", "-h", "--nonsense"}).help);
  EXPECT_TRUE(parse({"--help", "--steps"}).help);
  EXPECT_EQ(parse({"--data=--help"}).data, "--help");
  EXPECT_EQ(parse({"--data", "-h"}).data, "-h");
}

TEST(Options, NameWhatIsWrong) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--cutoff"}, "--cutoff needs a value"},
      {{"--data", "--cutoff", "3"}, "--data needs a value"},
      {{"--data="}, "--data needs a file name"},
      {{"--cutoff", "0"}, "a positive number, not '0'"},
      {{"--cutoff", "-1"}, "a positive number, not '-1'"},
      {{"--cutoff", "nan"}, "a positive number, not 'nan'"},
      {{"--cutoff", "1e999"}, "a positive number, not '1e999'"},
      {{"--cutoff", "2,5"}, "a positive number, not '2,5'"},
      {{"--replicate", "0"}, "from 1 to 1290, not '0'"},
      {{"--replicate", "1.5"}, "from 1 to 1290, not '1.5'"},
      {{"--replicate", "1291"}, "from 1 to 1290, not '1291'"},
      {{"--replicate", "99999999999999999999"}, "from 1 to 1290"},
      {{"--steps", "-1"}, "from 0 to 1000000000, not '-1'"},
      {{"--thermo", "2.5"}, "--thermo needs a whole number"},
      {{"--write="}, "--write needs a file name"},
      {{"--data=a", "--rdf=./a"}, "would overwrite the data file"},
      {{"--write=a", "--rdf=a"}, "name the same file"},
      {{"--steps", "none"}, "--steps needs a whole number"},
      {{"--backend", "cuda"}, "(openmp, serial), not 'cuda'"},
      {{"--threads=2"}, "unknown option '--threads=2'"},
      {{"--rebuild-every=0"}, "from 1 to 1000000000, not '0'"},
      {{"--step", "3"}, "unknown option '--step'"},
      {{"--r=3"}, "unknown option '--r=3'"},
      {{"-xy"}, "unknown option '-xy'"},
      {{"--exact=1"}, "--exact takes no value"},
      {{"--exa"}, "unknown option '--exa'"},
      {{"--help=1"}, "unknown option '--help=1'"},
      {{"--", "a"}, "unknown option '--'"},
      {{"liquid.data"}, "name a data file with --data"}};
  for (const auto& [arguments, cause] : cases) {
    std::string message;
    try {
      parse(arguments);
    } catch (const md::UsageError& error) {
      message = error.what();
    }
    EXPECT_NE(message.find(cause), std::string::npos)
        << "wanted: " << cause << "\ngot: " << message;
  }
}

}  // namespace
