// The host divides by a block size that is still zero.
int main(int argc, char **)
{
#ifndef FIXED
    int threads = argc - 1;
#else
    int threads = argc;
#endif
    return (100 + threads - 1) / threads != 100;  // expect: division-by-zero
}
