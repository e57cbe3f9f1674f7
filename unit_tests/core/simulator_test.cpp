// The simulator itself: it must behave like CUDA, and it must notice the faults it is there to find.

#include "support/support.hpp"

#ifdef TEAMPRIM_DETAIL_SIMULATE_CUDA

namespace {

using namespace support;
using Policy = Kokkos::TeamPolicy<Simt>;
using simt::Member;
namespace simulator = teamprim::detail::cuda::simulator;

Policy with_scratch(Policy policy, int level, int bytes) {
  return policy.set_scratch_size(level, Kokkos::PerTeam(bytes));
}

TEST(Simulator, RunsEveryLaneOfEveryTeamOnce) {
  std::vector<int> visits(3 * 5 * 8);
  launch(Policy(3, 5, 8), [&](const Member& member) {
    const auto place = simulator::place();
    ++visits[(member.league_rank() * place.height + place.y) * place.width + place.x];
  });
  EXPECT_TRUE(same_bits(visits, std::vector<int>(visits.size(), 1)));
  EXPECT_EQ(launch_sum(Policy(11, 5, 8), [](const Member& member, long long& sum) { sum += member.league_rank(); }),
            55 * 5);
}

TEST(Simulator, LanesOfAPartialWarpMeetAndTheBlockVotes) {
  launch(Policy(2, 37), [](const Member& member) {
    const unsigned rank = static_cast<unsigned>(member.team_rank());
    unsigned values[32];
    EXPECT_EQ(simulator::meet(~0U, rank, values), rank < 32 ? ~0U : 31U);
    EXPECT_EQ(values[4], rank < 32 ? 4U : 36U);
    simulator::meet(3U << (rank & 30), 100 + rank, values);
    EXPECT_EQ(values[rank & 30], 100 + (rank & ~1U));
    EXPECT_TRUE(simulator::sync_block(rank == 20));
    EXPECT_FALSE(simulator::sync_block(false));
  });
}

// Each thread reads its neighbour's slot, in either direction. Returns how many of the reads were stale.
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
  EXPECT_THROW(launch(Kokkos::TeamPolicy<Simt, Kokkos::LaunchBounds<64, 1>>(1, 65), nothing), std::runtime_error);
  launch(Policy(1, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerThread(1000)),
         [](const Member& member) { EXPECT_EQ(member.team_size(), 32); });
}

void skip_a_barrier(const Member& member) {
  if (member.team_rank() != 3) member.team_barrier();
}

void disagree_on_a_mask(const Member& member) { simulator::meet(member.team_rank() == 0 ? 3U : 7U, 0, nullptr); }

void overrun(int level) {
  launch(with_scratch(Policy(1, 1), level, 64),
         [=](const Member& member) { static_cast<char*>(member.team_scratch(level).get_shmem(64))[64] = 0; });
}

TEST(SimulatorDeathTest, ReportsFaults) {
  EXPECT_DEATH(launch(Policy(1, 40), skip_a_barrier), "mismatched barriers");
  EXPECT_DEATH(launch(Policy(1, 3), disagree_on_a_mask), "deadlock");
  for (const int level : {0, 1}) EXPECT_DEATH(overrun(level), "past the end of its scratch|AddressSanitizer");
}

}  // namespace

#endif
