// Each inner loop stays inside its array until the outer loop's last round.
#include <cstdio>
#include <cstdlib>

#ifdef FIXED
constexpr int slip = 0;
#else
constexpr int slip = 1;
#endif

int main() {
    const int n = 20;
    float* a = (float*)calloc(n * n, sizeof(float));
    float* b = (float*)calloc(n * n, sizeof(float));
    float* c = (float*)calloc(n * n, sizeof(float));
    float* d = (float*)calloc(n * n, sizeof(float));
    float sum = 0;
    for (int row = 0; row < n; ++row)
        for (int k = 0; k < n + slip; ++k) sum += a[row * n + k];  // expect: out-of-bounds
    for (int column = 0; column < n; ++column)
        for (int k = 0; k < n; ++k) b[k * n + column + slip] = 1;  // expect: out-of-bounds
    for (int row = n - 1; row >= 0; --row)
        for (int k = n - 1; k >= -slip; --k) sum += c[row * n + k];  // expect: out-of-bounds
    for (int row = 0; row < n; ++row) {
        int k = 0;
        do {
            sum += d[row * n + k];  // expect: out-of-bounds
        } while (++k < n + slip);
    }
    printf("%g\n", sum);
    free(a);
    free(b);
    free(c);
    free(d);
}
