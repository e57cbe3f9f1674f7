#include "output/whole_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace md {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& file, int code = errno) {
  throw std::runtime_error(
      file + ": cannot write the file: " + std::generic_category().message(code ? code : EIO));
}

// Also a link whose file does not exist yet.
fs::path behind_links(const std::string& file) {
  fs::path path = file;
  std::error_code error;
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    if (links == 40) fail(file, ELOOP);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

// Returns whether the file is a pipe or a device.
bool check_target(const std::string& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (fs::is_directory(status)) fail(file, EISDIR);
  if (error && error != std::errc::no_such_file_or_directory) fail(file, error.value());
  if (fs::exists(status) && access(file.c_str(), W_OK) != 0) fail(file);
  return fs::is_other(status);
}

// Those that creating a file in the usual way gives.
fs::perms new_file_permissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return static_cast<fs::perms>(0666 & ~mask);
}

class Temporary {
 public:
  explicit Temporary(const std::string& file)
      : file_(file),
        target_(behind_links(file)),
        path_(target_.parent_path() / ".teamprim_md-XXXXXX"),
        descriptor_(mkstemp(path_.data())) {
    if (descriptor_ < 0) fail(file_);
  }
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary() {
    close(descriptor_);
    unlink(path_.c_str());
  }

  const std::string& path() const { return path_; }

  // mkstemp lets only the owner in.
  void take_permissions() const {
    std::error_code error;
    const fs::file_status old = fs::status(target_, error);
    fs::permissions(path_, fs::exists(old) ? old.permissions() : new_file_permissions(), error);
  }

  void rename() const {
    if (fsync(descriptor_) != 0 || std::rename(path_.c_str(), target_.c_str()) != 0) fail(file_);
  }

 private:
  std::string file_;
  fs::path target_;
  std::string path_;
  int descriptor_;
};

}  // namespace

void write_whole_file(const std::string& file, const std::function<void(std::ostream&)>& write) {
  const auto write_to = [&](const fs::path& path) {
    errno = 0;
    std::ofstream out(path, std::ios::binary | std::ios::app);
    if (out) write(out);
    out.close();
    if (!out) fail(file);
  };
  if (check_target(file)) return write_to(file);
  const Temporary temporary(file);
  temporary.take_permissions();
  write_to(temporary.path());
  temporary.rename();
}

void require_writable(const std::string& file) {
  if (!check_target(file)) const Temporary probe(file);
}

}  // namespace md
