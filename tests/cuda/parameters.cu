// Each kind of parameter. No struct here has padding once it is reduced, so every byte is known.
#include "cuda.h"

typedef short Shorts __attribute__((ext_vector_type(4)));
typedef float Floats __attribute__((ext_vector_type(3)));

struct Plain { int number; short low, high; };
struct Tiny { char first, second; };
struct View { int rows; float *data; int columns; };
struct Nested { View view; char *mask; int flags[2]; };

__global__ void none() {}
__global__ void scalars(bool, char, int, long long, float) {}
__global__ void pointers(float *, const char *, Plain *) {}
__global__ void vectors(Shorts, Floats) {}
__global__ void structs(Plain, Tiny, View, Nested) {}
extern "C" __global__ void unmangled(int) {}

namespace v2 {
template <class T> __global__ void generic(T) {}
} // namespace v2

int main() {
  none<<<dim3(1, 2, 3), dim3(4, 5, 6), 7, device_address<void>(8)>>>();
  scalars<<<1, 1>>>(true, -2, -3, 1LL << 40, 0.5f);
  pointers<<<1, 1>>>(device_address<float>(16), nullptr, device_address<Plain>(32));
  vectors<<<1, 1>>>(Shorts{1, 2, 3, 4}, Floats{1, 2, 4});
  View view = {1, device_address<float>(64), 2};
  Nested nested = {view, device_address<char>(128), {3, 4}};
  structs<<<1, 1>>>(Plain{1, 2, 3}, Tiny{10, 11}, view, nested);
  unmangled<<<1, 1>>>(9);
  v2::generic<<<1, 1>>>(2.5f);
}
