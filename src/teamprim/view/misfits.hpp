// How a call that waits for its result learns that an integer did not fit: its kernels leave the
// integer beside the result, and the host throws.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include <teamprim/backend/common/view/site.hpp>
#include <teamprim/backend/view_dispatch.hpp>

namespace teamprim::detail {

inline std::overflow_error misfit_error(const char* call, const char* argument,
                                        const std::string& number) {
  return std::overflow_error(std::string("teamprim::") + call + ": the integer " + number +
                             " in `" + argument +
                             "` does not fit the output's type; use a wider one.");
}

class Misfits {
  static constexpr int most = 2;  // arguments that one call checks

 public:
  // Zero always fits, so it means that there was none.
  template <class T>
  struct Outcome {
    Index64 misfits[most];
    T result;
  };

  // For a call that does not wait: its kernels abort.
  Misfits() = default;

  template <class T>
  explicit Misfits(Outcome<T>* outcome)
      : reports_(outcome->misfits), bytes_{reinterpret_cast<char*>(outcome), size_v<Outcome<T>>} {}

  bool watches() const { return watched_ > 0; }

  // Before the first kernel that writes the result.
  template <class Runner>
  CarriedSite watch(Runner& runner, const char* argument) {
    if (reports_ == nullptr) return runner.site(argument);
    if (watched_ == 0) clear_view(runner, bytes_);
    arguments_[watched_] = argument;
    return runner.site(argument, reports_ + watched_++);
  }

  template <class Runner, class T>
  T fetch(Runner& runner, const char* call, const Outcome<T>* outcome) const {
    if (watched_ == 0) return runner.fetch(&outcome->result);
    const Outcome<T> all = runner.fetch(outcome);
    for (int i = 0; i < watched_; ++i) {
      if (all.misfits[i] != 0)
        throw misfit_error(call, arguments_[i], std::to_string(all.misfits[i]));
    }
    return all.result;
  }

 private:
  Index64* reports_ = nullptr;
  LongSpan<char> bytes_{nullptr, 0};
  const char* arguments_[most] = {};
  int watched_ = 0;
};

}  // namespace teamprim::detail
