#include "input/line_reader.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>
#include <utility>

#include "input/words.hpp"

namespace md {
namespace {

constexpr int end_of_file = std::char_traits<char>::eof();
constexpr std::size_t longest_line = 1 << 20;

void replace_all(std::string& text, const std::string& from, char to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
    text.erase(at, from.size() - 1);
    text[at] = to;
  }
}

// The rest of the stream as UTF-8. Half a character at its end, such as the end mark of DOS tools,
// is left out.
std::string decode_utf16(std::streambuf* in, const char* encoding, const std::string& file) {
  std::string wide(std::istreambuf_iterator<char>(in), {});
  std::string text(wide.size() / 2 * 3, '\0');
  char* from = wide.data();
  char* to = text.data();
  std::size_t unread = wide.size();
  std::size_t room = text.size();
  iconv_t decoder = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
    throw InputError(file, "cannot decode UTF-16: " + std::generic_category().message(errno));
  }
  const bool invalid =
      iconv(decoder, &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno == EILSEQ;
  iconv_close(decoder);
  if (invalid)
    throw InputError(file, 1 + std::count(text.data(), to, '\n'), "the line is not valid UTF-16");
  text.resize(text.size() - room);
  return text;
}

}  // namespace

LineReader::LineReader(std::istream& in, std::string file)
    : in_(in.rdbuf()), file_(std::move(file)) {
  // The bytes taken here are no words of the title, so they need not be put back. Nor does a UTF-8
  // mark need skipping.
  const int first = in_->sgetc();
  if (first == end_of_file) throw InputError(file_, 1, "the file is empty");
  if (first == 0x1f && in_->snextc() == 0x8b)
    throw InputError(file_, 1, "the file is compressed; run gunzip on it");
  if ((first == 0xff && in_->snextc() == 0xfe) || (first == 0xfe && in_->snextc() == 0xff)) {
    in_->sbumpc();
    decoded_.str(decode_utf16(in_, first == 0xff ? "UTF-16LE" : "UTF-16BE", file_));
    in_ = &decoded_;
  }
  read_line();
  title_ = text_;
  advance();
}

bool LineReader::read_line() {
  int c = in_->sbumpc();
  if (after_carriage_return_ && c == '\n') c = in_->sbumpc();
  if (c == end_of_file) return false;
  ++line_;
  text_.clear();
  for (; c != end_of_file && c != '\n' && c != '\r'; c = in_->sbumpc()) {
    if (c == 0)
      fail(
          "the file is binary, not a text data file (for a restart file, use LAMMPS's write_data)");
    if (text_.size() == longest_line)
      fail("the line is longer than " + std::to_string(longest_line) + " characters");
    text_.push_back(static_cast<char>(c));
  }
  after_carriage_return_ = c == '\r';
  return true;
}

void LineReader::advance() {
  words_.clear();
  while (words_.empty() && read_line()) {
    // Text copied from a web page or a paper has no-break spaces and typographic minus signs.
    replace_all(text_, "\xc2\xa0", ' ');
    replace_all(text_, "\xe2\x88\x92", '-');
    const std::size_t hash = text_.find('#');
    words_ = split(text_.substr(0, hash));
    comment_ = hash == std::string::npos ? "" : text_.substr(hash + 1);
  }
}

double LineReader::real(std::size_t index, const char* what) const {
  const std::string& word = words_.at(index);
  const auto value = to_real(word);
  if (value) return *value;
  const bool comma = word.find(',') != std::string::npos;
  fail(std::string(what) + " must be a finite number, not " + quote(word) +
       (comma ? "; write a decimal point, and blanks between numbers" : ""));
}

std::int64_t LineReader::integer(std::size_t index, const char* what) const {
  const auto value = to_integer(words_.at(index));
  if (value) return *value;
  fail(std::string(what) + " must be a whole number that fits 64 bits, not " +
       quote(words_.at(index)));
}

void LineReader::fail(const std::string& cause) const { throw InputError(file_, line_, cause); }

}  // namespace md
