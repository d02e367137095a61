// Host threads order their streams by a condition variable, an atomic flag and a future.
#include <atomic>
#include <condition_variable>
#include <future>
#include <thread>

__managed__ int value;
__global__ void bump() { value++; }
void step() { bump<<<1, 1, 0, cudaStreamPerThread>>>(); cudaStreamSynchronize(cudaStreamPerThread); }

int main()
{
    std::mutex m;
    std::condition_variable changed;
    bool first = false;
    std::atomic<bool> second{false};
    std::thread a([&] { step(); std::lock_guard<std::mutex> hold(m); first = true; changed.notify_one(); });
    std::thread b([&] { std::unique_lock<std::mutex> hold(m); changed.wait(hold, [&] { return first; }); step(); second = true; });
    while (!second) {}
    std::async(std::launch::async, step).get();
    int seen = value;
    a.join();
    b.join();
    return seen != 3;
}
