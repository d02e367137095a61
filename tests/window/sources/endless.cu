#include <cstdio>

int main() {
    puts("started");
    fflush(stdout);
    for (volatile unsigned long long round = 0;; round = round + 1) {
    }
}
