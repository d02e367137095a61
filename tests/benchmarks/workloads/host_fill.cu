// Host code alone, which g++ compiles too.
#include <cstdio>
#include <cstdlib>

int main() {
    const int n = 1 << 24;
    float *a = (float*)malloc(n * sizeof(float)), *b = (float*)malloc(n * sizeof(float));
    for (int i = 0; i < n; ++i) a[i] = rand() % 100;
    for (int i = 0; i < n; ++i) b[i] = 2 * a[i] + 1;
    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += b[i] - 1 != 2 * a[i];
    printf("%d\n", wrong);
    free(a);
    free(b);
}
