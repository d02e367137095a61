// The copy that fetches the result has a host destination and a device source but is labelled
// cudaMemcpyHostToDevice.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#include <stdio.h>
#include <string.h>

__global__ void shiftLetters(char* text, int length, int key)
{
	int i = threadIdx.x;
	if (i < length && text[i] >= 'a' && text[i] <= 'z')
		text[i] = 'a' + (text[i] - 'a' + key) % 26;
}

int main()
{
	char message[] = "meet me by the old bridge";
	char encoded[sizeof(message)] = { 0 };
	int length = (int)strlen(message);

	char* dev_text = 0;
	cudaMalloc((void**)&dev_text, length);
	cudaMemcpy(dev_text, message, length, cudaMemcpyHostToDevice);

	shiftLetters << <1, 32 >> > (dev_text, length, 3);
	cudaDeviceSynchronize();

#ifndef FIXED
	cudaMemcpy(encoded, dev_text, length, cudaMemcpyHostToDevice);  // expect: bad-copy
#else
	cudaMemcpy(encoded, dev_text, length, cudaMemcpyDeviceToHost);
#endif
	printf("[%s]\n", encoded);

	cudaFree(dev_text);
	return 0;
}
