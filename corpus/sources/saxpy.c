// An AMD GPU kernel whose pointer parameters are flat, as HCC and Taichi make them.
// Before release 15, clang has kernels of this kind only in OpenCL.
#ifdef __OPENCL_C_VERSION__
#define KERNEL kernel
#define FLAT __attribute__((address_space(0)))
#else
#define KERNEL __attribute__((amdgpu_kernel))
#define FLAT
#endif

KERNEL void saxpy(FLAT float *y, FLAT const float *x, float a, unsigned count) {
  unsigned i = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  if (i < count)
    y[i] += a * x[i];
}
