// Cooperative groups: tiles of every size, their collectives, coalesced groups and the grid.
#include "expect.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

__global__ void tiles() {
    __shared__ int ranks[128];
    const cg::thread_block block = cg::this_thread_block();
    const int t = block.thread_rank();
    const auto warp = cg::tiled_partition<32>(block);
    const auto eight = cg::tiled_partition<8>(warp);
    EXPECT(cg::reduce(warp, t % 32, cg::plus<int>()) == 496);
    EXPECT(cg::reduce(eight, float(t), cg::greater<float>()) == t / 8 * 8 + 7);
    EXPECT(cg::inclusive_scan(eight, 2) == t % 8 * 2 + 2);
    EXPECT(cg::exclusive_scan(warp, 1.0) == t % 32);
    EXPECT(eight.shfl(t, 1) == t / 8 * 8 + 1);
    EXPECT(eight.ballot(t % 2) == 0xaa);

    const cg::thread_group four = cg::tiled_partition(block, 4);
    ranks[t] = t;
    four.sync();
    EXPECT(ranks[t ^ 3] == (t ^ 3));
    const auto wide = cg::tiled_partition<64>(block);
    wide.sync();
    EXPECT(ranks[t ^ 32] == (t ^ 32));
    EXPECT(cg::reduce(wide, t % 64, cg::plus<int>()) == 2016);
    block.sync();

    const auto labelled = cg::labeled_partition(warp, t % 4);
    EXPECT(labelled.size() == 8 && labelled.thread_rank() == t % 32 / 4);
    EXPECT(cg::reduce(labelled, 1.5f, cg::plus<float>()) == 12);
}

__device__ int tickets, holders[256];

__global__ void takeTickets() {
    const cg::grid_group grid = cg::this_grid();
    if (grid.thread_rank() % 4 == 1) {
        const cg::coalesced_group active = cg::coalesced_threads();
        int first = 0;
        if (active.thread_rank() == 0) first = atomicAdd(&tickets, active.size());
        holders[active.shfl(first, 0) + active.thread_rank()] = grid.thread_rank();
    }
    grid.sync();
    EXPECT(tickets == 64 && holders[grid.thread_rank() % 64] % 4 == 1);
}

int main() {
    tiles<<<2, 128>>>();
    cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
    together.val.cooperative = 1;
    const cudaLaunchConfig_t config{4, 64, 0, nullptr, &together, 1};
    EXPECT(cudaLaunchKernelEx(&config, takeTickets) == cudaSuccess);
    return verdict();
}
