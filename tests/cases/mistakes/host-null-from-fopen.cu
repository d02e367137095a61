// A missing file leaves a null FILE that fscanf crashes on.
#include <cstdio>

int main()
{
    FILE *f = fopen("no-such-file.txt", "r");
#ifdef FIXED
    if (!f) return 0;
#endif
    int n;
    fscanf(f, "%d", &n);  // expect: null-pointer
}
