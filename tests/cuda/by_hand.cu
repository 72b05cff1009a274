// The launch functions called by the program itself, both generations in one module.
#include "cuda.h"

__global__ void pair(int, int) {}
__global__ void wide(long long) {}

__attribute__((noinline)) int set_up_and_launch(const void *handle, int value) {
  configureCall(1, 2);
  setUpArgument(&value, sizeof value, 0);
  value++;
  setUpArgument(&value, sizeof value, 4);
  value++;
  return launchSetUp(handle);
}

__attribute__((noinline)) void abandon() {
  int value = -1;
  setUpArgument(&value, sizeof value, 0);
}

int main() {
  abandon();
  say("set up", set_up_and_launch((const void *)pair, 10));

  long long number = 5;
  void *arguments[] = {&number};
  say("direct", launchKernel((const void *)wide, 3, 4, arguments, 0, nullptr));

  auto *volatile indirect = launchKernel;
  say("indirect", indirect((const void *)wide, 5, 6, arguments, 0, nullptr));
  say("no kernel", indirect(&number, 5, 6, arguments, 0, nullptr));

  // More and larger arguments than any kernel has must not overrun the frame.
  char surplus[4096] = {7};
  configureCall(7, 8);
  for (int count = 0; count < opaque(100); count++)
    setUpArgument(surplus, sizeof surplus, 0);
  say("surplus", launchSetUp((const void *)wide));
}
