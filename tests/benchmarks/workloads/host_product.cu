// Host code alone, which g++ compiles too.
#include <cstdio>
#include <vector>

void multiply(const float* a, const float* b, float* c, int n) {
    for (int row = 0; row < n; ++row)
        for (int column = 0; column < n; ++column) {
            float sum = 0;
            for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
            c[row * n + column] = sum;
        }
}

int main() {
    const int n = 1024;
    std::vector<float> a(n * n, 1), b(n * n, 2), c(n * n);
    multiply(a.data(), b.data(), c.data(), n);
    printf("%g\n", c[n + 1]);
}
