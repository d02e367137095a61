// The host fills one element more than new[] gave it.
int main()
{
    int n = 10;
    float *h = new float[n];
#ifndef FIXED
    for (int i = 0; i <= n; i++) h[i] = i;  // expect: out-of-bounds
#else
    for (int i = 0; i < n; i++) h[i] = i;
#endif
    delete[] h;
}
