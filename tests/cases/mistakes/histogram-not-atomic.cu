// Many threads increment the same global counter with a plain read-modify-write instead of
// atomicAdd.
// says: a plain update is a read and then a write
#include <iostream>
#include <string>

__global__ void countLetters(const char *text, int length, unsigned int *tally)
{
    int pos = threadIdx.x + blockIdx.x * blockDim.x;
    if (pos >= length) return;

    char ch = text[pos];
    if (ch >= 'a' && ch <= 'z')
#ifndef FIXED
        tally[ch - 'a']++;  // expect: data-race
#else
        atomicAdd(&tally[ch - 'a'], 1u);
#endif
}

int main()
{
    std::string text;
    for (int i = 0; i < 40; i++) text += "pack my box with five dozen liquor jugs ";
    int length = static_cast<int>(text.size());

    char *d_text;
    unsigned int *d_tally;
    cudaMalloc(&d_text, length);
    cudaMalloc(&d_tally, 26 * sizeof(unsigned int));
    cudaMemcpy(d_text, text.data(), length, cudaMemcpyHostToDevice);
    cudaMemset(d_tally, 0, 26 * sizeof(unsigned int));

    countLetters<<<(length + 255) / 256, 256>>>(d_text, length, d_tally);

    unsigned int tally[26];
    cudaMemcpy(tally, d_tally, sizeof(tally), cudaMemcpyDeviceToHost);
    for (char vowel : std::string("aeiou"))
        std::cout << vowel << ": " << tally[vowel - 'a'] << "\n";

    cudaFree(d_text);
    cudaFree(d_tally);
    return 0;
}
