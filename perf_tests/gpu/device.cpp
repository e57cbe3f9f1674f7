#include "gpu/device.hpp"

#include "harness/views.hpp"

namespace perf {
namespace {

using DeviceSpace = Kokkos::DefaultExecutionSpace;
using Places = Kokkos::RangePolicy<DeviceSpace, Kokkos::IndexType<std::int64_t>>;

constexpr int gpu_items = 1 << 27;

template <class T>
Array<DeviceSpace, T> words_at(T* data, std::size_t words) {
  return Array<DeviceSpace, T>(data, words);
}

struct Generate {
  Input input;
  Word items;
  Word* to;

  KOKKOS_FUNCTION void operator()(std::int64_t place) const {
    to[place] = input_word(input, static_cast<Word>(place), items);
  }
};

struct Hash {
  const Word* from;

  KOKKOS_FUNCTION void operator()(std::int64_t place, std::uint64_t& sum) const {
    sum += hash_term(from[place], static_cast<Word>(place));
  }
};

class Gpu final : public Machine {
 public:
  explicit Gpu(const std::string& libraries) : description_(describe_gpu() + ", " + libraries) {}

  std::string description() const override { return description_; }
  int items() const override { return gpu_items; }
  double warm_up_seconds() const override { return 0; }

  // Kokkos's own header would leave the start only 128 bytes into a page.
  Word* allocate(std::size_t words) override {
    constexpr std::size_t page = 4096;
    memory_.emplace_back(Kokkos::view_alloc("perf::buffer", Kokkos::WithoutInitializing),
                         words + page / sizeof(Word));
    Word* const start = memory_.back().data();
    return start + -reinterpret_cast<std::uintptr_t>(start) % page / sizeof(Word);
  }

  const int* upload(const std::vector<int>& values) override {
    auto* const to = reinterpret_cast<int*>(allocate(values.size()));
    Kokkos::deep_copy(
        words_at(to, values.size()),
        Array<Kokkos::DefaultHostExecutionSpace, const int>(values.data(), values.size()));
    return to;
  }

  void generate(Input input, int items, Word* to, std::size_t words) override {
    Kokkos::parallel_for("perf::generate", Places(0, static_cast<std::int64_t>(words)),
                         Generate{input, static_cast<Word>(items), to});
  }

  void poison(Word* to, std::size_t words) override {
    Kokkos::deep_copy(DeviceSpace(), words_at(to, words), Word{poison_byte} * 0x01010101U);
  }

  void copy(const Word* from, Word* to, std::size_t words) override {
    Kokkos::deep_copy(DeviceSpace(), words_at(to, words), words_at(from, words));
  }

  std::uint64_t hash(const Word* from, std::size_t words) override {
    std::uint64_t total = 0;
    Kokkos::parallel_reduce("perf::hash", Places(0, static_cast<std::int64_t>(words)), Hash{from},
                            total);
    return total;
  }

  double seconds(const std::function<void()>& call, Clock clock) override {
    return gpu_seconds(call, clock);
  }

 private:
  std::string description_;
  std::vector<Kokkos::View<Word*, DeviceSpace>> memory_;
};

void plain_copy(const Job& job) {
  Kokkos::deep_copy(DeviceSpace(), array_of<DeviceSpace>(job.out, job.items),
                    array_of<DeviceSpace>(job.in, job.items));
}

const Registration registration([] { add({"tile/load_store", "copy", "", "memcpy", plain_copy}); });

}  // namespace

std::unique_ptr<Machine> make_gpu(const std::string& libraries) {
  return std::make_unique<Gpu>(libraries);
}

}  // namespace perf
