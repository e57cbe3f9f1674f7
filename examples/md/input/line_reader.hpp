// A text file as numbered lines of words, whatever its line ends and encoding. Blank lines and comments are skipped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "ranks/shared_error.hpp"

namespace md {

// "file:line: text", the form that editors can jump to.
std::string at_line(const std::string& file, std::int64_t line, const std::string& text);

class InputError : public SharedError {
 public:
  InputError(const std::string& file, const std::string& cause) : SharedError(file + ": " + cause) {}
  InputError(const std::string& file, std::int64_t line, const std::string& cause)
      : SharedError(at_line(file, line, cause)) {}
};

class LineReader {
 public:
  // Skips the title line, as LAMMPS does, and stops at the first line with words after it.
  LineReader(std::istream& in, std::string file);

  void advance();
  bool at_end() const { return words_.empty(); }

  std::int64_t line() const { return line_; }
  const std::vector<std::string>& words() const { return words_; }
  const std::string& comment() const { return comment_; }

  // Word `index` as a number. `what` names it in the error.
  double real(std::size_t index, const char* what) const;
  std::int64_t integer(std::size_t index, const char* what) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  enum class Encoding { bytes, utf16_little, utf16_big };

  int next_character();
  bool read_line();

  std::streambuf* in_;
  std::string file_;
  Encoding encoding_ = Encoding::bytes;
  bool after_carriage_return_ = false;
  std::int64_t line_ = 0;
  std::string text_;
  std::vector<std::string> words_;
  std::string comment_;
};

}  // namespace md
