#include "input/data_file.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace data_file_test {
namespace {

constexpr const char* header =  // lines 1 to 9
    "A title\n\n3 atoms\n2 atom types\n\n-1 9 xlo xhi\n0 8 ylo yhi\n0 12 zlo zhi\n\n";
constexpr const char* masses = "Masses\n\n1 1.5\n2 4\n\n";                            // 10 to 14
constexpr const char* atoms = "Atoms\n\n1 1 -0.5 1 2\n2 2 3 4.25 5\n70 1 6 7 8\n\n";  // 15 to 20
constexpr const char* velocities =
    "Velocities\n\n1 0.1 0.2 0.3\n2 -1 -2 -3\n70 0 0 0.125\n";  // 21 to 25

std::string clean() { return std::string(header) + masses + atoms + velocities; }

std::string edit(const std::string& from, const std::string& to, std::string text = clean()) {
  if (text.find(from) == std::string::npos) throw std::logic_error("the sample has no " + from);
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\ufeff' + text) {
    const auto low = static_cast<char>(unit & 0xff);
    const auto high = static_cast<char>(unit >> 8);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

// With `special` in the place of each '@'.
std::u16string widened(const std::string& text, const std::u16string& special = u"@") {
  std::u16string wide;
  for (const char c : text)
    wide += c == '@' ? special : std::u16string(1, static_cast<char16_t>(c));
  return wide;
}

md::Configuration read(const std::string& text, bool size_known = true) {
  std::istringstream in(text);
  return md::read_data(in, "f",
                       size_known ? std::optional<std::uintmax_t>(text.size()) : std::nullopt);
}

std::string describe(const md::Configuration& configuration) {
  std::ostringstream out;
  out.precision(17);
  for (const md::Bounds& bounds : configuration.box) out << bounds.lo << ' ' << bounds.hi << ' ';
  for (const md::AtomRecord& atom : configuration.atoms) {
    out << "| " << atom.id << ' ' << atom.type << ' ' << atom.mass << ' ';
    for (const double x : atom.position) out << x << ' ';
    for (const double v : atom.velocity) out << static_cast<int>(1000 * v) << ' ';
  }
  return out.str();
}

void expect_same(const std::string& text) {
  EXPECT_EQ(describe(read(text)),
            "-1 9 0 8 0 12 | 1 1 1.5 -0.5 1 2 100 200 300 | 2 2 4 3 4.25 5 -1000 -2000 -3000 | 70 "
            "1 1.5 6 7 8 0 0 125 ")
      << text;
}

void expect_error(const std::string& text, int line, const std::string& cause,
                  bool size_known = true) {
  std::string message;
  try {
    read(text, size_known);
  } catch (const md::InputError& error) {
    message = error.what();
  }
  EXPECT_TRUE(message.rfind("f:" + std::to_string(line) + ": ", 0) == 0 &&
              message.find(cause) != std::string::npos)
      << "wanted line " << line << " and: " << cause << "\ngot: " << message;
}

TEST(DataFile, ReadsTextAsEditorsSaveIt) {
  expect_same(clean());
  expect_same(edit("\n", "\r\n"));
  expect_same(edit("\n", "\r"));
  expect_same(edit("\n", "  \t\n "));
  expect_same(edit("\n", " # a comment\n\n# another\n"));
  expect_same(edit("\n\n", "\n"));
  expect_same(edit(" ", "\t"));
  expect_same(edit(" ", "\xc2\xa0"));
  expect_same(edit("-", "\xe2\x88\x92"));
  expect_same(edit("0.125\n", "0.125"));
  expect_same("\xef\xbb\xbf" + clean() + "\n\n\x1a");
  expect_same(as_utf16(widened(edit("\n", "\r\n")), false));
  expect_same(as_utf16(widened(clean()), true));
  for (const char* title : {"", "# a comment", "5 atoms", "Atoms"})
    expect_same(edit("A title", title));
}

TEST(DataFile, DecodesAllOfUtf16) {
  for (const bool big_endian : {false, true}) {
    const auto with = [&](const char* from, const char* to, const std::u16string& special) {
      return as_utf16(widened(edit(from, to), special), big_endian);
    };
    expect_same(with(" ", "@", u"\u00a0"));
    expect_same(with("-", "@", u"\u2212"));
    expect_same(with("A title", "@", u"\u03c3 \u010a \U0001f9ea") + "\x1a");
    EXPECT_EQ(
        read(with("Masses", "Atom Type Labels\n1 @\n2 b\nMasses", u"\u03b1")).labels.at(0).name,
        "\xce\xb1");
    expect_error(with("4.25", "4.2@5", std::u16string(1, char16_t{0xd800})), 18,
                 "not valid UTF-16");
    expect_error(with("A title", "@", u"units = real"), 1, "the units are 'real'");
  }
}

TEST(DataFile, SkipsTextAfterTheNameOfASection) {
  for (const std::string text :
       {"id type x y z", "3 lines follow", "-----", "3", "Masses", "pair coeffs"}) {
    for (const std::string name : {"Masses\n", "Atoms\n", "Velocities\n"}) {
      expect_same(edit(name + "\n", name + text + "\n"));
      expect_same(edit(name, name + text + "\n"));
    }
  }
  expect_same(clean() + "Pair Coeffs\ntype epsilon sigma\n1 1 1\n2 1 1\n");
  const std::string labelled = edit("Masses", "Atom Type Labels\ntype label\n1 Ar\n2 Kr\nMasses");
  expect_same(edit("Masses\n\n", "Masses\nAr Kr\n", labelled));
  expect_same(edit("Masses\n\n1 1.5", "Masses\nAr 1.5", labelled));
}

TEST(DataFile, SkipsNoRowUnnoticed) {
  expect_error(edit("3 atoms", "2 atoms", edit("Atoms\n\n", "Atoms\n")), 18,
               "Atoms already has the 2 lines");
  expect_error(edit("Atoms\n\n1 1 -0.5", "Atoms\n1 1 -0,5"), 20,
               "line 16, '1 1 -0,5 1 2', was skipped as text");
  expect_error(edit("Atoms\n\n", "Atoms\n\nid type x y z\n"), 17,
               "the atom id must be a whole number");
}

TEST(DataFile, ReadsWhatOtherProgramsWrite) {
  expect_same(std::string(header) + velocities + atoms + masses);
  expect_same(edit("1 1 -0.5 1 2\n2 2 3 4.25 5\n70 1 6 7 8",
                   "70 1 6 7 8 0 0 0\n1 1 -0.5 1 2 -1 0 3\n2 2 3 4.25 5 1 1 1"));
  expect_same(edit("1 0.1 0.2 0.3\n2 -1 -2 -3", "2 -1 -2 -3\n1 0.1 0.2 0.3"));
  expect_same(edit("70 1 6 7 8", "7.000e+01 1.0 +6. .7D+01 8E0"));
  expect_same(
      edit("zhi\n", "zhi\n0.0 -0.0 0e0 xy xz yz\n0 bonds\n0 angle types\n0 extra bond per atom\n"));
  expect_same(edit("zhi\n", "zhi\n2 extra bond per atom\n4 extra special per atom\n"));
  expect_same(edit("hi\n", "hi in sigma\n", edit("3 atoms", "3 atoms in all")));
  for (const char* name :
       {"Atoms # atomic", "Atoms #atomic/kk", "Atoms # argon, mostly", "ATOMS"}) {
    expect_same(edit("Atoms", name));
  }
  expect_same(clean() + "Pair Coeffs # lj/cut/kk\n\n1 1 1\n2 1.0 1.0\n");
  expect_same(clean() + "Pair Coeffs # lj/cut/kk/device\n\n1 1 1\n2 1 1\n");
  expect_same(clean() + "PairIJ Coeffs # lj/cut\n\n1 1 1 1\n1 2 1 1\n2 2 1 1\n");
  expect_same(edit("Masses\n\n1 1.5", "Atom Type Labels\n\n1 Ar\n2 Kr\n\nMasses\n\nAr 1.5",
                   edit("2 2 3", "2 Kr 3")));
}

TEST(DataFile, WrapsAtomsIntoTheBox) {
  expect_same(edit("2 2 3 4.25 5", "2 2 13 -3.75 1205"));
  const md::AtomRecord atom = read(edit("-0.5 1 2", "9 -1e-300 -12")).atoms.at(0);
  EXPECT_EQ(atom.position, (std::array<double, 3>{-1.0, 0.0, 0.0}));
}

TEST(DataFile, LeavesAtomsAtRestWithoutVelocities) {
  EXPECT_EQ(read(edit(velocities, "")).atoms.at(1).velocity, (std::array<double, 3>{}));
}

TEST(DataFile, RefusesOtherUnits) {
  for (const std::string units :
       {"metal", "real", "si", "cgs", "electron", "micro", "nano", "furlong"}) {
    expect_error(edit("A title", "LAMMPS data file via write_data, timestep = 5, units = " + units),
                 1, "the units are '" + units + "'; only lj");
  }
  for (const char* title :
       {"units=metal", "\xef\xbb\xbfUnits = METAL.", "# Cu (units: metal)", "Cu in metal units",
        "units metal", "like lj units, but units = metal"}) {
    expect_error(edit("A title", title), 1, "the units are 'metal'");
  }
  for (const char* title :
       {"timestep = 5, units = lj", "Units=LJ, a metal", "a metal in reduced units", "units =",
        "from real units, now units = lj", "lj units, from real units", "subunits = 4"}) {
    expect_same(edit("A title", title));
  }
}

TEST(DataFile, RefusesOtherPotentials) {
  for (const std::string row : {"2 0.5 1", "2 1 3.4", "2 1", "2 1 1 2.5 10", "2 lj/cut 1 1", "2"}) {
    expect_error(clean() + "Pair Coeffs\n\n1 1 1\n" + row, 29,
                 "the pair coefficients '" + row + "' are not those of");
  }
  expect_error(clean() + "PairIJ Coeffs\n\n1 1 1 1\n1 2 1.5 0.8\n2 2 1 1\n", 29,
               "'1 2 1.5 0.8' are not those of");
  for (const std::string style : {"soft", "lj/cut/coul/long", "lj/smooth/linear", "hybrid"}) {
    expect_error(clean() + "Pair Coeffs # " + style + "\n\n1 1 1\n2 1 1\n", 26,
                 "pair style '" + style + "'");
    expect_error(clean() + "PairIJ Coeffs # " + style + "/omp\n", 26, "pair style '" + style + "'");
  }
  expect_error(clean() + "PairIJ Coeffs\n\n1 1 1 1 2.5\n1 2 1 1 1.12\n2 2 1 1 2.5\n", 29,
               "the cutoff 1.12 differs from the 2.5 on line 28");
  expect_error(clean() + "Pair Coeffs\n\n1 1 1 0\n2 1 1 0\n", 28, "the cutoff must be positive");
}

TEST(DataFile, RefusesOtherKindsOfFile) {
  expect_error("", 1, "the file is empty");
  expect_error(std::string("\x7f\x02\x00\x01", 4), 1, "binary");
  expect_error("\x1f\x8b\x08", 1, "gunzip");
  expect_error("title\n" + std::string(1100000, 'x'), 2, "the line is longer than");
  expect_error("ITEM: TIMESTEP\n0\n", 2, "'0' is neither a header line nor a section name");
  expect_error("title\n\x1b[2J\n", 2, "'\\x1b[2J'");
}

TEST(DataFile, RefusesOtherStylesAndBoxes) {
  expect_error(edit("Atoms", "Atoms # full"), 15, "the atom style is full");
  expect_error(edit("Atoms", "Atoms # sphere/kk/host"), 15, "the atom style is sphere");
  expect_error(edit("Atoms", "Atoms # oxdna"), 15, "the atom style is oxdna");
  expect_error(edit("1 1 -0.5", "1 1 0.0 -0.5"), 17,
               "found 6 columns, expected those of atom_style atomic");
  expect_error(edit("types\n", "types\n2 bonds\n"), 5, "'2 bonds' needs another atom style");
  expect_error(clean() + "Bonds\n\n1 1 1 2\n", 26, "'Bonds' needs another atom style");
  expect_error(edit("zhi\n", "zhi\n0 0 0.5 xy xz yz\n"), 9, "tilted");
  expect_error(edit("-1 9 xlo xhi", "10 0 0 avec"), 6, "triclinic");
  expect_error(edit("0 8 ylo", "8 8 ylo"), 7, "upper bound must be greater");
  expect_error(edit("0 8 ylo", "0 1e200 ylo"), 7, "within 1e+15");
  expect_error(edit("ylo yhi", "xlo xhi"), 7, "already given on line 6");
  expect_error(edit("0 12 zlo zhi", ""), 10, "without the line 'LO HI zlo zhi'");
}

TEST(DataFile, RefusesWrongCounts) {
  expect_error(edit("A title\n\n", ""), 8, "without the line 'N atoms' (line 1 is a title");
  expect_error(edit("3 atoms", "0 atoms"), 3, "at least 1");
  expect_error(edit("3 atoms", "-3 atoms"), 3, "at least 1");
  expect_error(edit("3 atoms\n", "3 atoms\n3 atoms\n"), 4, "given twice");
  expect_error(edit("3 atoms", "2000000000 atoms"), 3, "bytes cannot hold 2000000000 atoms");
  expect_error(edit("2 atom types", "2000000000 atom types"), 4,
               "bytes cannot hold 2000000000 atom types");
  expect_error(edit("3 atoms", "99999999999999999999 atoms"), 3, "fits 64 bits");
  expect_error(edit("3 atoms", "2147483647 atoms"), 3, "the limit of 2147483646", false);
  expect_error(edit("3 atoms", "2147483646 atoms"), 21,
               "Atoms section ends after 3 of the 2147483646", false);
  expect_error(edit("3 atoms", "4 atoms"), 21, "the Atoms section ends after 3 of the 4 lines");
  expect_error(edit("3 atoms", "2 atoms"), 19, "Atoms already has the 2 lines");
  expect_error(edit("70 0 0 0.125\n", ""), 24,
               "the Velocities section ends after 2 of the 3 lines");
  expect_error(edit("2 4\n", ""), 14, "the Masses section ends after 1 of the 2 lines");
  expect_error(edit(masses, ""), 20, "without a Masses section");
  expect_error(edit(atoms, ""), 19, "without an Atoms section");
  expect_error(clean() + masses, 26, "a second Masses section");
  expect_error(edit("Velocities", "Velocity"), 21, "'Velocity' is no section name");
}

TEST(DataFile, RefusesBadValues) {
  for (const std::string word : {"nan", "-inf", "1e999", "4.2.5", "0x10", "4e", "four"}) {
    expect_error(edit("4.25", word), 18,
                 "a coordinate must be a finite number, not '" + word + "'");
    expect_error(edit("0.125", word), 25, "a velocity must be a finite number, not '" + word + "'");
  }
  expect_error(edit("4.25", "4,25"), 18, "write a decimal point");
  expect_error(edit("4.25", "1e30"), 18, "too far outside the box");
  expect_error(edit("-0.5 1 2", "-0.5 1 2 0 0.5 0"), 17, "an image flag must be a whole number");
  expect_error(edit("-0.5 1 2", "-0.5 1 2 0 0 0"), 18,
               "found 5 columns, expected 8 like the first atom");
  expect_error(edit("70 1 6", "0 1 6"), 19, "the atom id must be positive");
  expect_error(edit("70 1 6", "1 1 6"), 19, "atom id 1 was already given on line 17");
  expect_error(edit("70 1 6", "70 3 6"), 19, "atom type 3 is outside the header's 1 to 2");
  expect_error(edit("70 1 6", "70 Ar 6"), 19, "has no label");
  expect_error(edit("70 0 0", "2 0 0"), 25, "the velocity of atom 2 was already given on line 24");
  expect_error(edit("70 0 0", "3 0 0"), 25, "the Atoms section has no atom 3");
  expect_error(edit("-0.5 1 2", "-0.5 1 2 0 3000000000 0"), 17,
               "more than 1000000000 box lengths away");
  expect_error(edit("2 4\n", "2 0\n"), 13, "the mass must be positive");
  expect_error(edit("2 4\n", "1 4\n"), 13, "atom type 1 has a mass already");
  expect_error(edit("\n", "\r\n", edit("2 4\n", "2\n")), 13, "expected 2: type mass");
}

}  // namespace
}  // namespace data_file_test
