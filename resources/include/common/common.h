// Stands in for the helper header of the book "Professional CUDA C Programming".
// CHECK is supplied where the compiler misses it.
#pragma once

#include <stdio.h>
#include <sys/time.h>

inline double seconds() {
    timeval now;
    gettimeofday(&now, nullptr);
    return now.tv_sec + now.tv_usec / 1e6;
}
