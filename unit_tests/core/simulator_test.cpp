// The simulator itself: it must behave like CUDA, and it must notice the faults it is there to
// find.

#include "support/support.hpp"

#include "support/stops.hpp"

#if defined(TEAMPRIM_TEST_SIMULATOR) && defined(TEAMPRIM_TEST_CUDA)

namespace {

using namespace support;
using Policy = Kokkos::TeamPolicy<Simt>;
using simt::Member;
namespace gpu = teamprim::detail::gpu;
using gpu::simulator::block;

Policy with_scratch(Policy policy, int level, int bytes) {
  return policy.set_scratch_size(level, Kokkos::PerTeam(bytes));
}

TEST(Simulator, RunsEveryLaneOfEveryTeamOnce) {
  std::vector<int> visits(3 * 5 * 8);
  launch(Policy(3, 5, 8), [&](const Member& member) {
    const int row = member.league_rank() * gpu::block_y() + gpu::thread_y();
    ++visits[row * gpu::block_x() + gpu::thread_x()];
  });
  EXPECT_TRUE(same_bits(visits, std::vector<int>(visits.size(), 1)));
  EXPECT_EQ(launch_sum(Policy(11, 5, 8),
                       [](const Member& member, long long& sum) { sum += member.league_rank(); }),
            55 * 5);
}

TEST(Simulator, LanesOfAPartialWarpMeetAndTheBlockVotes) {
  launch(Policy(2, 37), [](const Member& member) {
    const unsigned rank = static_cast<unsigned>(member.team_rank());
    unsigned values[32];
    EXPECT_EQ(block().meet(~0U, rank, values), rank < 32 ? ~0U : 31U);
    EXPECT_EQ(values[4], rank < 32 ? 4U : 36U);
    block().meet(3U << (rank & 30), 100 + rank, values);
    EXPECT_EQ(values[rank & 30], 100 + (rank & ~1U));
    EXPECT_TRUE(gpu::sync_block_any(rank == 20));
    EXPECT_FALSE(gpu::sync_block_any(false));
  });
}

// Each thread reads its neighbour's slot, in either direction. Returns how many of the reads were
// stale.
int stale_reads(int step, bool barrier) {
  int stale = 0;
  launch(with_scratch(Policy(2, 2), 0, 2 * sizeof(int)), [&](const Member& member) {
    int* const slots = static_cast<int*>(member.team_scratch(0).get_shmem(2 * sizeof(int)));
    slots[member.team_rank()] = 7;
    if (barrier) member.team_barrier();
    const int neighbour = member.team_rank() + step;
    if (neighbour >= 0 && neighbour < 2 && slots[neighbour] != 7) ++stale;
  });
  return stale;
}

TEST(Simulator, ShowsAMissingBarrierInBothDirections) {
  for (const int step : {-1, 1}) {
    EXPECT_EQ(stale_reads(step, false), 1);
    EXPECT_EQ(stale_reads(step, true), 0);
  }
}

TEST(Simulator, HasTheLimitsOfCuda) {
  const auto nothing = [](const Member&) {};
  const int most = 48 * 1024 - 8 * (64 + 2);
  EXPECT_NO_THROW(launch(with_scratch(Policy(1, 64), 0, most), nothing));
  EXPECT_THROW(launch(with_scratch(Policy(1, 64), 0, most + 1), nothing), std::runtime_error);
  EXPECT_THROW(launch(Policy(1, 33, 32), nothing), std::runtime_error);
  EXPECT_THROW(launch(Kokkos::TeamPolicy<Simt, Kokkos::LaunchBounds<64, 1>>(1, 65), nothing),
               std::runtime_error);
  launch(Policy(1, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerThread(1000)),
         [](const Member& member) { EXPECT_EQ(member.team_size(), 32); });
}

TEST(Simulator, TakesTheSecondLaunchBoundAsACondition) {
  constexpr simt::Limits limits = simt::imitated_gpu;
  const auto nothing = [](const Member&) {};
  const auto bounded = [&](auto bounds, int threads, int bytes) {
    launch(Kokkos::TeamPolicy<Simt, decltype(bounds)>(1, threads)
               .set_scratch_size(0, Kokkos::PerTeam(bytes)),
           nothing);
  };
  const char* const refusal = "second launch bound";
  bounded(Kokkos::LaunchBounds<32, limits.teams>{}, 32, 0);
  EXPECT_THROWS(std::runtime_error, refusal,
                bounded(Kokkos::LaunchBounds<32, limits.teams + 1>{}, 32, 0));
  bounded(Kokkos::LaunchBounds<256, limits.threads / 256>{}, 256, 0);
  EXPECT_THROWS(std::runtime_error, refusal,
                bounded(Kokkos::LaunchBounds<256, limits.threads / 256 + 1>{}, 256, 0));
  const int most = limits.scratch_bytes / 8 - 8 * (64 + 2);
  bounded(Kokkos::LaunchBounds<64, 8>{}, 64, most);
  EXPECT_THROWS(std::runtime_error, refusal, bounded(Kokkos::LaunchBounds<64, 8>{}, 64, most + 1));
}

// A kernel whose second launch bound is too large when it is built for Wrong, and only then.
template <simt::Gpu Wrong>
struct TooTightOn {
  gpu::TeamBody<256> body;

  template <simt::Gpu For>
  static constexpr gpu::LaunchShape shape_on() {
    return {256, 0, simt::limits_of(For).threads / 256 + (For == Wrong ? 1 : 0)};
  }
  void operator()(const Member&) const {}
};

template <simt::Gpu Wrong>
void expect_refused(const std::string& where) {
  EXPECT_THROWS(std::runtime_error, "bound on the " + where,
                tp::detail::Launcher<Simt>::launch("tight", Policy(1, 256), TooTightOn<Wrong>{}));
}

TEST(Simulator, ChecksTheLibrarysKernelsForEveryGpu) {
  expect_refused<simt::Gpu::v100>("V100");
  expect_refused<simt::Gpu::t4>("T4");
  expect_refused<simt::Gpu::a100>("A100");
  expect_refused<simt::Gpu::a40>("A40");
  expect_refused<simt::Gpu::l40s>("L40S");
  expect_refused<simt::Gpu::h100>("H100");
  expect_refused<simt::Gpu::other>("T4, built for an unknown GPU");
}

TEST(Simulator, StartsTeamsOutOfOrderAndKeepsAFewResident) {
  int unordered = 0;
  int most_resident = 0;
  for (int round = 0; round < 20; ++round) {
    std::vector<int> started;
    int resident = 0;
    std::uint64_t word = 0;
    launch(Policy(20, 1), [&](const Member& member) {
      started.push_back(member.league_rank());
      most_resident = std::max(most_resident, ++resident);
      for (int step = 0; step < 4; ++step) gpu::fetch_add(&word, std::uint64_t{1});
      --resident;
    });
    EXPECT_EQ(word, 80U);
    unordered += std::is_sorted(started.begin(), started.end()) ? 0 : 1;
  }
  EXPECT_GT(unordered, 0);
  EXPECT_EQ(most_resident, simt::Residency::limit());
}

// Each team waits until all have arrived, which takes all of them to be resident.
simt::Waits meet_all_teams(int teams, bool backs_off) {
  std::uint64_t arrived = 0;
  return simt::run_grid(Policy(teams, 40).request(), 1, [&](const Member& member) {
    if (member.team_rank() == 0) {
      gpu::fetch_add(&arrived, std::uint64_t{1});
      while (gpu::load_relaxed(&arrived) < static_cast<std::uint64_t>(teams)) {
        if (backs_off) gpu::backoff(1);
      }
    }
    member.team_barrier();
  });
}

TEST(Simulator, ResidentTeamsWaitForEachOther) {
  const simt::Residency residency(30);
  const simt::Waits napping = meet_all_teams(30, true);
  EXPECT_GT(napping.backs_off, 0);
  EXPECT_EQ(napping.spins, 0);
  const simt::Waits spinning = meet_all_teams(30, false);
  EXPECT_EQ(spinning.backs_off, 0);
  EXPECT_GT(spinning.spins, 0);
}

TEST(SimulatorDeathTest, ReportsAWaitForATeamThatIsNotResident) {
  for (const bool backs_off : {false, true}) {
    EXPECT_DEATH(meet_all_teams(simt::Residency::limit() + 1, backs_off),
                 "1 have not started\n.*deadlock");
  }
}

void skip_a_barrier(const Member& member) {
  if (member.team_rank() != 3) member.team_barrier();
}

void disagree_on_a_mask(const Member& member) {
  block().meet(member.team_rank() == 0 ? 3U : 7U, 0, nullptr);
}

void overrun(int level) {
  launch(with_scratch(Policy(1, 1), level, 64), [=](const Member& member) {
    static_cast<char*>(member.team_scratch(level).get_shmem(64))[64] = 0;
  });
}

TEST(SimulatorDeathTest, ReportsFaults) {
  EXPECT_DEATH(launch(Policy(1, 40), skip_a_barrier), "mismatched barriers");
  EXPECT_DEATH(launch(Policy(1, 3), disagree_on_a_mask), "deadlock");
  for (const int level : {0, 1})
    EXPECT_DEATH(overrun(level), "past the end of its scratch|AddressSanitizer");
}

}  // namespace

#endif
