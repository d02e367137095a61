// A thread waits for a mutex that main holds while joining it.
#include <mutex>
#include <thread>

std::mutex guard;

int main()
{
    guard.lock();
    std::thread worker([] { std::lock_guard<std::mutex> hold(guard); });
#ifdef FIXED
    guard.unlock();
#endif
    worker.join();  // expect: hang
}
