// Shuffles, votes, matches, reductions and the barriers that count.
#include "expect.h"

__global__ void together() {
    const unsigned all = ~0u;
    const int t = threadIdx.x, lane = t % 32;
    EXPECT(__shfl_sync(all, lane, 3, 8) == lane / 8 * 8 + 3);
    EXPECT(__shfl_up_sync(all, lane * 0.5, 2) == (lane < 2 ? lane : lane - 2) * 0.5);
    EXPECT(__shfl_down_sync(all, 1ll << lane + 20, 1, 16) == 1ll << lane + 20 + (lane % 16 != 15));
    EXPECT(__shfl_xor_sync(all, float(lane), 5) == (lane ^ 5));
    EXPECT(__ballot_sync(all, lane % 2) == 0xaaaaaaaau);
    EXPECT(__any_sync(all, lane == 9));
    EXPECT(!__all_sync(all, lane != 9));
    EXPECT(__uni_sync(all, t < 32));
    EXPECT(__match_any_sync(all, lane / 8) == 0xffu << lane / 8 * 8);
    EXPECT(__match_any_sync(all, (lane / 16ll << 40) + lane % 2) == 0x5555u << lane / 16 * 16 + lane % 2);
    int agree;
    EXPECT(__match_all_sync(all, 2.5, &agree) == all && agree);
    EXPECT(__match_all_sync(all, lane, &agree) == 0 && !agree);
    EXPECT(__reduce_add_sync(all, lane) == 496);
    EXPECT(__reduce_min_sync(all, lane - 5) == -5);
    EXPECT(__reduce_max_sync(all, unsigned(lane - 5)) == ~0u);
    EXPECT(__reduce_or_sync(all, 1u << lane / 2) == 0xffff);
    EXPECT(__reduce_and_sync(all, lane | 64u) == 64);
    EXPECT(__reduce_xor_sync(all, lane + 1u) == 32);
    EXPECT(__shfl_down(lane, 1) == min(lane + 1, 31));
    EXPECT(__ballot(lane < 3) == 7);
    if (lane < 10) {
        EXPECT(__all(lane < 10));
        EXPECT(__reduce_add_sync(0x3ff, 1) == 10);
        EXPECT(__match_all_sync(0x3ff, 7, &agree) == 0x3ff);
    }
    EXPECT(__syncthreads_count(t % 3 == 0) == 22);
    EXPECT(__syncthreads_or(t == 40));
    EXPECT(!__syncthreads_and(t != 40));
    __threadfence_block();
    __threadfence_system();
    __nanosleep(10);
}

int main() {
    together<<<2, 64>>>();
    return verdict();
}
