#include "view/trial.hpp"

#include <stdexcept>

#include "support/tools.hpp"

namespace view_test {
namespace {

template <class Exec>
constexpr bool simulated =
    is_device<Exec>&& std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>;

#ifdef TEAMPRIM_TEST_ASAN
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

void sweep(vector<int> lengths, const std::function<void(int, int)>& body) {
  Random random(5);
  for (int& length : lengths)
    length = stressing() ? random.of_any_size(2 * length) + length / 2 : length;
  for (int turn = 0; turn < size_of(lengths) && !testing::Test::HasFailure(); ++turn) {
    SCOPED_TRACE("length " + std::to_string(lengths[turn]) + " in turn " + std::to_string(turn));
    body(lengths[turn], turn);
  }
}

bool starts_with(const std::string& text, const std::string& start) {
  return text.rfind(start, 0) == 0;
}

struct Idle {
  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member&) const {}
};

/// The number by which Kokkos Tools knows an instance.
template <class Exec>
std::uint32_t number_of(const Exec& exec) {
  const Kokkos::TeamPolicy<Exec> policy(exec, 1, 1);
  // In its first launch OpenMP allocates from all threads at once, which no listener may overhear.
  launch(policy, Idle{});
  const Listener heard(Listener::For::launches);
  tp::detail::Launcher<Exec>::launch("teamprim::test::idle", policy, Idle{});
  return heard.instances.at(0);
}

void expect_labelled(const Listener& heard, std::uint32_t instance) {
  for (std::size_t i = 0; i < heard.kernels.size(); ++i) {
    EXPECT_EQ(heard.instances[i], instance) << heard.kernels[i] << " ran on another instance";
  }
  for (const auto* labels : {&heard.kernels, &heard.regions}) {
    for (const std::string& label : *labels) EXPECT_TRUE(starts_with(label, "teamprim::")) << label;
  }
  // Kokkos allocates the scratch of its own teams, and spells that in either case.
  for (const std::string& label : heard.allocations) {
    EXPECT_TRUE(starts_with(label, "teamprim::") ||
                (starts_with(label, "Kokkos::") && label.find("cratch") != label.npos))
        << label;
  }
  EXPECT_EQ(heard.open_regions, 0);
  EXPECT_TRUE(heard.kernels.empty() || !heard.regions.empty()) << "kernels ran outside a region";
}

}  // namespace

template <class Exec>
Trial<Exec>::Trial() : arrays_(on_gpu()), number_(number_of(instance.space)) {}

template <class Exec>
Trial<Exec>::~Trial() = default;

template <class Exec>
int Trial<Exec>::medium() {
  return simulated<Exec> || sanitized ? 66601 : 100003;
}

template <class Exec>
int Trial<Exec>::large() {
  return on_gpu() ? 3000017 : sanitized ? 80021 : 300007;
}

template <class Exec>
int Trial<Exec>::large_for_sorts() {
  return sanitized ? large() : std::max(large(), 530003);
}

template <class Exec>
void Trial<Exec>::each_length(const std::function<void(int, int)>& body) {
  sweep({4097, 0, 2048, medium(), 1, 8192, 16385, 33, 2, 2047, 4096, 257, 8193, 2049, 16384, 1000,
         6144, 32768},
        body);
}

template <class Exec>
void Trial<Exec>::few_lengths(const std::function<void(int, int)>& body) {
  sweep({2049, 77, 8192, medium(), 0, 5000, 1}, body);
}

template <class Exec>
void Trial<Exec>::sort_lengths(const std::function<void(int, int)>& body) {
  if (simulated<Exec> && sanitized) return sweep({65537, 0, 2048, 4097, 1, 33}, body);
  // The CUDA back end sorts tiles of 4096 keys, ranks up to 16 of them, and merges up to 2^19 keys
  // of 32 bits. Radix passes follow, in tiles of 8064 pairs or 10752 keys.
  sweep({4097, 0, 2048, 65536, 1, 8193, 4096, 2, 33, 16385, 65537, 2049}, body);
  if (on_gpu()) sweep({524289, 524288, 532224, 532225, 537600}, body);
}

template <class Exec>
void Trial<Exec>::each_mix(const std::function<void(const Segments&)>& body) {
  for (const Segments& mix : segment_mixes(simulated<Exec> || sanitized ? 30011 : medium())) {
    SCOPED_TRACE(std::string("segments: ") + mix.name);
    if (!testing::Test::HasFailure()) body(mix);
  }
}

template <class Exec>
void Trial<Exec>::expect_same(const Items& actual, const Items& expected) {
  EXPECT_TRUE(same_items(actual.bytes.data(), 1, expected.bytes.data(), 1, expected.item_bytes,
                         expected.text))
      << "in the returned value";
}

template <class Exec>
void Trial<Exec>::check(const Call& call, bool waits) {
  if (stressing()) crowd_.gather(random);
  if (most_bytes_ >= 0) {
    workspace.release();
    const Listener heard(Listener::For::launches);
    call(workspace);
    EXPECT_LE(static_cast<double>(workspace.bytes()), most_bytes_);
    EXPECT_FALSE(heard.regions.empty());
    EXPECT_FALSE(heard.kernels.empty() && Exec().concurrency() > 1)
        << "one thread did all the work";
    expect_labelled(heard, number_);
  } else {
    const Listener junk_in_fresh_memory(Listener::For::fences);
    call(workspace);
  }
  EXPECT_TRUE(arrays_.are_right());
  // Where calls are slow, only some are audited.
  const bool in_turn = calls_ % 5 < 2 || !(is_device<Exec> || sanitized);
  const bool affordable = !simulated<Exec> || (!sanitized && most_bytes_ < 0);
  if (affordable && (in_turn || most_bytes_ >= 0)) audit(call, waits);
  arrays_.clear();
  most_bytes_ = -1;
  ++calls_;
}

template <class Exec>
void Trial<Exec>::check() {
  EXPECT_TRUE(arrays_.are_right());
  arrays_.clear();
}

template <class Exec>
void Trial<Exec>::audit(const Call& call, bool waits) {
  // A call that needs memory cannot keep to a limit of 0, and then the same workspace must still
  // work.
  Workspace fresh{instance.space};
  fresh.set_limit(0);
  arrays_.restore();
  {
    const Listener heard(Listener::For::launches);
    try {
      call(fresh);
      EXPECT_EQ(fresh.bytes(), 0U);
    } catch (const std::length_error& error) {
      EXPECT_TRUE(starts_with(error.what(), "teamprim::")) << error.what();
      EXPECT_TRUE(arrays_.are_untouched()) << "after the limit was hit";
      fresh.set_limit(std::numeric_limits<std::size_t>::max());
      call(fresh);
    }
    expect_labelled(heard, number_);
  }
  EXPECT_TRUE(arrays_.are_right()) << "on a fresh workspace";

  arrays_.restore();
  fresh.set_limit(fresh.bytes());
  {
    const Listener heard(Listener::For::fences);
    call(fresh);
    EXPECT_EQ(heard.allocations, Listener::Labels{});
    if (!waits) {
      EXPECT_EQ(heard.fences, Listener::Labels{});
    }
  }
  EXPECT_TRUE(arrays_.are_right()) << "on a workspace that had grown";
}

template <class Exec>
void Trial<Exec>::repeat(const Call& call) {
  const int times = on_gpu() ? 200 : simulated<Exec> || sanitized ? 4 : 20;
  call(workspace);
  EXPECT_FALSE(arrays_.are_untouched());
  arrays_.close();
  for (int time = 1; time < times && !testing::Test::HasFailure(); ++time) {
    arrays_.restore();
    if (time % 4 == 0) crowd_.gather(random);
    call(workspace);
    EXPECT_TRUE(arrays_.are_right()) << "in repetition " << time;
  }
  arrays_.clear();
}

template <class Exec>
void Trial<Exec>::fails_to_allocate(const Call& call) {
  // Kokkos's exception has changed type between versions. The library's own are logic errors.
  try {
    call(workspace);
    ADD_FAILURE() << "the call returned";
  } catch (const std::logic_error& error) {
    ADD_FAILURE() << error.what();
  } catch (const std::exception&) {
    EXPECT_TRUE(arrays_.are_untouched());
  }
  arrays_.clear();
}

template <class Exec>
void Trial<Exec>::refuses(const std::string& name, const Call& call) {
  SCOPED_TRACE("refusal " + std::to_string(calls_++) + ", of " + name);
  try {
    call(workspace);
    ADD_FAILURE() << "the call was accepted";
  } catch (const std::invalid_argument& error) {
    EXPECT_TRUE(starts_with(error.what(), "teamprim::" + name + ":")) << error.what();
  }
  EXPECT_TRUE(arrays_.are_untouched());
  arrays_.restore();
}

#if defined(TEAMPRIM_TEST_ALSO_SERIAL) && !defined(TEAMPRIM_TEST_ONE_HOST_SPACE)
template class Trial<Kokkos::Serial>;
#endif
template class Trial<Host>;
template class Trial<Device>;

}  // namespace view_test
