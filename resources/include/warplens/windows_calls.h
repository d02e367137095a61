// The calls of Windows and of its C library that small programs use to time themselves and to
// keep their console open. A source gets only those that it misses.
#pragma once

#include <stdio.h>
#include <time.h>

namespace __warplens {

union LARGE_INTEGER {
    struct {
        unsigned LowPart;
        int HighPart;
    };
    long long QuadPart;
};

inline int QueryPerformanceFrequency(LARGE_INTEGER* ticksPerSecond) {
    ticksPerSecond->QuadPart = 1000000000;
    return 1;
}

inline int QueryPerformanceCounter(LARGE_INTEGER* ticks) {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    ticks->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec;
    return 1;
}

inline unsigned long long GetTickCount64() {
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return ticks.QuadPart / 1000000;
}

inline unsigned GetTickCount() {
    return GetTickCount64();
}

inline unsigned timeGetTime() {
    return GetTickCount64();
}

inline void Sleep(unsigned milliseconds) {
    const timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&pause, nullptr);
}

// Nobody sits at the console, so a key is always ready, and it is Enter.

inline int _getch() {
    return '\r';
}

inline int getch() {
    return '\r';
}

inline int _getche() {
    return '\r';
}

inline int getche() {
    return '\r';
}

inline int _kbhit() {
    return 1;
}

inline int kbhit() {
    return 1;
}

inline void clrscr() {}

inline int SetConsoleCP(unsigned) {
    return 1;
}

inline int SetConsoleOutputCP(unsigned) {
    return 1;
}

inline int fopen_s(FILE** file, const char* path, const char* mode) {
    *file = fopen(path, mode);
    return *file == nullptr;
}

template <typename... Values>
int sprintf_s(char* buffer, size_t size, const char* format, Values... values) {
    return snprintf(buffer, size, format, values...);
}

template <size_t Size, typename... Values>
int sprintf_s(char (&buffer)[Size], const char* format, Values... values) {
    return snprintf(buffer, Size, format, values...);
}

inline int strcpy_s(char* buffer, size_t size, const char* text) {
    return snprintf(buffer, size, "%s", text) >= (int)size;
}

template <size_t Size> int strcpy_s(char (&buffer)[Size], const char* text) {
    return strcpy_s(buffer, Size, text);
}

}  // namespace __warplens
