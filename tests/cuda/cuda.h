// As much of CUDA and HIP as the test programs need, and the controls of the recording runtime.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

using size_t = decltype(sizeof 0);

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

#ifdef __HIP__
#define configureCall hipConfigureCall
#define setUpArgument hipSetupArgument
#define launchSetUp hipLaunchByPtr
#define pushConfiguration __hipPushCallConfiguration
#define launchKernel hipLaunchKernel
#else
#define configureCall cudaConfigureCall
#define setUpArgument cudaSetupArgument
#define launchSetUp cudaLaunch
#define pushConfiguration __cudaPushCallConfiguration
#define launchKernel cudaLaunchKernel
#endif

extern "C" {
int configureCall(dim3 grid, dim3 block, size_t shared = 0, void *stream = nullptr);
int setUpArgument(const void *address, size_t size, size_t offset);
int launchSetUp(const void *handle);
int pushConfiguration(dim3 grid, dim3 block, size_t shared = 0, void *stream = nullptr);
int launchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared,
                 void *stream);

/// Adds a line to the trace.
void say(const char *label, long value);
/// Stops or resumes the trace.
void mute(bool muted);
/// Returns `value`, where the optimiser cannot see it.
int opaque(int value);
/// Makes the next `kernelGo` throw `code`.
void fail_next_launch(int code);
/// Runs `job` on another thread, and waits for it.
void on_another_thread(void (*job)());

/// What the last kernel was given: its last bytes, and all its buffers.
const void *sent_bytes();
size_t sent_size();
void *sent_buffer(size_t index);
size_t sent_buffers();
}

template <class T> T *device_address(size_t address) { return reinterpret_cast<T *>(address); }
