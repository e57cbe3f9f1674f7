// A text file as numbered lines of words, whatever its line ends and encoding. Blank lines and
// comments are skipped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <sstream>
#include <string>
#include <vector>

#include "ranks/shared_error.hpp"

namespace md {

// "file:line: cause" is the form that editors can jump to.
class InputError : public SharedError {
 public:
  InputError(const std::string& file, const std::string& cause)
      : SharedError(file + ": " + cause) {}
  InputError(const std::string& file, std::int64_t line, const std::string& cause)
      : InputError(file + ":" + std::to_string(line), cause) {}
};

class LineReader {
 public:
  // Sets the title line aside, and stops at the first line with words after it.
  LineReader(std::istream& in, std::string file);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  void advance();
  bool at_end() const { return words_.empty(); }

  const std::string& file() const { return file_; }
  const std::string& title() const { return title_; }
  std::int64_t line() const { return line_; }
  const std::vector<std::string>& words() const { return words_; }
  const std::string& comment() const { return comment_; }

  // Word `index` as a number. `what` names it in the error.
  double real(std::size_t index, const char* what) const;
  std::int64_t integer(std::size_t index, const char* what) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool read_line();

  std::streambuf* in_;
  std::string file_;
  std::stringbuf decoded_;  // what in_ points to for a file in UTF-16
  std::string title_;
  bool after_carriage_return_ = false;
  std::int64_t line_ = 0;
  std::string text_;
  std::vector<std::string> words_;
  std::string comment_;
};

}  // namespace md
