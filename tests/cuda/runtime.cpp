// Takes the place of Coriander's runtime, and prints one line for each launch.
// It has nothing of CUDA or HIP, so a call that was left unpatched fails to link.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <pthread.h>

namespace {

bool muted;
int failure;
unsigned char bytes[1 << 16];
size_t byte_count;
void *buffers[1 << 10];
size_t buffer_count;

[[gnu::format(printf, 1, 2)]] void trace(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!muted)
    vprintf(format, arguments);
  va_end(arguments);
}

/// Whether `text` is the file that the environment variable DEVICE names.
bool is_device_module(const char *text) {
  FILE *file = fopen(getenv("DEVICE"), "rb");
  int byte;
  while ((byte = getc(file)) != EOF && byte == static_cast<unsigned char>(*text))
    text++;
  fclose(file);
  return byte == EOF && *text == '\0';
}

} // namespace

struct dim3 {
  unsigned x, y, z;
};

extern "C" {

int cudaConfigureCall(dim3 grid, dim3 block, long long shared, char *stream) {
  trace("<<<%ux%ux%u, %ux%ux%u, %lld, %zu>>> ", grid.x, grid.y, grid.z, block.x, block.y, block.z,
        shared, reinterpret_cast<size_t>(stream));
  return 0;
}

void configureKernel(const char *name, const char *text) {
  byte_count = buffer_count = 0;
  if (!muted)
    trace("%s%s", name, is_device_module(text) ? "" : " (in the wrong device module)");
}

void setKernelArgInt8(signed char value) { trace(" i8:%d", value); }
void setKernelArgInt32(int32_t value) { trace(" i32:%d", value); }
void setKernelArgInt64(int64_t value) { trace(" i64:%lld", static_cast<long long>(value)); }
void setKernelArgFloat(float value) { trace(" float:%g", value); }

void setKernelArgGpuBuffer(char *address, int) {
  buffers[buffer_count++] = address;
  trace(" buffer:%zu", reinterpret_cast<size_t>(address));
}

void setKernelArgHostsideBuffer(char *source, int size) {
  byte_count = static_cast<size_t>(size);
  memcpy(bytes, source, byte_count < 4 ? 4 : byte_count);
  trace(" bytes:");
  for (size_t index = 0; index < byte_count; index++)
    trace("%02x", bytes[index]);
}

void kernelGo() {
  trace("\n");
  if (int code = failure) {
    failure = 0;
    throw code;
  }
}

void say(const char *label, long value) { printf("%s %ld\n", label, value); }
void mute(bool value) { muted = value; }
int opaque(int value) { return value; }
void fail_next_launch(int code) { failure = code; }

void on_another_thread(void (*job)()) {
  auto run = [](void *job) -> void * {
    (*static_cast<void (**)()>(job))();
    return nullptr;
  };
  pthread_t thread;
  pthread_create(&thread, nullptr, run, &job);
  pthread_join(thread, nullptr);
}

const void *sent_bytes() { return bytes; }
size_t sent_size() { return byte_count; }
void *sent_buffer(size_t index) { return buffers[index]; }
size_t sent_buffers() { return buffer_count; }
}
